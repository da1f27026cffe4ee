"""Competitors, their histories, and their chances against one another."""

from typing import Annotated, Any

from django.http import Http404
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from league import models
from ratings.api.endpoints import Paged, Paging, SeasonSlug, endpoint, in_season
from ratings.api.events import Outcome, move
from ratings.api.mentions import Event, Named, Person, event_of, named, person
from ratings.api.standings import Standing, standing_of
from ratings.api.urls import LeagueRequest
from ratings.methods.weng_lin import WengLin
from ratings.pages.own_results import results_of
from ratings.pages.page import Page
from ratings.pages.profiles import find_competitor
from ratings.pages.results import placed
from ratings.reports.matchups import MAX_SIDES, NEWCOMER, Matchups, lineups
from ratings.reports.register import people_named

router = Router(tags=["Competitors"])


class Honour(BaseModel):
    season: Named
    title: str
    place: int


class Profile(Person):
    url: str = Field(description="Their public page.")
    season: Named
    standing: Standing | None = Field(
        description="Null where they have no rating that season, or it is not public."
    )
    honours: list[Honour]


class Outing(Outcome):
    season: Named
    event: Event
    round: str


class Member(Person):
    rating: float
    spread: float


class Side(BaseModel):
    members: list[Member]
    win: float = Field(description="The true chance of finishing first outright.")
    pairwise_share: float | None = Field(
        description="OpenSkill’s predict_win. It cannot exceed 2 / sides, so it is no chance of winning. "
        "Null under any method but Weng-Lin."
    )


class Chances(BaseModel):
    season: Named
    sides: list[Side]
    draw: float = Field(description="With every side’s win, this adds up to 1.")


@endpoint(router, "/leagues/{league}/competitors", Paged[Person])
def list_competitors(
    request: LeagueRequest,
    league: str,
    paging: Query[Paging],
    q: Annotated[str, Query(max_length=100, description="Part of a name.")] = "",
) -> dict[str, Any]:
    """Everyone who is named in public, from any season, by name."""
    ids = people_named(request.page.league, q.split())
    people = models.Competitor.objects.filter(pk__in=ids[paging.window].tolist())
    return paging.around(request, len(ids), list(people.values("slug", "name")))


def _find(page: Page, slug: str) -> models.Competitor:
    if who := find_competitor(page, slug):
        return who
    raise Http404


@endpoint(router, "/leagues/{league}/competitors/{competitor}", Profile)
def get_competitor(request: LeagueRequest, league: str, competitor: str, season: SeasonSlug = "") -> Profile:
    """One competitor’s standing and honours."""
    page = in_season(request, season)
    who = _find(page, competitor)
    row = page.standings.of(who.pk) if page.shows_rating(who.pk) else None
    records = who.honours.select_related("season").order_by("-season__starts", "order")
    return Profile(
        slug=who.slug,
        name=who.name,
        url=page.absolute(page.links.profile(who)),
        season=named(page.season),
        standing=standing_of(row, row.overall_rank) if row else None,
        honours=[Honour(season=named(each.season), title=each.title, place=each.place) for each in records],
    )


@endpoint(router, "/leagues/{league}/competitors/{competitor}/history", Paged[Outing])
def list_history(
    request: LeagueRequest, league: str, competitor: str, paging: Query[Paging]
) -> dict[str, Any]:
    """One competitor’s results and ratings in every season, the latest first."""
    page = request.page
    who = _find(page, competitor)
    results = results_of(who)
    shown = list(results.select_related("contest__event__season")[paging.window])
    rivals = models.Result.objects.filter(contest__in=[result.contest_id for result in shown])
    places = {each.id: place for each, place in placed(page, rivals)}

    def outing(result: models.Result) -> Outing:
        event = result.contest.event
        step = getattr(result, "step", None) if page.shows_rating(who.pk, event.season) else None
        described = {
            "place": places[result.pk],
            "rating": move(step.before, step.after) if step else None,
            "season": named(event.season),
            "event": event_of(page, event),
            "round": result.contest.round,
        }
        return Outing.model_validate(vars(result) | described)

    return paging.around(request, results.count(), list(map(outing, shown)))


@endpoint(router, "/leagues/{league}/chances", Chances)
def get_chances(
    request: LeagueRequest,
    league: str,
    side: Annotated[
        list[str],
        Query(
            min_length=2,
            max_length=MAX_SIDES,
            description=f"Once a side: its members’ slugs or names, with commas. {NEWCOMER} is a newcomer.",
        ),
    ],
    neutral: Annotated[
        bool, Query(description="In football, the first side is at home unless this is set.")
    ] = False,
    season: SeasonSlug = "",
) -> Chances:
    """Who would win among sides of your choosing, on the latest ratings."""
    page = in_season(request, season)
    matchups = Matchups(page.standings)
    try:
        picks = matchups.sides([[name.strip() for name in each.split(",") if name.strip()] for each in side])
        chances = matchups.chances(lineups(picks), neutral=neutral)
    except ValueError as error:
        raise HttpError(422, str(error)) from error
    method = matchups.method
    shares = (
        method.pairwise_share(lineups(picks)).tolist() if isinstance(method, WengLin) else [None] * len(picks)
    )
    sides = [
        Side(
            members=[
                Member(**dict(person(pick)), rating=pick.rating, spread=pick.spread) for pick in members
            ],
            win=win,
            pairwise_share=share,
        )
        for members, win, share in zip(picks, chances.win.tolist(), shares, strict=True)
    ]
    return Chances(season=named(page.season), sides=sides, draw=chances.draw)
