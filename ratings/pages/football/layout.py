"""How matches read on the shared pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from league.models import Competitor, Contest, Event, Result
from ratings.engine.replay import season_method
from ratings.methods.football_elo import FootballRules
from ratings.pages.components import Section, joined
from ratings.pages.exchanges import Explanation
from ratings.pages.features import Layout
from ratings.pages.football.marks import form_guide
from ratings.pages.football.matches import (
    PLAYED,
    Match,
    MatchTable,
    chances_note,
    in_order,
    load_matches,
    next_fixtures,
)
from ratings.pages.football.records import outcome
from ratings.pages.football.rounds import match_sections, round_link, round_page
from ratings.pages.football.table import front_table, table_page
from ratings.pages.football.teams import team_sections
from ratings.pages.links import Link, name_of, stylesheet
from ratings.pages.page import Page
from ratings.pages.routes import season_paths

FRONT_MATCHES = 6
HEADLINE_MATCHES = 2


class MatchLayout(Layout):
    urls = (*season_paths("table/", table_page), *season_paths("matches/", round_page))

    def navigation(self, page: Page) -> Iterator[Link]:
        yield Link(_("Table"), page.links.to("table", page.chosen_season), primary=True)
        yield Link(_("Results and fixtures"), page.links.to("matches", page.chosen_season))

    def head(self, page: Page) -> Iterable[str]:
        return [stylesheet("pages/football.css")]

    def front_sections(self, page: Page) -> Iterator[Section]:
        if table := front_table(page, FRONT_MATCHES):
            yield table
        fixtures, title = next_fixtures(page.league.events.all()), _("Next matches")
        if first := fixtures.first():
            matches = MatchTable(page, fixtures, title, name="fixtures", brief=True, per_page=FRONT_MATCHES)
            more = round_link(page, _("Fixtures"), first.event.date)
            yield Section(title, matches, note=chances_note(), more=more)

    def event_sections(self, page: Page, event: Event) -> Iterator[Section]:
        more = round_link(page, _("The whole round"), event.date)
        return match_sections(page, event.contests.all(), dated=False, more=more)

    def person_sections(self, page: Page, competitor: Competitor) -> Iterator[Section]:
        return team_sections(page, competitor)

    def why_sentences(self, page: Page, result: Result, explanation: Explanation) -> Iterator[str]:
        rules = season_method(page.season).rules
        if isinstance(rules, FootballRules) and rules.home_advantage and not result.contest.neutral:
            sentence = _("The expected score counts the home team as {:g} points stronger than its rating.")
            yield sentence.format(rules.home_advantage)

    def event_summary(self, page: Page, event: Event) -> Iterable[object]:
        played = in_order(event.contests.filter(PLAYED))
        return [
            MatchTable(page, played, _("Latest results"), dated=False, brief=True, per_page=FRONT_MATCHES)
        ]

    def headlines(self, page: Page, events: Sequence[Event]) -> list[str]:
        held: dict[int, list[Contest]] = defaultdict(list)
        for contest in Contest.objects.filter(event__in=events).only("event_id"):
            held[contest.event_id].append(contest)
        lines: dict[int, list[str]] = defaultdict(list)
        for match in load_matches([contest for each in held.values() for contest in each[:HEADLINE_MATCHES]]):
            line = f"{name_of(match.home.who)} {match.score} {name_of(match.away.who)}"
            lines[match.contest.event_id].append(line)
        for pk, contests in held.items():
            if others := len(contests[HEADLINE_MATCHES:]):
                lines[pk].append(_("and {} more").format(others))
        return [joined(lines[event.pk]) for event in events]

    def outcomes(self, page: Page, results: Sequence[Result]) -> list[str]:
        matches = load_matches([result.contest for result in results])
        return [_outcome(page, result, match) for result, match in zip(results, matches, strict=True)]


def _outcome(page: Page, result: Result, match: Match) -> str:
    at_home = result.side == 0
    own, other = (match.home, match.away) if at_home else (match.away, match.home)
    ground = _("neutral") if match.contest.neutral else _("home") if at_home else _("away")
    against = [_("v"), page.links.person(other.who), f"({ground})"]
    if own.goals is None or other.goals is None or result.status:
        return joined([result.status, *against], " ")
    return joined(
        [form_guide([outcome(own.goals, other.goals)]), f"{own.goals}–{other.goals}", *against], " "
    )
