"""A season's events, and each event's page. The league's layout supplies the results."""

from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Event, Result
from ratings.pages.columns import Column, DateColumn, EventColumn, NumberColumn
from ratings.pages.components import Empty, Section, badge, joined, plain_text, under
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.rows import QueryRows
from ratings.pages.schedule import event_details, event_facts, upcoming
from ratings.pages.serving import league_page
from ratings.pages.tables import Table


@dataclass(frozen=True)
class EventRow:
    event: Event
    headline: str
    entrants: int | None


class EventTable(Table):
    date = DateColumn(gettext_lazy("Date"), "event.date", css="wide muted", order_by=("date", "start_time"))
    event = EventColumn(gettext_lazy("{event}"), order_by="name")
    headline = Column(gettext_lazy("Result"), css="main")
    entrants = NumberColumn(gettext_lazy("{competitors}"), css="wide")
    cancelled = Column(gettext_lazy("Cancelled"), "event.cancelled", visible=False)

    def value_headline(self, row: EventRow) -> str:
        return plain_text(row.headline)

    def render_headline(self, row: EventRow) -> str:
        return row.headline

    def render_event(self, row: EventRow) -> str:
        event = row.event
        name = joined(
            [anchor(self.links.event(event), event.name), event.cancelled and badge(_("Cancelled"), "bad")],
            " ",
        )
        return under(name, self.fmt.date(event.date), "narrow nowrap")


class ComingTable(EventTable):
    headline = Column(gettext_lazy("Details"), css="main muted")


def _event_rows(page: Page, events: list[Event]) -> list[EventRow]:
    entered = Result.objects.filter(contest__event__in=events).exclude(status=Result.Status.DNS)
    entrants = dict(entered.values_list("contest__event").annotate(Count("competitor", distinct=True)))
    headlines = page.layout.headlines(page, events)
    return [
        EventRow(event, line, entrants.get(event.pk)) for event, line in zip(events, headlines, strict=True)
    ]


@league_page
def event_list(page: Page) -> HttpResponse:
    title = capfirst(str(page.words.events))
    nothing = Section("", Empty(page.say(_("No {events} yet")), _("An organiser can add them in the admin.")))
    if not page.seasons:
        return page.show(title, [nothing])
    events = page.season.events.all()
    to_come = upcoming(events)
    held = QueryRows(events.exclude(pk__in=to_come).reverse(), lambda batch: _event_rows(page, batch))
    coming = QueryRows(
        to_come, lambda batch: [EventRow(event, event_details(page, event), None) for event in batch]
    )
    sections = []
    if len(held):
        table = EventTable(page, held, title, per_page=25)
        sections.append(Section(_("Results"), table))
    if len(coming):
        table = ComingTable(page, coming, _("Coming up"), name="next", per_page=10, exclude=["entrants"])
        if not any(row.headline for row in table.records):
            table.columns.hide("headline")
        sections.append(Section(_("Coming up"), table))
    return page.show(title, sections or [nothing], lead=page.season.name, seasonal="events")


@league_page
def event_page(page: Page, slug: str) -> HttpResponse:
    event = page.find_event(slug)
    sections = page.gather("event_sections", event)
    has_entries = Result.objects.filter(contest__event=event).exists()
    if not has_entries and not event.cancelled:
        text = _("They appear here as soon as an organiser publishes them.")
        # Small, if there are predictions to read meanwhile.
        waiting = (
            Section(_("No results yet"), text) if sections else Section("", Empty(_("No results yet"), text))
        )
        sections.insert(0, waiting)
    (headline,) = page.layout.headlines(page, [event])
    actions = []
    if has_entries and not event.cancelled and event.date <= page.standings.date:
        actions.append(
            Link(_("Standings after this"), page.links.to("leaderboard", page.season, after=event.slug))
        )
    return page.show(
        event.name,
        sections,
        template="pages/event.html",
        eyebrow=anchor(page.links.to("events", page.season), page.season.name),
        lead=event_facts(page, event),
        description=" · ".join(filter(None, [plain_text(headline), event_facts(page, event)])),
        actions=actions,
        warning=_warning(page, event),
        neighbours=_neighbours(page, event),
    )


def _warning(page: Page, event: Event) -> str:
    if event.cancelled:
        return page.say(_("This {event} was cancelled, so it counts for nothing."))
    if event.weight == 0:
        return page.say(_("This {event} is not rated."))
    if event.weight != 1:
        return page.say(
            _("Rating changes at this {event} are multiplied by {weight:g}."), weight=event.weight
        )
    return ""


def _neighbours(page: Page, event: Event) -> list[tuple[str, Link]]:
    events = page.league.events.all()
    same_day = list(events.filter(date=event.date))
    at = same_day.index(event)
    earlier = same_day[at - 1] if at else events.filter(date__lt=event.date).last()
    later = same_day[at + 1] if same_day[at + 1 :] else events.filter(date__gt=event.date).first()
    return [
        (relation, Link(under(other.name, page.fmt.date(other.date)), page.links.event(other)))
        for relation, other in (("prev", earlier), ("next", later))
        if other
    ]
