"""Cuts a sheet into plain tables, whether they are stacked, side by side, in a grid or without a header."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from league.importing.cells import Cell, cell_text
from league.importing.dates import find_date
from league.importing.people import NAMING_ROLES
from league.importing.prose import is_remark
from league.importing.races.columns import RESULTS, TIME_ROLES
from league.importing.races.time_cells import Form, read_time_cell
from league.importing.reading import Reading
from league.importing.sheets import Allowance, Row, Sheet
from league.importing.tables import ROWS_SEARCHED, Table, cell_at, find_table, header_position

_FIGURE = re.compile(r"\d")
_MOST_TABLES = 1000


def find_blocks(reading: Reading, sheet: Sheet) -> list[list[Table]]:
    """For each strip of columns, its tables from top to bottom."""
    sheet = _with_joined_header(sheet)
    position = header_position(reading, sheet, RESULTS)
    if position is None:
        strips = _grid_columns(sheet) or _with_guessed_header(reading, sheet)
    else:
        strips = _side_by_side(sheet, position)
    found = [
        [table for part in _stacked(reading, strip) if (table := find_table(reading, part, RESULTS))]
        for strip in strips
    ]
    return [tables for tables in found if tables]


def _is_header(row: Row) -> bool:
    return len(row.cells) > 1 and RESULTS.enough(RESULTS.roles_in(row))


def _stacked(reading: Reading, sheet: Sheet) -> list[Sheet]:
    """A part for each header. The lines above a later header stay at the foot of the part before."""
    first = header_position(reading, sheet, RESULTS) or 0
    naming = {cell for cell in sheet.rows[first].cells if _roles(cell) & NAMING_ROLES}
    naming |= {"Name", "NAME", "Rider", "Surname"}
    cuts = [
        position
        for position, row in enumerate(sheet.rows)
        if position > first and not naming.isdisjoint(row.cells) and _is_header(row)
    ]
    edges = [0, *cuts[:_MOST_TABLES], len(sheet.rows)]
    return [
        replace(sheet, rows=sheet.rows[start:end], part=sheet.part + (f"t{count}" if start else ""))
        for count, (start, end) in enumerate(itertools.pairwise(edges), 1)
    ]


def _roles(cell: Cell) -> set[str]:
    return {role.key for role, _ in RESULTS.matches(cell)}


def _side_by_side(sheet: Sheet, position: int) -> list[Sheet]:
    """Cuts where the header starts again, as it does with men on the left and women on the right."""
    header = sheet.rows[position]
    opening = next(cell for cell in header.cells if cell != "")
    edges = [index for index, cell in enumerate(header.cells) if cell == opening]
    spans = list(itertools.pairwise([0, *edges[1:], len(header.cells)]))
    if len(spans) == 1 or not all(_is_header(Row(0, header.cells[start:end])) for start, end in spans):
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


def _with_joined_header(sheet: Sheet) -> Sheet:
    """Joins a header on two lines, such as `Time` over `H`, `M` and `S`, or `Actual` over `Time`."""
    for position, (top, bottom) in enumerate(itertools.pairwise(sheet.rows[:ROWS_SEARCHED])):
        if not RESULTS.roles_in(top) & NAMING_ROLES:
            continue
        texts = [cell_text(cell) for cell in bottom.cells]
        if _is_header(bottom) or not RESULTS.roles_in(bottom) & TIME_ROLES or _FIGURE.search("".join(texts)):
            break
        pairs = itertools.zip_longest(top.cells, texts, fillvalue="")
        cells: list[Cell] = [
            below
            if _roles(below) and not _roles(f"{above} {below}") and _is_part(above, below)
            else f"{above} {below}".strip()
            for above, below in pairs
        ]
        if any(
            _roles(above) & NAMING_ROLES and not _roles(cell)
            for above, cell in zip(top.cells, cells, strict=False)
        ):
            break  # a rider's name is under the name heading
        return replace(
            sheet, rows=[*sheet.rows[:position], Row(bottom.number, cells), *sheet.rows[position + 2 :]]
        )
    return sheet


def _is_part(above: Cell, below: str) -> bool:
    """`Time` under `Handicap` is not the time."""
    return above == "" or "time" not in _roles(below)


def _holds_times(cells: Sequence[Cell], forms: set[Form]) -> bool:
    read = [time for cell in cells if (time := read_time_cell(cell)).form != Form.BLANK]
    return sum(time.form in forms and not time.text.isdecimal() for time in read) * 2 > len(read)


def _grid_columns(sheet: Sheet) -> list[Sheet]:
    """A table for each event, from a grid with a row for each rider and a column for each event."""
    position = next(
        (at for at, row in enumerate(sheet.rows[:ROWS_SEARCHED]) if RESULTS.roles_in(row) & NAMING_ROLES),
        None,
    )
    if position is None:
        return []
    header, rows = sheet.rows[position], sheet.rows[position + 1 :]
    people = [index for index, cell in enumerate(header.cells) if _roles(cell)][: len(RESULTS.roles)]
    allowance = Allowance()
    strips = []
    for index, title in enumerate(map(cell_text, header.cells)):
        if not any(find_date(title)[0]) and not re.match(
            r"(?:round|event|race|week|rd?) ?\d|\d\d?\w* \w{3}", title, re.I
        ):
            continue
        ridden = [row for row in rows if cell_at(row, index) not in ("", "-", "–")]
        if _holds_times([row.cells[index] for row in ridden], {Form.CLOCK, Form.HOURS, Form.NUMBER}):
            allowance.spend(rows=len(ridden))
            top = [
                Row(header.number, [f"Event: {title}"]),
                Row(header.number, [*(header.cells[at] for at in people), "Time"]),
            ]
            strips.append(replace(sheet, rows=top + _cut(ridden, [*people, index]), part=f"c{index + 1}"))
    return strips


def _with_guessed_header(reading: Reading, sheet: Sheet) -> list[Sheet]:
    """Gives a header to cells copied without one, if just one column holds times."""
    sample = sheet.rows[:ROWS_SEARCHED]
    if any(_names_columns(row) for row in sample):
        return []
    columns = list(itertools.zip_longest(*(row.cells for row in sample if len(row.cells) > 1), fillvalue=""))
    times = [
        index
        for index, cells in enumerate(columns)
        if _holds_times(cells, {Form.CLOCK, Form.HOURS, Form.NUMBER})
    ]
    names = [index for index, cells in enumerate(columns) if sum(map(_is_full_name, cells)) * 2 > len(cells)]
    if len(times) != 1 or not names:
        return []
    headers: list[Cell] = [f"Column {index + 1}" for index in range(len(columns))]
    headers[names[0]], headers[times[0]] = "Name", "Time"
    first = next(
        at for at, row in enumerate(sample) if _is_full_name(cell_at(row, names[0])) and len(row.cells) > 1
    )
    reading.note(
        f"There is no header, so column {names[0] + 1} is read as names and column {times[0] + 1} as times.",
        sheet.label,
    )
    titles = [row for row in sheet.rows[:first] if not read_time_cell(cell_at(row, times[0])).amount]
    rows = [row for row in sheet.rows[:first] if row not in titles] + sheet.rows[first:]
    return [replace(sheet, rows=[*(row for row in titles if len(row.cells) == 1), Row(0, headers), *rows])]


def _names_columns(row: Row) -> bool:
    roles = RESULTS.roles_in(row)
    return bool(roles & NAMING_ROLES) or len(roles - {"minutes", "status"}) > 1


def _is_full_name(cell: Cell) -> bool:
    return isinstance(cell, str) and " " in cell and not _FIGURE.search(cell) and not is_remark(cell)
