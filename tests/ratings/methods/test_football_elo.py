import math
from itertools import permutations

import numpy as np
import pytest

from ratings.methods.arrays import Roster
from ratings.methods.build import Contest, build_contests
from ratings.methods.football_elo import FootballElo
from ratings.methods.table import league_table
from tests.ratings.methods.plain import changes

# Last season six teams finished in the order of their numbers. The bottom one is rated above the fifth.
LAST_SEASON = [1600, 1560, 1520, 1480, 1400, 1440]


def match(home, away, *scores, **details):
    return Contest([home, away], scores=scores or (1, 1), **details)


def round_robin(teams):
    return [match(home, away, int(home < away), int(away < home)) for home, away in permutations(teams, 2)]


def next_season(matches, overrides=None, **named):
    """The opening ratings of the teams present."""
    method, last = FootballElo(overrides), build_contests(round_robin(range(6)))
    state = method.open_season({}, Roster(6, last))
    method.rate(state, last)
    state["rating"][:] = LAST_SEASON
    state = method.open_season(
        state, Roster(9, build_contests(matches), **{k: np.array(v) for k, v in named.items()})
    )
    return {int(team): state["rating"][team] for team in np.flatnonzero(method.present(state))}


def stayed(*teams):
    return {team: LAST_SEASON[team] for team in teams}


def test_home_advantage_between_equals():
    assert changes(FootballElo(), match(0, 1))[0] == pytest.approx(15 * (0.5 - 0.606288), abs=1e-5)


def test_no_advantage_on_neutral_ground():
    assert changes(FootballElo(), match(0, 1, neutral=True)) == [0, 0]


@pytest.mark.parametrize(
    ("lead", "scale"),
    [
        *enumerate([1.00, 1.51, 1.85, 2.11, 2.32, 2.49, 2.64, 2.77, 2.88, 2.99], start=1),
        (31, 1 + 1.0532 * math.log(31.6049 / 1.6049)),
    ],
)
def test_k_is_scaled_by_goal_difference(lead, scale):
    result = match(0, 1, 2, 2 + lead, neutral=True)
    assert changes(FootballElo(), result)[1] == pytest.approx(7.5 * scale)
    assert changes(FootballElo({"goal_scaling": False}), result)[1] == pytest.approx(7.5)


@pytest.mark.parametrize(
    ("kind", "k"),
    [("world-cup", 60), ("continental", 50), ("qualifier", 40), ("tournament", 30), ("friendly", 20)],
)
def test_k_by_kind(kind, k):
    result = match(0, 1, 1, 0, neutral=True, kind=kind)
    assert changes(FootballElo(), result)[0] == pytest.approx(k / 2)
    assert changes(FootballElo({"k_by_kind": False}), result)[0] == pytest.approx(7.5)


def test_share_of_goals():
    method = FootballElo({"goal_share": True, "goal_scaling": False})
    assert changes(method, match(0, 1, 3, 0, neutral=True))[0] == pytest.approx(15 * (4 / 5 - 0.5))


def test_result_without_a_score_counts_as_one_goal():
    assert changes(FootballElo(), Contest([0, 1], [2, 1], neutral=True)) == pytest.approx([-7.5, 7.5])


def test_table_ranks_by_points_then_difference_then_goals():
    matches = [
        match(0, 4, 1, 0),
        match(1, 4, 2, 0),
        match(4, 2, 1, 3),
        match(3, 4, 1, 0),
        match(3, 4),
        Contest([0]),
    ]
    table = league_table(build_contests(matches), 5)
    assert table.ranked(np.arange(5)).tolist() == [3, 2, 1, 0, 4]
    assert table.counts[4].tolist() == [0, 1, 4, 2, 8]
    assert (table.points.tolist(), table.played.tolist()) == ([3, 3, 3, 4, 1], [1, 1, 1, 2, 5])


def test_promotion_without_an_order_gives_the_mean():
    assert next_season(round_robin([0, 1, 2, 3, 6, 7])) == stayed(0, 1, 2, 3) | {6: 1420, 7: 1420}


def test_promotion_in_order_follows_the_final_table():
    opening = next_season(round_robin([0, 1, 2, 3, 6, 7]), promoted=[7, 6])
    assert opening == stayed(0, 1, 2, 3) | {7: 1400, 6: 1440}


def test_promotion_with_part_of_the_order_keeps_the_pool():
    opening = next_season(round_robin([0, 1, 2, 6, 7, 8]), promoted=[8])
    assert opening == stayed(0, 1, 2) | {8: 1480, 6: 1420, 7: 1420}


def test_promotion_before_any_match():
    assert next_season([], promoted=[7, 6]) == stayed(0, 1, 2, 3) | {7: 1400, 6: 1440}


def test_teams_yet_to_play_are_not_relegated():
    assert next_season([match(0, 1)]) == stayed(*range(6))
    assert next_season([match(0, 6)]) == stayed(0, 1, 2, 3, 4) | {6: 1440}


def test_team_with_a_fixture_is_not_relegated():
    assert next_season([match(0, 6)], entered=[5]) == stayed(0, 1, 2, 3, 5) | {6: 1400}


def test_organiser_names_the_relegated():
    assert next_season([match(0, 6)], relegated=[2]) == stayed(0, 1, 3, 4, 5) | {6: 1520}


def test_league_that_shrinks_or_grows():
    assert next_season(round_robin([0, 1, 2, 3, 6])) == stayed(0, 1, 2, 3) | {6: 1420}
    assert next_season(round_robin(range(7))) == stayed(*range(6)) | {6: 1500}


def test_newcomers_can_start_afresh():
    opening = next_season(round_robin([0, 1, 2, 3, 4, 6]), {"newcomers": "start"})
    assert opening == stayed(0, 1, 2, 3, 4) | {6: 1500}


def test_regression_to_the_mean():
    opening = next_season(round_robin([0, 1, 2, 3, 4, 6]), {"regression": 0.25})
    assert opening == {0: 1575, 1: 1545, 2: 1515, 3: 1485, 4: 1425, 6: 1455}


def test_without_promotion_absent_teams_stay():
    opening = next_season(round_robin([0, 1, 6, 7, 8]), {"promotion": False})
    assert opening == stayed(*range(6)) | {6: 1500, 7: 1500, 8: 1500}
    assert FootballElo({"promotion": False}).resumable
    assert not FootballElo().resumable


def test_returning_team_is_a_newcomer():
    method, state = FootballElo(), {}
    for teams in ([0, 1, 2, 3], [0, 1, 2, 4], [0, 1, 3, 4]):
        matches = build_contests(round_robin(teams))
        previous, state = state, method.open_season(state, Roster(5, matches))
        opening = state["rating"].copy()
        method.rate(state, matches)
    assert opening[3] == previous["rating"][2] != previous["rating"][3]
