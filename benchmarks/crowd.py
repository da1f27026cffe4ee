"""The figures of `benchmarks.load`, as rows."""

from collections.abc import Iterator

from benchmarks.load import figures
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import Workshop


def rows(_workshop: Workshop) -> Iterator[Row]:
    for name, load in figures():
        work = f"{load.readers} readers during {load.uploads} uploads, on {name}"
        yield Row(work, Amount(load.requests / load.seconds, "requests/s"))
        yield Row("Their median wait", seconds(load.median_ms / 1000))
        yield Row("Their 99th percentile", seconds(load.p99_ms / 1000))
        faults = Amount(load.failed + load.locked + load.half_updated, "")
        yield Row(f"Failed, locked out or half updated, of {load.requests:,}", faults, under=1)
