"""One measurement beside its baseline and its target, and the Markdown table that they make."""

import os
import platform
import re
import sqlite3
from dataclasses import dataclass
from pathlib import Path

HEADING = "| Work | Figure | Baseline | Ratio | Target | Result |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str

    def __str__(self) -> str:
        value, unit = (
            (1000 * self.value, "ms") if self.unit == "s" and self.value < 1 else (self.value, self.unit)
        )
        return (f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}").strip()


def seconds(value: float) -> Amount:
    return Amount(value, "s")


@dataclass(frozen=True)
class Row:
    work: str
    figure: Amount
    beside: str = ""
    baseline: Amount | None = None
    # The targets.
    faster: float | None = None  # than the baseline, by this factor
    within: float | None = None  # this multiple of the baseline
    under: float | None = None

    @property
    def ratio(self) -> float | None:
        if self.baseline is None:
            return None
        ratio = self.figure.value / self.baseline.value
        return 1 / ratio if self.faster and self.figure.unit == "s" else ratio

    @property
    def target(self) -> str:
        parts = [
            self.faster and f"{self.faster:g}x faster",
            self.within and f"within {self.within:g}x",
            self.under and f"under {Amount(self.under, self.figure.unit)}",
        ]
        return ", ".join(filter(None, parts))

    @property
    def result(self) -> str:
        ratio = self.ratio
        if not self.target:
            return ""
        if ratio is None and (self.faster or self.within):
            return "not measured"
        missed = (
            (self.faster and ratio < self.faster)
            or (self.within and ratio > self.within)
            or (self.under and self.figure.value >= self.under)
        )
        return "**MISSED**" if missed else "met"

    def __str__(self) -> str:
        baseline = f"{self.beside}: {self.baseline}" if self.baseline else self.beside
        ratio = f"{self.ratio:.1f}x" if self.ratio else ""
        return f"| {self.work} | {self.figure} | {baseline} | {ratio} | {self.target} | {self.result} |"


def hardware() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GB, {platform.system()}; Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}. Load average at the start: {os.getloadavg()[0]:.1f}."
    )
