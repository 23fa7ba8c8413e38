"""A title, a date, a place and the most telling passage, for any incident of any network."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from incidentweave.collection import Passage
from incidentweave.network import Incident
from incidentweave.text.dates import Period
from incidentweave.text.facts import Facts, read_facts
from incidentweave.text.headlines import clause_about, plain_headline
from incidentweave.text.lexicon import REGION
from incidentweave.text.names import names_in, place_size
from incidentweave.text.terms import STOP_WORDS, words

MAX_PASSAGES_READ = 300
_CANDIDATES = 6
_LEAD_REACH = 4
_DAYS_IN_A_WEEK, _DAYS_OF_NEWS = 7, 30
# A date or place must come from this share of the passages, so that one aside does not set it.
_MIN_SUPPORT = 0.08


class Description(Struct, frozen=True):
    title: str
    date: Period | None
    date_is_stated: bool  # else it is the day of the first report
    place: str
    key_passage: str  # a reference

    def applied_to(self, incident: Incident) -> Incident:
        """A label, date or place that someone gave the incident stays."""
        return replace(
            incident,
            label=incident.label or self.title,
            date=incident.date or (self.date.isoformat() if self.date else None),
            date_is_stated=bool(incident.date) or self.date_is_stated,
            place=incident.place or self.place,
            key_passage=self.key_passage,
        )


def describe(passages: Sequence[Passage], facts: Sequence[Facts] | None = None) -> Description:
    """Describe the incident that these passages report. Pass their facts if you have them.

    The title is an article's headline or a clause of a passage, so it says only what they say.
    """
    step = -(-len(passages) // MAX_PASSAGES_READ)
    read = passages[::step]
    known = read_facts(read) if facts is None else facts[::step]
    terms = [set(words(passage.text)) - STOP_WORDS for passage in read]
    spread = Counter(term for each in terms for term in each)
    action = _commonest(name for each in known for name in dict.fromkeys(each.actions))

    def telling(row: int) -> float:
        shared = sum(spread[term] for term in terms[row]) / sqrt(len(terms[row]) + 8)
        is_quote = read[row].text.lstrip().startswith(('"', "“"))
        says = 2 * (action in known[row].actions) + bool(known[row].places) + bool(known[row].when)
        return shared * (2 + says) / (1 + is_quote) / (1 + len(terms[row]) / 40)

    best = sorted(_of_its_time(read), key=telling, reverse=True)[:_CANDIDATES]
    date, date_is_stated = date_of(passages, known)
    return Description(
        title=_title([read[row] for row in best], spread, action),
        date=date,
        date_is_stated=date_is_stated,
        place=_place([each.places for each in known]) or _place_of_lead(read[best[0]]),
        key_passage=read[best[0]].reference,
    )


def _of_its_time(passages: Sequence[Passage]) -> list[int]:
    """Not the report of a verdict a year later, whose title would belie the incident's date."""
    days = [passage.document.published_on for passage in passages]
    if not (known := sorted(filter(None, days))):
        return list(range(len(passages)))
    usual = known[(len(known) - 1) // 2]
    return [row for row, day in enumerate(days) if not day or (day - usual).days <= _DAYS_OF_NEWS]


def date_of(passages: Sequence[Passage], facts: Sequence[Facts]) -> tuple[Period | None, bool]:
    """The activity time that most passages state, or else the day of the first report."""
    days = [day for passage in passages if (day := passage.document.published_on)]
    first_report = Period(min(days), min(days)) if days else None
    stated = Counter(each.when for each in facts if each.time_stamps)
    if first_report:
        # Nothing happens after its first report, and "this year" says less than that day does.
        for when in [when for when in stated if when and when.end > first_report.end]:
            if when.start > first_report.end or when.days > _DAYS_IN_A_WEEK:
                del stated[when]
    counts = {when: count for when, count in stated.items() if when}

    def support(period: Period) -> float:
        around = (n for other, n in counts.items() if other.start <= period.start <= other.end)
        return (counts[period] + sum(around) / 2) * (1.5 if period.days == 1 else 1)

    best = max(counts, key=support, default=None)
    is_stated = best is not None and counts[best] >= _MIN_SUPPORT * len(facts)
    return best if is_stated else first_report, is_stated


def _place(places: Sequence[Sequence[str]]) -> str:
    """A town before its country, or one of its streets."""
    counts = Counter(name for names in places for name in names)

    def fitness(name: str) -> float:
        size = place_size(name)
        return counts[name] * (0.3 if size == REGION else 1 if size else 0.5)

    supported = (name for name in counts if counts[name] >= _MIN_SUPPORT * len(places))
    return max(supported, key=fitness, default="")


def _place_of_lead(passage: Passage) -> str:
    """The first passages of an article go on about where its lead happened."""
    is_near = 0 < passage.position <= _LEAD_REACH
    return _place([names_in(passage.document.passages[:1])[0].places]) if is_near else ""


def _title(passages: Sequence[Passage], spread: Counter[str], action: str | None) -> str:
    candidates = [clause_about(passage.text, action) for passage in passages]
    # A headline sums up its article's lead, which may be another incident's.
    leads = (each for each in passages if each.position <= 1)
    candidates += filter(None, (plain_headline(each.document.title, action) for each in leads))

    def fitness(candidate: tuple[str, float]) -> float:
        terms = set(words(candidate[0])) - STOP_WORDS
        return (
            candidate[1] * sum(sqrt(spread[term]) for term in sorted(terms)) / sqrt(len(terms) + 4)
        )

    return max(candidates, key=fitness)[0]


def _commonest(names: Iterable[str]) -> str | None:
    counts = Counter(names)
    return max(counts, key=counts.__getitem__, default=None)
