"""Columns that give a plain value for sorting and downloads, and HTML for the page."""

import copy
from html import escape
from typing import Any

import django_tables2

from league.clock import clock_text
from ratings.pages import formats
from ratings.pages.components import bar
from ratings.pages.links import anchor, escaped, name_of
from ratings.pages.page import Page


class Column(django_tables2.Column):
    """Text. A lazily translated header may use the sport's words, as in _("{competitor}").

    `css` may hold `wide` (not on phones), `main` (takes the spare width), `strong` and `muted`.
    `visible=False` keeps a column for downloads only.
    """

    css = ""

    def __init__(self, header: Any, accessor: str | None = None, *, css: str = "", **options: Any) -> None:
        super().__init__(header, accessor and accessor.replace(".", "__"), **options)
        self.css = f"{self.css} {css}".strip()

    def __deepcopy__(self, memo: object) -> Column:
        # Every table copies its columns, and a deep copy costs more than drawing them.
        return copy.copy(self)

    def plain(self, value: Any) -> Any:
        return value if isinstance(value, int | float) else str(value)

    def html(self, value: Any, page: Page) -> str:
        return escaped(str(value))


class NumberColumn(Column):
    css = "num"

    def __init__(
        self, header: Any, accessor: str | None = None, *, decimals: int = 0, **options: Any
    ) -> None:
        options.setdefault("initial_sort_descending", True)
        super().__init__(header, accessor, **options)
        self.decimals = decimals

    def html(self, value: Any, page: Page) -> str:
        return formats.number(value, self.decimals)


class PlaceColumn(Column):
    css = "place"

    def html(self, value: Any, page: Page) -> str:
        text = super().html(value, page)
        return f'<span class="medal medal-{text}">{text}</span>' if text in ("1", "2", "3") else text


class RatingColumn(NumberColumn):
    def html(self, value: Any, page: Page) -> str:
        return page.fmt.rating(value)


class ChangeColumn(NumberColumn):
    """A change of rating."""

    def html(self, value: Any, page: Page) -> str:
        return page.fmt.change(value)


class ChanceColumn(NumberColumn):
    """A share from 0 to 1, as a percentage with a bar."""

    def html(self, value: Any, page: Page) -> str:
        return f"{bar(value)} {escape(formats.percent(value, self.decimals))}"


class TimeColumn(Column):
    """Seconds."""

    css = "num"

    def html(self, value: Any, page: Page) -> str:
        return clock_text(value)


class DateColumn(Column):
    css = "nowrap"

    def plain(self, value: Any) -> Any:
        return value

    def html(self, value: Any, page: Page) -> str:
        return page.fmt.date(value)


class PersonColumn(Column):
    """A Competitor, Standing or Placing. Someone hidden is neither named nor linked."""

    css = "name"

    def plain(self, value: Any) -> Any:
        return value if isinstance(value, str) else name_of(value)

    def html(self, value: Any, page: Page) -> str:
        return page.links.person(value)


class EventColumn(Column):
    css = "name"

    def plain(self, value: Any) -> Any:
        return value.name

    def html(self, value: Any, page: Page) -> str:
        return anchor(page.links.event(value), value.name)
