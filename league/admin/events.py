"""Events: their dates, courses and weights, and the way in to their results."""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from league.admin.desk import Link, list_link, list_url, nouns, row_tools
from league.admin.fields import MeasureField, distance_text
from league.admin.layouts import layout_of
from league.admin.lists import SeasonFilter, state_filter
from league.admin.lookups import search
from league.admin.row_forms import RowForm
from league.admin.rows import RowAdmin
from league.importing.measures import parse_distance
from league.models import Contest, Event, League, Result, Season
from league.models.leagues import covering_season, season_span
from league.writing.edits import write
from league.writing.journal import Recorder
from league.writing.seasons import new_season


class EventForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        season: Any = self.fields["season"]
        season.required, season.empty_label, self.initial["season"] = False, "By its date", None
        if self.instance.pk:
            season.help_text = "It stays in its season unless you choose another, or move its date outside."
            season.empty_label = f"By its date (now {self.instance.season})"
        if "metres" in self.fields:
            show = partial(distance_text, unit=self.league.unit)
            advice = "With its unit, as in 10 mi, 16.1 km or 900 m."
            self.fields["metres"] = MeasureField(
                parse_distance, show, self.instance.metres, label="Distance", help_text=advice
            )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if "date" in cleaned and "season" in cleaned:
            self.season = cleaned["season"] or self._season_on(cleaned["date"])
            if self.season is None:
                self.add_error("season", "No season covers that date. Choose one, or start a season first.")
        return cleaned

    def _season_on(self, date: dt.date) -> Season | None:
        """Where seasons are calendar years, a missing one is drawn up, unsaved."""
        if self.instance.pk and (date == self.instance.date or self.instance.season.covers(date)):
            return self.instance.season
        seasons, year = list(self.league.seasons.all()), str(date.year)
        if fitting := covering_season(seasons, date) or self.league.seasons.filter(name=year).first():
            return fitting
        if all(season.name.isdecimal() for season in seasons):
            return new_season(self.league, year, *season_span(year, date, date))
        return None

    def write(self, change: Recorder) -> None:
        assert self.season
        if not self.season.pk:
            write(change, self.season)
        self.instance.season = self.season
        super().write(change)


@admin.register(Event)
class EventAdmin(RowAdmin):
    form = EventForm
    results_path = "contest__event"
    list_display = ["title", "day", "open_results", "season"]
    list_filter = [
        SeasonFilter,
        state_filter({"cancelled": ("Cancelled", Q(cancelled=True)), "weighted": ("Weighted", ~Q(weight=1))}),
    ]
    list_select_related = ["season"]
    ordering = ["-date", "-start_time", "-id"]
    search_fields = ["name"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name", "date", "start_time", "season", *layout_of(self.league).event, "weight", "cancelled"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset & search(self.league, Event, search_term), False

    @admin.display(description="Name", ordering="name")
    def title(self, event: Event) -> str:
        return f"{event.name} (cancelled)" if event.cancelled else event.name

    @admin.display(description="Date", ordering="date")
    def day(self, event: Event) -> str:
        return format_date(event.date, self.league.date_format)

    @admin.display(description="Results")
    def open_results(self, event: Event) -> str:
        label, address = results_link(self.league, event)
        return format_html('<a href="{}">{}</a>', address, label)


def _parts(league: League) -> type[Contest | Result]:
    """What an organiser sees an event as made of."""
    return Contest if layout_of(league).contest else Result


def results_link(league: League, event: Event) -> Link:
    """The list from which the event's results are corrected."""
    return list_link(league, _parts(league), event=event.pk)


def add_link(league: League, event: Event) -> Link:
    model = _parts(league)
    return f"Add {nouns(league, model)[0]}", list_url(league, model, "add", event=event.pk)


@row_tools(Event)
def event_tools(league: League, event: Event) -> Iterator[Link]:
    yield list_link(league, Result, event=event.pk)
    if layout_of(league).contest:
        yield results_link(league, event)
    yield add_link(league, event)
