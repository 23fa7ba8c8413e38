"""The sentences that stand for the others at the least cost (Huang and Huang, section 3.3)."""

from itertools import islice

import numpy as np
from scipy import sparse
from scipy.special import expit

from incidentweave.progress import Progress, part_of
from incidentweave.storylines.aspects import Aspects, find_aspects
from incidentweave.storylines.by_group import ByGroup
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.p_median import Solution, solve
from incidentweave.storylines.parameters import MeaOptParameters
from incidentweave.storylines.selection import Selection, Writer
from incidentweave.text.standing import Standing

# Only an aspect's best sentences by LexRank can be chosen, which keeps the costs in line with the
# text. The cost of being represented by any lower one is higher in any case.
_CANDIDATES = 150
_SMOOTHING = 0.5  # the share of a sentence's distribution that is the whole corpus's


class Divergence:
    """Kullback-Leibler, between sentences' term distributions, each smoothed by the corpus's."""

    def __init__(self, counts: sparse.csr_array) -> None:
        self._usual = _SMOOTHING * counts.sum(axis=0) / max(1, counts.sum())
        lengths = np.maximum(counts.sum(axis=1), 1)
        self._own = sparse.csr_array(sparse.diags_array((1 - _SMOOTHING) / lengths) @ counts)
        # A log chance is that of the corpus plus this lift, which is sparse.
        self._lift = self._own.copy()
        self._lift.data = np.log1p(self._lift.data / self._usual[self._lift.indices])

    def between(self, chosen: np.ndarray, others: np.ndarray) -> np.ndarray:
        """D(s ‖ z), with a column for each chosen s and a row for each other z."""
        own, lift, their_lift = self._own[chosen], self._lift[chosen], self._lift[others]
        to_itself = (own * lift).sum(axis=1) + lift @ self._usual
        across = (their_lift @ own.T).toarray() + (their_lift @ self._usual)[:, None]
        return (to_itself - across).clip(min=0)


class Optimiser(ByGroup):
    def __init__(
        self, corpus: Corpus, aspects: Aspects, chi: float, seed: int, progress: Progress
    ) -> None:
        super().__init__(corpus, aspects.of_sentence)
        self.aspects, self.chi, self._seed, self._progress = aspects, chi, seed, progress
        divergence = Divergence(corpus.counts)
        self._candidates: list[int] = []
        self._costs: list[tuple[str, np.ndarray]] = []
        for aspect, members in zip(aspects.sequence, self.members(), strict=True):
            # Of sentences with the same terms, only the first can be chosen.
            distinct = {corpus.terms_in(each).tobytes(): each for each in members[::-1].tolist()}
            in_order = sorted(distinct.values(), key=lambda each: -self.scores[each])
            fit = (each for each in in_order if corpus.standing(each) is Standing.ALONE)
            if own := list(islice(fit, _CANDIDATES)):
                weights = np.outer(expit(self.scores[members]), expit(-self.scores[own]))
                costs = weights * divergence.between(np.array(own), members)
                self._costs.append((aspect.scope, costs.astype(np.float32)))
                self._candidates += own

    def fill(self, selection: Selection) -> None:
        if self._candidates:
            self._fill_with_candidates(selection)
        super().fill(selection)

    def _fill_with_candidates(self, selection: Selection) -> None:
        corpus, candidates = selection.corpus, self._candidates
        zeta = {"local": np.float32(self.chi), "global": np.float32(1 - self.chi)}
        words = np.array([len(corpus.texts[each].split()) for each in candidates])
        days = corpus.day[candidates]
        solution = Solution([zeta[scope] * costs for scope, costs in self._costs], words, days)
        if not selection.picks:
            solve(solution, selection.budget, self._seed, self._progress)
            for each in solution.best_first():
                selection.offer(candidates[each], int(days[each]))
        # What was refused as a repeat is made up for, and a longer storyline goes on, greedily.
        solution.become(np.isin(candidates, [pick.sentence for pick in selection.picks]))
        for each in solution.others_by_gain():
            if selection.is_full:
                return
            if selection.offer(candidates[each], int(days[each])):
                solution.flip(each)


def mea_opt(corpus: Corpus, parameters: MeaOptParameters, seed: int, progress: Progress) -> Writer:
    aspects = find_aspects(corpus, parameters, seed, part_of(progress, 0, 0.8))
    return Optimiser(corpus, aspects, parameters.chi, seed, part_of(progress, 0.85, 1))
