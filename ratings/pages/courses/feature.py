"""What courses add to the other pages."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.models import Competitor, Event
from ratings.pages.components import Section
from ratings.pages.courses.tables import ImprovementRow, ImprovementsTable, PersonalBestsTable, course_url
from ratings.pages.courses.views import course_page, courses_page
from ratings.pages.features import Feature
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.routes import league_path
from ratings.reports.courses import course_rides, find_courses, personal_bests


def _has_courses(page: Page) -> bool:
    return "seconds" in page.league.preset.outcomes


class Courses(Feature):
    urls = [
        league_path("courses/", courses_page),
        league_path("courses/<slug:slug>/<int:metres>m/", course_page),
        league_path("courses/<slug:slug>/unmeasured/", course_page),
    ]

    def navigation(self, page: Page) -> Iterator[Link]:
        if _has_courses(page):
            yield Link(_("Courses"), page.links.to("courses"), primary=True)

    def person_sections(self, page: Page, competitor: Competitor) -> Iterator[Section]:
        if (
            _has_courses(page)
            and page.seasons
            and (bests := personal_bests(page.league, competitor, page.season.pk))
        ):
            title = _("Personal bests")
            table = PersonalBestsTable(page, bests, f"{competitor.name}: {title}", name="bests", per_page=10)
            yield Section(title, table, note=_("Season’s bests are for {}.").format(page.season.name))

    def event_sections(self, page: Page, event: Event) -> Iterator[Section]:
        courses = find_courses(page.league, event.course_slug) if _has_courses(page) else ()
        course = next((each for each in courses if each.holds(event)), None)
        if course is None:
            return
        rides = course_rides(page.league, course)
        improvements = rides.improvements(event) if event in rides.events else []
        more = Link(_("Course records"), course_url(page, course))
        if not improvements:
            text = _("No earlier best on this course was beaten here.")
            if event not in rides.events[1:]:
                text = _("See its records and everyone’s best time.")
            yield Section(_("This course"), text, more=more)
            return
        results = rides.results([each.ride for each in improvements])
        rows = [ImprovementRow(each, result) for each, result in zip(improvements, results, strict=True)]
        title = _("Records and personal bests")
        table = ImprovementsTable(page, rows, f"{event.name}: {title}", name="bests", per_page=10)
        yield Section(title, table, more=more, note=_("Each beat the best time set before this event."))
