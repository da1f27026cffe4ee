import numpy as np
import pytest

from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from ratings.methods.form.rooms import GameForm, RoomForm
from tests.ratings.methods.forecasting.leagues import BENCHES, invented

FOUR = [[0, 1], [2, 3], [4, 5], [6, 7]]


def trained(method, contests, size):
    state = method.grow({}, size)
    method.rate(state, build_contests(contests))
    return state


def test_position_advantage_is_learnt():
    method = RoomForm()
    state = trained(method, invented("room", opening_opposition=1.0)[0], 40)
    room = Contest([[32, 33], [34, 35], [36, 37], [38, 39]], positions=BENCHES)
    p_win = method.forecast(state, build_contests([room]))[1].p_win
    assert p_win[1] > 0.35 > 0.25 > p_win[[0, 2, 3]].max()


def test_newcomer_starts_from_the_strength_of_the_whole_opening_draw():
    method = RoomForm()
    state = trained(method, [Contest(FOUR)] * 10, 12)

    def start(known):
        rooms = [Contest([8, 9], event=1), Contest(known, event=1)]
        return method.rate(method.grow(state, 12), build_contests(rooms)).before[0]

    assert start([0, 1]) > start([6, 7]) + 100


def test_newcomer_start_ignores_who_reached_later_rounds():
    method = RoomForm()
    state = trained(method, [Contest(FOUR)] * 10, 12)
    rounds = [[Contest([8, 9], event=1), Contest([8, finalist], event=1)] for finalist in (0, 7)]
    first, second = (method.rate(method.grow(state, 12), build_contests(each)) for each in rounds)
    assert first.before[0] == second.before[0]


def test_teams_on_one_place_are_not_compared():
    method, room = RoomForm(), build_contests([Contest(FOUR, places=[1, 1, 3, 3])])
    steps = method.rate(method.grow({}, 8), room)
    assert [each.opponent for each in method.explain(room, steps, 0)] == [2, 3]
    assert steps.after[0] == steps.after[2] > steps.after[4] == steps.after[6]


def test_placeholders_keep_nothing():
    method = RoomForm()
    state = method.grow({}, 2)
    steps = method.rate(state, build_contests([Contest([[PLACEHOLDER, PLACEHOLDER], [0, PLACEHOLDER]])] * 2))
    assert method.ratings(state)[1] == 1500
    assert (steps.after != steps.before).tolist() == [False, False, True, False] * 2


def test_wide_win_counts_for_more_than_a_narrow_one():
    method = GameForm()
    usual = [Contest([2, 3], scores=[10, 6])]
    narrow, wide = (trained(method, [*usual, Contest([0, 1], scores=[10, lost])], 4) for lost in (9, 1))
    assert method.ratings(wide)[0] > method.ratings(narrow)[0] > 1500


def test_chances_learn_the_draw_rate_and_the_edge_of_numbers():
    method, (contests, truth) = GameForm(), invented("game")
    player = (1500, 50)
    chances = method.chances([[player] * 3, [player] * 2], state=trained(method, contests, len(truth)))
    assert chances.draw == pytest.approx(np.mean([len(set(each.scores)) == 1 for each in contests]), rel=0.05)
    assert chances.win[0] > 3 * chances.win[1]
