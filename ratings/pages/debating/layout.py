"""Plugs debating into the shared pages."""

from collections.abc import Iterable, Sequence

from league.models import Competitor, Contest, Event, Result
from ratings.pages.components import Section
from ratings.pages.debating import (
    finals,
    institutions,
    menu,
    number_ones,
    records,
    representation,
    speaker,
    tournament,
)
from ratings.pages.debating.rooms import load_rooms
from ratings.pages.features import Layout
from ratings.pages.links import Link, stylesheet
from ratings.pages.page import Page
from ratings.pages.routes import league_path, season_paths


class DebatingLayout(Layout):
    lists_results = True
    urls = (
        *season_paths("institutions/", institutions.institutions),
        *season_paths("representation/", representation.representation),
        league_path("number-ones/", number_ones.number_ones),
        league_path("strongest-tournaments/", records.strongest_tournaments),
        league_path("best-performances/", records.best_performances),
    )

    def navigation(self, page: Page) -> Iterable[Link]:
        return menu.comparison_links(page).values()

    def front_sections(self, page: Page) -> Iterable[Section]:
        return [menu.lists_section(page)] if page.seasons else []

    def leaderboard_sections(self, page: Page) -> Iterable[Section]:
        return self.front_sections(page)

    def headlines(self, page: Page, events: Sequence[Event]) -> list[str]:
        return finals.headlines(page, events)

    def head(self, page: Page) -> Iterable[str]:
        return [stylesheet("pages/debating.css")]

    def event_summary(self, page: Page, event: Event) -> Iterable[object]:
        return finals.tournament_summary(page, event)

    def event_sections(self, page: Page, event: Event) -> Iterable[Section]:
        return tournament.tournament_sections(page, event)

    def person_sections(self, page: Page, competitor: Competitor) -> Iterable[Section]:
        return speaker.speaker_sections(page, competitor)

    def outcomes(self, page: Page, results: Sequence[Result]) -> list[str]:
        rooms = load_rooms(
            page.league, Contest.objects.filter(pk__in={result.contest_id for result in results})
        )
        said = {
            each.result_id: " · ".join(filter(None, [room.outcome(team), team.position]))
            for room in rooms
            for team in room.teams
            for each in team.speakers
        }
        return [said.get(result.pk, result.status) for result in results]
