"""Events, their results, and why one result moved a rating."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any

from ninja import Path, Query, Router
from pydantic import BaseModel, Field

from league import models
from ratings.api.endpoints import Paged, Paging, SeasonSlug, endpoint, in_season
from ratings.api.mentions import Event, Named, Person, event_of, named, person
from ratings.api.urls import LeagueRequest
from ratings.pages import exchanges
from ratings.pages.results import ResultRow, contest_name, result_rows

router = Router(tags=["Events"])

MAX_ID = 2**63 - 1


class Move(BaseModel):
    """A rating either side of one result."""

    before: float
    after: float
    change: float


def move(before: float | None, after: float | None) -> Move | None:
    return (
        None if before is None or after is None else Move(before=before, after=after, change=after - before)
    )


class Outcome(BaseModel):
    id: int = Field(description="For /results/{result}, which explains the change of rating.")
    place: int | None
    status: str = Field(description="DNS, DNF or DQ. Blank for a finisher.")
    rated: bool
    seconds: float | None
    score: float | None
    rating: Move | None = Field(description="Null where it is unrated, or the rating is not public.")


class Result(Outcome):
    competitor: Person
    side: int = Field(description="Team-mates share a number. In a match, the home side is 0.")
    club: str
    team: str
    note: str


class Contest(BaseModel):
    """A race, a room, a match or a game."""

    round: str
    name: str
    elimination: bool
    neutral: bool
    results: list[Result]


class Events(Paged[Event]):
    season: Named


class EventResults(Paged[Contest]):
    season: Named
    event: Event


class Opponent(BaseModel):
    members: list[Person]
    place: int | None
    rating: float | None = Field(description="Their mean beforehand, if it is public.")
    expected: float | None = Field(
        description="The score expected against them, out of 1, if that is public."
    )
    actual: float
    points: float = Field(description="These add up to the change.")
    certainty: float = Field(
        description="The part of the points that came from the rating growing more certain."
    )


class Explanation(BaseModel):
    competitor: Person
    event: Event
    rating: Move | None = Field(
        description="Null where it is unrated, not public, or still being worked out."
    )
    opponents: list[Opponent]


@endpoint(router, "/leagues/{league}/events", Events)
def list_events(
    request: LeagueRequest, league: str, paging: Query[Paging], season: SeasonSlug = ""
) -> dict[str, Any]:
    """A season’s events, held and to come, in playing order."""
    page = in_season(request, season)
    events = page.season.events.all()
    items = [event_of(page, event) for event in events[paging.window]]
    return paging.around(request, events.count(), items) | {"season": named(page.season)}


@endpoint(router, "/leagues/{league}/events/{event}", EventResults)
def get_event(request: LeagueRequest, league: str, event: str, paging: Query[Paging]) -> dict[str, Any]:
    """An event’s results, with ratings.

    The items are its contests, each with all of its results.
    """
    page = request.page
    found = page.find_event(event)
    contests = list(found.contests.values("id", "round", "name", "elimination", "neutral")[paging.window])
    results = defaultdict(list)
    for row in result_rows(page, models.Result.objects.filter(contest__in=[each["id"] for each in contests])):
        results[row.contest_id].append(row)
    items = [_contest(each, results[each["id"]]) for each in contests]
    about = {"season": named(page.season), "event": event_of(page, found)}
    return paging.around(request, found.contests.count(), items) | about


def _contest(facts: Mapping[str, Any], rows: list[ResultRow]) -> Contest:
    name = contest_name(facts["name"], discreet=any(row.discreet for row in rows))
    return Contest.model_validate({**facts, "name": name, "results": [_result(row) for row in rows]})


def _result(row: ResultRow) -> Result:
    described: dict[str, Any] = {"competitor": person(row.who), "rating": move(row.before, row.after)}
    return Result(**{name: getattr(row, name) for name in Result.model_fields.keys() - described} | described)


@endpoint(router, "/leagues/{league}/results/{result}", Explanation)
def explain_result(
    request: LeagueRequest, league: str, result: Annotated[int, Path(ge=1, le=MAX_ID)]
) -> Explanation:
    """Why a rating moved: the points won from, or lost to, each opponent."""
    page = request.page
    found = exchanges.find_result(page, result)
    explained = exchanges.explain_result(page, found)
    return Explanation(
        competitor=person(found.competitor),
        event=event_of(page, found.contest.event),
        rating=move(explained.step.before, explained.step.after) if explained else None,
        opponents=[
            Opponent.model_validate(vars(each) | {"members": [person(member.who) for member in each.members]})
            for each in (explained.opponents if explained else [])
        ],
    )
