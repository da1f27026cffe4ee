"""The leaderboard and the points series."""

import datetime as dt
from typing import Annotated, Any, Literal

from django.http import Http404
from django.utils.translation import gettext as _
from django_tables2.utils import OrderBy
from ninja import Query, Router, Schema
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from league.db import fetch_by_id
from league.models import Event
from ratings.api.endpoints import Paged, Paging, SeasonSlug, endpoint, in_season
from ratings.api.mentions import Named, Person, named, person
from ratings.api.urls import LeagueRequest
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.leaderboard.table import StandingRows
from ratings.pages.page import Page
from ratings.pages.points.filters import PointsFilter
from ratings.pages.points.views import how_scored
from ratings.reports import standings
from ratings.reports.points import PointsRow, has_points

router = Router(tags=["Standings"])

SORTS = "rank|name|club|rating|change|movement|events|career_events"


class Groups(Schema):
    """These describe the filters. The pages' own form reads them."""

    q: str = Field("", max_length=100, description="Part of a name. Ranks stay as they were.")
    category: str = Field("", max_length=60, description="A category’s slug.")
    membership: Literal["", "club", "guest"] = Field("", description="Of the league’s home club.")
    club: str = Field("", max_length=200, description="A club’s slug.")
    region: str = Field("", max_length=100, description="A region, as the clubs have it.")


class StandingsFilters(Groups):
    eligible: Literal["", "yes", "no"] = Field("", description="Has done enough events for a title.")
    min_events: int = Field(
        0, ge=0, le=1_000_000, description="Events in their career, where ratings carry over."
    )
    after: str = Field("", max_length=100, description="An event’s slug: the list as it stood after it.")
    on: dt.date | None = Field(None, description="The list as it stood at the end of this day.")


class PointsFilters(Groups):
    separately: bool = Field(False, description="Score the chosen group as if no one else had taken part.")


class Standing(BaseModel):
    rank: int | None = Field(description="Within the chosen group. Null for someone who is off the list.")
    competitor: Person
    club: Named | None
    member: bool = Field(description="Of the league’s home club.")
    categories: list[Named]
    rating: float
    spread: float = Field(description="The rating’s uncertainty; 0 where the method has none.")
    change: float | None = Field(description="In their latest event this season.")
    movement: int | None = Field(description="Places gained in the latest event. Null for a new entry.")
    peak: float | None
    events: int = Field(description="This season.")
    career_events: int
    eligible: bool
    last_date: dt.date | None


class Standings(Paged[Standing]):
    season: Named
    date: dt.date = Field(description="The day that the list is for.")


class Score(BaseModel):
    event: str = Field(description="The event’s slug.")
    points: float
    counts: bool = Field(description="False for a dropped score.")


class PointsStanding(BaseModel):
    place: int | None = Field(description="Null until they have done enough events.")
    competitor: Person
    club: Named | None
    categories: list[Named]
    total: float
    wins: int
    events_needed: int
    scores: list[Score]


class Points(Paged[PointsStanding]):
    season: Named
    scoring: str = Field(description="How the series is scored, in a few sentences.")


class ClubPoints(BaseModel):
    place: int
    club: Named
    total: float
    competitors: int
    scorers: list[Person]


def standing_of(row: standings.Standing, rank: int | None) -> Standing:
    described = {"rank": rank, **_identity(row)}
    return Standing(
        **{name: getattr(row, name) for name in Standing.model_fields.keys() - described} | described
    )


def _identity(row: standings.Standing) -> dict[str, Any]:
    return {
        "competitor": person(row),
        "club": named(row.club) if row.club else None,
        "categories": list(map(named, row.categories)),
    }


def _check(filters: LeaderboardFilter, asked: Groups) -> None:
    """A page ignores a filter that it cannot apply. A program is better told."""
    used = asked.model_dump(exclude_defaults=True)
    causes = [f"{name}: {' '.join(errors)}" for name, errors in filters.form.errors.items()]
    causes += [
        _("{}: This league has no such filter.").format(name) for name in used if name not in filters.filters
    ]
    if causes:
        raise HttpError(422, " ".join(causes))


@endpoint(router, "/leagues/{league}/standings", Standings)
def get_standings(
    request: LeagueRequest,
    league: str,
    asked: Query[StandingsFilters],
    paging: Query[Paging],
    season: SeasonSlug = "",
    sort: Annotated[
        str,
        Query(
            pattern=f"^-?({SORTS})$", description=f"One of {SORTS.replace('|', ', ')}. A minus reverses it."
        ),
    ] = "rank",
) -> dict[str, Any]:
    """The leaderboard.

    Filtering by group ranks afresh within it.
    """
    page = in_season(request, season)
    filters = LeaderboardFilter(page)
    _check(filters, asked)
    rows = StandingRows(filters.standings)
    rows.order_by([] if sort == "rank" else [OrderBy(sort)])
    items = [standing_of(row, row.rank) for row in rows[paging.window]]
    return paging.around(request, len(rows), items) | {
        "season": named(page.season),
        "date": filters.everyone.date,
    }


def _points_filter(page: Page, asked: PointsFilters) -> PointsFilter:
    if not has_points(page.season):
        raise Http404
    filters = PointsFilter(page)
    _check(filters, asked)
    return filters


@endpoint(router, "/leagues/{league}/points", Points)
def get_points(
    request: LeagueRequest,
    league: str,
    asked: Query[PointsFilters],
    paging: Query[Paging],
    season: SeasonSlug = "",
) -> dict[str, Any]:
    """The points series.

    A season without one gives 404.
    """
    page = in_season(request, season)
    series = _points_filter(page, asked).series
    rows = series[paging.window]
    slugs = dict(
        fetch_by_id(Event, list({each.event_id for row in rows for each in row.scores}), "id", "slug")
    )

    def item(row: PointsRow) -> PointsStanding:
        scores = [
            Score(event=slugs[each.event_id], points=each.points, counts=each.counts)
            for each in row.scores
            if each.event_id in slugs  # a deleted event scores until the recompute lands
        ]
        figures = {name: getattr(row, name) for name in ("place", "total", "wins", "events_needed")}
        return PointsStanding(**figures, **_identity(row.who), scores=scores)

    listed = paging.around(request, len(series), list(map(item, rows)))
    return listed | {"season": named(page.season), "scoring": how_scored(page)}


@endpoint(router, "/leagues/{league}/points/clubs", Paged[ClubPoints])
def list_club_points(
    request: LeagueRequest,
    league: str,
    asked: Query[PointsFilters],
    paging: Query[Paging],
    season: SeasonSlug = "",
) -> dict[str, Any]:
    """The points series by club.

    Each club scores the totals of its best three competitors.
    """
    clubs = _points_filter(in_season(request, season), asked).group.clubs()
    items = [
        ClubPoints(
            place=row.place,
            club=named(row.club),
            total=row.total,
            competitors=row.competitors,
            scorers=list(map(person, row.scorers)),
        )
        for row in clubs[paging.window]
    ]
    return paging.around(request, len(clubs), items)
