"""What has been held, and what is still to come."""

from django.db.models import QuerySet
from django.utils import timezone

from league.models import Event
from ratings.pages.components import Item
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.reports.schedule import HAS_RESULTS


def upcoming(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(~HAS_RESULTS, date__gte=timezone.localdate())


def event_details(page: Page, event: Event) -> str:
    facts = [
        f"{event.start_time:%H:%M}" if event.start_time else "",
        event.course if event.course != event.name else "",
        page.fmt.distance(event.metres) if event.metres else "",
    ]
    return " · ".join(filter(None, facts))


def event_facts(page: Page, event: Event) -> str:
    return " · ".join(filter(None, [page.fmt.date(event.date), event_details(page, event)]))


def event_item(page: Page, event: Event, value: object = "") -> Item:
    return Item(anchor(page.links.event(event), event.name), value, event_facts(page, event))
