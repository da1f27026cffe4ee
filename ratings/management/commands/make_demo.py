from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone

from league.importing.draft import Draft
from league.models import League
from league.planning.plan import plan_draft
from league.writing import edits
from league.writing.publishing import publish
from league.writing.seasons import create_league
from ratings.demo.debating import debating_events
from ratings.demo.football import football_events
from ratings.demo.games import games_events
from ratings.demo.hill_climbs import HOME_CLUB, hill_climb_events
from ratings.engine.recompute import recompute
from ratings.reports.titles import close_season

_LEAGUES = (
    ("hill-climbs", "Highmoor Hill Climb Series", "hill-climb", HOME_CLUB, "#1f6f5c", hill_climb_events),
    ("debating", "Northern Debating Circuit", "debating", "", "#6b3fa0", debating_events),
    ("football", "Dunmere Saturday League", "football", "", "#b3402a", football_events),
    ("five-a-side", "Thursday Five-a-side", "games", "", "#1d5fa8", games_events),
)
_BEST_OF = 8


class Command(BaseCommand):
    help = "Fill an empty site with a generated league of each sport. `serve --demo` runs this."
    requires_system_checks: list[str] = []

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if League.objects.exists():
            raise CommandError("This site has leagues already, and demo data must not mix with them.")
        for slug, name, sport, home_club, colour, generate in _LEAGUES:
            league = create_league(name=name, slug=slug, sport=sport, home_club=home_club)
            league.colour = colour
            edits.save(league, league)
            draft = Draft(events=list(generate(Random(slug), timezone.localdate())))
            publish(plan_draft(league, draft, assume=True))
            seasons = list(league.seasons.all())
            for season in seasons:
                if season.points_scheme:
                    season.points_best_of = _BEST_OF
                    edits.save(league, season)
            for season in seasons[:-1]:
                close_season(season)
            recompute(league.pk)
