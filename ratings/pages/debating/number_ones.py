"""Who has led the leaderboard, and for how long."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.pages.columns import (
    DateColumn,
    NumberColumn,
    PersonColumn,
    RatingColumn,
)
from ratings.pages.components import Section, badge, under
from ratings.pages.debating.cells import PeopleColumn, linked
from ratings.pages.debating.menu import comparison_page
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.names import Name, public_names
from ratings.reports.reigns import Reign, reigns


@dataclass(frozen=True)
class Spell:
    reign: Reign
    holders: list[Name]

    @property
    def days(self) -> int:
        return (self.reign.ends - self.reign.starts).days


class ReignTable(Table):
    holders = PeopleColumn(_("Number one"), css="main")
    starts = DateColumn(_("From"), "reign.starts", css="wide")
    ends = DateColumn(_("Until"), css="wide")
    days = NumberColumn(_("Days"))
    peak = RatingColumn(_("Peak"), "reign.peak", css="strong")

    def value_ends(self, row: Spell) -> dt.date | None:
        return None if row.reign.current else row.reign.ends

    def render_ends(self, row: Spell) -> str:
        return badge(_("Still there"), "accent") if row.reign.current else self.fmt.date(row.reign.ends)

    def render_holders(self, row: Spell) -> str:
        starts, ends = self.fmt.date(row.reign.starts), self.fmt.date(row.reign.ends)
        dates = _("Since {}").format(starts) if row.reign.current else f"{starts} – {ends}"
        return under(linked(self.owner, row.holders), dates, "narrow")


@dataclass(frozen=True)
class Tenure:
    speaker: Name
    spells: int
    days: int


class TenureTable(Table):
    speaker = PersonColumn(_("Speaker"), css="main")
    spells = NumberColumn(_("Spells"))
    days = NumberColumn(_("Days"), css="strong")


@shape_page("room")
def number_ones(page: Page) -> HttpResponse:
    found = reigns(page.league)[::-1]
    people = public_names(list({pk for reign in found for pk in reign.holders}))
    # Someone merged away a moment ago is in the figures until the recompute lands.
    spells = [Spell(reign, [people[pk] for pk in reign.holders if pk in people]) for reign in found]
    days: Counter[int] = Counter()
    for spell in spells:
        days.update(dict.fromkeys(spell.reign.holders, spell.days))
    times = Counter(pk for reign in found for pk in reign.holders)
    tenures = [Tenure(people[pk], times[pk], total) for pk, total in days.most_common() if pk in people]
    note = _("Equal ratings share the place. Days are counted up to the latest tournament.")
    sections = [
        Section(_("Spell by spell"), ReignTable(page, spells, _("Number ones"), per_page=25), note=note),
        Section(
            _("Longest at the top"),
            TenureTable(page, tenures, _("Days at the top"), name="days", per_page=10),
        ),
    ]
    return comparison_page(page, "number-ones", sections, _("Who has led the leaderboard, and when."))
