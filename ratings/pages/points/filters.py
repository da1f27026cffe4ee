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
    def series(self) -> PointsSeries:
        """Placed within the chosen groups. A search by name keeps those places."""
        self.form.is_valid()
        group = self._passing(*GROUPS)
        series = PointsSeries(self.page.standings, group if self.separately else None)
        return series.where(group).showing(self._passing("q"))

    @property
    def separately(self) -> bool:
        asked = self.form.cleaned_data
        return bool(asked.get("separately")) and any(map(asked.get, GROUPS))

    def _passing(self, *names: str) -> Bools:
        standings = self.page.standings.among(self.page.standings.rated)
        for name in self.form.cleaned_data.keys() & names:
            standings = self.filters[name].filter(standings, self.form.cleaned_data[name])
        return standings.has_id(standings.tally.competitor_id[standings.order])
