"""Debates as the pages show them. Nothing here holds a hidden speaker's name, address or team name."""

from collections import namedtuple
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.db import fetch_columns
from league.models import Contest, Event, League, Result
from league.places import place_results
from ratings.engine.replay import season_method
from ratings.methods import build
from ratings.methods.arrays import PLACEHOLDER, POSITIONS, Contests, Floats, Steps, starts_of
from ratings.methods.base import Method
from ratings.methods.elo import EloMethod
from ratings.pages.formats import ordinal
from ratings.pages.links import name_of
from ratings.pages.results import contest_name
from ratings.reports.names import public_names
from ratings.reports.showings import Showings

_Row = namedtuple(
    "_Row",
    "id contest_id side competitor_id team position status place rated "
    "step__before step__after step__spread_before step__spread_after step__played",
)
Step = tuple[float, float, float, float, int]  # in the order of `Steps`


class Person(NamedTuple):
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

    @cached_property
    def stand_in(self) -> Step:
        """A placeholder's."""
        rating, spread = self.method.newcomer()
        return rating, rating, spread, spread, 0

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


def team_ratings(method: Method, teams: Sequence[Collection[float]]) -> Floats:
    """Each team's, given its speakers'."""
    if isinstance(method, EloMethod):
        ratings = np.array([rating for team in teams for rating in team], float)
        return method.team_ratings(ratings, starts_of([len(team) for team in teams]))
    return np.array([fmean(team) for team in teams])


def load_rooms(league: League, contests: QuerySet[Contest]) -> list[Room]:
    """In playing order, in a fixed number of queries."""
    rooms = _empty_rooms(league, contests.order_by())
    results = Result.objects.filter(contest__in=contests.order_by()).order_by("contest_id", "side", "id")
    rows = list(map(_Row._make, zip(*fetch_columns(results, *_Row._fields), strict=True)))
    people = _people({row.competitor_id for row in rows if row.competitor_id})
    secrets = _secret_teams(league, contests)
    places = dict(zip([row.id for row in rows], place_results(league.preset, rows), strict=True))
    for (contest_id, _side), group in groupby(rows, attrgetter("contest_id", "side")):
        room, side = rooms[contest_id], list(group)
        # A team is those who count. Only where no one does, as after a forfeit, is it everyone listed.
        side = [row for row in side if places[row.id]] or side
        speakers = [Speaker(people[row.competitor_id], row.id, _step(row, room)) for row in side]
        first = side[0]
        key = first.team or frozenset(row.competitor_id for row in side)
        name = "" if (room.event.pk, first.team) in secrets else first.team
        discreet = name != first.team or any(each.person.id and not each.person.slug for each in speakers)
        room.name = contest_name(room.name, discreet=discreet)
        room.teams.append(Team(name, key, first.position, first.status, places[first.id], speakers))
    for room in rooms.values():
        room.teams.sort(key=lambda team: team.place or np.inf)
    return [room for room in rooms.values() if room.teams]


def _step(row: _Row, room: Room) -> Step | None:
    if row.competitor_id is None:
        return room.stand_in
    return None if row.step__before is None else row[-5:]


def _empty_rooms(league: League, contests: QuerySet[Contest]) -> dict[int, Room]:
    """By id, in playing order."""
    events = {event.pk: event for event in Event.objects.filter(pk__in=contests.values("event_id"))}
    seasons = league.seasons.in_bulk({event.season_id for event in events.values()})
    methods = {pk: season_method(season) for pk, season in seasons.items()}
    sequence = {pk: n for n, pk in enumerate(events)}
    for event in events.values():
        event.season = seasons[event.season_id]
    rows = contests.values_list("event_id", "order", "id", "round", "name", "elimination")
    return {
        pk: Room(events[event], methods[events[event].season_id], stage, name, elimination)
        for event, _order, pk, stage, name, elimination in sorted(
            rows, key=lambda row: (sequence[row[0]], row[1:3])
        )
    }


def _people(ids: set[int]) -> dict[int | None, Person]:
    people: dict[int | None, Person] = {pk: Person(pk, *name) for pk, name in public_names(list(ids)).items()}
    return people | {None: Person(None, name_of(None))}


def _secret_teams(league: League, contests: QuerySet[Contest]) -> set[tuple[int, str]]:
    """Teams with a hidden member, who is as easily given away by a round that they sat out."""
    hidden = Result.objects.filter(competitor__in=league.competitors.hidden_ids())
    there = hidden.filter(contest__event__in=contests.order_by().values("event_id"))
    return set(there.values_list("contest__event_id", "team").distinct())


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


def showings_in(method: Method, rooms: Sequence[Room]) -> Showings:
    return Showings.of(method, *as_arrays([room for room in rooms if room.rated_teams]))
