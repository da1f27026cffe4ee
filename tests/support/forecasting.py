"""A race league whose riders keep to a known pace, and a football league with fixtures left."""

import datetime as dt

from django.utils import timezone

from league.models import Event
from league.writing import edits
from ratings.engine.recompute import recompute
from ratings.forecasts.foresight import refresh_outlook
from tests.support.leagues import make_league, upload
from tests.support.reading import amend

PACES = {"Ada Finch": 1200, "Ben Rook": 1320, "Cleo Swift": 1500, "Dev Heron": 1800}
FIRST_DAY = dt.date(2025, 4, 1)

SEASON_SO_FAR = """Date,Home,Away,Home score,Away score
2024-08-17,Alder Town,Birch United,2,0
2024-08-24,Birch United,Cedar Rovers,0,3
2024-08-31,Cedar Rovers,Alder Town,1,1
2024-09-07,Damson City,Alder Town,,
2024-09-14,Damson City,Cedar Rovers,,
2024-09-21,Damson City,Birch United,,"""


def race_rows(week, paces=PACES, course="Mill Lane"):
    day = FIRST_DAY + dt.timedelta(weeks=week)
    return [f"{day},{course},{name},{seconds // 60}:{seconds % 60:02}" for name, seconds in paces.items()]


def races_sheet(*rows):
    return "\n".join(["Date,Event,Name,Time", *rows])


def steady_league(weeks=6, slug="hills", user=None):
    league = make_league(slug=slug, home_club="", user=user)
    upload(league, races_sheet(*(row for week in range(weeks) for row in race_rows(week))))
    return still_running(league)


def still_running(league):
    amend(league, league.seasons.last(), ends=timezone.localdate() + dt.timedelta(days=60))
    return league


def schedule(league, name="Mill Lane", days_ahead=7, **details):
    date = timezone.localdate() + dt.timedelta(days=days_ahead)
    event = Event(league=league, season=league.seasons.last(), name=name, date=date, **details)
    edits.save(league, event)
    return event


def foresee(league):
    """What the worker does after a change."""
    recompute(league.pk)
    refresh_outlook(league.pk)
    league.refresh_from_db()
    return league
