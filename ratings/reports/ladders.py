"""Places on a list ordered by rating."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ratings.engine.checkpoints import Checkpoint
from ratings.methods.arrays import Bools, Floats, Ints

# Sums taken in another order differ in their last bits, and that must not split a tie.
TIE = 1e-9


def ranks(ratings: Floats | Sequence[float]) -> Ints:
    """1, 2, 2, 4: the place of each rating among them all."""
    return _ranks_on(np.sort(ratings), np.asarray(ratings))


def _ranks_on(ladder: Floats, ratings: Floats) -> Ints:
    """The place of each rating on an ascending ladder."""
    return len(ladder) - np.searchsorted(ladder, ratings + TIE, side="right") + 1


def chosen(order: Ints, mask: Bools) -> Ints:
    """Those in `order` whom `mask` lets through."""
    return order.compress(mask.take(order))


class Ladder:
    """Those in `mask`, ranked among themselves."""

    def __init__(self, checkpoint: Checkpoint, mask: Bools) -> None:
        self.checkpoint, self.mask = checkpoint, mask

    @cached_property
    def best_first(self) -> Ints:
        return chosen(self.checkpoint.best_first, self.mask)

    @cached_property
    def _ratings(self) -> Floats:
        return self.checkpoint.tally.rating[self.best_first[::-1]]

    @cached_property
    def _before_last_event(self) -> tuple[Floats, Floats]:
        """Everyone's rating then, NaN for those who were not on this ladder, and the ladder as it was."""
        tally = self.checkpoint.tally
        took_part = np.flatnonzero(tally.last_event == (self.checkpoint.last_event or -1))
        earlier = np.where(self.mask, tally.rating, np.nan)
        earlier[took_part] -= np.where(tally.career_events[took_part] == 1, np.nan, tally.change[took_part])
        ladder = earlier[self.best_first[::-1]]
        return earlier, np.sort(ladder[~np.isnan(ladder)])

    def rank(self, among: Ints | slice = slice(None)) -> Ints:
        return _ranks_on(self._ratings, self.checkpoint.tally.rating[among])

    def movement(self, among: Ints) -> Floats:
        """Places gained in the latest event, and NaN for those who first appeared in it."""
        earlier, ladder = self._before_last_event
        return np.where(
            np.isnan(earlier[among]), np.nan, _ranks_on(ladder, earlier[among]) - self.rank(among)
        )
