from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from league.backup import shelf


class Command(migrate.Command):
    help = "Brings the database up to date, after backing it up if there is anything to do."

    def handle(self, *args: Any, **options: Any) -> None:
        pre_migrate.connect(_back_up, sender=apps.get_app_config("league"))
        super().handle(*args, **options)


def _back_up(plan: list[Any], **_: Any) -> None:
    try:
        if plan:
            shelf.take(shelf.Kind.BEFORE_MIGRATION)
    except OSError as error:
        raise CommandError(f"Nothing was migrated, because the backup before it failed: {error}") from error
