"""Where forecasts appear on the shared pages."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from league.models import Competitor, Event
from ratings.forecasts.foresight import FORESEEN_SHAPES
from ratings.pages.components import Section
from ratings.pages.features import Feature, TitleChances
from ratings.pages.forecasts.chances import own_chances, title_sections
from ratings.pages.forecasts.handicaps import handicaps
from ratings.pages.forecasts.rides import beat_your_prediction
from ratings.pages.forecasts.shared import find_outlook, why_missing
from ratings.pages.forecasts.times import own_time, predicted_times
from ratings.pages.links import Link, stylesheet
from ratings.pages.page import Page
from ratings.pages.routes import league_path
from ratings.pages.schedule import upcoming


def _is_timed(page: Page) -> bool:
    return page.league.preset.shape == "race"


class Forecasts(Feature):
    urls = (league_path("handicaps/", handicaps),)

    def navigation(self, page: Page) -> Iterable[Link]:
        return [Link(_("Handicaps"), page.links.to("handicaps"))] if _is_timed(page) else []

    def head(self, page: Page) -> Iterable[str]:
        if page.request.path == page.links.to("handicaps"):
            yield stylesheet("pages/forecasts.css")

    def champions_sections(self, page: Page) -> Iterable[Section]:
        return title_sections(page) if page.league.preset.shape in FORESEEN_SHAPES else ()

    def event_sections(self, page: Page, event: Event) -> Iterable[Section]:
        if not _is_timed(page) or event.cancelled:
            return ()
        to_come = upcoming(Event.objects.filter(pk=event.pk)).exists()
        if (outlook := find_outlook(page)) is None:
            return [
                Section(_("Predicted times") if to_come else _("Beat your prediction"), why_missing(None))
            ]
        build = predicted_times if to_come else beat_your_prediction
        return filter(None, [build(page, event, outlook)] if outlook.state else [])

    def person_sections(self, page: Page, competitor: Competitor) -> Iterable[Section]:
        if not _is_timed(page) or page.season.closed or not page.shows_rating(competitor.pk):
            return ()
        outlook = find_outlook(page)
        return filter(None, [own_time(page, competitor, outlook)] if outlook and outlook.state else [])

    def title_chances(self, page: Page, competitor_id: int) -> Iterable[TitleChances]:
        return own_chances(page, competitor_id) if page.league.preset.shape in FORESEEN_SHAPES else ()
