import numpy as np
import pytest

from ratings.methods.arrays import Roster
from ratings.methods.build import Contest, build_contests
from ratings.methods.speed_elo import SpeedElo
from tests.ratings.methods.plain import changes, rated


def race(finishers, **details):
    return Contest(range(finishers), seconds=np.linspace(200, 300, finishers).tolist(), **details)


def test_worked_example():
    races = [Contest([0, 1, 2], seconds=[180, 200, 240]), Contest([1, 0, 3], seconds=[190, 195, 260])]
    _, steps = rated(SpeedElo(), races)
    expected = [100.312782, 100.061244, 99.625974, 100.339675, 100.494587, 99.539764]
    assert steps.after == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("overrides", "cap"),
    [
        ({}, 22),
        ({"k": 6.4}, 11),
        ({"d": 400}, 217),
        ({"k": 6.4, "field_cap": 30}, 30),
        ({"field_cap": None}, None),
    ],
)
def test_field_cap_is_derived_set_or_cleared(overrides, cap):
    assert SpeedElo(overrides).rules.field_cap == cap


@pytest.mark.parametrize(("finishers", "factor"), [(22, 1), (23, 22 / 23), (88, 0.25)])
def test_field_cap_scales_only_bigger_fields(finishers, factor):
    uncapped = np.array(changes(SpeedElo({"field_cap": None}), race(finishers)))
    assert changes(SpeedElo(), race(finishers)) == pytest.approx(uncapped * factor)


@pytest.mark.parametrize("finishers", [2, 3, 10, 22, 23, 44, 150, 500])
def test_identical_weeks_converge_to_the_right_order(finishers):
    state, _ = rated(SpeedElo(), [race(finishers)] * (250 if finishers < 22 else 20))
    # At rest every pair's E is its S, so a gap in rating is D times the logarithm of the ratio of speeds.
    resting = -40 * np.log10(race(finishers).seconds)
    assert state["rating"] == pytest.approx(100 + resting - resting.mean(), abs=1e-6)


def test_lone_finisher_completes_an_event_and_does_not_move():
    state, _ = rated(SpeedElo(), [race(1)])
    assert (state["rating"].tolist(), state["played"].tolist()) == ([100], [1])


def test_each_season_starts_afresh():
    state, _ = rated(SpeedElo(), [race(3)])
    assert SpeedElo().open_season(state, Roster(4, build_contests([])))["rating"].tolist() == [100] * 4


@pytest.mark.parametrize(
    ("overrides", "contest", "phrases"),
    [
        ({"field_cap": None}, race(44), ["cap is cleared", "44 finishers", "more than 43", "cap of 22"]),
        ({"field_cap": 60}, race(152), ["cap of 60 is too high", "152 finishers", "more than 43"]),
        ({}, race(30, weight=2), ["30 finishers", "more than 21 at a weight of 2", "cap of 11"]),
    ],
)
def test_warning_names_the_field_and_the_limit(overrides, contest, phrases):
    [warning] = SpeedElo(overrides).warnings(build_contests([race(5), contest]))
    assert [phrase for phrase in phrases if phrase not in warning] == []


def test_warning_advises_a_cap_that_steadies_the_heaviest_event():
    # 22 riders correct all of an error at a weight of 1, so 22 / 5 do at a weight of 5.
    races = build_contests([race(60), race(30, weight=5)])
    [warning] = SpeedElo({"field_cap": None}).warnings(races)
    assert "A field cap of 4 keeps them steady" in warning
    assert SpeedElo({"field_cap": 4}).warnings(races) == []


@pytest.mark.parametrize(("overrides", "finishers"), [({"field_cap": None}, 43), ({}, 500)])
def test_no_warning_while_ratings_converge(overrides, finishers):
    assert SpeedElo(overrides).warnings(build_contests([race(finishers)])) == []


def test_chances_follow_the_speeds_that_ratings_suggest():
    # One standard deviation of the difference between two riders who each vary by 5%.
    lead = 40 * np.log10(np.exp(0.05 * np.sqrt(2)))
    chances = SpeedElo({"day_spread": 5}).chances([[(100 + lead, 0)], [(100, 0)]])
    assert chances.win == pytest.approx([0.841345, 0.158655], abs=1e-5)
