"""The league table, beside the ratings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.models import Competitor, Result
from ratings.pages import formats
from ratings.pages.columns import Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Chips, Empty, Section, under
from ratings.pages.football.marks import form_guide, letter
from ratings.pages.football.records import Record, league_tables, load_scores, records
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.standings import Standing

RECENT = dt.timedelta(days=365)
PER_PAGE = 50


@dataclass(frozen=True)
class TeamRow:
    place: int | None
    who: Competitor | Standing
    record: Record
    rating: float | None = None


class RecordTable(Table):
    """The columns of a `record`."""

    played = NumberColumn(pgettext_lazy("played", "P"), "record.played")
    won = NumberColumn(pgettext_lazy("won", "W"), "record.won")
    drawn = NumberColumn(pgettext_lazy("drawn", "D"), "record.drawn")
    lost = NumberColumn(pgettext_lazy("lost", "L"), "record.lost")
    scored = NumberColumn(pgettext_lazy("goals for", "GF"), "record.scored", css="wide muted")
    conceded = NumberColumn(pgettext_lazy("goals against", "GA"), "record.conceded", css="wide muted")
    difference = NumberColumn(pgettext_lazy("goal difference", "GD"), "record.difference")
    points = NumberColumn(pgettext_lazy("points", "Pts"), "record.points", css="strong")
    rating = RatingColumn(gettext_lazy("Rating"), css="strong")

    def render_difference(self, row: Any) -> str:
        return formats.signed(row.record.difference)


class LeagueTable(RecordTable):
    place = PlaceColumn(pgettext_lazy("position", "Pos"))
    team = PersonColumn(gettext_lazy("{competitor}"), "who")
    form = Column(gettext_lazy("Form"), css="wide", orderable=False)

    class Meta:
        sequence = ("place", "team", "...", "form")

    def value_form(self, row: TeamRow) -> str:
        return "".join(map(letter, row.record.form))

    def render_form(self, row: TeamRow) -> str:
        return form_guide(row.record.form)

    def render_team(self, row: TeamRow) -> str:
        return under(self.links.person(row.who), form_guide(row.record.form), "narrow")


class RatingTable(Table):
    rank = PlaceColumn(gettext_lazy("Rank"))
    team = PersonColumn(gettext_lazy("{competitor}"), "self")
    rating = RatingColumn(gettext_lazy("Rating"), css="strong")


def table_rows(table: Sequence[Record]) -> list[TeamRow]:
    teams = Competitor.objects.in_bulk([record.team for record in table])
    rows = [TeamRow(record.place, teams[record.team], record) for record in table]
    return sorted(rows, key=lambda row: (row.place, teams[row.record.team].public_name))


def front_table(page: Page, count: int) -> Section | None:
    competitions = league_tables(page.league, page.season)
    if not competitions:
        return None
    name, lines = next(iter(competitions.items()))
    title, rows = name or _("League table"), table_rows(lines[:count])
    unused = ["won", "drawn", "lost", "scored", "conceded", "rating"]
    table = LeagueTable(page, rows, title, brief=True, exclude=unused)
    return Section(title, table, more=Link(_("Full table"), page.links.to("table")), half=True)


@shape_page("match")
def table_page(page: Page) -> HttpResponse:
    if not page.seasons:
        return page.show(_("Table"), [_nothing()])
    sections = _league_sections(page) or [_recent_records(page)]
    actions = [Link(_("Results and fixtures"), page.links.to("matches", page.chosen_season))]
    return page.show(_("Table"), sections, lead=page.season.name, actions=actions, seasonal="table")


def _nothing() -> Section:
    return Section("", Empty(_("No table yet"), _("It appears once there are results or fixtures to count.")))


def _league_sections(page: Page) -> list[Section]:
    competitions = league_tables(page.league, page.season)
    if not competitions:
        return []
    asked = page.request.GET.get("competition", "")
    chosen = asked if asked in competitions else next(iter(competitions))
    links = {name: Link(name, page.url_with(competition=name, page=None)) for name in competitions}
    chips = Chips(_("Competition"), list(links.values()), links[chosen].url) if len(links) > 1 else None
    rows = table_rows(competitions[chosen])
    title = chosen or _("League table")
    table = LeagueTable(page, rows, title, exclude=["rating"], per_page=PER_PAGE)
    note = _("Three points for a win and one for a draw; then goal difference, then goals scored.")
    return [
        *([Section("", chips, bare=True)] if chips else []),
        Section(title, table, note=note, half=True, anchor="league-table"),
        _ratings_beside(page, rows),
    ]


def _ratings_beside(page: Page, rows: Sequence[TeamRow]) -> Section:
    rated = page.standings.showing(page.standings.has_id(row.record.team for row in rows))
    return Section(
        _("Ratings"),
        RatingTable(page, rated[:PER_PAGE], _("Ratings"), brief=True),
        note=_("Unlike points, a rating allows for whom each team has played."),
        more=Link(_("Leaderboard"), page.links.to("leaderboard", page.chosen_season)),
        half=True,
    )


def _recent_records(page: Page) -> Section:
    """Where teams do not all play each other, points would reward playing often, or playing the weak."""
    standings = page.standings
    events = page.season.events.filter(date__range=(standings.date - RECENT, standings.date)).order_by()
    recent = {
        each.team: each for each in records(load_scores(Result.objects.filter(contest__event__in=events)))
    }
    rows = [
        TeamRow(row.rank, row, recent[row.competitor_id], row.rating)
        for row in standings.showing(standings.has_id(recent))
    ]
    if not rows:
        return _nothing()
    title = _("Ratings and recent form")
    why = _(
        "These matches are not one league, so there are no points. Teams are in order of rating, "
        "with their record in the year to {date}."
    ).format(date=page.fmt.date(standings.date))
    table = LeagueTable(page, rows, title, exclude=["points"], per_page=PER_PAGE)
    return Section(title, why, table, anchor="recent-records")
