"""Everyone whom a league names in public, in alphabetical order, for searching and sorting in memory."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from league.db import fetch_columns
from league.importing.names import name_key
from league.models import League
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import Floats, Ints


@dataclass(frozen=True)
class Register:
    ids: Ints
    keys: NDArray[np.bytes_]

    def matching(self, words: Iterable[str]) -> Ints:
        """The ids of those whose names hold every word."""
        ids, keys = self.ids, self.keys
        for word in words:
            found = np.strings.find(keys, name_key(word).encode()) >= 0
            ids, keys = ids[found], keys[found]
        return ids


@once_per_version(kept=8)
def register_of(league: League) -> Register:
    ids, keys = fetch_columns(league.competitors.all(), "id", "key")
    everyone = np.array(ids, np.int64)
    # Left out here rather than by the query, which then needs only an index.
    named = ~np.isin(everyone, league.competitors.hidden_ids())
    return Register(everyone[named], np.array([key.encode() for key in keys], np.bytes_)[named])


def places_in(ordered: Ints, ids: Ints) -> Floats:
    """Where each id comes among `ordered`, or NaN."""
    places = np.full(max(ordered.max(initial=0), ids.max(initial=0)) + 1, np.nan)
    places[ordered] = np.arange(len(ordered))
    return places[ids]
