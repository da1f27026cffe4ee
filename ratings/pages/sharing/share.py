"""The page that hands out the embed code and the addresses of the feeds and the API."""

from urllib.parse import urlsplit

from django.http import HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from ratings.pages.components import FilterBar, Section
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.pages.sharing.calendar import CALENDAR_PATH
from ratings.pages.sharing.embed import EmbedOptions
from ratings.pages.sharing.feeds import RESULTS_PATH

# In pixels: the embed's heading and its link, and a row of two lines as phones have it.
FRAME_HEIGHT, ROW_HEIGHT = 130, 58


@league_page
def share(page: Page) -> HttpResponse:
    calendar, results = (page.absolute(page.links.home + path) for path in (CALENDAR_PATH, RESULTS_PATH))
    sections = [
        _embed_section(page),
        Section(
            _("Calendar"),
            page.say(_("Subscribe, and your calendar follows new, moved and cancelled {events}.")),
            _copyable(page, "calendar", _("Calendar address"), calendar),
            more=Link(_("Subscribe"), urlsplit(calendar)._replace(scheme="webcal").geturl()),
            half=True,
        ),
        Section(
            _("Results feed"),
            _("Paste this into a feed reader, or anything else that takes Atom."),
            _copyable(page, "feed", _("Feed address"), results),
            half=True,
        ),
        Section(
            _("Spreadsheets"),
            _("Under each table are links to download it as CSV or XLSX, filtered and sorted as shown."),
            half=True,
        ),
        Section(
            _("For programmers"),
            _copyable(
                page, "api", _("This league as JSON"), page.absolute(f"/api/leagues/{page.league.slug}")
            ),
            more=Link(_("API reference"), "/api/"),
            half=True,
        ),
    ]
    return page.show(
        _("Share"), sections, lead=_("Put the league on your own site, in a calendar or in a feed.")
    )


def _embed_section(page: Page) -> Section:
    form = EmbedOptions(page.request.GET)
    if page.seasons:
        form.fields |= LeaderboardFilter(page).form.fields
    rows, _theme = form.chosen()
    query = {name: page.request.GET[name] for name, value in form.cleaned_data.items() if value}
    url = page.links.to("embed", page.chosen_season, **query)
    title = _("{}: leaderboard").format(page.league.name)

    def frame(source: str) -> str:
        markup = (
            '<iframe src="{}" title="{}" width="100%" height="{}" frameborder="0" loading="lazy"></iframe>'
        )
        return format_html(markup, source, title, FRAME_HEIGHT + ROW_HEIGHT * rows)

    return Section(
        _("The leaderboard on your own site"),
        FilterBar(page, form, shown=2, button=_("Update")),
        _copyable(page, "embed", _("Paste this into your page’s HTML"), frame(page.absolute(url))),
        page.fragment("pages/sharing/preview.html", frame=frame(url)),
    )


def _copyable(page: Page, name: str, label: str, text: str) -> str:
    return page.fragment("pages/sharing/copyable.html", name=name, label=label, text=text)
