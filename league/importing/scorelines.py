"""Scores and places: a number, an ordinal, or both scores of a match, as in `2-1`."""

import datetime as dt
import re
from typing import NamedTuple

from league.importing.cells import Cell, cell_number, cell_text, quoted
from league.importing.names import name_key
from league.importing.sheets import Row
from league.importing.tables import Table

_NUMBER = r"([-−]?\d{1,9}(?:[.,]\d{1,9})?)"
_SCORELINE = re.compile(
    rf"'?{_NUMBER} ?(?:[-–—−:x]|vs?) ?{_NUMBER}(?:,? ?(\(.*|\*|(?:aet|a\.e\.t|et|ft|pens?|after)\b.*))?", re.I
)
_ORDINAL = re.compile(r"[=t#]?0*([1-9]\d{0,3})(?:st|nd|rd|th|[º°]|[.,]0*)?=?", re.IGNORECASE | re.ASCII)
_TO_COME = re.compile(r"|[-–—?:. ]+|vs?|na|nan|null|tb[acd]|x")
_POSTPONED = re.compile(r"pp?|ppd|pst|postp\w*")
_NO_MATCH = re.compile(r"aa|abd|abandoned\w*|cc|canc\w*|void\w*|[ha]w|wo|\w*walkover|forfeit\w*|awarded|bye")


class Scoreline(NamedTuple):
    scores: tuple[float, float] | None = None  # None while the match is still to be played
    note: str = ""
    void: bool = False  # abandoned, cancelled or awarded, so never to be rated


def read_scoreline(table: Table, row: Row, both: str = "score") -> Scoreline:
    """From the roles `first_score` and `second_score`, or the one with both. Raises ValueError."""
    first, second = table.cell(row, "first_score"), table.cell(row, "second_score")
    if first == second == "":
        return _from_one_cell(table.cell(row, both))
    one, other = score_number(first), score_number(second)
    if one is not None and other is not None:
        return Scoreline((one, other))
    if one is None and other is None:
        return _from_one_cell(first or second)
    fault = second if other is None else first
    raise ValueError(f"{quoted(fault)} is not a score." if fault != "" else "Only one side has a score.")


def score_number(cell: Cell) -> float | None:
    return cell_number(cell.replace("−", "-").replace("–", "-") if isinstance(cell, str) else cell)


def place_number(cell: Cell) -> int | None:
    """The place in a cell such as `2`, `2nd` or `=2`."""
    found = _ORDINAL.fullmatch(cell_text(cell))
    return int(found[1]) if found else None


def unplayed(text: str) -> Scoreline | None:
    """What a word such as `postponed` or `abandoned` means for a match."""
    if _POSTPONED.fullmatch(name_key(text)):
        return Scoreline(note="Postponed")
    return Scoreline(note=text, void=True) if _NO_MATCH.fullmatch(name_key(text)) else None


def _from_one_cell(cell: Cell) -> Scoreline:
    if isinstance(cell, dt.date):
        raise ValueError(
            "The spreadsheet has turned this score into a date. Format the column as text and type it again."
        )
    text = cell_text(cell)
    if _TO_COME.fullmatch(name_key(text)):
        return Scoreline()
    if isinstance(cell, dt.time):  # what a spreadsheet makes of 2:1
        return Scoreline((cell.hour, cell.minute))
    if found := _SCORELINE.fullmatch(text):
        scores, note = (score_number(found[1]) or 0.0, score_number(found[2]) or 0.0), found[3] or ""
        return unplayed(note) or Scoreline(scores, note)
    if scoreline := unplayed(text):
        return scoreline
    raise ValueError(f"{quoted(cell)} is not a score. Write it as 2-1, or leave it blank for a fixture.")
