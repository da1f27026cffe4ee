from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError

from league.backup.archive import BackupError, Reader
from league.backup.saving import save
from league.backup.tables import holds_data
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Writes the whole site to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if not holds_data():
                raise CommandError(
                    f"There is nothing to back up: the site in {settings.DATA_DIR} has no leagues or "
                    "accounts. Are LEAGUE_DATA_DIR and DATABASE_URL set as they are for the site?"
                )
            if file.exists() and not _may_replace(file):
                raise CommandError(f"{file} is there already and is not a backup. Choose another name.")
            save(file)
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error.strerror}.") from error
        except DatabaseError as error:
            raise CommandError(f"The database could not be read: {error}") from error
        self.say(f"Saved {file}.")


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        try:
            Reader(file)
        except BackupError:
            return path.stat().st_size == 0
    return True
