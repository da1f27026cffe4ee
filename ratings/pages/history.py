"""Competitors' ratings over time, for charts."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.models import Result, Season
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
    columns = (
        *("competitor_id", "step__season", "contest__event__date", "contest__event__name", "contest__round"),
        *("step__before", "step__spread_before", "step__after", "step__spread_after"),
    )
    rows = rated_results(page, names, seasons).values_list(*columns)
    for pk, season, date, event, stage, before, spread_before, after, spread in rows:
        if public(pk, season):
            if not lines[pk]:
                lines[pk].append(Point(names[pk], date, _("Start"), before, spread_before, opening=True))
            label = f"{event}, {stage}" if stage and stage not in event else event
            lines[pk].append(Point(names[pk], date, label, after, spread))
    return list(lines.values())


def rated_results(page: Page, competitor_ids: Iterable[int], seasons: Sequence[Season]) -> QuerySet[Result]:
    """In playing order."""
    # Given the seasons that are wanted, SQLite would search each whole season rather than each career.
    unwanted = {season.pk for season in page.seasons} - {season.pk for season in seasons}
    rated = Result.objects.filter(competitor__in=competitor_ids, step__isnull=False)
    return rated.exclude(step__season__in=unwanted).in_playing_order()
