"""The normal distribution function over arrays, which NumPy lacks. SciPy would cost a web process 14 MB."""

import math

import numpy as np

from ratings.methods.arrays import Floats

REACH, STEPS = 9, 512  # the table's half-width in standard deviations, and its entries for each
_Z = np.arange(-REACH * STEPS, REACH * STEPS + 1) / STEPS
_CDF = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in _Z.tolist()])
_DENSITY = np.exp(-_Z * _Z / 2) / math.sqrt(2 * math.pi)


def normal_cdf(z: Floats) -> Floats:
    """Right to 1e-10, by two terms of its Taylor series about the table's nearest entry."""
    z = z.clip(-REACH, REACH)
    entry = (np.fmax(z, -REACH) * STEPS + (REACH * STEPS + 0.5)).astype(np.intp)  # fmax gives NaN an entry
    near = _Z.take(entry)
    gap = z - near
    return _CDF.take(entry) + _DENSITY.take(entry) * gap * (1 - near * gap / 2)
