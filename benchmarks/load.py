"""Fifty visitors read a real site on loopback while an organiser uploads one race after another.

Run `python -m benchmarks.load`. It starts its own sites, on SQLite alone and on PostgreSQL with a worker.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tests.support.live import Race, Visitors, assert_settles_on, open_league
from tests.support.services import Postgres, Redis
from tests.support.site import Site

PAGES = (
    "/",
    "/hills/",
    "/hills/leaderboard/",
    "/hills/champions/",
    "/hills/events/",
    "/hills/profiles/ada-finch/",
    "/api/leagues/hills/standings",
)
MOST_REQUESTS = 200_000


@dataclass(frozen=True)
class Load:
    readers: int
    uploads: int
    requests: int
    seconds: float
    median_ms: float
    p99_ms: float
    failed: int  # any answer but 200, or none
    locked: int  # “database is locked” in any log
    half_updated: int

    def __str__(self) -> str:
        return (
            f"{self.readers} readers, {self.uploads} uploads, {self.requests:,} requests in "
            f"{self.seconds:.0f} s ({self.requests / self.seconds:,.0f} a second); "
            f"median {self.median_ms:.0f} ms, 99th percentile {self.p99_ms:.0f} ms; {self.failed} failed, "
            f"{self.locked} locked, {self.half_updated} half updated"
        )


def load_run(site: Site, *, uploads: int = 30, readers: int = 50, seconds: float = 120) -> Load:
    """Starts `site`. No upload begins after `seconds`."""
    organiser, races = open_league(site), [Race(0)]
    if "REDIS_URL" in site.env:
        site.worker()
    site.wait_until_rated()
    started = time.perf_counter()
    with Visitors(site, readers, pages=PAGES, fresh=False, most=MOST_REQUESTS, pause=0) as visitors:
        while len(races) <= uploads and time.perf_counter() - started < seconds:
            races.append(Race(len(races), guests=15))
            organiser.publish(races[-1])
            visitors.look()
        elapsed = time.perf_counter() - started
    assert_settles_on(site, races)
    percentiles = statistics.quantiles(visitors.waits, n=100)
    return Load(
        readers=readers,
        uploads=len(races) - 1,
        requests=visitors.statuses.total(),
        seconds=elapsed,
        median_ms=1000 * percentiles[49],
        p99_ms=1000 * percentiles[98],
        failed=visitors.statuses.total() - visitors.statuses[200],
        locked=sum(process.log.count("database is locked") for process in site.processes),
        half_updated=len(visitors.half_updated(races)),
    )


def figures() -> Iterator[tuple[str, Load]]:
    yield "SQLite", _on_own_site()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stack.callback((postgres := Postgres()).remove)
        stack.callback((redis := Redis(Path(folder))).kill)
        yield "PostgreSQL and Redis", _on_own_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)


def _on_own_site(**variables: str) -> Load:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), LEAGUE_SWEEP_SECONDS="30", **variables)
        try:
            return load_run(site)
        finally:
            site.kill()


if __name__ == "__main__":
    for name, load in figures():
        print(f"{name}: {load}")
