"""A season's champions, and the roll of honour."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Season
from ratings.methods.arrays import Bools
from ratings.pages.columns import Column, PersonColumn, RatingColumn
from ratings.pages.components import Empty, Item, Items, Section, badge, joined, no_results, under
from ratings.pages.leaderboard.table import needs_more
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.pages.tables import Table
from ratings.reports.schedule import events_left
from ratings.reports.standings import Standings
from ratings.reports.titles import Placing, Title, divisions, recorded_titles, season_titles

MAX_NAMES = 8  # early in a season, half the field can be level
HOPEFULS = 3


def title_status(title: Title) -> str:
    count = len(title.holders)
    if not count:
        return _("Vacant") if title.decided else _("No one eligible yet")
    if title.decided:
        return _("Champion") if count == 1 else _("Joint champions")
    return _("Leading") if count == 1 else _("Joint leaders")


def placing_item(page: Page, placing: Placing) -> Item:
    shown = page.shows_rating(placing.competitor_id)
    events = f"{placing.events} {page.words.event if placing.events == 1 else page.words.events}"
    rating = page.fmt.rating(placing.rating) if shown else ""
    return Item(page.links.person(placing), rating, joined([placing.club, events]), placing.place)


def can_qualify(standings: Standings, left: int | None) -> Bools:
    """Eligible now, or able to be with `left` events to go."""
    return (
        standings.tally.events + (standings.season.min_events if left is None else left)
        >= standings.season.min_events
    )


def _hopefuls(page: Page, running: Bools) -> Items | None:
    standings = page.standings
    rows = standings.showing(running & ~standings.eligible)[:HOPEFULS]
    items = [Item(page.links.person(row), page.fmt.rating(row.rating), needs_more(row)) for row in rows]
    return Items(items) if items else None


def _title_card(page: Page, title: Title, hopefuls: Items | None) -> str:
    runners_up = [placing_item(page, each) for each in title.runners_up[:MAX_NAMES]]
    return page.fragment(
        "pages/parts/title.html",
        title=title,
        status=title_status(title),
        holders=[placing_item(page, each) for each in title.holders[:MAX_NAMES]],
        more_holders=len(title.holders[MAX_NAMES:]),
        runners_up=Items(runners_up) if runners_up else None,
        hopefuls=hopefuls,
    )


@league_page
def champions(page: Page) -> HttpResponse:
    if not page.seasons or not (page.standings.checkpoint.events or page.season.closed):
        return page.show(_("Champions"), [no_results(page)], seasonal="champions")
    standings, season = page.standings, page.season
    titles, left = season_titles(standings), events_left(standings)
    possible = can_qualify(standings, left)
    hopefuls = (
        {} if season.closed else {name: _hopefuls(page, m & possible) for name, m in divisions(standings)}
    )
    cards = [_title_card(page, title, hopefuls.get(title.name)) for title in titles]
    return page.show(
        (_("Champions of {}") if season.closed else _("Leading in {}")).format(season.name),
        [page.fragment("pages/parts/titles.html", cards=cards), *page.gather("champions_sections")],
        template="pages/champions.html",
        lead=_progress(page, left),
        description=summary(titles),
        race_url=page.links.to("title-race", page.chosen_season),
        seasonal="champions",
    )


def summary(titles: Sequence[Title]) -> str:
    return " · ".join(
        f"{title.name}: {', '.join(each.name for each in title.holders[:3])}"
        for title in titles
        if title.holders
    )


def _progress(page: Page, left: int | None) -> str:
    season = page.season
    sentences = [
        _("The season is over.") if season.closed else _("Titles go by rating when the season closes.")
    ]
    if left:
        to_go = ngettext("There is {n} {event} to go.", "There are {n} {events} to go.", left)
        sentences.append(page.say(to_go, n=left))
    if season.min_events > 1:
        sentences.append(page.say(_("A title takes {n} completed {events}."), n=season.min_events))
    return " ".join(sentences)


@dataclass(frozen=True)
class Honour:
    season: Season
    title: str
    champion: Placing | None
    rating: float | None


class HonourTable(Table):
    season = Column(gettext_lazy("Season"), css="nowrap")
    title = Column(gettext_lazy("Title"))
    champion = PersonColumn(gettext_lazy("Champion"))
    club = Column(gettext_lazy("{club}"), css="wide muted")
    rating = RatingColumn(gettext_lazy("Rating"), css="wide")

    def value_club(self, row: Honour) -> object:
        return row.champion and row.champion.club

    def render_season(self, row: Honour) -> str:
        return anchor(self.links.to("champions", row.season), row.season.name)

    def render_champion(self, row: Honour) -> str:
        if row.champion is None:
            return badge(_("Vacant"))
        return under(self.links.person(row.champion), row.champion.club, "narrow")


@league_page
def honours(page: Page) -> HttpResponse:
    closed = [season for season in reversed(page.seasons) if season.closed]
    titles = recorded_titles(closed)
    rows = [
        Honour(
            season,
            title.name,
            who,
            who.rating if who and page.shows_rating(who.competitor_id, season) else None,
        )
        for season in closed
        for title in titles[season.pk]
        for who in title.holders or (None,)
    ]
    if not rows:
        text = _("Champions are recorded here when an organiser closes a season.")
        empty = Empty(_("No champions yet"), text, Link(_("See who is leading"), page.links.to("champions")))
        return page.show(_("Roll of honour"), [Section("", empty)])
    has_clubs = any(row.champion and row.champion.club for row in rows)
    table = HonourTable(page, rows, _("Roll of honour"), per_page=100, exclude=() if has_clubs else ["club"])
    return page.show(
        _("Roll of honour"),
        [Section("", table), *_most_titles(page, rows)],
        lead=_("Every champion, season by season."),
    )


def _most_titles(page: Page, rows: Sequence[Honour]) -> list[Section]:
    people = {row.champion.competitor_id: row.champion for row in rows if row.champion}
    counts = Counter(row.champion.competitor_id for row in rows if row.champion)
    items = [Item(page.links.person(people[pk]), count) for pk, count in counts.most_common(10) if count > 1]
    return [Section(_("Most titles"), Items(items), half=True)] if items else []
