"""A network is one opinion about one collection: a person's, the gold, or a system's."""

from collections.abc import Container
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from incidentweave.errors import InputError
from incidentweave.identifiers import Identifier, require_distinct

LinkType = Literal[
    "consequence", "reaction", "follow-up", "background", "comment", "analysis", "prediction",
    "related",
]  # fmt: skip
LINK_TYPES: tuple[LinkType, ...] = get_args(LinkType)
WEAK: LinkType = "related"
Confidence = Annotated[float, Meta(ge=0, le=1)]


class Incident(Struct, frozen=True, omit_defaults=True):
    id: Identifier
    passages: tuple[str, ...]
    label: str = ""
    topic: Identifier | None = None
    date: str | None = None  # as `Period.isoformat` writes it
    date_is_stated: bool = False  # else it is the day of the first report
    place: str = ""
    key_passage: str | None = None  # the most telling one


class Link(Struct, frozen=True, omit_defaults=True):
    source: str = field(name="from")
    target: str = field(name="to")
    type: LinkType | None = None
    confidence: float | None = None
    reason: str = ""

    @property
    def is_strong(self) -> bool:
        return self.type != WEAK


class Network(Struct, frozen=True, omit_defaults=True):
    """Passages are named by reference, `<document id>#<index from 0>`."""

    collection: str = ""
    system: str = ""
    parameters: dict[str, Any] = {}
    in_progress: bool = False  # a coder's work: what it has not reached is never scored
    judged: tuple[str, ...] | None = None  # None: every passage was judged
    unsure: tuple[str, ...] = ()
    relevant: tuple[str, ...] = ()
    incidents: tuple[Incident, ...] = ()
    links: tuple[Link, ...] | None = None  # None: links were not annotated
    judged_pairs: tuple[tuple[str, str], ...] | None = None  # None: every pair was compared
    # By reference: how sure a system is of its yes or no, and of the incident that it chose.
    label_confidence: dict[str, Confidence] = {}
    incident_confidence: dict[str, Confidence] = {}

    @property
    def strong_links(self) -> list[Link]:
        return [link for link in self.links or () if link.is_strong]

    @property
    def links_were_annotated(self) -> bool:
        return bool(self.links) or (self.links is not None and self.judged_pairs != ())

    def with_topics(self) -> "Network":
        """A network that names no topics gets the connected parts of its strong links."""
        if any(incident.topic for incident in self.incidents):
            return self
        neighbours: dict[str, list[str]] = {incident.id: [] for incident in self.incidents}
        for link in self.strong_links:
            neighbours[link.source].append(link.target)
            neighbours[link.target].append(link.source)
        topics: dict[str, str] = {}
        unplaced = (incident.id for incident in self.incidents if incident.id not in topics)
        for number, start in enumerate(unplaced, 1):
            frontier = [start]
            while frontier:
                if (current := frontier.pop()) not in topics:
                    topics[current] = f"t{number}"
                    frontier += neighbours[current]
        incidents = tuple(replace(each, topic=topics[each.id]) for each in self.incidents)
        return replace(self, incidents=incidents)

    def merged_by_topic(self) -> "Network":
        """One incident for each topic, and no links. An incident with no topic stays as it is."""
        groups: dict[tuple[str, str], list[str]] = {}
        for incident in self.incidents:
            key = ("topic", incident.topic) if incident.topic else ("incident", incident.id)
            groups.setdefault(key, []).extend(incident.passages)
        incidents = tuple(Incident(":".join(key), tuple(refs)) for key, refs in groups.items())
        return replace(self, incidents=incidents, links=None, judged_pairs=None)

    def check(self, references: Container[str]) -> None:
        """Raise InputError unless this is a consistent network over these passages."""
        self._check_judgements(references)
        self._check_incidents()
        self._check_links()

    def _check_judgements(self, references: Container[str]) -> None:
        lists = {"judged": self.judged or (), "unsure": self.unsure}
        lists |= {f"incident {each.id!r}": each.passages for each in self.incidents}
        for name, refs in (lists | {"relevant": self.relevant}).items():
            for ref in refs:
                if ref not in references:
                    raise InputError(
                        f"unknown passage reference {ref!r} in {name} "
                        "(a reference is <document id>#<index from 0>)"
                    )
        judged = references if self.judged is None else set(self.judged)
        for ref in self.relevant:
            if ref not in judged:
                raise InputError(f"passage {ref!r} is relevant, but is missing from judged")
        for ref in self.unsure:
            if ref in judged:
                raise InputError(f"passage {ref!r} is unsure, so judged must be given, without it")

    def _check_incidents(self) -> None:
        require_distinct((incident.id for incident in self.incidents), "incident id")
        relevant = set(self.relevant)
        home: dict[str, str] = {}
        for incident in self.incidents:
            if not incident.passages:
                raise InputError(f"incident {incident.id!r} has no passages")
            for ref in incident.passages:
                if home.get(ref) == incident.id:
                    raise InputError(f"passage {ref!r} is listed twice in incident {incident.id!r}")
                if ref in home:
                    raise InputError(
                        f"passage {ref!r} is in two incidents, {home[ref]!r} and {incident.id!r}"
                    )
                if ref not in relevant:
                    raise InputError(
                        f"passage {ref!r} is in incident {incident.id!r}, "
                        "but is missing from relevant"
                    )
                home[ref] = incident.id

    def _check_links(self) -> None:
        ids = {incident.id for incident in self.incidents}
        linked = [(link.source, link.target) for link in self.links or ()]
        for name, pairs in (("links", linked), ("judged_pairs", self.judged_pairs or ())):
            for first, second in pairs:
                if first not in ids or second not in ids:
                    unknown = second if first in ids else first
                    raise InputError(f"unknown incident {unknown!r} in {name}")
                if first == second:
                    raise InputError(f"incident {first!r} is paired with itself in {name}")
        require_distinct((tuple(sorted(pair)) for pair in linked), "link between")
