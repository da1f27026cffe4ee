import numpy as np
import pytest
from openskill.models import PlackettLuce

from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from ratings.methods.weng_lin import WengLin
from tests.ratings.methods.plain import changes, rated


def listed(mu, sigma):
    return (mu - 3 * sigma, sigma)


def test_worked_pair():
    sides = [[WengLin().newcomer()], [listed(33.564, 1.123)]]
    assert WengLin().pairwise_share(sides) == pytest.approx([0.202123, 0.797877], abs=1e-6)
    assert WengLin().chances(sides).win == pytest.approx([0.202123, 0.797877], abs=1e-6)


def test_pairwise_share_understates_a_favourite():
    sides = [[listed(45, 1)]] + [[listed(25, 1)]] * 39
    assert WengLin().pairwise_share(sides)[0] == pytest.approx(0.05, abs=1e-3)
    assert WengLin().chances(sides).win[0] == pytest.approx(0.987, abs=1e-3)


@pytest.mark.parametrize("count", [2, 3, 40])
def test_pairwise_share_equals_predict_win(count):
    dice, model = np.random.default_rng(count), PlackettLuce()
    teams = [
        [(dice.normal(25, 5), dice.uniform(1, 8)) for _ in range(dice.integers(1, 4))] for _ in range(count)
    ]
    expected = model.predict_win([[model.rating(*player) for player in team] for team in teams])
    share = WengLin().pairwise_share([[listed(*player) for player in team] for team in teams])
    assert share == pytest.approx(expected, abs=1e-12)


def test_update_with_placeholders_and_a_tie_equals_openskill():
    settings = {"mu": 30, "sigma": 5, "beta": 3, "tau": 0.5}
    model = PlackettLuce(**settings)
    expected = model.rate([[model.rating() for _ in range(size)] for size in (3, 1, 2)], ranks=[2, 1, 2])
    game = Contest([[0, PLACEHOLDER, PLACEHOLDER], [1], [2, PLACEHOLDER]], [2, 1, 2])
    state, _ = rated(WengLin(settings), [game])
    assert WengLin().ratings(state) == pytest.approx([team[0].ordinal() for team in expected])


def test_close_times_are_not_a_tie():
    first, second = changes(WengLin(), Contest([0, 1], seconds=[10.2, 10.7]))
    assert first > 0 > second


def test_weight_scales_the_change_in_skill():
    full, half = (rated(WengLin(), [Contest([0, 1], weight=weight)])[0] for weight in (1, 0.5))
    assert half["mu"] - 25 == pytest.approx((full["mu"] - 25) / 2)
    assert full["sigma"][0] < half["sigma"][0] < 25 / 3


def test_explanation_gains_from_those_beaten_and_loses_to_those_ahead():
    game = Contest([0, 1, 2, 3], [1, 2, 2, 4])
    _, steps = rated(WengLin(), [game])
    exchanges = WengLin().explain(build_contests([game]), steps, 1)
    assert [(each.expected, each.actual) for each in exchanges] == [(0.5, 0), (0.5, 0.5), (0.5, 1)]
    assert [np.sign(round(each.points - each.certainty, 9)) for each in exchanges] == [-1, 0, 1]


@pytest.mark.parametrize("rate", [0, 0.05, 0.25])
def test_draw_chance_is_learnt_from_the_league(rate):
    dice, method = np.random.default_rng(0), WengLin()
    places = [[1, 1] if dice.random() < rate else dice.permutation([1, 2]).tolist() for _ in range(1000)]
    state, _ = rated(method, [Contest([0, 1], each) for each in places])
    sides = [[player] for player in zip(method.ratings(state), method.spreads(state), strict=True)]
    assert method.chances(sides, state=state).draw == pytest.approx(rate, abs=0.03)


def test_draw_margin_can_be_set():
    sides = [[(25, 0)], [(25, 0)]]
    margin = 25 / 6 * np.sqrt(2)  # one standard deviation of the difference
    assert WengLin({"draw_margin": margin}).chances(sides).draw == pytest.approx(0.682689, abs=1e-5)


def test_warning_for_a_field_that_is_slow_to_rate():
    assert "2,001 sides" in WengLin().warnings(build_contests([Contest(range(2001))]))[0]
