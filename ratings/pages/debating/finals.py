"""How far teams went in the out-rounds, and who won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from league.models import Contest, Event
from ratings.pages.components import Item, Items, under
from ratings.pages.debating.cells import linked, team_list
from ratings.pages.debating.rooms import Room, Team, load_rooms
from ratings.pages.page import Page


def reached(room: Room, team: Team) -> str:
    name = room.round or _("Out-round")
    return _("Won {round}").format(round=name) if team is room.winner else name


def finals(rooms: Sequence[Room]) -> list[Room]:
    """Strongest first. A final is an out-round of one room, whose winner debates no more."""
    out_rounds = [room for room in rooms if room.elimination]
    sizes = Counter(room.round for room in out_rounds)
    last_room = {team.key: room for room in out_rounds for team in room.teams}
    lone = [room for room in out_rounds if sizes[room.round] == 1]
    return _strongest_first([room for room in lone if room.winner and last_room[room.winner.key] is room])


def _strongest_first(rooms: Sequence[Room]) -> list[Room]:
    return sorted(rooms, key=lambda room: -(room.strength or 0))


def winners(page: Page, rooms: Sequence[Room]) -> list[Item]:
    return [Item(linked(page, team.people), room.round, team.name) for room in rooms if (team := room.winner)]


def tournament_summary(page: Page, event: Event) -> Iterator[object]:
    """Its strongest final and the winners of the others, or failing those the top room of its last round."""
    if rooms := finals(load_rooms(page.league, event.contests.filter(elimination=True))):
        yield rooms[0].round
        yield team_list(page, rooms[0], rooms[0].teams, {})
        if rooms[1:]:
            yield Items(winners(page, rooms[1:]))
    elif last := event.contests.last():
        for room in _strongest_first(load_rooms(page.league, event.contests.filter(round=last.round)))[:1]:
            yield _("The strongest room of the last round")
            yield team_list(page, room, room.teams, {})


def headlines(page: Page, events: Sequence[Event]) -> list[str]:
    """Who won the strongest final of each."""
    rooms = load_rooms(page.league, Contest.objects.filter(event__in=events, elimination=True))
    won = {
        event: under(winner.label, winner.value)
        for event, held in groupby(rooms, lambda room: room.event)
        for winner in winners(page, finals(list(held))[:1])
    }
    return [won.get(event, "") for event in events]
