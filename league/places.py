"""Who finished where. Places are worked out, never stored, so correcting one time moves everyone."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from league.sports import Sport

UNPLACED = 0


def place_sides(sport: Sport, contest: NDArray, outcomes: Mapping[str, NDArray]) -> NDArray[np.int64]:
    """Each side's place in its contest (1, 2, 2, 4), or UNPLACED.

    `contest` numbers each side's contest from 0. `outcomes` has its seconds, place and score, NaN if none.
    """
    order_by = np.full(len(contest), np.nan)
    for field in reversed(sport.outcomes):
        values = -outcomes[field] if field == "score" else outcomes[field]
        decides = np.bincount(contest, ~np.isnan(values)) > 0
        order_by = np.where(decides[contest], values, order_by)
    decided = ~np.isnan(order_by)
    if sport.sides:
        decided &= np.bincount(contest, decided)[contest] == sport.sides

    order = np.lexsort((order_by, contest))
    position = np.arange(len(order))
    new_contest = np.diff(contest[order], prepend=-1) != 0
    new_outcome = new_contest | (np.diff(order_by[order], prepend=np.nan) != 0)
    places = np.empty(len(order), np.int64)
    places[order] = (
        np.maximum.accumulate(position * new_outcome) - np.maximum.accumulate(position * new_contest) + 1
    )
    return np.where(decided, places, UNPLACED)


def place_results(sport: Sport, results: Sequence[Any]) -> list[int | None]:
    """The place of each saved or draft result, in one contest or several; None for those without one."""
    keys = [
        None if result.status or not result.rated else (getattr(result, "contest_id", 0), result.side)
        for result in results
    ]
    sides = {key: result for key, result in zip(keys, results, strict=True) if key}
    contest = np.unique(np.array([key[0] for key in sides], np.int64), return_inverse=True)[1]
    outcomes = {
        field: np.array([getattr(result, field) for result in sides.values()], float)
        for field in sport.outcomes
    }
    places = dict(zip(sides, place_sides(sport, contest, outcomes).tolist(), strict=True))
    return [(places[key] or None) if key else None for key in keys]
