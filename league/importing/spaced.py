"""Text whose columns are set apart by runs of spaces, as it is in an email or copied from a PDF."""

import bisect
import io
import itertools
import re
from collections.abc import Iterator

_GAP = re.compile(r"(?<=[^\s,;|]) {2,}(?=[^\s,;|])")
_LINES_SAMPLED, _CHARACTERS_SAMPLED = 200, 65_536


def spaced_lines(text: str) -> list[str]:
    """The opening lines that have such gaps, if most do."""
    lines = [line for line in text[:_CHARACTERS_SAMPLED].splitlines() if line.strip()][:_LINES_SAMPLED]
    spaced = [line for line in lines if _GAP.search(line)]
    return spaced if len(spaced) * 2 > len(lines) else []


def spaced_records(text: str) -> Iterator[list[str]]:
    """Where the columns line up they are cut by position, so that a blank cell moves none after it."""
    starts = _column_starts(spaced_lines(text))
    for line in io.StringIO(text, newline=None):
        cuts = starts[: bisect.bisect_left(starts, len(line.rstrip()))]
        if cuts and _GAP.search(line) and all(line[cut - 1] == " " for cut in cuts):
            yield [line[start:end] for start, end in itertools.pairwise([0, *cuts, len(line)])]
        else:
            yield _GAP.split(line)


def _column_starts(lines: list[str]) -> list[int]:
    """Where each column after the first begins, or nothing if they do not line up."""
    inked = "".join(
        "x" if "".join(letters).strip() else " " for letters in itertools.zip_longest(*lines, fillvalue="")
    )
    starts = [gap.end() for gap in _GAP.finditer(inked)]
    return starts if len(starts) >= max(len(_GAP.findall(line)) for line in lines) else []
