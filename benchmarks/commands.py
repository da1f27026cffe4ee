"""The commands that read a whole league, each timed from the start of its process."""

from collections.abc import Iterator

from benchmarks.generated import CLUB, FEDERATION, TENTH, Size
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import SLUG, Cost, Workshop, command

COMMANDS = {
    "recompute": ("--league", SLUG),
    "standings": ("--league", SLUG),
    "export_results": ("--league", SLUG),
    "backtest": ("--league", SLUG, "--method", "speed-elo"),
    "backup": ("site.backup",),
    "restore": ("site.backup", "--replace"),
}


def costs(workshop: Workshop, size: Size) -> dict[str, Cost]:
    with workshop.generated(size) as site:
        return {name: command(site, name, *arguments) for name, arguments in COMMANDS.items()}


def rows(workshop: Workshop) -> Iterator[Row]:
    club, tenth, federation = (costs(workshop, size) for size in (CLUB, TENTH, FEDERATION))
    name = max(club, key=lambda name: club[name].seconds)
    yield Row("Club: `standings`", seconds(club["standings"].seconds))
    yield Row(f"Club: the slowest command, `{name}`", seconds(club[name].seconds))

    large, small = federation.pop("recompute"), tenth["recompute"]
    work = "Federation: full `recompute`, stored"
    yield Row(work, seconds(large.seconds), "a tenth", seconds(small.seconds), within=12, under=20)
    yield Row(
        "Its memory", Amount(large.megabytes, "MB"), "a tenth", Amount(small.megabytes, "MB"), under=1000
    )
    for name, large in federation.items():
        work = f"Federation: `{name}`, in {Amount(large.megabytes, 'MB')}"
        yield Row(work, seconds(large.seconds), "a tenth", seconds(tenth[name].seconds))
