"""Debates as the pages show them. Nothing here holds a hidden speaker's name, address or team name."""

from collections import namedtuple
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from statistics import fmean

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.db import fetch_columns
from league.models import Contest, Event, Result
from league.models.people import public_name
from league.places import place_results
from ratings.engine.replay import season_method
from ratings.methods import build
from ratings.methods.arrays import PLACEHOLDER, POSITIONS, Contests, Steps
from ratings.methods.base import Method
from ratings.methods.elo import EloMethod
from ratings.pages.formats import ordinal
from ratings.pages.links import name_of
from ratings.pages.page import Page
from ratings.reports.careers import Outings, outings_of

_Row = namedtuple(
    "_Row",
    "id contest_id side competitor_id team position status place rated "
    "step__before step__after step__spread_before step__spread_after step__played",
)
Step = tuple[float, float, float, float, int]  # in the order of `Steps`


@dataclass(frozen=True, slots=True)
class Person:
    id: int | None  # None for a placeholder
    name: str
    slug: str = ""


@dataclass(slots=True, eq=False)
class Speaker:
    person: Person
    result_id: int
    step: Step | None  # None where the result is not rated, or not yet

    @property
    def change(self) -> float | None:
        return self.step[1] - self.step[0] if self.step and self.person.id else None


@dataclass(slots=True, eq=False)
class Team:
    name: str  # blank if it has none, or it could give someone away
    key: object  # equal for one team throughout a tournament
    position: str
    status: str
    place: int | None
    speakers: list[Speaker]

    @property
    def people(self) -> list[Person]:
        return [speaker.person for speaker in self.speakers]

    @property
    def steps(self) -> list[Step]:
        return [speaker.step for speaker in self.speakers if speaker.step]


@dataclass(eq=False)
class Room:
    event: Event
    method: Method
    round: str
    name: str
    elimination: bool
    teams: list[Team] = field(default_factory=list)  # best first

    @cached_property
    def rated_teams(self) -> list[Team]:
        """Those that have a place, once all their speakers have ratings."""
        placed = [team for team in self.teams if team.place]
        waiting = any(speaker.step is None for team in placed for speaker in team.speakers)
        return [] if waiting or self.event.cancelled or not self.event.weight else placed

    @property
    def strength(self) -> float | None:
        ratings = [step[0] for team in self.rated_teams for step in team.steps]
        return fmean(ratings) if ratings else None

    @property
    def winner(self) -> Team | None:
        """The team that came first alone."""
        first = [team for team in self.teams if team.place == 1]
        return first[0] if len(first) == 1 < len(self.teams) else None

    def seat_of(self, competitor_id: int) -> tuple[Team, Speaker] | None:
        seats = ((team, speaker) for team in self.teams for speaker in team.speakers)
        return next((seat for seat in seats if seat[1].person.id == competitor_id), None)

    def outcome(self, team: Team) -> str:
        places = [each.place for each in self.teams if each.place]
        if len(self.teams) == 1 and not team.status:
            return _("Bye")
        if not team.place:
            return team.status or _("No result")
        if len(set(places)) == 2 == len(places):
            return _("Won") if team.place == 1 else _("Lost")
        if self.elimination and len(set(places)) == 2:
            return _("Won") if team is self.winner else _("Advanced") if team.place == 1 else _("Eliminated")
        return ordinal(team.place)


def team_rating(method: Method, ratings: Sequence[float]) -> float:
    if isinstance(method, EloMethod):
        return float(method.side_ratings(np.array(ratings)[:, None], np.array([0, len(ratings)])).item())
    return fmean(ratings)


def load_rooms(page: Page, contests: QuerySet[Contest]) -> list[Room]:
    """In playing order, in a fixed number of queries."""
    contests = contests.order_by()
    events = Event.objects.filter(pk__in=contests.values("event_id"))
    results = Result.objects.filter(contest__in=contests)
    rooms, stand_ins = _empty_rooms(page, events, contests)
    people, secrets = _people(page, results), _secret_teams(page, events)
    columns = fetch_columns(results.order_by("contest_id", "side", "id"), *_Row._fields)
    rows = list(map(_Row._make, zip(*columns, strict=True)))
    places = dict(zip(columns[0], place_results(page.league.preset, rows), strict=True))
    for (contest_id, _side), group in groupby(rows, attrgetter("contest_id", "side")):
        room, side = rooms[contest_id], list(group)
        # A team is those who count. Only where no one does, as after a forfeit, is it everyone listed.
        side = [row for row in side if places[row.id]] or side
        stand_in, first = stand_ins[room.event.season_id], side[0]
        speakers = [
            Speaker(people[row.competitor_id], row.id, _step(row) if row.competitor_id else stand_in)
            for row in side
        ]
        key = first.team or frozenset(row.competitor_id for row in side)
        name = "" if (room.event.pk, first.team) in secrets else first.team
        if name != first.team or any(each.person.id and not each.person.slug for each in speakers):
            room.name = ""  # it may be named after who is in it
        room.teams.append(Team(name, key, first.position, first.status, places[first.id], speakers))
    for room in rooms.values():
        room.teams.sort(key=lambda team: team.place or np.inf)
    return [room for room in rooms.values() if room.teams]


def _step(row: _Row) -> Step | None:
    return None if row.step__before is None else row[-5:]


def _empty_rooms(
    page: Page, events: QuerySet[Event], contests: QuerySet[Contest]
) -> tuple[dict[int, Room], dict[int, Step]]:
    """The rooms by id, and for each season the step of a placeholder."""
    seasons, held = {season.pk: season for season in page.seasons}, {event.pk: event for event in events}
    methods = {pk: season_method(seasons[pk]) for pk in {event.season_id for event in held.values()}}
    newcomers = {pk: method.newcomer() for pk, method in methods.items()}
    sequence = {pk: n for n, pk in enumerate(held)}
    for event in held.values():
        event.season = seasons[event.season_id]
    rows = contests.values_list("event_id", "order", "id", "round", "name", "elimination")
    rooms = {
        pk: Room(held[event], methods[held[event].season_id], stage, name, elimination)
        for event, _order, pk, stage, name, elimination in sorted(
            rows, key=lambda r: (sequence[r[0]], r[1:3])
        )
    }
    return rooms, {pk: (rating, rating, spread, spread, 0) for pk, (rating, spread) in newcomers.items()}


def _people(page: Page, results: QuerySet[Result]) -> dict[int | None, Person]:
    found = page.league.competitors.filter(pk__in=results.values("competitor_id")).order_by()
    people: dict[int | None, Person] = {
        pk: Person(pk, public_name(name, hidden=hidden), "" if hidden else slug)
        for pk, name, slug, hidden in found.values_list("id", "name", "slug", "hidden")
    }
    return people | {None: Person(None, name_of(None))}


def _secret_teams(page: Page, events: QuerySet[Event]) -> set[tuple[int, str]]:
    """Teams with a hidden member, who is as easily given away by a round that they sat out."""
    hidden = Result.objects.filter(competitor__in=page.league.competitors.filter(hidden=True))
    return set(hidden.filter(contest__event__in=events).values_list("contest__event_id", "team").distinct())


def as_arrays(rooms: Sequence[Room]) -> tuple[Contests, Steps]:
    """Rated rooms as the methods see them, with competitors numbered by their ids."""
    contests = [
        build.Contest(
            sides=[[each.person.id or PLACEHOLDER for each in team.speakers] for team in room.rated_teams],
            places=[team.place or 0 for team in room.rated_teams],
            positions=[team.position if team.position in POSITIONS else "" for team in room.rated_teams],
            event=room.event.pk,
            weight=room.event.weight,
            elimination=room.elimination,
        )
        for room in rooms
    ]
    steps = np.array([step for room in rooms for team in room.rated_teams for step in team.steps])
    before, after, spread_before, spread_after, played = steps.reshape(-1, 5).T
    return build.build_contests(contests), Steps(
        before, after, spread_before, spread_after, played.astype(int)
    )


def outings_in(method: Method, rooms: Sequence[Room]) -> Outings:
    contests, steps = as_arrays([room for room in rooms if room.rated_teams])
    return outings_of(method, contests, steps.before, steps.after)
