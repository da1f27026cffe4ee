"""The site's tables as the database has them, whatever version of the models made them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

# Ratings are worked out again after a restore, and everyone signs in again.
UNSAVED_APPS = frozenset({"ratings", "sessions", "axes"})
_UNSAVED_PREFIXES = ("ratings_", "django_session", "axes_", "django_migrations")
# For each of a table's indexes and foreign keys that can be set aside, a statement to drop it and one to
# make it. SQLite's foreign keys are switched off instead.
_DROP_AND_MAKE = {
    "sqlite": """
        SELECT printf('DROP INDEX "%%w"', name), sql
        FROM sqlite_master WHERE tbl_name = %(table)s AND type = 'index' AND sql IS NOT NULL
    """,
    "postgresql": """
        SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
        FROM pg_index WHERE indrelid = %(table)s::regclass AND NOT indisunique
        UNION ALL
        SELECT
            format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
            format('ALTER TABLE %%s ADD CONSTRAINT %%I ', conrelid::regclass, conname)
                || pg_get_constraintdef(oid)
        FROM pg_constraint WHERE conrelid = %(table)s::regclass AND contype = 'f'
    """,
}


def own_tables() -> list[str]:
    """The database may be shared, so tables of other programs are left out."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs() if app.models_module))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def saved_tables() -> list[str]:
    return [name for name in own_tables() if not name.startswith(_UNSAVED_PREFIXES)]


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in {"auth_user", "league_league"}.intersection(own_tables()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def columns_of(table: str) -> list[str]:
    with connection.cursor() as cursor:
        return [column.name for column in connection.introspection.get_table_description(cursor, table)]


def last_id(table: str) -> int | None:
    if "id" not in columns_of(table):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
        found: int | None = cursor.fetchone()[0]
        return found


def set_last_id(table: str, value: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT max(id) FROM {connection.ops.quote_name(table)}")
        value = max(value, cursor.fetchone()[0] or 1)
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, value])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, value])


@contextmanager
def indexed_afterwards() -> Iterator[None]:
    """Indexing and checking whole tables is quicker than going row by row. Use it within a transaction."""
    with connection.cursor() as cursor:
        statements = []
        for table in saved_tables():
            cursor.execute(_DROP_AND_MAKE[connection.vendor], {"table": table})
            statements += cursor.fetchall()
        for drop, _ in statements:
            cursor.execute(drop)
        yield
        for _, make in statements:
            cursor.execute(make)
