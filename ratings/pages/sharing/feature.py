"""Sharing's addresses, and the links to them from every page."""

from collections.abc import Iterator

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from ratings.pages.features import Feature
from ratings.pages.links import Link, stylesheet
from ratings.pages.page import Page
from ratings.pages.routes import league_path, season_paths
from ratings.pages.sharing.calendar import CALENDAR_PATH, calendar_feed
from ratings.pages.sharing.embed import embedded_leaderboard
from ratings.pages.sharing.feeds import RESULTS_PATH, results_feed
from ratings.pages.sharing.share import share


class Sharing(Feature):
    urls = [
        *season_paths("share/", share),
        *season_paths("embed/", embedded_leaderboard),
        league_path(CALENDAR_PATH, calendar_feed),
        league_path(RESULTS_PATH, results_feed),
    ]

    def footer_links(self, page: Page) -> list[Link]:
        return [Link(_("Share, embed and subscribe"), page.links.to("share")), Link(_("API"), "/api/")]

    def head(self, page: Page) -> Iterator[str]:
        link, home = '<link rel="alternate" type="{}" title="{}" href="{}">', page.links.home
        yield format_html(link, "application/atom+xml", _("Results"), home + RESULTS_PATH)
        yield format_html(link, "text/calendar", _("Calendar"), home + CALENDAR_PATH)
        if page.request.path.endswith("/share/"):
            yield stylesheet("pages/sharing.css")
            yield format_html('<script src="{}" defer></script>', static("pages/sharing.js"))
