"""What must hold at every public address. A new URL pattern fails here until something links to it."""

import gzip
from functools import cache
from random import Random

from django.utils import timezone

from league.importing.draft import Draft
from league.models import Result
from league.planning.plan import plan_draft
from league.writing.publishing import publish
from ratings.demo.debating import debating_events
from ratings.demo.football import football_events
from ratings.demo.games import games_events
from ratings.demo.hill_climbs import hill_climb_events
from ratings.reports.titles import close_season
from tests.support.accessibility import check_accessible
from tests.support.crawling import api_addresses, kind_of, one_of_each_kind, public_routes, route_of
from tests.support.forecasting import foresee
from tests.support.leagues import make_league
from tests.support.queries import cold_queries
from tests.support.reading import amend

DEMOS = {
    "hill-climb": hill_climb_events,
    "debating": debating_events,
    "football": football_events,
    "games": games_events,
}
# These read no league's results.
FIXED = {"<slug:league>/logo.png", "^health/?$"}


def add(league, events):
    publish(plan_draft(league, Draft(events=events), assume=True))


def begin(sport):
    """A league with a closed season and the ends of an open one, and the events in between."""
    league, today = make_league(sport, sport), timezone.localdate()
    events = list(DEMOS[sport](Random(sport), today))
    for event in events:
        if event.name == "Kiln Bank":
            event.metres = None
    old = [event for event in events if event.season == events[len(events) // 2].season]
    new = [event for event in events if event.season == events[-1].season]
    held = sum(event.date < today for event in new)
    add(league, [*old[:5], new[0], *new[held - 1 :]])
    amend(league, league.seasons.last(), min_events=1)
    close_season(league.seasons.first())
    return foresee(league), new[1 : held - 1]


def addresses(client, league):
    result = (
        Result.objects.filter(contest__event__league=league, step__isnull=False).in_playing_order().last()
    )
    who, rival = result.competitor, result.contest.results.exclude(side=result.side).first().competitor
    values = {
        "league": [league.slug],
        "season": [],
        "event": [result.contest.event.slug],
        "competitor": [who.slug],
        "result": [result.pk],
    }
    chosen = [
        f"/{league.slug}/profiles/{who.slug}/",
        f"/{league.slug}/compare/?who={who.slug}&who={rival.slug}",
        f"/{league.slug}/who-would-win/?side={who.slug}&side={rival.slug}",
        f"/api/leagues/{league.slug}/chances?side={who.slug}&side={rival.slug}",
        f"/{league.slug}/events/{result.contest.event.slug}/",
    ]
    return one_of_each_kind(
        client, [*chosen, f"/{league.slug}/", "/search/?q=e", *api_addresses(client, values, [])], league
    )


def assert_every_route(urls):
    missed = {kind_of(route) for route in public_routes() - FIXED} - {kind_of(route_of(url)) for url in urls}
    assert not missed, f"Link to these, or give the leagues here what they need: {sorted(missed)}"


def test_query_counts_do_not_grow_at_any_address(client, db):
    visited = []
    for sport in DEMOS:
        league, rest = begin(sport)
        urls = addresses(client, league)
        before = cold_queries(client, urls)
        add(league, rest)
        foresee(league)
        after = cold_queries(client, urls)
        assert {url: (before[url], count) for url, count in after.items() if count > before[url]} == {}
        visited += urls
    assert_every_route(visited)


def test_every_page_is_accessible_light_and_self_contained(page, client, live_server):
    by_kind = {}
    for sport in DEMOS:
        by_kind = {kind_of(route_of(url)): url for url in addresses(client, begin(sport)[0])} | by_kind
    assert_every_route(by_kind.values())

    requested = []
    page.on("request", lambda request: requested.append(request.url))

    @cache
    def weight(url):
        return len(gzip.compress(page.request.get(url).body()))

    for url in by_kind.values():
        if "text/html" not in client.get(url).get("Content-Type", ""):
            continue
        requested.clear()
        check_accessible(page, url)
        assert [each for each in requested if not each.startswith(live_server.url)] == [], url
        charts = page.locator(".chart").count()
        assert any("plotly" in each for each in requested) == bool(charts), url
        assert page.locator(".chart + details table").count() == charts, url
        assert charts or sum(map(weight, set(requested))) < 100_000, url
