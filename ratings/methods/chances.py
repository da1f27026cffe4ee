"""Who would win, when each side's performance is a normal variable."""

import math
from collections.abc import Sequence

import numpy as np

from ratings.methods.arrays import Chances, Floats, Lineup
from ratings.methods.normal import normal_cdf

# A performance is taken to lie within this many standard deviations of its mean.
REACH = 5.5
# The width of a panel of the integral, in standard deviations of the steadiest side that reaches it.
PANEL = 1.2
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(5)


def lineup_sizes(sides: Sequence[Lineup]) -> list[int]:
    sizes = [len(side) for side in sides]
    if len(sizes) < 2 or not all(sizes):
        raise ValueError("Pick at least two sides, with someone on each.")
    return sizes


def _grid(mean: Floats, sd: Floats, margin: float) -> tuple[Floats, Floats]:
    """Points and weights that integrate over every value the best performance could take."""
    low, high = mean - REACH * sd, mean + REACH * sd
    # The best of many varies less than any one of them, so more sides need narrower panels.
    panel = PANEL * sd / math.sqrt(math.log(len(mean)))
    edges, end = [low.max()], high.max()
    while edges[-1] < end:
        edges.append(edges[-1] + panel[high + margin > edges[-1]].min())
    half = np.diff(edges)[:, None] / 2
    return (np.array(edges[:-1])[:, None] + half * (_NODES + 1)).ravel(), (half * _WEIGHTS).ravel()


def best_chances(mean: Floats, sd: Floats, margin: float = 0.0) -> Chances:
    """Each side's chance of beating all the others by more than `margin`. Anything closer is a draw."""
    mean = mean - mean.max()
    points, weights = _grid(mean, sd, margin)
    z = (points - mean[:, None]) / sd[:, None]
    density = np.exp(-z * z / 2) / (sd[:, None] * math.sqrt(2 * math.pi))
    beaten = np.maximum(normal_cdf(z - margin / sd[:, None]), 1e-100)
    win = (density / beaten * (beaten.prod(axis=0) * weights)).sum(axis=1)
    total = float(win.sum())
    if margin and total < 1:
        return Chances(win, 1 - total)
    return Chances(win / total)


def pairwise_share(mean: Floats, sd: Floats, margin: float = 0.0) -> Floats:
    """Each side's share of the wins if every pair met once. It is at most 2/k: not a chance of winning."""
    beats = normal_cdf((mean[:, None] - mean - margin) / np.sqrt(sd[:, None] ** 2 + sd**2))
    np.fill_diagonal(beats, 0)
    return np.asarray(beats.sum(axis=1) / math.comb(len(mean), 2))


def logit_chances(logit: Floats) -> Chances:
    """Chances in proportion to e^logit, which for two sides are Elo's expected scores."""
    strength = np.exp(logit - logit.max())
    return Chances(strength / strength.sum())
