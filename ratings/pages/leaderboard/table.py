"""The leaderboard's table. It sorts as arrays, and only the rows on show are ever built."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_tables2.data import TableData
from numpy.typing import NDArray

from ratings.engine.loading import NO_CLUB
from ratings.pages import formats
from ratings.pages.columns import ChangeColumn, Column, NumberColumn, PersonColumn, PlaceColumn, RatingColumn
from ratings.pages.components import badge, joined, sparkline, under
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.points import PointsRow
from ratings.reports.register import places_in, register_of
from ratings.reports.standings import Standing, Standings


class StandingRows(TableData):
    data: Standings

    def __len__(self) -> int:
        return len(self.data)

    def order_by(self, aliases: Sequence[Any]) -> None:
        for alias in aliases:
            self.data = self.data.sorted_by(_sort_keys(self.data, alias.bare), descending=alias.is_descending)


def _sort_keys(standings: Standings, column: str) -> NDArray:
    """NaN sorts last either way. So does anyone hidden, whose place in the alphabet would be a clue."""
    tally, league = standings.tally, standings.season.league
    match column:
        case "rank":
            return -tally.rating
        case "movement":
            moves = np.empty_like(tally.rating)
            moves[standings.order] = standings.movement(standings.order)  # far quicker in order of rating
            return moves
        case "change":
            return np.where(tally.events > 0, tally.change, np.nan)
        case "name":
            return places_in(register_of(league).ids, tally.competitor_id)
        case "club":
            return np.where(
                standings.hidden, np.nan, places_in(np.fromiter(standings.clubs, int), tally.club)
            )
    return np.asarray(getattr(tally, column))


def needs_more(row: Standing | PointsRow, *, closed: bool = False) -> str:
    """In a `closed` season it is too late."""
    if not row.events_needed:
        return ""
    if closed:
        return gettext("not eligible")
    return ngettext("needs {} more", "needs {} more", row.events_needed).format(row.events_needed)


class LeaderboardTable(Table):
    rank = PlaceColumn(_("Rank"))
    movement = NumberColumn(_("Move"), css="place wide")
    name = PersonColumn(_("{competitor}"), "self")
    club = Column(_("{club}"), css="wide muted")
    category = Column(_("Category"), css="wide muted", orderable=False)
    trend = Column(_("Trend"), orderable=False, exclude_from_export=True)
    rating = RatingColumn(_("Rating"), css="strong")
    spread = RatingColumn(_("Uncertainty"), visible=False)
    change = ChangeColumn(_("Change"), css="wide")
    events = NumberColumn(_("{events}"), css="wide")
    career_events = NumberColumn(_("Career"), css="wide muted")
    eligibility = Column(_("For a title"), css="wide muted nowrap", orderable=False, exclude_from_export=True)
    events_needed = NumberColumn(_("More {events} needed"), visible=False, orderable=False)

    def __init__(
        self, page: Page, standings: Standings, *, exclude: Sequence[str] = (), **options: Any
    ) -> None:
        tally = standings.tally
        useful = {
            "club": (tally.club != NO_CLUB).any(),
            "category": standings.categories,
            "spread": tally.spread.any(),
            "career_events": (tally.career_events != tally.events).any(),
            "eligibility": standings.season.min_events > 1,
            "events_needed": standings.season.min_events,
        }
        unused = [*exclude, *(name for name, used in useful.items() if not used)]
        options.setdefault("empty_text", gettext("No one matches. Try fewer filters."))
        super().__init__(page, StandingRows(standings), gettext("Leaderboard"), exclude=unused, **options)
        # Translated once rather than for every row.
        self._up, self._down, self._new = gettext("up"), gettext("down"), gettext("new")
        self._event, self._events = str(page.words.event), str(page.words.events)
        self._eligible = badge(gettext("eligible"), "good")
        self._needs: dict[int, str] = {}

    def value_category(self, row: Standing) -> str:
        return ", ".join([category.name for category in row.categories])

    def render_rank(self, row: Standing) -> str:
        place = SafeString(self.base_columns["rank"].html(row.rank, self.owner))
        return under(place, self.render_movement(row) if row.movement else "", "narrow")

    def render_movement(self, row: Standing) -> str:
        if row.movement is None:
            return SafeString(f'<span class="badge">{self._new}</span>')
        if not row.movement:
            return "–"
        css, word = ("up", self._up) if row.movement > 0 else ("down", self._down)
        return SafeString(
            f'<span class="move {css}"><span class="unseen">{word} </span>{abs(row.movement)}</span>'
        )

    def render_name(self, row: Standing) -> str:
        count = row.events and f"{row.events} {self._event if row.events == 1 else self._events}"
        facts = joined([count, self._needed(row), row.club and row.club.name])
        return under(self.links.person(row), facts, "narrow clip")

    def render_trend(self, row: Standing) -> str:
        return sparkline(row.recent)

    def render_rating(self, row: Standing) -> str:
        rating = self.fmt.rating(row.rating)
        if row.spread:
            rating = SafeString(f'{rating}<span class="doubt wide"> ±{self.fmt.rating(row.spread)}</span>')
        return under(rating, self.render_change(row), "narrow")

    def render_change(self, row: Standing) -> str:
        if row.change is None:
            return ""
        if row.in_last_event:
            return self.fmt.change(row.change)
        earlier = formats.signed(row.change, self.fmt.change_decimals)
        return SafeString(f'<span class="earlier">({earlier})</span>')

    def render_eligibility(self, row: Standing) -> str:
        return self._needed(row) or self._eligible

    def _needed(self, row: Standing) -> str:
        if row.events_needed not in self._needs:
            self._needs[row.events_needed] = needs_more(row, closed=self.data.data.season.closed)
        return self._needs[row.events_needed]
