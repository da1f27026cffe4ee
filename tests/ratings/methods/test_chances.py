import numpy as np
import pytest

from ratings.methods.chances import best_chances


@pytest.mark.parametrize("margin", [0, 1.5])
@pytest.mark.parametrize(("count", "steadiest"), [(2, 4), (3, 0.01), (10, 0.5), (40, 4), (200, 4)])
def test_chances_agree_with_a_simulation(count, steadiest, margin):
    dice = np.random.default_rng(count)
    mean, sd = dice.normal(25, 4, count), np.geomspace(steadiest, 12, count)
    runs = min(200_000, 8_000_000 // count)
    performance = dice.normal(mean, sd, (runs, count))
    second, first = np.partition(performance, -2)[:, -2:].T
    clear = first - second > margin
    chances = best_chances(mean, sd, margin)
    wins = np.bincount(performance.argmax(axis=1)[clear], minlength=count)
    assert chances.win == pytest.approx(wins / runs, abs=0.005)
    assert chances.draw == pytest.approx(1 - clear.mean(), abs=0.005)
    assert chances.win.sum() + chances.draw == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("count", [2, 7, 200])
def test_identical_sides_share_equally(count):
    assert best_chances(np.full(count, 25.0), np.full(count, 9.0)).win == pytest.approx([1 / count] * count)


def test_a_tiny_margin_gives_a_tiny_chance_of_a_draw():
    assert best_chances(np.zeros(200), np.ones(200), 1e-9).draw < 1e-4


def test_hopeless_side_has_no_chance():
    assert best_chances(np.array([0, 1e9]), np.array([1e-3, 1e3])).win.tolist() == [0, 1]


def test_vast_margin_is_a_certain_draw():
    assert best_chances(np.zeros(2), np.full(2, 0.01), 10_000).draw == pytest.approx(1)
