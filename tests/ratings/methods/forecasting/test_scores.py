import math
from dataclasses import replace

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.build import Contest, build_contests
from ratings.methods.forecasting.backtest import Replayed, backtest
from ratings.methods.forecasting.scores import score
from ratings.methods.forecasts import Forecasts
from tests.ratings.methods.forecasting.leagues import SHAPES, invented, season


def scored(contests, known=None, **columns):
    contests = build_contests(contests)
    blank = np.full(len(contests.place), np.nan)
    forecasts = replace(
        Forecasts(*[blank] * 8), **{name: np.array(each, float) for name, each in columns.items()}
    )
    return score([Replayed(contests, forecasts, np.array(known or [True] * len(blank)), {})])


def test_room_scores_only_pairs_on_different_places():
    scores = scored([Contest([0, 1, 2], places=[1, 2, 2])], strength=[1, 1, 2], p_win=[0.25, 0.25, 0.5])
    assert scores.pairs == 2
    assert scores.wrong_order == (0.5 + 1) / 2
    assert scores.log_loss == pytest.approx((math.log(2) + math.log(3)) / 2)
    assert scores.squared_error == pytest.approx((1 / 4 + 4 / 9) / 2)
    assert scores.ranked_probability is scores.in_range is None


def test_matches_score_draws_by_ranked_probability():
    matches = [Contest([0, 1], scores=[1, 0]), Contest([0, 1], scores=[2, 2])]
    scores = scored(matches, strength=[1, 0] * 2, p_win=[0.5, 0.2] * 2, p_draw=[0.3] * 4)
    assert scores.ranked_probability == pytest.approx(((0.5**2 + 0.2**2) / 2 + (0.5**2 + 0.2**2) / 2) / 2)
    assert scores.squared_error == pytest.approx((0.35**2 + 0.15**2) / 2)
    assert scores.log_loss == pytest.approx(-math.log(5 / 7))
    assert [(each.observed, each.pairs) for each in scores.calibration] == [(0, 1), (1, 1)]


def test_race_scores_only_riders_seen_before():
    scores = scored(
        [Contest([0, 1, 2], seconds=[100, 110, 120])],
        known=[True, False, True],
        strength=[2, 0, 1],
        noise=[0.6, 1, 0.8],
        seconds=[110, 110, 120],
        low=[105, 100, 115],
        high=[115, 120, 125],
    )
    assert (scores.pairs, scores.wrong_order, scores.timed, scores.in_range) == (1, 0, 2, 0.5)
    assert scores.log_loss == pytest.approx(-math.log(0.841345), abs=1e-6)
    assert scores.time_error == pytest.approx(0.05)


def test_huge_race_is_sampled_without_bias():
    rng = np.random.default_rng(0)
    seconds = np.sort(rng.normal(1000, 100, 2000))
    strength = rng.normal(-seconds, 50)
    scores = scored([Contest(range(2000), seconds=seconds.tolist())], strength=strength, noise=[35] * 2000)
    pairs = 2000 * 1999 / 2
    assert scores.pairs == pytest.approx(pairs, rel=0.005)
    assert scores.wrong_order == pytest.approx(np.triu(strength[:, None] < strength).sum() / pairs, rel=0.01)


def test_nothing_to_score_gives_no_measures():
    scores = score([])
    assert (scores.contests, scores.log_loss, scores.calibration) == (0, None, [])


@pytest.mark.parametrize("shape", SHAPES)
def test_form_is_calibrated_on_an_invented_league(shape):
    contests, truth = invented(shape)
    bins = score(backtest(get_method("form", shape), [season(contests, len(truth))])).calibration
    assert (
        np.average(
            [abs(each.forecast - each.observed) for each in bins], weights=[each.pairs for each in bins]
        )
        < 0.07
    )


@pytest.mark.parametrize("luck", [0.01, 0.02, 0.05])
def test_time_ranges_hold_four_in_five_however_steady_the_riders(luck):
    contests, truth = invented("race", events=100, luck=luck)
    assert 0.75 < score(backtest(get_method("form", "race"), [season(contests, len(truth))])).in_range < 0.85


def test_time_ranges_hold_on_new_climbs_of_unknown_steepness():
    rng, (contests, truth) = np.random.default_rng(0), invented("race", events=60)
    climbs = [
        replace(each, course=n, metres=each.seconds[0] * 3.5 * rng.lognormal(0, 0.2))
        for n, each in enumerate(contests)
    ]
    scores = score(backtest(get_method("form", "race"), [season(climbs, len(truth))]))
    assert scores.timed > 900
    assert 0.75 < scores.in_range < 0.85
