"""Competitors' ratings over time, for charts."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.models import League, Result, Season
from ratings.engine.keeping import once_per_version
from ratings.methods import method_class
from ratings.pages.charts import Point
from ratings.pages.page import Page


def same_scale(page: Page) -> list[Season]:
    """The run of seasons through which ratings carry over, to and from the page's own."""
    runs: list[list[Season]] = []
    for season in page.seasons:
        carries_over = method_class(season.method, page.league.preset.shape).carries_over
        if runs and carries_over and runs[-1][-1].method == season.method:
            runs[-1].append(season)
        else:
            runs.append([season])
    return next(run for run in runs if page.season in run)


def rating_lines(page: Page, names: Mapping[int, str], seasons: Sequence[Season]) -> list[list[Point]]:
    """For each competitor id in `names`, their public rating after every result in `seasons`."""
    by_id = {season.pk: season for season in seasons}
    public = cache(lambda pk, season: season in by_id and page.shows_rating(pk, by_id[season]))
    lines: dict[int, list[Point]] = {pk: [] for pk in names}
    for pk, season, date, label, before, spread_before, after, spread in _steps(page, names, seasons):
        if public(pk, season):
            if not lines[pk]:
                lines[pk].append(Point(names[pk], date, _("Start"), before, spread_before, opening=True))
            lines[pk].append(Point(names[pk], date, label, after, spread))
    return list(lines.values())


def final_ratings(page: Page, competitor_id: int) -> dict[int, float]:
    """By the id of each season they were rated in, their rating after its last result, public or not."""
    return {step.season: step.after for step in _steps(page, [competitor_id], page.seasons)}


class _Step(NamedTuple):
    competitor: int
    season: int
    date: dt.date
    label: str
    before: float
    spread_before: float
    after: float
    spread_after: float


def _steps(page: Page, competitor_ids: Iterable[int], seasons: Sequence[Season]) -> list[_Step]:
    """In playing order."""
    # Given the seasons that are wanted, SQLite would search each whole season rather than each career.
    unwanted = frozenset(season.pk for season in page.seasons) - {season.pk for season in seasons}
    return _kept_steps(page.league, frozenset(competitor_ids), unwanted)


@once_per_version(kept=2)
def _kept_steps(_league: League, competitor_ids: frozenset[int], unwanted: frozenset[int]) -> list[_Step]:
    """Several sections of a profile need them, as does every order and page of its tables."""
    rated = Result.objects.filter(competitor__in=competitor_ids, step__isnull=False)
    columns = (
        *("competitor_id", "step__season", "contest__event__date", "contest__event__name", "contest__round"),
        *("step__before", "step__spread_before", "step__after", "step__spread_after"),
    )
    rows = rated.exclude(step__season__in=unwanted).in_playing_order().values_list(*columns)
    return [
        _Step(pk, season, date, event if stage in event else f"{event}, {stage}", *ratings)
        for pk, season, date, event, stage, *ratings in rows
    ]
