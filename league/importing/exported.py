"""Reads what `export_results` writes. It says everything outright, so nothing is guessed or asked."""

import datetime as dt
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from league.importing.cells import cell_flag, cell_integer, cell_number, quoted
from league.importing.date_questions import read_dates
from league.importing.debating.words import POSITIONS_BY_SIZE
from league.importing.draft import Draft, DraftContest, DraftEvent, DraftResult, ReadOptions, Scope, Source
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Role, Table, Vocabulary, find_tables
from league.sports import MATCH_KINDS

MAIN_COLUMNS = (
    *("season", "event", "date", "round", "contest", "side", "name", "club", "category", "status"),
    *("seconds", "place", "score"),
)
COLUMNS = (
    *MAIN_COLUMNS,
    *("team", "position", "rated", "note", "no_club", "region", "number", "person"),
    *("contest_order", "elimination", "neutral", "kind"),
    *("event_address", "start_time", "metres", "course", "climb", "weight", "cancelled"),
    *("league_setup", "season_setup", "person_setup"),
)
# A spreadsheet would run text that starts with one of these, unless an apostrophe comes first.
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")

_HEADER = re.compile(rb"\W+".join(name.encode() for name in MAIN_COLUMNS[:7]) + b"|event_address", re.I)
_VOCABULARY = Vocabulary(
    [Role(name, name.replace("_", " ").capitalize(), name_key(name)) for name in COLUMNS],
    enough=lambda roles: roles >= set(MAIN_COLUMNS[:7]),
    needs=f"the columns {', '.join(MAIN_COLUMNS)}",
)
_CHOICES = {
    column: {value.casefold(): value for value in values}
    for column, values in (
        ("status", ("DNS", "DNF", "DQ")),
        ("position", chain(*POSITIONS_BY_SIZE.values())),
        ("kind", MATCH_KINDS),
    )
}
_NONE = type(None)
_SETUP_SHAPES: dict[str, Any] = {
    "league": {"home_club": str, "categories": [{"name": str, "slug": str, "order": int, "has_title": bool}]},
    "person": {
        **{"hidden": bool, "left": str, "left_on": (str, _NONE)},
        "entries": [
            {
                "season": str,
                "categories": str,
                "club": str,
                "member": (bool, _NONE),
                "promoted": (int, _NONE),
                "relegated": bool,
            }
        ],
    },
    "season": dict,
}


def is_export(source: Source) -> bool:
    return bool(_HEADER.search(source.data[:1000].replace(b"\0", b"")))


def read_export(shape: str, sources: Sequence[Source], options: ReadOptions) -> Draft:
    return Reading.run(partial(_read, shape), sources, options)


def _read(shape: str, reading: Reading, sources: Sequence[Source]) -> None:
    events: dict[tuple, DraftEvent] = {}
    contests: dict[tuple, tuple[DraftContest, dict[str, int], set[str]]] = {}
    for table in find_tables(reading, reading.open(sources), _VOCABULARY):
        for row, date in zip(table.rows, read_dates(reading, table), strict=True):
            cells = _Cells(reading, table, row)
            reading.advance()
            if not cells.text("event") or table.cell(row, "date") == "":
                reading.problem(table.origin(row), "The event's name or date is missing.")
                continue
            cells.read_setup()
            key: tuple = (cells.text("event"), date, cells.text("event_address"))
            if key not in events:
                events[key] = cells.event(date, Scope.CONTESTS if shape == "match" else Scope.EVENT)
            if not cells.text("side") and not cells.text("name"):
                continue  # an event that is yet to come
            contest_key = (key, cells.text("round"), cells.text("contest"), cells.text("contest_order"))
            if contest_key not in contests:
                contests[contest_key] = cells.contest(), {}, set()
                events[key].contests.append(contests[contest_key][0])
            contest, sides, rated = contests[contest_key]
            # A rider added by copying a row has its side number too, but a race has no team-mates.
            side = "" if shape == "race" else cells.text("side")
            result = cells.result(sides.setdefault(side or table.origin(row), len(sides)))
            who = result.reference or name_key(result.name)
            if who and result.rated and who in rated:
                reading.problem(result.origin, f"{quoted(result.name)} is in this contest twice.")
            rated.add(who if result.rated else "")
            if shape != "match" and not any(map(cells.text, ("status", "seconds", "place", "score"))):
                reading.problem(result.origin, "There is no status, time, place or score.")
            contest.results.append(result)
    if shape == "match":
        for contest, sides, _ in contests.values():
            _put_home_first(reading, contest, sides)
    reading.draft.events += events.values()
    if not events and reading.draft.ready:
        reading.problem("", "There are no results in this upload.")


def _put_home_first(reading: Reading, contest: DraftContest, sides: dict[str, int]) -> None:
    if len(sides) != 2 or len(contest.results) != 2:
        reading.problem(contest.results[0].origin, "A match needs exactly two sides.")
    elif all(map(str.isdecimal, sides)) and list(sides) != sorted(sides):
        for result in contest.results:
            result.side = 1 - result.side


class _Cells:
    def __init__(self, reading: Reading, table: Table, row: Row) -> None:
        self._reading, self._table, self._row = reading, table, row

    def text(self, column: str) -> str:
        text = self._table.text(self._row, column)
        return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text

    def event(self, date: dt.date | None, scope: Scope) -> DraftEvent:
        return DraftEvent(
            self.text("event"),
            date,
            season=str(cell_integer(self.text("season").replace(" ", "")) or self.text("season")),
            start_time=self._value("start_time", dt.time.fromisoformat),
            metres=self._value("metres", cell_number, lambda metres: metres > 0),
            course=self.text("course"),
            climb=self._value("climb", cell_flag),
            weight=self._value("weight", cell_number, lambda weight: 0 <= weight <= 10),
            cancelled=bool(self._value("cancelled", cell_flag)),
            reference=self.text("event_address"),
            scope=scope,
        )

    def contest(self) -> DraftContest:
        return DraftContest(
            round=self.text("round"),
            name=self.text("contest"),
            elimination=bool(self._value("elimination", cell_flag)),
            neutral=bool(self._value("neutral", cell_flag)),
            kind=self._choice("kind"),
        )

    def result(self, side: int) -> DraftResult:
        no_club = self.text("no_club") if self._table.has("no_club") else "blank"
        return DraftResult(
            self._table.origin(self._row),
            self.text("name"),
            side,
            team=self.text("team"),
            position=self._choice("position"),
            status=self._choice("status"),
            seconds=self._value("seconds", cell_number, lambda seconds: seconds > 0),
            place=self._value("place", cell_integer, lambda place: 0 < place < 10**7),
            score=self._value("score", cell_number),
            rated=self._value("rated", cell_flag) is not False,
            note=self.text("note"),
            number=self.text("number"),
            reference=self.text("person"),
            club=self.text("club") or ("" if no_club else None),
            unattached=no_club == "unattached",
            region=self.text("region"),
            categories=tuple(filter(None, map(str.strip, self.text("category").split(";")))),
        )

    def read_setup(self) -> None:
        for kind, shape in _SETUP_SHAPES.items():
            if setup := self._value(f"{kind}_setup", json.loads, partial(_has_shape, shape=shape)):
                self._reading.draft.setup[kind, self.text(kind)] = setup

    def _choice(self, column: str) -> str:
        return self._value(column, lambda text: _CHOICES[column].get(text.casefold())) or ""

    def _value[T](
        self, column: str, parse: Callable[[str], T | None], valid: Callable[[T], bool] = lambda _: True
    ) -> T | None:
        """None for a blank cell, and for one that is noted as a problem."""
        if not (text := self.text(column)):
            return None
        try:
            value = parse(text)
        except ValueError, RecursionError:
            value = None
        if value is None or not valid(value):
            self._reading.problem(self._table.origin(self._row), f"{quoted(text)} will not do as {column}.")
            return None
        return value


def _has_shape(value: object, shape: Any) -> bool:
    if isinstance(shape, dict):
        return (
            isinstance(value, dict)
            and value.keys() == shape.keys()
            and all(_has_shape(value[key], shape[key]) for key in shape)
        )
    if isinstance(shape, list):
        return isinstance(value, list) and all(_has_shape(each, shape[0]) for each in value)
    return isinstance(value, shape)
