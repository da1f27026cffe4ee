"""A league's events as a calendar to subscribe to."""

import datetime as dt
from collections.abc import Mapping
from functools import lru_cache

from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
lazy import icalendar

from league.models import Event
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.pages.sharing.feeds import identity, writable

CALENDAR_PATH = "calendar.ics"
CALENDAR_EVENTS = 250  # before today, and as many again from today
_FIELDS = ("slug", "name", "date", "start_time", "course", "metres", "cancelled")


@league_page
def calendar_feed(page: Page) -> HttpResponse:
    league, name = page.league, writable(page.league.name)
    about = {"prodid": "-//Club League//Events//EN", "version": "2.0", "name": name, "x-wr-calname": name}
    stamp = _lines({"dtstamp": league.changed_at, "sequence": league.revision})
    events = [_component(b"VEVENT", stamp, lines) for lines in _events(page)]
    calendar = _component(b"VCALENDAR", _lines(about), *events)
    return HttpResponse(calendar, content_type="text/calendar; charset=utf-8")


def _events(page: Page) -> list[bytes]:
    """Each takes a while to write, and a publish changes few, so the rest are as last written."""
    today, events = timezone.localdate(), page.league.events.values_list(*_FIELDS)
    past = events.filter(date__lt=today).order_by("-date", "-id")[:CALENDAR_EVENTS]
    written = _last_written(page.absolute(page.links.home), page.league.unit, translation.get_language())
    lines = {
        row: written.get(row) or _lines(_properties(page, Event(**dict(zip(_FIELDS, row, strict=True)))))
        for row in [*reversed(past), *events.filter(date__gte=today)[:CALENDAR_EVENTS]]
    }
    written.clear()
    written.update(lines)
    return list(lines.values())


@lru_cache(maxsize=32)
def _last_written(_address: str, _unit: str, _language: str) -> dict[tuple[object, ...], bytes]:
    return {}


def _properties(page: Page, event: Event) -> dict[str, object]:
    url = page.absolute(page.links.event(event))
    # Some calendars ignore the status of an event that they subscribe to.
    title = _("Cancelled: {}").format(event.name) if event.cancelled else event.name
    distance = page.fmt.distance(event.metres) if event.metres else ""
    # With no time zone, 7 pm is 7 pm on the reader's clock.
    starts = event.date if event.start_time is None else dt.datetime.combine(event.date, event.start_time)
    return {
        "uid": str(identity(page, event)),
        "dtstart": starts,
        "summary": writable(title),
        "description": "\n".join(filter(None, [writable(event.course), distance, url])),
        "status": "CANCELLED" if event.cancelled else "CONFIRMED",
        "url": url,
    }


def _lines(properties: Mapping[str, object]) -> bytes:
    holder = icalendar.Event()
    for name, value in properties.items():
        holder.add(name, value)
    return b"".join(holder.to_ical(sorted=False).splitlines(keepends=True)[1:-1])


def _component(kind: bytes, *content: bytes) -> bytes:
    return b"BEGIN:%s\r\n%sEND:%s\r\n" % (kind, b"".join(content), kind)
