from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from league.backup import archive, tables
from league.db import snapshot
from league.site.files import writing_whole


def save(path: Path) -> None:
    """Write the site as it is at one moment. It carries on serving and taking uploads meanwhile."""
    with writing_whole(path) as file, snapshot():
        applied = MigrationRecorder(connection).applied_migrations()
        header = archive.Header(
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=sorted([app, name] for app, name in applied if app not in tables.UNSAVED_APPS),
        )
        saved = [
            archive.Table(name, tables.columns_of(name), tables.last_id(name))
            for name in tables.saved_tables()
        ]
        archive.write(file, header, ((table, _rows(table)) for table in saved))


def _rows(table: archive.Table) -> Iterator[Any]:
    quote = connection.ops.quote_name
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(quote, table.columns))} FROM {quote(table.name)}")
        yield from cursor
