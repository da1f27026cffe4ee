from itertools import product

import numpy as np
import pytest

from ratings.methods.debate_elo import DebateElo
from ratings.methods.fair_teams import fair_teams
from ratings.methods.weng_lin import WengLin


def gap(skills, split, combine):
    return np.ptp([combine([skills[player] for player in team]) for team in split])


@pytest.mark.parametrize(("method", "combine"), [(WengLin(), sum), (DebateElo(), np.mean)])
@pytest.mark.parametrize(("count", "teams"), [(2, 2), (9, 2), (10, 2), (7, 3), (6, 4)])
def test_small_split_is_the_best_there_is(method, combine, count, teams):
    skills = np.random.default_rng(count).normal(25, 6, count).tolist()
    splits = (
        [[player for player in range(count) if dealt[player] == team] for team in range(teams)]
        for dealt in product(range(teams), repeat=count)
    )
    best = min(gap(skills, split, combine) for split in splits if np.ptp([len(team) for team in split]) <= 1)
    assert gap(skills, fair_teams(method, [(skill, 0) for skill in skills], teams), combine) == pytest.approx(
        best
    )


@pytest.mark.parametrize(("method", "combine"), [(WengLin(), sum), (DebateElo(), np.mean)])
@pytest.mark.parametrize(("count", "teams"), [(22, 2), (31, 2), (30, 5), (200, 2), (200, 20)])
def test_large_split_is_nearly_even(method, combine, count, teams):
    skills = np.random.default_rng(count).normal(25, 6, count).tolist()
    split = fair_teams(method, [(skill, 0) for skill in skills], teams)
    assert sorted(player for team in split for player in team) == list(range(count))
    assert np.ptp([len(team) for team in split]) <= 1
    assert gap(skills, split, combine) < 0.3


def test_split_goes_by_skill_not_by_the_cautious_listed_rating():
    # Skills 30, 30, 20, 20. By listed rating, the first two would make a team.
    split = fair_teams(WengLin(), [(27, 1), (0, 10), (14, 2), (14, 2)])
    assert [0, 1] not in split


@pytest.mark.parametrize(
    ("count", "teams", "phrase"), [(4, 1, "two teams"), (2, 3, "at least 3 players"), (201, 2, "at most 200")]
)
def test_impossible_request_is_refused(count, teams, phrase):
    with pytest.raises(ValueError, match=phrase):
        fair_teams(WengLin(), [(0, 8)] * count, teams)
