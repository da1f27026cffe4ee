"""What has been learnt of a league's courses: how long they take, and which are climbs."""

import math
from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Floats, State
from ratings.methods.form.base import league_array
from ratings.methods.form.riders import Day

# An unmarked event was a climb if its middle rider was this slow or, with no distance, this brief.
CLIMB_METRES_A_SECOND = 6.5
CLIMB_SECONDS = 480.0
# A new course is taken for a climb below the first distance, or below the second in a league of climbs.
CLIMB_METRES, FLAT_METRES = 3000.0, 12_000.0
FATIGUE = 1.05  # time grows as this power of distance
MEMORY = 0.3  # the least weight that the latest running of a course has
# Forecasts of the day's difficulty come from the course's history, or else its distance, which says
# little about a climb.
BY_HISTORY, BY_FLAT_DISTANCE, BY_CLIMB_DISTANCE = range(3)
FIRST_ERRORS = (0.02, 0.05, 0.25)
ERROR_MEMORY = 0.1
TAIL = 0.1  # of real times fall on each side of a range
FIRST_REACH = 1.1  # standard deviations
REACH_RATE, REACH_LIMITS = 0.6, (0.3, 4.0)

# The columns of the state's "courses", whose rows go with its "course_ids", and of its "terrains".
RUNS, DIFFICULTY, STRETCH, METRES, CLIMB = range(5)


@dataclass(frozen=True, slots=True)
class Course:
    """What is known of an event before it is ridden."""

    id: int
    metres: float = math.nan
    climb: bool = False


@dataclass(frozen=True, slots=True)
class Outlook:
    """The day that a course is expected to give. Its difficulty is NaN where there is nothing to go on."""

    difficulty: float
    stretch: float
    terrain: float
    source: int


def grow_courses(state: State) -> State:
    return {
        "course_ids": np.array(state.get("course_ids", ()), np.int64),
        "courses": league_array(state, "courses", np.empty((0, 5))),
        # For the flat and for climbs. The difficulty is that of one metre.
        "terrains": league_array(state, "terrains", [[0, math.nan, 1]] * 2),
        "day_errors": league_array(state, "day_errors", np.square(FIRST_ERRORS)),
        "reach": league_array(state, "reach", [FIRST_REACH] * 2),
    }


def _blend(row: list[float], difficulty: float, stretch: float) -> None:
    row[RUNS] += 1
    weight = max(1 / row[RUNS], MEMORY)
    for column, value in (DIFFICULTY, difficulty), (STRETCH, stretch):
        if math.isnan(row[column]):
            row[column] = value
        elif not math.isnan(value):
            row[column] += weight * (value - row[column])


class Courses:
    def __init__(self, state: State) -> None:
        self.state = state
        self.rows = dict(zip(state["course_ids"].tolist(), state["courses"].tolist(), strict=True))
        self.terrains = state["terrains"].tolist()

    def store(self) -> None:
        self.state["course_ids"] = np.array(list(self.rows), np.int64)
        self.state["courses"] = np.array(list(self.rows.values()), float).reshape(-1, 5)
        self.state["terrains"] = np.array(self.terrains)

    def terrain(self, climb: bool) -> float:
        """How much more of a climb this is than the league's usual event."""
        flats, climbs = (row[RUNS] for row in self.terrains)
        return float(climb - climbs / (flats + climbs)) if flats + climbs else 0.0

    def _history(self, course: Course) -> list[float] | None:
        """A course keeps its history only while it keeps its distance."""
        row = self.rows.get(course.id)
        return None if row is None or abs(row[METRES] / course.metres - 1) > 0.02 else row

    def outlook(self, course: Course) -> Outlook:
        if row := self._history(course):
            return Outlook(
                row[DIFFICULTY], row[STRETCH], self.terrain(course.climb or bool(row[CLIMB])), BY_HISTORY
            )
        flats, climbs = (row[RUNS] for row in self.terrains)
        usual = climbs > flats and not course.metres >= FLAT_METRES
        climb = course.climb or course.metres < CLIMB_METRES or usual
        like = self.terrains[climb]
        difficulty = like[DIFFICULTY] + FATIGUE * math.log(course.metres)
        return Outlook(
            difficulty, like[STRETCH], self.terrain(climb), BY_CLIMB_DISTANCE if climb else BY_FLAT_DISTANCE
        )

    def log_times(self, outlook: Outlook, mean: Floats, variance: Floats) -> tuple[Floats, Floats, Floats]:
        """The middle, the low end and the high end of each rider's range."""
        middle = outlook.difficulty + outlook.stretch * mean
        spread = np.sqrt(outlook.stretch**2 * variance + self.state["day_errors"][outlook.source])
        below, above = self.state["reach"]
        return middle, middle - below * spread, middle + above * spread

    def check(self, outlook: Outlook, error: float, under: float, over: float) -> None:
        """Learn how wrong forecasts are, and widen or narrow the ranges towards missing 10% on each side."""
        errors = self.state["day_errors"]
        # One course that changed under its name must not widen every range for a year.
        squared = min(error**2, 9 * errors[outlook.source])
        errors[outlook.source] += ERROR_MEMORY * (squared - errors[outlook.source])
        reach = self.state["reach"] + REACH_RATE * (np.array([under, over]) - TAIL)
        self.state["reach"] = reach.clip(*REACH_LIMITS)

    def learn(self, course: Course, climb: bool, day: Day) -> None:
        row = self._history(course) or [0, math.nan, math.nan, math.nan, 0]
        _blend(row, day.difficulty, day.stretch)
        row[METRES], row[CLIMB] = np.fmax(course.metres, row[METRES]), climb
        self.rows[course.id] = row
        _blend(self.terrains[climb], day.difficulty - FATIGUE * math.log(course.metres), day.stretch)


def was_climb(course: Course, seconds: Floats) -> bool:
    middle = np.sort(seconds)[len(seconds) // 2]
    if math.isnan(course.metres):
        return course.climb or bool(middle < CLIMB_SECONDS)
    return course.climb or bool(course.metres / middle < CLIMB_METRES_A_SECOND)
