"""One cell of a sheet as text, a number or a tick."""

import datetime as dt
import math
import re

from league.clock import clock_text

Cell = str | int | float | bool | dt.time | dt.date | dt.datetime | dt.timedelta

_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_YES = {"y", "yes", "true", "t", "1", "x", "✓", "✔"}
_NO = {"n", "no", "false", "f", "0"}


def cell_text(cell: Cell) -> str:
    """A cell much as a spreadsheet shows it, so that a whole number has no `.0`."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, dt.timedelta):
        return clock_text(cell.total_seconds())
    return str(cell)


def cell_number(cell: Cell) -> float | None:
    """The finite number in a cell, written with a decimal point or comma."""
    if isinstance(cell, str):
        return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
    if isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell):
        return float(cell)
    return None


def cell_integer(cell: Cell) -> int | None:
    number = cell_number(cell)
    return int(number) if number is not None and number.is_integer() else None


def cell_flag(cell: Cell) -> bool | None:
    """True for a tick, False for a no, and None for a blank or anything else."""
    text = cell_text(cell).casefold()
    return True if text in _YES else False if text in _NO else None


def quoted(cell: Cell) -> str:
    """A cell to show in a message, cut short if it is long."""
    text = cell_text(cell)
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"
