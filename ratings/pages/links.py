"""A league's addresses. They are joined by hand because `reverse` would be most of a table's cost."""

from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import urlencode

from django.templatetags.static import static
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from league.models import Event, League, Season


def escaped(content: Any) -> str:
    """Text or safe HTML as HTML. It is Django's `conditional_escape`, with a short cut for table cells."""
    if type(content) is SafeString:
        return content
    return escape(content) if type(content) is str else conditional_escape(content)


def anchor(url: str, text: object) -> SafeString:
    """A link, or only its text where there is no address."""
    label = escape(str(text))
    return SafeString(f'<a href="{escape(url)}">{label}</a>' if url else label)


def stylesheet(path: str) -> SafeString:
    """For a feature's `head`."""
    return SafeString(f'<link rel="stylesheet" href="{escape(static(path))}">')


@dataclass(frozen=True)
class Link:
    label: Any
    url: str
    primary: bool = False  # in the navigation: a tab, rather than an item under "More"

    def __str__(self) -> str:
        return anchor(self.url, self.label)


def name_of(who: Any) -> str:
    """The public name of a Competitor, Standing or Placing, or of a placeholder (None)."""
    return _("Unnamed") if who is None else str(getattr(who, "public_name", None) or who.name)


def is_named(who: Any) -> bool:
    """False for a placeholder or someone hidden, whose club, team name and notes must not show either."""
    return who is not None and bool(who.slug) and not getattr(who, "hidden", False)


class Links:
    def __init__(self, league: League) -> None:
        self.home = league.get_absolute_url()

    def to(self, path: str, season: Season | None = None, /, **query: Any) -> str:
        """`to("leaderboard", season, club="x")` is /LEAGUE/seasons/SEASON/leaderboard/?club=x."""
        within = f"seasons/{season.slug}/" if season else ""
        return f"{self.home}{within}{path}/?{urlencode(query, doseq=True)}".rstrip("?")

    def event(self, event: Event) -> str:
        return f"{self.home}events/{event.slug}/"

    def profile(self, who: Any) -> str:
        """Blank for those who are not named in public."""
        return f"{self.home}profiles/{who.slug}/" if is_named(who) else ""

    def why(self, result_id: int) -> str:
        return f"{self.home}results/{result_id}/"

    def person(self, who: Any) -> SafeString:
        """Their name, linked to their page if they have one."""
        return anchor(self.profile(who), name_of(who))
