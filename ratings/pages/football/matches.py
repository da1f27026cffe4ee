"""Results and fixtures, as the public may see them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Competitor, Contest, Event, Result, Season
from league.models.results import playing_order
from ratings.methods.arrays import Chances
from ratings.pages.columns import Column, DateColumn, NumberColumn, PersonColumn
from ratings.pages.components import badge, joined, under
from ratings.pages.football.marks import three_way
from ratings.pages.links import anchor, is_named
from ratings.pages.page import Page
from ratings.pages.results import why_link
from ratings.pages.rows import QueryRows
from ratings.pages.tables import Table
from ratings.reports.matchups import Matchups
from ratings.reports.schedule import HAPPENED

PLAYED = Exists(Result.objects.filter(HAPPENED, contest=OuterRef("pk")))


@dataclass
class Team:
    """One side of a match."""

    result: Result
    rating: float | None = None  # after the match, or going into a fixture
    change: float | None = None

    @property
    def who(self) -> Competitor | None:
        return self.result.competitor

    @property
    def goals(self) -> int | None:
        return None if self.result.score is None else int(self.result.score)


@dataclass
class Match:
    contest: Contest
    home: Team
    away: Team
    chances: Chances | None = None

    @property
    def played(self) -> bool:
        return self.home.goals is not None and self.away.goals is not None

    @property
    def score(self) -> str:
        return f"{self.home.goals}–{self.away.goals}" if self.played else _("v")

    @property
    def remark(self) -> str:
        """Such as "postponed". A note might name a team that is hidden."""
        results = (self.home.result, self.away.result)
        named = is_named(self.home.who) and is_named(self.away.who)
        return next(filter(None, [each.status or (each.note if named else "") for each in results]), "")


def in_order(contests: QuerySet[Contest]) -> QuerySet[Contest]:
    return contests.select_related("event").order_by(*playing_order("event__"), "order", "id")


def next_fixtures(events: QuerySet[Event]) -> QuerySet[Contest]:
    to_come = events.filter(cancelled=False, date__gte=timezone.localdate()).order_by()
    return in_order(Contest.objects.filter(~PLAYED, event__in=to_come))


def load_matches(contests: Sequence[Contest]) -> list[Match]:
    """Without ratings. A side that has not been entered is a placeholder."""
    sides: dict[tuple[int, bool], Result] = defaultdict(Result)
    for result in Result.objects.filter(contest__in=contests).select_related("competitor", "step"):
        sides[result.contest_id, result.side == 0] = result
    return [Match(each, Team(sides[each.pk, True]), Team(sides[each.pk, False])) for each in contests]


def rated_matches(page: Page, contests: Sequence[Contest]) -> list[Match]:
    seasons = {season.pk: season for season in page.seasons}
    matchups = cache(lambda season: Matchups(page.standings_of(season)))
    matches = load_matches(contests)
    for match in matches:
        season = seasons[match.contest.event.season_id]
        if match.played:
            _add_changes(page, season, match)
        elif not (season.closed or match.contest.event.cancelled or match.home.result.status):
            _add_forecast(page, matchups(season), match)
    return matches


def _add_changes(page: Page, season: Season, match: Match) -> None:
    for team in (match.home, match.away):
        step = getattr(team.result, "step", None)
        if step and page.shows_rating(team.result.competitor_id, season):
            team.rating, team.change = step.after, step.change


def _add_forecast(page: Page, matchups: Matchups, match: Match) -> None:
    ids = [team.result.competitor_id for team in (match.home, match.away)]
    # The chances and one team's rating would give away the other's.
    if matchups.ready and all(page.shows_rating(pk, matchups.standings.season) for pk in ids):
        home, away = map(matchups.rating, ids)
        match.home.rating, match.away.rating = home[0], away[0]
        match.chances = matchups.chances([[home], [away]], neutral=match.contest.neutral)


class MatchTable(Table):
    date = DateColumn(gettext_lazy("Date"), "contest.event.date", visible=False)
    competition = Column(gettext_lazy("Competition"), "contest.round", visible=False)
    home = PersonColumn(gettext_lazy("Home"), "home.who", css="home-team")
    score = Column(gettext_lazy("Score"), css="scoreline", exclude_from_export=True)
    away = PersonColumn(gettext_lazy("Away"), "away.who", css="away-team")
    home_goals = NumberColumn(gettext_lazy("Home goals"), "home.goals", visible=False)
    away_goals = NumberColumn(gettext_lazy("Away goals"), "away.goals", visible=False)
    neutral = Column(gettext_lazy("Neutral"), "contest.neutral", visible=False)
    home_change = NumberColumn(gettext_lazy("Home change"), "home.change", visible=False)
    away_change = NumberColumn(gettext_lazy("Away change"), "away.change", visible=False)
    home_win = NumberColumn(gettext_lazy("Home win"), visible=False)
    draw = NumberColumn(gettext_lazy("Draw"), visible=False)
    away_win = NumberColumn(gettext_lazy("Away win"), visible=False)

    def __init__(
        self, page: Page, contests: QuerySet[Contest], caption: str, *, dated: bool = True, **options: Any
    ) -> None:
        rows = QueryRows(contests, lambda batch: rated_matches(page, batch))
        super().__init__(page, rows, caption, **options)
        self.dated = dated

    def heading(self, column: Any) -> str:
        is_fixtures = column.name == "score" and self.name == "fixtures"
        return _("Chances") if is_fixtures else super().heading(column)

    def value_home_win(self, match: Match) -> float | None:
        return float(match.chances.win[0]) if match.chances else None

    def value_draw(self, match: Match) -> float | None:
        return match.chances.draw if match.chances else None

    def value_away_win(self, match: Match) -> float | None:
        return float(match.chances.win[1]) if match.chances else None

    def render_home(self, match: Match) -> str:
        return self._team(match.home)

    def render_away(self, match: Match) -> str:
        return self._team(match.away)

    def render_score(self, match: Match) -> str:
        contest, event = match.contest, match.contest.event
        facts = [
            contest.kind and (contest.round or contest.get_kind_display()),
            contest.neutral and _("neutral ground"),
            badge(_("Cancelled"), "bad") if event.cancelled else match.remark,
        ]
        score = SafeString(f'<span class="score">{match.score}</span>') if match.played else match.score
        date = self.dated and anchor(self.links.event(event), self.fmt.date(event.date))
        return under(under(three_way(match.chances) if match.chances else score, date), joined(facts, ", "))

    def _team(self, team: Team) -> str:
        change = why_link(self.owner, team.result.pk, team.who, team.change)
        rating = team.rating is not None and self.fmt.rating(team.rating)
        return under(self.links.person(team.who), joined([rating, change], " "))


def chances_note() -> str:
    return _("The chances of a home win, a draw and an away win, on today’s ratings.")
