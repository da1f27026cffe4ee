from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command
from django.db import DatabaseError

from league.backup import shelf
from league.backup.archive import BackupError
from league.backup.restoring import restore, verify
from league.backup.tables import holds_data
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Brings back a site from a backup, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace the site's present data, after backing that up"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            header = verify(file)
            if holds_data() and not replace:
                raise BackupError("This site already has data. Add --replace to put the backup in its place.")
            shelf.take(shelf.Kind.BEFORE_RESTORE)
            restore(file)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        except (OSError, DatabaseError) as error:
            raise CommandError(f"The restore failed, and nothing was changed: {error}") from error
        self.say(f"Restored the site as it was at {header.made_at}.")
        call_command("recompute")
