"""Courses, and the best times on them. Only rated finishes count."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from django.db.models import Count, Exists, Max, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf

from league.db import fetch_columns
from league.models import Category, Competitor, Contest, Event, League, Result
from ratings.engine.checkpoints import stored_categories
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import Bools, Floats, Ints

# Ten miles and 16.1 km are one distance.
SAME_DISTANCE = 1.005


@dataclass(unsafe_hash=True)
class Course:
    slug: str
    metres: float | None
    name: str = field(default="", compare=False)
    events: int = field(default=0, compare=False)
    last_date: dt.date = field(default=dt.date.min, compare=False)
    stated: list[float | None] = field(default_factory=list, compare=False)  # its events' distances

    def holds(self, event: Event) -> bool:
        return event.course_slug == self.slug and event.metres in self.stated


def _counted_events(league: League) -> QuerySet[Event]:
    return league.events.filter(cancelled=False, weight__gt=0)


def _finishes() -> QuerySet[Result]:
    return Result.objects.filter(rated=True, status="", seconds__isnull=False, competitor__isnull=False)


def _listed_finishes(league: League) -> QuerySet[Result]:
    # A join would look up every finisher.
    opted_out = league.competitors.filter(left=Competitor.Left.OPTED_OUT).order_by()
    return _finishes().exclude(competitor__in=opted_out)


@once_per_version(kept=64)
def find_courses(league: League, only_slug: str | None = None) -> tuple[Course, ...]:
    """Those that have been ridden, the latest first."""
    events = _counted_events(league)
    return _courses_of(events if only_slug is None else events.filter(course_slug=only_slug))


def _courses_of(events: QuerySet[Event]) -> tuple[Course, ...]:
    """Events with no distance join the course of their name, unless it has been run at several distances."""
    # Asked apart from the grouping, which would visit the results out of order and take twice as long.
    ridden = Exists(_finishes().filter(contest__event=OuterRef("pk")))
    events = events.order_by().exclude(pk__in=events.order_by().filter(~ridden))
    name = Max(Coalesce(NullIf("course", Value("")), "name"))
    groups = events.values_list("course_slug", "metres").annotate(a=name, b=Count("id"), c=Max("date"))
    by_slug: dict[str, list[Course]] = {}
    for slug, metres, called, count, last in sorted(groups, key=lambda group: group[1] or np.inf):
        known = by_slug.setdefault(slug, [])
        if not (known and (metres <= (known[-1].metres or 0) * SAME_DISTANCE if metres else len(known) == 1)):
            known.append(Course(slug, metres))
        course = known[-1]
        course.stated.append(metres)
        course.events += count
        if last >= course.last_date:
            course.name, course.last_date = called, last
    courses = [course for known in by_slug.values() for course in known]
    return tuple(sorted(courses, key=lambda course: (-course.last_date.toordinal(), course.name)))


def _by_statement(courses: Iterable[Course]) -> dict[tuple[str, float | None], Course]:
    return {(course.slug, metres): course for course in courses for metres in course.stated}


@once_per_version(kept=32)
def fastest_rides(league: League, courses: tuple[Course, ...]) -> dict[Course, Result]:
    """The outright record of each course. Of equal times, the earliest holds it."""
    course_of = _by_statement(courses)
    events = _counted_events(league).filter(course_slug__in={course.slug for course in courses})
    fastest = (
        _listed_finishes(league).filter(contest=OuterRef("pk")).order_by("seconds").values("seconds")[:1]
    )
    races = Contest.objects.filter(event__in=events.order_by()).annotate(best=Subquery(fastest))
    winning_times = fetch_columns(
        races.order_by("best", "event__date", "id"), "event__course_slug", "event__metres", "id", "best"
    )
    best: dict[Course, tuple[int, float]] = {}
    for slug, metres, contest, seconds in zip(*winning_times, strict=True):
        if seconds and (course := course_of.get((slug, metres))):
            best.setdefault(course, (contest, seconds))
    candidates = _listed_finishes(league).filter(
        contest__in=[contest for contest, _ in best.values()], seconds__in=[time for _, time in best.values()]
    )
    candidates = candidates.select_related("competitor", "contest__event").order_by("-id")
    rides = {(ride.contest_id, ride.seconds): ride for ride in candidates}
    return {course: rides[key] for course, key in best.items()}


@dataclass
class PersonalBests:
    course: Course
    best: Result
    season_best: Result | None = None
    rides: int = 0


def personal_bests(league: League, competitor: Competitor, season_id: int) -> list[PersonalBests]:
    """One rider's bests on every course that they have finished."""
    own = _finishes().filter(
        competitor=competitor, contest__event__cancelled=False, contest__event__weight__gt=0
    )
    rides = list(own.select_related("contest__event").order_by("seconds", "contest__event__date"))
    slugs = {ride.contest.event.course_slug for ride in rides}
    course_of = _by_statement(_courses_of(_counted_events(league).filter(course_slug__in=slugs)))
    bests: dict[Course, PersonalBests] = {}
    for ride in rides:
        event = ride.contest.event
        course = course_of[event.course_slug, event.metres]
        found = bests.setdefault(course, PersonalBests(course, ride))
        found.rides += 1
        if event.season_id == season_id and not found.season_best:
            found.season_best = ride
    return sorted(bests.values(), key=lambda each: (-each.rides, each.course.name))


@dataclass(frozen=True)
class Improvement:
    """A ride that beat an earlier best. `category` is set if that best was the category's record."""

    ride: int
    by: float
    category: Category | None = None


@dataclass(frozen=True)
class Rides:
    """Every finish on a course, fastest first and then earliest first. Rides are positions in the arrays."""

    events: list[Event]  # in playing order
    categories: list[Category]
    result_id: Ints
    competitor_id: Ints
    seconds: Floats
    event: Ints  # index into `events`
    season_id: Ints
    category: Ints  # index into `categories`: the rider's, in the season of the ride

    def bests(self, among: Bools) -> Ints:
        """Each rider's fastest of these rides, fastest first."""
        rides = np.flatnonzero(among)
        return rides[np.sort(np.unique(self.competitor_id[rides], return_index=True)[1])]

    def records(self) -> list[tuple[Category, int]]:
        held, first = np.unique(self.category, return_index=True)
        return [
            (self.categories[n], int(ride)) for n, ride in zip(held, first, strict=True) if self.categories
        ]

    def improvements(self, event: Event) -> list[Improvement]:
        """The records, then the personal bests, beaten at an event. A first time beats nothing."""
        when = self.events.index(event)
        earlier, today = np.flatnonzero(self.event < when)[::-1], np.flatnonzero(self.event == when).tolist()

        def beaten(groups: Ints) -> list[tuple[int, float]]:
            best = dict(zip(groups[earlier].tolist(), self.seconds[earlier].tolist(), strict=True))
            margins = [(ride, best.pop(groups[ride], 0) - float(self.seconds[ride])) for ride in today]
            return [(ride, by) for ride, by in margins if by > 0]

        records = beaten(self.category) if self.categories else []
        return [
            *(Improvement(ride, by, self.categories[self.category[ride]]) for ride, by in records),
            *(Improvement(ride, by) for ride, by in beaten(self.competitor_id)),
        ]

    def event_of(self, ride: int) -> Event:
        return self.events[int(self.event[ride])]

    def results(self, rides: Ints | list[int]) -> list[Result]:
        ids = self.result_id[rides].tolist()
        found = Result.objects.select_related("competitor", "club").in_bulk(ids)
        return [found[pk] for pk in ids]


@once_per_version(kept=16)
def course_rides(league: League, course: Course) -> Rides:
    """Riders who opted out are left off."""
    named = _counted_events(league).filter(course_slug=course.slug).order_by()
    # Asked for in order directly, SQLite would walk the league's every event to spare itself the sort.
    events = [event for event in Event.objects.filter(pk__in=named) if course.holds(event)]
    number = {event.pk: n for n, event in enumerate(events)}
    finishes = _listed_finishes(league).filter(contest__event__in=named)
    ids, riders, times, held = fetch_columns(finishes, "id", "competitor_id", "seconds", "contest__event_id")
    event, seconds = np.array([number.get(pk, -1) for pk in held], np.int64), np.array(times, float)
    order = np.lexsort((np.array(ids), event, seconds))
    order = order[event[order] >= 0]
    rider = np.array(riders, np.int64)[order]
    season = np.array([each.season_id for each in events], np.int64)[event[order]]
    categories = list(league.categories.all())
    return Rides(
        events=events,
        categories=categories,
        result_id=np.array(ids, np.int64)[order],
        competitor_id=rider,
        seconds=seconds[order],
        event=event[order],
        season_id=season,
        category=_season_categories(league, categories, rider, season),
    )


def _season_categories(league: League, categories: list[Category], rider: Ints, season: Ints) -> Ints:
    """The category that each season's standings give the rider, which is the first if none is stated."""
    category = np.zeros(len(rider), np.int64)
    for season_id, members in _category_members(league).items():
        then = np.flatnonzero(season == season_id)
        for n, each in enumerate(categories):
            if len(inside := members.get(each.slug, ())):
                found: Ints = np.take(inside, np.searchsorted(inside, rider[then]), mode="clip")
                category[then[found == rider[then]]] = n
    return category


@once_per_version(kept=8)
def _category_members(league: League) -> dict[int, dict[str, Ints]]:
    return stored_categories(league)
