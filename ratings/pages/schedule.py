"""What has been held, and what is still to come."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from league.models import Event, Result
from ratings.pages.components import Item
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.results import HAPPENED
from ratings.standings import Standings

_HAS_RESULTS = Exists(Result.objects.filter(HAPPENED, contest__event=OuterRef("pk")))


def upcoming(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(~_HAS_RESULTS, date__gte=timezone.localdate())


def events_left(standings: Standings) -> int | None:
    """How many more can count this season, or None if the organiser has not said."""
    season, events = standings.season, standings.season.events
    if season.closed:
        return 0
    listed = events.filter(~_HAS_RESULTS, cancelled=False, weight__gt=0, date__gte=standings.date).count()
    if season.planned_events is None:
        return listed or None
    return max(
        listed, season.planned_events - standings.checkpoint.events - events.filter(cancelled=True).count()
    )


def event_facts(page: Page, event: Event) -> str:
    facts = [
        page.fmt.date(event.date),
        f"{event.start_time:%H:%M}" if event.start_time else "",
        event.course if event.course != event.name else "",
        page.fmt.distance(event.metres) if event.metres else "",
    ]
    return " · ".join(filter(None, facts))


def event_item(page: Page, event: Event, value: object = "") -> Item:
    return Item(anchor(page.links.event(event), event.name), value, event_facts(page, event))
