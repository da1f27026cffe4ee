"""Chooses each uploaded event's season, and draws up those that do not exist yet."""

from collections import defaultdict

from django.core.exceptions import ValidationError

from league.importing.draft import Draft, Problem
from league.importing.names import name_key
from league.models import League, Season
from league.models.leagues import SEASON_SETTINGS, covering_season, season_span
from league.planning.events import EventPlan
from league.signals import season_checked
from league.writing.seasons import new_season


def assign_seasons(league: League, plans: list[EventPlan], named: str, draft: Draft) -> None:
    """By the name that the organiser or sheet gives, else the season covering the date, else by year."""
    seasons = sorted(league.seasons.all(), key=lambda season: not season.closed)
    by_name = {name_key(season.name): season for season in seasons}
    groups: dict[tuple[str, bool], list[EventPlan]] = defaultdict(list)
    for plan in plans:
        event = plan.draft
        assert event.date
        if name := named or event.season:
            groups[name[:60], not named and event.season_inferred].append(plan)
        elif season := covering_season(seasons, event.date):
            plan.season = season
        else:
            groups[str(event.date.year), False].append(plan)

    for (name, inferred), group in groups.items():
        dates = [plan.draft.date for plan in group if plan.draft.date]
        season = by_name.get(name_key(name)) or (covering_season(seasons, min(dates)) if inferred else None)
        if season is None:
            season = by_name[name_key(name)] = new_season(
                league, name, *season_span(name, min(dates), max(dates))
            )
            _apply_setup(season, draft)
        for plan in group:
            plan.season = season


def _apply_setup(season: Season, draft: Draft) -> None:
    setup = draft.setup.get(("season", season.name), {})
    for name in setup.keys() & {*SEASON_SETTINGS, "starts", "ends"}:
        setattr(season, name, setup[name])
    try:
        season.clean_fields()
        season_checked.send(Season, season=season)
    except (ValidationError, ValueError, TypeError) as error:
        draft.problems.append(
            Problem("", f"The settings given for season {season.name} cannot be used: {error}")
        )
