import io

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, SHAPES, invented, season

pytestmark = pytest.mark.parametrize("shape", SHAPES)


def played(shape, overrides=None):
    contests, truth = invented(shape)
    method, roster = get_method("form", shape, overrides), season(contests, len(truth))
    state = method.open_season({}, roster)
    return method, state, roster.contests, method.rate(state, roster.contests), truth


def duel(shape, **options):
    result = {"seconds": [600, 660]} if shape == "race" else {"scores": [2, 0]}
    return build_contests([Contest([0, 1], day=FIRST_DAY + 1000, neutral=True, **result, **options)])


def test_ratings_recover_the_true_strengths(shape):
    method, state, _, _, truth = played(shape)
    assert np.corrcoef(method.ratings(state), truth)[0, 1] > 0.85


def test_spreads_shrink_with_results(shape):
    method, state, *_ = played(shape)
    assert (method.spreads(state) < 0.7 * method.newcomer()[1]).all()


def test_rate_is_the_same_event_by_event_through_storage(shape):
    method, whole, contests, steps, _ = played(shape)
    state, after = method.open_season({}, season([], 0)), []
    for event in np.unique(contests.event):
        part = contests.select(contests.event == event)
        state = method.grow(state, int(part.competitor.max()) + 1)
        after.append(method.rate(state, part).after)
        np.savez(stored := io.BytesIO(), **state)
        state = dict(np.load(io.BytesIO(stored.getvalue())))
    np.testing.assert_array_equal(np.concatenate(after), steps.after)
    np.testing.assert_array_equal(method.ratings(state), method.ratings(whole))


def test_steps_join_up_and_end_at_the_listed_ratings(shape):
    method, state, contests, steps, truth = played(shape)
    for competitor in range(len(truth)):
        own = steps.select(np.flatnonzero(contests.competitor == competitor))
        np.testing.assert_allclose(own.before[1:], own.after[:-1])
        assert own.played.tolist() == list(range(len(own.played)))
        assert own.after[-1] == pytest.approx(method.ratings(state)[competitor])
        assert own.spread_after[-1] == pytest.approx(method.spreads(state)[competitor])


def test_explain_sums_to_each_change(shape):
    method, _, contests, steps, _ = played(shape)
    for index in range(0, len(contests), 7):
        contest, own = contests.select([index]), steps.select(contests.members_of([index]))
        for member, competitor in enumerate(contest.competitor):
            exchanges = method.explain(contest, own, member)
            change = 0 if competitor == PLACEHOLDER else own.after[member] - own.before[member]
            assert sum(each.points for each in exchanges) == pytest.approx(change, abs=1e-9)
            assert all(0 < each.expected < 1 and 0 <= each.actual <= 1 for each in exchanges)


def test_winner_of_two_newcomers_rises_above_the_loser(shape):
    method = get_method("form", shape)
    steps = method.rate(method.grow({}, 2), duel(shape))
    assert steps.before.tolist() == pytest.approx([method.newcomer()[0]] * 2)
    assert steps.after[0] > steps.before[0] > steps.after[1]


def test_lighter_weight_moves_ratings_less(shape):
    method, state, *_ = played(shape)
    full, light = (method.rate(method.grow(state, 2), duel(shape, weight=weight)) for weight in (1, 0.1))
    assert (abs(light.after - light.before) < abs(full.after - full.before)).all()


def test_lone_side_and_empty_season_move_nothing(shape):
    method, state, *_ = played(shape)
    ratings = method.ratings(state)
    lone = Contest([3], seconds=[500] if shape == "race" else (), day=FIRST_DAY + 1000)
    steps = method.rate(state, build_contests([lone]))
    assert method.explain(build_contests([lone]), steps, 0) == []
    assert len(method.rate(state, build_contests([])).after) == 0
    assert steps.after == steps.before
    np.testing.assert_array_equal(method.ratings(state), ratings)


def test_open_season_leaves_the_previous_state_alone(shape):
    method, state, contests, _, truth = played(shape)
    kept = {name: array.copy() for name, array in state.items()}
    method.rate(method.open_season(state, season([], len(truth))), contests)
    np.testing.assert_equal(state, kept)


def test_chances_favour_the_stronger_and_sum_to_one(shape):
    method, state, *_ = played(shape)
    rating, spread = method.newcomer()
    chances = method.chances([[(rating + spread, spread)], [(rating, spread)]], neutral=True, state=state)
    assert chances.win[0] > chances.win[1] > 0
    assert chances.win.sum() + chances.draw == pytest.approx(1)


def test_describe_speaks_of_the_starting_rating(shape):
    method = get_method("form", shape)
    assert f"{method.newcomer()[0]:g}" in method.describe()[0]


def test_negative_drift_is_refused(shape):
    with pytest.raises(ValueError, match=r"Drift in a year .* must be at least 0"):
        get_method("form", shape, {"drift": -1})
