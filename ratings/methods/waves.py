"""Groups contests that share no competitor, so that one call of the kernel can rate them all."""

from itertools import pairwise

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Contests, Ints
from ratings.methods.kernel import BLOCK


def _waves(contests: Contests) -> Ints:
    """Each contest's wave: the first after every wave that its members have played in."""
    members = contests.competitor.tolist()
    bounds = contests.member_start[contests.side_start].tolist()
    latest = [0] * (int(contests.competitor.max(initial=0)) + 2)
    waves = []
    for first, end in pairwise(bounds):
        playing = members[first:end]
        wave = max([latest[member] for member in playing]) + 1
        for member in playing:
            latest[member] = wave
        latest[PLACEHOLDER] = 0
        waves.append(wave)
    return np.array(waves, np.int64)


def schedule(contests: Contests) -> tuple[Ints, Ints]:
    """An order of play that keeps each competitor's own order, and the bounds of its batches.

    A batch holds contests of one wave and one size, and no more of them than fill a block of the kernel.
    """
    waves, sizes = _waves(contests), contests.sizes
    order = np.lexsort((sizes, waves))
    waves, sizes = waves[order], sizes[order]
    blocks = np.cumsum(sizes**2) // BLOCK
    opens = np.diff([waves, sizes, blocks], prepend=-1).any(axis=0)
    return order, np.append(np.flatnonzero(opens), len(order))
