"""Everything that weave reads from a corpus, and the worth that a model gives to it."""

import numpy as np
from msgspec import Struct

from incidentweave.incidents.weave.scorer import Scorer
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.weave.calendar import Calendar
from incidentweave.storylines.weave.day_features import day_features
from incidentweave.storylines.weave.sentence_features import sentence_features
from incidentweave.storylines.weave.word_features import Pairs, Terms

PAIR_WEIGHT = 2  # what a matched pair of terms is worth, where a matched term is 1
TERM_COST = 0.13  # of each term written, so that a long sentence has to earn its length


class Forecast(Struct, frozen=True):
    """What each candidate is expected to share with an editor's entry for its day."""

    term_chances: np.ndarray
    worth: np.ndarray
    features: np.ndarray  # for the correction to `worth`


class Evidence:
    def __init__(self, corpus: Corpus) -> None:
        self.calendar = Calendar(corpus)
        self.days = day_features(self.calendar)
        self.terms = Terms(self.calendar)
        self.pairs = Pairs(self.calendar, self.terms)
        self._sentences = sentence_features(self.calendar, self.pairs)
        self.costs = TERM_COST * np.diff(self.terms.of_candidates.indptr)

    def forecast(self, terms: Scorer, pairs: Scorer) -> Forecast:
        chances = terms.probabilities(self.terms.features)
        of_terms = self.terms.of_candidates @ chances
        of_pairs = self.pairs.of_candidates @ pairs.probabilities(self.pairs.features(chances))
        scaled = self._sentences * np.sqrt(of_terms + 0.1)[:, None]
        features = np.column_stack([of_terms, PAIR_WEIGHT * of_pairs, self.costs, scaled])
        return Forecast(chances, of_terms + PAIR_WEIGHT * of_pairs, features)
