"""Settles what times such as `30.50` and `23:45:00` mean, from the other times, the distance and the past."""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.clock import clock_text
from league.importing.cells import quoted
from league.importing.draft import Choice
from league.importing.measures import parse_distance
from league.importing.races.grouping import Race
from league.importing.races.rides import Ride
from league.importing.races.time_cells import HUNDREDTHS, Form
from league.importing.races.time_columns import is_speed_only, time_role
from league.importing.reading import Reading

# Rival readings differ sixty-fold, so even these wide margins leave at most one of them.
_MIDDLING_SPEED, _SPEED_MARGIN = 4.5, 6.0  # metres a second: from a walk uphill to a fast descent
_TIME_MARGIN = 4.0
_LONGEST_IN_MINUTES = 150  # a plain number above this is a count of seconds
_SHORTEST_IN_SECONDS = 8
_LONGEST_LIKELY = 10 * 3600
_TOO_MANY_FOR_CHANCE = 8  # counts of seconds that all look like 2418 for 24:18
_HEADER_UNITS = {
    "minutes.seconds": re.compile(r"m+[.:]s+|min\w*[.:/ ]sec", re.IGNORECASE),
    "seconds": re.compile(r"(?:\b|_|time)(?:s|secs?|seconds)\b", re.IGNORECASE),
    "minutes": re.compile(r"(?:\b|_|time)(?:mins?|minutes)\b", re.IGNORECASE),
}


def _minutes_and_seconds(number: float) -> float | None:
    minutes, seconds = divmod(round(number * 100, 6), 100)
    return minutes * 60 + seconds if seconds < 60 and seconds.is_integer() else None


def _hundredths(seconds: float) -> float:
    """`3:11:45` from a stopwatch is 3 minutes and 11.45 seconds."""
    return seconds // 60 + seconds % 60 / 100 if seconds >= 3600 else seconds


_WAYS: dict[str, Callable[[float], float | None]] = {
    "minutes.seconds": _minutes_and_seconds,
    "mmss": lambda amount: _minutes_and_seconds(amount / 100),
    "seconds": lambda amount: amount,
    "decimal-minutes": lambda amount: amount * 60,
    "as-written": lambda amount: amount,
    "minutes:seconds": _hundredths,
    "hours:minutes": lambda amount: amount * 60,
}
_LABELS = {
    "minutes.seconds": "minutes and seconds",
    "mmss": "minutes and seconds",
    "seconds": "seconds",
    "decimal-minutes": "minutes with a decimal fraction",
    "as-written": "written",
    "minutes:seconds": "minutes and seconds",
    "hours:minutes": "hours and minutes",
}


class _Guide(NamedTuple):
    """About how long a ride should take."""

    seconds: float
    margin: float

    def allows(self, seconds: float | None) -> bool:
        return bool(seconds and self.seconds / self.margin <= seconds <= self.seconds * self.margin)


@dataclass(slots=True)
class _Doubt:
    """Rides of one event, from one table, whose times must all be read the same way."""

    rides: list[Ride]
    ways: list[str]  # those still possible

    @property
    def typical(self) -> float:
        return statistics.median_low(ride.time.amount for ride in self.rides)

    def median(self, way: str) -> float | None:
        times = [seconds for ride in self.rides if (seconds := _WAYS[way](ride.time.amount))]
        return statistics.median(times) if times else None


def settle_times(reading: Reading, races: Sequence[Race]) -> None:
    """Gives each finisher their seconds, unless the cell cannot be read or a question about it is open."""
    columns: dict[tuple[str, Form], list[_Doubt]] = {}
    for race in races:
        tables: dict[int, list[Ride]] = {}
        for ride in race.rides:
            if ride.time.amount and not ride.result.status:
                tables.setdefault(id(ride.table), []).append(ride)
        for rides in tables.values():
            for doubt in _read_clear_times(reading, race, rides):
                columns.setdefault((rides[0].table.signature, doubt.rides[0].time.form), []).append(doubt)
    for doubts in columns.values():
        _settle_column(reading, doubts)


def _read_clear_times(reading: Reading, race: Race, rides: Sequence[Ride]) -> list[_Doubt]:
    if is_speed_only(rides[0].table):
        _read_speeds(reading, race, rides)
        return []
    clocks, hours, numbers = (
        [ride for ride in rides if ride.time.form is form] for form in (Form.CLOCK, Form.HOURS, Form.NUMBER)
    )
    guides, doubts = _guides(reading, race), []
    if clocks:
        doubt = _Doubt(clocks, [])
        doubt.ways = _clock_ways(doubt, guides)
        if doubt.ways != ["as-written"]:
            doubt.rides += hours
            return [doubt, _number_doubt(numbers, guides)] if numbers else [doubt]
        _apply(doubt, "as-written")
        guides = [*guides, _Guide(doubt.typical, _TIME_MARGIN)]
    if hours:
        doubts += _read_hours(reading, hours, guides)
    if numbers:
        doubts.append(_number_doubt(numbers, guides))
    return doubts


def _guides(reading: Reading, race: Race) -> list[_Guide]:
    event, past_seconds = race.event, reading.options.past_seconds
    guides = [_Guide(event.metres / _MIDDLING_SPEED, _SPEED_MARGIN)] if event.metres else []
    if past := (event.course and past_seconds(event.course)) or past_seconds(event.name):
        guides.append(_Guide(past, _TIME_MARGIN))
    return guides


def _clock_ways(doubt: _Doubt, guides: Sequence[_Guide]) -> list[str]:
    """Times that look plain are read as written, unless that makes no sense for the event."""
    either, typical = ["minutes:seconds", "as-written"], doubt.typical
    fitting = _fitting(doubt, [*either, "hours:minutes"], guides)
    if any(ride.time.amount >= 3600 for ride in doubt.rides) and any(
        HUNDREDTHS.fullmatch(ride.time.text) for ride in doubt.rides
    ):
        return next(([way] for way in either if way in fitting), either)
    if "as-written" in fitting:
        return ["as-written"]
    if typical >= 3600 and "minutes:seconds" in fitting:
        return ["minutes:seconds"]
    if typical > _LONGEST_LIKELY:
        return either
    # A wrong distance is as likely as `2:05` meaning two hours, so this is never assumed.
    may_be_hours = typical < 3600 and typical % 1 == 0 and "hours:minutes" in fitting
    return ["as-written", "hours:minutes"] if may_be_hours else ["as-written"]


def _read_hours(reading: Reading, rides: list[Ride], guides: Sequence[_Guide]) -> list[_Doubt]:
    """Excel stores a typed `58:22` as 58 hours but `1:02:00` as meant, so each cell is judged alone."""
    if not guides:
        alone = len(rides) == 1 and rides[0].time.amount < 3 * 3600
        return [_Doubt(rides, ["as-written"] if alone else ["minutes:seconds", "as-written"])]
    for ride in rides:
        written = ride.time.amount
        ride.result.seconds = min(
            written, written / 60, key=lambda time: abs(math.log(time / guides[-1].seconds))
        )
        if ride.result.seconds != written:
            reading.note(
                "Times that a spreadsheet stored as hours and minutes are read as minutes and seconds."
            )
    return []


def _number_doubt(rides: list[Ride], guides: Sequence[_Guide]) -> _Doubt:
    minutes = _minute_ways(rides)
    doubt = _Doubt(rides, [*minutes, "seconds"])
    header = rides[0].table.header(time_role(rides[0].table))
    unit = next((unit for unit, pattern in _HEADER_UNITS.items() if pattern.search(header)), "")
    if unit:
        doubt.ways = minutes if unit == "minutes" else [unit]
    elif guides:
        doubt.ways = _fitting(doubt, doubt.ways, guides) or doubt.ways
    elif minutes != ["mmss"] and doubt.typical > (
        _SHORTEST_IN_SECONDS if minutes == ["decimal-minutes"] else _LONGEST_IN_MINUTES
    ):
        doubt.ways = ["seconds"]
    return doubt


def _minute_ways(rides: Sequence[Ride]) -> list[str]:
    """The ways that plain numbers could stand for minutes."""
    amounts = [ride.time.amount for ride in rides]
    if len(amounts) >= _TOO_MANY_FOR_CHANCE and all(
        amount > 100 and _minutes_and_seconds(amount / 100) for amount in amounts
    ):
        return ["mmss"]
    # Two in five true decimals cannot be minutes and seconds. One that cannot, or a few, may be slips.
    misfits = sum(_minutes_and_seconds(amount) is None for amount in amounts)
    if misfits >= min(len(amounts), max(2, len(amounts) / 4)):
        return ["decimal-minutes"]
    tenths_only = any(amount % 1 for amount in amounts) and not any(
        re.search(r"[.,]\d\d", ride.time.text) for ride in rides
    )
    in_doubt = misfits >= 0.15 * len(amounts) or (tenths_only and not misfits)
    return ["minutes.seconds", "decimal-minutes"] if in_doubt else ["minutes.seconds"]


def _fitting(doubt: _Doubt, ways: Sequence[str], guides: Sequence[_Guide]) -> list[str]:
    return [way for way in ways if any(guide.allows(doubt.median(way)) for guide in guides)]


def _settle_column(reading: Reading, doubts: Sequence[_Doubt]) -> None:
    """An event with nothing to go on follows others in its column with like figures, or is asked about."""
    settled = {(doubt.ways[0], round(math.log2(doubt.typical))) for doubt in doubts if len(doubt.ways) == 1}
    open_doubts: dict[tuple[str, ...], list[_Doubt]] = {}
    for doubt in doubts:
        size = math.log2(doubt.typical)
        alike = {way for way, other in settled if way in doubt.ways and abs(other - size) < 1}
        ways = list(alike) if len(alike) == 1 and doubt.rides[0].time.form is not Form.CLOCK else doubt.ways
        if len(ways) > 1:
            open_doubts.setdefault(tuple(ways), []).append(doubt)
            continue
        _apply(doubt, ways[0])
        if ways[0] != "as-written":
            reading.note(f"Times that could be read in two ways are taken as {_LABELS[ways[0]]}.")
    for possible, waiting in open_doubts.items():
        answer = _ask_way(reading, waiting[0], possible)
        for doubt in waiting:
            _apply(doubt, answer)


def _ask_way(reading: Reading, doubt: _Doubt, ways: Sequence[str]) -> str:
    ride = next(
        (ride for ride in doubt.rides if all(_WAYS[way](ride.time.amount) for way in ways)), doubt.rides[0]
    )
    choices = [Choice(way, f"As {_LABELS[way]}: {_spelt_out(_WAYS[way](ride.time.amount))}") for way in ways]
    text = f"The time {quoted(ride.time.text)} can be read in more than one way. How are times like it meant?"
    return reading.ask(doubt.rides[0].key("time-format"), ride.result.origin, text, choices)


def _spelt_out(seconds: float | None) -> str:
    if seconds is None:
        return "not this one"
    parts = clock_text(seconds).split(":")
    units = ("h", "min", "s")[-len(parts) :]
    return " ".join(f"{float(part):g} {unit}" for part, unit in zip(parts, units, strict=True) if float(part))


def _apply(doubt: _Doubt, way: str) -> None:
    for ride in doubt.rides:
        if not way:
            ride.waiting = True
        elif seconds := _WAYS[way](ride.time.amount):
            ride.result.seconds = round(seconds, 3)


def _read_speeds(reading: Reading, race: Race, rides: Sequence[Ride]) -> None:
    event = race.event
    if not event.metres:
        text = f"{quoted(event.name)} has speeds but no times. How long is the course?"
        answer = reading.ask(rides[0].key("distance"), rides[0].table.sheet.label, text, typed="distance")
        event.metres = parse_distance(answer) if answer else None
    reading.note("Times are worked out from the speeds and the distance.")
    for ride in rides:
        ride.waiting = not event.metres
        ride.result.seconds = round(ride.time.amount * event.metres, 3) if event.metres else None
