"""Every kind of public page, API call and admin screen, with the page cache cold."""

import datetime as dt
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from benchmarks.discovery import Addresses, Kind, Subjects, admin_addresses, public_addresses, subjects
from benchmarks.generated import CLUB, FEDERATION, Size
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import REAL_LEAGUES, SLUG, Workshop, note, settle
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


Timings = dict[Kind, Timing]


def outdate_all(site: Site) -> None:
    """Outdates all that the site keeps, of every season. A publish outdates only some of it."""
    now = f"{dt.datetime.now(dt.UTC):%F %T.%f}"
    with database_of(site).connect() as database:
        changes = (
            f"UPDATE {table} SET {name} = '{now}';" for table, names in TIMES.items() for name in names
        )
        database.executescript(f"BEGIN IMMEDIATE; {' '.join(changes)} COMMIT;")


def time_pages(site: Site, slug: str, visitor: Visitor, addresses: Addresses) -> Timings:
    """Those that answer, downloads aside."""
    urls = {kind: url for kind, url in addresses.items() if not kind.is_download}
    urls = {kind: url for kind, url in urls.items() if visitor.uncached(url).status == 200}
    about = subjects(visitor, slug, 1 + ROUNDS)

    def visit(url: str, each: Subjects) -> float:
        answer = visitor.uncached(each.moved(url))
        # Not every event or competitor has every kind of page.
        return (answer if answer.status == 200 else visitor.uncached(url)).seconds

    def first_visit(url: str) -> float:
        outdate_all(site)
        return visit(url, about[0])

    def timing(url: str) -> Timing:
        first = statistics.median(first_visit(url) for _ in range(3))
        return Timing(url, first, statistics.median(visit(url, each) for each in about[1:]))

    return {kind: timing(url) for kind, url in urls.items()}


@dataclass(frozen=True)
class Survey:
    public: Timings
    admin: Timings
    downloads: dict[str, float]


def survey(workshop: Workshop, size: Size) -> Survey:
    with workshop.generated(size) as site:
        site.serve()
        settle(site)
        visitor, organiser = Visitor(site.port), signed_in(Organiser(site))
        return Survey(
            time_pages(site, SLUG, visitor, public_addresses(visitor, SLUG)),
            time_pages(site, SLUG, organiser, admin_addresses(organiser, SLUG)),
            {each: visitor.get(f"/{SLUG}/leaderboard/?format={each}").seconds for each in ("csv", "xlsx")},
        )


def rows(workshop: Workshop) -> Iterator[Row]:
    club, federation = survey(workshop, CLUB), survey(workshop, FEDERATION)
    yield from beside_club("Federation", federation.public, club.public)
    untimed = public_routes() - {kind.route for kind in federation.public}
    note(f"No address was found that answers for: {', '.join(sorted(untimed))}")
    kind, slowest = max(federation.admin.items(), key=lambda item: item[1].usual)
    work = f"Federation: slowest of {len(federation.admin)} admin screens, {slowest.where}"
    yield Row(work, seconds(slowest.usual), "club", seconds(_same(club.admin, kind).usual))
    for extension, taken in federation.downloads.items():
        work = f"Federation: the whole leaderboard as {extension.upper()}"
        yield Row(work, seconds(taken), "club", seconds(club.downloads[extension]))


def beside_club(title: str, timings: Timings, club: Timings, within: float | None = WITHIN) -> Iterator[Row]:
    def row(which: str, kind: Kind) -> Row:
        figure, baseline = seconds(timings[kind].usual), seconds(_same(club, kind).usual)
        work = f"{title}: {which}, {timings[kind].where}"
        return Row(work, figure, "club", baseline, within=within, under=UNDER)

    by_ratio = sorted(timings, key=lambda kind: row("", kind).ratio or 0)
    missed = [row("missed", kind) for kind in by_ratio if row("", kind).result != "met"]
    note("\n".join(map(str, missed)))
    yield Row(f"{title}: kinds of page and API call that miss, of {len(timings)}", Amount(len(missed), ""))
    yield row("the median", by_ratio[len(by_ratio) // 2])
    yield row("the worst ratio", by_ratio[-1])
    yield row("the slowest", max(timings, key=lambda kind: timings[kind].usual))
    kind, coldest = max(timings.items(), key=lambda item: item[1].first)
    work = f"{title}: the slowest first visit, {coldest.where}"
    yield Row(work, seconds(coldest.first), "club", seconds(_same(club, kind).first), under=UNDER)


def _same(timings: Timings, kind: Kind) -> Timing:
    """A small league has no second page or earlier season, so its plain page stands in."""
    return timings.get(kind) or timings[kind.plain]


def real_rows(workshop: Workshop) -> Iterator[Row]:
    if not workshop.real_data:
        return
    with workshop.real() as site:
        site.serve()
        visitor = Visitor(site.port)
        for league in REAL_LEAGUES:
            timings = time_pages(site, league.slug, visitor, public_addresses(visitor, league.slug)).values()
            usual, first = max(timings, key=attrgetter("usual")), max(timings, key=attrgetter("first"))
            work = f"{league.title}: slowest of {len(timings)} pages and calls, {usual.where}"
            yield Row(work, seconds(usual.usual), under=UNDER)
            yield Row(f"The same, on a first visit, {first.where}", seconds(first.first))
