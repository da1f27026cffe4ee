"""What a method expected of each side, and the three ways in which strengths become chances."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ratings.methods.arrays import Contests, Floats, Ints
from ratings.methods.chances import best_chances


@dataclass(frozen=True, slots=True)
class Forecasts:
    """What was expected of each side before its contest, in the order of `Contests.place`."""

    strength: Floats  # higher is better; it includes any advantage of home, position or numbers
    noise: Floats  # how far a performance strays from `strength`; NaN where a pair's odds are those of p_win
    p_win: Floats
    p_draw: Floats  # the contest's
    # A predicted time and its 80% range: NaN where nothing is known of the course.
    seconds: Floats
    low: Floats
    high: Floats
    # The predicted time given how fast the field went. It is known only afterwards, so it is never scored.
    par: Floats


def _untimed(strength: Floats, p_win: Floats, p_draw: Floats, noise: Floats | None = None) -> Forecasts:
    blank = np.full(len(strength), np.nan)
    return Forecasts(strength, blank if noise is None else noise, p_win, p_draw, blank, blank, blank, blank)


def from_odds(strength: Floats, points: float, contests: Contests, draw: Floats | None = None) -> Forecasts:
    """A lead of `points` multiplies a side's odds by e. `draw` is each contest's chance of a draw."""
    contest, starts = contests.contest_of_side, contests.side_start[:-1]
    odds = np.exp((strength - np.maximum.reduceat(strength, starts)[contest]) / points)
    p_draw = np.zeros(len(strength)) if draw is None else draw[contest]
    return _untimed(strength, odds / np.add.reduceat(odds, starts)[contest] * (1 - p_draw), p_draw)


def from_performances(strength: Floats, noise: Floats, contests: Contests, margin: float = 0.0) -> Forecasts:
    """Performances are normal, and the best one wins if it is `margin` clear."""
    p_win, p_draw = np.ones(len(strength)), np.zeros(len(strength))
    for first, end in pairwise(contests.side_start.tolist()):
        if end - first > 1:
            chances = best_chances(strength[first:end], noise[first:end], margin)
            p_win[first:end], p_draw[first:end] = chances.win, chances.draw
    return _untimed(strength, p_win, p_draw, noise)


def from_matches(strength: Floats, home: Ints, host: Floats, guest: Floats, draw: Floats) -> Forecasts:
    """The chances of the matches whose home sides are at `home`. Any other side had no opponent."""
    p_win, p_draw = np.ones(len(strength)), np.zeros(len(strength))
    p_win[home], p_win[home + 1] = host, guest
    p_draw[home] = p_draw[home + 1] = draw
    return _untimed(strength, p_win, p_draw)
