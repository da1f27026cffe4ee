"""Every competitor's tally at any point in a season, looked up rather than played again."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ratings.engine.outings import Outings
from ratings.engine.tally import SPARKLINE_POINTS, Tally
from ratings.methods.arrays import Floats, Ints, Steps, stable_order, starts_of


class Timeline:
    def __init__(self, opening: Tally, outings: Outings, steps: Steps) -> None:
        self._opening, self._outings, self._size = opening, outings, len(opening.competitor_id)
        self._first = starts_of(np.bincount(outings.competitor, minlength=self._size))[:-1]
        self._before, rating = steps.before[outings.first], steps.after[outings.last]
        after_each = {
            "rating": rating,
            "spread": steps.spread_after[outings.last],
            "change": rating - self._before,
            "peak": np.fmax(opening.peak[outings.competitor], _peaks(outings, steps)),
            "last_event": outings.event,
            "last_day": outings.day.astype(opening.last_day.dtype),
        }
        # Each has a row for every competitor's opening, and then one for every outing.
        self._values = {name: np.append(getattr(opening, name), each) for name, each in after_each.items()}

    def tally(self, played: int) -> Tally:
        """After the first `played` members, which must end with an event.

        The arrays that outings do not move are the opening's own. So is `recent`: see `trends`.
        """
        opening, outings, done = self._opening, self._outings, self._outings.last < played
        count = np.bincount(outings.competitor, done, self._size).astype(opening.events.dtype)
        rows = self._rows(count)
        moved = {name: values.take(rows) for name, values in self._values.items()}
        return replace(
            opening, **moved, events=opening.events + count, career_events=opening.career_events + count
        )

    def trends(self, tally: Tally, among: Ints) -> Floats:
        """What `recent` is in one of our tallies, for a few competitors. It is slow to work out for all."""
        recent, count = self._opening.recent[among], tally.events[among] - self._opening.events[among]
        first, moved = self._first[among], count > 0
        debut = moved & np.isnan(recent[:, -1])
        recent[debut, -1] = self._before[first[debut]]
        # Their nth outing for each point. A negative one counts back through the opening's points.
        nth = count[:, None] - SPARKLINE_POINTS + np.arange(SPARKLINE_POINTS)
        since = self._values["rating"].take(self._size + first[:, None] + nth, mode="clip")
        return np.where(nth < 0, np.take_along_axis(recent, np.minimum(nth, 0), axis=1), since).astype(
            recent.dtype
        )

    def best_first(self, tally: Tally) -> Ints:
        """The order of one of our tallies by rating, without sorting the ratings again."""
        return stable_order(self._rungs.take(self._rows(tally.events - self._opening.events)))

    @cached_property
    def _rungs(self) -> Ints:
        return np.unique(-self._values["rating"], return_inverse=True)[1]

    def _rows(self, count: Ints) -> Ints:
        """Where each competitor's values are after `count` outings."""
        return np.where(count, self._size + self._first + count - 1, np.arange(self._size))


def _peaks(outings: Outings, steps: Steps) -> Floats:
    """The highest rating that each outing's competitor has reached by its end."""
    # Complex numbers compare by their real part first, so the maximum starts afresh for each competitor.
    ratings = np.repeat(outings.competitor, np.diff(outings.start)) + 1j * steps.after[outings.members]
    return np.maximum.accumulate(ratings).imag[outings.start[1:] - 1]
