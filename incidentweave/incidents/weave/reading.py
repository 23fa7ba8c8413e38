"""What is known of each on-subject passage and its article, as matrices for the later steps."""

import numpy as np
from scipy import sparse

from incidentweave.incidents.days import as_ordinals
from incidentweave.incidents.weave.articles import Articles
from incidentweave.incidents.weave.running import in_running_story
from incidentweave.matrices import membership
from incidentweave.text.actions import ACTIONS, KIND, actions_in
from incidentweave.text.facts import read_facts
from incidentweave.text.lexicon import REGION, ordinary_stems, verb_stems
from incidentweave.text.names import place_size
from incidentweave.text.weights import count_items, to_unit_length

# Rarity is counted as if the collection also held this many ordinary articles. Ten articles on one
# shooting then keep the victim's name rare, and a thousand on one war make the country's common.
_BACKGROUND_ARTICLES = 100
_CONTEXT_PASSAGES = 40
_DATE_REACH = 2  # how many passages a stated date carries on for


class Reading:
    """Row `n` is `articles.passages[rows[n]]`. Days are ordinals, and NaN where unknown."""

    def __init__(self, articles: Articles, rows: np.ndarray, setting: np.ndarray) -> None:
        self.passages = [articles.passages[row] for row in rows.tolist()]
        self.tokens, self.rows = articles.tokens, rows
        self.facts = read_facts(self.passages)
        self.article = articles.article_of[rows]
        self.position = articles.position[rows]
        self.length = articles.tokens.lengths[rows]
        self.setting = setting[self.article]

        counts = articles.tokens.term_counts()
        in_article = membership(articles.article_of)
        stems, common = articles.tokens.stems, ordinary_stems()
        background = np.array([common.get(stem, 0) for stem in stems]) / 100_000
        used_by = np.bincount((in_article @ counts).indices, minlength=len(stems))
        share = (used_by + _BACKGROUND_ARTICLES * background + 0.5) / (
            len(articles.documents) + _BACKGROUND_ARTICLES + 1
        )
        self._rarity = -np.log(share)
        self.is_number = np.array([stem[0].isdigit() for stem in stems], dtype=bool)
        self.is_name = (background == 0) & ~self.is_number
        self.is_action = np.zeros(len(stems), dtype=bool)
        named = [bool(actions_in([word])) for word in articles.tokens.words]
        self.is_action[articles.tokens.stem_of_word[named]] = True
        self.is_verb = self.is_action | np.array([stem in verb_stems() for stem in stems], bool)
        self.counts = counts[rows]
        self.terms = self.vectors(self.counts)
        self.article_counts = (
            in_article * (articles.position < _CONTEXT_PASSAGES)
        ).tocsr() @ counts

        self.actions = np.zeros((len(rows), len(ACTIONS)))
        for row, facts in enumerate(self.facts):
            for order, name in enumerate(facts.actions):
                self.actions[row, KIND[name]] += 1 / (1 + order / 2)
        self.places = count_items(
            [name for name in facts.places if place_size(name) != REGION] for facts in self.facts
        )
        days = [each.published_on for each in articles.documents]
        self.published = np.array([day.toordinal() if day else np.nan for day in days])[
            self.article
        ]
        self.stated = as_ordinals(facts.when for facts in self.facts)
        self.when = self._likely_days()
        self.is_running = in_running_story(self.facts, self.article, self.published, self.setting)

    def __len__(self) -> int:
        return len(self.passages)

    def vectors(
        self, counts: sparse.csr_array, columns: np.ndarray | bool = True
    ) -> sparse.csr_array:
        """Unit tf-idf vectors from counts of stems, over the chosen columns."""
        weighted = counts.tocsr(copy=True)
        weighted.data = (1 + np.log(weighted.data)) * (self._rarity * columns)[weighted.indices]
        return to_unit_length(weighted)

    def nearest_with(self, has_it: np.ndarray, reach: int) -> np.ndarray:
        """Each row itself, or if it lacks something, a row just before it that has that."""
        rows = np.arange(len(self))
        last = np.maximum.accumulate(np.where(has_it, rows, 0))
        is_near = (self.article[last] == self.article) & (self.rows - self.rows[last] <= reach)
        return np.where(is_near & has_it[last], last, rows)

    def _likely_days(self) -> np.ndarray:
        """The first and last day: as stated, or stated just before, or else of publication."""
        stated = self.stated[self.nearest_with(np.isfinite(self.stated[:, 0]), _DATE_REACH)]
        return np.where(np.isnan(stated), self.published[:, None], stated)


def gap_features(days: np.ndarray) -> list[np.ndarray]:
    """A known gap as: within a day, more than a day, and its logarithm."""
    return [days <= 1, days > 1, np.log1p(np.nan_to_num(days))]
