"""Counts the queries behind addresses, as the first visit after a change makes them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.models import League
from tests.support.leagues import race


def assert_queries_do_not_grow(client, hills, urls):
    # A league's only season is found without a query.
    race(hills, "2023-06-06", "Ada Finch,3:30", "Ben Rook,3:40", event="Mill Lane")
    before = cold_queries(client, urls)
    _grow(hills)
    after = cold_queries(client, urls)
    assert after == before, (before, after)


def cold_queries(client, urls):
    counts = {}
    for url in urls:
        client.get(url)
        # Only the stored ratings are remembered across this.
        League.objects.update(changed_at=timezone.now())
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200, url
        counts[url] = len(queries)
    return counts


def _grow(league):
    """Adds riders, clubs, courses, events and an earlier season to the `hills` league."""
    riders = [
        f"{first} {last}" for first in ("Gil", "Hana", "Ivo", "Jude") for last in ("Kite", "Swift", "Crane")
    ]
    for n, date in enumerate(["2024-06-04", "2025-04-01", "2025-05-20", "2025-05-27", "2025-06-03"]):
        rows = [f"{name},4:{10 + n + k},{name.split()[1]} Velo,Open" for k, name in enumerate(riders)]
        event = ["Quarry Bank", "Mill Lane", "Long Drag"][n % 3]
        race(league, date, f"Ada Finch,3:0{n + 1},Fellside Wheelers,Women", *rows, event=event)
