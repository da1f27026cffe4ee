"""The sites that are measured. Each is real processes on loopback, with a data folder made for the run."""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.generated import CLUB, FEDERATION, HOME_CLUB, TENTH, Generator, Size
from tests.support.processes import Process
from tests.support.site import Site

SLUG = "hills"
VARIABLES = {
    "LEAGUE_SWEEP_SECONDS": "5",
    "LEAGUE_BACKUP_HOURS": "0",  # one would start in the middle of a timing
    "PYTHONDONTWRITEBYTECODE": "",  # or every command would first compile Django
}
NEW_LEAGUE = ("--league", SLUG, "--sport", "hill-climb", "--club", HOME_CLUB)
# A points series and events still to come, so that every page has something to show.
USE_EVERY_FEATURE = f"""
import datetime as dt
from league.models import Season
from league.writing.edits import save
season = Season.objects.filter(league__slug="{SLUG}").last()
season.points_scheme, season.planned_events = "speed", season.events.count() + 4
season.ends = dt.date.today() + dt.timedelta(365)
save(season.league, season)
"""
WAIT_FOR_FORECASTS = """
import time
from ratings.forecasts.outlook import owed_outlooks
while owed_outlooks().exists():
    time.sleep(0.1)
"""


@dataclass(frozen=True)
class RealLeague:
    title: str
    slug: str
    sport: str
    pattern: str
    under: float | None = None  # seconds from the file to the public pages

    @property
    def options(self) -> tuple[str, ...]:
        return "--league", self.slug, "--sport", self.sport, "--yes"


REAL_LEAGUES = (
    RealLeague("A season of time trials", "time-trials", "hill-climb", "races/time-trials-2025.csv"),
    RealLeague("WUDC 2021", "wudc", "debating", "debating/wudc-2021.csv", under=3),
    RealLeague("The BP circuit", "circuit", "debating", "debating/bp-circuit.csv", under=15),
    RealLeague("33 Premier League seasons", "premier", "football", "football/premier-league/*.csv"),
    RealLeague(
        "49,520 internationals", "internationals", "football", "football/internationals.csv", under=30
    ),
    RealLeague("972 Halo 2 games", "halo", "games", "games/halo2-teams.csv"),
)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def peak_megabytes(pid: int) -> float:
    """0 for a process that has ended."""
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(peak[1]) / 1024
    return 0


def command(site: Site, *arguments: object) -> Cost:
    """Run a `club-league` command, from the start of its process to the end."""
    started, peak = time.perf_counter(), 0.0
    process = site.start([*site.command, *arguments])
    while process.popen.poll() is None:
        peak = max(peak, peak_megabytes(process.pid))
        time.sleep(0.005)
    process.ended = True
    if process.popen.returncode:
        raise RuntimeError(f"{arguments} failed:\n{process.log}")
    return Cost(time.perf_counter() - started, peak)


def as_file(site: Site, sheet: str) -> Path:
    path = site.folder / "results.csv"
    path.write_text(sheet)
    return path


def add_generated(site: Site, size: Size) -> None:
    for sheet in Generator(size).seasons():
        command(site, "import_results", as_file(site, sheet), *NEW_LEAGUE, "--yes")
    site.python(USE_EVERY_FEATURE)


def settle(site: Site) -> None:
    """Wait until a served site has no work in the background."""
    site.wait_until_rated()
    site.python(WAIT_FOR_FORECASTS)


def serve(site: Site) -> Process:
    """Start the site, and wait until it has settled."""
    web = site.serve()
    settle(site)
    return web


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Workshop:
    """Builds each site once in `folder`, and lends out copies, so that no measurement disturbs another."""

    folder: Path
    real_data: Path | None

    def files_of(self, league: RealLeague) -> list[Path]:
        return sorted(self.real_data.glob(league.pattern)) if self.real_data else []

    def empty(self, **variables: str) -> AbstractContextManager[Site]:
        return self._copy(self._built("empty", lambda site: None), variables)

    def generated(self, size: Size, **variables: str) -> AbstractContextManager[Site]:
        return self._copy(self._built(size.name, lambda site: add_generated(site, size)), variables)

    def filled(self, name: str, fill: Callable[[Site], None]) -> AbstractContextManager[Site]:
        return self._copy(self._built(name, fill), {})

    def real(self) -> AbstractContextManager[Site]:
        def fill(site: Site) -> None:
            for league in REAL_LEAGUES if self.real_data else ():
                command(site, "import_results", *self.files_of(league), *league.options)

        return self.filled("real" if self.real_data else "empty", fill)

    def build_all(self) -> None:
        """The others are built on a second core while the federation is."""
        builds = [*(partial(self.generated, size) for size in (FEDERATION, TENTH, CLUB)), self.real]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda build: build(), builds))

    def _built(self, name: str, fill: Callable[[Site], None]) -> Path:
        built = self.folder / name
        if not built.exists():
            note(f"Building the {name} site…")
            with self._new_site({}) as site:
                site.run("migrate")
                site.add_organiser()
                fill(site)
                site.data_dir.rename(built)
        return built

    @contextmanager
    def _copy(self, built: Path, variables: dict[str, str]) -> Iterator[Site]:
        with self._new_site(variables) as site:
            shutil.copytree(built, site.data_dir)
            yield site

    @contextmanager
    def _new_site(self, variables: dict[str, str]) -> Iterator[Site]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            site = Site(Path(folder), **VARIABLES | variables)
            try:
                yield site
            finally:
                site.kill()
