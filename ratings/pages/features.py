"""The hooks by which a shape of contest, or a feature such as forecasts, adds to the shared pages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import URLPattern, URLResolver

from league.models import Competitor, Event, Result
from ratings.pages.components import Section
from ratings.pages.exchanges import Explanation
from ratings.pages.links import Link
from ratings.pages.page import Page


class TitleChances(NamedTuple):
    by_title: Mapping[str, str]  # safe HTML
    note: str


class Feature:
    """One instance serves every request, so keep nothing on it."""

    urls: Sequence[URLPattern | URLResolver] = ()

    def navigation(self, page: Page) -> Iterable[Link]:
        """Called for every page, so it should make no query."""
        return ()

    def footer_links(self, page: Page) -> Iterable[Link]:
        return ()

    def head(self, page: Page) -> Iterable[str]:
        """Safe HTML for <head>."""
        return ()

    def front_sections(self, page: Page) -> Iterable[Section]:
        return ()

    def leaderboard_sections(self, page: Page) -> Iterable[Section]:
        return ()

    def champions_sections(self, page: Page) -> Iterable[Section]:
        return ()

    def event_sections(self, page: Page, event: Event) -> Iterable[Section]:
        """A layout's come first, and are the results."""
        return ()

    def person_sections(self, page: Page, competitor: Competitor) -> Iterable[Section]:
        """Between their chart and their results. They are never hidden, but see `page.shows_rating`."""
        return ()

    def title_chances(self, page: Page, competitor_id: int) -> Iterable[TitleChances]:
        """For the titles on the page of someone whose rating is public."""
        return ()


class Layout(Feature):
    """How one shape of contest reads."""

    lists_results = False  # true if `person_sections` has every result, in place of the shared table

    def event_summary(self, page: Page, event: Event) -> Iterable[object]:
        """The parts of the front page's card for the latest event."""
        return ()

    def why_sentences(self, page: Page, result: Result, explanation: Explanation) -> Iterable[str]:
        """What the sport adds to the story of a change of rating."""
        return ()

    def headlines(self, page: Page, events: Sequence[Event]) -> list[str]:
        """A few words on each of a page of events, such as who won, in a fixed number of queries."""
        return [""] * len(events)

    def outcomes(self, page: Page, results: Sequence[Result]) -> list[str]:
        """How each of a page of results reads in a list, such as "2nd of 31 · 3:05.2", as text or safe HTML.

        Each has its `contest`, `contest.event` and `competitor` loaded. Use a fixed number of queries.
        """
        return [result.status for result in results]
