"""A grid for typing a small event by hand. It becomes a sheet, which is read like any other."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max
from django.utils.safestring import SafeString

from league.admin.uploads.forms import datalist
from league.importing import template_rows
from league.importing.draft import Source
from league.models import Competitor, League, Result

TYPED = "Typed by hand"
ROWS_AT_A_TIME = 12
MOST_ROWS = 240
MOST_SUGGESTIONS = 2000

# The template's columns that the form asks for once, above the grid.
_ASKED_ABOVE = {"Event": "event", "Tournament": "event", "Date": "date", "Distance": "metres"}
_OPTIONAL = {"Club", "Category", "Status"}
_SUGGESTED = dict.fromkeys(("Name", "Speaker 1", "Speaker 2", "Player", "Home", "Away"), "names") | {
    "Club": "clubs",
    "Category": "categories",
    "Status": "statuses",
}


class Cell(NamedTuple):
    name: str
    heading: str
    value: str
    example: str
    suggestions: str


@dataclass
class Grid:
    league: League
    examples: dict[str, str]  # by heading
    values: list[list[str]]

    @classmethod
    def blank(cls, league: League, details: Mapping[str, object]) -> Grid:
        headings, example, *_ = template_rows(league.preset.shape)
        # What can be left blank goes last, so that a phone shows names beside times.
        columns = sorted(zip(headings, example, strict=True), key=lambda each: each[0] in _OPTIONAL)
        return cls(
            league, {name: text for name, text in columns if _ASKED_ABOVE.get(name) not in details}, []
        )

    def fill_from_form(self, posted: Mapping[str, object]) -> None:
        self.values = [
            [str(posted.get(f"cell-{row}-{column}", "")).strip() for column in range(len(self.examples))]
            for row in range(MOST_ROWS)
            if f"cell-{row}-0" in posted
        ]

    def fill_from_source(self, source: Source) -> None:
        rows = list(csv.reader(io.StringIO(source.data.decode(errors="replace")), "excel-tab"))
        self.values = rows[1 : MOST_ROWS + 1]

    def add_rows(self) -> None:
        self.values = (self.values + [[""] * len(self.examples)] * ROWS_AT_A_TIME)[:MOST_ROWS]

    @property
    def has_room(self) -> bool:
        return len(self.values) < MOST_ROWS

    @property
    def is_empty(self) -> bool:
        return not any(map(any, self.values))

    def source(self) -> Source:
        """Blank rows are kept, so that messages number the rows as the grid does."""
        text = io.StringIO()
        csv.writer(text, "excel-tab").writerows([list(self.examples), *self.values])
        return Source(TYPED, text.getvalue().encode())

    def rows(self) -> list[list[Cell]]:
        return [
            [
                Cell(f"cell-{row}-{n}", heading, value, "" if row else example, _SUGGESTED.get(heading, ""))
                for n, ((heading, example), value) in enumerate(
                    zip(self.examples.items(), values, strict=False)
                )
            ]
            for row, values in enumerate(self.values)
        ]

    def suggestions(self) -> SafeString:
        league = self.league
        people = league.competitors.filter(erased=False)
        if people.count() > MOST_SUGGESTIONS:
            recent = league.events.reverse().values_list("pk", flat=True)[:50]
            took_part = Result.objects.filter(contest__event__in=list(recent)).values("competitor")
            active = Competitor.objects.filter(pk__in=took_part, erased=False)
            people = active.annotate(latest=Max("results")).order_by("-latest")
        return (
            datalist("names", people.values_list("name", flat=True)[:MOST_SUGGESTIONS])
            + datalist("clubs", league.clubs.values_list("name", flat=True)[:MOST_SUGGESTIONS])
            + datalist("categories", league.categories.values_list("name", flat=True))
            + datalist("statuses", filter(None, Result.Status.values))
        )
