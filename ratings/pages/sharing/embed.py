"""The leaderboard that a club frames in its own site. No other page may be framed."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override

from ratings.pages.components import no_results
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.leaderboard.table import LeaderboardTable
from ratings.pages.page import Page
from ratings.pages.serving import league_page

DEFAULT_ROWS, MAX_ROWS = 10, 100
FRAMED_ANYWHERE: dict[str, Any] = settings.SECURE_CSP | {"frame-ancestors": ["*"]}


class EmbedOptions(forms.Form):
    rows = forms.IntegerField(
        label=gettext_lazy("Rows"),
        min_value=1,
        max_value=MAX_ROWS,
        required=False,
        widget=forms.NumberInput({"placeholder": DEFAULT_ROWS}),
    )
    theme = forms.ChoiceField(
        label=gettext_lazy("Colours"),
        choices=[("", gettext_lazy("Automatic")), ("light", gettext_lazy("Always light"))],
        required=False,
    )

    def chosen(self) -> tuple[int, str]:
        self.is_valid()
        return self.cleaned_data.get("rows") or DEFAULT_ROWS, self.cleaned_data.get("theme", "")


@xframe_options_exempt
@csp_override(FRAMED_ANYWHERE)
@league_page
def embedded_leaderboard(page: Page) -> HttpResponse:
    rows, theme = EmbedOptions(page.request.GET).chosen()
    content: object = no_results(page).parts[0]
    if page.seasons:
        filters = LeaderboardFilter(page)
        if len(filters.everyone):
            content = LeaderboardTable(page, filters.standings, per_page=rows, brief=True)
    query = {
        name: values for name, values in page.request.GET.lists() if name not in EmbedOptions.base_fields
    }
    return page.show(
        _("Leaderboard"),
        [content],
        template="pages/sharing/embed.html",
        theme=theme,
        full=page.links.to("leaderboard", page.chosen_season, **query),
    )
