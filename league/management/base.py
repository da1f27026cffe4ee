"""What the commands share."""

from django.core.management.base import BaseCommand, CommandError, CommandParser

from league.models import League


def find_league(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise CommandError(f"There is no league “{slug}”. The leagues here are: {known}.")


class LeagueCommand(BaseCommand):
    """Writes data to stdout and messages to stderr."""

    # The checks import every page, which takes longer than most commands do.
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--league", required=True, metavar="SLUG", help="the league's address, such as tt"
        )

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
