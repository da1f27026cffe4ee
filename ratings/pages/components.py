"""The pieces that pages are made of. Each turns into safe HTML when a template prints it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ratings.pages.links import Link, escaped
from ratings.pages.page import Page
from ratings.pages.widgets import field_html


class Component:
    template = ""

    def __str__(self) -> str:
        return render_to_string(f"pages/parts/{self.template}.html", vars(self))


class Section(Component):
    """A card. Its parts are tables, charts, other components, `page.fragment(...)` or plain paragraphs.

    Two `half` cards share a row on a wide screen. A `bare` section has no card around it.
    """

    template = "section"

    def __init__(
        self,
        title: object,
        *parts: object,
        note: object = "",
        more: Link | None = None,
        half: bool = False,
        bare: bool = False,
        anchor: str = "",
    ) -> None:
        self.title, self.note, self.more, self.anchor = title, note, more, anchor
        self.half, self.bare = half, bare
        self.parts = [paragraph(part) if type(part) is str else part for part in parts if part is not None]


def paragraph(text: object) -> SafeString:
    return SafeString(f"<p>{escaped(str(text))}</p>")


@dataclass(frozen=True)
class Tile:
    label: object
    value: object
    note: object = ""


class Tiles(Component):
    """Headline figures, in a row of their own."""

    template = "tiles"

    def __init__(self, *tiles: Tile | None) -> None:
        self.tiles = [tile for tile in tiles if tile]


@dataclass
class Empty(Component):
    """Says why there is nothing here, and what to do next."""

    heading: object
    text: object = ""
    link: Link | None = None
    template = "empty"


def no_results(page: Page) -> Section:
    return Section(
        "",
        Empty(
            _("No results yet"),
            _("Ratings appear as soon as an organiser publishes the first results."),
            Link(page.say(_("See the {events}")), page.links.to("events", page.chosen_season)),
        ),
    )


@dataclass(frozen=True)
class Item:
    label: object
    value: object = ""
    note: object = ""
    mark: object = ""  # a place, say


@dataclass
class Items(Component):
    """A short list, where a table would be too much."""

    items: Sequence[Item]
    template = "items"


class Chips(Component):
    """A row of links, one of which may be the current one."""

    template = "chips"

    def __init__(self, label: object, links: Sequence[Link], current: str = "") -> None:
        self.label, self.links, self.current = label, links, current


class FilterBar(Component):
    """A GET form. On a phone, all but its first `shown` fields fold away until one is in use."""

    template = "filters"

    def __init__(self, page: Page, form: forms.BaseForm, *, shown: int = 1, button: object = "") -> None:
        query, fields = page.request.GET, form.visible_fields()
        self.button, self.path = button, page.request.path
        self.first, self.rest = [*map(field_html, fields[:shown])], [*map(field_html, fields[shown:])]
        self.in_use = sum(bool(query.get(field.html_name)) for field in fields[shown:])
        self.clearable = any(query.get(field.html_name) for field in fields)
        self.sort = query.get("sort", "")


def bar(share: float) -> SafeString:
    """A share from 0 to 1, drawn. Put the figure beside it."""
    return SafeString(
        f'<svg class="bar" aria-hidden="true"><rect width="{100 * share:.1f}%" height="100%" rx="3"/></svg>'
    )


def badge(text: object, tone: str = "") -> SafeString:
    """`tone` is accent, good, bad, gold or blank."""
    return SafeString(f'<span class="badge {tone}">{escaped(str(text))}</span>')


def sparkline(values: Sequence[float]) -> SafeString:
    if len(values) < 2:
        return SafeString("")
    low, step = min(values), 72 / (len(values) - 1)
    scale = 20 / (max(values) - low or 1)
    points = " ".join(
        [f"{int(n * step + 2.5)},{int(22.5 - (v - low) * scale)}" for n, v in enumerate(values)]
    )
    direction = "up" if values[-1] >= values[0] else "down"
    return SafeString(
        f'<svg class="spark {direction}" viewBox="0 0 76 24" aria-hidden="true"><path d="M{points}"/></svg>'
    )


def under(main: Any, detail: Any, css: str = "") -> SafeString:
    """A cell with a quieter second line. With the class `narrow`, only phones show that line."""
    if not detail:
        return SafeString(escaped(main))
    return SafeString(f'{escaped(main)}<small class="{css}">{escaped(detail)}</small>')


def joined(parts: Iterable[object], separator: str = " · ") -> SafeString:
    """Text and safe HTML in a row, leaving out what is blank."""
    return SafeString(separator.join([escaped(str(part)) for part in parts if part]))


def plain_text(content: str) -> str:
    """Text or safe HTML as text, for a download or a link preview."""
    if not isinstance(content, SafeString):
        return content
    return " ".join(unescape(strip_tags(content.replace("<small", " <small"))).split())
