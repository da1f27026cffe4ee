"""Sorts rides into events, from whatever names and dates them."""

import datetime as dt
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from league.importing.cells import cell_text
from league.importing.draft import DraftEvent
from league.importing.names import name_key
from league.importing.races.calendar import Calendar
from league.importing.races.distances import distance_in, read_distance
from league.importing.races.headings import (
    Heading,
    date_in_year,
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


def find_races(reading: Reading, pages: Sequence[Page], calendar: Calendar) -> list[Race]:
    """One for each event on each page, so an event on several sheets is still in parts."""
    return [race for page in _sharing_titles(pages) for race in _races_on(reading, page, calendar)]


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
        run = list(group)
        table = replace(run[0].table, rows=[ride.row for ride in run])
        rows = zip(*(map(cell_text, table.column(role)) for role in _EVENT_ROLES), strict=True)
        above: tuple[str, ...] = ("",) * len(_EVENT_ROLES)
        date: dt.date | None = None
        for ride, cells, date_cell in zip(run, rows, table.column("date"), strict=True):
            lacks_date = date_cell == "" and date is not None
            if (lacks_date or (ride.date == date and cells != above)) and _repeats(cells, above):
                if lacks_date or (above[0] and not cells[0]):
                    note = "Rows with no event or date belong to the event above them."
                    reading.note(note, table.sheet.label)
                cells, ride.date = tuple(new or old for new, old in zip(cells, above, strict=True)), date
            above, date = cells, ride.date
            yield ride, cells


def _repeats(cells: Sequence[str], above: Sequence[str]) -> bool:
    return all(not new or not old or new == old for new, old in zip(cells, above, strict=True))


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
    context = " ".join([page.file.name, *map(row_text, table.titles)])
    if not (date or heading.dates or table.has("date")) and (
        date := date_in_year(sheet.name or name, context)
    ):
        reading.note(f"Dates with no year are taken to be in {date.year}.")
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
    within = (own_name, numbered, table.text(first.row, "date"), first.run.event, heading.dates, date)
    place = (page.file.name, name_key(page.sheet.name), name_key(name), *within)
    return Race(event, rides, replace(heading, name=sheet.name), place, named=bool(own_name or fixture))
