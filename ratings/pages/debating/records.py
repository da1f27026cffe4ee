"""Comparisons across a league's history: the strongest fields and the best performances."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from django import forms
from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy as _

from league.models import Event, League, Season
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import stable_order
from ratings.pages.columns import (
    ChangeColumn,
    DateColumn,
    EventColumn,
    NumberColumn,
    PersonColumn,
    PlaceColumn,
    RatingColumn,
)
from ratings.pages.components import FilterBar, Section, under
from ratings.pages.debating.menu import comparison_page
from ratings.pages.history import same_scale
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.tables import Table
from ratings.reports.ladders import ranks
from ratings.reports.names import Name, public_names
from ratings.reports.showings import Showings, has_performances, season_showings

BEST_PERFORMANCES = 100
# One lucky debate would otherwise outrank any tournament won.
DEFAULT_DEBATES = 3


class SeasonForm(forms.Form):
    season = forms.ChoiceField(label=_("Season"), required=False)

    def __init__(self, page: Page, seasons: Sequence[Season], together: Sequence[Season]) -> None:
        """Any of `seasons` may be chosen. The default is `together`, whose ratings can be compared."""
        super().__init__(page.request.GET)
        span = _("All") if len(together) == len(page.seasons) else f"{together[0]} – {together[-1]}"
        choices = [("", span), *((season.slug, season.name) for season in reversed(seasons))]
        self.fields["season"].choices = choices  # type: ignore[attr-defined]
        self.is_valid()
        self.seasons = [each for each in seasons if each.slug == self.cleaned_data.get("season")] or together


class PerformanceForm(SeasonForm):
    debates = forms.IntegerField(
        label=_("Minimum debates"),
        min_value=1,
        required=False,
        widget=forms.NumberInput({"placeholder": DEFAULT_DEBATES}),
    )


@dataclass(frozen=True)
class Field:
    rank: int
    event: Event
    speakers: int
    strength: float


class FieldTable(Table):
    rank = PlaceColumn(_("Rank"))
    event = EventColumn(_("Tournament"), css="main")
    date = DateColumn(_("Date"), "event.date", css="wide muted")
    speakers = NumberColumn(_("Speakers"))
    strength = RatingColumn(_("Strength"), css="strong")

    def render_event(self, row: Field) -> str:
        return under(
            anchor(self.links.event(row.event), row.event.name), self.fmt.date(row.event.date), "narrow"
        )


@shape_page("room")
def strongest_tournaments(page: Page) -> HttpResponse:
    form = SeasonForm(page, page.seasons, same_scale(page))
    rows = _fields(page.league, *form.seasons)
    sections = [Section("", FilterBar(page, form), FieldTable(page, rows, _("Tournaments by strength")))]
    lead = _("A tournament’s strength is the mean rating of its speakers on arrival.")
    return comparison_page(page, "strongest-tournaments", sections, lead)


@once_per_version(kept=4)
def _fields(league: League, *seasons: Season) -> list[Field]:
    """Strongest first."""
    held = league.events.filter(season__in=seasons).only("league", "name", "slug", "date")
    events = {event.pk: event for event in held.order_by()}
    fields = [
        row for each in season_showings(seasons).values() for row in each.strengths() if row[0] in events
    ]
    fields.sort(key=lambda row: -row[2])
    return [
        Field(rank, events[pk], speakers, strength)
        for rank, (pk, speakers, strength) in zip(
            ranks([row[2] for row in fields]).tolist(), fields, strict=True
        )
    ]


@dataclass(frozen=True)
class Feat:
    rank: int
    speaker: Name
    event: Event
    debates: int
    performance: float
    change: float


class FeatTable(Table):
    rank = PlaceColumn(_("Rank"))
    speaker = PersonColumn(_("Speaker"), css="main")
    event = EventColumn(_("Tournament"), css="wide")
    date = DateColumn(_("Date"), "event.date", css="wide muted")
    debates = NumberColumn(_("Debates"), css="wide")
    performance = RatingColumn(_("Performance"), css="strong")
    change = ChangeColumn(_("Change"), css="wide")

    def render_speaker(self, row: Feat) -> str:
        return under(self.links.person(row.speaker), row.event.name, "narrow")


@shape_page("room")
def best_performances(page: Page) -> HttpResponse:
    seasons = list(filter(has_performances, page.seasons))
    if not seasons:
        raise Http404
    form = PerformanceForm(page, seasons, seasons)
    fewest = form.cleaned_data.get("debates") or DEFAULT_DEBATES
    found = [
        row
        for season, each in season_showings(form.seasons).items()
        for row in _best(page, season, each, fewest)
    ]
    found = sorted(found, key=lambda row: -row[0])[:BEST_PERFORMANCES]
    people = public_names([row[1] for row in found])
    events = page.league.events.in_bulk({row[2] for row in found})
    rows = [
        Feat(rank, people[who], events[event], debates, performance, change)
        for rank, (performance, who, event, debates, change) in zip(
            ranks([r[0] for r in found]).tolist(), found, strict=True
        )
        if who in people and event in events
    ]
    table = FeatTable(page, rows, _("Best performances"), empty_text=_("No one has debated that often yet."))
    lead = _("The {} highest performance ratings at a single tournament.").format(BEST_PERFORMANCES)
    note = _("A performance rating is the level debated at, judged by the teams beaten and lost to.")
    return comparison_page(
        page, "best-performances", [Section("", FilterBar(page, form, shown=2), table, note=note)], lead
    )


def _best(
    page: Page, season: Season, showings: Showings, fewest: int
) -> list[tuple[float, int, int, int, float]]:
    """The season's best public performances, each with its speaker, event, debates and change."""
    enough = np.flatnonzero((showings.contests >= fewest) & ~np.isnan(showings.performance))
    order = enough[stable_order(-showings.performance[enough])]
    public = (row for row in order if page.shows_rating(int(showings.competitor[row]), season))
    best = np.fromiter(islice(public, BEST_PERFORMANCES), np.int64)
    columns = (
        showings.performance,
        showings.competitor,
        showings.event,
        showings.contests,
        showings.after - showings.before,
    )
    return list(zip(*(column[best].tolist() for column in columns), strict=True))
