"""Finds the header of a sheet and works out what each column is for."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from league.importing.cells import Cell, cell_text
from league.importing.draft import Choice, Column, Layout
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.sheets import Row, Sheet

ROWS_SEARCHED = 60
_LONGEST_HEADER = 80
_BRACKETED = re.compile(r"[(\[].*[)\]]")


@dataclass(frozen=True)
class Role:
    """What a column can be for."""

    key: str
    label: str
    # Patterns for the header's `name_key`, best first, between spaces: r"actualtime time speaker\d".
    spellings: str
    repeats: bool = False  # otherwise only the best-spelt column that holds anything takes the role
    # For a header with several meanings: whether a few of the column's values suit this one.
    fits: Callable[[Sequence[str]], bool] = lambda samples: True

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(f"({spelling})" for spelling in self.spellings.split()))

    def rank(self, key: str) -> int | None:
        match = self._pattern.fullmatch(key)
        return match.lastindex if match else None


@dataclass(frozen=True)
class Vocabulary:
    roles: Sequence[Role]  # where two share a spelling, the earlier takes it
    enough: Callable[[Set[str]], bool]  # whether a row with these roles is the header
    needs: str  # ends the sentence "The sheet needs ...", as in "a name column and a time column"

    def matches(self, header: Cell) -> list[tuple[Role, int]]:
        """The roles that a header could have, each with the rank of its spelling."""
        if not isinstance(header, str) or not 0 < len(header) <= _LONGEST_HEADER:
            return []
        header = header.replace("%", "percent")
        for key in dict.fromkeys((name_key(header), name_key(_BRACKETED.sub("", header)))):
            if self._any_spelling.fullmatch(key):
                return [(role, rank) for role in self.roles if (rank := role.rank(key))]
        return []

    def roles_in(self, row: Row) -> set[str]:
        return {role.key for cell in row.cells for role, _ in self.matches(cell)}

    @cached_property
    def _any_spelling(self) -> re.Pattern[str]:
        return re.compile("|".join(spelling for role in self.roles for spelling in role.spellings.split()))


@dataclass(slots=True)
class Table:
    sheet: Sheet
    signature: str  # of its layout
    headers: list[str]
    roles: dict[str, list[int]]  # the columns that have each role, from left to right
    titles: list[Row]  # above the header
    rows: list[Row]  # below it, without repeats of the header

    def has(self, role: str) -> bool:
        return role in self.roles

    def header(self, role: str) -> str:
        return self.headers[self.roles[role][0]] if role in self.roles else ""

    def cell(self, row: Row, role: str) -> Cell:
        """The row's cell for a role; "" where the table has no such column."""
        return cell_at(row, self.roles[role][0]) if role in self.roles else ""

    def text(self, row: Row, role: str) -> str:
        indexes = self.roles.get(role)
        if not indexes or indexes[0] >= len(row.cells):
            return ""
        cell = row.cells[indexes[0]]
        return cell if isinstance(cell, str) else cell_text(cell)

    def texts(self, row: Row, role: str) -> list[str]:
        """One text for each column of a role that repeats."""
        return [cell_text(cell_at(row, index)) for index in self.roles.get(role, ())]

    def column(self, role: str) -> list[Cell]:
        if role not in self.roles:
            return [""] * len(self.rows)
        index = self.roles[role][0]
        return [cells[index] if index < len(cells) else "" for _, cells in self.rows]

    def origin(self, row: Row) -> str:
        return self.sheet.origin(row)

    def key(self, topic: str, row: Row | None = None) -> str:
        return self.sheet.key(topic, row)


def cell_at(row: Row, index: int) -> Cell:
    return row.cells[index] if index < len(row.cells) else ""


def find_table(reading: Reading, sheet: Sheet, vocabulary: Vocabulary) -> Table | None:
    """The sheet as a table, with its layout added to the draft; None if no row will do as a header."""
    position = header_position(reading, sheet, vocabulary)
    if position is None:
        return None
    table, layout = _table(reading, sheet, vocabulary, position)
    if not vocabulary.enough(table.roles.keys()):
        return None
    _record(reading, layout)
    return table


def header_position(reading: Reading, sheet: Sheet, vocabulary: Vocabulary) -> int | None:
    """The first row that names enough columns, or whose columns the organiser has explained."""
    for position, row in enumerate(sheet.rows[:ROWS_SEARCHED]):
        if (
            vocabulary.enough(vocabulary.roles_in(row))
            or _signature(_headers(row)) in reading.options.columns
        ):
            return position
    return None


def find_tables(reading: Reading, sheets: Sequence[Sheet], vocabulary: Vocabulary) -> list[Table]:
    """The tables of an upload. A sheet with none is noted, and a file with none is a problem."""
    found = [(sheet, find_table(reading, sheet, vocabulary)) for sheet in sheets]
    tables = [table for _, table in found if table]
    report_unread(reading, [sheet for sheet, table in found if not table], tables, vocabulary)
    return tables


def report_unread(
    reading: Reading, unread: Sequence[Sheet], tables: Sequence[Table], vocabulary: Vocabulary
) -> None:
    """Says why sheets were not read, and offers their columns for the organiser to explain."""
    files_read = {table.sheet.file for table in tables}
    for sheet in unread:
        table, layout = _table(reading, sheet, vocabulary, _likeliest_header(sheet, vocabulary))
        _record(reading, layout)
        if sheet.name and sheet.file in files_read:
            reading.note(f"Skipped, as it does not have {vocabulary.needs}.", sheet.label)
        else:
            seen = ", ".join(header[:30] for header in table.headers[:12] if header)
            cause = f"The sheet needs {vocabulary.needs}. Its columns seem to be: {seen}."
            if len(table.headers) == 1 and sheet.delimiter:
                cause += " Put a tab, a comma or two spaces between columns."
            reading.problem(sheet.label, cause)


def _likeliest_header(sheet: Sheet, vocabulary: Vocabulary) -> int:
    def likeness(position: int) -> tuple[int, int]:
        cells = sheet.rows[position].cells
        return sum(bool(vocabulary.matches(cell)) for cell in cells), sum(cell != "" for cell in cells)

    return max(range(min(len(sheet.rows), ROWS_SEARCHED)), key=likeness)


def _headers(row: Row) -> list[str]:
    return [cell_text(cell) for cell in row.cells]


def _signature(headers: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(headers).casefold().encode()).hexdigest()[:12]


def _table(reading: Reading, sheet: Sheet, vocabulary: Vocabulary, position: int) -> tuple[Table, Layout]:
    header = sheet.rows[position]
    rows = [row for row in sheet.rows[position + 1 :] if row.cells != header.cells]
    headers = _headers(header)
    signature = _signature(headers)
    headers += [""] * (max((len(row.cells) for row in rows), default=0) - len(headers))
    samples = _samples(rows, len(headers))
    roles = _assign(vocabulary, headers, samples, reading.options.columns.get(signature, {}))
    role_of = {index: role for role, indexes in roles.items() for index in indexes}
    columns = tuple(
        Column(index, text, role_of.get(index, ""), samples[index])
        for index, text in enumerate(headers)
        if text or samples[index]
    )
    choices = tuple(Choice(role.key, role.label) for role in vocabulary.roles)
    layout = Layout(signature, (sheet.label or sheet.name or sheet.file,), columns, choices)
    return Table(sheet, signature, headers, roles, sheet.rows[:position], rows), layout


def _samples(rows: Sequence[Row], width: int) -> list[tuple[str, ...]]:
    """Up to three values from each column."""
    samples: list[list[str]] = [[] for _ in range(width)]
    wanted = list(range(width))
    for _, cells in rows:
        for index in wanted:
            if index >= len(cells):
                break
            if cells[index] != "":
                samples[index].append(cell_text(cells[index])[:60])
                if len(samples[index]) == 3:
                    wanted = [other for other in wanted if other != index]
    return [tuple(values) for values in samples]


def _assign(
    vocabulary: Vocabulary,
    headers: Sequence[str],
    samples: Sequence[Sequence[str]],
    chosen: Mapping[int, str],
) -> dict[str, list[int]]:
    """The organiser's choices come first, then columns that hold anything, then the best spelt."""
    known = {role.key: role for role in vocabulary.roles}
    claims = []
    for index, header in enumerate(headers):
        fitting = [(role, rank) for role, rank in vocabulary.matches(header) if role.fits(samples[index])]
        if index not in chosen or (fitting and fitting[0][0].key == chosen[index]):
            claims += [(not samples[index], rank, index, role) for role, rank in fitting[:1]]
        elif chosen[index] in known:
            claims.append((False, 0, index, known[chosen[index]]))
    roles: dict[str, list[int]] = {}
    for *_, index, role in sorted(claims, key=lambda claim: claim[:3]):
        if role.repeats or role.key not in roles:
            roles.setdefault(role.key, []).append(index)
    return {role: sorted(indexes) for role, indexes in roles.items()}


def _record(reading: Reading, layout: Layout) -> None:
    layouts = reading.draft.layouts
    for position, known in enumerate(layouts):
        if known.signature == layout.signature:
            sheets = tuple(dict.fromkeys(known.sheets + layout.sheets))
            layouts[position] = replace(known, sheets=sheets)
            return
    layouts.append(layout)
