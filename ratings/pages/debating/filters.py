"""The filters of the pages that compare groups of speakers."""

import django_filters
from django import forms
from django.utils.translation import gettext_lazy as _

from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.page import Page


class GroupFilter(LeaderboardFilter):
    """A number that the page reads for itself, then some of the leaderboard's filters."""

    def __init__(self, page: Page, name: str, label: object, default: int, offered: tuple[str, ...]) -> None:
        super().__init__(page)
        own = django_filters.NumberFilter(
            name,
            label=label,
            method=lambda standings, *_asked: standings,
            min_value=1,
            max_value=1_000_000,
            decimal_places=0,
            widget=forms.NumberInput({"placeholder": default}),
        )
        self.shared = {key: each for key, each in self.filters.items() if key in offered}
        self.shared["on"].label = _("On date")
        self.filters = {name: own} | self.shared
        self.form.is_valid()
        self.number = int(self.form.cleaned_data.get(name) or default)
