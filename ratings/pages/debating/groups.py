"""Speakers in groups: institutions and regions side by side, and each category's share of the top."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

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
from ratings.reports.ladders import ranks
from ratings.reports.names import Name, public_names
from ratings.reports.standings import Standings

DEFAULT_TOP = 20


class Group(NamedTuple):
    name: str
    address: str  # its value for the leaderboard's filter
    speakers: int
    strength: float
    best: Name | None
    best_rating: float
    rank: int = 0


class GroupTable(Table):
    """Its `name` is that of the leaderboard's filter for such groups."""

    rank = PlaceColumn(_("Rank"))
    group = Column(_("Name"), "name", css="name main")
    speakers = NumberColumn(_("Speakers"))
    strength = RatingColumn(_("Strength"), css="strong")
    best = PersonColumn(_("Top speaker"), css="wide")
    best_rating = RatingColumn(_("Their rating"), css="wide muted")

    def __init__(
        self, page: Page, rows: list[Group], caption: object, name: str, query: dict[str, Any]
    ) -> None:
        none = _("None has that many speakers.")
        super().__init__(page, rows, caption, name=name, per_page=25, empty_text=none)
        self.query = query

    def render_group(self, row: Group) -> str:
        url = self.links.to("leaderboard", self.owner.chosen_season, **{self.name: row.address}, **self.query)
        return under(anchor(url, row.name), row.best and row.best.name, "narrow")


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
    asked, clubs = filters.form.cleaned_data, filters.clubs
    query = {name: asked[name] for name in filters.shared if asked.get(name)}
    kinds = [
        ("club", _("Institutions"), {club.id: (club.name, club.slug) for club in clubs}),
        ("region", _("Regions"), {club.id: (club.region, club.region) for club in clubs if club.region}),
    ]
    tables = []
    for kind, title, group_of in kinds:
        if groups := _groups(standings, group_of):
            rows = _ranked([group for group in groups if group.speakers >= filters.number])
            tables.append(Section(title, GroupTable(page, rows, title, kind, query)))
    sections = [Section("", FilterBar(page, filters.form)), *tables]
    if not tables:
        hint = _("They appear once listed speakers have an institution. Try fewer filters, too.")
        sections.append(Section("", Empty(_("No institutions to compare"), hint)))
    lead = _("Strength is the mean rating of the speakers on the leaderboard on {date}.")
    return comparison_page(page, "institutions", sections, lead.format(date=page.fmt.date(standings.date)))


def _groups(standings: Standings, group_of: Mapping[int, tuple[str, str]]) -> list[Group]:
    """Unranked, in the order of their best speakers. `group_of` has a name and address for each club id."""
    tally, labels = standings.tally, list(set(group_of.values()))
    numbers = {label: number for number, label in enumerate(labels)}
    speakers = standings.order[np.isin(tally.club[standings.order], list(group_of))]
    clubs, club = np.unique(tally.club[speakers], return_inverse=True)
    group = np.array([numbers[group_of[pk]] for pk in clubs.tolist()], np.int64)[club]
    best = np.sort(np.unique(group, return_index=True)[1])
    found, leaders = group[best], tally.competitor_id[speakers[best]].tolist()
    sizes, totals = np.bincount(group)[found], np.bincount(group, tally.rating[speakers])[found]
    people = public_names(leaders)
    columns = (found, sizes, totals / sizes, tally.rating[speakers[best]])
    return [
        Group(labels[number][0], labels[number][1], size, strength, people.get(leader), rating)
        for leader, number, size, strength, rating in zip(
            leaders, *(each.tolist() for each in columns), strict=True
        )
    ]


def _ranked(groups: list[Group]) -> list[Group]:
    strengths = np.array([group.strength for group in groups])
    places = ranks(np.sort(strengths), strengths).tolist()
    rows = [group._replace(rank=place) for group, place in zip(groups, places, strict=True)]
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
