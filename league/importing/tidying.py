"""Makes a table plain: without remarks or headings among its rows, and with merged cells filled in."""

from collections.abc import Sequence
from dataclasses import replace

from league.importing.cells import Cell, cell_number, cell_text, quoted
from league.importing.dates import date_readings
from league.importing.prose import is_label, is_remark
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table, cell_at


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
            rows.append(with_cell(row, index, heading) if undated else row)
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
        with_cell(row, index, f"{table.text(row, 'first')} {table.text(row, 'last')}".strip())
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
            filled.append(with_cell(row, index, above) if cell == "" else row)
        rows = filled
        reading.note(f"Blank cells under {quoted(table.header(role))} were read as the one above.")
    return replace(table, rows=rows)


def with_cell(row: Row, index: int, cell: Cell) -> Row:
    cells = [cell_at(row, column) for column in range(max(index + 1, len(row.cells)))]
    cells[index] = cell
    return Row(row.number, cells)


def _total(row: Row) -> str:
    """The label of a row that has nothing else but figures."""
    if "" not in row.cells or not is_label(label := cell_text(row.cells[0])):
        return ""
    only_figures = all(cell == "" or cell_number(cell) is not None for cell in row.cells[1:])
    return label if only_figures else ""
