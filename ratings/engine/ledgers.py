"""A season's rated results and what each did, as arrays. Row by row, they take too long for a page to read.

A ledger is stored in parts, so that one more event need not write it all again.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import get_type_hints

import numpy as np
from numpy.typing import NDArray

from league.models import League, Season
from ratings.engine.checkpoints import season_rated_at
from ratings.engine.keeping import latest_only
from ratings.engine.loading import Entries, Statements
from ratings.engine.outings import Outings
from ratings.engine.packing import Arrays, pack, unpack
from ratings.engine.tally import Tally
from ratings.engine.timeline import Timeline
from ratings.methods.arrays import Contests, Steps, starts_of
from ratings.models import LedgerPart

# Stored as sizes, so that parts join end to end like every other array.
_STARTS = ("contests.side_start", "contests.member_start")


@dataclass(frozen=True)
class Ledger:
    """Competitors are numbered as in the season's checkpoint."""

    opening: Tally  # as each competitor began the season; a later part has only its newcomers
    contests: Contests
    steps: Steps
    statements: Statements
    entries: Entries  # only in the first part, since a change to one replays the season

    @cached_property
    def outings(self) -> Outings:
        return Outings.of(self.contests)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.opening, self.outings, self.steps)

    def as_arrays(self) -> Arrays:
        arrays = {
            f"{section}.{column.name}": getattr(getattr(self, section), column.name)
            for section, kind in _SECTIONS.items()
            for column in fields(kind)
        }
        return arrays | {name: np.diff(arrays[name]) for name in _STARTS}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray]) -> Ledger:
        def read(name: str) -> NDArray:
            return starts_of(arrays[name]) if name in _STARTS else arrays[name]

        return cls(
            *(
                kind(**{column.name: read(f"{section}.{column.name}") for column in fields(kind)})
                for section, kind in _SECTIONS.items()
            )
        )


_SECTIONS = get_type_hints(Ledger)


@dataclass(frozen=True)
class NewPart:
    """A part ready to store, and the ids of the stored parts that it takes the place of."""

    packed: bytes
    size: int
    replaces: list[int]

    @classmethod
    def of(cls, season: Season, ledger: Ledger, *, from_start: bool) -> NewPart:
        """It takes in the latest parts that are no larger, so n events leave about log2(n) parts."""
        stored = LedgerPart.objects.filter(season=season).order_by("-id").values_list("id", "size")
        size, replaces = len(ledger.statements.day) + 1, []
        if from_start:
            return cls(pack(ledger.as_arrays()), size, [pk for pk, _size in stored])
        for pk, earlier_size in stored:
            if earlier_size > size:
                break
            replaces.append(pk)
            size += earlier_size
        return cls(pack(_joined([*_parts(pk__in=replaces), ledger.as_arrays()])), size, replaces)

    def store(self, league: League, season_id: int) -> None:
        LedgerPart.objects.filter(pk__in=self.replaces).delete()
        LedgerPart.objects.create(league=league, season_id=season_id, size=self.size, packed=self.packed)


def read_ledger(season: Season) -> Ledger:
    """It is empty until the season is first rated."""
    parts = _parts(season=season)
    return Ledger.from_arrays(_joined(parts) if parts else defaultdict(lambda: np.empty(0, np.int64)))


_kept_ledger = latest_only(read_ledger, kept=4)


def stored_ledger(season: Season) -> Ledger:
    """`read_ledger`, shared between requests. Read it in the same snapshot as the checkpoint."""
    return _kept_ledger(season_rated_at(season), season)


def _parts(**which: object) -> list[Arrays]:
    # Sorted here, because SQLite would copy every part to sort it.
    return [
        unpack(bytes(packed))
        for _pk, packed in sorted(LedgerPart.objects.filter(**which).values_list("id", "packed"))
    ]


def _joined(parts: Sequence[Arrays]) -> Arrays:
    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
