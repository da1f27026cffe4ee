"""The tables of courses and of times on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from league.clock import clock_text
from league.models import Event, Result
from ratings.pages import formats
from ratings.pages.columns import Column, DateColumn, NumberColumn, PersonColumn, PlaceColumn, TimeColumn
from ratings.pages.components import badge, joined, under
from ratings.pages.links import anchor, is_named, name_of
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.courses import Course, Improvement, PersonalBests


def course_url(page: Page, course: Course) -> str:
    distance = f"{round(course.metres)}m" if course.metres else "unmeasured"
    return page.links.to(f"courses/{course.slug}/{distance}")


def distance_of(page: Page, course: Course) -> str:
    return page.fmt.distance(course.metres) if course.metres else ""


def time_link(page: Page, ride: Result) -> SafeString:
    """A time, over its date, which leads to the event."""
    event = ride.contest.event
    date = anchor(page.links.event(event), page.fmt.date(event.date))
    return under(clock_text(ride.seconds or 0), date)


@dataclass(frozen=True)
class CourseRow:
    course: Course
    record: Result | None


class OfCourses(Table):
    course = Column(_("Course"), "course__name", css="name main")
    metres = NumberColumn(_("Metres"), "course__metres", visible=False)

    def render_course(self, row: CourseRow | PersonalBests) -> str:
        link = anchor(course_url(self.owner, row.course), row.course.name)
        return under(link, distance_of(self.owner, row.course))


class CoursesTable(OfCourses):
    events = NumberColumn(_("{events}"), "course__events", css="wide")
    last_date = DateColumn(_("Last held"), "course__last_date", css="wide")
    holder = Column(_("Fastest"), css="name")
    record = TimeColumn(_("Record"), css="strong")

    def value_holder(self, row: CourseRow) -> str | None:
        return name_of(row.record.competitor) if row.record else None

    def render_holder(self, row: CourseRow) -> str:
        return self.links.person(row.record.competitor) if row.record else ""

    def value_record(self, row: CourseRow) -> float | None:
        return row.record.seconds if row.record else None

    def render_record(self, row: CourseRow) -> str:
        return time_link(self.owner, row.record) if row.record else ""


class PersonalBestsTable(OfCourses):
    rides = NumberColumn(_("Rides"), css="wide")
    best = TimeColumn(_("Personal best"), "best__seconds", css="strong")
    best_on = DateColumn(_("Set on"), "best__contest__event__date", visible=False)
    season_best = TimeColumn(_("Season’s best"))

    def render_best(self, row: PersonalBests) -> str:
        return time_link(self.owner, row.best)

    def value_season_best(self, row: PersonalBests) -> float | None:
        return row.season_best.seconds if row.season_best else None

    def render_season_best(self, row: PersonalBests) -> str:
        return time_link(self.owner, row.season_best) if row.season_best else ""


@dataclass(frozen=True)
class BestRow:
    place: int
    ride: Result
    event: Event
    category: str
    speed: float | None
    mark: SafeString


class BestsTable(Table):
    place = PlaceColumn("#")
    who = PersonColumn(_("{competitor}"), "ride__competitor", css="main")
    club = Column(_("{club}"), css="wide muted")
    category = Column(_("Category"), css="wide muted")
    date = DateColumn(_("Date"), "event__date")
    speed = NumberColumn(_("Speed"), decimals=1, css="wide")
    time = TimeColumn(_("Time"), "ride__seconds", css="strong")

    def heading(self, column: Any) -> str:
        return self.fmt.speed_unit if column.name == "speed" else super().heading(column)

    @cached_property
    def decimals(self) -> int:
        return formats.time_decimals(row.ride.seconds for row in self.records)

    def render_time(self, row: BestRow) -> str:
        return clock_text(row.ride.seconds or 0, self.decimals)

    def render_who(self, row: BestRow) -> str:
        return joined([self.links.person(row.ride.competitor), row.mark], " ")

    def value_club(self, row: BestRow) -> object:
        return row.ride.club if is_named(row.ride.competitor) else None

    def render_date(self, row: BestRow) -> str:
        return anchor(self.links.event(row.event), self.fmt.date(row.event.date))


@dataclass(frozen=True)
class ImprovementRow:
    improvement: Improvement
    ride: Result


class ImprovementsTable(Table):
    who = PersonColumn(_("{competitor}"), "ride__competitor", css="main")
    kind = Column(_("New best"))
    time = TimeColumn(_("Time"), "ride__seconds", css="strong")
    by = TimeColumn(_("Faster by"), "improvement__by")

    def value_kind(self, row: ImprovementRow) -> str:
        category = row.improvement.category
        return _("{} record").format(category.name) if category else str(_("PB"))

    def render_kind(self, row: ImprovementRow) -> str:
        return badge(self.value_kind(row), "gold" if row.improvement.category else "good")
