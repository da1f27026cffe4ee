"""Every speaker's showing at every tournament, as arrays, for comparisons across a whole league."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from league.models import Season
from ratings.engine.keeping import latest_only
from ratings.engine.ledgers import read_ledger
from ratings.engine.outings import Outings
from ratings.engine.replay import season_method
from ratings.methods.arrays import Bools, Contests, Floats, Ints, Steps, stable_order
from ratings.methods.base import Method
from ratings.methods.debate_elo import DebateElo
from ratings.models import SeasonRatings


@dataclass(frozen=True)
class Showings:
    """A row for each named competitor at each event, with the events in playing order."""

    event: Ints
    day: Ints
    competitor: Ints  # their id
    contests: Ints
    before: Floats  # their first contest
    after: Floats  # their last
    performance: Floats  # NaN where the method has none, or they were compared with no one

    @classmethod
    def of(cls, method: Method, contests: Contests, steps: Steps) -> Showings:
        outings = Outings.of(contests)
        performance = np.full(len(outings.event), np.nan)
        if isinstance(method, DebateElo):
            performance = method.performance_ratings(contests, steps.before, outings.members, outings.start)
        before, after = steps.before[outings.first], steps.after[outings.last]
        found = cls(
            outings.event, outings.day, outings.competitor, np.diff(outings.start), before, after, performance
        )
        return found.select(stable_order(outings.first))

    def select(self, rows: Ints | Bools) -> Showings:
        return Showings(**{name: values[rows] for name, values in vars(self).items()})

    def strengths(self) -> Iterator[tuple[int, int, float]]:
        """Each event's id, its number of competitors, and their mean rating on arrival."""
        events, row, sizes = np.unique(self.event, return_inverse=True, return_counts=True)
        means = np.bincount(row, self.before) / sizes
        return zip(events.tolist(), sizes.tolist(), means.tolist(), strict=True)


def has_performances(season: Season) -> bool:
    return season.method == DebateElo.key


def season_showings(seasons: Sequence[Season]) -> dict[Season, Showings]:
    """As last rated, for each of the seasons that has been. Shared between requests, so never change them."""
    rated_at = dict(SeasonRatings.objects.filter(season__in=seasons).values_list("season_id", "rated_at"))
    return {
        season: _kept_showings(rated_at[season.pk], season) for season in seasons if season.pk in rated_at
    }


def _read_showings(season: Season) -> Showings:
    ledger = read_ledger(season)
    found = Showings.of(season_method(season), ledger.contests, ledger.steps)
    return replace(found, competitor=ledger.opening.competitor_id[found.competitor])


_kept_showings = latest_only(_read_showings, kept=64)
