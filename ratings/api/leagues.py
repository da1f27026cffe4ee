"""Leagues, their seasons and their titles."""

import datetime as dt
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from league import models
from ratings.api.endpoints import Paged, Paging, SeasonSlug, endpoint, in_season
from ratings.api.mentions import Named, Person, named, person
from ratings.api.urls import LeagueRequest
from ratings.engine.replay import season_method
from ratings.pages.page import Page
from ratings.reports import titles
from ratings.reports.points import has_points

router = Router(tags=["Leagues"])


class LeagueInBrief(BaseModel):
    slug: str
    name: str
    sport: str = Field(description="hill-climb, debating, football or games.")


class League(LeagueInBrief):
    url: str = Field(description="Its public front page.")
    home_club: Named | None
    categories: list[Named]
    latest_season: Named | None = Field(description="The one used where no season is asked for.")
    ratings_current: bool = Field(description="False while new results are still being rated.")


class Season(Named):
    starts: dt.date
    ends: dt.date
    closed: bool
    method: str = Field(description="The rating method’s key, such as speed-elo.")
    settings: dict[str, Any] = Field(description="The method’s settings, defaults included.")
    min_events: int = Field(description="Events needed to be eligible for a title.")
    public_top: int | None = Field(description="If set, only this many ratings are public.")
    has_points_series: bool


class Placing(BaseModel):
    place: int
    competitor: Person
    club: Named | None
    rating: float | None = Field(description="Null where it is not public.")
    events: int


class Title(BaseModel):
    name: str
    placings: list[Placing] = Field(description="The top three places. Empty when the title is vacant.")


class Champions(BaseModel):
    season: Named
    decided: bool = Field(description="False while the season is open, when these are the leaders.")
    titles: list[Title]


@endpoint(router, "/leagues", Paged[LeagueInBrief])
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The site’s leagues."""
    leagues = models.League.objects.order_by("name", "id").values("slug", "name", "sport")
    return paging.around(request, leagues.count(), list(leagues[paging.window]))


@endpoint(router, "/leagues/{league}", League)
def get_league(request: LeagueRequest, league: str) -> League:
    """One league."""
    page, found = request.page, request.page.league
    return League(
        slug=found.slug,
        name=found.name,
        sport=found.sport,
        url=page.absolute(page.links.home),
        home_club=named(found.home_club) if found.home_club else None,
        categories=list(map(named, found.categories.all())),
        latest_season=named(page.season) if page.seasons else None,
        ratings_current=not page.updating,
    )


@endpoint(router, "/leagues/{league}/seasons", Paged[Season])
def list_seasons(request: LeagueRequest, league: str, paging: Query[Paging]) -> dict[str, Any]:
    """Seasons and their rules, the latest first."""
    seasons = request.page.seasons[::-1]
    return paging.around(request, len(seasons), list(map(_season, seasons[paging.window])))


def _season(season: models.Season) -> Season:
    settings = vars(season_method(season).rules)
    derived = {"closed": season.closed, "settings": settings, "has_points_series": has_points(season)}
    return Season.model_validate(vars(season) | derived)


@endpoint(router, "/leagues/{league}/champions", Champions)
def get_champions(request: LeagueRequest, league: str, season: SeasonSlug = "") -> Champions:
    """Who holds, or leads, each of a season’s titles."""
    page = in_season(request, season)
    return _champions(page, page.season, titles.season_titles(page.standings))


@endpoint(router, "/leagues/{league}/honours", Paged[Champions])
def list_honours(request: LeagueRequest, league: str, paging: Query[Paging]) -> dict[str, Any]:
    """The champions of every closed season, the latest first."""
    closed = [season for season in reversed(request.page.seasons) if season.closed]
    recorded = titles.recorded_titles(closed[paging.window])
    items = [_champions(request.page, season, recorded[season.pk]) for season in closed[paging.window]]
    return paging.around(request, len(closed), items)


def _champions(page: Page, season: models.Season, held: list[titles.Title]) -> Champions:
    def placing(each: titles.Placing) -> Placing:
        return Placing(
            place=each.place,
            competitor=person(each),
            club=named(each.club) if each.club else None,
            rating=each.rating if page.shows_rating(each.competitor_id, season) else None,
            events=each.events,
        )

    listed = [Title(name=title.name, placings=list(map(placing, title.placings))) for title in held]
    return Champions(season=named(season), decided=season.closed, titles=listed)
