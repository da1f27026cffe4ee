"""Sorts the rows of a sheet that holds many contests into their events."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from league.importing.cells import Cell, cell_text, quoted
from league.importing.date_questions import ask_date, read_dates
from league.importing.dates import find_date
from league.importing.draft import DraftEvent
from league.importing.names import name_key
from league.importing.people import PERSON_ROLES
from league.importing.reading import Reading
from league.importing.tables import Role, Table

DATE = Role(
    "date", "Date", "date matchdate gamedate eventdate startdate datetime played day datum fecha data"
)
SEASON = Role("season", "Season", "season")
NAME_PARTS = tuple(role for role in PERSON_ROLES if role.key in ("first", "last"))

_DEFAULT_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|results?|data)\d*|")


class Occasion(NamedTuple):
    """What a row says about its event."""

    name: str
    date: dt.date | None
    season: str


@dataclass(slots=True)
class Gathering[Entry]:
    """The rows of one event, contest by contest."""

    occasion: Occasion
    origin: str
    contests: dict[Hashable, list[Entry | None]] = field(default_factory=dict)  # None is a faulty row

    def sound_contests(self) -> list[list[Entry]]:
        """Those without a faulty row, whose absence would only lead to more complaints."""
        return [list(filter(None, entries)) for entries in self.contests.values() if all(entries)]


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


def gather[Entry](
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


def _join_days[Entry](days: Sequence[Gathering[Entry]], days_apart: int) -> None:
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


def _move[Entry](day: Gathering[Entry], event: Gathering[Entry]) -> None:
    for contest, entries in day.contests.items():
        event.contests.setdefault(contest, []).extend(entries)
    day.contests = {}
