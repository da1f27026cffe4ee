"""The points tables: of competitors, of clubs, and of one competitor's scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_tables2.data import TableData

from league.models import Event, Season
from ratings.pages.columns import Column, DateColumn, EventColumn, NumberColumn, PersonColumn, PlaceColumn
from ratings.pages.components import badge, joined, under
from ratings.pages.formats import number
from ratings.pages.leaderboard.table import needs_more
from ratings.pages.links import anchor
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.points import ClubPoints, PointsRow, PointsSeries, Score

MAX_EVENT_COLUMNS = 18
MAX_SCORES_LISTED = 30


def points_text(season: Season, points: float) -> str:
    """Points by place are whole, unless they were shared."""
    text = number(points, 2)
    return text if season.points_scheme == Season.Points.SPEED else text.rstrip("0").rstrip(".")


def score_text(season: Season, score: Score, *, decimals: int = 2) -> str:
    text = points_text(season, score.points)
    if decimals < 2 and "." in text:
        text = number(score.points, decimals)
    return text if score.counts else f"({text})"


class PointsColumn(NumberColumn):
    def html(self, value: Any, page: Page) -> str:
        return points_text(page.season, value)


class SeriesRows(TableData):
    data: PointsSeries

    def __len__(self) -> int:
        return len(self.data)

    def order_by(self, aliases: Sequence[Any]) -> None:
        for alias in aliases:
            keys = getattr(self.data.scores, alias.bare)
            self.data = self.data.sorted_by(-keys if alias.is_descending else keys)


class EventScoreColumn(NumberColumn):
    """Downloads give its points as a number, and say elsewhere what was dropped."""

    css = "num score wide"

    def __init__(self, event: Event, page: Page) -> None:
        super().__init__(f"{event.name}, {page.fmt.date(event.date)}", "self", orderable=False)
        self.event = event

    def score(self, row: PointsRow) -> Score | None:
        return next((score for score in row.scores if score.event_id == self.event.pk), None)

    def plain(self, value: PointsRow) -> float | None:
        return score.points if (score := self.score(value)) else None

    def html(self, value: PointsRow, page: Page) -> str:
        return _score_html(page.season, score) if (score := self.score(value)) else ""


def _score_html(season: Season, score: Score) -> SafeString:
    text = score_text(season, score, decimals=1)
    return SafeString(text if score.counts else f'<span class="dropped">{text}</span>')


class PointsTable(Table):
    """A short season has a column for each event. On a phone, or in a long one, scores go under the name."""

    place = PlaceColumn(_("Place"), orderable=False)
    who = PersonColumn(_("{competitor}"), orderable=False)
    club = Column(_("{club}"), "who.club", visible=False, orderable=False)
    category = Column(_("Category"), visible=False, orderable=False)
    total = PointsColumn(_("Points"), css="strong")
    events = NumberColumn(_("{events}"), visible=False)
    wins = NumberColumn(_("Wins"), visible=False)
    events_needed = NumberColumn(_("More {events} needed"), visible=False, orderable=False)
    dropped = Column(_("Dropped scores"), visible=False, orderable=False)

    def __init__(self, page: Page, series: PointsSeries, caption: str, **options: Any) -> None:
        ids = series.event_ids
        self.by_event = len(ids) <= MAX_EVENT_COLUMNS
        events = page.season.events.filter(pk__in=ids) if self.by_event else []
        columns = [(f"event_{event.pk}", EventScoreColumn(event, page)) for event in events]
        options.setdefault("empty_text", gettext("No one matches. Try fewer filters."))
        super().__init__(page, SeriesRows(series), caption, extra_columns=columns, **options)
        if not self.by_event:
            self.columns.show("events")
            self.columns.show("wins")

    def _head_cell(self, column: Any) -> str:
        if not isinstance(column.column, EventScoreColumn):
            return super()._head_cell(column)
        event = column.column.event
        return format_html(
            '<th scope="col" class="{}"><a href="{}" title="{}">{}<br>{}</a></th>',
            *(
                column.column.css,
                self.links.event(event),
                event.name,
                event.date.day,
                dateformat.format(event.date, "M"),
            ),
        )

    def row_class(self, row: PointsRow) -> str:
        return "" if row.place else "faded"

    def render_who(self, row: PointsRow) -> str:
        facts = joined([row.who.club, needs_more(row, closed=self.owner.season.closed)])
        scores = [*map(partial(_score_html, self.owner.season), row.scores[-MAX_SCORES_LISTED:])]
        listed = joined(["…" if len(row.scores) > MAX_SCORES_LISTED else "", *scores], " ")
        return under(
            under(self.links.person(row.who), facts), listed, "scores narrow" if self.by_event else "scores"
        )

    def value_category(self, row: PointsRow) -> str:
        return ", ".join(category.name for category in row.who.categories)

    def value_dropped(self, row: PointsRow) -> str:
        return " ".join(score_text(self.owner.season, score) for score in row.scores if not score.counts)


class ClubPointsTable(Table):
    place = PlaceColumn(_("Place"))
    club = Column(_("{club}"), css="name")
    scorers = Column(_("Scorers"), css="wide muted")
    competitors = NumberColumn(_("{competitors}"))
    total = PointsColumn(_("Points"), css="strong")

    def render_club(self, row: ClubPoints) -> str:
        link = anchor(self.links.to("points", self.owner.chosen_season, club=row.club.slug), row.club.name)
        return under(link, self.value_scorers(row), "narrow")

    def value_scorers(self, row: ClubPoints) -> str:
        return ", ".join(who.name for who in row.scorers)


@dataclass(frozen=True)
class ScoreRow:
    event: Event
    score: Score


class ScoresTable(Table):
    event = EventColumn(_("{event}"))
    date = DateColumn(_("Date"), "event.date", css="muted")
    points = PointsColumn(_("Points"), "score.points")
    counts = Column(_("Counts"), "score.counts", visible=False)

    def render_points(self, row: ScoreRow) -> str:
        dropped = "" if row.score.counts else badge(gettext("dropped"))
        return joined([dropped, points_text(self.owner.season, row.score.points)], " ")
