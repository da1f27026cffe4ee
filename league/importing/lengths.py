"""Finds names in a draft that are too long to be real, or to be stored."""

from collections.abc import Iterator

from league.importing.cells import quoted
from league.importing.draft import Draft, Problem
from league.importing.limits import MAX_NAME_LENGTH

_LONGEST = {
    **dict.fromkeys(("category", "membership number"), 40),
    "season": 60,
    **dict.fromkeys(("event", "course", "round or competition", "room or match", "team", "note"), 200),
}


def length_problems(draft: Draft) -> list[Problem]:
    """Each text is reported once, where it is first found."""
    found: dict[str, Problem] = {}
    for origin, texts in _texts(draft):
        for label, text in texts:
            if len(text) > (limit := _LONGEST.get(label, MAX_NAME_LENGTH)):
                cause = f"The {label} {quoted(text)} is longer than {limit} characters."
                found.setdefault(text, Problem(origin, cause))
    return list(found.values())


def _texts(draft: Draft) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    for event in draft.events:
        yield "", [("event", event.name), ("season", event.season), ("course", event.course)]
        for contest in event.contests:
            for result in contest.results[:1]:
                yield (
                    result.origin,
                    [("round or competition", contest.round), ("room or match", contest.name)],
                )
            for result in contest.results:
                texts = [
                    ("name", result.name),
                    ("team", result.team),
                    ("note", result.note),
                    ("club or institution", result.club or ""),
                    ("region", result.region),
                    ("membership number", result.number),
                    *(("category", name) for name in result.categories),
                ]
                yield result.origin, texts
