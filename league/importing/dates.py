"""Dates as people write them, and the ways that one in figures can be meant."""

import datetime as dt
import re
from typing import NamedTuple

from league.importing.cells import Cell, cell_number, cell_text, quoted

_EARLIEST, _LATEST = 1850, 2100
_SERIAL_ZERO = dt.date(1899, 12, 30)
_SERIALS = (20_000, 73_000)  # 1954 to 2099; smaller numbers are more likely years or counts

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, 9)}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"['’]?(?P<year>\d{4}|\d\d(?![:.]\d| ?(?:[ap]m|mi|km)))"
_WEEKDAY = r"(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?"
_FORMS = [
    re.compile(rf"{_WEEKDAY}(?<!\d){form}(?!\d)", re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/._])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}",
        rf"{_DAY}(?:\.? of |\.? |[-/._])?{_MONTH}(?:,? |[-/_])?{_YEAR}",
        rf"(?<![a-z]){_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        r"(?P<first>\d\d?)(?P<mark>[-/._]|\. )(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
    )
]
_START = re.compile(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?(?::00)? ?([ap]m)?", re.IGNORECASE)
_TIME_OF_DAY = re.compile(
    r"(?:(?:T|,? |,? at )\d\d?[:.]\d\d[\d:.]* ?(?:[ap]m)? ?(?:Z|UTC|GMT|BST|[+-][\d:]+)?)?", re.I
)


class DateReadings(NamedTuple):
    """A date read both ways. They are equal where it is clear, and one is None where it is impossible."""

    day_first: dt.date | None
    month_first: dt.date | None

    @property
    def certain(self) -> dt.date | None:
        possible = {date for date in self if date}
        return possible.pop() if len(possible) == 1 else None


_NO_DATE = DateReadings(None, None)


def date_readings(cell: Cell) -> DateReadings:
    """What a cell holding a date, and perhaps a time of day, could mean."""
    if isinstance(cell, dt.date):
        date = _date(cell.year, cell.month, cell.day)
        return DateReadings(date, date)
    if (serial := cell_number(cell)) and _SERIALS[0] < serial < _SERIALS[1]:
        return date_readings(_SERIAL_ZERO + dt.timedelta(days=int(serial)))
    readings, rest = find_date(cell_text(cell), separator="")
    return readings if _TIME_OF_DAY.fullmatch(rest) else _NO_DATE


def find_date(text: str, separator: str = " ") -> tuple[DateReadings, str]:
    """The first date within a title, and the title without it."""
    for form in _FORMS:
        if (match := form.search(text)) and any(readings := _readings(match.groupdict())):
            return readings, text[: match.start()] + separator + text[match.end() :]
    return _NO_DATE, text


def parse_date(text: str) -> dt.date:
    """A typed date that has only one meaning."""
    readings = date_readings(text.strip())
    if readings.certain:
        return readings.certain
    fault = "could be day first or month first" if any(readings) else "is not a date"
    raise ValueError(f"{quoted(text)} {fault}. Write it as 2025-05-14 or 14 May 2025.")


def start_time_in(cell: Cell) -> dt.time | None:
    if isinstance(cell, dt.time):
        return cell
    match = _START.fullmatch(cell_text(cell))
    if not match or not (match[2] or match[3]):
        return None
    hour = int(match[1]) % 12 + 12 * (match[3].lower() == "pm") if match[3] else int(match[1])
    return dt.time(hour, int(match[2] or 0))


def date_text(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def _readings(parts: dict[str, str]) -> DateReadings:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        return DateReadings(_date(year, second, first), _date(year, first, second))
    date = _date(year, _MONTHS.get(parts["month"].lower()) or int(parts["month"]), int(parts["day"]))
    return DateReadings(date, date)


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day) if _EARLIEST <= year <= _LATEST else None
    except ValueError:
        return None
