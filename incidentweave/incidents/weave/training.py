"""Train weave from nothing, or teach a trained model a team's own subject and habits."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from incidentweave.incidents.weave.lessons import Lesson
from incidentweave.incidents.weave.model import Model, Seen, checksum
from incidentweave.incidents.weave.passage_filter import Answers, PassageFilter, fit_filter
from incidentweave.incidents.weave.scorer import Examples, Scorer, fit_linear, fit_networks
from incidentweave.measures.averages import filter_scores
from incidentweave.progress import Progress, part_of, silent

# A filter that already finds this much of the subject (F1) is corrected, and else replaced.
_SAME_SUBJECT = 0.6
MIN_OF_EACH_ANSWER = 5
_CORRECTION_PENALTY = 30


class Scorers(Struct, frozen=True):
    topics: Scorer
    incidents: Scorer
    links: Scorer
    direction: Scorer


def train_scorers(
    topics: Sequence[Lesson], incidents: Sequence[Lesson], links: Sequence[Lesson]
) -> Scorers:
    """Each step learns from the corpora that label it, on the output of the steps before."""
    topic_scorer = fit_linear(Examples.joined([each.topic_examples() for each in topics]), 3)
    pairs = [part for each in incidents for part in each.incident_examples(topic_scorer)]
    incident_scorer = fit_networks(Examples.joined(pairs), 15)
    parts = [part for each in links for part in each.link_examples(topic_scorer, incident_scorer)]
    closeness, order = (Examples.joined(side) for side in zip(*parts, strict=True))
    return Scorers(topic_scorer, incident_scorer, fit_linear(closeness, 20), fit_linear(order, 30))


def adapt(model: Model, lessons: Sequence[Lesson], progress: Progress = silent) -> Model:
    """Learn each step that the gold covers. The other steps stay as they are."""
    # More threads only spin on such small sums, and make the model depend on the machine.
    with threadpool_limits(1, "blas"):
        return _adapt(model, lessons, progress)


def _adapt(model: Model, lessons: Sequence[Lesson], progress: Progress) -> Model:
    answers = [each.answers() for each in lessons]
    if has_both_answers(answers):
        start = model.filter if _f1(model.filter, answers) >= _SAME_SUBJECT else None
        model = replace(model, filter=fit_filter(answers, start, part_of(progress, 0, 0.8)))
    progress(0.8, "Training the grouping and the links")
    grouped = [each for each in lessons if each.gold.incidents]
    topics = [each.topic_examples() for each in grouped if _names_topics(each)]
    model = replace(model, topics=_corrected(model.topics, topics))
    pairs = [part for each in grouped for part in each.incident_examples(model.topics)]
    model = replace(model, incidents=_corrected(model.incidents, pairs))
    linked = (each for each in grouped if each.gold.strong_links)
    parts = [part for each in linked for part in each.link_examples(model.topics, model.incidents)]
    return replace(
        model,
        links=_corrected(model.links, [closeness for closeness, _ in parts]),
        direction=_corrected(model.direction, [order for _, order in parts]),
        seen=Seen(np.union1d(model.seen.articles, seen_in(lessons).articles)),
    )


def seen_in(lessons: Sequence[Lesson]) -> Seen:
    sums = [checksum(document) for each in lessons for document in each.collection.documents]
    return Seen(np.unique(np.array(sums, dtype=np.uint32)))


def has_both_answers(answers: Sequence[Answers]) -> bool:
    judged = np.concatenate([each.on_subject[each.weights > 0] for each in answers])
    return min(judged.sum(), (~judged).sum()) >= MIN_OF_EACH_ANSWER


def _names_topics(lesson: Lesson) -> bool:
    """The linked parts of a sparse gold would teach that one story is many topics."""
    return any(incident.topic for incident in lesson.gold.incidents)


def _corrected(scorer: Scorer, parts: Sequence[Examples]) -> Scorer:
    if not any(part.weights.any() for part in parts):
        return scorer
    return fit_linear(Examples.joined(parts), _CORRECTION_PENALTY, scorer)


def _f1(passage_filter: PassageFilter, answers: Sequence[Answers]) -> float:
    is_judged = np.concatenate([each.weights > 0 for each in answers])
    truth = np.concatenate([each.on_subject for each in answers])
    chances = np.concatenate([passage_filter.probabilities(a.cues, a.setting) for a in answers])
    return filter_scores(truth[is_judged], chances[is_judged] > 0.5).f1 or 0
