"""Plotly charts. Python says what to draw; static/pages/charts.js colours it for the theme in use."""

import datetime as dt
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from django.utils.html import json_script
from django.utils.translation import gettext_lazy as _

from league.models import League
from ratings.pages.columns import Column, DateColumn, RatingColumn
from ratings.pages.page import Page
from ratings.pages.tables import Table

MAX_POINTS = 400
MARKERS_UP_TO = 60
UNDER_A_MONTH = 27 * 86_400_000  # milliseconds
TICK_FORMATS = {
    League.DateFormat.DAY_FIRST.value: ("%-d %b", "%b %Y"),
    League.DateFormat.MONTH_FIRST.value: ("%b %-d", "%b %Y"),
    League.DateFormat.ISO.value: ("%Y-%m-%d", "%Y-%m"),
}


def chart_text(text: object) -> str:
    """Plotly reads tags, entities and %{...} in any text."""
    return escape(str(text), quote=False).replace("%", "&#37;")


class Chart:
    """`traces` are plotly graph objects of the basic bundle (Scatter, Bar, Pie), with no colours set.

    Pass any user's text through `chart_text`, and use no tag but <br>: the others break the content
    security policy. `table` holds the same data, and needs a name.
    """

    def __init__(
        self, page: Page, description: object, traces: Sequence[Any], table: Table, **layout: Any
    ) -> None:
        self.page, self.description, self.table = page, description, table
        self.figure = {"data": [trace.to_plotly_json() for trace in traces], "layout": layout}
        page.has_chart = True

    def __str__(self) -> str:
        from plotly.utils import PlotlyJSONEncoder

        return self.page.fragment(
            "pages/parts/chart.html",
            description=self.description,
            figure=json_script(self.figure, encoder=PlotlyJSONEncoder),
            table=self.table,
            table_open=any(key.startswith(self.table.prefix) for key in self.page.request.GET),
        )


class Point(NamedTuple):
    name: str  # of the line
    date: dt.date
    label: str
    rating: float
    spread: float = 0.0
    opening: bool = False  # the rating before the first result, drawn a little ahead of it


class PointTable(Table):
    date = DateColumn(_("Date"))
    line = Column(_("{competitor}"), "name")
    label = Column(_("{event}"), css="wide")
    rating = RatingColumn(_("Rating"))
    spread = RatingColumn(_("Uncertainty"))


def rating_chart(
    page: Page, description: object, lines: Sequence[Sequence[Point]], *, name: str = "chart"
) -> Chart:
    """Ratings over time, a line for each list of points. A lone line has its uncertainty as a band."""
    lines = [line for line in lines if line]
    points = [point for line in lines for point in line]
    uncertain = any(point.spread for point in points)
    unused = ([] if uncertain else ["spread"]) + (["line"] if len(lines) == 1 else [])
    table = PointTable(page, points, description, name=name, per_page=25, exclude=unused)
    traces = [_line(page, thinned(line)) for line in lines]
    if uncertain and len(lines) == 1:
        traces = [*_band(thinned(lines[0])), *traces]
    return Chart(page, description, traces, table, showlegend=len(lines) > 1, xaxis=date_axis(page))


def date_axis(page: Page) -> dict[str, Any]:
    """Ticks in the league's order of day and month."""
    day, month = TICK_FORMATS[page.league.date_format]
    stops = [([None, UNDER_A_MONTH], day), ([UNDER_A_MONTH, "M11"], month), (["M11", None], "%Y")]
    return {"type": "date", "tickformatstops": [{"dtickrange": gap, "value": text} for gap, text in stops]}


def thinned(points: Sequence[Point]) -> Sequence[Point]:
    """Keeps the ends, and the highest and lowest of each stretch, so that no peak is lost."""
    if len(points) <= MAX_POINTS:
        return points
    ratings = np.array([point.rating for point in points])
    kept = {0, len(points) - 1}
    for stretch in np.array_split(np.arange(len(points)), MAX_POINTS // 2):
        kept |= {int(stretch[ratings[stretch].argmin()]), int(stretch[ratings[stretch].argmax()])}
    return [points[n] for n in sorted(kept)]


def _moments(points: Sequence[Point]) -> list[str]:
    """Points of one day are spread through it, so that a tournament's rounds read in order."""
    days = np.array([point.date for point in points], "datetime64[D]")
    first, after = np.searchsorted(days, days), np.searchsorted(days, days, side="right")
    minutes = (np.arange(len(days)) - first) * 1440 // np.maximum(after - first, 1)
    if points[0].opening:
        minutes[0] = -1440 * max((points[-1].date - points[0].date).days // 25, 2)
    return [str(moment) for moment in days + minutes.astype("timedelta64[m]")]


def _line(page: Page, points: Sequence[Point]) -> Any:
    from plotly.graph_objects import Scatter

    rows = []
    for point, moment in zip(points, _moments(points), strict=True):
        heading = f"{page.fmt.rating(point.rating)} {chart_text(point.name)}"
        text = f"{heading}<br>{chart_text(point.label)}<br>{page.fmt.date(point.date)}"
        rows.append((moment, round(point.rating, 3), text))
    x, y, hover = zip(*rows, strict=True)
    mode = "lines+markers" if len(points) <= MARKERS_UP_TO else "lines"
    return Scatter(x=x, y=y, hovertext=hover, hoverinfo="text", mode=mode, name=chart_text(points[0].name))


def _band(points: Sequence[Point]) -> list[Any]:
    from plotly.graph_objects import Scatter

    def edge(sign: int, **options: str) -> Any:
        y = [round(point.rating + sign * point.spread, 3) for point in points]
        return Scatter(x=_moments(points), y=y, mode="lines", hoverinfo="skip", meta="band", **options)

    return [edge(-1), edge(1, fill="tonexty")]
