"""An Atom feed of results."""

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

RESULTS_PATH = "results.atom"
FEED_EVENTS = 20
FEED_RESULTS = 10

_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def writable(text: str) -> str:
    """Neither a feed nor a calendar can carry control characters."""
    return _UNWRITABLE.sub(" ", text)


def identity(page: Page, event: Event | None = None) -> uuid.UUID:
    """It outlasts renaming or moving the event, and moving the site to another host."""
    return uuid.uuid5(uuid.NAMESPACE_URL, page.links.event(event) if event else page.links.home)


@league_page
def results_feed(page: Page) -> HttpResponse:
    league = page.league
    name = writable(league.name)
    feed = _Feed(
        title=_("{}: results").format(name),
        link=page.absolute(page.links.home),
        description="",
        author_name=name,
        feed_url=page.absolute(page.request.path),
        feed_guid=identity(page).urn,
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
            title=writable(f"{event.name}, {page.fmt.date(event.date)}"),
            link=url,
            description=writable(
                f"<ul>{''.join(lines[event.pk])}</ul><p>{anchor(url, _('Full results'))}</p>"
            ),
            unique_id=identity(page, event).urn,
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
    # Only the ids are ranked, as sorting whole rows takes several times as long.
    top = (
        _decided()
        .filter(contest__event__in=events)
        .annotate(line=Window(RowNumber(), partition_by="contest__event", order_by=order))
        .filter(line__lte=FEED_RESULTS)
    )
    ids = list(top.order_by("line").values_list("id", flat=True))
    found = Result.objects.select_related("contest__event", "competitor").in_bulk(ids)
    results = [found[pk] for pk in ids]
    lines = defaultdict(list)
    for result, outcome in zip(results, page.layout.outcomes(page, results), strict=True):
        name = escape(name_of(result.competitor))
        lines[result.contest.event_id].append(f"<li>{name}: {conditional_escape(outcome)}</li>")
    return lines
