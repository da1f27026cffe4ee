"""Form for hill climbs and time trials. A point of rating is 1% of time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ratings.methods.arrays import Chances, Contests, Exchange, Floats, Ints, Lineup, State, Steps, padded
from ratings.methods.chances import best_chances, lineup_sizes
from ratings.methods.forecasts import Forecasts, from_performances
from ratings.methods.form.base import FormMethod, drift_setting, share_out, steps_from
from ratings.methods.form.courses import Course, Courses, grow_courses, was_climb
from ratings.methods.form.riders import Field, current, grow_riders
from ratings.methods.rules import Rules, Translate, gettext_noop, setting

START = 100.0
POINTS = 100.0  # in one unit of log time


@dataclass(frozen=True)
class RaceRules(Rules):
    drift: float = drift_setting(4.0, gettext_noop("Drift in a year (%)"), 50)
    day_spread: float = setting(
        2.0,
        gettext_noop("Day-to-day spread (%)"),
        "How far a time typically strays by luck alone. Higher makes one ride count for less.",
        min=0.1,
        max=50,
    )


def _listed(log_time: Floats, spread: Floats) -> tuple[Floats, Floats]:
    return START - POINTS * log_time, POINTS * spread


class RaceForm(FormMethod):
    shapes = ("race",)
    rules_class = RaceRules
    decimals = 1

    def grow(self, state: State, size: int) -> State:
        return {**grow_riders(state, size), **grow_courses(state), "played": padded(state, "played", size, 0)}

    def ratings(self, state: State) -> Floats:
        return _listed(*current(state["mean"], state["covariance"]))[0]

    def spreads(self, state: State) -> Floats:
        return _listed(*current(state["mean"], state["covariance"]))[1]

    def field(self, state: State, riders: Ints, day: int) -> Field:
        return Field(state, riders, day, self.rules.drift / POINTS, self.rules.day_spread / POINTS)

    def rate(self, state: State, contests: Contests) -> Steps:
        return self._play(state, contests)[0]

    def forecast(self, state: State, contests: Contests) -> tuple[Steps, Forecasts]:
        steps, (mean, variance, *log_times) = self._play(state, contests)
        seconds, low, high, par = np.exp(log_times)
        forecasts = from_performances(*_listed(mean, np.sqrt(variance)), contests)
        return steps, replace(forecasts, seconds=seconds, low=low, high=high, par=par)

    def _play(self, state: State, contests: Contests) -> tuple[Steps, Floats]:
        """The steps, and for each side its mean, variance, three log times and par."""
        courses = Courses(state)
        rows, foreseen = np.empty((len(contests.place), 4)), np.empty((6, len(contests.place)))
        about = zip(contests.course.tolist(), contests.metres.tolist(), contests.climb.tolist(), strict=True)
        for index, course in enumerate(about):
            sides = slice(*contests.side_start[index : index + 2])
            field = self.field(state, contests.competitor[sides], int(contests.day[index]))
            rows[sides, 0], rows[sides, 1] = rows[sides, 2], rows[sides, 3] = _listed(*field.listed)
            foreseen[:, sides] = self._race(
                field, courses, Course(*course), contests.seconds[sides], float(contests.weight[index])
            )
            if len(field.riders) > 1:
                rows[sides, 2], rows[sides, 3] = _listed(*current(field.mean, field.covariance))
        courses.store()
        return steps_from(rows, state, contests), foreseen

    def _race(
        self, field: Field, courses: Courses, course: Course, seconds: Floats, weight: float
    ) -> list[Floats]:
        outlook, log_time = courses.outlook(course), np.log(seconds)
        mean, variance = field.expected(outlook.terrain)
        middle, low, high = courses.log_times(outlook, mean, variance)
        if len(seconds) == 1:
            return [mean, variance, middle, low, high, middle]
        climb = was_climb(course, seconds)
        terrain = courses.terrain(climb)
        day = field.judge(log_time, terrain)
        par = day.difficulty + day.stretch * mean
        if not np.isnan(outlook.difficulty):
            courses.check(outlook, (par - middle).mean(), (log_time < low).mean(), (log_time > high).mean())
        field.learn(log_time, terrain, day, weight)
        courses.learn(course, climb, day)
        return [mean, variance, middle, low, high, par]

    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        others = [side for side in range(len(contest.place)) if side != member]
        # As in Speed Elo, a pair's score is its share of their speeds.
        hoped = 1 / (1 + np.exp((steps.before[others] - steps.before[member]) / POINTS))
        actual = contest.seconds[others] / (contest.seconds[others] + contest.seconds[member])
        doubt = steps.spread_before[member] ** 2
        believed = doubt / (doubt + self.rules.day_spread**2)
        gain = 4 * POINTS * believed / len(contest.place)
        return share_out(steps.after[member] - steps.before[member], gain, others, hoped, actual)

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        lineup_sizes(sides)
        rating, spread = np.array([np.mean(side, axis=0) for side in sides]).T
        return best_chances(rating, np.hypot(spread, self.rules.day_spread))

    def describe(self, _: Translate = str) -> list[str]:
        return [
            _(
                "A point is one per cent of time: a rider on {quicker:g} is expected to be about five"
                " per cent quicker than one on {start:g}, which is the middle of the league's first "
                "field. Ratings carry over between seasons. A newcomer starts just behind the known "
                "riders in their first event."
            ).format(quicker=START + 5, start=START),
            _(
                "After each event we work out how hard the day was from everyone's times, so wind and"
                " hills cost you nothing. Your rating then moves towards how you rode: a long way if "
                "we know little about you or you have been away, and a short way if we know you well."
                " The ± figure shows how sure we are."
            ),
            _(
                "Times usually stray by about {spread:g} per cent from luck alone. A time far slower "
                "than that is taken for a mishap, such as a puncture, and counts for little unless it"
                " happens again."
            ).format(spread=self.rules.day_spread),
            _(
                "A run of good or bad form fades over a few weeks. Forecasts also learn whether you "
                "do better on climbs or on the flat."
            ),
        ]
