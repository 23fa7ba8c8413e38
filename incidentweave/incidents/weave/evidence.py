"""What speaks for a link between two incidents of a topic, and for its direction."""

from collections import Counter
from itertools import combinations

import numpy as np
from scipy import sparse

from incidentweave.incidents.weave.reading import Reading
from incidentweave.matrices import Labels, in_order_of_appearance, membership
from incidentweave.text.actions import ACTIONS, STAGES, actions_in
from incidentweave.text.terms import word_set

# In "A after B", B came first. In "A, killing B", A did.
_LOOKS_BACK = word_set("after following since because when during")
_LOOKS_ON = word_set(
    "before then causing caused leaving left prompting sparking sparked triggering triggered "
    "forcing killing injuring wounding"
)
_MAKES_A_NOUN = word_set("the a of for with")
_WORDS_BEFORE, _WORDS_AFTER = 15, 9
_MIDDLE_STAGE = 5

# The columns of `Topic.order`, and how a reader is told of each. "This" is the earlier incident.
ORDER_CUES = {
    "script": "in most stories, {earlier} comes before {later}",
    "head": "in most stories, {earlier} comes before {later}",
    "joined": "the reports put {earlier} before {later}, with words such as “after”",
    "clauses": "the reports put one before the other, with words such as “after”",
    "layout": "articles lead with the later one, and tell the earlier as background",
    "dates": "their passages have dates in this order",
    "had": "the earlier one is told as already past, with “had”",
    "will": "the later one is told as still to come",
    "after": "the later one is told as following something",
}


class Wording:
    """What each passage's connectives and tenses say about order."""

    def __init__(self, reading: Reading) -> None:
        tokens = reading.tokens
        self.kinds_in_order: list[list[tuple[int, int]]] = []
        self.tenses = np.zeros((len(reading), 3))
        cells: Counter[tuple[int, int, int]] = Counter()
        for row, source in enumerate(reading.rows.tolist()):
            words = tokens.words_in(source)
            self.tenses[row] = "had" not in words, "will" in words, "after" in words
            joints = [
                (place, word in _LOOKS_ON)
                for place, word in enumerate(words)
                if place
                and (
                    word in _LOOKS_BACK
                    or (word in _LOOKS_ON and words[place - 1] not in _MAKES_A_NOUN)
                )
            ]
            self.kinds_in_order.append(_ordered_kinds(words, joints) if joints else [])
            stems = tokens.stem_ids[tokens.starts[source] : tokens.starts[source + 1]]
            for place, looks_on in joints:
                before = stems[max(0, place - _WORDS_BEFORE) : place].tolist()
                after = stems[place : place + _WORDS_AFTER + 1].tolist()
                cells.update((row, stem, not looks_on) for stem in set(before))
                cells.update((row, stem, looks_on) for stem in set(after))
        rows, columns, is_later = np.array(list(cells), dtype=np.intp).reshape(-1, 3).T
        self.told_later, self.told_earlier = (
            sparse.csr_array((1.0 * (is_later == side), (rows, columns)), reading.counts.shape)
            for side in (1, 0)
        )


def _ordered_kinds(words: list[str], joints: list[tuple[int, bool]]) -> list[tuple[int, int]]:
    """(earlier, later) for two kinds of action that have a connective between them."""
    ordered = []
    for (start, one), (end, other) in combinations(actions_in(words)[:12], 2):
        between = [looks_on for place, looks_on in joints if start < place <= end]
        if between and one != other:
            ordered.append((one, other) if all(between) else (other, one))
    return ordered


def _lateness(days: np.ndarray) -> np.ndarray:
    """Each day's rank as a share, and a half if unknown. scipy.stats takes 0.4 s to import."""
    known = np.sort(days[np.isfinite(days)])
    ranks = (np.searchsorted(known, days) + np.searchsorted(known, days, "right") + 1) / 2
    return np.where(np.isfinite(days), ranks / max(1, len(known)), 0.5)


class Topic:
    """The incidents of one topic. `pairs` index `incidents`, and the features have a row for each.

    A positive value in `order` says that the pair's first incident came first.
    """

    def __init__(self, reading: Reading, wording: Wording, rows: np.ndarray, labels: Labels):
        self.incidents, local = np.unique(labels[rows], return_inverse=True)
        self.sizes = np.bincount(local)
        self.pairs = first, second = np.triu_indices(len(self.sizes), 1)
        members = np.eye(len(self.sizes))[local].T
        mean = members / self.sizes[:, None]

        own_terms = reading.terms[rows]
        used = np.unique(own_terms.indices)
        terms = (own_terms[:, used].T @ mean.T).T
        actions = reading.actions[rows]
        kinds = mean @ (actions / np.maximum(actions.sum(axis=1, keepdims=True), 1e-9))
        # Cubed, so that the action which most passages name stands for the incident.
        heads = (mean @ (actions > 0)) ** 3
        articles = membership(in_order_of_appearance(reading.article[rows])) @ members.T > 0
        self.shared_articles = (1 * articles.T @ articles)[self.pairs]

        def smaller(values: np.ndarray) -> np.ndarray:
            return np.minimum(values[first], values[second])

        shares = np.log(self.sizes / len(rows))
        self.closeness = np.column_stack(
            [
                np.sqrt((terms @ terms.T)[self.pairs]),
                -smaller(-shares),
                smaller(shares),
                self.shared_articles / smaller(articles.sum(axis=0)),
                smaller(kinds.sum(axis=1)),
            ]
        )

        def rise(values: np.ndarray) -> np.ndarray:
            return values[second] - values[first]

        joined = np.zeros((len(ACTIONS),) * 2)
        for earlier, later in (p for row in rows.tolist() for p in wording.kinds_in_order[row]):
            joined[earlier, later] += 1
        later, earlier = (
            t[rows].sum(axis=0)[used] for t in (wording.told_later, wording.told_earlier)
        )
        telling = (terms * ~reading.is_name[used]) ** 2
        clauses = telling @ ((later - earlier) / (later + earlier + 2)) / (telling.sum(1) + 0.02)
        same_article = reading.article[rows, None] == reading.article[rows]
        is_above = same_article * np.sign(rows[:, None] - rows)
        layout = (members @ is_above @ members.T) / (members @ same_article @ members.T + 2)
        head_stages = (heads @ STAGES + 0.02 * _MIDDLE_STAGE) / (heads.sum(axis=1) + 0.02)
        order = np.column_stack(
            [
                (kinds @ np.sign(STAGES - STAGES[:, None]) @ kinds.T)[self.pairs],
                np.tanh(rise(head_stages) / 2),
                np.tanh((kinds @ (joined - joined.T) @ kinds.T)[self.pairs]),
                rise(clauses),
                layout[self.pairs],
                rise(mean @ _lateness(reading.when[rows, 0])),
                rise(mean @ wording.tenses[rows]),
            ]
        )
        # Each incident's lead over the whole topic, so that no directions can form a circle.
        leads = np.zeros((len(self.sizes), order.shape[1]))
        np.add.at(leads, first, order * self.sizes[second, None] / len(rows))
        np.add.at(leads, second, -order * self.sizes[first, None] / len(rows))
        self.order = leads[first] - leads[second]
