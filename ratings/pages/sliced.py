"""Table rows that come from arrays."""

from collections.abc import Callable, Sequence
from typing import Any

from django_tables2.data import TableData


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
