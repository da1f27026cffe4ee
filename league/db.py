"""The few things that Django's ORM does not do, or does too slowly."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, chain
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection, models, transaction

# Well under the number of values that either database takes in one query.
BATCH = 10_000
MANY_ROWS = 1000
ROWS_A_STATEMENT = 250


def batches[T](items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


@contextmanager
def snapshot() -> Iterator[None]:
    """Read one consistent state of the database over several queries, without blocking writers."""
    if connection.in_atomic_block:
        yield
        return
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        sqlite: Any = connection
        # Our transactions are IMMEDIATE, which would take the write lock.
        mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = mode
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def insert_rows(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert plain numbers and text, about ten times as fast as `bulk_create`."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # Twice as fast as `executemany`, so long as Django's cursor does not rewrite each statement.
            execute, one_row = cursor.connection.execute, f"({', '.join('?' * len(columns))})"
            for batch in batched(rows, ROWS_A_STATEMENT, strict=False):
                values = ", ".join([one_row] * len(batch))
                execute(f"INSERT INTO {target} VALUES {values}", [*chain.from_iterable(batch)])


def refresh_statistics(rows_added: int) -> None:
    """PostgreSQL can stall on a join of tables that it believes are empty, so tell it of many new rows.

    Until the transaction ends, this also keeps off any vacuum, which would count only the committed rows.
    """
    if connection.vendor == "postgresql" and rows_added >= MANY_ROWS:
        with connection.cursor() as cursor:
            # Always in one order, so that two uploads cannot deadlock.
            cursor.execute("ANALYZE league_competitor, league_event, league_contest, league_result")


def fetch_by_id(model: type[models.Model], ids: Sequence[int], *columns: str) -> Iterator[tuple[Any, ...]]:
    """Like `values_list`, whose `pk__in` takes five times as long to write as to run."""
    quote = connection.ops.quote_name
    select = f"SELECT {', '.join(map(quote, columns))} FROM {quote(model._meta.db_table)}"
    with connection.cursor() as cursor:
        for batch in batches(ids):
            cursor.execute(f"{select} WHERE id IN ({', '.join(['%s'] * len(batch))})", batch)
            yield from cursor.fetchall()


def fetch_columns(rows: models.QuerySet[Any, Any], *fields: str) -> list[tuple[Any, ...]]:
    """A tuple of values for each field, as the database driver gives them: for numbers and text only."""
    try:
        sql, params = rows.values_list(*fields).query.sql_with_params()
    except EmptyResultSet:  # as from `id__in=[]`
        return [()] * len(fields)
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(zip(*cursor.fetchall(), strict=True)) or [()] * len(fields)
