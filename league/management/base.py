"""What the commands share."""

import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league.models import League


def find_league(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise CommandError(f"There is no league “{slug}”. The leagues here are: {known}.")


class LeagueCommand(BaseCommand):
    """Writes data to stdout and messages to stderr. One that takes `--league` first migrates if need be."""

    # The checks import every page, which takes longer than most commands do.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--league", required=True, metavar="SLUG", help="the league's address, such as tt"
        )

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # not the locale's, which may lack some names' letters
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> None:
        if "league" in options:
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
        with suppress(BrokenPipeError):  # the reader has seen enough, as `head` does
            super().execute(*args, **options)

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
