"""A league's results as rows that import again unchanged, here or on another site."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from league.importing.exported import COLUMNS, FORMULA_START
from league.models import Entry, Event, League, Result, Season
from league.models.leagues import SEASON_SETTINGS

_RESULT_FIELDS = (
    "side",
    "status",
    "seconds",
    "place",
    "score",
    "team",
    "position",
    "rated",
    "note",
    "no_club",
)
_CONTEST_FIELDS = {
    "round": "contest__round",
    "contest": "contest__name",
    "elimination": "contest__elimination",
    "neutral": "contest__neutral",
    "kind": "contest__kind",
}


def write_csv(file: IO[str] | Any, rows: Iterable[Sequence[object]]) -> None:
    """Write rows so that a spreadsheet shows text as text, and never runs it as a formula."""
    csv.writer(file, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell for cell in row]
        for row in rows
    )


def export_rows(league: League) -> Iterator[Sequence[object]]:
    """The header, then a row per competitor per side. Settings go on the first row that they concern."""
    yield COLUMNS
    setups = {("league", ""): _league_setup(league)}
    setups |= {("season", season.name): _season_setup(season) for season in league.seasons.all()}
    people = _people(league, setups)
    for row in _rows(league, people):
        for kind in ("league", "season", "person"):
            if setup := setups.pop((kind, row.get(kind, "")), None):
                row[f"{kind}_setup"] = json.dumps(setup, default=str, ensure_ascii=False)
        cells = (row.get(column) for column in COLUMNS)
        yield [("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in cells]


def _rows(league: League, people: dict[int, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    categories = dict(league.categories.values_list("slug", "name"))
    results = Result.objects.filter(contest__event__league=league)
    with_hidden = set(results.filter(competitor__hidden=True).values_list("contest", "side"))
    stream = (
        results.in_playing_order()
        .values(
            *("contest__event", "contest_id", "competitor_id", "club__name", "club__region", "categories"),
            *(*_RESULT_FIELDS, *_CONTEST_FIELDS.values()),
        )
        .iterator()
    )
    result = next(stream, None)
    for event in league.events.select_related("season").iterator():
        details, orders = _event_cells(event), {}  # type: ignore[var-annotated]
        while result and result["contest__event"] == event.pk:
            row = details | {name: result[name] for name in _RESULT_FIELDS}
            row |= {column: result[field] for column, field in _CONTEST_FIELDS.items()}
            row |= people.get(result["competitor_id"], {})
            row["contest_order"] = orders.setdefault(result["contest_id"], len(orders) + 1)
            row["club"], row["region"] = result["club__name"], result["club__region"]
            row["category"] = "; ".join(
                categories[slug] for slug in result["categories"].split() if slug in categories
            )
            if (result["contest_id"], result["side"]) in with_hidden:
                row["team"] = row["note"] = ""  # either may hold the name
            yield row
            result = next(stream, None)
        if not orders:
            yield details


def _event_cells(event: Event) -> dict[str, Any]:
    details = ("date", "start_time", "metres", "course", "climb", "weight", "cancelled")
    cells = {"season": event.season.name, "event": event.name, "event_address": event.slug}
    return cells | {name: getattr(event, name) for name in details}


def _league_setup(league: League) -> dict[str, Any]:
    return {
        "home_club": league.home_club.name if league.home_club else "",
        "categories": list(league.categories.values("name", "slug", "order", "has_title")),
    }


def _season_setup(season: Season) -> dict[str, Any]:
    return {name: getattr(season, name) for name in ("starts", "ends", *SEASON_SETTINGS)}


def _people(league: League, setups: dict[tuple[str, str], dict[str, Any]]) -> dict[int, dict[str, Any]]:
    entries = defaultdict(list)
    for entry in (
        Entry.objects.filter(season__league=league).select_related("season", "club").order_by("season")
    ):
        entries[entry.competitor_id].append(
            {"season": entry.season.name, "club": entry.club.name if entry.club else ""}
            | {name: getattr(entry, name) for name in ("categories", "member", "promoted", "relegated")}
        )
    people = {}
    for each in league.competitors.all():
        people[each.pk] = {
            "name": each.public_name,
            "number": "" if each.hidden else each.number,
            "person": each.reference,
        }
        if each.hidden or each.left or entries[each.pk]:
            setup = {
                "hidden": each.hidden,
                "left": each.left,
                "left_on": each.left_on,
                "entries": entries[each.pk],
            }
            setups["person", each.reference] = setup
    return people
