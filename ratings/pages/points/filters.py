"""The leaderboard's groups, applied to the points series."""

from functools import cached_property

import django_filters
from django import forms
from django.utils.translation import gettext as _

from ratings.methods.arrays import Bools
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.reports.points import PointsSeries

GROUPS = ("category", "membership", "club", "region")


class PointsFilter(LeaderboardFilter):
    def _group_filters(self) -> dict[str, django_filters.Filter]:
        offered = {name: each for name, each in super()._group_filters().items() if name in GROUPS}
        if offered:
            widget = forms.CheckboxInput
            offered["separately"] = django_filters.BooleanFilter(
                label=_("Score them separately"), widget=widget
            )
        return offered

    def _time_filters(self) -> dict[str, django_filters.Filter]:
        return {}

    @cached_property
    def group(self) -> PointsSeries:
        """Those in the chosen groups, placed among themselves."""
        self.form.is_valid()
        inside = self._passing(*GROUPS)
        return PointsSeries(self.page.standings, inside if self.separately else None).where(inside)

    @cached_property
    def series(self) -> PointsSeries:
        """A search by name keeps the group's places."""
        return self.group.showing(self._passing("q"))

    @property
    def separately(self) -> bool:
        asked = self.form.cleaned_data
        return bool(asked.get("separately")) and any(map(asked.get, GROUPS))

    def _passing(self, *names: str) -> Bools:
        standings = self.page.standings
        asked = {name: value for name, value in self.form.cleaned_data.items() if name in names and value}
        if not asked:
            return standings.rated
        standings = standings.among(standings.rated)
        for name, value in asked.items():
            standings = self.filters[name].filter(standings, value)
        return standings.shown
