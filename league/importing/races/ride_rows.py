"""Reads one row of a race table as a result."""

from functools import cache
from typing import NamedTuple

from league.importing.categories import merge_categories
from league.importing.cells import cell_flag, cell_text, quoted
from league.importing.draft import Choice, DraftResult
from league.importing.names import name_key, tidy_name
from league.importing.people import PersonReader, membership_in
from league.importing.prose import is_remark
from league.importing.races.headings import Section, is_sideline, read_section, starts_event
from league.importing.races.labels import is_race_label, may_be_label
from league.importing.races.time_cells import Form, TimeCell
from league.importing.races.words import (
    RIDE_REMARK,
    as_note,
    is_pair,
    is_unrated,
    opens_with_status,
    split_status,
    with_remark_bracketed,
)
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table

LEAVE_OUT = Choice("skip", "Leave the row out")
_FINISHED = {"", *"ok fin finished finisher complete completed f - 0 n no false".split()}
_NO_NAME = {"0", "#n/a", "#ref!", "#value!", "n/a", "unknown", "unknown runner", "tbc"}
_LONGEST_NOTE = 200


def _is_nameless(name: str) -> bool:
    return name.casefold() in _NO_NAME or not any(map(str.isalnum, name))


def says_something(row: Row) -> bool:
    """False for a row that holds only what a formula or a numbered blank form leaves."""
    return any(
        isinstance(cell, str) and cell.casefold() not in _NO_NAME and any(map(str.isalpha, cell))
        for cell in row.cells
    )


def _unheaded(reading: Reading, table: Table) -> list[int]:
    """Columns with no header, where a place or a status is often jotted."""
    chosen = reading.options.columns.get(table.signature, {})
    return [
        index for index, header in enumerate(table.headers) if header in ("", "#") and index not in chosen
    ]


class _Circumstances(NamedTuple):
    status: str
    rated: bool
    member: bool | None
    note: str
    warning: str


class RideReader:
    def __init__(self, reading: Reading, table: Table) -> None:
        self._reading, self._table = reading, table
        self._people = PersonReader(reading, table, RIDE_REMARK)
        self._is_label, self._may_be_label = cache(is_race_label), cache(may_be_label)
        self._circumstances: dict[tuple[object, ...], _Circumstances] = {}
        self._telling = [
            (role, index)
            for role in ("status", "place", "machine", "category", "rated", "note")
            for index in table.roles.get(role, ())
        ]
        self._telling += [("unheaded", index) for index in _unheaded(reading, table)]
        self._telling += [
            (role, table.roles[role][0])
            for role in ("finish", "speed")
            if any(opens_with_status(cell) for cell in table.column(role) if isinstance(cell, str))
        ]
        self._bracketed = cache(with_remark_bracketed)

    def is_ride(self, row: Row, time: TimeCell) -> bool:
        index = next(index for index, cell in enumerate(row.cells) if cell != "")
        name = self._people.name(row)
        # A surname alone may be any word.
        opening = "" if index in self._table.roles.get("last", ()) else cell_text(row.cells[index])
        if opening != name and (self._is_label(opening) or opening.lower().endswith((" record", " records"))):
            return False
        if self._may_be_label(name):
            return (
                not is_race_label(name) and bool(time.amount or time.status) and self._ask_if_rider(row, name)
            )
        if _is_nameless(name):
            return bool(time.amount)
        if time.amount or time.status:
            return True
        filled = {cell for cell in row.cells if cell != ""}
        if len(filled) == 1 and (
            read_section(name, self._reading.options.categories) or starts_event(row) or is_sideline(name)
        ):
            return False
        bare = name.partition("(")[0].strip()
        return not (is_remark(bare) or (starts_event(Row(0, [bare])) and time.form != Form.CLOCK))

    def result(self, row: Row, time: TimeCell, section: Section) -> DraftResult | None:
        name = self._people.name(row)
        if _is_nameless(name) and not (name := self._ask_name(row, time)):
            return None
        person = self._people.read(row, self._bracketed(name))
        cells = row.cells
        texts = tuple(cell_text(cells[index]) if index < len(cells) else "" for _, index in self._telling)
        said = (texts, time.note, person.remarks, bool(time.amount))
        if said not in self._circumstances:
            self._circumstances[said] = self._read_circumstances(*said)
        status, rated, member, note, warning = self._circumstances[said]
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
            member=next((each for each in (person.member, member, section.member) if each is not None), None),
            categories=merge_categories(person.categories, section.categories)
            if section.categories
            else person.categories,
        )

    def _ask_if_rider(self, row: Row, name: str) -> bool:
        key, origin = self._table.key("rider", row), self._table.origin(row)
        choices = [Choice("keep", "Yes, it is their result"), LEAVE_OUT]
        return self._reading.ask(key, origin, f"Is {quoted(name)} someone who took part?", choices) == "keep"

    def _ask_name(self, row: Row, time: TimeCell) -> str:
        text = f"The time {quoted(time.text)} has no name. Whose is it?"
        answer = self._reading.ask(
            self._table.key("name", row), self._table.origin(row), text, [LEAVE_OUT], "text"
        )
        return "" if answer == LEAVE_OUT.value else tidy_name(answer)

    def _read_circumstances(
        self, texts: tuple[str, ...], time_note: str, remarks: tuple[str, ...], timed: bool
    ) -> _Circumstances:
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
            in_passing = role in ("note", "unheaded") and timed and rest and not opens_with_status(text)
            if said and (in_passing or split_status(rest)[0] not in ("", said)):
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
        return _Circumstances(status, rated and not is_unrated(note), member, note[:_LONGEST_NOTE], warning)
