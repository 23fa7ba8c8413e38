"""Step 3: links between incidents, with a direction, a type and a reason."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from incidentweave.incidents.description import date_of
from incidentweave.incidents.draft import DraftLink
from incidentweave.incidents.scripts import RULES
from incidentweave.incidents.weave.evidence import ORDER_CUES, Topic, Wording
from incidentweave.incidents.weave.model import Model
from incidentweave.incidents.weave.reading import Reading
from incidentweave.incidents.weave.recalls import recalled_pairs
from incidentweave.matrices import Labels, groups_of
from incidentweave.network import WEAK, LinkType
from incidentweave.progress import Progress
from incidentweave.text.actions import ACTIONS
from incidentweave.text.lexicon import REGION
from incidentweave.text.names import place_size
from incidentweave.text.phrasing import counted, listed

_MIN_CHANCE = 0.1
_NAMES_TOLD = 3
_MAX_RECALLS = 2
_DAYS_OF_ONE_EVENT = 7
_DOUBT_OF_A_RECALL = 0.6
_SURENESS_OF_DATES = 0.9
_MIN_SURENESS = 0.55  # With less, an arrow would be the toss of a coin.
_BY_DATE = "Order: by their dates."
_NO_ORDER = "The reports do not show which came first."


def topics_of(reading: Reading, topics: Labels, incidents: Labels) -> Iterator[Topic]:
    """Those with two incidents or more."""
    wording = Wording(reading)
    for rows in groups_of(topics):
        if (incidents[rows] != incidents[rows[0]]).any():
            yield Topic(reading, wording, rows, incidents)


def find_links(
    reading: Reading,
    topics: Labels,
    incidents: Labels,
    model: Model,
    per_incident: int,
    progress: Progress,
) -> list[DraftLink]:
    known = [_Known(reading, rows.tolist()) for rows in groups_of(incidents)]
    links = list(_recall_links(reading, topics, incidents, known, per_incident))
    for topic in topics_of(reading, topics, incidents):
        progress(topic.incidents[0] / len(known), "Linking incidents")
        linked = model.links.probabilities(topic.closeness)
        forward = model.direction.probabilities(topic.order)
        for pair in _likeliest(topic, linked, per_incident, known):
            ends = topic.incidents[[rows[pair] for rows in topic.pairs]].tolist()
            one, other = (known[number] for number in ends)
            why = _why_linked(one.shared_names(other), topic.shared_articles[pair])
            by_date = one.is_dated_before(other) or other.is_dated_before(one)
            sureness = max(forward[pair], 1 - forward[pair], _SURENESS_OF_DATES * by_date)
            if sureness < _MIN_SURENESS:
                links.append(
                    DraftLink(ends[0], ends[1], WEAK, float(linked[pair]), f"{why} {_NO_ORDER}")
                )
                continue
            sign = 1 if (one.is_dated_before(other) if by_date else forward[pair] >= 0.5) else -1
            source, target = ends[::sign]
            kinds = known[source].kind, known[target].kind
            votes = sign * topic.order[pair] * model.direction.linear
            reason = f"{why} {_BY_DATE if by_date else _why_ordered(votes, kinds)}"
            confidence = float(linked[pair] * sureness)
            links.append(DraftLink(source, target, _type(kinds), confidence, reason))
    return sorted(links)


class _Known:
    """What a reader will see of an incident, which its links must not contradict."""

    def __init__(self, reading: Reading, rows: list[int]) -> None:
        facts = [reading.facts[row] for row in rows]
        self.is_running, self.first_row = reading.is_running[rows[0]], rows[0]
        self.kind = _main_kind(reading.actions[rows])
        self.spots = {(reading.article[row], reading.position[row]) for row in rows}
        self.date, self.date_is_stated = date_of([reading.passages[row] for row in rows], facts)
        counts = Counter(name for each in facts for name in (*each.characters, *each.places))
        self.names = dict(counts.most_common())
        self.towns = {name for each in facts for name in each.places if place_size(name) != REGION}

    def is_dated_before(self, other: "_Known") -> bool:
        """A late first report may tell of an early event, unless the story moves on daily."""
        is_sure = other.date_is_stated or other.is_running
        return bool(is_sure and self.date and other.date and self.date.end < other.date.start)

    def is_other_news_than(self, other: "_Known") -> bool:
        """In a running story, one day's reports tell of much that has nothing else in common."""
        if not self.is_running:
            return False
        if self.towns and other.towns:
            return self.is_elsewhere_than(other)
        shares_a_name = any(place_size(name) != REGION for name in self.shared_names(other))
        beside = ((article, place + step) for article, place in self.spots for step in (-1, 1))
        return not shares_a_name and other.spots.isdisjoint(beside)

    def is_elsewhere_than(self, other: "_Known") -> bool:
        return bool(self.towns and other.towns and self.towns.isdisjoint(other.towns))

    def shared_names(self, other: "_Known") -> list[str]:
        return [name for name in self.names if name in other.names]


def _recall_links(
    reading: Reading, topics: Labels, incidents: Labels, known: Sequence[_Known], per_incident: int
) -> Iterator[DraftLink]:
    """The only strong links between topics. No corpus labels them, so they are made by rule."""
    room = [min(per_incident, _MAX_RECALLS)] * len(known)
    for source, target, reports in recalled_pairs(reading, incidents):
        one, other = known[source], known[target]
        if not room[target] or topics[one.first_row] == topics[other.first_row]:
            continue
        is_one_event = one.date and one.date.days <= _DAYS_OF_ONE_EVENT  # and not a running toll
        if is_one_event and one.is_dated_before(other) and not one.is_elsewhere_than(other):
            room[target] -= 1
            why = f"The earlier one is recalled in {counted(reports, 'report')} of the later."
            confidence = 1 - _DOUBT_OF_A_RECALL**reports
            yield DraftLink(
                source, target, _type((one.kind, other.kind)), confidence, f"{why} {_BY_DATE}"
            )


def _main_kind(actions: np.ndarray) -> int:
    """The action that most passages name, and among equals the most prominent. -1 if none is."""
    return int(((actions > 0) + actions / 1000).sum(axis=0).argmax()) if actions.any() else -1


def _type(kinds: tuple[int, ...]) -> LinkType:
    return RULES[kinds].type if kinds in RULES else "follow-up"


def _likeliest(
    topic: Topic, linked: np.ndarray, per_incident: int, known: Sequence[_Known]
) -> Iterator[int]:
    """Each incident keeps the links to larger ones that are expected to join the most passages.

    It keeps no more links than it has passages, so a stray sentence hangs by one.
    """
    first, second = topic.pairs
    owners = np.where(topic.sizes[first] < topic.sizes[second], first, second).tolist()
    room = np.minimum(topic.sizes, per_incident).tolist()
    order = np.argsort(-linked * topic.sizes[first] * topic.sizes[second], kind="stable")
    ends = topic.incidents[first].tolist(), topic.incidents[second].tolist()
    for pair in order[linked[order] > _MIN_CHANCE].tolist():
        if room[owners[pair]] and not known[ends[0][pair]].is_other_news_than(known[ends[1][pair]]):
            room[owners[pair]] -= 1
            yield pair


def _why_linked(names: list[str], articles: int) -> str:
    reasons = []
    names = [name for name in names if not any(f" {name}" in longer for longer in names[:9])]
    if names:
        reasons.append(f"name {listed(names[:_NAMES_TOLD])}")
    if articles:
        reasons.append(f"are told together in {counted(int(articles), 'article')}")
    return f"Both {', and '.join(reasons) or 'are in reports on one topic'}."


def _why_ordered(votes: np.ndarray, kinds: tuple[int, ...]) -> str:
    """The cue that counted most, of those that can be put truly in words."""
    actions = [ACTIONS[kind] for kind in kinds if kind >= 0]
    can_name = len(set(kinds)) == len(actions) == 2
    for vote, (cue, phrase) in sorted(zip(votes.tolist(), ORDER_CUES.items(), strict=True))[::-1]:
        if vote < 0.05:
            break
        if "{" not in phrase:
            return f"Order: {phrase}."
        if can_name and (cue == "joined" or actions[0].stage < actions[1].stage):
            return f"Order: {phrase.format(earlier=actions[0].name, later=actions[1].name)}."
    return "Order: by several weak cues."
