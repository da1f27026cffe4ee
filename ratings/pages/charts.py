"""Plotly charts. Python says what to draw; static/pages/charts.js colours it for the theme in use."""

import datetime as dt
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from django.utils.html import json_script
from django.utils.translation import gettext_lazy as _
lazy from plotly.graph_objects import Scatter

from ratings.methods.arrays import Floats, Ints, runs_in
from ratings.pages.columns import Column, DateColumn, RatingColumn
from ratings.pages.page import Page
from ratings.pages.tables import Table

MAX_POINTS, MAX_CHART_POINTS = 400, 1200  # in one line, and in them all
MARKERS_UP_TO = 60  # points in the whole chart
TICKS = 7


def chart_text(text: object) -> str:
    """Plotly reads tags, entities and %{...} in any text."""
    return escape(str(text), quote=False).replace("%", "&#37;")


def scatter(**properties: Any) -> Any:
    """A trace. Plotly's validators would cost a web process 10 MB, so it is the tests that run them."""
    return Scatter(**properties, _validate=False)


class Chart:
    """`traces` come from `scatter`, with plain lists for data and no colours set.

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
        return self.page.fragment(
            "pages/parts/chart.html",
            description=self.description,
            figure=json_script(self.figure),
            table=self.table,
            table_open=any(key.startswith(self.table.prefix) for key in self.page.request.GET),
        )


class Point(NamedTuple):
    name: str  # of the line
    date: dt.date
    label: str
    rating: float
    spread: float = 0.0
    opening: bool = False  # the rating before the first result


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
    band, mode = uncertain and len(lines) == 1, "lines+markers" if len(points) <= MARKERS_UP_TO else "lines"
    days = np.unique([point.date.toordinal() for point in points])
    most = min(MAX_POINTS, MAX_CHART_POINTS // max(len(lines), 1))
    traces = [trace for line in lines for trace in _traces(page, line, days, most, band=band, mode=mode)]
    return Chart(page, description, traces, table, showlegend=len(lines) > 1, xaxis=_day_axis(page, days))


def _day_axis(page: Page, days: Ints) -> dict[str, Any]:
    """Days with results are evenly spaced. On a calendar, a tournament's rounds would be one upright line."""
    marked = np.unique(np.linspace(0, len(days) - 1, min(len(days), TICKS)).round().astype(int)).tolist()
    labels = [page.fmt.date(dt.date.fromordinal(days[n])) for n in marked]
    return {
        "tickvals": [n + 1 for n in marked],
        "ticktext": labels,
        "tickangle": 0,
        "ticks": "outside",
        "ticklabeloverflow": "allow",
    }


def _positions(points: Sequence[Point], days: Ints) -> Floats:
    """The nth day's results lead up to n, from the opening rating at n - 1 if it is the first."""
    own = np.searchsorted(days, [point.date.toordinal() for point in points])
    played = np.cumsum([not point.opening for point in points])
    first, last = np.searchsorted(own, own), np.searchsorted(own, own, side="right") - 1
    earlier = np.where(first > 0, played[first - 1], 0)
    positions: Floats = own + (played - earlier) / np.maximum(played[last] - earlier, 1)
    return positions


def thinned(ratings: Floats, most: int = MAX_POINTS) -> list[int]:
    """Which points to draw: the ends, and the highest and lowest of each stretch, so that no peak is lost."""
    if len(ratings) <= most:
        return list(range(len(ratings)))
    stretch = np.arange(len(ratings)) * (most // 2) // len(ratings)
    rising, bounds = np.lexsort((ratings, stretch)), runs_in(stretch)
    return sorted({0, len(ratings) - 1, *rising[bounds[:-1]].tolist(), *rising[bounds[1:] - 1].tolist()})


def _traces(
    page: Page, line: Sequence[Point], days: Ints, most: int, *, band: bool, mode: str
) -> Iterator[Any]:
    kept = thinned(np.array([point.rating for point in line]), most)
    x, points = _positions(line, days)[kept].round(3).tolist(), [line[n] for n in kept]

    def y(spreads: int) -> list[float]:
        return [round(point.rating + spreads * point.spread, 3) for point in points]

    if band:
        yield scatter(x=x, y=y(-1), mode="lines", hoverinfo="skip", meta="band")
        yield scatter(x=x, y=y(1), mode="lines", hoverinfo="skip", meta="band", fill="tonexty")
    name = chart_text(line[0].name)
    hover = [
        f"{page.fmt.rating(point.rating)} {name}<br>{chart_text(point.label)}<br>{page.fmt.date(point.date)}"
        for point in points
    ]
    yield scatter(x=x, y=y(0), hovertext=hover, hoverinfo="text", mode=mode, name=name, meta="rating")
