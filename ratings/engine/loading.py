"""Reads results from the database into the arrays that the rating methods take."""

import datetime as dt
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from league.db import fetch_columns
from league.models import Contest, Event, Result, Season
from league.places import UNPLACED, place_sides
from league.sports import Sport
from ratings.methods.arrays import (
    MATCH_KINDS,
    PLACEHOLDER,
    POSITIONS,
    Bools,
    Contests,
    Floats,
    Ints,
    Roster,
    starts_of,
)

NO_CLUB = 0


@dataclass(frozen=True)
class Statements:
    """What each result, rated or not, says about its competitor, in playing order."""

    competitor: Ints
    day: Ints
    club: Ints
    club_stated: Bools  # a club, or outright none
    club_blank: Bools
    categories: Ints  # a bit for each of the league's categories
    awaited: Bools  # in a fixture or on a start list

    def until(self, day: int) -> Statements:
        made = np.searchsorted(self.day, day, side="right")
        return Statements(**{name: values[:made] for name, values in vars(self).items()})


@dataclass(frozen=True)
class Entries:
    """What the organiser has set. Each array has a value per entry, and 0 where nothing is set."""

    competitor: Ints
    categories: Ints
    club: Ints
    member: Ints  # 1 for yes, -1 for no
    promoted: Ints
    relegated: Bools

    def none(self) -> Entries:
        return Entries(**{name: values[:0] for name, values in vars(self).items()})


@dataclass(frozen=True)
class SeasonResults:
    """A season's results. Competitors are numbered by their position in `competitor_ids`."""

    competitor_ids: Ints
    contests: Contests
    contest_ids: Ints
    result_ids: Ints  # one per member of `contests`
    statements: Statements
    entries: Entries

    @property
    def roster(self) -> Roster:
        entries, said = self.entries, self.statements
        promoted = np.flatnonzero(entries.promoted)
        return Roster(
            size=len(self.competitor_ids),
            contests=self.contests,
            entered=np.union1d(said.competitor[said.awaited], entries.competitor[~entries.relegated]),
            promoted=entries.competitor[promoted[np.argsort(entries.promoted[promoted], kind="stable")]],
            relegated=entries.competitor[entries.relegated],
        )


def course_number(course_slug: str) -> int:
    return zlib.crc32(course_slug.encode())


def load_season(
    season: Season, known_ids: Ints, categories: Sequence[str], since: dt.date | None = None
) -> SeasonResults:
    """The season's results from `since` on. Competitors not in `known_ids` are numbered after them."""
    events = season.events.filter(cancelled=False)
    if since:
        events = events.filter(date__gte=since)
    held = Contest.objects.filter(event__in=events.order_by())
    contests = _contest_columns(events, held)
    rows = _result_columns(Result.objects.filter(contest__in=held.order_by()), contests, categories)
    entries = _entry_columns(season, categories)

    named = rows["competitor"] != PLACEHOLDER
    mentioned = np.concatenate([rows["competitor"][named], entries["competitor"]])
    # `setdiff1d` would also take the repeats out of a whole league's ids, for the sake of one event.
    newcomers = np.unique(mentioned[~np.isin(mentioned, known_ids)])
    competitor_ids = np.concatenate([known_ids, newcomers])
    rows["competitor"][named] = _positions(competitor_ids, rows["competitor"][named])
    entries["competitor"] = _positions(competitor_ids, entries["competitor"])

    arrays, played, rated_rows = _rated_contests(season.league.preset, contests, rows)
    no_outcome = np.isnan(rows["seconds"]) & np.isnan(rows["place"]) & np.isnan(rows["score"])
    statements = Statements(
        competitor=rows["competitor"][named],
        day=contests["day"][rows["contest"][named]],
        club=rows["club"][named],
        club_stated=((rows["club"] != NO_CLUB) | rows["unattached"])[named],
        club_blank=rows["blank"][named],
        categories=rows["categories"][named],
        awaited=(rows["counts"] & no_outcome)[named],
    )
    return SeasonResults(
        competitor_ids, arrays, contests["id"][played], rows["id"][rated_rows], statements, Entries(**entries)
    )


def load_seasons(seasons: Iterable[Season]) -> list[SeasonResults]:
    """Seasons in order, numbering competitors alike in all."""
    loaded: list[SeasonResults] = []
    for season in seasons:
        loaded.append(load_season(season, loaded[-1].competitor_ids if loaded else np.empty(0, int), []))
    return loaded


def load_contest(contest: Contest) -> tuple[Contests, Ints]:
    """One contest as the methods see it, and the id of each member's result."""
    contests = _contest_columns(
        Event.objects.filter(pk=contest.event_id), Contest.objects.filter(pk=contest.pk)
    )
    rows = _result_columns(contest.results.all(), contests, [])
    named = rows["competitor"] != PLACEHOLDER
    rows["competitor"][named] = np.arange(named.sum())
    arrays, _, rated_rows = _rated_contests(contest.event.league.preset, contests, rows)
    return arrays, rows["id"][rated_rows]


def _positions(ids: Ints, wanted: Ints) -> Ints:
    order = np.argsort(ids, kind="stable")
    return order[np.searchsorted(ids, wanted, sorter=order)]


def _floats(values: Sequence[float | None]) -> Floats:
    """None becomes NaN."""
    return np.fromiter(values, float, len(values))


def _integers(values: Sequence[int | None], blank: int = 0) -> Ints:
    return np.nan_to_num(_floats(values), nan=blank).astype(np.int64)


def _coded(values: Sequence[str], codes: dict[str, int]) -> Ints:
    return np.fromiter(map(codes.get, values, repeat(0)), np.int64, len(values))


def _category_bits(stated: Sequence[str], categories: Sequence[str]) -> Ints:
    return _coded(
        stated,
        {
            text: sum(1 << bit for bit, slug in enumerate(categories) if slug in text.split())
            for text in set(stated)
        },
    )


def _contest_columns(events: QuerySet[Event], contests: QuerySet[Contest]) -> dict[str, NDArray]:
    """A value per contest, in playing order."""
    fields = ("id", "date", "weight", "course_slug", "metres", "climb")
    event_ids, dates, weights, courses, metres, climbs = (
        zip(*found, strict=True) if (found := events.values_list(*fields)) else [()] * len(fields)
    )
    ids, of_event, order, elimination, neutral, kinds = fetch_columns(
        contests.order_by(), "id", "event_id", "order", "elimination", "neutral", "kind"
    )
    event = _positions(_integers(event_ids), _integers(of_event))
    columns: dict[str, NDArray] = {
        "id": _integers(ids),
        "event": _integers(of_event),
        "day": _integers([date.toordinal() for date in dates])[event],
        "weight": _floats(weights)[event],
        "course": _integers([course_number(slug) for slug in courses])[event],
        "metres": _floats(metres)[event],
        "climb": np.array(climbs, bool)[event],
        "elimination": np.array(elimination, bool),
        "neutral": np.array(neutral, bool),
        "kind": _coded(kinds, {kind: code for code, kind in enumerate(MATCH_KINDS)}),
    }
    playing = np.lexsort((columns["id"], _integers(order), event))
    return {name: values[playing] for name, values in columns.items()}


def _result_columns(
    results: QuerySet[Result], contests: dict[str, NDArray], categories: Sequence[str]
) -> dict[str, NDArray]:
    """A value per result, by contest and then by side."""
    fields = (
        *("id", "contest_id", "side", "competitor_id", "seconds", "place", "score"),
        *("position", "status", "rated", "club_id", "no_club", "categories"),
    )
    raw = dict(zip(fields, fetch_columns(results, *fields), strict=True))
    no_club = _coded(raw["no_club"], {Result.NoClub.BLANK.value: 1, Result.NoClub.UNATTACHED.value: 2})
    columns: dict[str, NDArray] = {
        "id": _integers(raw["id"]),
        "contest": _positions(contests["id"], _integers(raw["contest_id"])),
        "side": _integers(raw["side"]),
        "competitor": _integers(raw["competitor_id"], PLACEHOLDER),
        **{name: _floats(raw[name]) for name in ("seconds", "place", "score")},
        "position": _coded(raw["position"], {name: code for code, name in enumerate(POSITIONS)}),
        "counts": np.array(raw["rated"], bool) & (_coded(raw["status"], {"": 1}) == 1),
        "club": _integers(raw["club_id"], NO_CLUB),
        "blank": no_club == 1,
        "unattached": no_club == 2,
        "categories": _category_bits(raw["categories"], categories),
    }
    order = np.lexsort((columns["id"], columns["side"], columns["contest"]))
    return {name: values[order] for name, values in columns.items()}


def _entry_columns(season: Season, categories: Sequence[str]) -> dict[str, NDArray]:
    competitors, stated, clubs, members, promoted, relegated = fetch_columns(
        season.entries.all(), "competitor_id", "categories", "club_id", "member", "promoted", "relegated"
    )
    return {
        "competitor": _integers(competitors),
        "categories": _category_bits(stated, categories),
        "club": _integers(clubs, NO_CLUB),
        "member": _integers([None if member is None else 1 if member else -1 for member in members]),
        "promoted": _integers(promoted),
        "relegated": np.array(relegated, bool),
    }


def _side_starts(rows: dict[str, NDArray], chosen: Ints) -> Ints:
    contest, side = rows["contest"][chosen], rows["side"][chosen]
    changes = (np.diff(contest, prepend=-1) != 0) | (np.diff(side, prepend=-1) != 0)
    return np.append(np.flatnonzero(changes), len(chosen))


def _rated_contests(
    sport: Sport, contests: dict[str, NDArray], rows: dict[str, NDArray]
) -> tuple[Contests, Ints, Ints]:
    """The sides that have a place, and which of the contests and result rows they come from."""
    finishers = np.flatnonzero(rows["counts"] & (contests["weight"][rows["contest"]] > 0))
    starts = _side_starts(rows, finishers)
    first = finishers[starts[:-1]]
    places = place_sides(sport, rows["contest"][first], {name: rows[name][first] for name in sport.outcomes})

    placed = places != UNPLACED
    members, first = finishers[np.repeat(placed, np.diff(starts))], first[placed]
    played, sides = np.unique(rows["contest"][first], return_counts=True)
    arrays = Contests(
        side_start=starts_of(sides),
        member_start=starts_of(np.diff(starts)[placed]),
        place=places[placed],
        competitor=rows["competitor"][members],
        **{name: rows[name][first] for name in ("seconds", "score", "position")},
        **{name: values[played] for name, values in contests.items() if name != "id"},
    )
    return arrays, played, members
