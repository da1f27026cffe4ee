"""What the points series adds to the other pages."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.models import Competitor
from ratings.pages.components import Item, Items, Section, joined, paragraph
from ratings.pages.features import Feature
from ratings.pages.formats import ordinal
from ratings.pages.leaderboard.table import needs_more
from ratings.pages.links import Link, stylesheet
from ratings.pages.page import Page
from ratings.pages.points.tables import ScoreRow, ScoresTable, points_text
from ratings.pages.points.views import club_points_page, points_page
from ratings.pages.routes import season_paths
from ratings.pages.rows import SlicedRows
from ratings.reports.points import PointsSeries, has_points

LEADERS_SHOWN = 3


def _running(page: Page) -> bool:
    return bool(page.league.preset.points_schemes and page.seasons and has_points(page.season))


def _more(page: Page) -> Link:
    return Link(_("Full table"), page.links.to("points", page.chosen_season))


class Points(Feature):
    urls = [*season_paths("points/", points_page), *season_paths("points/clubs/", club_points_page)]

    def navigation(self, page: Page) -> Iterator[Link]:
        if _running(page):
            yield Link(_("Points series"), page.links.to("points", page.chosen_season), primary=True)

    def champions_sections(self, page: Page) -> Iterator[Section]:
        if not _running(page):
            return
        series, standings = PointsSeries(page.standings), page.standings
        groups = [(_("Points series"), series)] + [
            (_("Points series: {}").format(each.name), series.where(standings.in_category(each)))
            for each in standings.categories
            if each.has_title
        ]
        # Where everyone has one category there is no overall title, as with the ratings.
        for title, group in groups[bool(groups[1:] and page.league.preset.exclusive_categories) :]:
            items = [
                Item(
                    page.links.person(row.who),
                    points_text(page.season, row.total),
                    row.who.club or "",
                    row.place,
                )
                for row in group[:LEADERS_SHOWN]
                if row.place
            ]
            if items:
                yield Section(title, Items(items), more=_more(page), half=True)

    def person_sections(self, page: Page, competitor: Competitor) -> Iterator[Section]:
        row = PointsSeries(page.standings).of(competitor.pk) if _running(page) else None
        if row is None:
            return

        def scores(which: slice) -> list[ScoreRow]:
            shown = row.scores[::-1][which]
            events = page.season.events.in_bulk([score.event_id for score in shown])
            # A deleted event scores until the recompute lands.
            return [ScoreRow(events[score.event_id], score) for score in shown if score.event_id in events]

        title = _("Points series {}").format(page.season.name)
        rows = SlicedRows(len(row.scores), scores)
        table = ScoresTable(
            page, rows, f"{competitor.name}: {title}", name="points", per_page=8, orderable=False
        )
        total = _("{} points").format(points_text(page.season, row.total))
        standing = joined([total, ordinal(row.place) if row.place else needs_more(row)])
        yield Section(title, paragraph(standing), table, more=_more(page))

    def head(self, page: Page) -> Iterator[str]:
        if "/points/" in page.request.path:
            yield stylesheet("pages/points.css")
