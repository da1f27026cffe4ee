"""Whether ratings have caught up with results."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import F, QuerySet

from league.models import League
from ratings.models import RatingState


@dataclass(frozen=True)
class Freshness:
    rated_at: dt.datetime | None
    stale_since: dt.datetime | None
    error: str

    @property
    def current(self) -> bool:
        return self.stale_since is None


def freshness(league: League) -> Freshness:
    state = RatingState.objects.filter(league=league).first() or RatingState()
    waiting = league.changes.filter(revision__gt=state.revision).order_by("revision")
    stale_since = waiting.values_list("made_at", flat=True).first()
    return Freshness(
        state.rated_at, stale_since or (None if state.rated_at else league.changed_at), state.error
    )


def current_ratings() -> QuerySet[RatingState]:
    return RatingState.objects.filter(revision=F("league__revision"), rated_at__isnull=False)


def stale_leagues() -> QuerySet[League]:
    return League.objects.exclude(pk__in=current_ratings())


def rating_warnings(league: League) -> list[str]:
    """What the methods have to say about the open seasons' settings."""
    seasons = league.seasons.filter(closed_at=None).values_list("name", "ratings__warnings")
    return [f"{name}: {warning}" for name, warnings in seasons for warning in warnings or ()]
