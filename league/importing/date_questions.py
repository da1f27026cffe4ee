"""Reads a column of dates in one order, and asks about dates that are doubtful or missing."""

import datetime as dt
from collections.abc import Sequence

from league.importing.cells import Cell, quoted
from league.importing.dates import DateReadings, date_readings, date_text, parse_date
from league.importing.draft import Choice
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table


def read_dates(reading: Reading, table: Table, role: str = "date") -> list[dt.date | None]:
    """A date for each row: None where the cell is blank, or while a question about it is open."""
    cells = table.column(role)
    first_rows: dict[Cell, Row] = {}
    for cell, row in zip(cells, table.rows, strict=True):
        if cell != "":
            first_rows.setdefault(cell, row)
    readings = {cell: date_readings(cell) for cell in first_rows}
    order = _order(reading, table, role, readings, first_rows)
    dates: dict[Cell, dt.date | None] = {}
    for cell, row in first_rows.items():
        if readings[cell].certain:
            dates[cell] = readings[cell].certain
        elif not any(readings[cell]):
            text = f"{quoted(cell)} is not a full date. What should it be?"
            dates[cell] = ask_date(reading, table.key(role, row), table.origin(row), text)
        elif order:
            dates[cell] = readings[cell].day_first if order == "day-first" else readings[cell].month_first
    return [dates.get(cell) for cell in cells]


def ask_date(
    reading: Reading, key: str, origin: str, text: str, likely: Sequence[dt.date | None] = ()
) -> dt.date | None:
    """The date that the organiser types, or picks from the likely ones."""
    choices = [Choice(date.isoformat(), date_text(date)) for date in dict.fromkeys(likely) if date]
    answer = reading.ask(key, origin, text, choices, typed="date")
    return parse_date(answer) if answer else None


def _order(
    reading: Reading, table: Table, role: str, readings: dict[Cell, DateReadings], first_rows: dict[Cell, Row]
) -> str:
    doubtful = [cell for cell, ways in readings.items() if any(ways) and not ways.certain]
    if not doubtful:
        return ""
    shown = {
        "day-first" if ways.day_first else "month-first" for ways in readings.values() if _is_one_way(ways)
    }
    if len(shown) == 1:
        return shown.pop()
    cell = doubtful[0]
    day_first, month_first = readings[cell]
    assert day_first and month_first
    if len(doubtful) == 1 and reading.options.date in (day_first, month_first):
        return "day-first" if reading.options.date == day_first else "month-first"
    cause = "The column has dates written both ways" if shown else "Nothing in the column shows the order"
    return reading.ask(
        table.key(f"{role}-order"),
        table.origin(first_rows[cell]),
        f"Is {quoted(cell)} day first or month first? {cause}.",
        [
            Choice("day-first", f"Day first: {date_text(day_first)}"),
            Choice("month-first", f"Month first: {date_text(month_first)}"),
        ],
    )


def _is_one_way(ways: DateReadings) -> bool:
    return any(ways) and not all(ways)
