"""How much of a season is still to come."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.models import Event, Result
from ratings.standings import Standings

HAPPENED = Q(seconds__isnull=False) | Q(place__isnull=False) | Q(score__isnull=False) | ~Q(status="")
HAS_RESULTS = Exists(Result.objects.filter(HAPPENED, contest__event=OuterRef("pk")))


def events_to_come(standings: Standings) -> QuerySet[Event]:
    """Those in the calendar that can still count. One that a later event has overtaken was not held."""
    return standings.season.events.filter(
        ~HAS_RESULTS, cancelled=False, weight__gt=0, date__gte=standings.date
    )


def events_left(standings: Standings) -> int | None:
    """How many more can count this season, or None if the organiser has not said."""
    season = standings.season
    if season.closed:
        return 0
    listed = events_to_come(standings).count()
    if season.planned_events is None:
        return listed or None
    gone = standings.checkpoint.events + season.events.filter(cancelled=True).count()
    return max(listed, season.planned_events - gone)
