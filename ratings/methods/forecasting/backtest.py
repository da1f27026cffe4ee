"""Replays seasons under a method, keeping what it expected of each side before the result."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import singledispatch
from itertools import pairwise

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Bools, Contests, Roster, State
from ratings.methods.base import Method
from ratings.methods.elo import LN10, EloMethod
from ratings.methods.football_elo import FootballElo
from ratings.methods.forecasts import Forecasts, from_matches, from_odds, from_performances
from ratings.methods.form.base import FormMethod
from ratings.methods.speed_elo import SpeedElo
from ratings.methods.weng_lin import WengLin


@dataclass(frozen=True, slots=True)
class Replayed:
    """One season of a backtest."""

    contests: Contests
    forecasts: Forecasts
    known: Bools  # for each side: none of its members is in their first contest of the league
    state: State  # as the season ended


def backtest(methods: Method | Sequence[Method], seasons: Sequence[Roster]) -> Iterator[Replayed]:
    """Replay `seasons` under one method, or under a method for each, as when their settings differ."""
    each = [methods] * len(seasons) if isinstance(methods, Method) else methods
    state: State = {}
    previous: Method | None = None
    seen = np.zeros(max((season.size for season in seasons), default=0) + 1, bool)
    for method, season in zip(each, seasons, strict=True):
        state = method.open_season(state if type(method) is type(previous) else {}, season)
        forecasts = _play(method, state, season.contests)
        yield Replayed(season.contests, forecasts, _known(seen, season.contests), state)
        previous = method


def _known(seen: Bools, contests: Contests) -> Bools:
    """`Replayed.known`, marking the members as seen. `seen` ends with a spare place for PLACEHOLDER."""
    returning = np.ones(len(contests.competitor), bool)
    competitors, first = np.unique(contests.competitor, return_index=True)
    returning[first] = seen[competitors]
    seen[competitors] = True
    returning &= contests.competitor != PLACEHOLDER
    return np.logical_and.reduceat(returning, contests.member_start[:-1])


@singledispatch
def _play(method: Method, state: State, contests: Contests) -> Forecasts:
    """Rate `contests`, and work out what the ratings before each of them said."""
    raise NotImplementedError(f"{method.label} makes no forecasts.")


@_play.register
def _form(method: FormMethod, state: State, contests: Contests) -> Forecasts:
    return method.forecast(state, contests)[1]


@_play.register
def _elo(method: EloMethod, state: State, contests: Contests) -> Forecasts:
    strength = method.team_ratings(method.rate(state, contests).before, contests.member_start)
    return from_odds(strength, method.rules.d / LN10, contests)


@_play.register
def _speed_elo(method: SpeedElo, state: State, contests: Contests) -> Forecasts:
    strength = method.team_ratings(method.rate(state, contests).before, contests.member_start)
    noise = np.full(len(strength), method.rules.day_spread / 100 * method.rules.d / LN10)
    return from_performances(strength, noise, contests)


def _in_spells(days: int, contests: Contests, play: Callable[[Contests], Forecasts]) -> Forecasts:
    """For a method that refits its draws after each call: play so many days at a time, using the last fit."""
    cuts = np.flatnonzero(np.diff(contests.day // days)) + 1
    spells = [play(contests.select(slice(*ends))) for ends in pairwise([0, *cuts.tolist(), len(contests)])]
    return Forecasts(
        *(np.concatenate([getattr(each, name) for each in spells]) for name in Forecasts.__slots__)
    )


@_play.register
def _football_elo(method: FootballElo, state: State, contests: Contests) -> Forecasts:
    def play(spell: Contests) -> Forecasts:
        model, steps = method.draw_model(state), method.rate(state, spell)
        strength, matches = method.team_ratings(steps.before, spell.member_start), spell.sizes == 2
        home, at_home = spell.side_start[:-1][matches], ~spell.neutral[matches]
        strength[home] += method.rules.home_advantage * at_home
        host, draw, guest = model.chances(method.gaps(spell, steps.before)[matches], at_home).T
        return from_matches(strength, home, host, guest, draw)

    return _in_spells(365, contests, play)


@_play.register
def _weng_lin(method: WengLin, state: State, contests: Contests) -> Forecasts:
    def play(spell: Contests) -> Forecasts:
        margin, steps = method.draw_margin(state), method.rate(state, spell)
        skill = method.skill(steps.before, steps.spread_before)
        mean, noise = method.performances(skill, steps.spread_before, spell.member_start)
        return from_performances(mean, noise, spell, margin)

    return _in_spells(1, contests, play)
