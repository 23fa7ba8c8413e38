"""Publication dates, however they are spelled."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from email.utils import parsedate_to_datetime
from functools import lru_cache

from incidentweave.errors import InputError
from incidentweave.formats.news.found import DateOrder
from incidentweave.text.dates import MONTHS

MAX_LENGTH = 100
_NO_DATE = {"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown"}
_LANGUAGES = "fr de es pt it nl ru uk pl cs sv da nb fi tr ro el id ar he hi".split()  # noqa: SIM905
_WORD = r"(?P<month>[^\W\d_]{3,})"
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)(?!\d)")
_COMPACT = re.compile(r"(1[6-9]\d\d|20\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)(Z?))?")
_NUMERIC = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_WORDED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.|º)?[ /-]?(?:de |of )?{_WORD}\.?,?[ /-]?"
        r"(?:del? )?(?P<year>\d{4}|\d\d)(?![\d:])",
        rf"\b{_WORD}\.?[ -](?P<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[ -])"
        r"(?:[\d:]{8} (?:\S+ )?)?(?P<year>\d{4})(?!\d)",
        rf"(?P<year>\d{{4}})[ -]{_WORD}\.?[ -](?P<day>\d\d?)(?![\d:])",
    )
]
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?(?:([ap])\.?m\b\.?)? ?"
    r"(?:(?:GMT|UTC)?([+-]\d\d:?\d\d)|([A-Z]{1,3})\b)?",
    re.IGNORECASE,
)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def find_order(dates: Iterable[tuple[str, str]]) -> DateOrder | None:
    """The order of day and month that a file's dates, each given with its place, prove."""
    proofs: dict[DateOrder, str] = {}
    for place, written in dates:
        if not _YEAR_FIRST.search(written) and (match := _NUMERIC.search(written)):
            if int(match[1]) > 12 >= int(match[3]):
                proofs.setdefault("day-first", f"{written!r} in {place}")
            elif int(match[3]) > 12 >= int(match[1]):
                proofs.setdefault("month-first", f"{written!r} in {place}")
    if len(proofs) > 1:
        raise InputError(
            f"the day comes first in {proofs['day-first']}, but the month in "
            f"{proofs['month-first']}; write all the dates one way"
        )
    return next(iter(proofs), None)


def is_ambiguous(written: str) -> bool:
    match = None if _YEAR_FIRST.search(written) else _NUMERIC.search(written)
    if match is None:
        return False
    first, second = int(match[1]), int(match[3])
    return first != second and max(first, second) <= 12


def to_iso(written: str, order: DateOrder | None = None) -> str | None:
    """An ISO date, or date-time if there is a time. None for a cell that says "no date"."""
    if written.casefold() in _NO_DATE:
        return None
    with suppress(ValueError, OverflowError):
        if len(written) <= MAX_LENGTH and (moment := _parse(written, order)):
            if moment.tzinfo:
                moment.astimezone(UTC)  # overflows at the very ends of the calendar
            is_day = moment.time() == time() and not moment.utcoffset()
            return moment.date().isoformat() if is_day else moment.isoformat(timespec="seconds")
    raise InputError(f"{written[:60]!r} is not a whole date; write it like 2013-07-21")


def day_in(line: str) -> str:
    """The words of a short line that name a day, or nothing."""
    if len(line) > MAX_LENGTH:
        return ""
    match = _YEAR_FIRST.search(line) or _worded(line) or _NUMERIC.search(line)
    return match[0] if match else ""


def is_date_line(line: str) -> bool:
    """Whether a line is a date, with at most a weekday, a time and a zone beside it."""
    if not (day := day_in(line)):
        return False
    return len(re.findall(r"[^\W\d_]{2,}", _CLOCK.sub("", line.replace(day, " ")))) <= 1


def _parse(written: str, order: DateOrder | None) -> datetime | None:
    if match := _COMPACT.fullmatch(written):
        clock = f"T{match[4]}{match[5]}{match[6]}{match[7]}" if match[4] else ""
        return datetime.fromisoformat(written[:8] + clock)
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", written):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(written) * 86_400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", written):
        seconds = float(written)
        return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
    if match := _YEAR_FIRST.search(written):
        day = date(*map(int, match.groups()))
    elif match := _worded(written):
        day = date(_full_year(match["year"]), _month(match["month"].lower()), int(match["day"]))
    elif match := _NUMERIC.search(written):
        first, second = int(match[1]), int(match[3])
        if order == "month-first" or second > 12:
            first, second = second, first
        day = date(_full_year(match[4]), second, first)
    else:
        return None
    return datetime.combine(day, _clock(written))


def _clock(written: str) -> time:
    if not (match := _CLOCK.search(written)):
        return time()
    hour, minute, second, half, offset, zone = match.groups("")
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    # The mail format knows offsets, GMT and the zones of North America.
    stamp = f"1 Jan 2000 {hours}:{minute}:{second or 0} {offset.replace(':', '') or zone}"
    return parsedate_to_datetime(stamp).timetz()


def _worded(text: str) -> re.Match[str] | None:
    matches = (match for pattern in _WORDED for match in pattern.finditer(text))
    return next((match for match in matches if _month(match["month"].lower())), None)


@lru_cache(maxsize=4096)
def _month(word: str) -> int:
    """From 1 to 12, or 0 for a word that is no month."""
    for number, name in enumerate(MONTHS, 1):
        if name.lower().startswith(word):
            return number
    return _foreign_months().get(word, 0)


@lru_cache(maxsize=1)
def _foreign_months() -> dict[str, int]:
    from dateparser.languages.loader import default_loader

    return {
        word.lower().rstrip("."): number
        for language in reversed(_LANGUAGES)
        for number, name in enumerate(MONTHS, 1)
        for word in default_loader.get_locale(language).info[name.lower()]
    }


def _full_year(digits: str) -> int:
    """News does not come from the future, so "87" is 1987."""
    if len(digits) == 4:
        return int(digits)
    return int(digits) + (2000 if 2000 + int(digits) <= date.today().year else 1900)
