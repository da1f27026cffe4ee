from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.models.signals import pre_migrate

from league.backup import shelf


class Command(migrate.Command):
    help = "Brings the database up to date, after backing it up if there is anything to do."

    def handle(self, *args: Any, **options: Any) -> None:
        pre_migrate.connect(_back_up, sender=apps.get_app_config("league"))
        with _alone():
            super().handle(*args, **options)


@contextmanager
def _alone() -> Iterator[None]:
    """Web servers that share PostgreSQL may start together. One migrates while the others wait."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('club-league migrate'))")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock_all()")


def _back_up(plan: list[Any], **_: Any) -> None:
    try:
        if plan:
            shelf.take(shelf.Kind.BEFORE_MIGRATION)
    except OSError as error:
        raise CommandError(f"Nothing was migrated, because the backup before it failed: {error}") from error
