"""The pages of a large league of each other sport, beside those of a small one."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass

from benchmarks.generated import Generator, Size
from benchmarks.generated_sports import Debates, Football, Games
from benchmarks.pages import WITHIN, Tour, beside_club
from benchmarks.report import Row
from benchmarks.sites import Workshop, as_file, command, serve
from tests.support.site import Site


@dataclass(frozen=True)
class Sport:
    title: str
    key: str
    generator: type[Generator]
    small: Size
    large: Size
    within: float | None = WITHIN

    def site(self, workshop: Workshop, size: Size) -> AbstractContextManager[Site]:
        def fill(site: Site) -> None:
            options = ("--league", self.key, "--sport", self.key, "--yes")
            for sheet in self.generator(size).seasons():
                command(site, "import_results", as_file(site, sheet), *options)

        return workshop.filled(size.name, fill)


SPORTS = (
    Sport(
        "A debating circuit",
        "debating",
        Debates,
        Size("society", riders=200, seasons=1, events=6, field=80),
        Size("circuit", riders=50_000, seasons=10, events=120, field=80),
    ),
    Sport(
        "A games ladder",
        "games",
        Games,
        Size("games-club", riders=60, seasons=1, events=16, field=16),
        Size("games-ladder", riders=50_000, seasons=10, events=500, field=16),
    ),
    Sport(
        "A century of football",
        "football",
        Football,
        Size("division", riders=20, seasons=1, events=40, field=20),
        Size("century", riders=80, seasons=100, events=40, field=20),
        within=None,  # a team's page shows its whole history, which is a hundred times as long
    ),
)


def rows(workshop: Workshop) -> Iterator[Row]:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda sport: sport.site(workshop, sport.large), SPORTS))
    for sport in SPORTS:
        with sport.site(workshop, sport.large) as large, sport.site(workshop, sport.small) as small:
            serve(large)
            serve(small)
            yield from beside_club(sport.title, Tour(large, sport.key), Tour(small, sport.key), sport.within)
