"""A tournament: its field, its winners, its teams, its best performances, and its rooms a round at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from league.models import Event, League
from ratings.engine.keeping import once_per_version
from ratings.methods.base import Method
from ratings.pages.columns import ChangeColumn, Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Chips, Items, Section, Tile, Tiles, under
from ratings.pages.debating.cells import PeopleColumn, linked, shows_team, team_list, team_text
from ratings.pages.debating.finals import finals, reached, winners
from ratings.pages.debating.rooms import Person, Room, Team, load_rooms, showings_in, team_ratings
from ratings.pages.formats import ordinal
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.ladders import ranks
from ratings.reports.showings import Showings, has_performances

ROWS = 12


@dataclass
class Run:
    """One team's tournament."""

    name: str
    ratings: dict[Person, float] = field(default_factory=dict)  # each speaker's latest
    arrival: dict[Person, float] = field(default_factory=dict)
    at_break: dict[Person, float] = field(default_factory=dict)
    reached: str | None = None

    def add(self, room: Room, team: Team) -> None:
        for person, step in zip(team.people, team.steps, strict=True):
            self.arrival.setdefault(person, step[0])
            self.ratings[person] = step[1]
            if not room.elimination:
                self.at_break[person] = step[1]
        if room.elimination:
            self.reached = reached(room, team)


@dataclass
class Tournament:
    rooms: list[Room]

    @cached_property
    def showings(self) -> Showings:
        return showings_in(self.rooms[0].method, self.rooms)

    @cached_property
    def team_count(self) -> int:
        return len({team.key for room in self.rooms for team in room.teams})

    @cached_property
    def speakers(self) -> dict[int, Person]:
        people = {each.person for room in self.rooms for team in room.teams for each in team.speakers}
        return {person.id: person for person in people if person.id}

    @cached_property
    def runs(self) -> list[Run]:
        """Of the rated teams that have a named speaker."""
        runs: dict[object, Run] = {}
        for room in self.rooms:
            for team in room.rated_teams:
                if team.key not in runs:
                    runs[team.key] = Run(team.name)
                runs[team.key].add(room, team)
        return [run for run in runs.values() if any(person.id for person in run.ratings)]


@once_per_version(kept=2)
def _tournament(league: League, event: Event) -> Tournament:
    """Every round, order and page of its tables is another address, and each needs all its rooms."""
    return Tournament(load_rooms(league, event.contests.all()))


@dataclass(frozen=True)
class TeamRow:
    rank: int
    rank_at_break: int
    name: str | None
    people: list[Person]
    reached: str | None
    arrival: float
    at_break: float
    rating: float
    change: float


class TeamTable(Table):
    rank = PlaceColumn(_("Rank"))
    people = PeopleColumn(_("Team"), css="main")
    team = Column(_("Team name"), "name", visible=False)
    reached = Column(_("Reached"), css="wide")
    arrival = RatingColumn(_("On arrival"), css="wide muted")
    at_break = RatingColumn(_("After in-rounds"))
    rank_at_break = NumberColumn(_("Rank after in-rounds"), visible=False)
    rating = RatingColumn(_("After out-rounds"), css="strong")
    change = ChangeColumn(_("Change"), css="wide")

    def render_people(self, row: TeamRow) -> str:
        return under(under(linked(self.owner, row.people), row.name), row.reached, "narrow")

    def render_at_break(self, row: TeamRow) -> str:
        moved = row.rank_at_break != row.rank
        return under(self.fmt.rating(row.at_break), moved and ordinal(row.rank_at_break))


@dataclass(frozen=True)
class SpeakerRow:
    rank: int
    speaker: Person
    debates: int
    performance: float
    rating: float
    change: float


class PerformanceTable(Table):
    rank = PlaceColumn(_("Rank"))
    speaker = PersonColumn(_("Speaker"), css="main")
    debates = NumberColumn(_("Debates"), css="wide")
    performance = RatingColumn(_("Performance"), css="strong")
    rating = RatingColumn(_("New rating"), css="wide")
    change = ChangeColumn(_("Change"))


class RoomTable(Table):
    room = Column(_("Room"), "name", css="room")
    strength = RatingColumn(_("Strength"), css="wide")
    teams = Column(_("Teams, with their change and their rating beforehand"), orderable=False)

    def value_teams(self, room: Room) -> str:
        return "; ".join(team_text(room, team) for team in room.teams)

    def value_strength(self, room: Room) -> float | None:
        """Where only one team's rating is private, the mean would give it away."""
        private = [team for team in room.teams if not shows_team(self.owner, team.people, room.event.season)]
        return None if len(private) == 1 else room.strength

    def render_room(self, room: Room) -> str:
        strength = self.value_strength(room)
        detail = strength is not None and _("strength {}").format(self.fmt.rating(strength))
        return under(room.name or _("Room"), detail, "narrow")

    def render_teams(self, room: Room) -> str:
        changes = {
            team: fmean(moves)
            for team in room.rated_teams
            if shows_team(self.owner, team.people, room.event.season)
            and (moves := [each.change for each in team.speakers if each.change is not None])
        }
        return team_list(self.owner, room, room.teams, changes)


def tournament_sections(page: Page, event: Event) -> Iterator[Any]:
    tournament = _tournament(page.league, event)
    if not tournament.rooms:
        return
    yield _tiles(page, tournament)
    if won := winners(page, finals(tournament.rooms)):
        yield Section(_("Winners"), Items(won))
    if tournament.runs:
        yield _teams_section(page, event, tournament)
        if has_performances(event.season):
            yield _performance_section(page, event, tournament)
    yield _rooms_section(page, tournament.rooms)


def _tiles(page: Page, tournament: Tournament) -> Tiles:
    strength = [
        Tile(_("Field strength"), page.fmt.rating(mean), _("mean rating on arrival"))
        for _event, _speakers, mean in tournament.showings.strengths()
    ]
    return Tiles(
        *strength,
        Tile(_("Teams"), tournament.team_count),
        Tile(_("Speakers"), len(tournament.speakers)),
        Tile(_("Rooms"), len(tournament.rooms), anchor("#rooms", _("round by round"))),
    )


def _teams_section(page: Page, event: Event, tournament: Tournament) -> Section:
    rooms = tournament.rooms
    shown = [run for run in tournament.runs if shows_team(page, run.ratings, event.season)]
    rows = _team_rows(rooms[0].method, shown)
    no_break = not any(room.elimination for room in rooms)
    unused = ("reached", "rating", "rank_at_break") if no_break else ()
    note = str(_("Ranked by rating, which is not the order of the tab."))
    if len(shown) < len(tournament.runs):
        note = f"{note} {_('Teams with a speaker whose rating is not public are left out.')}"
    table = TeamTable(page, rows, _("Teams by rating"), name="teams", per_page=ROWS, exclude=unused)
    return Section(_("Teams by rating"), table, note=note)


def _team_rows(method: Method, runs: Sequence[Run]) -> list[TeamRow]:
    stages = [
        stage.values() for run in runs for stage in (run.arrival, run.arrival | run.at_break, run.ratings)
    ]
    ratings = team_ratings(method, stages).reshape(-1, 3)
    _arrival, at_break, final = ratings.T
    places = zip(ranks(final).tolist(), ranks(at_break).tolist(), strict=True)
    rows = [
        TeamRow(
            *place, run.name or None, list(run.ratings), run.reached, before, midway, after, after - before
        )
        for run, place, (before, midway, after) in zip(runs, places, ratings.tolist(), strict=True)
    ]
    return sorted(rows, key=lambda row: row.rank)


def _performance_section(page: Page, event: Event, tournament: Tournament) -> Section:
    everyone = tournament.showings
    public = np.array([page.shows_rating(pk, event.season) for pk in everyone.competitor.tolist()])
    shown = everyone.select(public & ~np.isnan(everyone.performance))
    rank = ranks(shown.performance)
    columns = (rank, shown.competitor, shown.contests, shown.performance, shown.before, shown.after)
    rows = [
        SpeakerRow(place, tournament.speakers[pk], debates, performance, after, after - before)
        for place, pk, debates, performance, before, after in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]
    rows.sort(key=lambda row: row.rank)
    table = PerformanceTable(page, rows, _("Performance ratings"), name="performances", per_page=ROWS)
    note = _("The level that each speaker debated at here, judged by whom they beat and lost to.")
    return Section(_("Performance ratings"), table, note=note)


def _rooms_section(page: Page, rooms: Sequence[Room]) -> Section:
    rounds = {str(number): name for number, name in enumerate(dict.fromkeys(r.round for r in rooms), 1)}
    asked = page.request.GET.get("round", "")
    chosen = asked if asked in rounds else "1"
    links = {
        number: Link(name or _("Debates"), f"{page.request.path}?round={number}#rooms")
        for number, name in rounds.items()
    }
    held = [room for room in rooms if room.round == rounds[chosen]]
    table = RoomTable(page, held, links[chosen].label, name="rooms", per_page=ROWS)
    if not table.order_by:
        table.order_by = ["-strength"]
    chips = Chips(_("Rounds"), list(links.values()), links[chosen].url) if len(links) > 1 else None
    note = _("A room’s strength is the mean rating of its speakers beforehand.")
    return Section(_("Rooms"), chips, table, note=note, anchor="rooms")
