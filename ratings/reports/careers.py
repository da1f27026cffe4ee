"""Every competitor's showing at every event, as arrays, for comparisons across a whole league."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from dateutil.relativedelta import relativedelta

from league.db import fetch_columns
from league.models import Competitor, League, Season
from ratings.engine.loading import load_seasons
from ratings.engine.replay import season_method
from ratings.methods.arrays import PLACEHOLDER, Contests, Floats, Ints
from ratings.methods.base import Method
from ratings.methods.debate_elo import DebateElo
from ratings.models import RatingStep, SeasonRatings
from ratings.reports.standings import TIE

NEVER = dt.date.max.toordinal()


@dataclass(frozen=True)
class Outings:
    """A row for each named competitor at each event, with the events in playing order."""

    event: Ints
    day: Ints
    competitor: Ints  # their id
    contests: Ints
    before: Floats  # their first contest
    after: Floats  # their last
    performance: Floats  # NaN where the method has none, or they were compared with no one

    def strengths(self) -> Iterator[tuple[int, int, float]]:
        """Each event's id, its number of competitors, and their mean rating on arrival."""
        events, row, sizes = np.unique(self.event, return_inverse=True, return_counts=True)
        means = np.bincount(row, self.before) / sizes
        return zip(events.tolist(), sizes.tolist(), means.tolist(), strict=True)


def has_performances(season: Season) -> bool:
    return season.method == DebateElo.key


def outings_of(method: Method, contests: Contests, before: Floats, after: Floats) -> Outings:
    """`contests` numbers competitors by their ids; `before` and `after` have a value for each member."""
    members = np.flatnonzero(contests.competitor != PLACEHOLDER)
    contest, span = contests.contest_of_member[members], contests.competitor.max(initial=0) + 1
    keys = contests.event[contest] * span + contests.competitor[members]
    keys, first, row, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    last = np.zeros_like(first)
    np.maximum.at(last, row, np.arange(len(row)))
    performance = np.full(len(keys), np.nan)
    if isinstance(method, DebateElo) and len(keys):
        found = method.performances(contests, before)
        performance[np.searchsorted(keys, found.event * span + found.competitor)] = found.rating
    order = np.argsort(first)
    first, last = first[order], last[order]
    return Outings(
        event=contests.event[contest[first]],
        day=contests.day[contest[first]],
        competitor=contests.competitor[members[first]],
        contests=counts[order],
        before=before[members[first]],
        after=after[members[last]],
        performance=performance[order],
    )


def season_outings(seasons: Sequence[Season]) -> dict[Season, Outings]:
    """For each of the seasons that has been rated. Shared between requests, so never change them."""
    rated_at = dict(SeasonRatings.objects.filter(season__in=seasons).values_list("season_id", "rated_at"))
    return {
        season: _stored_outings(season, rated_at[season.pk]) for season in seasons if season.pk in rated_at
    }


@lru_cache(maxsize=64)
def _stored_outings(season: Season, _rated_at: dt.datetime) -> Outings:
    method, [results] = season_method(season), load_seasons([season])
    steps = RatingStep.objects.filter(season=season).order_by("result_id")
    ids, *stored = fetch_columns(steps, "result_id", "before", "after")
    has_step = np.isin(results.result_ids, ids)
    ratings = np.full((2, len(has_step)), method.newcomer()[0])
    ratings[:, has_step] = np.array(stored)[:, np.searchsorted(ids, results.result_ids[has_step])]

    contests, named = results.contests, results.contests.competitor != PLACEHOLDER
    contests = replace(
        contests, competitor=np.append(results.competitor_ids, PLACEHOLDER)[contests.competitor]
    )
    # Results published since the last recompute have no steps yet.
    rated = ~np.isin(np.arange(len(contests)), contests.contest_of_member[named & ~has_step])
    before, after = ratings[:, contests.members_of(rated)]
    return outings_of(method, contests.select(rated), before, after)


@dataclass
class Reign:
    """An unbroken spell at the top of the list. Equal ratings share it."""

    holders: tuple[int, ...]
    starts: dt.date
    ends: dt.date  # the day that it passed on, or that of the latest event
    peak: float
    current: bool = True


class _Ladder:
    """The public list, as it stands on any day up to the next event."""

    def __init__(self, league: League, competitor_ids: Ints) -> None:
        self.ids = competitor_ids
        self.rating = np.full(len(competitor_ids), -np.inf)
        self.last_day = np.zeros_like(competitor_ids)
        self.patience: relativedelta | None = None
        leavers = league.competitors.exclude(left="").order_by().values_list("id", "left", "left_on")
        days = {
            pk: left_on.toordinal() if left_on and reason != Competitor.Left.OPTED_OUT else 0
            for pk, reason, left_on in leavers
        }
        self.leaves = np.array([days.get(pk, NEVER) for pk in competitor_ids.tolist()], np.int64)

    def play(self, outings: Outings, day: int) -> None:
        held = outings.day == day
        who = np.searchsorted(self.ids, outings.competitor[held])
        self.rating[who], self.last_day[who] = outings.after[held], day

    def leaders(self, day: int) -> Ints:
        listed = (self.leaves > day) & (self.last_day > 0)
        if self.patience is not None:
            listed &= self.last_day >= self._shifted(day, -self.patience)
        return np.flatnonzero(listed & (self.rating >= self.rating[listed].max(initial=-np.inf) - TIE))

    def next_departure(self, leaders: Ints, day: int) -> int:
        """The first day after `day` on which one of the leaders may have left the list."""
        leaves = int(self.leaves[leaders].min(initial=NEVER))
        if self.patience is not None and len(leaders):
            leaves = min(leaves, self._shifted(int(self.last_day[leaders].min()), self.patience) + 1)
        return max(leaves, day + 1)

    @staticmethod
    def _shifted(day: int, by: relativedelta) -> int:
        try:
            return (dt.date.fromordinal(day) + by).toordinal()
        except ValueError:  # off the calendar
            return 0 if by.years < 0 else NEVER


def reigns(league: League, outings: dict[Season, Outings]) -> list[Reign]:
    """Who led the list, oldest first. The lead also passes on when its holder graduates or falls inactive."""
    found: list[Reign] = []
    for day, holders, rating in _leaders_by_day(league, outings):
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
    league: League, outings: dict[Season, Outings]
) -> Iterator[tuple[int, tuple[int, ...], float]]:
    days = [(day, season) for season, each in outings.items() for day in np.unique(each.day).tolist()]
    if not days:
        return
    ladder = _Ladder(league, np.unique(np.concatenate([each.competitor for each in outings.values()])))
    method, day = "", 0
    for (held, season), (following, _) in zip(days, [*days[1:], (0, None)], strict=True):
        if season.method != method:  # another scale, on which everyone starts again
            ladder.last_day[:], method = 0, season.method
        months = season.inactive_months
        ladder.patience = None if months is None else relativedelta(months=months)
        ladder.play(outings[season], held)
        # Seasons may overlap, but a reign never runs backwards.
        day = max(day, held)
        while True:
            leaders = ladder.leaders(day)
            yield day, tuple(ladder.ids[leaders].tolist()), float(ladder.rating[leaders].max(initial=-np.inf))
            if (departure := ladder.next_departure(leaders, day)) >= following:
                break
            day = departure
