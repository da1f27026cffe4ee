"""A league's results as rows that import again unchanged, here or on another site."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

from league.importing.exported import COLUMNS, FORMULA_START
from league.models import Entry, Event, League, Result, Season
from league.models.leagues import SEASON_SETTINGS
from league.places import place_results

# Each column that is a stored field, and the path to it from a result.
_FIELDS = {
    **{name: name for name in ("side", "status", "seconds", "place", "score", "team", "position")},
    **{name: name for name in ("rated", "note", "no_club")},
    **{name: f"contest__{name}" for name in ("round", "elimination", "neutral", "kind")},
    "contest": "contest__name",
    "category": "categories",
    "club": "club__name",
    "region": "club__region",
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
    for event, results in _results_by_event(league):
        details = _event_cells(event)
        if not results:
            yield details
        contest_ids = dict.fromkeys(result.contest_id for result in results)
        orders = {contest_id: order for order, contest_id in enumerate(contest_ids, 1)}
        with_hidden = {(each.contest_id, each.side) for each in results if each.competitor__hidden}
        for result, place in zip(results, place_results(league.preset, results), strict=True):
            row = details | {column: getattr(result, field) for column, field in _FIELDS.items()}
            row |= people.get(result.competitor_id, {})
            row["contest_order"], row["place"] = orders[result.contest_id], result.place or place
            row["category"] = "; ".join(filter(None, map(categories.get, result.categories.split())))
            if (result.contest_id, result.side) in with_hidden:
                row["team"] = row["note"] = ""  # either may hold the name
            yield row


def _results_by_event(league: League) -> Iterator[tuple[Event, list[Any]]]:
    """Every event, even one with no results, from two queries that run in the same order."""
    fields = ("contest__event", "contest_id", "competitor_id", "competitor__hidden", *_FIELDS.values())
    results = Result.objects.filter(contest__event__league=league).in_playing_order()
    groups = groupby(results.values_list(*fields, named=True).iterator(), itemgetter(0))
    event_id, group = next(groups, (None, iter(())))
    for event in league.events.select_related("season").iterator():
        if event.pk == event_id:
            yield event, list(group)
            event_id, group = next(groups, (None, iter(())))
        else:
            yield event, []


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
