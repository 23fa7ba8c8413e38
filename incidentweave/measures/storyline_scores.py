"""A storyline against a reference: plain ROUGE, ROUGE aligned by date, and the dates alone."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from datetime import date

import numpy as np

from incidentweave.errors import InputError
from incidentweave.measures.rouge import Match, n_grams, rouge_n, rouge_su4, rouge_w, scored_tokens
from incidentweave.storyline import Storyline
from incidentweave.text.terms import STOP_WORDS

Scores = dict[str, Match]
MAX_WORDS, MAX_DATES, MAX_SENTENCE = 30_000, 1_000, 4_000

# The heading of each score, and what it means.
MEASURES = {
    "rouge_1": ("ROUGE-1", "Words shared with the reference, whatever their dates."),
    "rouge_2": ("ROUGE-2", "Pairs of neighbouring words shared with the reference."),
    "rouge_w": ("ROUGE-W", "Words shared in the same order, where unbroken runs count for more."),
    "rouge_su4": ("ROUGE-SU4", "Shared words, and shared pairs with up to four words between."),
    "ar1": ("AR-1", "Shared words, which count for less the further their date is off."),
    "ar2": ("AR-2", "Shared pairs of words, which count for less the further their date is off."),
    "date_f1": ("Date F1", "Dates that both chose."),
}


def plain_scores(
    written: Storyline, reference: Storyline, stop_words: Collection[str] = STOP_WORDS
) -> Scores:
    """Each side is taken as one text, whatever its dates."""
    _check_size(written, reference)
    ours, theirs = (
        [scored_tokens(sentence, stop_words) for sentence in each.sentences()]
        for each in (written, reference)
    )
    return {
        "rouge_1": rouge_n(ours, theirs, 1),
        "rouge_2": rouge_n(ours, theirs, 2),
        "rouge_w": rouge_w(ours, theirs),
        "rouge_su4": rouge_su4(ours, theirs),
    }


def dated_scores(
    written: Storyline, reference: Storyline, stop_words: Collection[str] = STOP_WORDS
) -> Scores:
    """AR-1, AR-2 and date F1. Words count for less the further apart their two dates are."""
    _check_size(written, reference)
    ours, theirs = written.by_date(), reference.by_date()
    if not ours or not theirs:
        return dict.fromkeys(["ar1", "ar2", "date_f1"], Match(0, 0))
    weights = 1 / (1 + abs(np.subtract.outer(_ordinals(ours), _ordinals(theirs))))
    costs = (1 - weights) * (1 - _raw_likeness(ours.values(), theirs.values()))
    tokens = [
        [[scored_tokens(sentence, stop_words) for sentence in day] for day in each.values()]
        for each in (ours, theirs)
    ]
    scores = {}
    for n in (1, 2):
        our_grams, their_grams = ([n_grams(day, n) for day in side] for side in tokens)
        scores[f"ar{n}"] = Match(
            _aligned_share(our_grams, their_grams, costs, weights),
            _aligned_share(their_grams, our_grams, costs.T, weights.T),
        )
    return scores | {"date_f1": Match.of(len(ours.keys() & theirs.keys()), len(ours), len(theirs))}


def all_scores(
    written: Storyline, reference: Storyline, stop_words: Collection[str] = STOP_WORDS
) -> Scores:
    return plain_scores(written, reference, stop_words) | dated_scores(
        written, reference, stop_words
    )


def mean_f1(tasks: Sequence[Scores]) -> dict[str, float]:
    """Precision and recall are averaged over the tasks, and F1 is taken of those means."""
    return {name: Match.mean(task[name] for task in tasks).f1 for name in tasks[0]}


def _check_size(*storylines: Storyline) -> None:
    """Both ROUGE-W and the alignment cost the product of the two lengths."""
    for each in storylines:
        if each.word_count() > MAX_WORDS or len(each.by_date()) > MAX_DATES:
            raise InputError(
                f"only storylines of up to {MAX_WORDS:,} words and {MAX_DATES:,} dates are scored"
            )
        if any(len(sentence) > MAX_SENTENCE for sentence in each.sentences()):
            raise InputError(f"a sentence of over {MAX_SENTENCE:,} characters is not scored")


def _ordinals(days: Iterable[date]) -> list[int]:
    return [day.toordinal() for day in days]


def _raw_likeness(ours: Iterable[list[str]], theirs: Iterable[list[str]]) -> np.ndarray:
    """Unigram F1 on white-space tokens, for each pair of days."""
    rows, columns = ([Counter(" ".join(day).split()) for day in side] for side in (ours, theirs))
    shared = [[sum(min(a[w], b[w]) for w in a.keys() & b.keys()) for b in columns] for a in rows]
    sizes = np.add.outer([a.total() for a in rows], [b.total() for b in columns])
    return 2 * np.array(shared) / np.maximum(sizes, 1)


def _aligned_share(
    own: list[Counter[Hashable]],
    other: list[Counter[Hashable]],
    costs: np.ndarray,
    weights: np.ndarray,
) -> float:
    partners = enumerate(costs.argmin(axis=1))
    hits = sum(weights[day, to] * (own[day] & other[to]).total() for day, to in partners)
    return float(hits / max(1, sum(grams.total() for grams in own)))
