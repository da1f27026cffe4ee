"""A mistyped date or a wrong choice widens a season, which must not stay wide once that is put right."""

import datetime as dt
from collections.abc import Set

from dateutil.relativedelta import relativedelta
from django.db.models import Max, Min

from league.models import Season
from league.models.leagues import season_span

_DAY, _YEAR = dt.timedelta(days=1), relativedelta(years=1)


def narrowed_dates(season: Season, edges: Set[str]) -> dict[str, dt.date]:
    """New dates for those of "starts" and "ends" that rested on an event, which may have gone."""
    first, last = season.events.aggregate(first=Min("date"), last=Max("date")).values()
    starts, ends = season_span(season.name, first, last) if first else _span_when_empty(season, edges)
    dates = {"starts": max(starts, season.starts), "ends": min(ends, season.ends)}
    return {edge: dates[edge] for edge in edges}


def _span_when_empty(season: Season, edges: Set[str]) -> tuple[dt.date, dt.date]:
    """Clear of a neighbour that it reaches into, and no more than a year from an edge that stays."""
    starts, ends = season.starts, season.ends
    for other in Season.objects.filter(league=season.league_id):
        if "starts" in edges and other.starts <= starts <= other.ends < ends:
            starts = other.ends + _DAY
        if "ends" in edges and starts < other.starts <= ends <= other.ends:
            ends = other.starts - _DAY
    if len(edges) == 1 and ends.year > starts.year:
        return max(starts, ends - _YEAR + _DAY), min(ends, starts + _YEAR - _DAY)
    return starts, ends
