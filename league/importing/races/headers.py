"""Mends a header that is on two lines, leaves the surnames unheaded or is missing."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from league.importing.categories import is_category
from league.importing.cells import Cell, cell_text
from league.importing.people import NAMING_ROLES
from league.importing.prose import is_remark
from league.importing.races.columns import RESULTS, TIME_ROLES
from league.importing.races.time_cells import holds_times, read_time_cell
from league.importing.reading import Reading
from league.importing.sheets import Row, Sheet
from league.importing.tables import ROWS_SEARCHED, cell_at

_FIGURE = re.compile(r"\d")
_LINE = re.compile(
    r"(?:=?\d{1,4}(?:st|nd|rd|th|[.)=])? )?([^\W\d]\D{2,100}?)(?: [-–])?"
    r" (\d[\d:.,]*s?|dn[fs]|ds?q)(?: (\(.*\)|pb))?",
    re.IGNORECASE,
)


def is_header(row: Row) -> bool:
    return len(row.cells) > 1 and RESULTS.enough(RESULTS.roles_in(row))


def roles_of(cell: Cell) -> set[str]:
    return {role.key for role, _ in RESULTS.matches(cell)}


def with_joined_header(sheet: Sheet) -> Sheet:
    """Joins a header on two lines, such as `Time` over `H`, `M` and `S`, or `Actual` over `Time`."""
    for position, (top, bottom) in enumerate(itertools.pairwise(sheet.rows[:ROWS_SEARCHED])):
        if not RESULTS.roles_in(top) & NAMING_ROLES:
            continue
        texts = [cell_text(cell) for cell in bottom.cells]
        if is_header(bottom) or not RESULTS.roles_in(bottom) & TIME_ROLES or _FIGURE.search("".join(texts)):
            break
        pairs = itertools.zip_longest(top.cells, texts, fillvalue="")
        cells: list[Cell] = [
            below
            if roles_of(below) and not roles_of(f"{above} {below}") and _is_part(above, below)
            else f"{above} {below}".strip()
            for above, below in pairs
        ]
        if any(
            roles_of(above) & NAMING_ROLES and not roles_of(cell)
            for above, cell in zip(top.cells, cells, strict=False)
        ):
            break  # a rider's name is under the name heading
        return replace(
            sheet, rows=[*sheet.rows[:position], Row(bottom.number, cells), *sheet.rows[position + 2 :]]
        )
    return sheet


def _is_part(above: Cell, below: str) -> bool:
    """`Time` under `Handicap` is not the time."""
    return above == "" or "time" not in roles_of(below)


def with_guessed_header(reading: Reading, sheet: Sheet) -> list[Sheet]:
    """Gives a header to cells copied without one, if just one column holds times."""
    sample = sheet.rows[:ROWS_SEARCHED]
    if any(_names_columns(row) for row in sample):
        return []
    columns = list(itertools.zip_longest(*(row.cells for row in sample if len(row.cells) > 1), fillvalue=""))
    times = [index for index, cells in enumerate(columns) if holds_times(cells)]
    guessed = _guess_people(columns)
    if len(times) != 1 or not guessed:
        return []
    guessed[times[0]] = "Time"
    named = ", ".join(f"column {index + 1} as “{header}”" for index, header in sorted(guessed.items()))
    reading.note(f"There is no header, so this reads {named}.", sheet.label)
    headers: list[Cell] = [guessed.get(index, f"Column {index + 1}") for index in range(len(columns))]
    first = next((at for at, row in enumerate(sample) if read_time_cell(cell_at(row, times[0])).amount), 0)
    titles = [row for row in sheet.rows[:first] if len(row.cells) == 1]
    return [
        replace(sheet, rows=[*titles, Row(0, headers), *(row for row in sheet.rows if row not in titles)])
    ]


def _guess_people(columns: Sequence[Sequence[Cell]]) -> dict[int, str]:
    """Headers for the leftmost names, and for any column of categories. Nothing if there are no names."""

    def mostly(test: Callable[[str], bool]) -> list[int]:
        return [
            index
            for index, cells in enumerate(columns)
            if sum(test(cell_text(cell)) for cell in cells) * 2 > len(cells)
        ]

    guessed = dict.fromkeys(mostly(lambda text: is_category(text, ())), "Category")
    halves = set(mostly(_is_one_name)) - guessed.keys()
    names = [{index: "Name"} for index in mostly(_is_full_name) if index not in guessed]
    names += [{index: "First name", index + 1: "Surname"} for index in halves if index + 1 in halves]
    return guessed | min(names, key=min) if names else {}


def _names_columns(row: Row) -> bool:
    roles = RESULTS.roles_in(row)
    return bool(roles & NAMING_ROLES) or len(roles - {"minutes", "status"}) > 1


def _is_full_name(text: str) -> bool:
    return " " in text and not _FIGURE.search(text) and not is_remark(text)


def with_surname_header(sheet: Sheet, position: int) -> Sheet:
    """`Name` is often merged over two columns, the second of which then has no header."""
    header, below = sheet.rows[position], sheet.rows[position + 1 : position + ROWS_SEARCHED]
    for index, (cell, following) in enumerate(itertools.pairwise(header.cells)):
        if following == "" and "name" in roles_of(cell):
            pairs = [[cell_text(cell_at(row, at)) for at in (index, index + 1)] for row in below]
            if sum(all(map(_is_one_name, pair)) for pair in pairs) * 2 > len(pairs):
                cells = [*header.cells[: index + 1], "Surname", *header.cells[index + 2 :]]
                rows = [Row(row.number, cells) if row.cells == header.cells else row for row in sheet.rows]
                return replace(sheet, rows=rows)
    return sheet


def _is_one_name(text: str) -> bool:
    return len(text) > 1 and " " not in text and not _FIGURE.search(text)


def with_lines_split(sheet: Sheet) -> Sheet:
    """Cuts lines such as `1 Ada Okafor 3:41`, unless they run on into a club that nothing sets apart."""
    sample = [_split_line(row).cells for row in sheet.rows[:ROWS_SEARCHED]]
    names = [cell_text(cells[0]).partition(" (")[0] for cells in sample if len(cells) > 1]
    if (
        any(len(row.cells) > 1 for row in sheet.rows)
        or sum(name.count(" ") == 1 for name in names) <= len(names) * 0.7
    ):
        return sheet
    headings = [
        row for row in sheet.rows[:ROWS_SEARCHED] if is_header(Row(0, [*cell_text(row.cells[0]).split()]))
    ]
    return replace(sheet, rows=[_split_line(row) for row in sheet.rows if row not in headings])


def _split_line(row: Row) -> Row:
    match = _LINE.fullmatch(cell_text(row.cells[0]))
    if not match or match[2].isdecimal():  # `Spring Series 2025` is a title
        return row
    return Row(row.number, [match[1], " ".join(filter(None, match.groups()[1:]))])
