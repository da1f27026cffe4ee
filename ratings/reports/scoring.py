"""The arithmetic of a points series: a season's contests in, everyone's scores out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from league.models import Season
from ratings.engine.ledgers import Ledger
from ratings.methods.arrays import Bools, Floats, Ints, runs_in, stable_order, starts_of

# Totals that agree to this many decimals are level.
DECIMALS = 6


@dataclass(frozen=True)
class Scores:
    """Competitors are numbered as in the season's tally."""

    # One per outing, by competitor and then in playing order.
    event: Ints
    points: Floats
    counts: Bools
    # One per competitor.
    start: Ints  # of their outings
    events: Ints
    total: Floats
    wins: Ints
    merit: Ints  # lower is better, and equal only where countback cannot split a tie
    # Of those who scored.
    best_first: Ints


def points_table(season: Season) -> list[int]:
    return [int(points) for points in season.points_table.split(",")]


class Scorer:
    """Sorts a season's finishes once, so that any group can then be scored quickly."""

    def __init__(self, season: Season, ledger: Ledger) -> None:
        contests, outings = ledger.contests, ledger.outings
        self.season, self.size = season, len(ledger.opening.competitor_id)
        self.event_ids: list[int] = contests.event[runs_in(contests.event)[:-1]].tolist()
        self._event = outings.event
        self._start = starts_of(np.bincount(outings.competitor, minlength=self.size))
        # One per side, in finishing order.
        contest = contests.contest_of_side
        sides = stable_order(contests.place)
        sides = sides[stable_order(contest[sides])]
        self._contest, self._place, self._seconds = contest, contests.place[sides], contests.seconds[sides]
        # One per named member, in the order of the outings.
        position = np.empty_like(sides)
        position[sides] = np.arange(len(sides))
        self._side = position[contests.side_of_member[outings.members]]
        self._who = contests.competitor[outings.members]
        self._outing = np.repeat(np.arange(len(outings.event)), np.diff(outings.start))

    @cached_property
    def overall(self) -> Scores:
        """A side of placeholders scores nothing, but holds its place."""
        return self._score(np.arange(len(self._who)), np.arange(len(self._place)), np.ones(self.size, bool))

    def separately(self, field: Bools) -> Scores:
        """As if only those in `field` had taken part."""
        members, racing = np.flatnonzero(field.take(self._who)), np.zeros(len(self._place), bool)
        racing[self._side[members]] = True
        return self._score(members, np.flatnonzero(racing), field)

    def _score(self, members: Ints, sides: Ints, field: Bools) -> Scores:
        places, points = np.empty(len(self._place), np.int64), np.empty(len(self._place))
        places[sides], points[sides] = self._score_sides(sides)
        who, side = self._who[members], self._side[members]
        scored = np.bincount(self._outing[members], points[side], len(self._event)).astype(float)
        events = np.diff(self._start) * field
        counts = self._counting(scored, events)
        total = np.bincount(who, points[side] * counts[self._outing[members]], self.size).astype(float)
        finishes = places[side]
        wins = np.bincount(who[finishes == 1], minlength=self.size)
        scorers = np.flatnonzero(events)
        merit = np.zeros(self.size, np.int64)
        merit[scorers] = _ahead_of(-total[scorers].round(DECIMALS))
        _count_back(merit, scorers, who, finishes)
        best_first = scorers[stable_order(merit[scorers])]
        return Scores(self._event, scored, counts, self._start[:-1], events, total, wins, merit, best_first)

    def _score_sides(self, sides: Ints) -> tuple[Ints, Floats]:
        """Each of these sides' place among the others, and its points."""
        contest = self._contest[sides]
        races, ties = runs_in(contest), runs_in(contest, self._place[sides])
        winner, level = np.repeat(races[:-1], np.diff(races)), np.diff(ties)
        ahead = np.repeat(ties[:-1], level) - winner
        if self.season.points_scheme == Season.Points.SPEED:
            seconds = self._seconds[sides]
            return ahead + 1, 100 * seconds[winner] / seconds
        paid, sharing = starts_of(points_table(self.season)), np.repeat(level, level)
        return ahead + 1, (paid.take(ahead + sharing, mode="clip") - paid.take(ahead, mode="clip")) / sharing

    def _counting(self, scored: Floats, events: Ints) -> Bools:
        """Which outings are among their competitor's best. Of equal scores, the latest is dropped."""
        counts, best_of = np.ones(len(scored), bool), self.season.points_best_of
        if best_of:
            who = np.repeat(np.arange(self.size), np.diff(self._start))
            over = np.flatnonzero((events > best_of)[who])
            best_first = over[stable_order(-scored[over].round(DECIMALS))]
            best_first = best_first[stable_order(who[best_first])]
            counts[best_first] = over - self._start[who[over]] < best_of
        return counts


def _ahead_of(keys: Floats | Ints) -> Ints:
    """How many keys are lower than each."""
    order = np.argsort(keys)
    level, ahead = runs_in(keys[order]), np.empty_like(order)
    ahead[order] = np.repeat(level[:-1], np.diff(level))
    return ahead


def _count_back(merit: Ints, scorers: Ints, who: Ints, places: Ints) -> None:
    """Split equal `merit` by most wins, then most second places, and so on. `who` finished in `places`."""
    tied = scorers[np.bincount(merit[scorers])[merit[scorers]] > 1]
    theirs = np.isin(who, tied, kind="table")
    lines, starts = _records(who[theirs], places[theirs])
    # Each round compares the next line of those who are still level. Having none left is worse than any line.
    at, end, lines = starts[:-1], starts[1:], np.append(lines, len(lines))
    while len(tied):
        level = merit[tied]
        ahead = _ahead_of(level * len(lines) + lines[np.where(at < end, at, -1)])
        merit[tied] += ahead - _ahead_of(level)
        still = (np.bincount(ahead)[ahead] > 1) & (at < end)
        tied, at, end = tied[still], at[still] + 1, end[still]


def _records(who: Ints, places: Ints) -> tuple[Ints, Ints]:
    """Competitors' records end to end, and where each starts.

    A record has a line for each place taken, best first: “1st twice, 3rd once”. A line is given as a number
    that is lower for a better place, or for the same place taken more often.
    """
    span = places.max(initial=0) + 1
    finishes, times = np.unique(who * span + places, return_counts=True)
    return _ahead_of(finishes % span * (len(who) + 1) - times), runs_in(finishes // span)
