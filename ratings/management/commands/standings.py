from collections import defaultdict
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db.models import Q

from league.db import snapshot
from league.exporting import write_csv
from league.management.base import LeagueCommand, find_league
from league.models import League, Season
from ratings.engine.recompute import recompute
from ratings.reports.standings import Standings, latest_season
from ratings.reports.titles import season_titles

HEADER = ("rank", "name", "club", "category", "events", "rating", "eligible", "title")


class Rating(float):
    """Six decimals. As text, a negative rating would be escaped like a formula."""

    def __repr__(self) -> str:
        return f"{self:.6f}"


class Command(LeagueCommand):
    help = "Print a season's standings as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--season", help="its name; the latest with results by default")
        parser.add_argument("--all", action="store_true", help="include the ineligible and the inactive")

    def handle(self, *args: Any, **options: Any) -> None:
        league = find_league(options["league"])
        recompute(league.pk)
        with snapshot():
            season = _find_season(league, options["season"])
            write_csv(self.stdout, [HEADER, *(_rows(Standings(season), options["all"]) if season else [])])


def _find_season(league: League, name: str | None) -> Season | None:
    if not name:
        return latest_season(league)
    if season := league.seasons.filter(Q(name=name) | Q(slug=name)).first():
        return season
    known = ", ".join(league.seasons.values_list("name", flat=True)) or "none yet"
    raise CommandError(f"{league} has no season “{name}”. Its seasons are: {known}.")


def _rows(standings: Standings, everyone: bool) -> list[tuple[Any, ...]]:
    held = defaultdict(list)
    for title in season_titles(standings):
        for holder in title.holders:
            held[holder.competitor_id].append(title.name)
    shown = standings.among(standings.rated) if everyone else standings.where(standings.eligible)
    return sorted(
        (
            row.rank,
            row.name,
            row.club.name if row.club else "",
            "; ".join(category.name for category in row.categories),
            row.events,
            Rating(row.rating),
            "yes" if row.eligible else "no",
            "; ".join(held[row.competitor_id]),
        )
        for row in shown
    )
