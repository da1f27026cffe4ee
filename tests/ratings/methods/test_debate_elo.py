import math

import numpy as np
import pytest

from ratings.engine.outings import Outings
from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from ratings.methods.debate_elo import DebateElo
from tests.ratings.methods.plain import changes, random_league, rated

TEAMS = [[0, 1], [2, 3], [4, 5], [6, 7]]
WORKED = [2500, 1500, 2200, 2300, 1900, 1900, 1700, 1500]


def test_worked_room():
    expected = np.repeat([40.293, -21.360, -10.452, -8.482], 2)
    assert changes(DebateElo(), Contest(TEAMS), WORKED) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(("places", "bound"), [([1, 2, 3, 4], 96), ([1, 1, 3, 3], 64), ([1, 2, 2, 2], 96)])
def test_greatest_upset_earns_the_bound(places, bound):
    gain = changes(DebateElo(), Contest(TEAMS, places), [0, 0] + [4000] * 6)[0]
    assert bound - 1e-6 < gain < bound


def test_teams_on_one_place_are_not_compared():
    room = Contest(TEAMS, [1, 1, 3, 3])
    _, steps = rated(DebateElo(), [room], WORKED)
    assert [each.opponent for each in DebateElo().explain(build_contests([room]), steps, 0)] == [2, 3]
    assert changes(DebateElo(), Contest([0, 1], [1, 1]), [1200, 1800]) == [0, 0]


def test_pool_is_conserved_among_teams_of_one_size():
    assert sum(changes(DebateElo(), Contest(TEAMS, [3, 1, 1, 4]), WORKED)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("mean", "team"), [("arithmetic", 1700), ("geometric", 1500), ("quadratic", math.sqrt(3_530_000))]
)
def test_team_mean(mean, team):
    moved = changes(DebateElo({"team_mean": mean}), Contest([[0, 1], [2]]), [2500, 900, team])
    assert moved == pytest.approx([16, 16, -16])


def test_placeholder_stands_in_at_the_starting_rating():
    moved = changes(DebateElo(), Contest([[0, PLACEHOLDER], [1]]), [1900, 1700])
    assert moved == pytest.approx([16, 0, -16])


@pytest.mark.parametrize(
    ("overrides", "details", "k"),
    [
        ({}, {"weight": 0.5}, 16),
        ({}, {"elimination": True}, 32),
        ({"out_round_k": 48}, {}, 32),
        ({"out_round_k": 48}, {"elimination": True, "weight": 2}, 96),
        ({"out_round_k": 48, "k_schedule": "bands", "middle_band": 1000}, {"elimination": True}, 36),
    ],
)
def test_k_by_weight_and_round(overrides, details, k):
    assert changes(DebateElo(overrides), Contest([0, 1], **details)) == pytest.approx([k / 2, -k / 2])


def test_k_by_experience_is_each_speakers_own():
    method = DebateElo({"k_schedule": "experience"})
    state = method.grow({}, 4)
    state["played"][:] = [0, 1, 14, 15]
    steps = method.rate(state, build_contests([Contest(TEAMS[:2])]))
    assert steps.after - steps.before == pytest.approx([500 / 2, 250 / 2, -500 / 15 / 2, -32 / 2])


def test_k_by_band_is_each_speakers_own():
    moved = changes(DebateElo({"k_schedule": "bands"}), Contest(TEAMS[:2]), [1599, 2001, 1600, 2000])
    assert moved == pytest.approx([16, 8, -12, -12])


def performances(rooms, before):
    """By event and speaker."""
    contests = build_contests(rooms)
    outings = Outings.of(contests)
    found = DebateElo().performance_ratings(contests, np.array(before, float), outings.members, outings.start)
    return dict(zip(zip(outings.event, outings.competitor, strict=True), found, strict=True))


def test_performance_in_the_worked_room():
    found = performances([Contest(TEAMS)], WORKED)
    assert [found[0, 0], found[0, 2]] == pytest.approx(
        [(2250 + 1900 + 1600 + 1200) / 3, (2000 + 1900 + 1600 + 400) / 3]
    )


def test_performance_without_a_comparison_is_unknown():
    assert np.isnan(performances([Contest(TEAMS, places=[1, 1, 1, 1])], WORKED)[0, 0])


def test_performances_equal_the_plain_mean_over_comparisons():
    league = [
        Contest(room.sides, scores=room.scores, event=n // 20)
        for n, room in enumerate(random_league("room", 4))
    ]
    _, steps = rated(DebateElo(), league)
    before, terms = iter(steps.before), {}
    for room in league:
        teams = [np.mean([next(before) for _ in side]) for side in room.sides]
        for side, own in zip(room.sides, room.scores, strict=True):
            met = [
                team + 400 * np.sign(own - score)
                for team, score in zip(teams, room.scores, strict=True)
                if score != own
            ]
            for member in set(side) - {PLACEHOLDER}:
                terms.setdefault((room.event, member), []).extend(met)
    wanted = {entry: np.mean(met) if met else np.nan for entry, met in terms.items()}
    assert performances(league, steps.before) == pytest.approx(wanted, nan_ok=True)


def test_performances_of_no_debates():
    assert performances([], []) == {}


def test_chances_of_two_teams_are_their_expected_scores():
    assert DebateElo().chances([[(2000, 0), (1800, 0)], [(1500, 0)]]).win == pytest.approx([10 / 11, 1 / 11])
