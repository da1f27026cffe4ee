"""Competitors' ratings over time, for charts."""

from collections.abc import Mapping, Sequence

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
    results = Result.objects.filter(competitor__in=names, step__isnull=False).in_playing_order()
    lines: dict[int, list[Point]] = {pk: [] for pk in names}
    for pk, season, date, event, stage, before, spread_before, after, spread in results.values_list(
        *("competitor_id", "step__season", "contest__event__date", "contest__event__name", "contest__round"),
        *("step__before", "step__spread_before", "step__after", "step__spread_after"),
    ):
        if season in by_id and page.shows_rating(pk, by_id[season]):
            if not lines[pk]:
                lines[pk].append(Point(names[pk], date, _("Start"), before, spread_before, opening=True))
            label = f"{event}, {stage}" if stage and stage not in event else event
            lines[pk].append(Point(names[pk], date, label, after, spread))
    return list(lines.values())
