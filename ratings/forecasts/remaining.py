"""What is still to come in a season, in the form that a simulation takes."""

import math
from itertools import cycle, groupby

from league.models import Event, Result, Season
from ratings.engine.loading import course_number
from ratings.methods.arrays import Contests
from ratings.methods.build import Contest, build_contests
from ratings.methods.forecasting.titles import Race
from ratings.methods.form.courses import Course
from ratings.reports.schedule import events_left, events_to_come
from ratings.reports.standings import Standings

WEEK = 7


def course_of(event: Event) -> Course:
    return Course(course_number(event.course_slug), event.metres or math.nan, event.climb)


def races_to_come(standings: Standings) -> tuple[list[Race], list[Race]]:
    """Those in the calendar, and those that are only planned: weekly, over the season's courses again."""
    scheduled = [
        Race(event.date.toordinal(), course_of(event), event.weight) for event in events_to_come(standings)
    ]
    extra = (events_left(standings) or 0) - len(scheduled)
    courses = cycle([course_of(event) for event in standings.season.events.all()[:extra]])
    latest = scheduled[-1].day if scheduled else standings.checkpoint.last_day
    return scheduled, [Race(latest + WEEK * (n + 1), next(courses)) for n in range(extra)]


def fixtures(season: Season, numbers: dict[int, int]) -> Contests:
    """Matches with two known teams and no score, postponed ones included. `numbers` are by competitor id."""
    waiting = Result.objects.filter(
        contest__event__season=season,
        contest__event__cancelled=False,
        contest__event__weight__gt=0,
        competitor__isnull=False,
        score=None,
        place=None,
        status="",
        rated=True,
    )
    about = ("id", "event", "event__date", "event__weight", "neutral", "kind")
    rows = waiting.in_playing_order().values_list("competitor", *(f"contest__{name}" for name in about))
    matches = []
    for (_, event, date, weight, neutral, kind), sides in groupby(rows, lambda row: row[1:]):
        if len(teams := [numbers[side[0]] for side in sides]) == 2:
            day = date.toordinal()
            matches.append(Contest(teams, event=event, day=day, weight=weight, neutral=neutral, kind=kind))
    return build_contests(matches)
