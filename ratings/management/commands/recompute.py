from typing import Any

from django.core.management.base import CommandParser

from league.management.base import LeagueCommand, find_league
from league.models import League
from ratings.engine.recompute import recompute


class Command(LeagueCommand):
    help = "Rebuild ratings from the results, here and now."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--league", metavar="SLUG", help="only this league")

    def handle(self, *args: Any, **options: Any) -> None:
        for league in [find_league(options["league"])] if options["league"] else League.objects.all():
            recompute(league.pk, everything=True)
            self.say(f"Rated {league}.")
