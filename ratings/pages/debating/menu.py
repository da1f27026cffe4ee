"""The links to a debating league's comparisons and category lists."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from ratings.pages.components import Chips, Section
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.reports.showings import has_performances

TITLES = {
    "institutions": _("Institutions and regions"),
    "number-ones": _("Number ones"),
    "strongest-tournaments": _("Tournaments by strength"),
    "best-performances": _("Best performances"),
    "representation": _("Representation"),
}
BY_SEASON = ("institutions", "representation")


def comparison_links(page: Page) -> dict[str, Link]:
    links = {
        path: Link(title, page.links.to(path, page.chosen_season if path in BY_SEASON else None))
        for path, title in TITLES.items()
    }
    if not any(map(has_performances, page.seasons)):
        del links["best-performances"]
    return links if page.seasons else {}


def comparison_page(page: Page, path: str, sections: Iterable[Section], lead: object) -> HttpResponse:
    links = comparison_links(page)
    others = Chips(_("Comparisons"), [link for other, link in links.items() if other != path])
    return page.show(
        TITLES[path],
        [*sections, Section(_("More comparisons"), others)],
        lead=lead,
        seasonal=path if path in BY_SEASON else "",
    )


def lists_section(page: Page) -> Section:
    lists = [
        Link(category.name, page.links.to("leaderboard", page.chosen_season, category=category.slug))
        for category in page.standings.categories
    ]
    return Section(_("More lists"), Chips(_("Lists"), [*lists, *comparison_links(page).values()]))
