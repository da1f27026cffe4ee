"""A league's front page: who leads, what just happened, and what is next."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from league.models import Event
from ratings.pages.champions import summary, title_status
from ratings.pages.components import Item, Items, Section, Tile, Tiles, badge, joined, no_results
from ratings.pages.formats import ordinal
from ratings.pages.leaderboard.table import LeaderboardTable
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.schedule import event_item, upcoming
from ratings.pages.serving import league_page
from ratings.reports.titles import Title, season_titles

TOP = 10
RISERS, FALLERS = 3, 2
NEXT_EVENTS = 3


@league_page
def front_page(page: Page) -> HttpResponse:
    if not page.seasons or not page.standings.checkpoint.events:
        return page.show(page.league.name, filter(None, [no_results(page), _coming_up(page)]))
    standings, name = page.standings, page.season.name
    titles = season_titles(standings)
    leaders = [_leader(page, title) for title in titles if title.holders]
    latest = page.league.events.filter(pk=standings.checkpoint.last_event).first()
    cards = [_latest(page, latest) if latest else None, _movers(page), _coming_up(page)]
    return page.show(
        page.league.name,
        [
            Tiles(*leaders, *(_counts(page) if len(leaders) < 3 else ())),
            *filter(None, cards[:2]),
            _top(page),
            *filter(None, cards[2:]),
            *page.gather("front_sections"),
        ],
        template="pages/front.html",
        heading=_("Season {}").format(name) if name[:1].isdigit() else name,
        lead=_("With results to {}").format(page.fmt.date(standings.date)),
        description=summary(titles),
    )


def _top(page: Page) -> Section:
    """Once enough have qualified, only they are shown: a single fast ride can top the whole list."""
    standings, title, note = page.standings, _("Leaderboard"), ""
    qualified = standings.where(standings.eligible)
    if TOP // 2 <= len(qualified) < len(standings):
        standings, title = qualified, _("Eligible for a title")
        note = page.say(_("Those who have completed {n} or more {events}."), n=page.season.min_events)
    unused = ["category", "career_events", *(["eligibility"] if note else [])]
    table = LeaderboardTable(page, standings, brief=True, per_page=TOP, exclude=unused)
    return Section(title, table, note=note, more=Link(_("Everyone"), page.links.to("leaderboard")))


def _counts(page: Page) -> list[Tile]:
    standings = page.standings
    return [
        Tile(page.words.events, f"{standings.checkpoint.events:,}", _("this season")),
        Tile(page.words.competitors, f"{len(standings):,}", _("on the list")),
    ]


def _leader(page: Page, title: Title) -> Tile:
    first, *others = title.holders
    names = joined([page.links.person(first), others and _("and {} more").format(len(others))], " ")
    if len(others) == 1:
        names = joined(map(page.links.person, title.holders), ", ")
    rating = page.shows_rating(first.competitor_id) and page.fmt.rating(first.rating)
    status = badge(title_status(title), "gold" if title.decided else "accent")
    return Tile(anchor(page.links.to("champions"), title.name), names, joined([status, rating], " "))


def _latest(page: Page, event: Event) -> Section:
    return Section(
        _("Latest: {}").format(event.name),
        *page.layout.event_summary(page, event),
        note=page.fmt.date(event.date),
        more=Link(_("Results"), page.links.event(event)),
        half=True,
    )


def _movers(page: Page) -> Section | None:
    standings, tally = page.standings, page.standings.tally
    took_part = tally.last_event == standings.checkpoint.last_event
    risers = standings.showing(took_part & (tally.change > 0)).sorted_by(tally.change, descending=True)[
        :RISERS
    ]
    fallers = standings.showing(took_part & (tally.change < 0)).sorted_by(tally.change)[:FALLERS]
    items = [
        Item(
            page.links.person(row),
            page.fmt.change(row.change or 0),
            _("now {rating}, {rank} overall").format(
                rating=page.fmt.rating(row.rating), rank=ordinal(row.rank)
            ),
        )
        for row in [*risers, *reversed(fallers)]
    ]
    more = Link(_("All changes"), page.links.to("leaderboard", sort="-change"))
    return Section(_("Biggest movers"), Items(items), more=more, half=True) if items else None


def _coming_up(page: Page) -> Section | None:
    events = list(upcoming(page.league.events.select_related("season"))[:NEXT_EVENTS])
    if not events:
        return None
    items = [
        event_item(page, event, badge(_("Cancelled"), "bad") if event.cancelled else "") for event in events
    ]
    more = Link(page.say(_("All {events}")), page.links.to("events", events[0].season))
    return Section(_("Coming up"), Items(items), more=more, half=True, anchor="next")
