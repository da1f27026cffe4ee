"""Home, draw and away chances from a rating gap: an ordered logit.

A gap is the home side's lead in logits (rating points times ln(10) / D), with no home advantage added.
"""

from dataclasses import astuple, dataclass

import numpy as np

from ratings.methods.arrays import Bools, Floats, Ints

HOME, DRAW, AWAY = range(3)
# Matches are remembered as counts by gap, ground and outcome, so a fit costs the same however many there are.
STEP = 0.1
GAPS = np.arange(-60, 61) * STEP
TALLY_SHAPE = (len(GAPS), 2, 3)
# The default model counts for as much as this many matches.
PRIOR_MATCHES = 60


def _logistic(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(x / 2)


@dataclass(frozen=True, slots=True)
class OrderedLogit:
    slope: float
    home: float  # the edge that playing at home gives
    width: float  # an edge within this of zero is a draw

    @classmethod
    def typical(cls, advantage: float) -> OrderedLogit:
        """For a league with no matches yet: 29% draws between equals. `advantage` is in logits."""
        return cls(slope=1.1, home=1.1 * advantage, width=0.6)

    def chances(self, gap: Floats, at_home: Bools) -> Floats:
        """The chances of HOME, DRAW and AWAY, along a new last axis."""
        edge = self.slope * gap + self.home * at_home
        home, away = _logistic(edge - self.width), _logistic(-edge - self.width)
        return np.stack([home, np.maximum(1 - home - away, 0), away], axis=-1)


def tally(gap: Floats, at_home: Bools, outcome: Ints) -> Ints:
    """Matches as counts, which can be added to earlier ones."""
    counts = np.zeros(TALLY_SHAPE, np.int64)
    row = np.rint((gap.clip(GAPS[0], GAPS[-1]) - GAPS[0]) / STEP).astype(np.int64)
    np.add.at(counts, (row, at_home.astype(np.int64), outcome), 1)
    return counts


def fit(counts: Ints, prior: OrderedLogit) -> OrderedLogit:
    """The most likely model, given a `tally` of matches and some imagined ones that follow `prior`."""
    gap, at_home = np.repeat(GAPS, 2), np.tile([False, True], len(GAPS))
    usual = np.exp(-gap * gap)
    seen = counts.reshape(-1, 3) + PRIOR_MATCHES * (usual / usual.sum())[:, None] * prior.chances(
        gap, at_home
    )
    model = prior
    for _ in range(50):
        step = _scoring_step(model, gap, at_home, seen)
        # Short steps keep a far-off start from overshooting, and the width above zero.
        step /= max(1, 2 * np.abs(step).max(), -2 * step[2] / model.width)
        model = OrderedLogit(*(astuple(model) + step).tolist())
        if np.abs(step).max() < 1e-6:
            break
    return model


def _scoring_step(model: OrderedLogit, gap: Floats, at_home: Bools, seen: Floats) -> Floats:
    """One step of Fisher scoring towards the greatest likelihood."""
    chance = np.maximum(model.chances(gap, at_home), 1e-12)
    density, ones = chance * (1 - chance), np.ones_like(gap)
    home = density[:, HOME] * np.array([gap, at_home, -ones])
    away = density[:, AWAY] * -np.array([gap, at_home, ones])
    slopes = np.stack([home, -home - away, away], axis=-1).reshape(3, -1)
    information = slopes * (seen.sum(axis=1, keepdims=True) / chance).ravel() @ slopes.T
    return np.asarray(np.linalg.solve(information, slopes @ (seen / chance).ravel()))
