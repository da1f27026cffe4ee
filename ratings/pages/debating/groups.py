"""Speakers in groups: institutions and regions side by side, and each category's share of the top."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import django_filters
import numpy as np
from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.methods.arrays import Ints
from ratings.pages import formats
from ratings.pages.columns import ChanceColumn, Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Empty, FilterBar, Section, joined, under
from ratings.pages.debating.menu import comparison_page
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.standings import Standing, Standings, ranks

DEFAULT_TOP = 20


@dataclass(frozen=True)
class Group:
    rank: int
    name: str
    url: str
    speakers: int
    strength: float
    best: Standing | None


class GroupTable(Table):
    rank = PlaceColumn(_("Rank"))
    group = Column(_("Name"), "name", css="name main")
    speakers = NumberColumn(_("Speakers"))
    strength = RatingColumn(_("Strength"), css="strong")
    best = PersonColumn(_("Top speaker"), css="wide")
    best_rating = RatingColumn(_("Their rating"), "best", css="wide muted")

    def value_best_rating(self, row: Group) -> float | None:
        return row.best.rating if row.best else None

    def render_group(self, row: Group) -> str:
        return under(anchor(row.url, row.name), row.best and row.best.name, "narrow")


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


@shape_page("room")
def institutions(page: Page) -> HttpResponse:
    filters = GroupFilter(page, "min_speakers", _("Minimum speakers"), 1, ("category", "min_events", "on"))
    # A small institution would give away someone hidden.
    standings = filters.standings.showing(~filters.standings.hidden)
    clubs = {club.id: club for club in filters.clubs}
    members: dict[str, dict[Any, list[int]]] = {"club": defaultdict(list), "region": defaultdict(list)}
    for speaker, pk in zip(
        standings.order.tolist(), standings.tally.club[standings.order].tolist(), strict=True
    ):
        if club := clubs.get(pk):
            members["club"][club.name, club.slug].append(speaker)
            if club.region:
                members["region"][club.region, club.region].append(speaker)

    sections = [Section("", FilterBar(page, filters.form))]
    for kind, title in (("club", _("Institutions")), ("region", _("Regions"))):
        if members[kind]:
            rows = _groups(page, filters, standings, kind, members[kind])
            none = _("None has that many speakers.")
            sections.append(
                Section(title, GroupTable(page, rows, title, name=kind, per_page=25, empty_text=none))
            )
    if not members["club"]:
        hint = _("They appear once listed speakers have an institution. Try fewer filters, too.")
        sections.append(Section("", Empty(_("No institutions to compare"), hint)))
    lead = _("Strength is the mean rating of the speakers on the leaderboard on {date}.")
    return comparison_page(page, "institutions", sections, lead.format(date=page.fmt.date(standings.date)))


def _groups(
    page: Page, filters: GroupFilter, standings: Standings, kind: str, members: Mapping[Any, list[int]]
) -> list[Group]:
    """`members` has each group's speakers, best first, under its name and its value for the filter `kind`."""
    asked, tally = filters.form.cleaned_data, standings.tally
    members = {key: each for key, each in members.items() if len(each) >= filters.number}
    leaders = standings.showing(standings.has_id(tally.competitor_id[each[0]] for each in members.values()))
    best = {row.competitor_id: row for row in leaders}
    strengths = np.array([tally.rating[each].mean() for each in members.values()])
    query = {name: asked[name] for name in filters.shared if asked.get(name)}
    rows = [
        Group(
            int(rank),
            name,
            page.links.to("leaderboard", page.chosen_season, **{kind: value}, **query),
            len(speakers),
            float(strength),
            best.get(tally.competitor_id[speakers[0]]),
        )
        for ((name, value), speakers), strength, rank in zip(
            members.items(), strengths, ranks(np.sort(strengths), strengths), strict=True
        )
    ]
    return sorted(rows, key=lambda row: row.rank)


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
