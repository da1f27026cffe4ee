"""The base of every table. django-tables2 declares, sorts and pages it; the cells skip its templates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from html import escape
from operator import attrgetter
from typing import Any

import django_tables2
from django.core.paginator import Paginator
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django_tables2.data import TableData

from ratings.pages import registry
from ratings.pages.links import Link, escaped
from ratings.pages.page import Page
from ratings.pages.rows import ListRows, QueryRows

DOWNLOAD_BATCH = 2000


class Table(django_tables2.Table):
    """Declare `ratings.pages.columns`; records are objects, read by each column's accessor or name.

    The accessor "self" is the record. `value_NAME(record)` replaces a column's accessor, and
    `render_NAME(record)` its cell, as text or safe HTML. `row_class(record)` may give `faded`.
    """

    total = ""  # shown beneath the last column

    def __init__(
        self,
        page: Page,
        records: Iterable[Any] | TableData,
        caption: object,
        *,
        name: str = "",
        per_page: int = 50,
        brief: bool = False,
        **options: Any,
    ) -> None:
        """Each further table on a page needs a `name`. A `brief` one has no sorting, pager or downloads."""
        self.owner, self.fmt, self.links = page, page.fmt, page.links
        self.caption, self.name, self.brief = caption, name, brief
        data = records if isinstance(records, TableData) else ListRows(list(records))
        options.setdefault("orderable", not brief and not isinstance(data, QueryRows))
        super().__init__(data, prefix=f"{name}-" if name else "", **options)
        self._numbered = Paginator(range(len(data)), per_page)
        if brief:
            return
        page.tables[name] = self
        if isinstance(data, QueryRows):
            for column in self.columns:
                column.column.orderable = column.column.order_by is not None
        if (sort := page.request.GET.get(self.prefixed_order_by_field, "")).strip("-"):
            self.order_by = [sort]

    def row_class(self, record: Any) -> str:
        return ""

    def heading(self, column: Any) -> str:
        header = column.column.verbose_name
        return str(capfirst(self.owner.say(header) if isinstance(header, Promise) else header))

    # Plain values.

    def reader(self, name: str) -> Callable[[Any], Any]:
        accessor = str(self.columns[name].accessor).replace("__", ".")
        default = (lambda record: record) if accessor == "self" else attrgetter(accessor)
        return getattr(self, f"value_{name}", default)

    def plain_reader(self, name: str) -> Callable[[Any], Any]:
        read, plain = self.reader(name), self.columns[name].column.plain
        return lambda record: None if (value := read(record)) is None else plain(value)

    def as_values(self) -> Iterator[list[Any]]:
        """The headings, then every row as filtered and sorted: text, numbers, dates and None."""
        columns = [column for column in self.columns.iterall() if not column.column.exclude_from_export]
        yield [self.heading(column) for column in columns]
        readers = [self.plain_reader(column.name) for column in columns]
        for start in range(0, len(self.data), DOWNLOAD_BATCH):
            for record in self.data[start : start + DOWNLOAD_BATCH]:
                yield [read(record) for read in readers]

    # HTML.

    @cached_property
    def shown(self) -> Any:
        """The paginator's page that was asked for, or the nearest to it."""
        asked = "" if self.brief else self.owner.request.GET.get(self.prefixed_page_field, "")
        return self._numbered.get_page(asked[:9])

    @cached_property
    def records(self) -> Sequence[Any]:
        """Those on show."""
        numbers = self.shown.object_list
        return list(self.data[numbers.start : numbers.stop]) if numbers else []

    def __str__(self) -> str:
        columns = list(self.columns)
        return self.owner.fragment(
            "pages/parts/table.html",
            table=self,
            head=SafeString("".join(map(self._head_cell, columns))),
            body=SafeString(self._body(columns)),
            shown=self.shown,
            pager=self._pager(self.shown.number) if self.shown.has_other_pages() else [],
            downloads=self._downloads(),
        )

    def _url_with(self, changes: dict[str, object]) -> str:
        return self.owner.url_with(**changes) + (f"#table-{self.name}" if self.name else "")

    def _head_cell(self, column: Any) -> str:
        label, sorted_as = escape(self.heading(column)), ""
        if column.orderable:
            alias = column.order_by_alias
            url = self._url_with({self.prefixed_order_by_field: alias.next, self.prefixed_page_field: None})
            label = f'<a href="{escape(url)}" rel="nofollow">{label}</a>'
            if column.is_ordered:
                sorted_as = f' aria-sort="{"descending" if alias.is_descending else "ascending"}"'
        return f'<th scope="col" class="{column.column.css}"{sorted_as}>{label}</th>'

    def _cell_writer(self, column: Any) -> Callable[[Any], str]:
        if render := getattr(self, f"render_{column.name}", None):
            return lambda record: escaped(render(record))
        read, html, page = self.reader(column.name), column.column.html, self.owner
        return lambda record: "" if (value := read(record)) is None else html(value, page)

    def _body(self, columns: list[Any]) -> str:
        cells = [(f'<td class="{column.column.css}">', self._cell_writer(column)) for column in columns]
        return "\n".join(
            f'<tr class="{self.row_class(record)}">'
            + "".join([f"{opening}{write(record)}</td>" for opening, write in cells])
            + "</tr>"
            for record in self.records
        )

    def _pager(self, current: int) -> list[Link]:
        return [
            Link(n, self._url_with({self.prefixed_page_field: n}) if isinstance(n, int) else "")
            for n in self._numbered.get_elided_page_range(current, on_each_side=1, on_ends=1)
        ]

    def _downloads(self) -> list[Link]:
        which: dict[str, object] = {"table": self.name, self.prefixed_page_field: None}
        if self.name == next(iter(self.owner.tables), None):
            del which["table"]
        return [Link(key.upper(), self.owner.url_with(format=key, **which)) for key in registry.DOWNLOADS]
