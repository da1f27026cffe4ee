"""What one cell of a time column says, before the rest of the column settles how to read it."""

import datetime as dt
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from league.importing.cells import Cell, cell_number, cell_text
from league.importing.measures import clock_seconds, parse_time
from league.importing.races.words import as_note, split_status

DAY = 86_400
_LONGEST = 1000 * 3600
_NOTHING = {"", "-", "--", "–", "—"}
_DATE_BEFORE = re.compile(r"(\d{1,4})[-/](\d\d?)[-/](\d{1,4})[T ](\d\d?:\d\d[\d:.]*)(?:Z|( ?[ap]m))?", re.I)
_HALF_DAY = re.compile(r"(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([ap])m", re.IGNORECASE)
_MINUTES = re.compile(r"(\d+[.,]\d+) ?m(?:ins?|inutes)?", re.IGNORECASE)
_REMARK = re.compile(r" ?(?:[(\[*†]| -? ?[^\W\d]{2}|(?<=\d)(?:pb|sb|cr)$)", re.IGNORECASE)
_THREE_PARTS = re.compile(r"\d+([:.])\d\d?\1\d\d")
# No time in hours ends like this, so the last part is a stopwatch's hundredths.
HUNDREDTHS = re.compile(r"(\d\d?)([:.])([0-5]\d)\2([6-9]\d)")
_LONGEST_TEXT = 200


class Form(Enum):
    BLANK = auto()
    UNREADABLE = auto()
    CLOCK = auto()  # `24:18` or `58s`; the amount is seconds
    HOURS = auto()  # `23:45:00`, which may be 23:45 stored as hours; the amount is seconds as written
    NUMBER = auto()  # `30.50`; the amount is that number


class TimeCell(NamedTuple):
    form: Form
    amount: float = 0.0
    text: str = ""
    status: str = ""
    note: str = ""


def read_time_cell(cell: Cell) -> TimeCell:
    if isinstance(cell, dt.time | dt.date | dt.timedelta):
        seconds = _stored_seconds(cell)
        return _clock(seconds, cell_text(dt.timedelta(seconds=seconds)), has_hours=True)
    text = cell_text(cell)
    if text in _NOTHING:
        return TimeCell(Form.BLANK)
    if len(text) > _LONGEST_TEXT:
        return TimeCell(Form.UNREADABLE, text=text)
    if time := _read_text(text.lstrip("='").strip('"') if text[0] in "='" else text):
        return time
    status, rest = split_status(text)
    if status:
        return TimeCell(Form.BLANK, status=status, note=rest)
    for remark in _REMARK.finditer(text):
        if time := _read_text(text[: remark.start()]):
            return time._replace(note=as_note(text[remark.start() :]))
    return TimeCell(Form.UNREADABLE, text=text)


def holds_times(cells: Sequence[Cell]) -> bool:
    """Whether most of the cells that are filled are times, and not counts or words."""
    read = [time for cell in cells if (time := read_time_cell(cell)).form != Form.BLANK]
    return sum(time.form != Form.UNREADABLE and not time.text.isdecimal() for time in read) * 2 > len(read)


def add_parts(hours: Cell, minutes: Cell, seconds: Cell, fraction: Cell, per_second: int) -> TimeCell:
    """The time in separate columns, of which only the first that is filled may pass 59."""
    texts = [cell_text(part) for part in (hours, minutes, seconds, fraction)]
    if all(text in _NOTHING for text in texts):
        return TimeCell(Form.BLANK)
    shown = ":".join(texts[:3]).lstrip(":")
    amounts = [0.0 if text in _NOTHING else cell_number(text) for text in texts]
    total = 0.0
    for amount, size in zip(amounts, (60, 60, 60, per_second), strict=True):
        if amount is None or amount < 0 or (total and amount >= size):
            status, note = split_status(" ".join(dict.fromkeys(texts)))
            return (
                TimeCell(Form.BLANK, status=status, note=note)
                if status
                else TimeCell(Form.UNREADABLE, text=shown)
            )
        total = total * size + amount
    return _clock(total / per_second, shown, has_hours=False)


def _read_text(text: str) -> TimeCell | None:
    if (seconds := clock_seconds(re.sub(r" ?: ?", ":", text).removeprefix("PT"))) is not None:
        return _clock(seconds, text, has_hours=bool(_THREE_PARTS.match(text)))
    if stopwatch := HUNDREDTHS.fullmatch(text):
        return _clock(parse_time(stopwatch.expand(r"\1:\3.\4")), text, has_hours=False)
    if (number := cell_number(minutes[1] if (minutes := _MINUTES.fullmatch(text)) else text)) is not None:
        # A spreadsheet's time with its format lost: a fraction of a day, with a long tail of decimals.
        if 0 < number < 4 and (round(number, 3) != number or number < 0.1):
            return _clock(round(number * DAY, 2), text, has_hours=True)
        if not number:
            return TimeCell(Form.CLOCK, 0.0, text)
        return TimeCell(Form.NUMBER, number, text) if 0 < number < _LONGEST and text[0] != "+" else None
    if half_day := _HALF_DAY.fullmatch(text):
        hour = int(half_day[1]) % 12 + (12 if half_day[3] in "pP" else 0)
        return _read_text(f"{hour}{half_day[2]}" + ("" if half_day[2].count(":") == 2 else ":00"))
    if dated := _DATE_BEFORE.fullmatch(text):
        clock = dated[4] + ("" if dated[4].count(":") == 2 else ":00") + (dated[5] or "")
        if time := _read_text(clock):
            first, second, third = (int(part) for part in dated.groups()[:3])
            year, day = (first, third) if first > 31 else (third, max(first, second))
            return _clock(time.amount + _whole_days(year, day) * DAY, text, has_hours=True)
    return None


def _clock(seconds: float, text: str, *, has_hours: bool) -> TimeCell:
    seconds = round(seconds, 3)
    if not 0 <= seconds < _LONGEST:
        return TimeCell(Form.UNREADABLE, text=text)
    may_be_shifted = has_hours and seconds >= 3600 and seconds % 60 == 0
    return TimeCell(Form.HOURS if may_be_shifted else Form.CLOCK, seconds, text)


def _stored_seconds(cell: dt.time | dt.date | dt.timedelta) -> float:
    if isinstance(cell, dt.timedelta):
        return cell.total_seconds()
    if isinstance(cell, dt.time):
        return cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6
    clock = _stored_seconds(cell.time()) if isinstance(cell, dt.datetime) else 0.0
    return clock + _whole_days(cell.year, cell.day) * DAY


def _whole_days(year: int, day: int) -> int:
    """A time past 24 hours is dated from the start of 1900, or of 1904 on an old Mac."""
    return {1900: day, 1904: day - 1}.get(year, 0)
