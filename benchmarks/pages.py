"""Every kind of public page, API call and admin screen, with the page cache cold."""

import datetime as dt
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from benchmarks.discovery import Kind, Subjects, admin_addresses, public_addresses, subjects
from benchmarks.generated import CLUB, FEDERATION
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import REAL_LEAGUES, SLUG, Workshop, note, serve
from benchmarks.visiting import Visitor, signed_in
from tests.support.crawling import public_routes
from tests.support.holding import database_of
from tests.support.live import Organiser
from tests.support.site import Site

ROUNDS = 5
UNDER, WITHIN = 0.150, 3
LONGEST_ADDRESS = 80
# Each is part of the version of something that is kept between requests.
TIMES = {
    "league_league": ["changed_at"],
    "ratings_ratingstate": ["rated_at"],
    "ratings_storedoutlook": ["rated_at"],
    "ratings_seasonratings": ["rated_at", "snapshot_at"],
}


@dataclass(frozen=True)
class Timing:
    url: str
    first: float  # with nothing kept in memory
    usual: float

    @property
    def where(self) -> str:
        """The address as a table shows it."""
        return f"`{self.url[:LONGEST_ADDRESS]}{'…' * (len(self.url) > LONGEST_ADDRESS)}`"


def typical(*timings: Timing) -> Timing:
    first, usual = (statistics.median(map(attrgetter(name), timings)) for name in ("first", "usual"))
    return Timing(timings[0].url, first, usual)


def outdate_all(site: Site) -> None:
    """Outdates all that the site keeps, of every season. A publish outdates only some of it."""
    now = f"{dt.datetime.now(dt.UTC):%F %T.%f}"
    with database_of(site).connect() as database:
        changes = (
            f"UPDATE {table} SET {name} = '{now}';" for table, names in TIMES.items() for name in names
        )
        database.executescript(f"BEGIN IMMEDIATE; {' '.join(changes)} COMMIT;")


class Tour:
    """The addresses of a league that answer, downloads aside."""

    def __init__(self, site: Site, slug: str, *, admin: bool = False) -> None:
        self.site = site
        self.visitor = visitor = signed_in(Organiser(site)) if admin else Visitor(site.port)
        found = (admin_addresses if admin else public_addresses)(visitor, slug).items()
        self.urls = {
            kind: url for kind, url in found if not kind.is_download and visitor.uncached(url).status == 200
        }
        self._about = subjects(visitor, slug, 1 + ROUNDS)

    def time(self, kind: Kind) -> Timing:
        """A small league has no second page or earlier season, so its plain page stands in."""
        url = self.urls.get(kind) or self.urls[kind.plain]
        first = statistics.median(self._first_visit(url) for _ in range(3))
        return Timing(url, first, statistics.median(self._visit(url, each) for each in self._about[1:]))

    def confirm(self, kind: Kind, earlier: Timing) -> Timing:
        """Of hundreds of pages, one always meets a pause of the machine's. So a miss is timed twice more."""
        return typical(earlier, self.time(kind), self.time(kind))

    def _first_visit(self, url: str) -> float:
        outdate_all(self.site)
        return self._visit(url, self._about[0])

    def _visit(self, url: str, about: Subjects) -> float:
        answer = self.visitor.uncached(about.moved(url))
        # Not every event or competitor has every kind of page.
        return (answer if answer.status == 200 else self.visitor.uncached(url)).seconds


def rows(workshop: Workshop) -> Iterator[Row]:
    with workshop.generated(FEDERATION) as federation, workshop.generated(CLUB) as club:
        serve(federation)
        serve(club)
        large, small = Tour(federation, SLUG), Tour(club, SLUG)
        yield from beside_club("Federation", large, small)
        untimed = public_routes() - {kind.route for kind in large.urls}
        note(f"No address was found that answers for: {', '.join(sorted(untimed))}")

        desk = Tour(federation, SLUG, admin=True)
        kind, slowest = max(((kind, desk.time(kind)) for kind in desk.urls), key=lambda item: item[1].usual)
        work = f"Federation: slowest of {len(desk.urls)} admin screens, {slowest.where}"
        yield Row(
            work, seconds(slowest.usual), "club", seconds(Tour(club, SLUG, admin=True).time(kind).usual)
        )

        for extension in ("csv", "xlsx"):
            url = f"/{SLUG}/leaderboard/?format={extension}"
            figure, baseline = (seconds(tour.visitor.get(url).seconds) for tour in (large, small))
            yield Row(f"Federation: the whole leaderboard as {extension.upper()}", figure, "club", baseline)


def beside_club(title: str, large: Tour, club: Tour, within: float | None = WITHIN) -> Iterator[Row]:
    def row(which: str, pair: tuple[Timing, Timing]) -> Row:
        figure, baseline = (seconds(each.usual) for each in pair)
        return Row(f"{title}: {which}, {pair[0].where}", figure, "club", baseline, within=within, under=UNDER)

    # In turns, so that whatever else the machine is doing slows both alike.
    timed = {kind: (large.time(kind), club.time(kind)) for kind in large.urls}
    for kind, pair in timed.items():
        if row("", pair).result != "met" or pair[0].first >= UNDER:
            timed[kind] = large.confirm(kind, pair[0]), club.confirm(kind, pair[1])
    pairs = sorted(timed.values(), key=lambda pair: pair[0].usual / pair[1].usual)
    missed = [row("missed", pair) for pair in pairs if row("", pair).result != "met"]
    note("\n".join(map(str, missed)))
    yield Row(f"{title}: kinds of page and API call that miss, of {len(pairs)}", Amount(len(missed), ""))
    yield row("the median", pairs[len(pairs) // 2])
    yield row("the worst ratio", pairs[-1])
    yield row("the slowest", max(pairs, key=lambda pair: pair[0].usual))
    coldest, baseline = max(pairs, key=lambda pair: pair[0].first)
    work = f"{title}: the slowest first visit, {coldest.where}"
    yield Row(work, seconds(coldest.first), "club", seconds(baseline.first), under=UNDER)


def real_rows(workshop: Workshop) -> Iterator[Row]:
    if not workshop.real_data:
        return
    with workshop.real() as site:
        site.serve()
        for league in REAL_LEAGUES:
            tour = Tour(site, league.slug)
            timed = {kind: tour.time(kind) for kind in tour.urls}
            timings = [
                each if each.usual < UNDER else tour.confirm(kind, each) for kind, each in timed.items()
            ]
            usual, first = max(timings, key=attrgetter("usual")), max(timings, key=attrgetter("first"))
            work = f"{league.title}: slowest of {len(timings)} pages and calls, {usual.where}"
            yield Row(work, seconds(usual.usual), under=UNDER)
            yield Row(f"The same, on a first visit, {first.where}", seconds(first.first))
