"""The list of courses, and one course's records and best times."""

import numpy as np
from django import forms
from django.http import Http404, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clock import clock_text
from ratings.methods.arrays import Bools
from ratings.pages.components import Chips, Empty, FilterBar, Section, Tile, Tiles, badge, joined
from ratings.pages.courses.tables import BestRow, BestsTable, CourseRow, CoursesTable, course_url, distance_of
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.rows import SlicedRows
from ratings.pages.serving import shape_page
from ratings.reports.courses import Course, Rides, course_rides, fastest_rides, find_courses


@shape_page("race")
def courses_page(page: Page) -> HttpResponse:
    courses = find_courses(page.league)

    def rows(which: slice) -> list[CourseRow]:
        records = fastest_rides(page.league, courses[which])
        return [CourseRow(course, records.get(course)) for course in courses[which]]

    table = CoursesTable(page, SlicedRows(len(courses), rows), _("Courses"), per_page=25, orderable=False)
    nothing = Empty(_("No courses yet"), _("Each course appears here once it has a result."))
    return page.show(
        _("Courses"),
        [Section("", table if courses else nothing)],
        lead=_("Choose a course for its records by category, and everyone’s best time."),
    )


@shape_page("race")
def course_page(page: Page, slug: str, metres: int | None = None) -> HttpResponse:
    namesakes = find_courses(page.league, slug)
    course = next((each for each in namesakes if _has_distance(each, metres)), None)
    if course is None:
        raise Http404
    rides = course_rides(page.league, course)
    form = BestsFilter(page, rides)
    title = _("Season’s bests") if form.data.get("season") else _("Personal bests")
    table = BestsTable(
        page,
        _best_rows(page, course, rides, form.chosen()),
        f"{course.name}: {title}",
        orderable=False,
        exclude=[] if course.metres else ["speed"],
        empty_text=_("No one matches. Try clearing the filters."),
    )
    note = _("Each rider’s fastest time. Unrated rides and cancelled events do not count.")
    held = ngettext("Held once", "Held {count} times", course.events).format(count=course.events)
    return page.show(
        course.name,
        [
            *_other_distances(page, course, namesakes),
            _records(page, rides),
            Section(title, FilterBar(page, form, shown=2), table, note=note),
        ],
        eyebrow=anchor(page.links.to("courses"), _("Courses")),
        lead=joined([distance_of(page, course), held]),
    )


def _has_distance(course: Course, metres: int | None) -> bool:
    """Any distance that its events state, so that a link outlasts a new measurement."""
    return metres in [stated and round(stated) for stated in course.stated]


class BestsFilter(forms.Form):
    def __init__(self, page: Page, rides: Rides) -> None:
        super().__init__(page.request.GET)
        self.rides = rides
        ridden = set(np.unique(rides.season_id).tolist())
        self.seasons = {season.slug: season for season in reversed(page.seasons) if season.pk in ridden}
        seasons = [("", _("All time")), *((slug, season.name) for slug, season in self.seasons.items())]
        categories = [("", _("Everyone")), *((each.slug, each.name) for each in rides.categories)]
        self.fields["season"] = forms.ChoiceField(label=_("Season"), choices=seasons, required=False)
        self.fields["category"] = forms.ChoiceField(label=_("Category"), choices=categories, required=False)

    def chosen(self) -> Bools:
        rides = self.rides
        chosen = np.full(len(rides.seconds), self.is_valid())
        if season := self.cleaned_data.get("season"):
            chosen &= rides.season_id == self.seasons[season].pk
        if category := self.cleaned_data.get("category"):
            chosen &= rides.category == [each.slug for each in rides.categories].index(category)
        return chosen


def _best_rows(page: Page, course: Course, rides: Rides, chosen: Bools) -> SlicedRows:
    bests = rides.bests(chosen)
    places = np.searchsorted(rides.seconds[bests], rides.seconds[bests]) + 1
    records = {ride for _category, ride in rides.records()}
    # In a list of all time, every row would be marked.
    personal = set(rides.bests(np.ones_like(chosen)).tolist()) if page.request.GET.get("season") else set()

    def mark(ride: int) -> SafeString:
        if ride in records:
            return badge(_("Record"), "gold")
        return badge(_("PB"), "good") if ride in personal else SafeString("")

    def rows(which: slice) -> list[BestRow]:
        shown = bests[which].tolist()
        return [
            BestRow(
                place=place,
                ride=result,
                event=rides.event_of(ride),
                category=rides.categories[rides.category[ride]].name if rides.categories else "",
                speed=course.metres and page.fmt.speed(course.metres, float(rides.seconds[ride])),
                mark=mark(ride),
            )
            for ride, place, result in zip(shown, places[which].tolist(), rides.results(shown), strict=True)
        ]

    return SlicedRows(len(bests), rows)


def _records(page: Page, rides: Rides) -> Tiles:
    records = rides.records()
    tiles = []
    for (category, ride), result in zip(records, rides.results([ride for _c, ride in records]), strict=True):
        holder = page.links.person(result.competitor)
        note = joined([holder, page.fmt.date(rides.event_of(ride).date)])
        tiles.append(Tile(_("{} record").format(category.name), clock_text(result.seconds or 0), note))
    return Tiles(*tiles)


def _other_distances(page: Page, course: Course, namesakes: tuple[Course, ...]) -> list[Section]:
    if len(namesakes) < 2:
        return []
    links = [Link(distance_of(page, each) or _("Not measured"), course_url(page, each)) for each in namesakes]
    return [Section("", Chips(_("Distance"), links, course_url(page, course)), bare=True)]
