import numpy as np
import pytest

from ratings.methods.arrays import PLACEHOLDER, count_played, runs_in, stable_order
from ratings.methods.build import Contest, build_contests

THREE = [
    Contest([0, 1, 2], seconds=[70, 60, 60], day=5),
    Contest([[3, 4], [0]], scores=[1, 2], day=6),
    Contest([[2], [PLACEHOLDER, 5]], day=7),
]


def test_build_places_follow_seconds_then_scores_then_order():
    assert build_contests(THREE).place.tolist() == [3, 1, 1, 2, 1, 1, 2]


@pytest.mark.parametrize("which", [slice(1, None), [1, 2], np.array([False, True, True])])
def test_select_by_slice_list_or_mask(which):
    contests = build_contests(THREE)
    picked = contests.select(which)
    assert picked.day.tolist() == [6, 7]
    assert picked.side_start.tolist() == [0, 2, 4]
    assert picked.member_start.tolist() == [0, 2, 3, 4, 6]
    assert picked.place.tolist() == [2, 1, 1, 2]
    assert picked.competitor.tolist() == [3, 4, 0, 2, PLACEHOLDER, 5]
    assert contests.members_of(which).tolist() == [3, 4, 5, 6, 7, 8]


def test_select_nothing():
    assert len(build_contests(THREE).select([])) == 0


def test_count_played_continues_from_earlier_counts():
    played = np.array([2, 0, 7])
    assert count_played(played, np.array([0, PLACEHOLDER, 1, 0, PLACEHOLDER])).tolist() == [2, 0, 0, 3, 0]
    assert played.tolist() == [4, 1, 7]


@pytest.mark.parametrize("values", [[], [-1, 0, 5, 2**31 - 1], [np.nan, -0.0, 0.0, 1.5, np.inf, -2.0]])
def test_stable_order_is_a_stable_argsort(values):
    keys = np.random.default_rng(3).choice(values, 500) if values else np.empty(0)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


def test_runs_end_where_any_column_changes():
    assert runs_in(np.array([4, 4, 4, 7]), np.array([1, 1, 2, 2])).tolist() == [0, 2, 3, 4]
    assert runs_in(np.empty(0)).tolist() == [0]
