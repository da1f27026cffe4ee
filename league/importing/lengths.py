"""Refuses names in a draft that are too long to be real, or to be stored."""

from league.importing.cells import quoted
from league.importing.limits import MAX_NAME_LENGTH
from league.importing.reading import Reading

_LONGEST = {
    **dict.fromkeys(("category", "membership number"), 40),
    "season": 60,
    **dict.fromkeys(("event", "course", "round or competition", "room or match", "team", "note"), 200),
}


def check_lengths(reading: Reading) -> None:
    refused: set[str] = set()

    def check(origin: str, *texts: tuple[str, str]) -> None:
        for label, text in texts:
            limit = _LONGEST.get(label, MAX_NAME_LENGTH)
            if len(text) > limit and text not in refused:
                refused.add(text)
                reading.problem(origin, f"The {label} {quoted(text)} is longer than {limit} characters.")

    for event in reading.draft.events:
        check("", ("event", event.name), ("season", event.season), ("course", event.course))
        for contest in event.contests:
            for result in contest.results[:1]:
                check(result.origin, ("round or competition", contest.round), ("room or match", contest.name))
            for result in contest.results:
                check(
                    result.origin,
                    ("name", result.name),
                    ("team", result.team),
                    ("note", result.note),
                    ("club or institution", result.club or ""),
                    ("region", result.region),
                    ("membership number", result.number),
                    *(("category", name) for name in result.categories),
                )
