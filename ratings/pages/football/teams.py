"""What a team's page adds: its record, its next matches, and how each season ended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.models import Competitor, Contest, League, Result, Season
from ratings.engine.keeping import once_per_version
from ratings.pages.columns import Column, PlaceColumn
from ratings.pages.components import Section, Tile, Tiles, joined, under
from ratings.pages.football.marks import form_guide
from ratings.pages.football.matches import MatchTable, chances_note, next_fixtures
from ratings.pages.football.records import Record, Scores, league_tables, load_scores, records
from ratings.pages.football.table import RecordTable
from ratings.pages.history import final_ratings
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.rows import QueryRows

NEXT_FIXTURES = 5
SEASONS_PER_PAGE = 10


@dataclass(frozen=True)
class SeasonRow:
    season: Season
    competition: str
    record: Record
    place: int | None  # None without a league table
    points: int | None
    rating: float | None


class SeasonTable(RecordTable):
    season = Column(gettext_lazy("Season"), "season.name", css="name")
    place = PlaceColumn(pgettext_lazy("position", "Pos"))

    class Meta:
        sequence = ("season", "place", "...")

    def value_points(self, row: SeasonRow) -> int | None:
        return row.points

    def render_season(self, row: SeasonRow) -> str:
        query = {"competition": row.competition} if row.competition else {}
        return under(anchor(self.links.to("table", row.season, **query), row.season.name), row.competition)


@once_per_version(kept=8)
def _played(_league: League, team: Competitor) -> Scores:
    """Their own side of every match that they have played."""
    both = load_scores(Result.objects.filter(contest__in=team.results.values("contest")))
    return both.where((both.team == team.pk) & both.played)


def team_sections(page: Page, team: Competitor) -> Iterator[Section]:
    played = _played(page.league, team)
    fixtures = next_fixtures(page.league.events.all()).filter(results__competitor=team)
    table = MatchTable(page, fixtures, _("Next matches"), name="fixtures", brief=True, per_page=NEXT_FIXTURES)
    if len(table.data):
        yield Section(_("Next matches"), table, note=chances_note())
    if len(played.team):
        yield Section(_("All-time record"), _record_tiles(page, played))
        seasons = page.league.seasons.filter(pk__in=set(played.season.tolist())).reverse()
        rows = QueryRows(seasons, lambda batch: _season_rows(page, team, batch, played))
        title = _("Season by season")
        history = SeasonTable(page, rows, title, name="seasons", per_page=SEASONS_PER_PAGE)
        yield Section(title, history, anchor="season-records")


def _record_tiles(page: Page, played: Scores) -> Tiles:
    (record,) = records(played)
    margin = played.scored - played.conceded
    # Of two matches won or lost by as many goals, the one with more goals is the more extreme.
    worst, best = np.lexsort((np.where(margin > 0, played.scored, -played.conceded), margin))[[0, -1]]
    opponents = Competitor.objects.in_bulk(played.opponent[[best, worst]].tolist())
    contests = Contest.objects.select_related("event").in_bulk(played.contest[[best, worst]].tolist())

    def extreme(label: str, match: int) -> Tile:
        event = contests[played.contest[match]].event
        against = joined([_("v"), page.links.person(opponents.get(played.opponent[match]))], " ")
        goals = anchor(page.links.event(event), f"{played.scored[match]}–{played.conceded[match]}")
        return Tile(label, goals, under(against, page.fmt.date(event.date)))

    outcomes = _("won {:,}, drawn {:,}, lost {:,}").format(record.won, record.drawn, record.lost)
    return Tiles(
        Tile(_("Played"), f"{record.played:,}", outcomes),
        Tile(_("Form"), form_guide(record.form), _("latest on the right")),
        extreme(_("Biggest win"), best) if record.won else None,
        extreme(_("Heaviest defeat"), worst) if record.lost else None,
    )


def _season_rows(page: Page, team: Competitor, seasons: Sequence[Season], played: Scores) -> list[SeasonRow]:
    final = final_ratings(page, team.pk)
    rows = []
    for season in seasons:
        rating = final.get(season.pk) if page.shows_rating(team.pk, season) else None
        if found := _in_table(page, team, season):
            name, record = found
            rows.append(SeasonRow(season, name, record, record.place, record.points, rating))
        else:
            (record,) = records(played.where(played.season == season.pk))
            rows.append(SeasonRow(season, "", record, None, None, rating))
    return rows


def _in_table(page: Page, team: Competitor, season: Season) -> tuple[str, Record] | None:
    """Their line in the competition in which they played most."""
    lines = [
        (name, record)
        for name, table in league_tables(page.league, season).items()
        for record in table
        if record.team == team.pk and record.played
    ]
    return max(lines, key=lambda line: line[1].played, default=None)
