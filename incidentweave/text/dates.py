"""When it happened: dates and phrases such as "last week", resolved against the publication day."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple


class Period(NamedTuple):
    start: date
    end: date

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    def isoformat(self) -> str:
        """As exact as it is known: 2013-07-21, 2013-07, 2013, or 2013-07-15/2013-07-21."""
        first, last = self.start.isoformat(), self.end.isoformat()
        if self == _year(self.start.year):
            return first[:4]
        if self == _month(self.start.year, self.start.month):
            return first[:7]
        return first if first == last else f"{first}/{last}"

    @classmethod
    def fromisoformat(cls, text: str) -> "Period":
        if re.fullmatch(r"\d{4}", text):
            return _year(int(text))
        if re.fullmatch(r"\d{4}-\d\d", text):
            return _month(int(text[:4]), int(text[5:]))
        first, _, last = text.partition("/")
        return cls(date.fromisoformat(first), date.fromisoformat(last or first))


class TimeStamp(NamedTuple):
    text: str
    period: Period | None  # None if it is relative, and the article has no date


MONTHS = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
]  # fmt: skip
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_COUNTS = {"a": 1, "an": 1, "several": 3, "few": 3} | {
    word: number
    for number, word in enumerate(re.findall(r"\w+", "one two three four five six seven"), 1)
}
_COUNTS |= {"eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12}
_DAYS_AWAY = {"yesterday": -1, "last night": -1, "tomorrow": 1}
_STEPS = {"last": -1, "next": 1}

_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?:19|20)\d\d"
_WEEKDAY = "|".join(WEEKDAYS)
_STAMP = re.compile(
    rf"""\b(?:
      (?P<iso>{_YEAR}-\d\d-\d\d)
    | (?:(?:{_WEEKDAY}),?\ )?(?:
          (?P<month>{_MONTH})\ (?P<day>{_DAY})(?:st|nd|rd|th)?\b(?![:,.]\d)
        | (?P<day_first>{_DAY})(?:st|nd|rd|th)?\ (?:of\ )?
          (?P<month_second>{_MONTH})(?!\ (?:have|be)\b)
      )(?:,?\ (?P<year>{_YEAR}))?
    | (?:(?P<month_cue>(?:in|last|next|early|late|mid)(?=[ -])|(?<=since\ ))[ -]?)?
      (?P<whole_month>{_MONTH})(?!\ {_DAY}\b)
      (?:,?\ (?:of\ )?(?P<month_year>{_YEAR})|(?(month_cue)|(?!)))
    | (?:(?:in|the|a|of|early|late)\ |(?<=since\ ))
      (?P<whole_year>{_YEAR})(?!\ (?:people|troops|soldiers))
    | (?:(?P<weekday_cue>last|next)\ )?(?P<weekday>{_WEEKDAY})
    | (?P<near>yesterday|today|tonight|tomorrow|overnight|last\ night
        |this\ (?:morning|afternoon|evening))
    | (?P<cue>last|this|next|(?:over|at|during)\ the)\ (?P<unit>weekend|week|month|year)
    | (?P<count>\d\d?|{"|".join(_COUNTS)})\ (?P<counted>day|week|month|year)s?\ ago
    )(?![a-z0-9])""",
    re.VERBOSE,
)
# Far cheaper to look for than a whole stamp, and most passages have none.
_HINT = re.compile(r"\d|day|night|morrow|this |last |next |the (?:week|month|year)| ago|"
                   + "|".join(_MONTH_NUMBERS))  # fmt: skip
_FUTURE = re.compile(
    r"\b(?:will|(?:is|are|been) (?:scheduled|due|expected|planned|slated|set)|plans? to"
    r"|(?:scheduled|planned|slated|set) for|(?:postponed|adjourned|delayed) (?:to|until))\b[^,;]*$"
)
_SINCE = re.compile(r"\bsince (?:[^,;]{0,40} (?:began|erupted|started|broke out) (?:on )?)?$")
# When the page was published or changed is no activity time.
_PAGE_STAMP_BEFORE = re.compile(
    r"\b(?:published|posted|updated|modified)(?: on)?:? (?:\w{3,5}\W+)?$"
)
_PAGE_STAMP_AFTER = re.compile(r",? \d\d?[:.]\d\d ?(?:[ap]m )?(?:gmt|bst|[ecmp][sd]?t)\b")
_LOOK_BACK = 70
# A day and month that lie further ahead than this were last year's, unless the verb says otherwise.
_NEAR_FUTURE = timedelta(days=14)


def time_stamps(text: str, published: date | None) -> Iterator[TimeStamp]:
    text = " ".join(text.lower().split())
    if not _HINT.search(text):
        return
    for match in _STAMP.finditer(text):
        before = text[max(0, match.start() - _LOOK_BACK) : match.start()]
        if _PAGE_STAMP_BEFORE.search(before) or _PAGE_STAMP_AFTER.match(text, match.end()):
            continue
        is_future = bool(_FUTURE.search(before))
        with suppress(ValueError, OverflowError):  # 31 February, or the ends of the calendar
            period = _absolute(match)
            if published and not period:
                period = _relative(match, published, is_future)
            if period and published and period.start < published and _SINCE.search(before):
                period = Period(period.start, published)
            yield TimeStamp(match[0], period)


def _absolute(match: re.Match[str]) -> Period | None:
    if match["iso"]:
        return Period.fromisoformat(match["iso"])
    if match["year"]:
        return _day(_day_in(int(match["year"]), match))
    if match["month_year"]:
        return _month(int(match["month_year"]), _MONTH_NUMBERS[match["whole_month"][:3]])
    return _year(int(match["whole_year"])) if match["whole_year"] else None


def _relative(match: re.Match[str], today: date, is_future: bool) -> Period:
    if match["day"] or match["day_first"]:
        day = _day_in(today.year, match)
        if is_future and day < today - _NEAR_FUTURE:
            return _day(_day_in(today.year + 1, match))
        was_last_year = not is_future and day > today + _NEAR_FUTURE
        return _day(_day_in(today.year - 1, match) if was_last_year else day)
    if match["whole_month"]:
        month = _MONTH_NUMBERS[match["whole_month"][:3]]
        step = _step_in_cycle(month - today.month, 12, match["month_cue"], is_future)
        if step == -1 and match["month_cue"] == "last":  # else they would say "last month"
            step -= 12
        return _shifted(today, "month", step)
    if match["weekday"]:
        ahead = WEEKDAYS.index(match["weekday"]) - today.weekday()
        return _shifted(today, "day", _step_in_cycle(ahead, 7, match["weekday_cue"], is_future))
    if match["near"]:
        return _shifted(today, "day", _DAYS_AWAY.get(match["near"], 0))
    if match["unit"] == "weekend":
        is_ahead = is_future or match["cue"] == "next"
        saturday = today + timedelta(_step_in_cycle(5 - today.weekday(), 7, None, is_ahead))
        return Period(saturday, saturday + timedelta(1))
    if match["unit"]:
        return _shifted(today, match["unit"], _STEPS.get(match["cue"], 0))
    return _shifted(today, match["counted"], -(_COUNTS.get(match["count"]) or int(match["count"])))


def _step_in_cycle(ahead: int, length: int, cue: str | None, is_future: bool) -> int:
    """How far away a weekday or a month is. It is the latest one, unless the words look ahead."""
    ahead %= length
    if not ahead:
        return _STEPS.get(cue or "", 0) * length
    return ahead if cue == "next" or (is_future and cue != "last") else ahead - length


def _shifted(today: date, unit: str, steps: int) -> Period:
    if unit == "day":
        return _day(today + timedelta(steps))
    if unit == "week":
        monday = today + timedelta(7 * steps - today.weekday())
        return Period(monday, monday + timedelta(6))
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + steps, 12)
        return _month(year, month + 1)
    return _year(today.year + steps)


def _day_in(year: int, match: re.Match[str]) -> date:
    month = _MONTH_NUMBERS[(match["month"] or match["month_second"])[:3]]
    return date(year, month, int(match["day"] or match["day_first"]))


def _day(day: date) -> Period:
    return Period(day, day)


def _month(year: int, month: int) -> Period:
    return Period(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))
