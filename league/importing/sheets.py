"""Turns the bytes of a file into sheets of cells."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import charset_normalizer

from league.importing import limits
from league.importing.cells import Cell, cell_text
from league.importing.draft import RefusedFileError, Source
from league.importing.names import tidy_name
from league.importing.spaced import spaced_lines, spaced_records
from league.importing.workbooks import is_workbook, workbook_messages

_SPACES = "  "
_DELIMITERS = (*"\t;,|", _SPACES)
_NOT_A_SHEET = "This is not a spreadsheet or a text file. Upload CSV, TSV, XLSX, XLS or ODS."


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: list[Cell]

    def as_line(self) -> str:
        return " ".join(cell_text(cell) for cell in self.cells if cell != "")


@dataclass(slots=True)
class Sheet:
    """The rows that hold anything. Their text is trimmed, and blank cells are ""."""

    file: str
    name: str = ""  # "" in a text file
    hidden: bool = False
    rows: list[Row] = field(default_factory=list)
    delimiter: str = ""
    label: str = ""  # tells it from the upload's other sheets in a message; "" when it is alone
    index: int = 0  # does so in a question's key: from 1, or 0 when it is alone
    part: str = ""  # likewise, for one of several tables cut from a sheet

    def origin(self, row: Row) -> str:
        return f"{self.label} row {row.number}".lstrip()

    def key(self, topic: str, row: Row | None = None) -> str:
        """A question's key that no other sheet of the upload shares, such as `time-s2-r7`."""
        parts = (topic, f"s{self.index}" if self.index else "", self.part, f"r{row.number}" if row else "")
        return "-".join(filter(None, parts))


@dataclass(slots=True)
class Allowance:
    """What one upload has used of its limits."""

    sheets: int = 0
    rows: int = 0
    cells: int = 0

    def spend(self, *, sheets: int = 0, rows: int = 0, cells: int = 0) -> None:
        self.sheets += sheets
        self.rows += rows
        self.cells += cells
        for used, limit, unit in (
            (self.sheets, limits.MAX_SHEETS, "sheets"),
            (self.rows, limits.MAX_ROWS, "rows"),
            (self.cells, limits.MAX_CELLS, "cells"),
        ):
            if used > limit:
                raise RefusedFileError(
                    f"The upload has more than the limit of {limit:,} {unit}, counting blank ones between "
                    "others. Remove what is not needed, or upload it in parts."
                )


def decode(data: bytes) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # They come best first, but a short file's valid UTF-8 can rank below its garbled Windows reading.
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise RefusedFileError(_NOT_A_SHEET)
    return str(match)


def open_sheets(source: Source, allowance: Allowance) -> list[Sheet]:
    """Every sheet of a file that is not empty. Raises RefusedFileError."""
    opener = _workbook_sheets if is_workbook(source.data) else _text_sheets
    return [sheet for sheet in opener(source, allowance) if sheet.rows]


def _workbook_sheets(source: Source, allowance: Allowance) -> list[Sheet]:
    sheets: list[Sheet] = []
    with closing(workbook_messages(source.data)) as messages:
        for kind, *content in messages:
            if kind == "sheet":
                name, hidden, height, width = content
                _check_width(width)
                allowance.spend(sheets=1, rows=height, cells=height * width)
                sheets.append(Sheet(source.name, tidy_name(name), hidden))
                first = 1
            else:
                sheets[-1].rows += _filled_rows(content[0], first)
                first += len(content[0])
    return sheets


def _text_sheets(source: Source, allowance: Allowance) -> list[Sheet]:
    text = decode(source.data).rstrip("\r\n\x1a")
    if text.startswith("%PDF") or "\x00" in text:
        raise RefusedFileError(_NOT_A_SHEET)
    delimiter = _delimiter(text)
    # Counted before parsing, so that a file past a limit costs next to nothing.
    lines = max(text.count("\n"), text.count("\r")) + 1
    cells = lines + (0 if delimiter == _SPACES else text.count(delimiter))
    allowance.spend(sheets=1, rows=lines, cells=cells)
    records = spaced_records(text) if delimiter == _SPACES else _records(text, delimiter)
    rows = list(_filled_rows(records, 1))
    # Short rows count as wide as the widest, as they do in a workbook.
    allowance.spend(cells=max(len(rows) * max((len(row.cells) for row in rows), default=0) - cells, 0))
    return [Sheet(source.name, rows=rows, delimiter=delimiter)]


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = line = 0
    try:
        for number, record in enumerate(reader, 1):
            # A quotation mark left open swallows the rows below it.
            spans_lines, line = reader.line_num > line + 1, reader.line_num
            if spans_lines and any(_holds_rows(cell, delimiter, len(record)) for cell in record):
                raise RefusedFileError(f"A quotation mark on row {number} is never closed.")
            yield record
    except csv.Error:
        raise RefusedFileError(
            f"A cell on row {number + 1} is longer than the limit of {limits.MAX_CELL_LENGTH:,} characters, "
            "or a quotation mark there is never closed."
        ) from None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    lines = [line for line in cell.splitlines()[1:] if line]
    # A comma before a space is prose.
    counts = [len(re.findall(rf"{re.escape(delimiter)}(?! )", line)) for line in lines]
    return bool(counts) and max(counts) >= max(width - 1, 1)


def _delimiter(text: str) -> str:
    """The one that splits the most opening lines into the same number of cells."""
    if declared := re.match(r'"?sep=([\t;,|])', text):
        return declared[1]

    def agreement(delimiter: str) -> int:
        if delimiter == _SPACES:
            return 0 if "\t" in text else len(spaced_lines(text))
        lines = io.StringIO(text[:65_536], newline="")
        records = itertools.islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 200)
        widths = Counter(len(record) for record in records if len(record) > 1)
        # A comma may be part of a name or a number; the others seldom are.
        return max(widths.values(), default=0) if delimiter == "," else widths.total()

    return max(_DELIMITERS, key=agreement)


def _check_width(width: int) -> None:
    if width > limits.MAX_COLUMNS:
        raise RefusedFileError(f"A sheet has more than the limit of {limits.MAX_COLUMNS:,} columns.")


def _filled_rows(records: Iterable[Sequence[Cell]], first: int) -> Iterator[Row]:
    tidied = _TidiedText()
    for number, record in enumerate(records, first):
        try:
            cells = [tidied[cell] if isinstance(cell, str) else cell for cell in record]
        except OverflowError:
            raise RefusedFileError(
                f"A cell on row {number} is longer than the limit of {limits.MAX_CELL_LENGTH:,} characters."
            ) from None
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            _check_width(len(cells))
            yield Row(number, cells)


class _TidiedText(dict[str, str]):
    """Most cells repeat, so each text is tidied once and stored once."""

    def __missing__(self, text: str) -> str:
        if len(text) > limits.MAX_CELL_LENGTH:
            raise OverflowError
        self[text] = tidy = tidy_name(text)
        return tidy
