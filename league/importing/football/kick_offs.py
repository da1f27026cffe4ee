"""Tells a fixture's kick-off, written where its score will go, from a score such as `2:1`."""

import datetime as dt
import re
from dataclasses import replace

from league.importing.cells import Cell, cell_text, quoted
from league.importing.reading import Reading
from league.importing.tables import Table, cell_at
from league.importing.tidying import with_cell

_KICK_OFF = re.compile(r"(?:[12]\d:(?:0\d|15)|\d?\d:(?:30|45))(?::00)?")
_KICK_OFF_OR_SCORE = re.compile(r"0?([1-9]|1\d|2[0-3]):(00|[1-5][05])(?::00)?")


def without_kick_offs(reading: Reading, table: Table) -> Table:
    """The table with a blank for each kick-off among its scores. One that may be a score is a problem."""
    rows = list(table.rows)
    for role in filter(table.has, ("score", "first_score", "second_score")):
        index, cells = table.roles[role][0], set(table.column(role))
        kick_offs = {cell for cell in cells if _KICK_OFF.fullmatch(cell_text(cell))}
        doubtful = _doubtful(cells - kick_offs)
        for position, row in enumerate(rows):
            cell = cell_at(row, index)
            if cell in doubtful:
                reading.problem(table.origin(row), doubtful[cell])
            if cell in doubtful or cell in kick_offs:
                rows[position] = with_cell(row, index, "")
    return replace(table, rows=rows)


def _doubtful(cells: set[Cell]) -> dict[Cell, str]:
    """The cells that could be either, each with what to say about it."""
    found = {cell: match for cell in cells if (match := _KICK_OFF_OR_SCORE.fullmatch(cell_text(cell)))}
    # A spreadsheet stores `3:0` as three o'clock. Beside a `2:1` stored that way, it is a score too.
    times = {cell for cell in cells if isinstance(cell, dt.time)}
    scores = times if times - found.keys() else set()
    return {
        cell: f"{quoted(f'{match[1]}:{match[2]}')} could be a kick-off or a score. "
        f"Write {match[1]}-{int(match[2])} for a score, or leave it blank for a fixture."
        for cell, match in found.items()
        if cell not in scores
    }
