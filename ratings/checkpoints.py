"""A season frozen after its latest event. Pages read it, and the next event continues from it."""

import io
import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from league.models import Season
from ratings.methods.arrays import Ints, State
from ratings.models import SeasonRatings
from ratings.tally import Tally, empty_tally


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
        return np.argsort(-self.tally.rating, kind="stable")

    def bit(self, category_slug: str) -> int:
        """A category's bit in `tally.categories`; none for one added since."""
        return 1 << self.categories.index(category_slug) if category_slug in self.categories else 0

    def pack(self) -> bytes:
        facts = {name: getattr(self, name) for name in self.__dataclass_fields__.keys() - {"state", "tally"}}
        arrays = {f"state.{name}": values for name, values in self.state.items()}
        arrays |= {f"tally.{name}": values for name, values in vars(self.tally).items()}
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, facts=json.dumps(facts), **arrays)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> "Checkpoint":
        arrays = np.load(io.BytesIO(packed))

        def part(prefix: str) -> State:
            return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}

        return cls(part("state."), Tally(**part("tally.")), **json.loads(arrays["facts"].item()))


def stored_checkpoint(season: Season) -> Checkpoint:
    """Shared between requests, so never change it. It is empty until the season is first rated."""
    rated_at = SeasonRatings.objects.filter(season=season).values_list("rated_at", flat=True).first()
    return _load(season.pk, rated_at) if rated_at else Checkpoint()


@lru_cache(maxsize=12)
def _load(season_id: int, _rated_at: object) -> Checkpoint:
    packed = SeasonRatings.objects.values_list("checkpoint", flat=True).get(season_id=season_id)
    return Checkpoint.unpack(bytes(packed))
