"""Sorts the rows of a sheet that holds many contests into their events."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, TypeVar

from league.importing.cells import Cell, cell_number, cell_text, quoted
from league.importing.date_questions import ask_date, read_dates
from league.importing.dates import date_readings, find_date
from league.importing.draft import DraftEvent
from league.importing.names import name_key
from league.importing.people import PERSON_ROLES
from league.importing.prose import is_label, is_remark
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Role, Table, cell_at

DATE = Role(
    "date", "Date", "date matchdate gamedate eventdate startdate datetime played day datum fecha data"
)
SEASON = Role("season", "Season", "season")
NAME_PARTS = tuple(role for role in PERSON_ROLES if role.key in ("first", "last"))

_DEFAULT_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|results?|data)\d*|")

Entry = TypeVar("Entry")


class Occasion(NamedTuple):
    """What a row says about its event."""

    name: str
    date: dt.date | None
    season: str


@dataclass(slots=True)
class Gathering(Generic[Entry]):
    """The rows of one event, contest by contest."""

    occasion: Occasion
    origin: str
    contests: dict[Hashable, list[Entry | None]] = field(default_factory=dict)  # None is a faulty row

    def sound_contests(self) -> list[list[Entry]]:
        """Those without a faulty row, whose absence would only lead to more complaints."""
        return [list(filter(None, entries)) for entries in self.contests.values() if all(entries)]


def lone_text(row: Row) -> str:
    """The text of a row that has only one cell, as a heading or a remark does."""
    return cell_text(row.cells[-1]) if len(row.cells) - row.cells.count("") == 1 else ""


def without_remarks(reading: Reading, table: Table, name_role: str = "") -> Table:
    """The table without totals and rows of one cell, but for names whose other cells are merged."""
    remarks = {row.number: (row, text) for row in table.rows if (text := lone_text(row) or _total(row))}
    names = [
        number
        for number, (row, text) in remarks.items()
        if table.text(row, name_role) == text and not is_remark(text)
    ]
    # Merged cells leave such rows all the way down; a few are remarks.
    if len(names) * 4 >= len(table.rows):
        for number in names:
            del remarks[number]
    for row, text in remarks.values():
        reading.note(f"Skipped {quoted(text)}, which is not a result.", table.origin(row))
    return replace(table, rows=[row for row in table.rows if row.number not in remarks])


def with_date_headings(table: Table) -> Table:
    """The table with each date that has a row to itself moved into the rows below it."""
    index = table.roles.get("date", [len(table.headers)])[0]
    rows, heading = [], ""
    for row in table.rows:
        if (text := lone_text(row)) and any(date_readings(text)):
            heading = text
        else:
            undated = heading and not (text or _total(row)) and cell_at(row, index) == ""
            rows.append(_with_cell(row, index, heading) if undated else row)
    if not heading:
        return table
    headers = table.headers if table.has("date") else [*table.headers, "Date"]
    return replace(table, rows=rows, headers=headers, roles={**table.roles, "date": [index]})


def with_whole_names(table: Table, role: str) -> Table:
    """The table with its first names and surnames joined, as the column for `role` if it has none."""
    if table.has(role) or not (table.has("first") and table.has("last")):
        return table
    index = table.roles["first"][0]
    rows = [
        _with_cell(row, index, f"{table.text(row, 'first')} {table.text(row, 'last')}".strip())
        for row in table.rows
    ]
    return replace(table, rows=rows, roles={**table.roles, role: [index]})


def carried_down(reading: Reading, table: Table, roles: Sequence[str]) -> Table:
    """The table with merged cells filled in: those of columns that state a value once and then stay blank."""
    rows = table.rows
    for role in roles:
        cells = table.column(role)
        if not cells or cells[0] == "" or cells.count("") * 4 < len(cells):
            continue
        index, above, filled = table.roles[role][0], cells[0], []
        for row, cell in zip(rows, cells, strict=True):
            above = above if cell == "" else cell
            filled.append(_with_cell(row, index, above) if cell == "" else row)
        rows = filled
        reading.note(f"Blank cells under {quoted(table.header(role))} were read as the one above.")
    return replace(table, rows=rows)


def occasions(reading: Reading, table: Table, name: str, sheet_names_event: bool = True) -> list[Occasion]:
    """Each row's event. The sheet's name, its titles and `name` stand in for columns that are missing."""
    sheet = table.sheet
    titles = [row.as_line() for row in table.titles]
    dated = [find_date(title)[0].certain for title in (sheet.name, *titles, sheet.file)]
    date = None if table.has("date") else next(filter(None, dated), None)
    if sheet_names_event and sheet.index and not _DEFAULT_SHEET.fullmatch(name_key(sheet.name)):
        name = find_date(sheet.name)[1].strip() or name
    columns = zip(table.column("event"), read_dates(reading, table), table.column("season"), strict=True)
    return [
        Occasion(cell_text(event) or name, day or date, season_name(season)) for event, day, season in columns
    ]


def season_name(cell: Cell) -> str:
    # A spreadsheet takes 2011-12 for December 2011.
    return f"{cell:%Y-%m}" if isinstance(cell, dt.date) else cell_text(cell)


def gather(
    reading: Reading, entries: Iterable[tuple[Occasion, str, Hashable, Entry | None]], days_apart: int
) -> list[Gathering[Entry]]:
    """Group (occasion, origin, contest, entry) into events, in the order they were met.

    One name makes one event over dates up to `days_apart`, or over any dates where the organiser has
    named the event, unless the same contest is on two of them.
    """
    days: dict[Hashable, Gathering[Entry]] = {}
    for occasion, origin, contest, entry in entries:
        key = (name_key(occasion.name), occasion.season, occasion.date)
        if key not in days:
            days[key] = Gathering(occasion, origin)
        days[key].contests.setdefault(contest, []).append(entry)
    namesakes: dict[Hashable, list[Gathering[Entry]]] = defaultdict(list)
    for day in days.values():
        namesakes[name_key(day.occasion.name), day.occasion.season].append(day)
    named = reading.options.event if len(namesakes) == 1 else ""
    if reading.options.event and not named and days:
        reading.note("The upload holds several events, so each keeps its own name.")
    for same_name in namesakes.values():
        _join_days(same_name, dt.timedelta.max.days if named else days_apart)
    events = [day for day in days.values() if day.contests]
    for event in events:
        event.occasion = event.occasion._replace(name=named or event.occasion.name)
    if len(events) == 1 and reading.options.date:
        events[0].occasion = events[0].occasion._replace(date=reading.options.date)
    return events


def new_event(reading: Reading, occasion: Occasion, origin: str) -> DraftEvent:
    """Add an event to the draft, asking for its date if nothing gives one."""
    events = reading.draft.events
    date = occasion.date
    if not date and not any(question.key.startswith("date-") for question in reading.draft.open_questions):
        text = f"On what date did {quoted(occasion.name)} start? The file does not say."
        date = ask_date(reading, f"date{len(events) + 1}" if events else "date", origin, text)
    events.append(DraftEvent(occasion.name, date, season=occasion.season))
    return events[-1]


def listed_names(text: str) -> list[str]:
    """The names in one cell. Where semicolons part them, a comma is part of a name."""
    marks = r"[;|]" if re.search(r"[;|]", text) else r"[,&+]|(?<!\b[Nn])/| and "
    return [name.strip() for name in re.split(marks, text) if name.strip()]


def _join_days(days: Sequence[Gathering[Entry]], days_apart: int) -> None:
    """Move each day's contests to the first day of its event, leaving the later days empty."""
    dated = sorted((day for day in days if day.occasion.date), key=lambda day: day.occasion.date or 0)
    starts: list[Gathering[Entry]] = []
    latest = dt.date.min
    for day in dated:
        date = day.occasion.date or latest
        if (
            starts
            and (date - latest).days <= days_apart
            and starts[-1].contests.keys().isdisjoint(day.contests)
        ):
            _move(day, starts[-1])
        else:
            starts.append(day)
        latest = date
    # Rows whose date is blank can only belong to the one event of that name.
    if len(starts) == 1:
        for day in days:
            if not day.occasion.date:
                _move(day, starts[0])


def _move(day: Gathering[Entry], event: Gathering[Entry]) -> None:
    for contest, entries in day.contests.items():
        event.contests.setdefault(contest, []).extend(entries)
    day.contests = {}


def _total(row: Row) -> str:
    """The label of a row that has nothing else but figures."""
    label = row.cells[0]
    if "" in row.cells and is_label(cell_text(label)):
        return (
            cell_text(label)
            if all(cell == "" or cell_number(cell) is not None for cell in row.cells[1:])
            else ""
        )
    return ""


def _with_cell(row: Row, index: int, cell: Cell) -> Row:
    cells = [cell_at(row, column) for column in range(max(index + 1, len(row.cells)))]
    cells[index] = cell
    return Row(row.number, cells)
