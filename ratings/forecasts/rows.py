"""What was predicted before each contest, as a row for each side."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from league.db import fetch_columns
from league.models import Contest, League, Result, Season
from league.models.people import public_name
from ratings.engine.loading import SeasonResults
from ratings.forecasts.history import History
from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.forecasting.backtest import Replayed

HEADER = ("date", "event", "round", "contest", "name", "strength", "p_win", "p_draw", "seconds")
UNNAMED = "Unnamed"


def forecast_rows(league: League, key: str | None) -> Iterator[Sequence[object]]:
    """Sides come in the order of the league's export. Those with no rated result have no row."""
    yield HEADER
    history = History.of(league)
    people = list(league.competitors.order_by().values_list("id", "name", "hidden"))
    names = {pk: public_name(name, hidden=hidden) for pk, name, hidden in people}
    hidden = {pk for pk, _, hidden in people if hidden}
    for season, results, replayed in zip(history.seasons, history.results, history.replay(key), strict=True):
        sides = _side_names(season, results, names, hidden)
        yield from _season_rows(season, results, replayed, sides)


def _side_names(season: Season, results: SeasonResults, names: dict[int, str], hidden: set[int]) -> list[str]:
    """A team's own name, or else its members'. A team's name may give away a hidden member's."""
    named_teams = Result.objects.filter(contest__event__season=season).exclude(team="")
    teams = dict(zip(*fetch_columns(named_teams, "id", "team"), strict=True))
    ids, result_ids = [*results.competitor_ids.tolist(), PLACEHOLDER], results.result_ids.tolist()
    members = [ids[number] for number in results.contests.competitor.tolist()]
    return [
        (hidden.isdisjoint(members[first:end]) and teams.get(result_ids[first]))
        or " & ".join([names.get(pk, UNNAMED) for pk in members[first:end]])
        for first, end in pairwise(results.contests.member_start.tolist())
    ]


def _season_rows(
    season: Season, results: SeasonResults, replayed: Replayed, sides: list[str]
) -> Iterator[Sequence[object]]:
    contests, forecasts = results.contests, replayed.forecasts
    columns = fetch_columns(
        Contest.objects.filter(event__season=season).order_by(), "id", "event__name", "round", "name"
    )
    labels = {pk: label for pk, *label in zip(*columns, strict=True)}
    held = [
        (dt.date.fromordinal(day).isoformat(), *labels[pk])
        for day, pk in zip(contests.day.tolist(), results.contest_ids.tolist(), strict=True)
    ]
    chances = (each.round(9).tolist() for each in (forecasts.strength, forecasts.p_win, forecasts.p_draw))
    times = [None if math.isnan(seconds) else seconds for seconds in forecasts.seconds.round(3).tolist()]
    for contest, *side in zip(contests.contest_of_side.tolist(), sides, *chances, times, strict=True):
        yield (*held[contest], *side)
