"""The pairwise comparison at the heart of every Elo method.

Arrays have the axes (contest, side, setting): contests of one size are compared together, under one set of
settings or many. A pair's arrays have the axes (contest, side, opponent, setting).
"""

from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Floats

# Pairs held at once. This keeps the work in the processor's cache, and memory in line with the field.
BLOCK = 1 << 15
# Beyond this, exp() of a rating could overflow.
SAFE_EXPONENT = 700.0
EVERY_SIDE = slice(None)


def shares(strength: Floats, rows: slice) -> Floats:
    mine = strength[:, rows, None]
    total = mine + strength[:, None]
    return np.divide(mine, total, out=total)


def expected(logit: Floats, rows: slice = EVERY_SIDE) -> Floats:
    """E for each pair, where a side's `logit` is its rating times ln(10) / D."""
    if np.abs(logit).max() < SAFE_EXPONENT:
        # 1 / (1 + e^(b - a)) is e^a / (e^a + e^b): one exponential for each side, not for each pair.
        return shares(np.exp(logit), rows)
    return 0.5 + 0.5 * np.tanh((logit[:, rows, None] - logit[:, None]) / 2)


@dataclass(frozen=True, slots=True)
class Scoring:
    """How two sides' performances, where higher is better, become the actual score S."""

    by_share: bool  # S is the share of the two performances; otherwise 1, 0.5 or 0
    skip_ties: bool = False

    def actual(self, performance: Floats, rows: slice = EVERY_SIDE) -> Floats:
        if self.by_share:
            return shares(performance, rows)
        return np.heaviside(performance[:, rows, None] - performance[:, None], 0.5)

    def surprises(self, logit: Floats, performance: Floats, rows: slice = EVERY_SIDE) -> Floats:
        """S - E for each pair, and 0 for a pair that is not compared."""
        actual = self.actual(performance, rows)
        gaps = expected(logit, rows)
        np.subtract(actual, gaps, out=gaps)
        if self.skip_ties:
            gaps *= actual != 0.5
        return gaps

    def totals(self, logit: Floats, performance: Floats, squares: Floats | None = None) -> Floats:
        """Each side's sum of S - E. Each contest's sum of (S - E)^2 is added to `squares`, if given."""
        totals = np.empty_like(logit)
        step = max(BLOCK // logit.size, 1)
        for first in range(0, logit.shape[1], step):
            rows = slice(first, first + step)
            gaps = self.surprises(logit, performance, rows)
            np.einsum("cijs->cis", gaps, out=totals[:, rows])
            if squares is not None:
                squares += np.einsum("cijs,cijs->cs", gaps, gaps) / 2
        return totals
