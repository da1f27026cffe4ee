"""A speaker's career: their tournaments, their partners, and every room they have been in."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _

from league.models import Competitor, Contest, Event
from ratings.pages import formats
from ratings.pages.columns import (
    ChangeColumn,
    Column,
    DateColumn,
    EventColumn,
    NumberColumn,
    PersonColumn,
    RatingColumn,
)
from ratings.pages.components import Item, Items, Section, Tile, Tiles, under
from ratings.pages.debating.cells import PeopleColumn, team_list, team_text
from ratings.pages.debating.finals import reached
from ratings.pages.debating.rooms import Person, Room, Speaker, Team, as_arrays, load_rooms, showings_in
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.tables import Table

ROWS = 10


@dataclass
class Debate:
    """One room, from the speaker's seat."""

    room: Room
    team: Team
    speaker: Speaker
    change: float | None  # None unless it is rated and public

    @property
    def partners(self) -> list[Person]:
        return [each.person for each in self.team.speakers if each is not self.speaker]

    @property
    def opponents(self) -> list[Team]:
        return [team for team in self.room.teams if team is not self.team]

    @cached_property
    def points(self) -> dict[Team, float]:
        """What they won from each other team."""
        if self.change is None:
            return {}
        teams = self.room.rated_teams
        member = [each for team in teams for each in team.speakers].index(self.speaker)
        exchanges = self.room.method.explain(*as_arrays([self.room]), member)
        # After a correction the stored change is the old one, until the recompute lands.
        adds_up = math.isclose(sum(each.points for each in exchanges), self.change, abs_tol=1e-6)
        return {teams[each.opponent]: each.points for each in exchanges} if adds_up else {}


@dataclass(frozen=True)
class Appearance:
    event: Event
    partners: list[Person]
    debates: int
    reached: str | None
    performance: float | None
    change: float | None


@dataclass(frozen=True)
class Partnership:
    partner: Person
    tournaments: int
    debates: int
    change: float | None


class AppearanceTable(Table):
    event = EventColumn(_("Tournament"), css="main")
    date = DateColumn(_("Date"), "event.date", css="wide")
    partners = PeopleColumn(_("With"), css="wide")
    debates = NumberColumn(_("Debates"), css="wide")
    reached = Column(_("Reached"), visible=False)
    performance = RatingColumn(_("Performance"), css="strong")
    change = ChangeColumn(_("Change"))

    def render_event(self, row: Appearance) -> str:
        return under(anchor(self.links.event(row.event), row.event.name), row.reached)


class PartnerTable(Table):
    partner = PersonColumn(_("Partner"), css="main")
    tournaments = NumberColumn(_("Tournaments"), css="wide")
    debates = NumberColumn(_("Debates"))
    change = ChangeColumn(_("Points"))


class DebateTable(Table):
    event = EventColumn(_("Tournament"), "room.event", visible=False)
    round = Column(_("Debate"), "room.round", css="debate")
    outcome = Column(_("Result"), "self", visible=False)
    change = ChangeColumn(_("Change"), visible=False)
    opponents = Column(_("Points won from each team, and its rating"), "self")

    def value_outcome(self, row: Debate) -> str:
        return row.room.outcome(row.team)

    def value_opponents(self, row: Debate) -> str:
        points = {key: f" {value:+.2f}" for key, value in row.points.items()}
        return "; ".join(team_text(row.room, team) + points.get(team, "") for team in row.opponents)

    def render_round(self, row: Debate) -> str:
        change = "" if row.change is None else self.fmt.change(row.change)
        context = {"debate": row, "outcome": self.value_outcome(row), "change": change}
        urls = {"why": self.links.why(row.speaker.result_id), "event_url": self.links.event(row.room.event)}
        return self.owner.fragment("pages/debating/debate.html", **context, **urls)

    def render_opponents(self, row: Debate) -> str:
        rounded = formats.round_to_total(list(row.points.values()), self.fmt.change_decimals)
        return team_list(self.owner, row.room, row.opponents, dict(zip(row.points, rounded, strict=True)))


def speaker_sections(page: Page, competitor: Competitor) -> Iterator[Any]:
    contests = Contest.objects.filter(pk__in=competitor.results.values("contest_id"))
    debates = list(_debates(page, competitor.pk, load_rooms(page.league, contests)))
    if held := [debate for debate in debates if not debate.room.event.cancelled]:
        yield from _career(page, held)
    rooms = DebateTable(page, debates[::-1], _("Rooms"), name="rooms", per_page=ROWS, orderable=False)
    yield Section(_("Room by room"), rooms)


def _career(page: Page, debates: Sequence[Debate]) -> Iterator[Any]:
    appearances = _appearances(debates)
    yield _tiles(page, debates, appearances)
    unused = [name for name in ("performance", "change") if _blank(appearances, name)]
    table = AppearanceTable(
        page, appearances, _("Tournaments"), name="tournaments", per_page=ROWS, exclude=unused
    )
    yield Section(_("Tournaments"), table)

    partnerships, out_rounds = _partnerships(debates), _out_rounds(appearances)
    if partnerships:
        unused = ["change"] if _blank(partnerships, "change") else []
        partners = PartnerTable(
            page, partnerships, _("Partners"), name="partners", per_page=ROWS, exclude=unused
        )
        yield Section(_("Partners"), partners, half=bool(out_rounds))
    if out_rounds:
        yield Section(
            _("Out-rounds reached"),
            Items(out_rounds),
            note=_("The furthest at each tournament."),
            half=bool(partnerships),
        )


def _blank(rows: Sequence[object], name: str) -> bool:
    return all(getattr(row, name) is None for row in rows)


def _debates(page: Page, competitor_id: int, rooms: Sequence[Room]) -> Iterator[Debate]:
    for room in rooms:
        if seat := room.seat_of(competitor_id):
            team, speaker = seat
            shown = team in room.rated_teams and page.shows_rating(competitor_id, room.event.season)
            yield Debate(room, team, speaker, speaker.change if shown else None)


def _total_change(debates: Sequence[Debate]) -> float | None:
    changes = [debate.change for debate in debates if debate.change is not None]
    return sum(changes) if changes else None


def _performances(debates: Sequence[Debate]) -> dict[int, float]:
    """By event id."""
    found: dict[int, float] = {}
    shown = [debate.room for debate in debates if debate.change is not None]
    for method, rooms in groupby(shown, lambda room: room.method):
        showings = showings_in(method, list(rooms))
        own = showings.competitor == debates[0].speaker.person.id
        found |= zip(showings.event[own].tolist(), showings.performance[own].tolist(), strict=True)
    return {event: rating for event, rating in found.items() if not math.isnan(rating)}


def _appearances(debates: Sequence[Debate]) -> list[Appearance]:
    """The latest first."""
    performances, found = _performances(debates), []
    for event, group in groupby(debates, lambda debate: debate.room.event):
        there = list(group)
        partners = list(dict.fromkeys(partner for debate in there for partner in debate.partners))
        out_rounds = [reached(each.room, each.team) for each in there if each.room.elimination]
        furthest = out_rounds[-1] if out_rounds else None
        found.append(
            Appearance(
                event, partners, len(there), furthest, performances.get(event.pk), _total_change(there)
            )
        )
    return found[::-1]


def _partnerships(debates: Sequence[Debate]) -> list[Partnership]:
    together = defaultdict(list)
    for debate in debates:
        for partner in debate.partners:
            if partner.id:
                together[partner].append(debate)
    found = [
        Partnership(partner, len({each.room.event.pk for each in shared}), len(shared), _total_change(shared))
        for partner, shared in together.items()
    ]
    return sorted(found, key=lambda each: -each.debates)


def _out_rounds(appearances: Sequence[Appearance]) -> list[Item]:
    """How often each was as far as they got."""
    counts = Counter(each.reached for each in appearances if each.reached)
    return [Item(name, f"× {count}") for name, count in counts.most_common(ROWS)]


def _tiles(page: Page, debates: Sequence[Debate], appearances: Sequence[Appearance]) -> Tiles:
    in_rounds = [each for each in debates if each.team.place and each.opponents and not each.room.elimination]
    firsts = sum(each.team is each.room.winner for each in in_rounds)
    performances = [
        (each.performance, each.event.name) for each in appearances if each.performance is not None
    ]
    best = max(performances, default=None)
    won = _("{} of {}").format(firsts, len(in_rounds))
    breaks = sum(bool(each.reached) for each in appearances)
    return Tiles(
        Tile(_("Debates"), len(debates)),
        Tile(_("In-rounds won"), formats.percent(firsts / len(in_rounds)), won) if in_rounds else None,
        Tile(_("Breaks"), _("{} of {}").format(breaks, len(appearances)), _("to the out-rounds")),
        Tile(_("Best performance"), page.fmt.rating(best[0]), best[1]) if best else None,
    )
