"""Sorts rides into events, from whatever names and dates them."""

import datetime as dt
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from league.importing.cells import quoted
from league.importing.date_questions import ask_date
from league.importing.dates import date_text
from league.importing.draft import Choice, DraftEvent
from league.importing.names import name_key
from league.importing.races.calendar import Calendar, read_distance
from league.importing.races.headings import (
    Heading,
    distance_in,
    event_number,
    is_climb,
    is_default_sheet,
    row_text,
)
from league.importing.races.rides import Ride
from league.importing.reading import Reading

_EVENT_ROLES = ("event", "round", "course", "distance", "season")
_LONGEST_EVENT_NAME = 120


@dataclass(slots=True)
class Page:
    """The rides of one sheet, with what its name and its file's name say."""

    rides: list[Ride]
    sheet: Heading
    file: Heading


@dataclass(slots=True)
class Race:
    event: DraftEvent
    rides: list[Ride]
    heading: Heading
    place: tuple[object, ...]  # equal for the sheets of one event, before its date is known
    named: bool = False  # by a column or a calendar, and not only by a title


def group_rides(reading: Reading, pages: Sequence[Page], calendar: Calendar) -> list[Race]:
    races = [race for page in _sharing_titles(pages) for race in _races_on(reading, page, calendar)]
    _settle_date_order(races)
    races = _joined(races)
    races = _as_one_event(reading, races) or races
    _apply_options(reading, races)
    for race in races:
        _ask_missing_date(reading, race, alone=len(races) == 1)
    races = _joined(races)
    _tell_apart(races)
    return races


def _sharing_titles(pages: Sequence[Page]) -> Sequence[Page]:
    """A sheet named only for its category takes what it lacks from the title of the sheet beside it."""
    titles: dict[tuple[str, str], Heading] = {}
    for page in pages:
        run, place = page.rides[0].run, (page.file.name, page.sheet.name)
        titles[place] = titles.get(place, Heading()).before(run.heading)
    for page in pages:
        shared = titles[page.file.name, page.sheet.name]
        for run in {ride.run for ride in page.rides if not ride.run.event}:
            if not run.heading.dates and not page.sheet.dates and not page.file.dates:
                run.heading = run.heading.before(shared)
    return pages


def _races_on(reading: Reading, page: Page, calendar: Calendar) -> Iterator[Race]:
    groups: dict[tuple[object, ...], tuple[dict[str, str], list[Ride]]] = {}
    for ride, cells in _filled_down(reading, page.rides):
        unread_date = "" if ride.date else ride.table.text(ride.row, "date")
        key = (ride.run.event, ride.date, unread_date, cells)
        if key not in groups:
            groups[key] = dict(zip(_EVENT_ROLES, cells, strict=True)), []
        groups[key][1].append(ride)
    for columns, rides in groups.values():
        yield _race(reading, page, calendar, columns, rides)


def _filled_down(reading: Reading, rides: Sequence[Ride]) -> Iterator[tuple[Ride, tuple[str, ...]]]:
    """Each ride's event cells. Left blank, as under a merged cell, they repeat the row above."""
    for _, group in itertools.groupby(rides, key=lambda ride: (id(ride.table), ride.run.event)):
        above: tuple[str, ...] = ("",) * len(_EVENT_ROLES)
        date: dt.date | None = None
        for ride in group:
            table, row = ride.table, ride.row
            cells = tuple([table.text(row, role) if role in table.roles else "" for role in _EVENT_ROLES])
            undated = table.cell(row, "date") == ""
            if (cells != above or (undated and date)) and (undated or ride.date == date):
                if all(not new or not old or new == old for new, old in zip(cells, above, strict=True)):
                    if (undated and date) or (above[0] and not cells[0]):
                        reading.note(
                            "Rows with no event or date belong to the event above them.", table.sheet.label
                        )
                    cells = tuple(new or old for new, old in zip(cells, above, strict=True))
                    ride.date = date
            above, date = cells, ride.date
            yield ride, cells


def _race(
    reading: Reading, page: Page, calendar: Calendar, columns: dict[str, str], rides: list[Ride]
) -> Race:
    first = rides[0]
    table, title = first.table, first.run.heading
    sheet = replace(page.sheet, name="") if is_default_sheet(page.sheet.name) else page.sheet
    heading = title.before(sheet)
    heading = replace(heading, dates=None if first.date else heading.dates or page.file.dates)
    numbered = columns["event"] if columns["event"].isdecimal() else columns["round"]
    own_name = ("" if columns["event"].isdecimal() else columns["event"]) or columns["course"]
    own_name = own_name or (f"Round {numbered}" if numbered.isdecimal() else numbered)
    name = own_name or heading.name or heading.course or page.file.name or "Race"
    date = first.date or (heading.dates.certain if heading.dates else None)
    stated = next((ride for ride in rides if ride.table.text(ride.row, "distance")), first)
    event = DraftEvent(
        name[:_LONGEST_EVENT_NAME],
        date,
        season=columns["season"],
        start_time=heading.start_time,
        metres=read_distance(reading, table, stated.row) or distance_in(own_name) or heading.metres,
        course=columns["course"] or heading.course,
        climb=is_climb(own_name or " ".join([name, *map(row_text, table.titles)])) or None,
    )
    fixture = calendar.find(
        sheet="" if own_name else name_key(table.sheet.name),
        name=name_key(own_name or sheet.name or name),
        number=event_number(numbered or own_name or title.name)
        or ("" if own_name else event_number(sheet.name)),
        date=date,
    )
    if fixture:
        fixture.has_results = True
        listed = fixture.event
        event = replace(listed, metres=event.metres if columns["distance"] else listed.metres or event.metres)
        event.name = columns["event"] if own_name == columns["event"] != "" else listed.name
        event.season = columns["season"] or listed.season
    within = (own_name, numbered, table.text(first.row, "date"), first.run.event, heading.dates)
    place = (page.file.name, name_key(page.sheet.name), name_key(name), *within)
    return Race(event, rides, replace(heading, name=sheet.name), place, named=bool(own_name or fixture))


def _settle_date_order(races: Sequence[Race]) -> None:
    """Titles in one upload write their dates the same way round."""
    readings = [race.heading.dates for race in races if race.heading.dates]
    orders = {bool(ways.day_first) for ways in readings if not all(ways)}
    if len(orders) == 1:
        for race in races:
            if (ways := race.heading.dates) and not race.event.date:
                race.event.date = ways.day_first if True in orders else ways.month_first


def _joined(races: Sequence[Race]) -> list[Race]:
    joined: dict[tuple[object, ...], Race] = {}
    for race in races:
        event = race.event
        known_by = (name_key(event.name), event.date) if event.date else race.place
        first = joined.setdefault(
            (*known_by, event.metres and round(event.metres), name_key(event.course)), race
        )
        if first is not race:
            first.rides += race.rides
    return list(joined.values())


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
            or first.named
            or max(riders.values()) > 1
            or (alone * 2 < len(races) and not options.date)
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
    if len(races) == 1:
        event = races[0].event
        if options.date and event.date and event.date != options.date:
            reading.note(
                f"The date is {date_text(options.date)} as given, not the sheet's {date_text(event.date)}."
            )
        event.name, event.date = options.event or event.name, options.date or event.date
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


def _tell_apart(races: Sequence[Race]) -> None:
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
