import numpy as np
import pytest

from ratings.methods.build import Contest
from ratings.methods.draws import TALLY_SHAPE, OrderedLogit, fit, tally
from ratings.methods.football_elo import FootballElo
from tests.ratings.methods.plain import rated

PRIOR = OrderedLogit.typical(0.43)
EQUALS = [[(1500, 0)], [(1500, 0)]]


def test_fit_of_no_matches_is_the_prior():
    model = fit(np.zeros(TALLY_SHAPE, int), PRIOR)
    assert (model.slope, model.home, model.width) == pytest.approx((PRIOR.slope, PRIOR.home, PRIOR.width))


def test_fit_recovers_the_model_behind_simulated_matches():
    dice = np.random.default_rng(0)
    gap, at_home = dice.normal(0, 1, 100_000), dice.random(100_000) < 0.6
    edge = 0.7 * gap + 0.2 * at_home + dice.logistic(size=100_000)
    model = fit(tally(gap, at_home, np.digitize(-edge, [-0.9, 0.9])), PRIOR)
    assert (model.slope, model.home, model.width) == pytest.approx((0.7, 0.2, 0.9), abs=0.03)


@pytest.mark.parametrize("outcome", range(3))
@pytest.mark.parametrize("gap", [-5.0, 0.0, 2.0])
def test_fit_copes_with_one_result_every_time(outcome, gap):
    counts = 50_000 * tally(np.array([gap]), np.array([True]), np.array([outcome]))
    chances = fit(counts, PRIOR).chances(np.array(gap), np.array(True))
    assert chances.sum() == pytest.approx(1)
    assert chances[outcome] > 0.95


def test_tally_counts_a_vast_gap_as_the_widest():
    assert tally(np.array([-50.0, 50.0]), np.array([True, True]), np.array([0, 0]))[
        [0, -1], 1, 0
    ].tolist() == [1, 1]


def test_new_league_gets_ordinary_football_chances():
    chances = FootballElo().chances(EQUALS)
    assert [*chances.win, chances.draw] == pytest.approx([0.46, 0.27, 0.27], abs=0.02)
    level = FootballElo().chances(EQUALS, neutral=True)
    assert level.win[0] == level.win[1]


def test_chances_learn_within_one_season():
    state, _ = rated(FootballElo(), [Contest([n % 2, 1 - n % 2], scores=[0, 0]) for n in range(300)])
    assert FootballElo().chances(EQUALS, state=state).draw > 0.8
