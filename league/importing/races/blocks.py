"""Cuts a sheet into plain tables, whether they are stacked, side by side, in a grid or without a header."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from league.importing.cells import cell_text
from league.importing.dates import date_readings, find_date
from league.importing.people import NAMING_ROLES
from league.importing.races.columns import RESULTS
from league.importing.races.headers import (
    is_header,
    roles_of,
    with_guessed_header,
    with_joined_header,
    with_lines_split,
    with_surname_header,
)
from league.importing.races.time_cells import holds_times
from league.importing.reading import Reading
from league.importing.sheets import Allowance, Row, Sheet
from league.importing.tables import ROWS_SEARCHED, Table, cell_at, find_table, header_position

_MOST_TABLES = 1000


def find_blocks(reading: Reading, sheet: Sheet) -> list[list[Table]]:
    """For each strip of columns, its tables from top to bottom."""
    sheet = with_joined_header(sheet)
    position = header_position(reading, sheet, RESULTS)
    if position is None:
        strips = _grid_columns(sheet) or with_guessed_header(reading, with_lines_split(sheet))
    elif sum(any(date_readings(cell)) for cell in sheet.rows[position].cells) > 1:
        # Beside a column for each date, `Best` or `Total time` is no event's result.
        strips = _grid_columns(sheet) or [sheet]
    else:
        strips = _side_by_side(with_surname_header(sheet, position), position)
    found = [
        [table for part in _stacked(reading, strip) if (table := find_table(reading, part, RESULTS))]
        for strip in strips
    ]
    return [tables for tables in found if tables]


def _stacked(reading: Reading, sheet: Sheet) -> list[Sheet]:
    """A part for each header. The lines above a later header stay at the foot of the part before."""
    first = header_position(reading, sheet, RESULTS) or 0
    naming = {cell for cell in sheet.rows[first].cells if roles_of(cell) & NAMING_ROLES}
    naming |= {"Name", "NAME", "Rider", "Surname"}
    cuts = [
        position
        for position, row in enumerate(sheet.rows)
        if position > first and not naming.isdisjoint(row.cells) and is_header(row)
    ]
    edges = [0, *cuts[:_MOST_TABLES], len(sheet.rows)]
    return [
        replace(sheet, rows=sheet.rows[start:end], part=sheet.part + (f"t{count}" if start else ""))
        for count, (start, end) in enumerate(itertools.pairwise(edges), 1)
    ]


def _side_by_side(sheet: Sheet, position: int) -> list[Sheet]:
    """Cuts where the header starts again, as it does with men on the left and women on the right."""
    header = sheet.rows[position]
    opening = next(cell for cell in header.cells if cell != "")
    edges = [index for index, cell in enumerate(header.cells) if cell == opening]
    spans = list(itertools.pairwise([0, *edges[1:], len(header.cells)]))
    if len(spans) == 1 or not all(is_header(Row(0, header.cells[start:end])) for start, end in spans):
        return [sheet]
    # A title that is alone on its line stands over all the tables.
    shared = [row for row in sheet.rows[:position] if len(row.cells) <= edges[1]]
    own = [row for row in sheet.rows[:position] if len(row.cells) > edges[1]] + sheet.rows[position:]
    return [
        replace(sheet, rows=shared + _cut(own, range(start, end)), part=f"c{start + 1}")
        for start, end in spans
    ]


def _cut(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    cut = (Row(row.number, [cell_at(row, index) for index in columns]) for row in rows)
    return [row for row in cut if any(cell != "" for cell in row.cells)]


def _grid_columns(sheet: Sheet) -> list[Sheet]:
    """A table for each event, from a grid with a row for each rider and a column for each event."""
    position = next(
        (at for at, row in enumerate(sheet.rows[:ROWS_SEARCHED]) if RESULTS.roles_in(row) & NAMING_ROLES),
        None,
    )
    if position is None:
        return []
    header, rows = sheet.rows[position], sheet.rows[position + 1 :]
    people = [index for index, cell in enumerate(header.cells) if roles_of(cell)][: len(RESULTS.roles)]
    allowance = Allowance()
    strips = []
    for index, title in enumerate(map(cell_text, header.cells)):
        if not any(find_date(title)[0]) and not re.match(
            r"(?:round|event|race|week|rd?) ?\d|\d\d?\w* \w{3}", title, re.I
        ):
            continue
        ridden = [row for row in rows if cell_at(row, index) not in ("", "-", "–")]
        if holds_times([row.cells[index] for row in ridden]):
            allowance.spend(rows=len(ridden))
            top = [
                Row(header.number, [f"Event: {title}"]),
                Row(header.number, [*(header.cells[at] for at in people), "Time"]),
            ]
            strips.append(replace(sheet, rows=top + _cut(ridden, [*people, index]), part=f"c{index + 1}"))
    return strips
