"""Predicted times for a race that has not been ridden."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ratings.methods.arrays import Floats, Ints, State
from ratings.methods.form.courses import Course, Courses
from ratings.methods.form.races import RaceForm


@dataclass(frozen=True, slots=True)
class Times:
    """One value for each rider asked about. Four real times in five should be between `low` and `high`."""

    seconds: Floats
    low: Floats
    high: Floats

    @property
    def start_order(self) -> Ints:
        """The riders' positions in these arrays, slowest first."""
        return np.argsort(-self.seconds, kind="stable")

    @property
    def handicaps(self) -> Floats:
        """How long after the slowest rider each should start, for everyone to finish together."""
        return np.asarray(self.seconds.max() - self.seconds)


def predict_times(
    form: RaceForm, state: State, riders: Ints, day: int, course: Course, typical_seconds: float | None = None
) -> Times | None:
    """None if there are no riders, or nothing tells how long the course takes.

    `typical_seconds` is the time expected of the middle rider, for a course with no history or distance.
    """
    if not len(riders):
        return None
    state = form.grow(state, int(riders.max()) + 1)
    courses = Courses(state)
    outlook = courses.outlook(course)
    mean, variance = form.field(state, riders, day).expected(outlook.terrain)
    if math.isnan(outlook.difficulty):
        if not typical_seconds:
            return None
        outlook = replace(outlook, difficulty=math.log(typical_seconds) - outlook.stretch * np.median(mean))
    return Times(*np.exp(courses.log_times(outlook, mean, variance)))
