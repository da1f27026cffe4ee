"""Builds leagues the way an organiser does. Ratings are brought up to date after each step."""

import datetime as dt

from league.importing.draft import ReadOptions, Source
from league.planning.plan import plan_draft, read_upload
from league.writing.publishing import publish
from league.writing.seasons import create_league
from ratings.engine.recompute import recompute
from ratings.reports.standings import Standings, latest_season

HOME_CLUB = "Fellside Wheelers"


def make_league(sport="hill-climb", slug="hills", home_club=None, user=None):
    home_club = (HOME_CLUB if sport == "hill-climb" else "") if home_club is None else home_club
    league = create_league(name=slug.title(), slug=slug, sport=sport, home_club=home_club, user=user)
    recompute(league.pk)
    return league


def plan(league, text, *, event="", date=None, metres=None, season="", answers=None, assume=False):
    """What uploading this CSV text would do. `date` may be written 2025-05-14."""
    date = dt.date.fromisoformat(date) if isinstance(date, str) else date
    options = ReadOptions(event=event, date=date, metres=metres, answers=answers or {})
    draft = read_upload(league, [Source("results.csv", text.encode())], options, assume=assume)
    return plan_draft(league, draft, options, season=season, assume=assume)


def upload(league, text, *, user=None, assume=True, **options):
    """Publishes CSV text, and returns the Change."""
    planned = plan(league, text, assume=assume, **options)
    assert planned.draft.ready, (planned.draft.problems, planned.draft.open_questions)
    change = publish(planned, user=user)
    recompute(league.pk)
    league.refresh_from_db()
    return change


def race_sheet(*rows):
    """Each row is `name,time[,club[,category]]`."""
    width = max(row.count(",") for row in rows) + 1
    return "\n".join([",".join(["Name", "Time", "Club", "Category"][:width]), *rows])


def race(league, date, *rows, event="Quarry Bank", **options):
    """Publishes one race, such as race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")."""
    return upload(league, race_sheet(*rows), event=event, date=date, **options)


def standings(league, season=None, until=None):
    recompute(league.pk)
    league.refresh_from_db()
    latest = Standings(league.seasons.get(name=season) if season else latest_season(league))
    return latest.as_of(until) if until else latest


def ratings_of(league, season=None):
    """Name -> rating, for everyone rated."""
    if not league.seasons.exists():
        return {}
    table = standings(league, season)
    return {row.name: row.rating for row in table.among(table.rated)}
