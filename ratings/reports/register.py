"""What a league names in public, in order, for searching and sorting in memory."""

from collections.abc import Iterable, Sequence

import numpy as np

from league.db import fetch_columns
from league.importing.names import name_key
from league.models import Competitor, League
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import Floats, Ints

LEAGUES_KEPT = 128  # a search of the site reads every league's


def search_keys(words: Iterable[str]) -> list[str]:
    """A word such as “&” is left out beside others, since a name's key has no punctuation."""
    keys = [key for word in dict.fromkeys(words) if (key := name_key(word))]
    return [key for key in keys if any(map(str.isalnum, key))] or keys


class Register:
    """Ids and their names' keys. The keys are one run of bytes, which is several times as quick to search."""

    def __init__(self, ids: Sequence[int], keys: Sequence[str], left_out: Sequence[int] = ()) -> None:
        self._ids = np.array(ids, np.int64)
        self._listed = ~np.isin(self._ids, left_out)
        self.ids: Ints = self._ids[self._listed]
        self._text = np.frombuffer("\n".join(keys).encode(), np.uint8)
        self._breaks = np.flatnonzero(self._text == ord("\n"))

    def matching(self, words: Iterable[str]) -> Ints:
        """The ids of those whose names hold every word."""
        found = self._listed
        for key in search_keys(words):
            holds = np.zeros_like(found)
            holds[np.searchsorted(self._breaks, self._places_of(key.encode()))] = True
            found = found & holds
        return self._ids.compress(found)

    def _places_of(self, key: bytes) -> Ints:
        room = max(len(self._text) - len(key) + 1, 0)
        fits = np.ones(room, bool)
        for offset, byte in enumerate(key):
            fits &= self._text[offset : offset + room] == byte
        return np.flatnonzero(fits)


@once_per_version(kept=LEAGUES_KEPT)
def register_of(league: League) -> Register:
    """Competitors in alphabetical order, without those who are hidden."""
    # Left out here rather than by the query, which then needs only an index.
    ids, keys = fetch_columns(league.competitors.all(), "id", "key")
    return Register(ids, keys, league.competitors.hidden_ids())


@once_per_version(kept=LEAGUES_KEPT)
def event_register_of(league: League) -> Register:
    """Events, the latest first."""
    ids, names = fetch_columns(league.events.reverse(), "id", "name")
    keys = {name: name_key(name) for name in set(names)}
    return Register(ids, [keys[name] for name in names])


@once_per_version(kept=LEAGUES_KEPT)
def opted_out_of(league: League) -> set[int]:
    leavers = league.competitors.filter(left=Competitor.Left.OPTED_OUT)
    return set(leavers.order_by().values_list("id", flat=True))


def people_named(league: League, words: Iterable[str]) -> Ints:
    """The ids of those who may be found by name, in alphabetical order."""
    ids = register_of(league).matching(words)
    return ids[~np.isin(ids, list(opted_out_of(league)))]


def places_in(ordered: Ints, ids: Ints) -> Floats:
    """Where each id comes among `ordered`, or NaN."""
    places = np.full(max(ordered.max(initial=0), ids.max(initial=0)) + 1, np.nan)
    places[ordered] = np.arange(len(ordered))
    return places[ids]
