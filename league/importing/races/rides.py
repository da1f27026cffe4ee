"""Reads the rows of a race table, telling rides from the headings and remarks between them."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from league.importing.categories import merge_categories
from league.importing.cells import cell_flag, cell_text, quoted
from league.importing.date_questions import read_dates
from league.importing.draft import Choice, DraftResult
from league.importing.names import name_key, tidy_name
from league.importing.people import Person, PersonReader, membership_in
from league.importing.prose import is_label, is_remark
from league.importing.races.headings import (
    Heading,
    Section,
    is_aside,
    read_label,
    read_section,
    read_titles,
    row_text,
    starts_event,
)
from league.importing.races.time_cells import Form, TimeCell
from league.importing.races.time_columns import read_times
from league.importing.races.words import RIDE_REMARK, as_note, is_pair, is_unrated, split_status
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table

LEAVE_OUT = Choice("skip", "Leave the row out")
_FINISHED = {
    "",
    "ok",
    "fin",
    "finished",
    "finisher",
    "complete",
    "completed",
    "f",
    "-",
    "0",
    "n",
    "no",
    "false",
}
_NO_NAME = {
    "",
    "-",
    "?",
    "??",
    "???",
    "0",
    "#n/a",
    "#ref!",
    "#value!",
    "n/a",
    "unknown",
    "unknown runner",
    "tbc",
}
_LONGEST_NOTE = 200


@dataclass(slots=True)
class Ride:
    table: Table
    row: Row
    result: DraftResult
    time: TimeCell
    run: "Run"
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
    for table in tables:
        reader, first = _RideReader(reading, table), len(rides)
        for row, time in zip(table.rows, read_times(reading, table), strict=True):
            reading.advance()
            if not reader.is_ride(row, time):
                between.append(row)
                continue
            if between:
                new_table = len(rides) == first > 0
                run, between = _next_run(reading, table, run, between, outer, new_table), []
            if result := reader.result(row, time, run.section):
                rides.append(Ride(table, row, result, time, run))
        _add_dates(reading, table, rides[first:])
    for row in between:
        _note_skipped(reading, tables[-1], row)
    return rides


def _add_dates(reading: Reading, table: Table, rides: Sequence[Ride]) -> None:
    if table.has("date"):
        dates = read_dates(reading, replace(table, rows=[ride.row for ride in rides]))
        for ride, date in zip(rides, dates, strict=True):
            ride.date = date


def _next_run(
    reading: Reading, table: Table, run: Run, rows: Sequence[Row], outer: Section, new_table: bool
) -> Run:
    """Takes in the lines between two rides."""
    known = reading.options.categories
    for row in rows:
        text = row_text(row)
        if section := read_section(text, known):
            # Sections of status or age sit within `Women`, but are as often beside it, so they inherit nothing.
            follows_heading = row is not rows[0] and read_section(row_text(rows[0]), known)
            run = Run(run.heading, section.within(run.section if follows_heading else outer), run.event)
        elif starts_event(row) or (new_table and row is rows[-1] and _is_new_event(reading, table, row)):
            heading, section = read_titles([row], known)
            if heading.dates and not heading.name and row is not rows[0]:
                heading = heading.before(read_titles(rows[: rows.index(row)][-1:], known)[0])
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
        or not _says_something(row)
    ):
        return False
    if read_label(text, reading.options.categories)[1].categories:
        return False
    choices = [Choice("event", "A new event"), Choice("section", "More results of the same event")]
    question = f"What starts at the heading {quoted(text)}?"
    return reading.ask(table.key("heading", row), table.origin(row), question, choices) == "event"


def _says_something(row: Row) -> bool:
    """False for a row that holds only what a formula or a numbered blank form leaves."""
    return any(
        isinstance(cell, str) and cell.casefold() not in _NO_NAME and any(map(str.isalpha, cell))
        for cell in row.cells
    )


def _note_skipped(reading: Reading, table: Table, row: Row) -> None:
    if _says_something(row):
        reading.note(f"Skipped {quoted(row_text(row))}, which is not a result.", table.origin(row))


class _RideReader:
    def __init__(self, reading: Reading, table: Table) -> None:
        self._reading, self._table = reading, table
        self._people = PersonReader(reading, table, RIDE_REMARK)
        self._is_label = cache(is_label)
        self._circumstances = cache(self._read_circumstances)
        self._telling = [
            (role, index)
            for role in ("status", "place", "machine", "category", "rated", "note")
            for index in table.roles.get(role, ())
        ]

    def is_ride(self, row: Row, time: TimeCell) -> bool:
        first = next(cell for cell in row.cells if cell != "")
        name = self._people.name(row)
        if (isinstance(first, str) and self._is_label(first)) or self._is_label(name):
            return False
        if name.casefold() in _NO_NAME:
            return bool(time.amount)
        if time.amount or time.status:
            return True
        filled = {cell for cell in row.cells if cell != ""}
        if len(filled) == 1 and (read_section(name, self._reading.options.categories) or starts_event(row)):
            return False
        bare = name.partition("(")[0].strip()
        return not (is_remark(bare) or (starts_event(Row(0, [bare])) and time.form != Form.CLOCK))

    def result(self, row: Row, time: TimeCell, section: Section) -> DraftResult | None:
        name = self._people.name(row)
        if name.casefold() in _NO_NAME and not (name := self._ask_name(row, time)):
            return None
        person = self._people.read(row, name)
        cells = row.cells
        texts = tuple(cell_text(cells[index]) if index < len(cells) else "" for _, index in self._telling)
        status, rated, member, note, warning = self._circumstances(
            texts, time.note, person.remarks, bool(time.amount)
        )
        return DraftResult(
            origin=self._table.origin(row),
            name=person.name,
            side=0,
            status=time.status or status or section.status,
            rated=rated and not section.unrated and not is_pair(person.name),
            note=note or section.unrated,
            warning=warning,
            number=person.number,
            club=person.club,
            unattached=person.unattached,
            member=_first_stated(person, member, section),
            categories=merge_categories(person.categories, section.categories)
            if section.categories
            else person.categories,
        )

    def _ask_name(self, row: Row, time: TimeCell) -> str:
        text = f"The time {quoted(time.text)} has no name. Whose is it?"
        answer = self._reading.ask(
            self._table.key("name", row), self._table.origin(row), text, [LEAVE_OUT], "text"
        )
        return "" if answer == LEAVE_OUT.value else tidy_name(answer)

    def _read_circumstances(
        self, texts: tuple[str, ...], time_note: str, remarks: tuple[str, ...], timed: bool
    ) -> tuple[str, bool, bool | None, str, str]:
        """A ride's status, whether it is rated, the rider's membership, a note and a warning."""
        status, rated, member, notes, warning = "", True, None, [time_note], ""
        cells = [
            (role, self._table.headers[index], text)
            for (role, index), text in zip(self._telling, texts, strict=True)
        ]
        for role, header, text in [*cells, *(("remark", "", remark) for remark in remarks)]:
            if role == "rated":
                rated = cell_flag(text) is not False
                continue
            # A tick under `DNF` or `Tandem?` says what the header says.
            ticked = role in ("status", "machine") and cell_flag(text) and name_key(header) != "status"
            said, rest = split_status(text := as_note(header.strip("?")) if ticked else text)
            if said and (split_status(rest)[0] not in ("", said) or (role == "note" and timed and rest)):
                warning = f"There is a time, but the sheet also says {quoted(text)}." if timed else ""
                said, rest = "", text
            status = status or said
            if role == "status" and not said and membership_in(text) is not None:
                member = membership_in(text)
            elif said or role in ("note", "remark") or is_unrated(text):
                notes.append(rest)
            elif role == "status" and text.casefold() not in _FINISHED:
                notes.append(text)
                warning = (
                    f"The status {quoted(text)} is not DNS, DNF or DQ, so the time counts." if timed else ""
                )
        note = "; ".join(dict.fromkeys(filter(None, notes)))
        return status, rated and not is_unrated(note), member, note[:_LONGEST_NOTE], warning


def _first_stated(person: Person, in_status: bool | None, section: Section) -> bool | None:
    return (
        person.member if person.member is not None else in_status if in_status is not None else section.member
    )
