"""How much of a season is still to come."""

import datetime as dt

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Event, Result
from ratings.reports.standings import Standings

HAS_OUTCOME = Q(seconds__isnull=False) | Q(place__isnull=False) | Q(score__isnull=False)
HAPPENED = HAS_OUTCOME | ~Q(status="")
HAS_RESULTS = Exists(Result.objects.filter(HAPPENED, contest__event=OuterRef("pk")))
LONGEST_BREAK = dt.timedelta(days=90)


def events_to_come(standings: Standings) -> QuerySet[Event]:
    """Those in the calendar that can still count. One that a later event has overtaken was not held."""
    return standings.season.events.filter(
        ~HAS_RESULTS, cancelled=False, weight__gt=0, date__gte=standings.date
    )


def has_ended(standings: Standings) -> bool:
    """An end date that has only widened to the latest event says little, until no other has followed."""
    ends = standings.season.ends
    if ends.toordinal() == standings.checkpoint.last_day:
        return timezone.localdate() - ends > LONGEST_BREAK
    return timezone.localdate() > ends


def events_left(standings: Standings) -> int | None:
    """How many more can count this season, or None if the organiser has not said."""
    season = standings.season
    if season.closed:
        return 0
    listed = events_to_come(standings).count()
    if has_ended(standings):
        return listed
    if season.planned_events is None:
        return listed or None
    gone = standings.checkpoint.events + season.events.filter(cancelled=True).count()
    return max(listed, season.planned_events - gone)
