"""The leaderboard's query string. django-filter validates it, and each filter narrows a `Standings`."""

import datetime as dt
from functools import cached_property
from typing import Any

import django_filters
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.importing.names import name_key
from league.models import Club, Event, League, Season
from ratings.engine.keeping import once_per_version
from ratings.pages.page import Page, kept_standings
from ratings.reports.standings import Standings

MAX_CHOICES = 150  # beyond this a menu is no use, and too heavy
MAX_EVENT_CHOICES = 60


class AsOfForm(forms.Form):
    """Read first, since it decides the season and so what the other filters offer."""

    after = forms.SlugField(required=False)
    on = forms.DateField(required=False, input_formats=["%Y-%m-%d"])


def as_of(page: Page, query: QueryDict) -> Event | dt.date | None:
    """The event or date asked for, whose season becomes the page's."""
    form = AsOfForm(query)
    form.is_valid()
    day: dt.date | None = form.cleaned_data.get("on")
    if day:
        page.chosen_season = next((each for each in page.seasons[::-1] if each.starts <= day), None) or next(
            iter(page.seasons), None
        )
        return day
    return page.find_event(slug) if (slug := form.cleaned_data.get("after")) else None


@once_per_version(kept=3)
def _earlier(league: League, season: Season, until: Event | dt.date) -> Standings:
    """Paging and filtering need not tally the season again."""
    return kept_standings(league, season).as_of(until)


@once_per_version(kept=32)
def _latest_events(_league: League, season: Season, last_day: dt.date) -> list[tuple[str, str, dt.date]]:
    held = season.events.filter(cancelled=False, date__lte=last_day).reverse()
    return list(held.values_list("slug", "name", "date")[:MAX_EVENT_CHOICES])


class LeaderboardFilter(django_filters.FilterSet):
    """Offers only the filters that can make a difference in this league. One that is invalid is ignored."""

    def __init__(self, page: Page) -> None:
        query = page.request.GET
        super().__init__(query, queryset=page.league.competitors.none())
        self.page = page
        self.until = as_of(page, query) if query.get("on") or query.get("after") else None
        self.everyone = _earlier(page.league, page.season, self.until) if self.until else page.standings
        self.clubs = self._listed_clubs()
        self.filters = {"q": self._name_filter(), **self._group_filters(), **self._time_filters()}
        for name, each in self.filters.items():
            each.field_name, each.parent = name, self

    @cached_property
    def standings(self) -> Standings:
        """Ranked within the chosen groups. A search by name keeps those ranks."""
        self.form.is_valid()
        return self.filter_queryset(self.everyone)

    def filter_queryset(self, standings: Standings) -> Standings:
        for name, value in self.form.cleaned_data.items():
            standings = self.filters[name].filter(standings, value)
        return standings

    # What is offered.

    def _listed_clubs(self) -> list[Club]:
        in_use, asked = self.everyone.listed_clubs, self.data.get("club")
        return [club for club in self.everyone.clubs.values() if club.id in in_use or club.slug == asked]

    def _name_filter(self) -> django_filters.Filter:
        return django_filters.CharFilter(
            label=_("Name"), method=self._by_name, max_length=100, widget=forms.SearchInput
        )

    def _group_filters(self) -> dict[str, django_filters.Filter]:
        league, season, say = self.page.league, self.everyone.season, self.page.say
        offered = {}
        if categories := [(each.slug, each.name) for each in self.everyone.categories]:
            offered["category"] = _menu(_("Category"), categories, self._by_category)
        if league.preset.has_home_club and league.home_club_id:
            kinds = [("club", _("Members")), ("guest", _("Guests"))]
            offered["membership"] = _menu(_("Club or guest"), kinds, self._by_membership)
        if len(self.clubs) > MAX_CHOICES:
            offered["club"] = django_filters.CharFilter(label=say("{club}"), method=self._by_club)
        elif self.clubs:
            offered["club"] = _menu(say("{club}"), [(c.slug, c.name) for c in self.clubs], self._by_club)
        if regions := sorted({club.region for club in self.clubs} - {""}):
            offered["region"] = _menu(_("Region"), [(each, each) for each in regions], self._by_region)
        if season.min_events:
            enough = say(_("{count} or more {events}"), count=season.min_events)
            states = [("yes", enough), ("no", _("Not yet eligible"))]
            offered["eligible"] = _menu(_("Eligibility"), states, self._by_eligibility)
        if self.everyone.checkpoint.carries_over:
            offered["min_events"] = django_filters.NumberFilter(
                label=say(_("Minimum {events}")), method=self._by_experience, min_value=0, decimal_places=0
            )
        return offered

    def _time_filters(self) -> dict[str, django_filters.Filter]:
        events = _latest_events(self.page.league, self.everyone.season, self.page.standings.date)
        if isinstance(self.until, Event) and all(slug != self.until.slug for slug, *_rest in events):
            events = [*events, (self.until.slug, self.until.name, self.until.date)]
        choices = [(slug, f"{name}, {self.page.fmt.date(date)}") for slug, name, date in events]
        return {
            "after": _menu(self.page.say(_("After {event}")), choices, _already_applied, _("Latest")),
            "on": django_filters.DateFilter(
                label=_("Or on date"),
                method=_already_applied,
                input_formats=["%Y-%m-%d"],
                widget=forms.DateInput({"type": "date"}),
            ),
        }

    # What each does.

    def _by_name(self, standings: Standings, _name: str, text: str) -> Standings:
        return standings.showing(standings.named(text))

    def _by_category(self, standings: Standings, _name: str, slug: str) -> Standings:
        category = next(each for each in standings.categories if each.slug == slug)
        return standings.where(standings.in_category(category))

    def _by_membership(self, standings: Standings, _name: str, kind: str) -> Standings:
        return standings.where(standings.member == (kind == "club"))

    def _by_club(self, standings: Standings, _name: str, text: str) -> Standings:
        key = name_key(text)
        exact = [club.id for club in self.clubs if club.slug == text or club.key == key]
        return standings.where(standings.in_clubs(exact or [c.id for c in self.clubs if key in c.key]))

    def _by_region(self, standings: Standings, _name: str, region: str) -> Standings:
        return standings.where(standings.in_clubs([club.id for club in self.clubs if club.region == region]))

    def _by_eligibility(self, standings: Standings, _name: str, answer: str) -> Standings:
        return (
            standings.where(standings.eligible) if answer == "yes" else standings.showing(~standings.eligible)
        )

    def _by_experience(self, standings: Standings, _name: str, minimum: float) -> Standings:
        return standings.where(standings.tally.career_events >= float(minimum))


def _menu(label: str, choices: list[tuple[str, str]], method: Any, empty: str = "") -> django_filters.Filter:
    return django_filters.ChoiceFilter(
        label=label, choices=choices, method=method, empty_label=empty or _("All")
    )


def _already_applied(standings: Standings, _name: str, _value: object) -> Standings:
    return standings
