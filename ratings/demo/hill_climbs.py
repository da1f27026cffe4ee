"""A club's hill-climb series: three seasons of 16 events."""

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from league.importing.draft import DraftContest, DraftEvent, DraftResult
from ratings.demo.calendar import season_dates
from ratings.demo.names import MEN, WOMEN, Names

HOME_CLUB = "Highmoor Wheelers"
_GUEST_CLUBS = ("Millrace CC", "Three Tarns RT", "Cinder Lane Velo", "")
# Metres, and the seconds that a typical rider takes.
_COURSES = {
    "Kiln Bank": (1150, 245),
    "The Drovers' Road": (3900, 720),
    "Chapel Brow": (640, 128),
    "Windle Edge": (2500, 505),
    "Peat Pits": (1700, 372),
    "Old Toll Rise": (5200, 905),
    "Shepherd's Steps": (900, 214),
    "Beacon Fell": (3100, 640),
}


@dataclass
class Rider:
    name: str
    club: str
    category: str
    slowness: float  # the logarithm of their time over a typical rider's
    stamina: float  # how much better they go on a long hill
    keenness: float


def hill_climb_events(random: Random, today: dt.date) -> Iterator[DraftEvent]:
    names = Names(random)
    riders = [_rider(random, names, number) for number in range(48)]
    for season, dates in season_dates(today, weekday=6, count=16, to_come=3).items():
        for date, (course, (metres, seconds)) in zip(dates, [*_COURSES.items()] * 2, strict=True):
            event = DraftEvent(course, date, season=season, start_time=dt.time(10), metres=metres, climb=True)
            if date < today:
                event.contests = [_race(random, riders, seconds * random.gauss(1, 0.015))]
            yield event
        riders = random.sample(riders, 43) + [_rider(random, names, number) for number in range(5)]
        for rider in riders:
            rider.slowness += random.gauss(0, 0.03)


def _rider(random: Random, names: Names, number: int) -> Rider:
    woman = number % 3 == 0
    return Rider(
        name=names.person(WOMEN if woman else MEN),
        club=HOME_CLUB if number % 5 < 3 else random.choice(_GUEST_CLUBS),
        category="Women" if woman else "Open",
        slowness=random.gauss(0.05 if woman else -0.04, 0.07),
        stamina=random.gauss(0, 0.02),
        keenness=random.choice((0.15, 0.4, 0.55, 0.7, 0.85)),
    )


def _race(random: Random, riders: list[Rider], typical_seconds: float) -> DraftContest:
    race = DraftContest()
    for rider in riders:
        rider.slowness += random.gauss(0, 0.005)
        if random.random() < rider.keenness:
            effort = rider.slowness - rider.stamina * math.log(typical_seconds / 400) + random.gauss(0, 0.025)
            status = random.choices(("", "DNF", "DNS"), (97, 1, 2))[0]
            race.results.append(
                DraftResult(
                    "",
                    rider.name,
                    len(race.results),
                    status=status,
                    seconds=None if status else round(typical_seconds * math.exp(effort), 1),
                    club=rider.club,
                    categories=(rider.category,),
                )
            )
    return race
