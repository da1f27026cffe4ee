"""A speaker's latest tournaments a round at a time, which a chart by date squeezes into spikes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from ratings.pages.charts import Chart, Point, PointTable, chart_text
from ratings.pages.components import Section
from ratings.pages.debating.rooms import Room, Speaker
from ratings.pages.page import Page

TOURNAMENTS = 5


def round_chart(page: Page, debates: Sequence[tuple[Room, Speaker]]) -> Iterator[Section]:
    """A line for each tournament, from the rating on arrival, among those rated by the latest method."""
    from plotly.graph_objects import Scatter

    comparable = [each for each in debates if each[0].method.key == debates[-1][0].method.key]
    lines = [_points(list(there)) for _event, there in groupby(comparable, lambda each: each[0].event)]
    lines, traces, start = lines[-TOURNAMENTS:], [], 0
    for line in lines:
        x, y = list(range(start, start + len(line))), [round(point.rating, 3) for point in line]
        hover = [f"{page.fmt.rating(point.rating)}<br>{chart_text(point.label)}" for point in line]
        name = chart_text(line[0].name)
        traces.append(Scatter(x=x, y=y, hovertext=hover, hoverinfo="text", mode="lines+markers", name=name))
        start = x[-1] + 1
    if traces:
        title = _("Recent tournaments, round by round")
        points = [point for line in lines for point in line]
        table = PointTable(page, points, title, name="rounds", per_page=25, exclude=["line", "spread"])
        yield Section(title, Chart(page, title, traces, table, showlegend=True, xaxis={"visible": False}))


def _points(debates: Sequence[tuple[Room, Speaker]]) -> list[Point]:
    event = debates[0][0].event
    steps = [(room.round, speaker.step) for room, speaker in debates if speaker.step]
    ratings = [(_("on arrival"), steps[0][1][0]), *((name, step[1]) for name, step in steps)]
    return [
        Point(event.name, event.date, f"{event.name}, {name}".rstrip(", "), rating)
        for name, rating in ratings
    ]
