"""Reads race results, from one event's sheet to a season's workbook."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from league.importing.categories import OPEN, WOMEN
from league.importing.cells import quoted
from league.importing.draft import DraftContest, DraftEvent, Source
from league.importing.members import MEMBERS, members_in
from league.importing.races.blocks import find_blocks
from league.importing.races.calendar import CALENDAR_NAME, Calendar
from league.importing.races.checks import check_repeats, check_speed, check_times
from league.importing.races.columns import CALENDAR, RESULTS
from league.importing.races.events import settle_events
from league.importing.races.grouping import Page, Race, find_races
from league.importing.races.headings import Section, read_file_name, read_label
from league.importing.races.rides import read_rides
from league.importing.races.time_readings import settle_times
from league.importing.reading import Reading
from league.importing.sheets import Sheet
from league.importing.tables import Table, find_table, report_unread

_NOT_RESULTS = re.compile(
    r"standings|league table|summary|records|\bpbs\b|personal bests?|start ?(?:list|sheet)|template"
    r"|^handicaps?$|^points$|^entries$",
    re.IGNORECASE,
)


def read_races(reading: Reading, sources: Sequence[Source]) -> None:
    strips, calendars, others = _sort_sheets(reading, reading.open(sources))
    pages = _read_pages(reading, strips)
    others = _name_numbered_riders(reading, pages, others)
    report_unread(reading, others, [tables[0] for tables in strips] + calendars, RESULTS)
    calendar = Calendar(reading, calendars)
    races = settle_events(reading, find_races(reading, pages, calendar))
    settle_times(reading, races)
    events = [event for race in races if (event := _finish(reading, race))]
    for fixture in calendar.fixtures:
        if fixture.has_results:
            continue
        if fixture.event.cancelled:
            reading.note(f"{quoted(fixture.event.name)} was cancelled and has no results, so it is left out.")
        else:
            events.append(fixture.event)
    reading.draft.events += sorted(events, key=lambda event: event.date or dt.date.max)


def _sort_sheets(
    reading: Reading, sheets: Sequence[Sheet]
) -> tuple[list[list[Table]], list[Table], list[Sheet]]:
    """The tables of results, the calendars, and the sheets that are neither."""
    strips, calendars, others = [], [], []
    files = {sheet.file for sheet in sheets if not _reason_to_skip(sheet)}
    for sheet in sheets:
        if CALENDAR_NAME.search(sheet.name or sheet.file) and (
            table := _as_calendar(reading, sheet, named=True)
        ):
            calendars.append(table)
        elif sheet.file in files and (reason := _reason_to_skip(sheet)):
            reading.note(f"Skipped, as {reason}.", sheet.label)
        elif found := find_blocks(reading, sheet):
            strips += found
        elif table := _as_calendar(reading, sheet, named=False):
            calendars.append(table)
        else:
            others.append(sheet)
    return strips, calendars, others


def _reason_to_skip(sheet: Sheet) -> str:
    if sheet.hidden:
        return "it is hidden"
    return "its name says that it is not an event's results" if _NOT_RESULTS.search(sheet.name) else ""


def _as_calendar(reading: Reading, sheet: Sheet, *, named: bool) -> Table | None:
    """A sheet that lists people is no calendar, though a calendar may head its events `Name`."""
    for row in sheet.rows[:10]:
        roles = RESULTS.roles_in(row)
        if {"name", "event"} <= roles or (
            not named and roles & {"name", "last", "club", "category", "place"}
        ):
            return None
    return find_table(reading, sheet, CALENDAR)


def _read_pages(reading: Reading, strips: Sequence[Sequence[Table]]) -> list[Page]:
    known = reading.options.categories
    sheets = [tables[0].sheet for tables in strips]
    files = [read_file_name(sheet.file, known) for sheet in sheets]
    labels = [read_label(sheet.name.replace("_", " "), known) for sheet in sheets]
    # `Round 1 Open` is a section only beside `Round 1 Women`. Alone, it is an event open to all.
    paired = {heading.name.casefold() for heading, section in files + labels if WOMEN in section.categories}
    pages = []
    for tables, *named in zip(strips, files, labels, strict=True):
        for position, (heading, _) in enumerate(named):
            match = re.fullmatch(r"(.+?)\W+open\)?", heading.name, re.IGNORECASE)
            if match and match[1].casefold() in paired:
                named[position] = replace(heading, name=match[1]), Section((OPEN,))
        (file, in_file), (sheet, in_sheet) = named
        if rides := read_rides(reading, tables, in_sheet.within(Section(in_file.categories))):
            pages.append(Page(rides, sheet, file))
    return pages


def _name_numbered_riders(reading: Reading, pages: Sequence[Page], others: list[Sheet]) -> list[Sheet]:
    """Names riders given by number alone, from the rest of the upload. Returns the sheets still unused."""
    results = [ride.result for page in pages for ride in page.rides]
    if all(result.name for result in results):
        return others
    names, unused = {result.number: result.name for result in results if result.name}, []
    for sheet in others:
        if (table := find_table(reading, sheet, MEMBERS)) and table.has("number"):
            names |= {member.number: member.name for member in members_in(reading, table)}
        else:
            unused.append(sheet)
    for result in results:
        result.name = result.name or names.get(result.number, "")
    return unused


def _finish(reading: Reading, race: Race) -> DraftEvent | None:
    check_times(reading, race.rides)
    check_speed(reading, race.event, race.rides)
    check_repeats(reading, race.rides)
    results = [ride.result for ride in race.rides if not ride.left_out]
    for side, result in enumerate(results):
        result.side = side
    if race.event.cancelled:
        reading.note(f"{quoted(race.event.name)} has results, but the calendar says that it was cancelled.")
    race.event.contests = [DraftContest(results)]
    return race.event if results else None
