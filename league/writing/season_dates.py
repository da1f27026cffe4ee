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
    """Clear of its neighbours, and no more than a year from an edge that stays."""
    starts, ends = season.starts, season.ends
    if edges == {"starts"} and ends.year > starts.year:
        starts = max(starts, ends - _YEAR + _DAY)
    if edges == {"ends"} and ends.year > starts.year:
        ends = min(ends, starts + _YEAR - _DAY)
    others = Season.objects.filter(league=season.league_id).exclude(pk=season.pk)
    if "starts" in edges:
        starts = max([starts, *(other.ends + _DAY for other in others if other.ends < ends)])
    return starts, min([ends, *(other.starts - _DAY for other in others if other.starts > starts)])
