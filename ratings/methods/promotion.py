"""Who came up and who went down between two seasons, and the ratings that pass between them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Bools, Floats, Ints, Roster
from ratings.methods.rules import gettext_noop, setting
from ratings.methods.table import Table

# Once the typical team has played this many matches, a team that has not appeared has left the league.
UNDER_WAY = 4


def promotion_setting() -> Any:
    return setting(
        True,
        gettext_noop("Promotion and relegation"),
        "Turn this off for a cup or internationals: absent teams then stay.",
    )


@dataclass(frozen=True, slots=True)
class Turnover:
    arrived: Ints
    left: Ints  # best first, by the final table


def turnover(members: Bools, final: Table, roster: Roster) -> Turnover:
    """Compare last season's `members` with what is known of this season so far."""
    playing = roster.contests.competitor[roster.contests.competitor != PLACEHOLDER]
    matches = np.bincount(playing, minlength=len(members))
    seen = matches > 0
    seen[roster.entered] = seen[roster.promoted] = True
    arrived = np.flatnonzero(seen & ~members)
    absent = final.ranked(np.flatnonzero(members & ~seen))
    if len(playing) and np.median(matches[matches > 0]) >= UNDER_WAY:
        return Turnover(arrived, absent)
    if len(roster.relegated):
        return Turnover(arrived, absent[np.isin(absent, roster.relegated)])
    # Most of the absent teams have simply not played yet. Only the lowest make way for the arrivals.
    return Turnover(arrived, absent[max(len(absent) - len(arrived), 0) :])


def hand_over(rating: Floats, change: Turnover, promoted: Ints) -> None:
    """Give the arrivals the leavers' ratings: in order as far as `promoted` goes, and else their mean."""
    if not len(change.left):
        return
    ordered = promoted[np.isin(promoted, change.arrived)][: len(change.left)]
    unclaimed = change.left[len(ordered) :]
    rating[change.arrived] = rating[unclaimed if len(unclaimed) else change.left].mean(axis=0)
    rating[ordered] = rating[change.left[: len(ordered)]]
