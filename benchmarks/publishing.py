"""From a results file to the public pages, through the admin and through the command."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from benchmarks.generated import CLUB, FEDERATION, TENTH, Generator, Size
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import NEW_LEAGUE, REAL_LEAGUES, SLUG, Cost, Workshop, as_file, command, serve, settle
from benchmarks.visiting import Published, publish, read_new_ratings
from tests.support.live import Organiser
from tests.support.services import Redis

EVENTS = 15
LARGE_FILE = 200_000  # rows
CREATE_LEAGUE = """
from league.writing.seasons import create_league
create_league(name="League", slug="{slug}", sport="{sport}", home_club="")
"""


def one_more_event(workshop: Workshop, *sizes: Size, **variables: str) -> list[Published]:
    """Each size's median. The sites take turns, so that a change in the machine's speed falls on them all."""
    with ExitStack() as stack:
        turns: list[tuple[Organiser, Generator, list[Published]]] = []
        for size in sizes:
            site = stack.enter_context(workshop.generated(size, **variables))
            site.serve()
            if "REDIS_URL" in variables:
                site.worker()
            settle(site)
            turns.append((Organiser(site), Generator(size), []))
        for number in range(EVENTS):
            for organiser, generator, taken in turns:
                sheet = as_file(organiser.site, generator.extra(1, day=number))
                taken.append(publish(organiser, SLUG, [sheet]))
                settle(organiser.site)
    return [
        Published(
            statistics.median(each.to_preview for each in taken),
            statistics.median(each.to_public for each in taken),
        )
        for *_, taken in turns
    ]


def event_rows(workshop: Workshop) -> Iterator[Row]:
    club, tenth, federation = one_more_event(workshop, CLUB, TENTH, FEDERATION)
    yield Row("Club: one event, file to preview", seconds(club.to_preview))
    yield Row("Club: pressing Publish to the public page", seconds(club.to_public), under=1)
    if shutil.which("redis-server"):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            stack.callback((redis := Redis(Path(folder))).kill)
            (by_worker,) = one_more_event(workshop, CLUB, REDIS_URL=redis.url)
        yield Row("The same, through Redis and a worker", seconds(by_worker.to_public), under=1)
    work = "Federation: one more event, file to preview"
    yield Row(work, seconds(federation.to_preview), "a tenth", seconds(tenth.to_preview))
    work = "Federation: pressing Publish to the public page"
    yield Row(work, seconds(federation.to_public), "a tenth", seconds(tenth.to_public), within=1.5, under=1)


def real_rows(workshop: Workshop) -> Iterator[Row]:
    if not workshop.real_data:
        return
    with workshop.empty() as site:
        site.serve()
        organiser = Organiser(site)
        for league in REAL_LEAGUES:
            files, work = workshop.files_of(league), f"{league.title}, file to public pages"
            taken = command(site, "import_results", *files, *league.options).seconds
            taken += read_new_ratings(site, league.slug)
            yield Row(f"{work}, by command", seconds(taken), under=league.under)
            site.python(CREATE_LEAGUE.format(slug=f"{league.slug}-2", sport=league.sport))
            taken = publish(organiser, f"{league.slug}-2", files).seconds
            yield Row(f"{work}, in the admin", seconds(taken), under=league.under)
            settle(site)


def matching_rows(workshop: Workshop) -> Iterator[Row]:
    def taken(rows: int) -> tuple[Amount, Amount]:
        events = rows // FEDERATION.field
        sheet = Generator(FEDERATION).extra(events, days=50)
        with workshop.generated(FEDERATION) as site:
            by_command = command(site, "import_results", as_file(site, sheet), "--league", SLUG, "--yes")
        with workshop.generated(FEDERATION) as site:
            serve(site)
            in_admin = publish(Organiser(site), SLUG, [as_file(site, sheet)])
        return seconds(by_command.seconds), seconds(in_admin.seconds)

    for how, large, small in zip(("by command", "in the admin"), taken(20_000), taken(2_000), strict=True):
        work = f"Import with name matching, 20,000 rows against 50,000 people, {how}"
        yield Row(work, large, "2,000 rows", small, within=12, under=10)


def limit_rows(workshop: Workshop) -> Iterator[Row]:
    def cost(rows: int) -> Cost:
        size = replace(FEDERATION, riders=rows // 4, seasons=1, events=rows // FEDERATION.field)
        with workshop.empty() as site:
            sheet = next(Generator(size).seasons())
            return command(site, "import_results", as_file(site, sheet), *NEW_LEAGUE, "--yes")

    large, small = cost(LARGE_FILE), cost(LARGE_FILE // 10)
    work = f"A large file, {LARGE_FILE:,} rows of new people, by command"
    yield Row(work, seconds(large.seconds), "a tenth", seconds(small.seconds), within=12)
    yield Row(
        "Its memory", Amount(large.megabytes, "MB"), "a tenth", Amount(small.megabytes, "MB"), within=12
    )
