"""Takes each row's time from whichever columns of a table give it."""

import re
import statistics
from functools import cache

from league.clock import clock_text
from league.importing.cells import Cell, cell_number, cell_text, quoted
from league.importing.draft import Choice
from league.importing.measures import METRES_PER_MILE
from league.importing.names import name_key
from league.importing.races.time_cells import DAY, Form, TimeCell, add_parts, read_time_cell
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table, cell_at

_EARLIEST_START = 5 * 3600  # a later "start" is a time of day, and an earlier one a stopwatch's
_HANDICAP = re.compile(r"h(?:andi|d)?ca?p|allowance")
_SPEED = re.compile(r"([\d.,]+) ?(mph|mi/h|kph|km/?h|kmph)?", re.IGNORECASE)


def read_times(reading: Reading, table: Table) -> list[TimeCell]:
    """A time for each row. Where there is only a speed, it is the time for one metre."""
    sources = []
    if role := time_role(table):
        sources.append(_single_column(reading, table, role))
    if has_parts(table):
        sources.append(_parts(table))
    if table.has("finish") and not any(cell.amount for source in sources for cell in source):
        sources.insert(0, _finishes(reading, table))
    if is_speed_only(table):
        return _paces(reading, table)
    if len(sources) == 1:
        return sources[0]
    return [
        next((cell for cell in cells if cell.amount or cell.status), cells[0])
        for cells in zip(*sources, strict=True)
    ]


def time_role(table: Table) -> str:
    """The role of the column that holds whole times, if there is one."""
    lone_part = () if has_parts(table) else ("seconds", "minutes")
    return next((role for role in ("result", "time", *lone_part) if table.has(role)), "")


def has_parts(table: Table) -> bool:
    return sum(map(table.has, ("hours", "minutes", "seconds", "fraction"))) > 1


def is_speed_only(table: Table) -> bool:
    return not (time_role(table) or has_parts(table) or table.has("finish"))


def _cells(column: list[Cell]) -> list[TimeCell]:
    read = cache(read_time_cell)
    return [read(cell) for cell in column]


def _single_column(reading: Reading, table: Table, role: str) -> list[TimeCell]:
    index = _choose_between_twins(reading, table, table.roles[role][0])
    cells = _cells([cell_at(row, index) for row in table.rows])
    width = max((position for position, header in enumerate(table.headers, 1) if header), default=0)
    if table.sheet.delimiter != "," or len(table.headers) != width + 1:
        return cells
    return [
        _with_decimals(reading, table, row, cell, index) if len(row.cells) > width else cell
        for row, cell in zip(table.rows, cells, strict=True)
    ]


def _with_decimals(reading: Reading, table: Table, row: Row, cell: TimeCell, index: int) -> TimeCell:
    """An unquoted decimal comma splits `3:11,4` over two cells."""
    tail = cell_text(cell_at(row, index + 1))
    if not cell.amount or "." in cell.text or not re.fullmatch(r"\d{1,3}", tail):
        return cell
    answer = reading.ask(
        table.key("decimal-comma"),
        table.origin(row),
        f"The row has more cells than the header. Is the time {quoted(f'{cell.text},{tail}')}?",
        [Choice("yes", "Yes, the comma is a decimal point"), Choice("no", "No, ignore the extra cells")],
    )
    return read_time_cell(f"{cell.text}.{tail}") if answer == "yes" else cell


def _choose_between_twins(reading: Reading, table: Table, index: int) -> int:
    """Asks which is meant where columns with an equal claim hold different times."""
    keys, chosen = list(map(name_key, table.headers)), reading.options.columns.get(table.signature, {})
    rivals = _rival_headers(keys[index], keys[:index])
    twins = [
        other
        for other, key in enumerate(keys)
        if key in rivals and other != index and other not in chosen
        if any(cell_at(row, other) not in ("", cell_at(row, index)) for row in table.rows)
    ]
    if not twins or index in chosen:
        return index
    choices = []
    for other in sorted([index, *twins]):
        example = next((cell for row in table.rows if (cell := cell_at(row, other)) != ""), "")
        choices.append(
            Choice(
                str(other + 1),
                f"Column {other + 1}, {quoted(table.headers[other])}, which starts {quoted(example)}",
            )
        )
    text = "More than one column could hold the time ridden. Which does?"
    return int(reading.ask(table.key("time-column"), table.sheet.label, text, choices) or index + 1) - 1


def _rival_headers(key: str, before: list[str]) -> set[str]:
    """A best time may be the rider's record, and a result after a handicap may have it taken off."""
    if key.startswith(("best", "fastest")):
        return {key, "finishtime"}
    adjusted = key.startswith(("result", "final")) and any(map(_HANDICAP.fullmatch, before))
    return {key, "time", "actual"} if adjusted else {key}


def _parts(table: Table) -> list[TimeCell]:
    unit = name_key(table.header("fraction"))
    per_second = 1000 if unit.startswith("m") else 100 if re.search("100|hund", unit) else 10
    columns = [table.column(role) for role in ("hours", "minutes", "seconds", "fraction")]
    return [add_parts(h, m, s, fraction, per_second) for h, m, s, fraction in zip(*columns, strict=True)]


def _finishes(reading: Reading, table: Table) -> list[TimeCell]:
    """A finish column holds the result itself, unless it is on the clock that riders started by."""
    finishes, starts = _cells(table.column("finish")), _cells(table.column("start"))
    pairs = [
        (start, finish)
        for start, finish in zip(starts, finishes, strict=True)
        if start.amount and finish.amount
    ]
    if not pairs:
        return finishes
    by_day = statistics.median(finish.amount for _, finish in pairs) >= _EARLIEST_START
    later = sum(finish.amount > _start_seconds(start, by_day) for start, finish in pairs)
    if later * 2 <= len(pairs):
        return finishes
    start, finish = pairs[0]
    if not by_day or _start_seconds(start, by_day) < _EARLIEST_START:
        choices = [
            Choice("subtract", f"Take the start from the finish: {clock_text(finish.amount - start.amount)}"),
            Choice("finish", f"The finish is the result: {finish.text}"),
        ]
        text = f"A rider starts at {start.text} and finishes at {finish.text}. What is their time?"
        if reading.ask(table.key("start-and-finish"), table.sheet.label, text, choices) != "subtract":
            return finishes
    reading.note("Each time is the finish less the start.", table.sheet.label)
    return [_elapsed(start, finish, by_day) for start, finish in zip(starts, finishes, strict=True)]


def _start_seconds(start: TimeCell, by_day: bool) -> float:
    """Beside finishes that are times of day, `19:01` is hours and minutes."""
    return start.amount * 60 if by_day and re.fullmatch(r"\d\d?:\d\d", start.text) else start.amount


def _elapsed(start: TimeCell, finish: TimeCell, by_day: bool) -> TimeCell:
    if not finish.amount:
        return finish if finish.status or not start.status else start
    seconds = finish.amount - _start_seconds(start, by_day)
    seconds += DAY if seconds < -DAY / 2 else 0
    if seconds < 0 or {start.form, finish.form} - {Form.CLOCK, Form.HOURS}:
        return TimeCell(Form.UNREADABLE, text=f"{start.text or '?'} to {finish.text}")
    return finish._replace(form=Form.CLOCK, amount=round(seconds, 3), text=clock_text(seconds))


def _paces(reading: Reading, table: Table) -> list[TimeCell]:
    header = re.search("mph|kph|kmh|kmph", name_key(table.header("speed")))
    paces = []
    for row in table.rows:
        text = table.text(row, "speed")
        match = _SPEED.fullmatch(text)
        if not match or not (speed := cell_number(match[1])):
            cell = read_time_cell(text)
            paces.append(TimeCell(Form.UNREADABLE, text=text) if cell.amount else cell)
            continue
        unit = match[2] or (header and header[0]) or _ask_speed_unit(reading, table)
        metres = METRES_PER_MILE if unit.lower().startswith("m") else 1000
        paces.append(TimeCell(Form.CLOCK, 3600 / (speed * metres), text))
    return paces


def _ask_speed_unit(reading: Reading, table: Table) -> str:
    choices = [Choice("mph", "Miles an hour"), Choice("kph", "Kilometres an hour")]
    return reading.ask(table.key("speed-unit"), table.sheet.label, "What unit are the speeds in?", choices)
