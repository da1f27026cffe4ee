"""Where a table's rows come from: a list, a query or arrays."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from django_tables2.data import TableData


class ListRows(TableData):
    """Records in memory, which sort by any column's plain value, blanks last."""

    data: list[Any]

    def __len__(self) -> int:
        return len(self.data)

    def order_by(self, aliases: Sequence[Any]) -> None:
        for alias in aliases:
            pairs = list(zip(map(self.table.plain_reader(alias.bare), self.data), self.data, strict=True))
            filled = [(_sort_key(value), record) for value, record in pairs if value is not None]
            filled.sort(key=itemgetter(0), reverse=alias.is_descending)
            blank = [record for value, record in pairs if value is None]
            self.data = [record for _key, record in filled] + blank


def _sort_key(value: Any) -> tuple[bool, Any]:
    return (True, value.casefold()) if isinstance(value, str) else (False, value)


class QueryRows(TableData):
    """An ordered queryset, read a page at a time; `build` turns each page of objects into records.

    It sorts only by the columns that have an `order_by`.
    """

    data: QuerySet[Any, Any]

    def __init__(self, data: QuerySet[Any, Any], build: Callable[[list[Any]], Sequence[Any]] = list) -> None:
        super().__init__(data)
        self.build, self.count = build, data.count()

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, which: slice) -> Sequence[Any]:
        return self.build(list(self.data[which]))

    def order_by(self, aliases: Sequence[Any]) -> None:
        for alias in aliases:
            fields = [field.for_queryset() for field in self.table.columns[alias.bare].order_by]
            self.data = self.data.order_by(*fields, "pk")


class SlicedRows(TableData):
    """Rows in a fixed order, of which only those on show are built."""

    def __init__(self, count: int, build: Callable[[slice], Sequence[Any]]) -> None:
        super().__init__(range(count))
        self.build = build

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, which: slice) -> Sequence[Any]:
        return self.build(which)

    def order_by(self, aliases: Sequence[Any]) -> None:
        """No column of theirs can be sorted."""
