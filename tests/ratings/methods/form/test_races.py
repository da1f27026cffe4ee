from dataclasses import replace

import numpy as np
import pytest

from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from ratings.methods.form.races import RaceForm
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, invented

FORM = RaceForm()
TIMES = np.linspace(1400, 1700, 10)


def race(week, seconds=TIMES, **options):
    return Contest(list(range(len(seconds))), seconds=list(seconds), day=FIRST_DAY + 7 * week, **options)


def forecast(contests, size=10):
    state = FORM.grow({}, size)
    return *FORM.forecast(state, build_contests(contests)), state


def with_first(seconds):
    return [seconds, *TIMES[1:]]


STEADY = [race(week) for week in range(6)]


def test_rating_gap_is_the_percentage_gap_in_time():
    ratings = FORM.ratings(forecast(STEADY)[2])
    assert ratings[0] - ratings[-1] == pytest.approx(100 * np.log(1700 / 1400), rel=0.05)


def test_slow_day_for_everyone_costs_no_one():
    windy, calm = (forecast([*STEADY, race(6, TIMES * scale)])[0] for scale in (1.2, 1))
    np.testing.assert_allclose(windy.after, calm.after)


def test_puncture_costs_little_but_a_lasting_slowdown_is_believed():
    slow = [race(week, with_first(1400 * 1.25)) for week in range(6, 12)]
    steps = forecast([*STEADY, *slow])[0]
    losses = steps.before[60] - steps.after[60::10]
    assert losses[0] < 2
    assert losses[-1] > 15


def test_slow_newcomer_is_believed():
    steps = forecast([*STEADY, race(6, [*TIMES, 1700 * 1.3])], 11)[0]
    assert steps.after[-2] - steps.after[-1] > 15


def test_unnamed_rider_counts_as_a_newcomer_and_keeps_nothing():
    named = race(6, [*TIMES, 2000])
    unnamed = replace(named, sides=[*range(10), PLACEHOLDER])
    with_newcomer, with_unnamed = forecast([*STEADY, named], 11)[2], forecast([*STEADY, unnamed], 10)[2]
    np.testing.assert_array_equal(FORM.ratings(with_unnamed), FORM.ratings(with_newcomer)[:10])


@pytest.mark.parametrize("marked", [True, False])
def test_climber_is_favoured_on_climbs_only(marked):
    flat, climb = TIMES.copy(), TIMES / 6
    climb[[4, 5]] = climb[[7, 2]]
    kinds = [{"seconds": flat}, {"seconds": climb, "course": 1, "climb": marked}]
    strength = forecast([race(week, **kinds[week % 2]) for week in range(30)])[1].strength.reshape(-1, 10)
    assert strength[-2, 4] > strength[-2, 5]
    assert strength[-1, 4] < strength[-1, 5]


def test_new_course_has_a_time_only_if_it_has_a_distance():
    measured = [replace(each, metres=16_000) for each in STEADY]
    forecasts = forecast([*measured, race(6, course=1), race(7, TIMES * 2.07, course=2, metres=32_000)])[1]
    assert np.isnan(forecasts.seconds[60:70]).all()
    np.testing.assert_allclose(forecasts.par[60:70], TIMES, rtol=0.01)
    np.testing.assert_allclose(forecasts.seconds[70:], TIMES * 2.07, rtol=0.02)


def test_course_that_changes_its_distance_loses_its_history():
    forecasts = forecast([race(0, metres=16_000), race(1, TIMES / 2, metres=8000)])[1]
    assert (forecasts.seconds[10:] < TIMES * 0.55).all()


def test_ratings_stay_on_their_scale_for_years():
    contests, truth = invented("race", events=400)
    ratings = FORM.ratings(forecast(contests, len(truth))[2])
    assert ratings.std() == pytest.approx(100 * truth.std(), rel=0.1)
    assert ratings.mean() == pytest.approx(100, abs=10)


def test_absurd_times_leave_every_number_finite():
    wild = [race(6, with_first(0.01)), race(7, with_first(1e7)), race(8, [100.0] * 10), race(9)]
    steps, forecasts, _ = forecast([*STEADY, *wild])
    assert np.isfinite([steps.after, steps.spread_after, forecasts.p_win]).all()
