"""Distances and times as people type them, wherever they are typed."""

import re

from league.importing.cells import quoted
from league.importing.names import name_key, tidy_name

METRES_PER_MILE = 1609.344

_METRES_IN = {
    **dict.fromkeys(("mi", "mile", "miles", "ml", "mls"), METRES_PER_MILE),
    **dict.fromkeys(("k", "km", "kms", "kilometre", "kilometres", "kilometer", "kilometers"), 1000.0),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters", "mtrs"), 1.0),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 0.9144),
}
DISTANCE = re.compile(
    r"(?<![\w.,/:+])(?:(?P<thousands>[1-9]\d?,\d{3})(?= ?[my](?![il]))|(?P<plain>\d{1,6}(?:[.,]\d+)?|\.\d+))"
    rf"[ -]?(?P<unit>{'|'.join(_METRES_IN)})\b\.?",
    re.IGNORECASE,
)
_SHORTEST_METRES, _LONGEST_METRES = 50, 10_000_000

_FRACTION = r"(?:[.,]\d{1,9})?"
_CLOCK = re.compile(rf"(?:(\d{{1,3}}):)?(\d{{1,4}}):(\d\d{_FRACTION})")
_DOTTED = re.compile(rf"(\d\d?)[:.](\d\d)\.(\d\d{_FRACTION})")
_DOTTED_TENTHS = re.compile(r"(\d\d?)\.(\d\d\.\d)")
_UNITS = re.compile(
    r"(?:(\d{1,3}) ?h(?:rs?|ours?)?[ :]*)?"
    r"(?:(\d{1,4}) ?(?:m(?:ins?|inutes?)?|['’′])[ :]*)?"
    rf"(?:(\d{{1,6}}{_FRACTION}) ?(s(?:ecs?|econds?)?|[\"”″]|'')?)?",
    re.IGNORECASE,
)


def parse_distance(text: str) -> float:
    """Metres, from `10 mi`, `16.1 km`, `900 m` or `440 yd`."""
    match = DISTANCE.fullmatch(tidy_name(text))
    if not match:
        raise ValueError(f"{quoted(text)} is not a distance. Give its unit, as in 10 mi, 16.1 km or 900 m.")
    amount = match["thousands"].replace(",", "") if match["thousands"] else match["plain"].replace(",", ".")
    metres = float(amount) * _METRES_IN[name_key(match["unit"])]
    if not _SHORTEST_METRES < metres <= _LONGEST_METRES:
        raise ValueError(f"{quoted(text)} is not a likely distance for a race. Write mi for miles.")
    return metres


def parse_time(text: str) -> float:
    """Seconds, from a time with one meaning: `24:18`, `1:00:12`, `3:01.89`, `1.00.12`, `58s` or `2m 5s`."""
    seconds = clock_seconds(tidy_name(text))
    if seconds is None:
        raise ValueError(f"{quoted(text)} is not a time. Write it as 24:18, 1:02:03.4 or 58.4s.")
    if not seconds:
        raise ValueError("A time must be more than zero.")
    return seconds


def clock_seconds(text: str) -> float | None:
    """Like `parse_time`, but allowing zero, and None where that would raise."""
    if match := _CLOCK.fullmatch(text) or _DOTTED.fullmatch(text) or _DOTTED_TENTHS.fullmatch(text):
        return _add_up(*match.groups())
    if (match := _UNITS.fullmatch(text)) and (match[2] or match[4] or (match[1] and not match[3])):
        return _add_up(match[1], match[2], match[3])
    return None


def _add_up(*parts: str | None) -> float | None:
    """Hours, minutes and seconds, of which only the first given may pass 59."""
    total, started = 0.0, False
    for part in parts:
        amount = float(part.replace(",", ".")) if part else 0.0
        if started and amount >= 60:
            return None
        total, started = total * 60 + amount, started or bool(part)
    return round(total, 3)
