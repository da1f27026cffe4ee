"""Finds a team's name that is mistyped within one upload, where it would become a team of its own."""

import re
from collections.abc import Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from league.importing.cells import quoted
from league.importing.draft import Choice
from league.importing.names import name_key
from league.importing.reading import Reading

_SHORTEST = 3
# What tells Team A from Team B, or Red 1 from Red 2.
_LABELS = re.compile(r"\d+|\b(?:\w|[ivx]+)\b")


def near_miss(name: str, teams: Mapping[str, str]) -> str:
    """The team that is one keystroke from `name`, if any. `teams` are by their name keys."""
    if len(key := name_key(name)) < _SHORTEST:
        return ""
    found = process.extract(key, teams.keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
    near = (teams[other] for other, distance, _ in found if distance)
    return next((other for other in near if _labels(other) == _labels(name)), "")


def team_meant(reading: Reading, key: str, origin: str, name: str, other: str) -> str:
    """`other` if the organiser says that `name` is a slip for it, and else `name`."""
    text = f"Is {quoted(name)} a slip for {quoted(other)}?"
    choices = [Choice("same", f"Yes: it is {other}"), Choice("different", "No, it is another team")]
    answer = reading.ask(key, origin, text, choices, assumed="different")
    if answer == "different":
        reading.note(f"{quoted(name)} and {quoted(other)} were read as different teams.", origin)
    return other if answer == "same" else name


def _labels(name: str) -> list[str]:
    return _LABELS.findall(name.casefold())
