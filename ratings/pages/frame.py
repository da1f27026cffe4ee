"""What surrounds every league page: navigation, the season switcher, branding and link previews."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from league.models import League, Season
from ratings.pages.links import Link

if TYPE_CHECKING:
    from ratings.pages.page import Page


def logo_url(league: League) -> str:
    return f"{league.get_absolute_url()}logo.png?v={league.logo_digest[:12]}" if league.logo_digest else ""


def frame(page: Page, seasonal: str) -> dict[str, Any]:
    league, navigation = page.league, _navigation(page)
    logo, tabs = logo_url(league), [link for link in navigation if link.primary]
    colour = league.colour[1:].lower()
    return {
        "tabs": _menu(page, tabs),
        # A phone has room for three tabs (see theme.css), so its menu has the others.
        "far_tabs": [tabs[0], *tabs[4:]],
        "more": _menu(page, [link for link in navigation if not link.primary]),
        "season_links": season_links(page, seasonal, page.seasons) if seasonal else [],
        "head": page.gather("head"),
        "footer_links": page.gather("footer_links"),
        "theme_url": f"{page.links.home}theme-{colour}.css",
        "logo_url": logo,
        "preview_image": page.absolute(logo or f"{page.links.home}emblem-{colour}.png"),
        "address": page.absolute(page.request.get_full_path()),
    }


def _navigation(page: Page) -> list[Link]:
    to, season = page.links.to, page.chosen_season
    own = list(page.layout.navigation(page))
    return [
        Link(_("Home"), page.links.home, primary=True),
        *(link for link in own if link.primary),
        Link(_("Leaderboard"), to("leaderboard", season), primary=True),
        Link(capfirst(str(page.words.events)), to("events", season), primary=True),
        Link(_("Champions"), to("champions", season), primary=True),
        Link(_("Title race"), to("title-race", season)),
        *(link for link in page.gather("navigation") if link not in own or not link.primary),
        Link(_("Compare"), to("compare"), primary=True),
        Link(_("Roll of honour"), to("honours")),
        Link(_("How ratings work"), to("how-ratings-work", season)),
    ]


def _menu(page: Page, links: Sequence[Link]) -> SafeString:
    here = _section(page.request.path)
    marks = [' aria-current="page"' if _section(link.url) == here else "" for link in links]
    return SafeString(
        "".join(
            f'<a href="{escape(link.url)}"{mark}>{escape(str(link.label))}</a>'
            for link, mark in zip(links, marks, strict=True)
        )
    )


def _section(url: str) -> list[str]:
    """The first part of an address after the league and the season."""
    parts = url.partition("?")[0].split("/")[2:]
    return parts[2:3] if parts[0] == "seasons" else parts[:1]


def season_links(page: Page, path: str, seasons: Sequence[Season], **query: Any) -> list[tuple[Link, bool]]:
    """The season switcher: newest first, each with whether it is the page's own."""
    return [
        (Link(season.name, page.links.to(path, season, **query)), season == page.season)
        for season in reversed(seasons)
    ]
