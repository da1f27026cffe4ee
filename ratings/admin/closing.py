"""Closing a season, after seeing the champions that it will record."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from league.admin.access import organiser, row_or_404
from league.admin.desk import Link, desk_url, desk_view, row_tools
from league.admin.steps import form_step
from league.models import League, Season
from league.writing.journal import RefusedError
from ratings.engine.freshness import freshness
from ratings.reports.standings import Standings
from ratings.reports.titles import close_season, leading_titles


@desk_view("seasons/<int:season_id>/close/", name="close_season")
def close(request: HttpRequest, league: League, season_id: int) -> HttpResponse:
    season, state = row_or_404(league, Season, season_id), freshness(league)
    if season.closed:
        raise RefusedError(f"Season {season} is already closed.")
    if state.error:
        raise RefusedError("A season cannot be closed until its ratings can be worked out.")
    return form_step(
        request,
        league,
        None,
        lambda: close_season(season, user=organiser(request)),
        template="admin/desk/close_season.html",
        title=f"Close season {season}?",
        button="Close season",
        titles=leading_titles(Standings(season)),
        freshness=state,
        to_come=season.events.filter(date__gt=timezone.localdate(), cancelled=False).count(),
    )


@row_tools(Season)
def close_link(league: League, season: Season) -> Iterator[Link]:
    if not season.closed:
        yield "Close season", desk_url(league, "close_season", season.pk)
