"""How teams and rooms read in a table."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.models import Season
from ratings.pages.columns import Column
from ratings.pages.components import joined, under
from ratings.pages.debating.rooms import Person, Room, Team, team_ratings
from ratings.pages.links import name_of
from ratings.pages.page import Page


class PeopleColumn(Column):
    """Several people, each as `PersonColumn` takes them."""

    css = "name"

    def plain(self, value: Any) -> str:
        return ", ".join(map(name_of, value))

    def html(self, value: Any, page: Page) -> str:
        return linked(page, value)


def linked(page: Page, people: Iterable[Any]) -> SafeString:
    return joined(map(page.links.person, people), ", ")


def shows_team(page: Page, people: Iterable[Person], season: Season) -> bool:
    """With one member's rating public, a team's would give away the other's."""
    return all(page.shows_rating(person.id, season) for person in people if person.id)


def team_text(room: Room, team: Team) -> str:
    speakers = ", ".join(person.name for person in team.people)
    return f"{room.outcome(team)}: " + (f"{team.name} ({speakers})" if team.name else speakers)


def team_list(page: Page, room: Room, teams: Iterable[Team], points: Mapping[Team, float]) -> SafeString:
    """Each team's result and its rating beforehand. `points` has a figure to go beside it."""
    lines = []
    for team in teams:
        shown = team in room.rated_teams and shows_team(page, team.people, room.event.season)
        before = [step[0] for step in team.steps]
        rating = page.fmt.rating(team_ratings(room.method, [before]).item()) if shown else ""
        names = under(linked(page, team.people), joined([room.outcome(team), team.position, team.name]))
        figure = page.fmt.change(points[team]) if team in points else ""
        lines.append(("first" if team.place == 1 else "", names, under(figure, rating)))
    line = '<li class="{}"><div class="name">{}</div><div class="num">{}</div></li>'
    return format_html('<ul class="teams">{}</ul>', format_html_join("", line, lines))
