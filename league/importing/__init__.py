"""Reads uploaded files into a draft. Nothing here touches the database."""

from collections.abc import Sequence
from pkgutil import resolve_name

from league.importing.draft import Draft, Problem, ReadOptions, Source
lazy from league.importing.reading import Reading

# Each shape's reader and template rows, imported on first use to keep the web process small.
_SHAPES = {
    "race": ("races.reader:read_races", "races.columns:TEMPLATE"),
    "room": ("debating.reader:read_debates", "debating.columns:TEMPLATE"),
    "match": ("football.reader:read_matches", "football.reader:TEMPLATE"),
    "game": ("games.reader:read_games", "games.columns:TEMPLATE"),
}


def read(shape: str, sources: Sequence[Source], options: ReadOptions) -> Draft:
    """What the files say. Whatever the bytes, a fault is a problem in the draft and never an exception."""
    draft = Reading.run(resolve_name(f"{__name__}.{_SHAPES[shape][0]}"), sources, options)
    if draft.ready and not draft.events:
        draft.problems.append(Problem("", "There are no results in this upload."))
    return draft


def template_rows(shape: str) -> list[list[str]]:
    """A header and example rows for an organiser to fill in."""
    return [list(row) for row in resolve_name(f"{__name__}.{_SHAPES[shape][1]}")]
