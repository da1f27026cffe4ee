"""A Kalman filter on the logarithm of each rider's time.

    log time = the day's difficulty + its stretch * (ability + form + terrain * leaning + luck)

Ability drifts, form fades in weeks, and the leaning is to climbs or the flat. Lower is faster throughout.
"""

from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Bools, Floats, Ints, State, padded
from ratings.methods.form.base import YEAR

ABILITY, FORM, LEANING = range(3)
SPREADS = np.array([0.10, 0.02, 0.02])  # of each, in someone new
FORM_DAYS = 40.0
NEWCOMER_LAG = 0.02  # behind the riders already known in their field
PRACTICE = 0.016  # gained on the field after a first ride, half as much after a second, and so on
# Luck is Student's t. A puncture can cost any amount, while nothing makes a rider much faster than they are.
SLOW_FREEDOM, FAST_FREEDOM = 1.5, 15.0
STRETCH_SPREAD = 0.3
USUAL_RIDES = 10.0  # the evidence it takes to judge a rider steadier or less steady than usual
MOST_UNSTEADY = 3.0
PASSES = 3


def grow_riders(state: State, size: int) -> State:
    return {
        "mean": padded(state, "mean", size, np.zeros(3)),
        "covariance": padded(state, "covariance", size, np.diag(SPREADS**2)),
        "day": padded(state, "day", size, 0),
        "rides": padded(state, "rides", size, 0),
        "unsteadiness": padded(state, "unsteadiness", size, 0.0),
    }


def current(mean: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    """Ability and form together, and their standard deviation."""
    return mean[:, :LEANING].sum(axis=1), np.sqrt(covariance[:, :LEANING, :LEANING].sum(axis=(1, 2)))


def _freedom(error: Floats) -> Floats:
    return np.where(error > 0, SLOW_FREEDOM, FAST_FREEDOM)


@dataclass(frozen=True, slots=True)
class Day:
    difficulty: float
    stretch: float  # a climb spreads a field out more than a flat course
    variance: float  # of the difficulty


class Field:
    """The riders in one race, as they are expected to be on its day."""

    def __init__(self, state: State, riders: Ints, day: int, drift: float, luck: float) -> None:
        self.state, self.riders, self.day, self.usual_luck = state, riders, day, luck**2
        self.rides = state["rides"][riders]
        self.known: Bools = self.rides > 0
        self.mean, self.covariance = state["mean"][riders], state["covariance"][riders]
        if self.known.any():
            self.mean[~self.known, ABILITY] = self.mean[self.known, :LEANING].sum() / self.known.sum()
            self.mean[~self.known, ABILITY] += NEWCOMER_LAG
        self.listed = current(self.mean, self.covariance)
        self._wait(np.maximum(day - state["day"][riders], 0) * self.known, drift)
        unsteadiness = (USUAL_RIDES + state["unsteadiness"][riders]) / (USUAL_RIDES + self.rides)
        self.luck = self.usual_luck * unsteadiness

    def _wait(self, days: Ints, drift: float) -> None:
        kept = np.exp(-days / FORM_DAYS)
        self.mean[:, FORM] *= kept
        self.covariance[:, FORM] *= kept[:, None]
        self.covariance[:, :, FORM] *= kept[:, None]
        self.covariance[:, FORM, FORM] += SPREADS[FORM] ** 2 * (1 - kept**2)
        self.covariance[:, ABILITY, ABILITY] += drift**2 * days / YEAR

    def expected(self, terrain: float) -> tuple[Floats, Floats]:
        """The mean and variance of each rider's performance."""
        loading = np.array([1, 1, terrain])
        return self.mean @ loading, self.covariance @ loading @ loading + self.luck

    def judge(self, log_time: Floats, terrain: float, stretch: float) -> Day:
        """Fit the day to the times, starting from the course's usual stretch and discounting mishaps."""
        mean, variance = self.expected(terrain)
        usual, trust = stretch, (STRETCH_SPREAD * stretch) ** -2 * stretch**2
        offsets = np.sort((log_time - stretch * mean)[self.known if self.known.sum() > 2 else slice(None)])
        difficulty = offsets[(len(offsets) - 1) // 2]
        for _ in range(PASSES):
            error = (log_time - difficulty) / stretch - mean
            freedom = _freedom(error)
            weight = (freedom + 1) / (freedom * variance + error**2)
            total = weight.sum()
            centre, typical = weight @ mean / total, weight @ log_time / total
            lever = weight * self.known * (mean - centre)
            fitted = (lever @ (log_time - typical) + trust * usual) / (lever @ (mean - centre) + trust)
            stretch = min(max(fitted, 0.5), 3.0)
            difficulty = typical - stretch * centre
        return Day(float(difficulty), float(stretch), float(1 / total))

    def learn(self, log_time: Floats, terrain: float, day: Day, weight: float) -> None:
        """Move each rider towards their time, and store them."""
        loading = np.array([1, 1, terrain])
        error = (log_time - day.difficulty) / day.stretch - self.mean @ loading
        shared = self.covariance @ loading
        doubt, freedom, luck = shared @ loading, _freedom(error), self.luck
        for _ in range(PASSES):
            share = luck / (doubt + luck)
            squared_luck = (error * share) ** 2 + doubt * share
            luck = (freedom * self.luck + squared_luck) / (freedom + 1)
        gain = shared / (doubt + luck / weight + day.variance)[:, None]
        self.mean += gain * error[:, None]
        self.covariance -= gain[:, :, None] * shared[:, None, :]
        practice = PRACTICE / (self.rides + 1)
        self.mean[:, ABILITY] -= practice - practice.mean()

        state, riders = self.state, self.riders
        state["mean"][riders], state["covariance"][riders] = self.mean, self.covariance
        state["unsteadiness"][riders] += np.minimum(squared_luck / self.usual_luck, MOST_UNSTEADY)
        state["rides"][riders] += 1
        state["day"][riders] = self.day
