"""A calendar of events and an Atom feed of results."""

import datetime as dt
import re
import uuid
from collections import defaultdict
from html import escape

from django.db.models import Exists, F, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpResponse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import conditional_escape
from django.utils.translation import gettext as _

from league.models import Event, Result
from ratings.pages.links import anchor, name_of
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.reports.schedule import HAS_OUTCOME

CALENDAR_PATH, RESULTS_PATH = "calendar.ics", "results.atom"
CALENDAR_EVENTS = 250  # before today, and as many again from today
FEED_EVENTS = 20
FEED_RESULTS = 10

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def _writable(text: str) -> str:
    """Neither format can carry control characters."""
    return _UNWRITABLE.sub(" ", text)


def _identity(page: Page, event: Event | None = None) -> uuid.UUID:
    """It outlasts renaming or moving the event, and moving the site to another host."""
    return uuid.uuid5(uuid.NAMESPACE_URL, page.links.event(event) if event else page.links.home)


@league_page
def calendar_feed(page: Page) -> HttpResponse:
    import icalendar  # few processes ever need it

    league, today = page.league, timezone.localdate()
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Club League//Events//EN")
    calendar.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, _writable(league.name))
    past = league.events.filter(date__lt=today).order_by("-date", "-id")[:CALENDAR_EVENTS]
    for event in [*reversed(past), *league.events.filter(date__gte=today)[:CALENDAR_EVENTS]]:
        entry = icalendar.Event()
        for name, value in _calendar_properties(page, event).items():
            entry.add(name, value)
        calendar.add_component(entry)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _calendar_properties(page: Page, event: Event) -> dict[str, object]:
    url = page.absolute(page.links.event(event))
    # Some calendars ignore the status of an event that they subscribe to.
    title = _("Cancelled: {}").format(event.name) if event.cancelled else event.name
    distance = page.fmt.distance(event.metres) if event.metres else ""
    return {
        "uid": str(_identity(page, event)),
        "dtstamp": page.league.changed_at,
        "sequence": page.league.revision,
        # With no time zone, 7 pm is 7 pm on the reader's clock.
        "dtstart": event.date
        if event.start_time is None
        else dt.datetime.combine(event.date, event.start_time),
        "summary": _writable(title),
        "description": "\n".join(filter(None, [_writable(event.course), distance, url])),
        "status": "CANCELLED" if event.cancelled else "CONFIRMED",
        "url": url,
    }


@league_page
def results_feed(page: Page) -> HttpResponse:
    league = page.league
    name = _writable(league.name)
    feed = _Feed(
        title=_("{}: results").format(name),
        link=page.absolute(page.links.home),
        description="",
        author_name=name,
        feed_url=page.absolute(page.request.path),
        feed_guid=_identity(page).urn,
        changed_at=league.changed_at,
    )
    decided = league.events.filter(Exists(_decided().filter(contest__event=OuterRef("pk"))), cancelled=False)
    events = list(decided.order_by("-date", F("start_time").desc(nulls_last=True), "-id")[:FEED_EVENTS])
    lines = _result_lines(page, events)
    for event in events:
        url = page.absolute(page.links.event(event))
        held = dt.datetime.combine(
            event.date, event.start_time or dt.time(12), timezone.get_default_timezone()
        )
        feed.add_item(
            title=_writable(f"{event.name}, {page.fmt.date(event.date)}"),
            link=url,
            description=_writable(
                f"<ul>{''.join(lines[event.pk])}</ul><p>{anchor(url, _('Full results'))}</p>"
            ),
            unique_id=_identity(page, event).urn,
            pubdate=held,
            updateddate=held,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


class _Feed(Atom1Feed):
    def latest_post_date(self) -> dt.datetime:
        changed_at: dt.datetime = self.feed["changed_at"]
        return changed_at


def _decided() -> QuerySet[Result]:
    return Result.objects.filter(HAS_OUTCOME, status="", rated=True)


def _result_lines(page: Page, events: list[Event]) -> dict[int, list[str]]:
    """List items for the top of each event's results, from its last contest backwards."""
    best_first = [
        (F(name).desc if name == "score" else F(name).asc)(nulls_last=True)
        for name in page.league.preset.outcomes
    ]
    order = [F("contest__order").desc(), F("contest_id").desc(), *best_first, F("side").asc(), F("id").asc()]
    results = list(
        _decided()
        .filter(contest__event__in=events)
        .annotate(line=Window(RowNumber(), partition_by="contest__event", order_by=order))
        .filter(line__lte=FEED_RESULTS)
        .select_related("contest__event", "competitor")
        .order_by("line")
    )
    lines = defaultdict(list)
    for result, outcome in zip(results, page.layout.outcomes(page, results), strict=True):
        name = escape(name_of(result.competitor))
        lines[result.contest.event_id].append(f"<li>{name}: {conditional_escape(outcome)}</li>")
    return lines
