"""Replays a league under many settings at once, to find which forecasts it best."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ratings.methods.arrays import Contests, Floats, Ints, Roster, State
from ratings.methods.elo import Dials, EloMethod

SWEEPABLE = ("k", "d", "home_advantage", "field_cap", "out_round_k")


def pair_counts(method: EloMethod, contests: Contests) -> Ints:
    """How many pairs `method` compares in each contest."""
    pairs = contests.sizes * (contests.sizes - 1) // 2
    if method.scoring.skip_ties:
        levels = np.column_stack([contests.contest_of_side, contests.place])
        levels, tied = np.unique(levels, axis=0, return_counts=True)
        np.subtract.at(pairs, levels[:, 0], tied * (tied - 1) // 2)
    return pairs


def sweep(method: EloMethod, seasons: Sequence[Roster], settings: Sequence[Mapping[str, Any]]) -> Floats:
    """The mean of (S - E)^2 over a contest's pairs: a row for each setting and a column for each contest.

    A setting is some overrides on top of the method's own. A contest with no pair to compare gets NaN.
    """
    if fixed := {name for setting in settings for name in setting}.difference(SWEEPABLE):
        raise ValueError(f"A sweep can vary only {', '.join(SWEEPABLE)}, not {', '.join(sorted(fixed))}.")
    dials = Dials([type(method)({**method.overrides, **setting}).rules for setting in settings])
    errors = np.full((sum(len(season.contests) for season in seasons), len(settings)), np.nan)
    state: State = {}
    done = 0
    for season in seasons if settings else ():
        state = method.open_season(state, season)
        if state["rating"].ndim == 1:
            state["rating"] = np.repeat(state["rating"][:, None], len(settings), axis=1)
        squares = method.replay(state, season.contests, dials, scored=True).squares
        pairs = pair_counts(method, season.contests)[:, None]
        np.divide(squares, pairs, out=errors[done : done + len(pairs)], where=pairs > 0)
        done += len(pairs)
    return errors.T
