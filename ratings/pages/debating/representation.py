"""Each category's share of the top, against its share of everyone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.methods.arrays import Ints
from ratings.pages import formats
from ratings.pages.columns import ChanceColumn, Column, NumberColumn
from ratings.pages.components import FilterBar, Section, joined
from ratings.pages.debating.filters import GroupFilter
from ratings.pages.debating.menu import comparison_page
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.standings import Standings

DEFAULT_TOP = 20


@dataclass(frozen=True)
class Share:
    category: str
    url: str
    in_top: int
    of_top: float
    in_all: int
    of_all: float

    @property
    def gap(self) -> float:
        return 100 * (self.of_top - self.of_all)


class ShareTable(Table):
    category = Column(_("Category"), css="name")
    in_top = NumberColumn(_("In the top"), css="wide")
    of_top = ChanceColumn(_("Share of the top"))
    in_all = NumberColumn(_("In all"), css="wide")
    of_all = ChanceColumn(_("Share of all"))
    gap = NumberColumn(_("Percentage points over or under"), css="wide")

    def render_category(self, row: Share) -> str:
        return anchor(row.url, row.category)

    def render_gap(self, row: Share) -> str:
        return formats.delta(row.gap, 1)


@shape_page("room")
def representation(page: Page) -> HttpResponse:
    filters = GroupFilter(page, "top", _("Size of the top"), DEFAULT_TOP, ("min_events", "on"))
    standings, asked = filters.standings, filters.form.cleaned_data
    # The top stays within the public list. Everyone else is only counted.
    top = standings.order[standings.rank(standings.order) <= filters.number]
    everyone = standings.active & (standings.tally.career_events >= float(asked.get("min_events") or 0))
    rows = list(_shares(page, standings, top, np.flatnonzero(everyone))) if len(top) else []
    table = ShareTable(page, rows, _("Each category’s share"), empty_text=_("There is no one to count."))
    counts = _("The top {top:,} of {all:,} speakers").format(top=len(top), all=int(everyone.sum()))
    note = _("Everyone tied for the last place is in the top. A speaker may be in several categories.")
    sections = [Section("", FilterBar(page, filters.form), table, note=note)]
    return comparison_page(page, "representation", sections, joined([counts, page.fmt.date(standings.date)]))


def _shares(page: Page, standings: Standings, top: Ints, everyone: Ints) -> Iterator[Share]:
    for category in standings.categories:
        in_top, in_all = (int(standings.in_category(category, among).sum()) for among in (top, everyone))
        url = page.links.to("leaderboard", page.chosen_season, category=category.slug)
        yield Share(category.name, url, in_top, in_top / len(top), in_all, in_all / len(everyone))
