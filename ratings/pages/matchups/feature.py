"""Offers "who would win?" to every league, and "pick fair teams" to those with line-ups."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from ratings.pages.features import Feature
from ratings.pages.links import Link, stylesheet
from ratings.pages.matchups.fair_teams import fair_teams_page
from ratings.pages.matchups.picks import TEAM_SHAPES
from ratings.pages.matchups.who_would_win import who_would_win
from ratings.pages.page import Page
from ratings.pages.routes import league_path


class MatchupFeature(Feature):
    urls = (league_path("who-would-win/", who_would_win), league_path("fair-teams/", fair_teams_page))

    def navigation(self, page: Page) -> Iterator[Link]:
        yield Link(_("Who would win?"), page.links.to("who-would-win"))
        if page.league.preset.shape in TEAM_SHAPES:
            yield Link(_("Pick fair teams"), page.links.to("fair-teams"))

    def head(self, page: Page) -> Iterable[str]:
        is_ours = any(link.url == page.request.path for link in self.navigation(page))
        return [stylesheet("pages/matchups.css")] if is_ours else []
