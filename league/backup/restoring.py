"""Restoring, in one transaction.

The tables are built afresh as they were when the backup was made, filled, and then taken through every later
migration, just as a site that had been upgraded would be.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

from league.backup import archive, tables
from league.backup.archive import BackupError
from league.db import insert_rows


def verify(path: Path) -> archive.Header:
    """Check the whole file without touching the database."""
    with path.open("rb") as file:
        reader = archive.Reader(file)
        reader.verify()
    _targets(reader.header)
    return reader.header


def restore(path: Path) -> None:
    """Replace everything, leaving the ratings to be recomputed."""
    # SQLite changes tables only with foreign keys off, and cannot switch them inside a transaction.
    with path.open("rb") as file, connection.constraint_checks_disabled(), transaction.atomic():
        reader = archive.Reader(file)
        _drop_tables()
        then = _migrate(_targets(reader.header)).apps
        models = {model._meta.db_table: model for model in then.get_models(include_auto_created=True)}
        with tables.indexed_afterwards():
            for table, rows in reader.tables():
                _fill(models.get(table.name), table, rows)
        _check_references()
        _migrate(MigrationLoader(None).graph.leaf_nodes())
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _targets(header: archive.Header) -> list[tuple[str, str]]:
    """The last migration of each app to run before the tables are filled."""
    graph = MigrationLoader(None).graph
    applied = {(app, name) for app, name in header.migrations}
    if unknown := sorted(applied - graph.nodes.keys()):
        raise BackupError(
            f"That backup was made by a newer version of Club League (it has {'.'.join(unknown[0])}). "
            "Upgrade first."
        )
    # Unsaved apps go as far as they can now, since each migration run later checks every row again.
    due = {
        key
        for key in graph.nodes
        if all(needed in applied or needed[0] in tables.UNSAVED_APPS for needed in graph.forwards_plan(key))
    }
    return [key for key in sorted(due) if not due & {child.key for child in graph.node_map[key].children}]


def _drop_tables() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in tables.own_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _migrate(targets: list[tuple[str, str]]) -> ProjectState:
    def after_each(action: str, *_: Any) -> None:
        if action == "apply_success":
            _check_references()

    return MigrationExecutor(connection, after_each).migrate(targets)


def _check_references() -> None:
    # Besides finding faults, this clears the waiting checks that would stop PostgreSQL altering a table.
    connection.check_constraints()


def _fill(model: type[Model] | None, table: archive.Table, rows: Iterator[list[Any]]) -> None:
    if model is None or set(table.columns) != set(tables.columns_of(table.name)):
        raise BackupError(f"The table {table.name} in that backup is not one that this version knows.")
    with connection.cursor() as cursor:
        # Migrations may have put rows there, and the backup has those too.
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(table.name)}")
    insert_rows(model, table.columns, rows)
    if table.last_id:
        tables.set_last_id(table.name, table.last_id)
