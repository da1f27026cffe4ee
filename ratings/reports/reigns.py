"""Who led a league's list, and when."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from dateutil.relativedelta import relativedelta

from league.models import League, Season
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import Floats, Ints, runs_in
from ratings.reports.ladders import TIE
from ratings.reports.showings import Showings, season_showings
from ratings.reports.standings import leaving_days

NEVER = dt.date.max.toordinal()


@dataclass
class Reign:
    """An unbroken spell at the top of the list. Equal ratings share it."""

    holders: tuple[int, ...]
    starts: dt.date
    ends: dt.date  # the day that it passed on, or that of the latest event
    peak: float
    current: bool = True


@once_per_version(kept=8)
def reigns(league: League) -> list[Reign]:
    """Oldest first. The lead also passes on when its holder graduates or falls inactive."""
    found: list[Reign] = []
    for day, holders, rating in _leaders_by_day(league, season_showings(list(league.seasons.all()))):
        date = dt.date.fromordinal(day)
        if found and found[-1].current:
            reign = found[-1]
            reign.ends, reign.current = date, reign.holders == holders
            if reign.current:
                reign.peak = max(reign.peak, rating)
                continue
        if holders:
            found.append(Reign(holders, date, date, rating))
    return found


def _leaders_by_day(
    league: League, showings: dict[Season, Showings]
) -> Iterator[tuple[int, tuple[int, ...], float]]:
    """Who led, and on what rating, after each day with an event and on each day that a leader left."""
    if not showings:
        return
    top, day = _Top(league, np.unique(np.concatenate([each.competitor for each in showings.values()]))), 0
    for season, each in showings.items():
        who = np.searchsorted(top.ids, each.competitor)
        for first, end in pairwise(runs_in(each.day).tolist()):
            held = int(each.day[first])
            while (departure := top.holds_until) < held:
                top.look_again(day := departure)
                yield day, top.holders, top.rating
            day = max(day, held)  # seasons may overlap, but a reign never runs backwards
            if top.play(season, who[first:end], each.after[first:end], held) or day >= top.holds_until:
                top.look_again(day)
            yield day, top.holders, top.rating


class _Top:
    """The head of the public list. Searching the whole list after every event would be slow."""

    def __init__(self, league: League, competitor_ids: Ints) -> None:
        self.ids = competitor_ids
        self.holders: tuple[int, ...] = ()
        self.rating = -np.inf
        self.holds_until = NEVER  # the first day on which a holder may have left the list
        self._season = Season(method="")
        self._ratings = np.full(len(competitor_ids), -np.inf)
        self._last_day = np.zeros_like(competitor_ids)
        leavers = {pk: date.toordinal() for pk, date in leaving_days(league).items()}
        self._leaves = np.array([leavers.get(pk, NEVER) for pk in competitor_ids.tolist()], np.int64)

    def play(self, season: Season, who: Ints, after: Floats, day: int) -> bool:
        """Whether the top may have changed."""
        if season.method != self._season.method:  # another scale, on which everyone starts again
            self._last_day[:] = 0
        contested = max(after.max(), self._ratings[who].max()) >= self.rating - TIE or season != self._season
        self._ratings[who], self._last_day[who], self._season = after, day, season
        return bool(contested)

    def look_again(self, day: int) -> None:
        months = self._season.inactive_months
        listed = (self._leaves > day) & (self._last_day > 0)
        if months is not None:
            listed &= self._last_day >= _shifted(day, -months)
        ratings = np.where(listed, self._ratings, -np.inf)
        self.rating = float(ratings.max())
        leaders = np.flatnonzero(listed & (ratings >= self.rating - TIE))
        self.holders = tuple(self.ids[leaders].tolist())
        leaves = int(self._leaves[leaders].min(initial=NEVER))
        if months is not None and len(leaders):
            leaves = min(leaves, _shifted(int(self._last_day[leaders].min()), months) + 1)
        self.holds_until = max(leaves, day + 1)


def _shifted(day: int, months: int) -> int:
    try:
        return (dt.date.fromordinal(day) + relativedelta(months=months)).toordinal()
    except ValueError:  # off the calendar
        return 0 if months < 0 else NEVER
