"""Institutions and regions, side by side."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.engine.tally import Tally
from ratings.methods.arrays import Ints, stable_order
from ratings.pages.columns import Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Empty, FilterBar, Section, under
from ratings.pages.debating.filters import GroupFilter
from ratings.pages.debating.menu import comparison_page
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.ladders import chosen, ranks
from ratings.reports.names import Name, public_names


class Group(NamedTuple):
    name: str
    address: str  # its value for the leaderboard's filter
    speakers: int
    strength: float
    best: Name | None
    best_rating: float
    rank: int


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
    standings, asked, clubs = filters.standings, filters.form.cleaned_data, filters.clubs
    query = {name: asked[name] for name in filters.shared if asked.get(name)}
    kinds = [
        ("club", _("Institutions"), {club.id: (club.name, club.slug) for club in clubs}),
        ("region", _("Regions"), {club.id: (club.region, club.region) for club in clubs if club.region}),
    ]
    tables = []
    for kind, title, group_of in kinds:
        if len(speakers := chosen(standings.order, standings.in_clubs(list(group_of)))):
            rows = _ranked(standings.tally, speakers, group_of, filters.number)
            tables.append(Section(title, GroupTable(page, rows, title, kind, query)))
    sections = [Section("", FilterBar(page, filters.form)), *tables]
    if not tables:
        hint = _("They appear once listed speakers have an institution. Try fewer filters, too.")
        sections.append(Section("", Empty(_("No institutions to compare"), hint)))
    lead = _("Strength is the mean rating of the speakers on the leaderboard on {date}.")
    return comparison_page(page, "institutions", sections, lead.format(date=page.fmt.date(standings.date)))


def _ranked(
    tally: Tally, speakers: Ints, group_of: Mapping[int, tuple[str, str]], fewest: int
) -> list[Group]:
    """Strongest first. `speakers` come best first, and `group_of` has a name and address for their clubs."""
    numbers = {label: number for number, label in enumerate(set(group_of.values()))}
    labels, number_of = list(numbers), np.zeros(max(group_of) + 1, np.int64)
    number_of[list(group_of)] = [numbers[label] for label in group_of.values()]
    group = number_of[tally.club[speakers]]
    first = np.sort(np.unique(group, return_index=True)[1])
    sizes, totals = np.bincount(group), np.bincount(group, tally.rating[speakers])
    first = first[sizes[group[first]] >= fewest]
    found, best = group[first], speakers[first]
    strengths, leaders = totals[found] / sizes[found], tally.competitor_id[best]
    people, places = public_names(leaders.tolist()), ranks(strengths)
    order = stable_order(places)
    columns = (found, sizes[found], strengths, leaders, tally.rating[best], places)
    return [
        Group(labels[number][0], labels[number][1], size, strength, people.get(leader), rating, place)
        for number, size, strength, leader, rating, place in zip(
            *(each[order].tolist() for each in columns), strict=True
        )
    ]
