"""A season frozen after its latest event. Pages read it, and the next event continues from it."""

import datetime as dt
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from django.db.models import OuterRef, Subquery

from league.db import snapshot
from league.models import League, Season
from ratings.engine.keeping import latest_only
from ratings.engine.packing import Arrays, pack, patch_between, patched, size_of, unpack
from ratings.engine.tally import Tally, empty_tally
from ratings.methods.arrays import Floats, Ints, State, stable_order
from ratings.models import SeasonRatings, SeasonSnapshot

WORTH_PATCHING = 100_000  # bytes


@dataclass
class Checkpoint:
    state: State = field(default_factory=dict)
    tally: Tally = field(default_factory=empty_tally)
    method: str = ""
    carries_over: bool = False
    categories: list[str] = field(default_factory=list)  # slugs, in the order of the tally's bits
    events: int = 0  # rated this season
    last_event: int = 0  # the latest of those
    last_day: int = 0
    read_to_day: int = 0  # of the latest result of any kind, fixtures included
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def best_first(self) -> Ints:
        return stable_order(-self.tally.rating)

    def trends(self, among: Ints) -> Floats:
        return self.tally.recent[among]

    def bit(self, category_slug: str) -> int:
        """A category's bit in `tally.categories`; none for one added since."""
        return 1 << self.categories.index(category_slug) if category_slug in self.categories else 0

    def as_arrays(self) -> Arrays:
        facts = {name: getattr(self, name) for name in self.__dataclass_fields__.keys() - {"state", "tally"}}
        arrays = {f"state.{name}": values for name, values in self.state.items()}
        arrays |= {f"tally.{name}": values for name, values in vars(self.tally).items()}
        return arrays | {"facts": np.array(json.dumps(facts))}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Checkpoint:
        def part(prefix: str) -> State:
            return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}

        return cls(part("state."), Tally(**part("tally.")), **json.loads(arrays["facts"].item()))


@dataclass(frozen=True)
class Packed:
    """A checkpoint ready to store: a new snapshot, or a patch on the one taken at `snapshot_at`."""

    data: bytes
    warnings: list[str]
    snapshot_at: dt.datetime | None = None

    @classmethod
    def of(cls, checkpoint: Checkpoint, continues: Season | None = None) -> Packed:
        arrays = checkpoint.as_arrays()
        if continues and size_of(arrays) > WORTH_PATCHING:
            taken_at = SeasonRatings.objects.values_list("snapshot_at", flat=True).get(season=continues)
            patch = patch_between(_kept_snapshot(taken_at, continues.pk), arrays)
            if size_of(patch) < size_of(arrays) / 8:
                return cls(pack(patch), checkpoint.warnings, taken_at)
        return cls(pack(arrays), checkpoint.warnings)

    def store(self, league: League, season_id: int, now: dt.datetime) -> None:
        row = {"season_id": season_id, "league": league}
        if not self.snapshot_at:
            SeasonSnapshot(**row, packed=self.data).save()
        patch = self.data if self.snapshot_at else b""
        times = {"rated_at": now, "snapshot_at": self.snapshot_at or now}
        SeasonRatings(**row, **times, warnings=self.warnings, patch=patch).save()


def season_rated_at(season: Season) -> dt.datetime | None:
    return SeasonRatings.objects.filter(season=season).values_list("rated_at", flat=True).first()


def stored_checkpoint(season: Season) -> Checkpoint:
    """Shared between requests, so never change it. It is empty until the season is first rated."""
    rated_at = season_rated_at(season)
    return _kept_checkpoint(rated_at, season.pk) if rated_at else Checkpoint()


def stored_categories(league: League) -> dict[int, dict[str, Ints]]:
    """By season id and category slug, the sorted ids of those stated to be in it. It unpacks nothing else."""
    wanted = ("facts", "tally.competitor_id", "tally.categories")
    its_patch = SeasonRatings.objects.filter(season=OuterRef("season")).values("patch")
    rows = SeasonSnapshot.objects.filter(league=league).values_list("season", Subquery(its_patch), "packed")
    found = {}
    for season_id, patch, packed in rows.iterator(chunk_size=1):
        arrays = _patched(unpack(bytes(packed), wanted), patch, wanted)
        facts, ids, bits = (arrays[name] for name in wanted)
        slugs = json.loads(facts.item())["categories"]
        found[season_id] = {slug: np.sort(ids[bits & 1 << n != 0]) for n, slug in enumerate(slugs)}
    return found


def _read_checkpoint(season_id: int) -> Checkpoint:
    with snapshot():
        taken_at, patch = SeasonRatings.objects.values_list("snapshot_at", "patch").get(season=season_id)
        return Checkpoint.from_arrays(_patched(_kept_snapshot(taken_at, season_id), patch))


def _read_snapshot(season_id: int) -> Arrays:
    return unpack(bytes(SeasonSnapshot.objects.values_list("packed", flat=True).get(season=season_id)))


_kept_checkpoint = latest_only(_read_checkpoint, kept=12)
_kept_snapshot = latest_only(_read_snapshot, kept=12)


def _patched(arrays: Arrays, patch: bytes | memoryview, only: Collection[str] = ()) -> Arrays:
    return patched(arrays, unpack(bytes(patch), only)) if patch else arrays
