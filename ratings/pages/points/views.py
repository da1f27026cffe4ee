"""The points series' page, and the sentences that say how it is scored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Season
from ratings.pages.components import Chips, Empty, FilterBar, Section
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.points.filters import PointsFilter
from ratings.pages.points.tables import ClubPointsTable, PointsTable
from ratings.pages.rows import SlicedRows
from ratings.pages.serving import league_page
from ratings.reports.points import CLUB_SCORERS, PointsSeries, has_points
from ratings.reports.scoring import points_table


def how_scored(page: Page) -> str:
    season, say = page.season, page.say
    if season.points_scheme == Season.Points.SPEED:
        sentences = [_("Each finisher scores their speed as a percentage of the winner’s, who gets 100.")]
    else:
        by_place = _(
            "Each {contest} gives {points} points, from first place down. Those who tie share the points."
        )
        sentences = [say(by_place, points=", ".join(map(str, points_table(season))))]
    if best := season.points_best_of:
        counted = ngettext("Only the best {event} counts.", "The best {count} {events} count.", best)
        sentences.append(say(counted, count=best))
    else:
        sentences.append(say(_("Every {event} counts.")))
    if season.points_min_events > 1:
        sentences.append(say(_("It takes {count} {events} to be placed."), count=season.points_min_events))
    sentences.append(_("Equal totals are split by most wins, then most second places, and so on."))
    return " ".join(sentences)


@league_page
def points_page(page: Page, by_club: bool = False) -> HttpResponse:
    if not page.league.preset.points_schemes:
        raise Http404
    title, path = _("Points series"), "points/clubs" if by_club else "points"
    if not page.seasons or not has_points(page.season):
        none = Empty(_("No points series"), _("An organiser can start one in the season’s settings."))
        return page.show(title, [Section("", none)], seasonal=path if page.seasons else "")
    filters = PointsFilter(page)
    caption = f"{title} {page.season.name}"
    if by_club:
        del filters.form.fields["q"]
        table, note = _club_table(page, filters.group, caption)
    else:
        table, note = PointsTable(page, filters.series, caption), _key(page, filters)
    section = Section("", FilterBar(page, filters.form), table, note=note)
    if not page.standings.checkpoint.events:
        section = Section("", Empty(_("No points yet"), _("They appear with the season’s first results.")))
    return page.show(
        title,
        [*_switch(page, path), section],
        eyebrow=page.season.name,
        lead=how_scored(page),
        seasonal=path,
    )


def _club_table(page: Page, series: PointsSeries, caption: str) -> tuple[ClubPointsTable, str]:
    clubs = series.clubs()
    table = ClubPointsTable(
        page,
        SlicedRows(len(clubs), clubs.__getitem__),
        f"{caption} {page.words.clubs}",
        orderable=False,
        empty_text=page.say(_("No {club} has scored.")),
    )
    return table, page.say(
        _("Each {club} scores the points of its best {count} {competitors}."), count=CLUB_SCORERS
    )


def _key(page: Page, filters: PointsFilter) -> str:
    dropped = _("Scores in brackets are dropped.") if page.season.points_best_of else ""
    separately = _("Scored as if no one else had taken part.") if filters.separately else ""
    return f"{dropped} {separately}".strip()


def _switch(page: Page, path: str) -> list[Section]:
    if not page.standings.tally.club.any():
        return []
    kept = {name: page.request.GET[name] for name in ("category", "separately") if page.request.GET.get(name)}
    labels = {"points": page.words.competitors, "points/clubs": page.words.clubs}
    links = {
        each: Link(str(label).capitalize(), page.links.to(each, page.chosen_season, **kept))
        for each, label in labels.items()
    }
    return [Section("", Chips(_("Table"), list(links.values()), links[path].url), bare=True)]


def club_points_page(request: HttpRequest, **address: str) -> HttpResponse:
    return points_page(request, by_club=True, **address)
