"""A handicap start list: the slowest rider goes first, and everyone should finish together."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clock import clock_text
from league.importing.measures import parse_time
from league.models import Event
from ratings.forecasts.outlook import Outlook
from ratings.pages.columns import Column, TimeColumn
from ratings.pages.components import Empty, Section, under
from ratings.pages.forecasts.shared import find_outlook, why_missing
from ratings.pages.forecasts.times import MOST_RIDERS, RANGE_NOTE, Prediction, PredictionTable, Predictor
from ratings.pages.page import Page
from ratings.pages.schedule import upcoming
from ratings.pages.serving import shape_page
from ratings.pages.widgets import field_html

MOST_CHOICES = 40  # of events to come, and of courses
EVENTS_SEARCHED = 1000  # for those courses
LONGEST_SECONDS = 48 * 3600


class StartTable(PredictionTable):
    handicap = TimeColumn(gettext_lazy("Starts at"), css="strong")
    seconds = TimeColumn(gettext_lazy("Predicted"))
    range = Column(gettext_lazy("Likely range"), css="num wide muted", orderable=False)

    class Meta:
        sequence = ("handicap", "who", "seconds", "range")

    def render_seconds(self, row: Prediction) -> str:
        return under(clock_text(row.seconds), row.range, "narrow")


class RaceChoice(forms.Form):
    event = forms.ChoiceField(label=gettext_lazy("Event or course"), required=False)
    typical = forms.CharField(
        label=gettext_lazy("Middle rider’s time, such as 24:30"), required=False, max_length=20
    )

    def __init__(self, page: Page, labels: dict[str, str]) -> None:
        super().__init__(page.request.GET)
        field: Any = self.fields["event"]
        field.choices = labels.items()

    def clean_typical(self) -> float | None:
        if not (text := self.cleaned_data["typical"]):
            return None
        try:
            seconds = parse_time(text)
        except ValueError as error:
            raise ValidationError(str(error)) from None
        if not 1 <= seconds <= LONGEST_SECONDS:
            raise ValidationError(_("Give a time between a second and 48 hours."))
        return seconds


def _choices(page: Page) -> dict[str, tuple[Event, str]]:
    """The events to come, then the latest running of each course, as if it were ridden again."""
    events = page.league.events.filter(cancelled=False)
    coming = upcoming(events)
    asked = coming.filter(slug=page.request.GET.get("event", ""))
    held = events.exclude(pk__in=coming)
    labelled = [
        (each, f"{each.name}, {page.fmt.date(each.date)}") for each in [*coming[:MOST_CHOICES], *asked]
    ]
    labelled += [(each, _("{} again").format(each.course_name)) for each in _latest_runnings(held)]
    return {event.slug: (event, label) for event, label in labelled}


def _latest_runnings(events: QuerySet[Event]) -> QuerySet[Event]:
    """Of the courses ridden most recently, latest first."""
    latest: dict[str, int] = {}
    for course, pk in events.reverse().values_list("course_slug", "pk")[:EVENTS_SEARCHED]:
        latest.setdefault(course, pk)
    return Event.objects.filter(pk__in=[*latest.values()][:MOST_CHOICES]).reverse()


@shape_page("race")
def handicaps(page: Page) -> HttpResponse:
    outlook = find_outlook(page)
    if outlook is None or not outlook.offered:
        section = Section("", why_missing(outlook))
    elif outlook.state and outlook.state["played"].any() and (choices := _choices(page)):
        section = _start_list(page, outlook, choices)
    else:
        section = Section("", Empty(_("No times yet"), _("Predictions start after the first results.")))
    lead = _("Predicted times, slowest first. Start on these gaps and everyone should finish together.")
    return page.show(_("Handicap start list"), [section], lead=lead)


def _start_list(page: Page, outlook: Outlook, choices: dict[str, tuple[Event, str]]) -> Section:
    form = RaceChoice(page, {slug: label for slug, (_event, label) in choices.items()})
    form.is_valid()
    event, label = choices.get(form.cleaned_data.get("event", "")) or next(iter(choices.values()))

    predictor, ticked = Predictor(page, outlook), set(page.request.GET.getlist("who"))
    likely = predictor.likely_riders(event)
    riders = {pk: who for pk, who in likely.items() if str(pk) in ticked}
    rows = predictor.predict(event, riders or likely)
    asks_time = bool(likely and not rows)
    if asks_time:
        rows = predictor.predict(event, riders or likely, form.cleaned_data.get("typical"))
    by_name = sorted(likely.items(), key=lambda rider: rider[1].name.casefold())
    chooser = page.fragment(
        "pages/forecasts/chooser.html",
        fields=[field_html(form[name]) for name in ("event", "typical")[: 1 + asks_time]],
        riders=[(who.name, pk, pk in riders) for pk, who in by_name if len(likely) <= MOST_RIDERS],
        ticked=len(riders),
    )
    unknown = _("This course is new to us. Give the middle rider’s time, and we will predict the rest.")
    table = StartTable(page, rows, label, per_page=200, empty_text=unknown if asks_time else None)
    note = f"{RANGE_NOTE} {_('Riders with no finish yet have no prediction.')}"
    return Section(label, chooser, table, note=note if rows else "")
