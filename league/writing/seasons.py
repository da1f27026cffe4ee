"""Starting a league, and opening, closing and reopening its seasons."""

import datetime as dt
import re
from collections.abc import Sequence

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.utils import timezone

from league.importing.names import tidy_name
from league.models import Category, Champion, Club, Competitor, Entry, League, Season
from league.models.leagues import RESERVED_SLUGS, SEASON_SETTINGS
from league.writing.edits import find_or_add
from league.writing.journal import Recorder, RefusedError, User, recording
from league.writing.slugs import free_slug, slug_stem


@transaction.atomic
def create_league(*, name: str, sport: str, home_club: str = "", slug: str = "", user: User = None) -> League:
    """A league from its sport's preset, with `user` as its first organiser. Seasons come with results."""
    stem = slug_stem(name, "league")
    slug = slug or free_slug(f"{stem}-league" if stem in RESERVED_SLUGS else stem, League.objects.all())
    league = League(name=tidy_name(name), slug=slug, sport=sport)
    league.full_clean()
    league.save()
    if user:
        league.organisers.add(user.pk)
    with recording(league, user=user, summary="Created the league", undoable=False) as change:
        change.replay_from(dt.date.min)
        change.create(
            [
                Category(league=league, name=category, slug=slug_stem(category, "category"), order=order)
                for order, category in enumerate(league.preset.categories)
            ]
        )
        _set_home_club(change, league, home_club)
    return league


def set_home_club(league: League, name: str, *, user: User = None) -> None:
    with recording(league, user=user, summary=f"Made {name} the home club") as change:
        _set_home_club(change, league, name)


def _set_home_club(change: Recorder, league: League, name: str) -> None:
    if tidy_name(name):
        league.home_club = find_or_add(change, Club, name)
        change.update(League.objects.filter(pk=league.pk), home_club_id=league.home_club_id)


def new_season(league: League, name: str, starts: dt.date, ends: dt.date) -> Season:
    """Unsaved, with the settings of the season before it, or else the one after, or else the preset's."""
    model = league.seasons.filter(starts__lte=starts).last() or league.seasons.first()
    settings = {field: getattr(model, field) for field in SEASON_SETTINGS} if model else None
    return Season(
        league=league,
        name=name,
        slug=free_slug(slug_stem(name, "season"), league.seasons.all()),
        starts=starts,
        ends=ends,
        **(settings or league.preset.season_defaults),
    )


def suggest_next_season(league: League) -> Season:
    """Unsaved: the latest season a year on."""
    latest = league.seasons.last()
    if latest is None:
        year = timezone.localdate().year
        return new_season(league, str(year), dt.date(year, 1, 1), dt.date(year, 12, 31))
    name = re.sub(r"[0-9]+", _next_number, latest.name)
    a_year = relativedelta(years=1)
    starts = max(latest.starts + a_year, latest.ends + dt.timedelta(days=1))
    return new_season(
        league, name if name != latest.name else str(starts.year), starts, max(latest.ends + a_year, starts)
    )


def _next_number(digits: re.Match[str]) -> str:
    # The second half of 1998-99 wraps round to 00.
    return f"{(int(digits[0]) + 1) % 100:02}" if len(digits[0]) == 2 else str(int(digits[0]) + 1)


def start_season(
    league: League,
    *,
    name: str,
    starts: dt.date,
    ends: dt.date,
    promoted: Sequence[str] = (),
    relegated: Sequence[Competitor] = (),
    user: User = None,
) -> Season:
    """`promoted` names the teams coming up, best first; those not yet known are added."""
    with recording(league, user=user, summary=f"Started season {name}") as change:
        if league.seasons.filter(name=name).exists():
            raise RefusedError(f"There is already a season called {name}.")
        season = new_season(league, name, starts, ends)
        change.save(season)
        entries = [Entry(season=season, competitor=team, relegated=True) for team in relegated]
        for place, team_name in enumerate(promoted, 1):
            entries.append(
                Entry(season=season, competitor=find_or_add(change, Competitor, team_name), promoted=place)
            )
        if len({entry.competitor_id for entry in entries}) < len(entries):
            raise RefusedError("A team can be named only once among the promoted and relegated.")
        change.create(entries)
    return season


def mark_closed(change: Recorder, season: Season, champions: Sequence[Champion]) -> None:
    change.create(champions)
    change.update(Season.objects.filter(pk=season.pk), closed_at=timezone.now())


def reopen_season(season: Season, *, user: User = None) -> None:
    """Its champions go back to being leaders until it is closed again."""
    with recording(season.league, user=user, summary=f"Reopened season {season}", undoable=False) as change:
        change.update(Season.objects.filter(pk=season.pk), closed_at=None)
        change.delete(season.champions.all())
