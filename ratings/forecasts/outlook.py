"""The stored forecasts that members see. Competitors appear by id, so pages decide who is named."""

import json
from dataclasses import asdict, dataclass, field

import numpy as np
from django.db.models import F, QuerySet

from league.models import League
from ratings.engine import packing
from ratings.engine.freshness import current_ratings
from ratings.engine.keeping import latest_only
from ratings.methods.arrays import Ints, State
from ratings.models import RatingState, StoredOutlook

# A finish by someone who had finished before. Its range is NaN where `predicted` is only their par.
RIDE = np.dtype(
    [("event", "i8"), ("competitor", "i8"), ("seconds", "f8")]
    + [(name, "f4") for name in ("predicted", "low", "high")]
)


@dataclass(frozen=True)
class TitleOdds:
    name: str
    contenders: list[int]  # likeliest first
    chances: list[float]
    vacant: float


@dataclass(frozen=True)
class RunIn:
    """How a season may end."""

    season: int
    events: int  # still to come
    unscheduled: int  # those of them that are only planned
    runs: int  # 0 if the season is too large to play out
    titles: list[TitleOdds]


@dataclass(frozen=True)
class Outlook:
    offered: bool = True  # False for a league that is too large, or whose forecasts failed
    run_in: RunIn | None = None
    # For races: Form's state after the latest, whom it numbers, and what it predicted of each ride.
    state: State = field(default_factory=dict)
    competitor_ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    rides: np.ndarray = field(default_factory=lambda: np.empty(0, RIDE))

    def pack(self) -> bytes:
        facts = np.array(json.dumps([self.offered, self.run_in and asdict(self.run_in)]))
        return packing.pack({**self.state, "facts": facts, "ids": self.competitor_ids, "rides": self.rides})

    @classmethod
    def unpack(cls, packed: bytes) -> Outlook:
        state = packing.unpack(packed)
        facts, competitor_ids, rides = (state.pop(name) for name in ("facts", "ids", "rides"))
        offered, run_in = json.loads(facts.item())
        if run_in:
            run_in = RunIn(**run_in | {"titles": [TitleOdds(**each) for each in run_in["titles"]]})
        return cls(offered, run_in, state, competitor_ids, rides)


def _current() -> QuerySet[StoredOutlook]:
    return StoredOutlook.objects.filter(rated_at=F("league__rating_state__rated_at"))


def current_outlook(league: League) -> Outlook | None:
    """None until one has been worked out from the present ratings. It is shared, so never change it."""
    rated_at = _current().filter(league=league).values_list("rated_at", flat=True).first()
    return _kept(rated_at, league.pk) if rated_at else None


def _load(league_id: int) -> Outlook:
    return Outlook.unpack(bytes(StoredOutlook.objects.values_list("packed", flat=True).get(pk=league_id)))


_kept = latest_only(_load, kept=8)


def owed_outlooks() -> QuerySet[RatingState]:
    """Of the leagues whose ratings are current and whose outlook is not."""
    return current_ratings().exclude(pk__in=_current().values("pk"))
