"""A tournament: its field, its winners, its teams, its best performances, and its rooms a round at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from league.models import Event
from ratings.pages.columns import ChangeColumn, Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Chips, Items, Section, Tile, Tiles, under
from ratings.pages.debating.cells import PeopleColumn, linked, shows_team, team_list, team_text
from ratings.pages.debating.finals import finals, reached, winners
from ratings.pages.debating.rooms import Person, Room, Team, load_rooms, outings_in, team_rating
from ratings.pages.formats import ordinal
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.careers import Outings, has_performances
from ratings.reports.standings import ranks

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
    rooms = load_rooms(page, event.contests.all())
    if not rooms:
        return
    outings = outings_in(rooms[0].method, rooms)
    yield _tiles(page, rooms, outings)
    if won := winners(page, finals(rooms)):
        yield Section(_("Winners"), Items(won))
    if len(outings.event):
        yield _teams_section(page, event, rooms)
        if has_performances(event.season):
            yield _performance_section(page, rooms, outings)
    yield _rooms_section(page, rooms)


def _tiles(page: Page, rooms: Sequence[Room], outings: Outings) -> Tiles:
    teams = [team for room in rooms for team in room.teams]
    strength = [
        Tile(_("Field strength"), page.fmt.rating(mean), _("mean rating on arrival"))
        for _event, _speakers, mean in outings.strengths()
    ]
    return Tiles(
        *strength,
        Tile(_("Teams"), len({team.key for team in teams})),
        Tile(_("Speakers"), len({each.person.id for team in teams for each in team.speakers} - {None})),
        Tile(_("Rooms"), len(rooms), anchor("#rooms", _("round by round"))),
    )


def _teams_section(page: Page, event: Event, rooms: Sequence[Room]) -> Section:
    runs: dict[object, Run] = {}
    for room in rooms:
        for team in room.rated_teams:
            runs.setdefault(team.key, Run(team.name)).add(room, team)
    named = [run for run in runs.values() if any(person.id for person in run.ratings)]
    shown = [run for run in named if shows_team(page, run.ratings, event.season)]
    rows = _team_rows(rooms[0], shown)
    no_break = not any(room.elimination for room in rooms)
    unused = ("reached", "rating", "rank_at_break") if no_break else ()
    note = str(_("Ranked by rating, which is not the order of the tab."))
    if len(shown) < len(named):
        note = f"{note} {_('Teams with a speaker whose rating is not public are left out.')}"
    table = TeamTable(page, rows, _("Teams by rating"), name="teams", per_page=ROWS, exclude=unused)
    return Section(_("Teams by rating"), table, note=note)


def _team_rows(room: Room, runs: Sequence[Run]) -> list[TeamRow]:
    stages = [(run.arrival, run.arrival | run.at_break, run.ratings) for run in runs]
    ratings = np.array([[team_rating(room.method, [*each.values()]) for each in stage] for stage in stages])
    _arrival, at_break, final = ratings.reshape(-1, 3).T
    places = zip(
        ranks(np.sort(final), final).tolist(), ranks(np.sort(at_break), at_break).tolist(), strict=True
    )
    rows = [
        TeamRow(
            *place, run.name or None, list(run.ratings), run.reached, before, midway, after, after - before
        )
        for run, place, (before, midway, after) in zip(runs, places, ratings.tolist(), strict=True)
    ]
    return sorted(rows, key=lambda row: row.rank)


def _performance_section(page: Page, rooms: Sequence[Room], outings: Outings) -> Section:
    people = {each.person.id: each.person for room in rooms for team in room.teams for each in team.speakers}
    shown = np.array([page.shows_rating(pk, rooms[0].event.season) for pk in outings.competitor.tolist()])
    rank = ranks(np.sort(outings.performance[shown & ~np.isnan(outings.performance)]), outings.performance)
    columns = (rank, outings.competitor, outings.contests, outings.performance, outings.before, outings.after)
    rows = [
        SpeakerRow(place, people[pk], debates, performance, after, after - before)
        for place, pk, debates, performance, before, after in zip(
            *(column[shown].tolist() for column in columns), strict=True
        )
        if not math.isnan(performance)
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
