"""A Kalman filter on the logarithm of each rider's time.

    log time = the day's difficulty + its stretch * (ability + form + terrain * leaning + luck)

Ability drifts, form fades in weeks, and the leaning is to climbs or the flat. Lower is faster throughout.
"""

from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Floats, Ints, State, padded
from ratings.methods.form.base import YEAR

ABILITY, FORM, LEANING = range(3)
SPREADS = np.array([0.15, 0.02, 0.03])  # of each, in someone new
FORM_DAYS = 40.0
NEWCOMER_LAG = 0.01  # behind the riders already known in their field

# A ride is ordinary, or a mishap such as a puncture, or the first after a lasting change such as a new bike.
CHANCES = np.array([[0.89], [0.10], [0.01]])
DELAYS = np.array([[0], [0.08], [0]])
EXTRA_LUCK = np.array([[0], [0.10], [0]]) ** 2
CHANGES = np.array([[0], [0], [0.15]]) ** 2

# Doubt about a day's stretch: a little on the league's usual terrain, and more away from it.
STRETCH_SPREAD, TERRAIN_STRETCH = 0.05, 0.3
FREEDOM, PASSES = 4.0, 3  # of the Student's t fit of the day


def grow_riders(state: State, size: int) -> State:
    return {
        "mean": padded(state, "mean", size, np.zeros(3)),
        "covariance": padded(state, "covariance", size, np.diag(SPREADS**2)),
        "day": padded(state, "day", size, 0),  # of the latest race against someone
    }


def current(mean: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    """Ability and form together, and their standard deviation."""
    return mean[:, :LEANING].sum(axis=1), np.sqrt(covariance[:, :LEANING, :LEANING].sum(axis=(1, 2)))


@dataclass(frozen=True, slots=True)
class Day:
    difficulty: float
    stretch: float  # a climb spreads a field out more than a flat course
    variance: float  # of the difficulty


class Field:
    """The riders in one race, as they are expected to be on its day."""

    def __init__(self, state: State, riders: Ints, day: int, drift: float, luck: float) -> None:
        self.state, self.riders, self.day, self.luck = state, riders, day, luck**2
        self.named = riders != PLACEHOLDER
        # PLACEHOLDER indexes the last row, so a field that has one reads a copy that ends with a newcomer.
        source = state if self.named.all() else grow_riders(state, len(state["day"]) + 1)
        self.mean, self.covariance = source["mean"][riders], source["covariance"][riders]
        latest = source["day"][riders]
        self.known = latest > 0
        if len(known := self.mean[self.known, :LEANING]):
            self.mean[~self.known, ABILITY] = known.sum() / len(known) + NEWCOMER_LAG
        self.listed = current(self.mean, self.covariance)
        self._wait(np.maximum(day - latest, 0) * self.known, drift)

    def _wait(self, days: Ints, drift: float) -> None:
        kept = np.exp(-days / FORM_DAYS)
        self.mean[:, FORM] *= kept
        self.covariance[:, FORM] *= kept[:, None]
        self.covariance[:, :, FORM] *= kept[:, None]
        self.covariance[:, FORM, FORM] += SPREADS[FORM] ** 2 * (1 - kept**2)
        self.covariance[:, ABILITY, ABILITY] += drift**2 * days / YEAR

    def expected(self, terrain: float) -> tuple[Floats, Floats]:
        """The mean and variance of each rider's performance on an ordinary ride."""
        loading = np.array([1, 1, terrain])
        return self.mean @ loading, self.covariance @ loading @ loading + self.luck

    def judge(self, log_time: Floats, terrain: float) -> Day:
        """Fit the day to the times, discounting those far from what was expected."""
        mean, variance = self.expected(terrain)
        stretch, trust = 1.0, (STRETCH_SPREAD + TERRAIN_STRETCH * abs(terrain)) ** -2
        offsets = np.sort((log_time - mean)[self.known if self.known.any() else slice(None)])
        difficulty = offsets[(len(offsets) - 1) // 2]
        for _ in range(PASSES):
            error = (log_time - difficulty) / stretch - mean
            weight = (FREEDOM + 1) / (FREEDOM * variance + error**2)
            total = weight.sum()
            centre, typical = weight @ mean / total, weight @ log_time / total
            lever = weight * self.known * (mean - centre)
            fitted = (lever @ (log_time - typical) + trust) / (lever @ (mean - centre) + trust)
            stretch = min(max(fitted, 0.5), 3.0)
            difficulty = typical - stretch * centre
        return Day(float(difficulty), float(stretch), float(1 / total))

    def learn(self, log_time: Floats, terrain: float, day: Day, weight: float) -> None:
        """Update each rider under each kind of ride, and store the average by how likely each kind is."""
        loading = np.array([1, 1, terrain])
        shared = self.covariance @ loading
        error = (log_time - day.difficulty) / day.stretch - self.mean @ loading - DELAYS
        variance = shared @ loading + self.luck / weight + day.variance + EXTRA_LUCK + CHANGES
        fit = -(error**2) / variance / 2
        likely = CHANCES * np.exp(fit - fit.max(axis=0)) / np.sqrt(variance)
        likely /= likely.sum(axis=0)

        shared = shared + CHANGES[:, :, None] * (np.arange(3) == ABILITY)
        moves = shared * (error / variance)[:, :, None]
        move = np.einsum("kr,kri->ri", likely, moves)
        self.mean += move
        # Where the kinds disagree, doubt grows: so a second slow ride is believed.
        self.covariance += np.einsum("kr,kri,krj->rij", likely, moves - move, moves - move)
        self.covariance -= np.einsum("kr,kri,krj->rij", likely / variance, shared, shared)
        self.covariance[:, ABILITY, ABILITY] += CHANGES[:, 0] @ likely
        riders = self.riders[self.named]
        self.state["mean"][riders] = self.mean[self.named]
        self.state["covariance"][riders] = self.covariance[self.named]
        self.state["day"][riders] = self.day


def luck_on_rides(rng: np.random.Generator, shape: tuple[int, ...], luck: float) -> Floats:
    """Random luck, mishaps included."""
    kind = rng.choice(len(CHANCES), shape, p=CHANCES[:, 0])
    return np.asarray(rng.normal(DELAYS[kind, 0], np.sqrt(luck + EXTRA_LUCK[kind, 0])))
