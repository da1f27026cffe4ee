"""Reads the rows of a race table, telling rides from the headings and remarks between them."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.importing.cells import quoted
from league.importing.date_questions import read_dates
from league.importing.dates import date_readings
from league.importing.draft import Choice, DraftResult
from league.importing.prose import is_remark
from league.importing.races.headings import (
    Heading,
    Section,
    is_aside,
    is_sideline,
    read_label,
    read_section,
    read_titles,
    row_text,
    starts_event,
)
from league.importing.races.ride_rows import RideReader, says_something
from league.importing.races.time_cells import TimeCell
from league.importing.races.time_columns import read_times
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table


@dataclass(slots=True)
class Ride:
    table: Table
    row: Row
    result: DraftResult
    time: TimeCell
    run: Run
    date: dt.date | None = None
    waiting: bool = False  # for the answer to a question about its whole column
    left_out: bool = False

    def key(self, topic: str) -> str:
        return self.table.key(topic, self.row)

    @property
    def who(self) -> str:
        return self.result.name or f"number {self.result.number}"


@dataclass(eq=False, slots=True)
class Run:
    """Rides that follow one another under the same headings."""

    heading: Heading
    section: Section
    event: int = 0  # how many titles of events have come between the results above


def read_rides(reading: Reading, tables: Sequence[Table], outer: Section) -> list[Ride]:
    """The rides in tables stacked on one sheet."""
    heading, section = read_titles(tables[0].titles, reading.options.categories)
    run = Run(replace(heading, origin=tables[0].sheet.label), section.within(outer))
    rides: list[Ride] = []
    between: list[Row] = []
    sideline = _sideline_after(None, tables[0].titles[-1:]) if len(tables) > 1 else None
    for table in tables:
        reader, first = RideReader(reading, table), len(rides)
        titles = _bare_titles(table, last=table is tables[-1])
        for row, time in zip(table.rows, read_times(reading, table), strict=True):
            reading.advance()
            if row.number in titles or not reader.is_ride(row, time):
                between.append(row)
                continue
            if between:
                new_table = len(rides) == first > 0
                sideline = _sideline_after(sideline, between)
                run, between = _next_run(reading, table, run, between, outer, new_table), []
            if sideline and not table.text(row, "event") and not _is_ridden(reading, table, sideline, time):
                _note_skipped(reading, table, row)
            elif result := reader.result(row, time, run.section):
                rides.append(Ride(table, row, result, time, run))
        _add_dates(reading, table, rides[first:])
        sideline = None
    for row in between:
        _note_skipped(reading, tables[-1], row)
    return rides


def _sideline_after(sideline: Row | None, rows: Sequence[Row]) -> Row | None:
    """The heading of records, prizes or the like that is in force after these lines."""
    for row in rows:
        if is_sideline(text := row_text(row)):
            sideline = row
        elif starts_event(row) or "result" in text.casefold():
            sideline = None
        elif sideline and sideline not in rows and read_section(text, ()):
            sideline = row  # `Women` may be more records, or the results resuming, so it is asked afresh
    return sideline


def _is_ridden(reading: Reading, table: Table, sideline: Row, time: TimeCell) -> bool:
    choices = [Choice("skip", "No, leave them out"), Choice("keep", "Yes, they are results")]
    text = f"Are the times under {quoted(row_text(sideline))} more rides in this event?"
    return bool(time.amount or time.status) and (
        reading.ask(table.key("other-times", sideline), table.origin(sideline), text, choices) == "keep"
    )


def _bare_titles(table: Table, *, last: bool) -> set[int]:
    """Rows such as `Mill Lane`, which could be a rider with no time were they not over a date or a header."""
    rows, titles = table.rows, set()
    for position, row in enumerate(rows):
        if len(row.cells) > 1:
            continue
        below = rows[position + 1] if position + 1 < len(rows) else None
        set_apart = " " not in row_text(row) or (position and rows[position - 1].number < row.number - 1)
        over_date = below and len(below.cells) == 1 and any(date_readings(below.cells[0]))
        if set_apart and (over_date or not (below or last)):
            titles.add(row.number)
    return titles


def _add_dates(reading: Reading, table: Table, rides: Sequence[Ride]) -> None:
    if not table.has("date"):
        return
    ridden = replace(table, rows=[ride.row for ride in rides])
    if _is_dated_by_organiser(reading, ridden):
        reading.note("The date given is used, and not the dates on the rows.")
        del table.roles["date"]
        return
    for ride, date in zip(rides, read_dates(reading, ridden), strict=True):
        ride.date = date


def _is_dated_by_organiser(reading: Reading, table: Table) -> bool:
    """Whether the date given with the upload spares questions about a column that would not be used."""
    options = reading.options
    if not options.date or table.sheet.index or any(map(table.has, ("event", "round", "course"))):
        return False
    return bool(options.event) or len(set(table.column("date")) - {""}) == 1


def _next_run(
    reading: Reading, table: Table, run: Run, rows: Sequence[Row], outer: Section, new_table: bool
) -> Run:
    """Takes in the lines between two rides."""
    known = reading.options.categories
    for position, row in enumerate(rows):
        text = row_text(row)
        if section := read_section(text, known):
            # `Juniors` sits within `Women` only where it comes straight after it.
            follows_heading = row is not rows[0] and read_section(row_text(rows[0]), known)
            run = Run(run.heading, section.within(run.section if follows_heading else outer), run.event)
        elif is_sideline(text):
            run = Run(run.heading, outer, run.event)
        elif starts_event(row) or (new_table and row is rows[-1] and _is_new_event(reading, table, row)):
            heading, section = read_titles([row], known)
            if heading.dates and not heading.name and row is not rows[0]:
                heading = heading.before(read_titles([rows[position - 1]], known)[0])
            run = Run(replace(heading, origin=table.origin(row)), section.within(outer), run.event + 1)
        elif (stated := read_label(text, known)[1]).categories and not is_aside(text):
            run = Run(run.heading, stated.within(outer), run.event)
        else:
            _note_skipped(reading, table, row)
            if new_table and not is_remark(text):
                run = Run(run.heading, outer, run.event)
    return run


def _is_new_event(reading: Reading, table: Table, row: Row) -> bool:
    text = row_text(row)
    if (
        reading.options.event
        or table.has("event")
        or table.has("date")
        or is_aside(text)
        or not says_something(row)
    ):
        return False
    if read_label(text, reading.options.categories)[1].categories:
        return False
    choices = [Choice("event", "A new event"), Choice("section", "More results of the same event")]
    question = f"What starts at the heading {quoted(text)}?"
    return reading.ask(table.key("heading", row), table.origin(row), question, choices) == "event"


def _note_skipped(reading: Reading, table: Table, row: Row) -> None:
    if says_something(row):
        reading.note(f"Skipped {quoted(row_text(row))}, which is not a result.", table.origin(row))
