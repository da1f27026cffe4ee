"""A race's distance, from a title or a column."""

import re
from contextlib import suppress

from league.importing.cells import cell_number, quoted
from league.importing.draft import Choice
from league.importing.measures import DISTANCE, parse_distance
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table

_HEADER_UNIT = re.compile(r"\b(?:miles?|mi|kms?|kilomet\w+|met(?:re|er)s|m|yards)\b", re.IGNORECASE)
_HEIGHT = re.compile(r" ?(?:of )?(?:ascent|climb(?:ing)?\b|gain|elev|height|up\b)", re.IGNORECASE)
_SHORTEST_IN_A_TITLE = 300  # `100m` is more likely miles, or height gained


def distance_in(text: str) -> float | None:
    for match in DISTANCE.finditer(text):
        with suppress(ValueError):
            metres = parse_distance(match[0])
            if metres >= _SHORTEST_IN_A_TITLE and not (
                len(match["unit"]) == 1 and _HEIGHT.match(text, match.end())
            ):
                return metres
    return None


def read_distance(reading: Reading, table: Table, row: Row) -> float | None:
    """Metres from a row's distance cell, whose unit may be in the header."""
    text = table.text(row, "distance")
    if not text:
        return None
    if (number := cell_number(text)) is not None:
        header = _HEADER_UNIT.search(table.header("distance").replace("_", " "))
        unit = header[0] if header else _ask_unit(reading, table, row, number)
        if not unit:
            return None
        text = f"{number} {unit}"
    try:
        return parse_distance(text)
    except ValueError:
        if not (metres := distance_in(text)):
            reading.note(f"The distance {quoted(text)} cannot be read, so it is not used.", table.sheet.label)
        return metres


def _ask_unit(reading: Reading, table: Table, row: Row, number: float) -> str:
    if reading.options.metres or number <= 0:
        return ""
    choices = [
        Choice("mi", "Miles"),
        Choice("km", "Kilometres"),
        Choice("m", "Metres"),
        Choice("none", "Ignore it"),
    ]
    text = f"What unit is the distance {number:g} in?"
    answer = reading.ask(table.key("distance-unit"), table.origin(row), text, choices, assumed="none")
    return "" if answer == "none" else answer
