"""Institutions and regions, side by side."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.pages.columns import Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Empty, FilterBar, Section, under
from ratings.pages.debating.filters import GroupFilter
from ratings.pages.debating.menu import comparison_page
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.ladders import ranks
from ratings.reports.names import Name, public_names
from ratings.reports.standings import Standings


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
    places = ranks([group.strength for group in groups]).tolist()
    rows = [group._replace(rank=place) for group, place in zip(groups, places, strict=True)]
    return sorted(rows, key=lambda row: row.rank)
