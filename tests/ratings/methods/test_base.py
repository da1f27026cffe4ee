"""What holds for every method."""

import io
import random
from dataclasses import replace
from itertools import pairwise, starmap

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.arrays import PLACEHOLDER, Roster
from ratings.methods.build import build_contests
from tests.ratings.methods.plain import random_league, rated

ZERO_SUM = [
    ("speed-elo", "race", {}),
    ("speed-elo", "race", {"field_cap": 2}),
    ("football-elo", "match", {}),
    ("football-elo", "match", {"goal_share": True, "k_by_kind": False}),
]
OTHERS = [
    ("debate-elo", "room", {"out_round_k": 50}),
    ("debate-elo", "game", {"k_schedule": "experience", "team_mean": "geometric"}),
    ("debate-elo", "room", {"k_schedule": "bands", "middle_band": 1490, "top_band": 1520}),
    ("weng-lin", "game", {}),
    ("weng-lin", "race", {"tau": 1}),
]
every_method = pytest.mark.parametrize(("key", "shape", "overrides"), ZERO_SUM + OTHERS)
seeds = pytest.mark.parametrize("seed", range(3))


@seeds
@pytest.mark.parametrize(("key", "shape", "overrides"), ZERO_SUM)
def test_pool_is_conserved(key, shape, overrides, seed):
    method = get_method(key, shape, overrides)
    state, _ = rated(method, random_league(shape, seed), size=24)
    assert state["rating"].std() > 0
    assert state["rating"].mean() == pytest.approx(method.rules.start, abs=1e-9)


@seeds
@every_method
def test_order_of_sides_is_irrelevant(key, shape, overrides, seed):
    method, dice = get_method(key, shape, overrides), random.Random(seed)
    league = [replace(contest, neutral=True) for contest in random_league(shape, seed)]

    def shuffled(contest):
        order = dice.sample(range(len(contest.sides)), len(contest.sides))
        columns = {name: getattr(contest, name) for name in ("sides", "seconds", "scores")}
        return replace(contest, **{name: [old[n] for n in order] for name, old in columns.items() if old})

    one, other = rated(method, league)[0], rated(method, [shuffled(contest) for contest in league])[0]
    assert method.ratings(one) == pytest.approx(method.ratings(other), abs=1e-9)


@seeds
@every_method
def test_splitting_and_storing_between_events_changes_nothing(key, shape, overrides, seed):
    method, league = get_method(key, shape, overrides), random_league(shape, seed)
    whole, steps = rated(method, league, size=24)
    state, contests = method.grow({}, 24), build_contests(league)
    for part in starmap(slice, pairwise([0, 1, 1, 17, 40, 60])):
        partial, expected = method.rate(state, contests.select(part)), steps.select(contests.members_of(part))
        assert partial.after == pytest.approx(expected.after, abs=1e-9)
        assert partial.played.tolist() == expected.played.tolist()
        np.savez(stored := io.BytesIO(), **state)
        state = method.grow(dict(np.load(io.BytesIO(stored.getvalue()))), 24)
    assert state.keys() == whole.keys()
    for name in whole:
        np.testing.assert_allclose(state[name], whole[name], atol=1e-9)


@seeds
@every_method
def test_explanations_sum_to_the_change(key, shape, overrides, seed):
    method, league = get_method(key, shape, overrides), random_league(shape, seed)
    _, steps = rated(method, league)
    contests = build_contests(league)
    for index in range(0, len(contests), 3):
        contest, own = contests.select([index]), steps.select(contests.members_of([index]))
        for member, change in enumerate(own.after - own.before):
            exchanges = method.explain(contest, own, member)
            assert sum(exchange.points for exchange in exchanges) == pytest.approx(change, abs=1e-9)
            assert contest.side_of_member[member] not in [exchange.opponent for exchange in exchanges]


@every_method
def test_placeholders_keep_nothing(key, shape, overrides):
    method, league = get_method(key, shape, overrides), random_league(shape, 0)
    state, steps = rated(method, league, size=25)
    unnamed = build_contests(league).competitor == PLACEHOLDER
    assert {*steps.before[unnamed], *steps.after[unnamed], method.ratings(state)[-1]} == {
        method.newcomer()[0]
    }
    assert state["played"][-1] == 0


@every_method
def test_opening_a_season_leaves_the_previous_state_alone(key, shape, overrides):
    method, league = get_method(key, shape, overrides), random_league(shape, 0)
    previous, _ = rated(method, league, size=24)
    kept = {name: array.copy() for name, array in previous.items()}
    contests = build_contests(league)
    method.rate(method.open_season(previous, Roster(24, contests)), contests)
    np.testing.assert_equal(previous, kept)


@every_method
def test_an_empty_league_rates(key, shape, overrides):
    method, nothing = get_method(key, shape, overrides), build_contests([])
    state = method.open_season({}, Roster(0, nothing))
    assert len(method.rate(state, nothing).after) == len(method.present(state)) == 0
    assert method.warnings(nothing) == []


@every_method
@pytest.mark.parametrize("count", [2, 3, 200])
def test_chances_sum_to_one_and_favour_the_higher_rating(key, shape, overrides, count):
    method = get_method(key, shape, overrides)
    rating, spread = method.newcomer()
    chances = method.chances([[(rating + 1, spread)]] + [[(rating, spread)]] * (count - 1), neutral=True)
    assert chances.win.sum() + chances.draw == pytest.approx(1)
    assert chances.win[0] > chances.win[1]
    assert len(set(chances.win[1:])) == 1


@every_method
@pytest.mark.parametrize("sides", [[], [[(1, 1)]], [[(1, 1)], []]])
def test_chances_need_two_sides(key, shape, overrides, sides):
    with pytest.raises(ValueError, match="at least two sides"):
        get_method(key, shape, overrides).chances(sides)
