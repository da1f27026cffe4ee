"""A filter on the goals that teams score.

    log expected goals = the league's rate + own attack - their defence, plus or minus home advantage

It tracks each team's strength (attack plus defence, halved) and openness (attack less defence, halved),
since a result tells almost independent things about them. Strength is a drifting level plus fading form.
"""

import math
from dataclasses import astuple, dataclass

import numpy as np

from ratings.methods.arrays import Floats
from ratings.methods.form.base import YEAR
from ratings.methods.normal import normal_cdf

FORM_SPREAD, FORM_DAYS = 0.11, 900.0
OPENNESS_SPREAD, OPENNESS_DRIFT = 0.05, 0.02
HOME_DRIFT = 0.0005  # per match
GOALS_MEMORY = 500  # matches
# Who won says a little more about strength than the goals alone do.
RESULT_WORTH = 0.4
MOST_SURPRISE = 3.0  # standard deviations
WIDEST_LEAD = 3.0
# Real matches are drawn a little more often than independent goals would be.
DRAW_BOOST, PRIOR_DRAWS = 1.08, 50.0
# Beyond this many expected goals the margin is taken to be normal, which is right to 0.0002.
MANY_GOALS = 200
MATCHES_AT_ONCE = 250  # this bounds the memory


@dataclass(slots=True)
class Club:
    level: float
    level_variance: float
    form: float = 0.0
    form_variance: float = FORM_SPREAD**2
    covariance: float = 0.0
    openness: float = 0.0
    openness_variance: float = OPENNESS_SPREAD**2
    day: float = 0.0

    @property
    def strength(self) -> float:
        return self.level + self.form

    @property
    def variance(self) -> float:
        return self.level_variance + self.form_variance + 2 * self.covariance

    def row(self) -> Floats:
        return np.array(astuple(self))

    def wait(self, day: int, drift: float) -> None:
        if 0 < self.day < day:
            years, kept = (day - self.day) / YEAR, math.exp((self.day - day) / FORM_DAYS)
            self.level_variance += drift**2 * years
            self.openness_variance += OPENNESS_DRIFT**2 * years
            self.form *= kept
            self.covariance *= kept
            self.form_variance += (FORM_SPREAD**2 - self.form_variance) * (1 - kept**2)
        self.day = day

    def learn_strength(self, pull: float, shrink: float) -> None:
        level, form = self.level_variance + self.covariance, self.form_variance + self.covariance
        self.level += level * pull
        self.form += form * pull
        self.level_variance -= level * level * shrink
        self.form_variance -= form * form * shrink
        self.covariance -= level * form * shrink

    def learn_openness(self, pull: float, shrink: float) -> None:
        self.openness += self.openness_variance * pull
        self.openness_variance -= self.openness_variance**2 * shrink


def _clipped(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value


@dataclass(slots=True)
class Pitch:
    """What is known of the league as a whole."""

    home: float = 0.125  # added to the home side's log goals, and taken from the visitors'
    home_variance: float = 0.05**2
    goals: float = 1.25  # for each of two equal sides on neutral ground
    matches: float = 3.0  # behind `goals`
    draws: float = DRAW_BOOST * PRIOR_DRAWS
    expected_draws: float = PRIOR_DRAWS

    def expect(self, host: Club, guest: Club, at_home: bool) -> tuple[float, float]:
        """Each side's expected goals."""
        lead = _clipped(host.strength - guest.strength + self.home * at_home, WIDEST_LEAD)
        pace, ratio = self.goals * math.exp(host.openness + guest.openness), math.exp(lead)
        return pace * ratio, pace / ratio

    def learn(
        self,
        host: Club,
        guest: Club,
        at_home: bool,
        hoped: tuple[float, float],
        scored: list[float],
        weight: float,
    ) -> None:
        total, lead = hoped[0] + hoped[1], hoped[0] - hoped[1]
        goals, margin = scored[0] + scored[1], scored[0] - scored[1]
        spread, certainty = math.sqrt(total), weight * total
        # The margin expected is halfway between the forecast's and its share of the goals that were scored.
        surprise = margin - lead * (1 + goals / total) / 2
        surprise += RESULT_WORTH * ((margin > 0) - (margin < 0) - math.tanh(0.8 * lead / spread))
        self.home_variance += HOME_DRIFT**2
        doubt = 1 + certainty * (host.variance + guest.variance + self.home_variance * at_home)
        pull, shrink = weight * _clipped(surprise, MOST_SURPRISE * spread) / doubt, certainty / doubt
        host.learn_strength(pull, shrink)
        guest.learn_strength(-pull, shrink)
        if at_home:
            self.home += self.home_variance * pull
            self.home_variance -= self.home_variance**2 * shrink

        doubt = 1 + certainty * (host.openness_variance + guest.openness_variance)
        pull = weight * _clipped(goals - total, MOST_SURPRISE * spread) / doubt
        host.learn_openness(pull, certainty / doubt)
        guest.learn_openness(pull, certainty / doubt)
        self.matches = min(self.matches + 1, GOALS_MEMORY)
        self.goals *= 1 + (min(goals / total, 5) - 1) / self.matches


def outcome_chances(hoped: Floats) -> Floats:
    """Each side's chance of winning if goals are independent Poisson counts. A row is one match."""
    batches = np.array_split(hoped, len(hoped) // MATCHES_AT_ONCE + 1)
    return np.concatenate([_outscores(batch) for batch in batches])


def _outscores(hoped: Floats) -> Floats:
    most = min(hoped.max(initial=0), MANY_GOALS)
    goals = np.arange(most + 8 * math.sqrt(most) + 12)  # the chance of any more is lost in rounding
    log_factorials = np.log(np.maximum(goals, 1)).cumsum()
    exactly = np.exp(np.log(hoped)[..., None] * goals - hoped[..., None] - log_factorials)
    fewer = exactly.cumsum(axis=-1) - exactly
    summed = (exactly * fewer[:, ::-1]).sum(axis=-1)
    normal = normal_cdf((hoped - hoped[:, ::-1] - 0.5) / np.sqrt(hoped.sum(axis=1, keepdims=True)))
    return np.where((hoped > MANY_GOALS).any(axis=1, keepdims=True), normal, summed)


def with_draws(host: Floats, guest: Floats, boost: Floats | float) -> tuple[Floats, Floats, Floats]:
    """The chances of a home win, an away win and a draw, with draws made `boost` times as likely."""
    draw = np.clip((1 - host - guest) * boost, 0, 0.99)
    decided = (1 - draw) / (host + guest)
    return host * decided, guest * decided, draw
