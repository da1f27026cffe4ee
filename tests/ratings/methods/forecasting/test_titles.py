import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.build import Contest, build_contests
from ratings.methods.forecasting import titles
from ratings.methods.forecasting.titles import Race, SeasonSoFar, match_title_chances, race_title_chances
from ratings.methods.form.courses import Course
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, season
from tests.ratings.methods.real import play

RIDERS = np.arange(4)


@pytest.fixture(autouse=True)
def _fewer_runs(monkeypatch):
    monkeypatch.setattr(titles, "MOST_RUNS", 300)


def season_after(contests, key, shape, groups, minimum=0):
    seasons, method, form = [season(contests, 4)], get_method(key, shape), get_method("form", shape)
    completed = np.bincount(seasons[0].contests.competitor, minlength=4)
    so_far = SeasonSoFar(
        method, play(method, seasons)[0], RIDERS, completed, list(map(np.array, groups)), minimum
    )
    return so_far, form, play(form, seasons)[0]


def race_chances(fields, remaining, key="speed-elo", groups=(RIDERS,), seed=0, times=(500, 600, 602, 700)):
    races = [
        Contest(field, seconds=[times[rider] for rider in field], day=FIRST_DAY + 7 * week)
        for week, field in enumerate(fields)
    ]
    coming = [Race(FIRST_DAY + 100 + week, Course(week)) for week in range(remaining)]
    return race_title_chances(*season_after(races, key, "race", groups, 5), len(fields), coming, seed)


EVERYONE, WITHOUT_FASTEST = [0, 1, 2, 3], [1, 2, 3]


def test_finished_season_goes_to_the_best_eligible_rider():
    result = race_chances([EVERYONE] * 4 + [WITHOUT_FASTEST], 0, groups=[RIDERS, [0], RIDERS[:0]])
    assert [each.tolist() for each in result.chances] == [[0, 1, 0, 0], [0], []]
    assert result.vacant == [0, 1, 1]


def test_equal_ratings_share_the_chance():
    assert race_chances([[0, 1]] * 5, 0, times=[500, 500]).chances[0].tolist() == [0.5, 0.5, 0, 0]


@pytest.mark.parametrize("key", ["speed-elo", "weng-lin", "form"])
def test_clear_leader_is_favourite_and_close_rivals_both_have_a_chance(key):
    overall, rivals = race_chances([EVERYONE] * 5, 6, key, groups=[RIDERS, [2, 1]]).chances
    assert overall[0] > 0.9
    assert rivals.sum() == pytest.approx(1)
    assert rivals.min() > 0.05


def test_fastest_rider_needs_to_turn_up():
    fields = [EVERYONE] * 4 + [WITHOUT_FASTEST] * 4
    # They rode four of eight, the league 28 of 32, and they need the last event: (4 + 1.75) / (8 + 2).
    assert race_chances(fields, 1).chances[0][0] == pytest.approx(0.575, abs=0.08)
    assert race_chances(fields[1:], 1).chances[0][0] == 0


def test_seed_decides_the_runs():
    first, again, other = (
        race_chances([EVERYONE] * 3, 4, groups=[[1, 2]], seed=seed).chances[0].tolist() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_season_too_long_to_play_out_has_no_chances():
    assert race_chances([EVERYONE], 5000) is None


@pytest.mark.parametrize("key", ["football-elo", "weng-lin", "form"])
def test_unbeaten_team_is_favourite_but_not_certain(key):
    pairs = [[host, guest] for host in range(4) for guest in range(4) if host != guest]
    played = [Contest(pair, scores=[1 + (team == 2) for team in pair], day=FIRST_DAY) for pair in pairs]
    fixtures = build_contests([Contest(pair, day=FIRST_DAY + 7) for pair in pairs * 2])
    so_far, form, state = season_after(played, key, "match", [RIDERS])
    kept = {name: array.copy() for name, array in so_far.state.items()}
    (chances,) = match_title_chances(so_far, form, state, fixtures).chances
    assert 0.5 < chances[2] < 1
    assert chances.sum() == pytest.approx(1)
    np.testing.assert_equal(so_far.state, kept)
