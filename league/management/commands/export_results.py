from typing import Any

from league.db import snapshot
from league.exporting import export_rows, write_csv
from league.management.base import LeagueCommand, find_league


class Command(LeagueCommand):
    help = "Print a league's results as CSV that imports again unchanged."

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            write_csv(self.stdout, export_rows(find_league(options["league"])))
