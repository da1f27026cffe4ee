import numpy as np
import pytest

from ratings.methods.build import build_contests
from ratings.methods.forecasting.times import predict_times
from ratings.methods.form.courses import Course
from ratings.methods.form.races import RaceForm
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, invented

FORM, DAY = RaceForm(), FIRST_DAY + 200
CONTESTS, TRUTH = invented("race")
RIDERS = np.arange(len(TRUTH))


@pytest.fixture
def state():
    state = FORM.grow({}, len(TRUTH))
    FORM.rate(state, build_contests(CONTESTS[:-1]))
    return state


def test_times_are_near_the_truth(state):
    times = predict_times(FORM, state, RIDERS, DAY, Course(1))
    np.testing.assert_allclose(times.seconds, 1800 * np.exp(-TRUTH), rtol=0.05)


def test_times_are_those_that_the_backtest_scores(state):
    last = CONTESTS[-1]
    times = predict_times(FORM, state, np.array(last.sides), last.day, Course(last.course))
    scored = FORM.forecast(state, build_contests([last]))[1]
    np.testing.assert_array_equal(
        [times.seconds, times.low, times.high], [scored.seconds, scored.low, scored.high]
    )


def test_handicaps_bring_everyone_home_together(state):
    times = predict_times(FORM, state, RIDERS, DAY, Course(0))
    assert times.handicaps[times.start_order].tolist() == sorted(times.handicaps)
    np.testing.assert_allclose(times.handicaps + times.seconds, times.seconds.max())


def test_newcomer_has_a_wider_range(state):
    times = predict_times(FORM, state, np.array([0, 99]), DAY, Course(0))
    known, new = times.high / times.low - 1
    assert new > 3 * known


def test_unknown_course_needs_a_typical_time(state):
    assert predict_times(FORM, state, RIDERS, DAY, Course(9)) is None
    assert predict_times(FORM, state, RIDERS[:0], DAY, Course(0)) is None
    assert np.median(predict_times(FORM, state, RIDERS[:9], DAY, Course(9), 300).seconds) == pytest.approx(
        300
    )
