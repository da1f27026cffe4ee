"""Results and fixtures by round: a weekend from Friday to Monday, or the days between two weekends."""

import datetime as dt
from collections.abc import Iterator

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Contest, Event
from ratings.pages.components import Chips, Empty, FilterBar, Section
from ratings.pages.football.matches import PLAYED, MatchTable, chances_note, in_order
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.serving import shape_page

FRIDAY = 4
WEEKEND_DAYS, MIDWEEK_DAYS = 4, 3


class DayForm(forms.Form):
    on = forms.DateField(
        label=gettext_lazy("Go to a date"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(dt.date(1000, 1, 1)), MaxValueValidator(dt.date(9000, 1, 1))],
    )


def round_of(day: dt.date) -> tuple[dt.date, dt.date]:
    """Its first and last days."""
    since_friday = (day.weekday() - FRIDAY) % 7
    friday = day - dt.timedelta(since_friday)
    start, days = (0, WEEKEND_DAYS) if since_friday < WEEKEND_DAYS else (WEEKEND_DAYS, MIDWEEK_DAYS)
    return friday + dt.timedelta(start), friday + dt.timedelta(start + days - 1)


def round_link(page: Page, label: str, day: dt.date) -> Link:
    return Link(label, page.links.to("matches", on=day.isoformat()))


def match_sections(
    page: Page, contests: QuerySet[Contest], *, dated: bool = True, more: Link | None = None
) -> Iterator[Section]:
    results = MatchTable(page, in_order(contests.filter(PLAYED)), _("Results"), dated=dated, per_page=100)
    if len(results.data):
        note = _("Under each team is its rating afterwards. Choose a change to see why it moved.")
        yield Section(_("Results"), results, note=note, more=more)
    waiting = in_order(contests.filter(~PLAYED))
    fixtures = MatchTable(page, waiting, _("Fixtures"), dated=dated, name="fixtures", per_page=100)
    if len(fixtures.data):
        yield Section(_("Fixtures"), fixtures, note=chances_note(), more=more)


@shape_page("match")
def round_page(page: Page) -> HttpResponse:
    title, form = _("Results and fixtures"), DayForm(page.request.GET)
    asked = form.cleaned_data["on"] if form.is_valid() else None
    events = page.league.events.filter(Exists(Contest.objects.filter(event=OuterRef("pk"))))
    within = events.filter(season=page.chosen_season) if page.chosen_season else events
    event = _nearest(within, asked or timezone.localdate())
    if event is None:
        nothing = Empty(_("No matches yet"), _("An organiser can upload results and fixtures in the admin."))
        return page.show(title, [Section("", nothing)], seasonal="matches" if page.seasons else "")
    page.find_event(event.slug)
    first, last = round_of(event.date)
    held = events.filter(date__range=(first, last))
    days = dict.fromkeys(map(page.fmt.date, held.dates("date", "day")))
    steps = [
        round_link(page, label, other.date)
        for label, other in (
            (_("‹ Earlier"), events.filter(date__lt=first).last()),
            (_("Later ›"), events.filter(date__gt=last).first()),
        )
        if other
    ]
    return page.show(
        title,
        [
            Section("", Chips(_("Other rounds"), steps), FilterBar(page, form), bare=True, anchor="rounds"),
            *match_sections(page, Contest.objects.filter(event__in=held.order_by()), dated=len(days) > 1),
        ],
        lead=" – ".join(dict.fromkeys([next(iter(days)), next(reversed(days))])),
        actions=[Link(_("Table"), page.links.to("table", page.season))],
        seasonal="matches",
    )


def _nearest(events: QuerySet[Event], day: dt.date) -> Event | None:
    """The latest up to the end of the day's round, or else the first to come."""
    return events.filter(date__lte=round_of(day)[1]).last() or events.first()
