import numpy as np
import pytest
from scipy.stats import skellam

from ratings.methods.build import Contest, build_contests
from ratings.methods.form.goals import outcome_chances
from ratings.methods.form.matches import MatchForm
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, invented, season
from tests.ratings.methods.real import play

FORM = MatchForm()


@pytest.mark.parametrize(
    ("fewest", "most", "error"), [(1e-4, 0.1, 1e-12), (0.1, 8, 1e-12), (1, 200, 1e-11), (170, 1e5, 2e-4)]
)
def test_outcome_chances_agree_with_scipy(fewest, most, error):
    hoped = np.exp(np.random.default_rng(0).uniform(np.log(fewest), np.log(most), (600, 2)))
    hoped[::2, 1] = np.minimum(hoped[::2, 0] * 1.07, most)  # close matches
    host, guest = hoped.T
    wanted = np.column_stack([skellam.sf(0, host, guest), skellam.sf(0, guest, host)])
    assert outcome_chances(hoped) == pytest.approx(wanted, abs=error)


@pytest.mark.parametrize(("home", "goals"), [(0.0, 1.3), (0.3, 3.0), (0.1, 25.0)])
def test_home_advantage_and_scoring_rate_are_learnt(home, goals):
    contests, truth = invented("match", rounds=200, home=home, goals=goals)
    state, _ = play(FORM, [season(contests, len(truth))])
    host, guest = FORM.expected_goals(state, 0, 0)
    assert np.log(host / guest) / 2 == pytest.approx(home, abs=0.05)
    assert np.sqrt(host * guest) == pytest.approx(goals, rel=0.2)


def test_attack_and_defence_are_told_apart():
    results = [Contest([0, 1], scores=[4, 4], neutral=True), Contest([2, 3], scores=[0, 0], neutral=True)]
    state, _ = play(FORM, [season(results * 30, 4)])
    assert sum(FORM.expected_goals(state, 0, 1)) > 1.3 * sum(FORM.expected_goals(state, 2, 3))


def test_league_without_scores_or_draws_is_given_few_draws():
    results = [Contest([n % 4, (n + 1) % 4], places=[1 + n % 3 // 2, 2 - n % 3 // 2]) for n in range(600)]
    state, _ = play(FORM, [season(results, 4)])
    assert FORM.chances([[(1500, 50)]] * 2, state=state).draw < 0.15


@pytest.mark.parametrize("promotion", [True, False])
def test_promoted_team_starts_low_and_a_relegated_one_leaves(promotion):
    method, (contests, _) = MatchForm({"promotion": promotion}), invented("match")
    fixtures = [Contest([team, team + 1], scores=[1, 1], day=FIRST_DAY + 500) for team in range(1, 12, 2)]
    first, _ = play(method, [season(contests, 12)])
    state = method.open_season(first, season(fixtures * 5, 13))
    ratings, last = method.ratings(state), method.ratings(first)
    assert method.present(state).tolist() == [not promotion] + [True] * 12
    assert ratings[:12].tolist() == last.tolist()
    assert ratings[12] == pytest.approx(last.mean() - last.std() if promotion else 1500)


def test_freak_score_counts_for_no_more_than_a_rout():
    rout, freak = (
        FORM.rate(FORM.grow({}, 2), build_contests([Contest([0, 1], scores=[n, 0])])) for n in (12, 149)
    )
    assert freak.after[0] == rout.after[0]
