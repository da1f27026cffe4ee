"""Counts the queries behind addresses, with nothing remembered from an earlier request."""

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings import checkpoints, courses, points
from tests.support.leagues import race


def cold_queries(client, urls):
    counts = {}
    for url in urls:
        cache.clear()
        for remembered in (checkpoints._load, courses._load_rides, points._season_scores):
            remembered.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200, url
        counts[url] = len(queries)
    return counts


def grow(league):
    """Adds riders, clubs, courses, events and an earlier season to the `hills` league."""
    riders = [
        f"{first} {last}" for first in ("Gil", "Hana", "Ivo", "Jude") for last in ("Kite", "Swift", "Crane")
    ]
    for n, date in enumerate(["2024-06-04", "2025-04-01", "2025-05-20", "2025-05-27", "2025-06-03"]):
        rows = [f"{name},4:{10 + n + k},{name.split()[1]} Velo,Open" for k, name in enumerate(riders)]
        event = ["Quarry Bank", "Mill Lane", "Long Drag"][n % 3]
        race(league, date, f"Ada Finch,3:0{n + 1},Fellside Wheelers,Women", *rows, event=event)
