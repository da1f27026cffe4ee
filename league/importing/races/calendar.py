"""A sheet that lists a season's events."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from league.importing.cells import cell_flag
from league.importing.date_questions import read_dates
from league.importing.dates import date_readings, start_time_in
from league.importing.draft import DraftEvent
from league.importing.names import name_key
from league.importing.races.distances import distance_in, read_distance
from league.importing.races.headings import event_number, is_climb
from league.importing.reading import Reading
from league.importing.tables import Table

CALENDAR_NAME = re.compile(r"calendar|fixtures?|schedule|programme|^events$|^dates$", re.IGNORECASE)
_CANCELLED = re.compile(r"cancel|abandon|called off|postponed", re.IGNORECASE)


@dataclass(slots=True)
class Fixture:
    event: DraftEvent
    sheet: str
    number: str
    has_results: bool = False


class Calendar:
    def __init__(self, reading: Reading, tables: Sequence[Table]) -> None:
        self.fixtures = [fixture for table in tables for fixture in _read_fixtures(reading, table)]
        self._index: dict[tuple[str, object, object], list[Fixture]] = {}
        for fixture in self.fixtures:
            event = fixture.event
            keys = {
                "sheet": fixture.sheet,
                "number": fixture.number,
                "name": name_key(event.name),
                "date": event.date,
            }
            for kind, key in keys.items():
                for date in {event.date, None} if key else ():
                    self._index.setdefault((kind, key, date), []).append(fixture)

    def find(self, **keys: object) -> Fixture | None:
        """The fixture picked out by the first of these keys that fits just one, on the date given."""
        for kind, key in keys.items():
            if len(found := self._index.get((kind, key, keys.get("date")), [])) == 1:
                return found[0]
        return None


def _read_fixtures(reading: Reading, table: Table) -> list[Fixture]:
    for row in table.rows:
        if not any(date_readings(table.cell(row, "date"))):
            reading.note("Skipped, as this line of the calendar has no full date.", table.origin(row))
    table.rows = [row for row in table.rows if any(date_readings(table.cell(row, "date")))]
    fixtures = []
    for row, date in zip(table.rows, read_dates(reading, table), strict=True):
        name, course = table.text(row, "event"), table.text(row, "course")
        number = event_number(table.text(row, "round")) or event_number(name)
        name = "" if name.isdecimal() else name
        cancelled = any(
            _CANCELLED.search(table.headers[index] if cell_flag(text) else text)
            for index, text in zip(
                table.roles.get("cancelled", ()), table.texts(row, "cancelled"), strict=True
            )
        )
        event = DraftEvent(
            name or course or table.text(row, "sheet") or f"Event {number}".strip(),
            date,
            season=table.text(row, "season"),
            start_time=start_time_in(table.cell(row, "start")),
            metres=read_distance(reading, table, row) or distance_in(name),
            course=course,
            climb=bool(cell_flag(table.cell(row, "climb"))) if table.has("climb") else is_climb(name) or None,
            cancelled=cancelled or bool(_CANCELLED.search(name)),
        )
        fixtures.append(Fixture(event, name_key(table.text(row, "sheet")), number))
    return fixtures
