"""A league's results as rows that import again unchanged, here or on another site."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import IO, Any

from django.db.models import Q

from league.importing.exported import COLUMNS, FORMULA_START
from league.models import Competitor, Contest, Entry, Event, League, Result
from league.models.leagues import SEASON_SETTINGS
from league.places import place_results

Cells = dict[str, Any]

_EVENTS_AT_A_TIME = 100
_RESULT_FIELDS = (
    *("contest_id", "competitor_id", "club_id", "side", "status", "seconds", "place", "score"),
    *("team", "position", "rated", "note", "no_club", "categories"),
)


def write_csv(file: IO[str] | Any, rows: Iterable[Iterable[object]]) -> None:
    """Write rows so that a spreadsheet shows text as text, and never runs it as a formula."""
    remaining = map(_without_formulas, rows)
    # In batches, because writing to a command's output costs as much as making a row.
    while batch := list(islice(remaining, 1000)):
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(batch)
        file.write(text.getvalue())


def _without_formulas(row: Iterable[object]) -> list[object]:
    # Most cells are blank or start with a letter, which sorts after all that can start a formula.
    return [
        f"'{cell}" if cell and isinstance(cell, str) and cell < "A" and FORMULA_START.match(cell) else cell
        for cell in row
    ]


def export_rows(league: League) -> Iterator[Iterable[object]]:
    """The header, then a row per competitor per side. Settings go on the first row that they concern."""
    yield COLUMNS
    league_setup: str | None = _json(_league_setup(league))
    season_setups, person_setups = _season_setups(league), _person_setups(league)
    for row in _Results(league).rows():
        row["league_setup"], league_setup = league_setup, None
        row["season_setup"] = season_setups.pop(row["season"], None)
        row["person_setup"] = person_setups.pop(row["person"], None)
        yield row.values()


class _Results:
    """Each row has every column, in order. What rows share is worked out once."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._seasons = dict(league.seasons.values_list("pk", "name"))
        self._people = {each.pk: _person_cells(each) for each in league.competitors.order_by().iterator()}
        self._hidden = set(league.competitors.hidden_ids())
        self._clubs = {each.pk: {"club": each.name, "region": each.region} for each in league.clubs.all()}
        names = dict(league.categories.values_list("slug", "name"))
        self._categories = cache(lambda slugs: "; ".join(filter(None, map(names.get, slugs.split()))))

    def rows(self) -> Iterator[Cells]:
        events = self._league.events.iterator()
        while batch := list(islice(events, _EVENTS_AT_A_TIME)):
            contests = self._contests_by_event(batch)
            for event in batch:
                details = dict.fromkeys(COLUMNS) | _event_cells(event, self._seasons[event.season_id])
                if not contests[event.pk]:
                    yield details
                for order, (contest, results) in enumerate(contests[event.pk], 1):
                    yield from self._contest_rows(details | _contest_cells(contest, order), results)

    def _contests_by_event(self, events: list[Event]) -> dict[int, list[tuple[Contest, list[Any]]]]:
        """Those that have results, each with its results and their places."""
        contests = Contest.objects.filter(event__in=events)
        stored = Result.objects.filter(contest__in=contests).order_by("contest_id", "side", "id")
        results = list(stored.values_list(*_RESULT_FIELDS, named=True))
        placed = defaultdict(list)
        for result, place in zip(results, place_results(self._league.preset, results), strict=True):
            placed[result.contest_id].append((result, place))
        by_event = defaultdict(list)
        for contest in contests:
            if contest.pk in placed:
                by_event[contest.event_id].append((contest, placed[contest.pk]))
        return by_event

    def _contest_rows(self, shared: Cells, results: list[Any]) -> Iterator[Cells]:
        # A team's name or a note may hold the name of someone who is hidden.
        withheld = {result.side for result, _ in results if result.competitor_id in self._hidden}
        for result, place in results:
            row = shared | self._people.get(result.competitor_id, {})
            row |= self._clubs.get(result.club_id, {})
            row["side"], row["position"], row["status"] = result.side, result.position, result.status
            row["seconds"], row["place"], row["score"] = result.seconds, result.place or place, result.score
            row["category"], row["no_club"] = self._categories(result.categories), result.no_club
            row["rated"] = _yes_or_no(result.rated)
            if result.side not in withheld:
                row["team"], row["note"] = result.team, result.note
            yield row


def _event_cells(event: Event, season: str) -> Cells:
    return {
        "season": season,
        "event": event.name,
        "event_address": event.slug,
        "climb": _yes_or_no(event.climb),
        "cancelled": _yes_or_no(event.cancelled),
        **{name: getattr(event, name) for name in ("date", "start_time", "metres", "course", "weight")},
    }


def _contest_cells(contest: Contest, order: int) -> Cells:
    return {
        "round": contest.round,
        "contest": contest.name,
        "contest_order": order,
        "elimination": _yes_or_no(contest.elimination),
        "neutral": _yes_or_no(contest.neutral),
        "kind": contest.kind,
    }


def _person_cells(person: Competitor) -> Cells:
    number = "" if person.hidden else person.number
    return {"name": person.public_name, "number": number, "person": person.reference}


def _league_setup(league: League) -> Cells:
    return {
        "home_club": league.home_club.name if league.home_club else "",
        "categories": list(league.categories.values("name", "slug", "order", "has_title")),
    }


def _season_setups(league: League) -> dict[str, str]:
    return {
        season.name: _json({name: getattr(season, name) for name in ("starts", "ends", *SEASON_SETTINGS)})
        for season in league.seasons.all()
    }


def _person_setups(league: League) -> dict[str, str]:
    """By reference, for those who have any settings."""
    entries = defaultdict(list)
    stored = Entry.objects.filter(season__league=league).select_related("season", "club")
    for entry in stored.order_by("season"):
        entries[entry.competitor_id].append(
            {"season": entry.season.name, "club": entry.club.name if entry.club else ""}
            | {name: getattr(entry, name) for name in ("categories", "member", "promoted", "relegated")}
        )
    settled = Q(hidden=True) | ~Q(left="") | Q(pk__in=stored.values("competitor"))
    return {
        each.reference: _json(
            {"hidden": each.hidden, "left": each.left, "left_on": each.left_on, "entries": entries[each.pk]}
        )
        for each in league.competitors.filter(settled)
    }


def _json(setup: Cells) -> str:
    return json.dumps(setup, default=str, ensure_ascii=False)


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
