from dataclasses import replace

import numpy as np
import pytest

from ratings.methods import get_method, methods_for
from ratings.methods.build import Contest
from ratings.methods.forecasting.backtest import backtest
from ratings.methods.forecasting.scores import score
from tests.ratings.methods.forecasting.leagues import SHAPES, invented, season

EVERY_METHOD = [(shape, method.key) for shape in SHAPES for method in methods_for(shape)]
FORECASTS = ("strength", "p_win", "p_draw", "seconds", "low", "high")


def two_seasons(contests, size):
    half = len(contests) // 2
    return [season(contests[:half], size), season(contests[half:], size)]


def column(replayed, name):
    return np.concatenate([getattr(each.forecasts, name) for each in replayed])


@pytest.mark.parametrize(("shape", "key"), EVERY_METHOD)
@pytest.mark.parametrize("share", [0.26, 0.5, 0.81])
def test_changing_a_result_changes_no_forecast_up_to_its_own(shape, key, share):
    contests, truth = invented(shape)
    cut, method = int(len(contests) * share), get_method(key, shape)
    changed = contests[:cut] + [
        replace(
            each, seconds=[2 * time for time in each.seconds[::-1]], scores=[n**2 for n in each.scores[::-1]]
        )
        for each in contests[cut:]
    ]
    real, other = (list(backtest(method, two_seasons(each, len(truth)))) for each in (contests, changed))
    sides = sum(len(each.sides) for each in contests[: cut + 1])
    for name in FORECASTS:
        np.testing.assert_array_equal(column(real, name)[:sides], column(other, name)[:sides])
    assert (column(real, "strength")[sides:] != column(other, "strength")[sides:]).any()


@pytest.mark.parametrize(("shape", "key"), EVERY_METHOD)
def test_chances_of_each_contest_sum_to_one(shape, key):
    contests, truth = invented(shape)
    lone = Contest([0], seconds=[900] if shape == "race" else (), day=contests[-1].day)
    seasons = [season([], 0), season([*contests, lone], len(truth))]
    _, replayed = backtest(get_method(key, shape), seasons)
    starts, forecasts = replayed.contests.side_start[:-1], replayed.forecasts
    np.testing.assert_allclose(np.add.reduceat(forecasts.p_win, starts) + forecasts.p_draw[starts], 1)


@pytest.mark.parametrize(("shape", "key"), EVERY_METHOD)
def test_coin_flips_cannot_be_forecast(shape, key):
    rng = np.random.default_rng(1)
    contests, truth = invented(shape)
    shuffled = [
        replace(
            each, seconds=rng.permutation(each.seconds).tolist(), scores=rng.permutation(each.scores).tolist()
        )
        for each in contests
    ]
    scores = score(backtest(get_method(key, shape), [season(shuffled, len(truth))]))
    assert scores.wrong_order > 0.43
    assert scores.log_loss > 0.68


def test_worked_debate_gives_elo_expected_scores():
    debates = [Contest([0, 1]), Contest([0, 1])]
    (replayed,) = backtest(get_method("debate-elo", "room"), [season(debates, 2)])
    assert replayed.forecasts.strength.tolist() == [1500, 1500, 1516, 1484]
    assert replayed.forecasts.p_win[2] == pytest.approx(1 / (1 + 10 ** (-32 / 400)))
    assert replayed.known.tolist() == [False, False, True, True]


def test_each_season_can_have_its_own_method():
    methods = [get_method("debate-elo", "room", {"k": k}) for k in (10, 50)] + [get_method("form", "room")]
    replayed = list(backtest(methods, [season([Contest([0, 1])] * 2, 2)] * 3))
    assert replayed[0].forecasts.strength[2] == 1505
    assert replayed[1].forecasts.strength[0] > 1505
    assert replayed[2].forecasts.p_win[0] == 0.5
