"""What the Form methods share: each forecasts a contest, then learns from how wrong it was."""

from abc import abstractmethod
from typing import Any

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Contests, Exchange, Floats, State, Steps, count_played
from ratings.methods.base import Method
from ratings.methods.forecasts import Forecasts
from ratings.methods.rules import gettext_noop, setting

YEAR = 365.0
START = 1500.0  # outside races


class FormMethod(Method):
    key = "form"
    label = gettext_noop("Form")

    @abstractmethod
    def forecast(self, state: State, contests: Contests) -> tuple[Steps, Forecasts]:
        """Like `rate`, but also say what was expected of each side."""

    def rate(self, state: State, contests: Contests) -> Steps:
        return self.forecast(state, contests)[0]


def drift_setting(default: float, label: str, most: float) -> Any:
    advice = "How far true strength typically moves in a year. Higher makes recent results count for more."
    return setting(default, label, advice, min=0, max=most)


def league_array(state: State, name: str, start: Any) -> Floats:
    """A copy of something learnt about the league as a whole."""
    return np.array(state.get(name, start), float)


def listed(rows: Floats, points: float) -> Floats:
    """Rows of means and variances, turned into ratings and spreads."""
    rows[:, ::2], rows[:, 1::2] = START + points * rows[:, ::2], points * np.sqrt(rows[:, 1::2])
    return rows


def steps_from(rows: Floats, state: State, contests: Contests) -> Steps:
    """Steps from each member's rating and spread before, and rating and spread after."""
    unnamed = contests.competitor == PLACEHOLDER
    rows[unnamed, 2:] = rows[unnamed, :2]
    before, spread_before, after, spread_after = rows.T
    return Steps(
        before, after, spread_before, spread_after, count_played(state["played"], contests.competitor)
    )


def share_out(change: float, gain: float, others: list[int], hoped: Floats, actual: Floats) -> list[Exchange]:
    """Each opponent gives `gain` times the surprise, and an equal part of what that leaves of `change`."""
    points = gain * (actual - hoped)
    points += (change - points.sum()) / max(len(others), 1)
    rows = zip(others, hoped.tolist(), actual.tolist(), points.tolist(), strict=True)
    return [Exchange(*row) for row in rows]
