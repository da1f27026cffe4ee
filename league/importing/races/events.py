"""Joins the parts of each event, and settles its name and date."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from league.importing.cells import quoted
from league.importing.date_questions import ask_date
from league.importing.dates import date_text
from league.importing.draft import Choice, DraftEvent
from league.importing.names import name_key
from league.importing.races.distances import distance_in
from league.importing.races.grouping import Race
from league.importing.reading import Reading

_MOST_RACES_A_DAY = 50


def settle_events(reading: Reading, races: list[Race]) -> list[Race]:
    _settle_date_order(races)
    races = _joined(races)
    races = _as_one_event(reading, races) or races
    _apply_options(reading, races)
    for race in races:
        _ask_missing_date(reading, race, alone=len(races) == 1)
    races = _joined(races)
    _tell_apart(reading, races)
    _mark_strays(races)
    return races


def _mark_strays(races: Sequence[Race]) -> None:
    """A slip in one row's date or event makes an event of that row alone."""
    for race in races:
        if len(race.rides) == 1 < len(races):
            result = race.rides[0].result
            result.warning = "The only result of this event. Check its date and the event's name."


def _settle_date_order(races: Sequence[Race]) -> None:
    """Titles in one upload write their dates the same way round."""
    readings = [race.heading.dates for race in races if race.heading.dates]
    orders = {bool(ways.day_first) for ways in readings if not all(ways)}
    if len(orders) == 1:
        for race in races:
            if (ways := race.heading.dates) and not race.event.date:
                race.event.date = ways.day_first if True in orders else ways.month_first


def _joined(races: Sequence[Race]) -> list[Race]:
    """Parts with one name and date are one event, unless they state different distances or courses."""
    joined: list[Race] = []
    alike: dict[tuple[object, ...], list[Race]] = {}
    for race in races:
        event = race.event
        parts = alike.setdefault((name_key(event.name), event.date) if event.date else race.place, [])
        if first := next((part for part in parts[:_MOST_RACES_A_DAY] if _agree(part.event, event)), None):
            first.rides += race.rides
            first.event.metres = first.event.metres or event.metres
            first.event.course = first.event.course or event.course
        else:
            parts.append(race)
            joined.append(race)
    return joined


def _agree(one: DraftEvent, other: DraftEvent) -> bool:
    if one.metres and other.metres and not math.isclose(one.metres, other.metres, rel_tol=0.02):
        return False
    return not one.course or not other.course or name_key(one.course) == name_key(other.course)


def _as_one_event(reading: Reading, races: Sequence[Race]) -> list[Race] | None:
    """Joins what only looks like several events, such as a leaderboard with the day that each person rode."""
    options, first = reading.options, races[0] if races else None
    if not first or len(races) == 1 or len({race.event.metres for race in races}) > 1:
        return None
    tables = {id(race.rides[0].table) for race in races}
    by_row_dates = len({race.event.name for race in races}) == 1 and all(
        race.rides[0].table.has("date") for race in races
    )
    if by_row_dates and not options.event:
        riders = Counter(name_key(ride.who) for race in races for ride in race.rides)
        alone = sum(len(race.rides) == 1 for race in races)
        if (
            len(tables) > 1
            or max(riders.values()) > 1
            or (alone * 2 < len(races) and (first.named or not options.date))
        ):
            return None
        text = f"The rows have {len(races)} different dates, and no one rides twice. Is this one event?"
        if not options.date and not _is_one_event(reading, text):
            return None
    elif not by_row_dates:
        dates = {race.event.date or race.heading.dates for race in races} - {None}
        if not (options.event or options.date) or len(dates) > 1 or any(race.named for race in races):
            return None
        if not _is_one_event(reading, f"The results are in {len(races)} parts. Are they all one event?"):
            return None
    first.event.date = max((race.event.date for race in races if race.event.date), default=None)
    if by_row_dates:
        reading.note("The dates on the rows are taken as the days that people rode one event.")
    return [replace(first, rides=[ride for race in races for ride in race.rides])]


def _is_one_event(reading: Reading, text: str) -> bool:
    choices = [Choice("one", "Yes, one event"), Choice("several", "No, separate events")]
    return reading.ask("events", "", text, choices) != "several"


def _apply_options(reading: Reading, races: Sequence[Race]) -> None:
    options = reading.options
    if len({race.place for race in races}) == 1:
        for event in (race.event for race in races):
            if options.date and event.date and event.date != options.date:
                given, stated = date_text(options.date), date_text(event.date)
                reading.note(f"The date is {given} as given, not the sheet's {stated}.")
            event.name, event.date = options.event or event.name, options.date or event.date
            if len(races) == 1:
                event.metres = options.metres or event.metres or distance_in(options.event)
        return
    if races and (options.event or options.date):
        reading.note(f"The upload holds {len(races)} events, so each keeps its own name and date.")
    # A title that several sheets share names the series, and each sheet's name its event.
    shared = Counter(race.event.name for race in races)
    for race in races:
        race.event.metres = race.event.metres or options.metres
        if shared[race.event.name] > 1 and not race.named and race.heading.name:
            race.event.name = race.heading.name


def _ask_missing_date(reading: Reading, race: Race, *, alone: bool) -> None:
    first = race.rides[0]
    # A date cell that is in doubt has been asked about already.
    if race.event.date or first.table.text(first.row, "date"):
        return
    key = "date" if alone else first.key("event-date")
    if ways := race.heading.dates:
        text = f"The date of {quoted(race.event.name)} could be day first or month first. Which is it?"
        race.event.date = ask_date(reading, key, race.heading.origin, text, ways)
    else:
        text = f"No date is given for {quoted(race.event.name)}. When was it?"
        origin = "" if alone else first.result.origin
        race.event.date = ask_date(reading, key, origin, text, [reading.options.date])


def _tell_apart(reading: Reading, races: Sequence[Race]) -> None:
    """Two races of one name on one day differ in their course or distance."""
    counts = Counter((name_key(race.event.name), race.event.date) for race in races)
    for race in races:
        event, first = race.event, race.rides[0]
        if event.date and counts[name_key(event.name), event.date] > 1:
            distance = first.table.text(first.row, "distance") or (
                f"{event.metres:.0f} m" if event.metres else ""
            )
            course = "" if event.course == event.name else event.course
            event.name = " ".join(filter(None, (event.name, course, distance)))
            note = f"{quoted(event.name)} is a separate event, as its distance or course differs."
            reading.note(note, first.result.origin)
