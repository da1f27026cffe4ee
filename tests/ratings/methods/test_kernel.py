"""The batched kernel against the formula written out pair by pair."""

import tracemalloc
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.arrays import PLACEHOLDER, Roster
from ratings.methods.build import Contest, build_contests
from ratings.methods.speed_elo import SpeedElo
from ratings.methods.sweep import sweep
from tests.ratings.methods.plain import changes, random_league, rated

KIND_K = {"": 15, "world-cup": 60, "continental": 50, "qualifier": 40, "tournament": 30, "friendly": 20}


def race_pair(race, i, j):
    """K, S and what is added to the first side's rating; None for a pair that is not compared."""
    mine, theirs = (100 * min(race.seconds) / race.seconds[side] for side in (i, j))
    return 3.2 * min(1, 22 / len(race.sides)), mine / (mine + theirs), 0


def room_pair(room, i, j):
    return None if room.scores[i] == room.scores[j] else (32, room.scores[i] > room.scores[j], 0)


def match_pair(match, i, j):
    lead = match.scores[i] - match.scores[j]
    k = KIND_K[match.kind] * {0: 1, 1: 1, 2: 1.51, 3: 1.85}[abs(lead)]
    return k, 0.5 if lead == 0 else lead > 0, 0 if match.neutral else 75


def plain_elo(league, pair, start, d):
    rating, errors = {}, []
    for contest in league:
        teams = [side if isinstance(side, list) else [side] for side in contest.sides]
        strength = [fmean(rating.get(member, start) for member in team) for team in teams]
        squares = []
        for i, j in combinations(range(len(teams)), 2):
            if compared := pair(contest, i, j):
                k, actual, added = compared
                surprise = actual - 1 / (1 + 10 ** ((strength[j] - strength[i] - added) / d))
                squares.append(surprise**2)
                for side, sign in ((i, 1), (j, -1)):
                    for member in set(teams[side]) - {PLACEHOLDER}:
                        rating[member] = rating.get(member, start) + sign * k * contest.weight * surprise
        errors.append(fmean(squares) if squares else np.nan)
    return rating, errors


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("key", "shape", "pair", "start", "d"),
    [
        ("speed-elo", "race", race_pair, 100, 40),
        ("debate-elo", "room", room_pair, 1500, 400),
        ("football-elo", "match", match_pair, 1500, 400),
    ],
)
def test_kernel_equals_the_plain_formula(key, shape, pair, start, d, seed):
    method, league = get_method(key, shape), random_league(shape, seed, size=40)
    expected, errors = plain_elo(league, pair, start, d)
    state, _ = rated(method, league, size=40)
    assert state["rating"] == pytest.approx([expected.get(each, start) for each in range(40)], abs=1e-9)
    swept = sweep(method, [Roster(40, build_contests(league))], [{}])
    assert swept[0] == pytest.approx(errors, abs=1e-12, nan_ok=True)


def test_kernel_equals_the_plain_formula_in_a_field_of_several_blocks():
    dice = np.random.default_rng(1)
    league = [Contest(range(250), seconds=dice.uniform(200, 400, 250).tolist()) for _ in range(2)]
    expected, errors = plain_elo(league, race_pair, 100, 40)
    assert rated(SpeedElo(), league)[0]["rating"] == pytest.approx(
        [expected[n] for n in range(250)], abs=1e-9
    )
    assert sweep(SpeedElo(), [Roster(250, build_contests(league))], [{}])[0] == pytest.approx(errors)


def test_kernel_survives_ratings_that_would_overflow():
    moved = changes(SpeedElo(), Contest([0, 1, 2], seconds=[60, 60, 60]), [50_000, 50_040, -50_000])
    assert moved == pytest.approx([3.2 * (1 - 1 / 11 - 1), 3.2 * (1 - 10 / 11 - 1), 3.2])


def test_kernel_memory_is_linear_in_the_field():
    race = build_contests([Contest(range(20_000), seconds=np.linspace(200, 400, 20_000).tolist())])
    state = SpeedElo().grow({}, 20_000)
    tracemalloc.start()
    SpeedElo().rate(state, race)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # every pair at once would take 3,200 MB
    assert (np.diff(state["rating"]) < 0).all()
