"""A page of an upload's results, as they will be published."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from league.clock import clock_text
from league.importing.draft import DraftResult
from league.planning.checking import Checked
from league.planning.contests import ContestPlan, Line
from league.planning.events import EventPlan


class Name(NamedTuple):
    text: str
    new: bool
    anonymous: bool
    written: str  # as on the sheet, where that is another spelling


class Side(NamedTuple):
    place: int | None
    names: list[Name]
    about: list[str]  # team, position, clubs, categories and notes
    outcome: str
    warning: str


class Table(NamedTuple):
    event: EventPlan
    contest: ContestPlan
    sides: list[Side]


class Results:
    """Counts rows as a paginator needs, and works out only the slice that is asked for."""

    def __init__(self, checked: Checked) -> None:
        self._checked, self._plan = checked, checked.plan
        self._contests = [(event, contest) for event in self._plan.events for contest in event.uploaded]
        self._categories = dict(self._plan.league.categories.values_list("slug", "name"))
        self._to_hide = set(self._plan.to_hide)

    def __len__(self) -> int:
        return sum(len(contest.lines) for _, contest in self._contests)

    def __getitem__(self, rows: slice) -> list[Table]:
        """A side is on the page where its first row falls, so that team-mates stay together."""
        tables, position = [], 0
        for event, contest in self._contests:
            if position < rows.stop and position + len(contest.lines) > rows.start:
                sides, at = [], position
                for place, members in self._sides(contest):
                    if rows.start <= at < rows.stop:
                        sides.append(self._side(place, members))
                    at += len(members)
                tables += [Table(event, contest, sides)] if sides else []
            position += len(contest.lines)
        return tables

    def warnings(self) -> list[tuple[DraftResult, str]]:
        return [
            (row, warning)
            for _, contest in self._contests
            for row in contest.rows
            if (warning := self._warning(row))
        ]

    def _warning(self, row: DraftResult) -> str:
        return row.warning or self._checked.unusual.get(id(row), "")

    def _sides(self, contest: ContestPlan) -> Iterator[tuple[int | None, list[tuple[Line, DraftResult]]]]:
        sport = self._plan.league.preset
        placed = zip(contest.places(sport), contest.lines, contest.rows, strict=True)
        # At home or away, the home side comes first whoever won.
        ordered = sorted(placed, key=lambda each: (0 if sport.sides else each[0] or 1e9, each[1].side))
        for _, group in groupby(ordered, key=lambda each: each[1].side):
            members = list(group)
            yield members[0][0], [(line, row) for _, line, row in members]

    def _side(self, place: int | None, members: list[tuple[Line, DraftResult]]) -> Side:
        lines, first = [line for line, _ in members], members[0][0]
        about = [
            first.team,
            first.position,
            *(line.club.name for line in lines if line.club),
            *(self._categories.get(slug, slug) for line in lines for slug in line.categories.split()),
            *(line.note for line in lines),
            "" if first.rated else "Not rated",
        ]
        return Side(
            place,
            [self._name(line, row) for line, row in members],
            about=list(dict.fromkeys(filter(None, about))),
            outcome=_outcome(first),
            warning=" ".join(filter(None, (self._warning(row) for _, row in members))),
        )

    def _name(self, line: Line, row: DraftResult) -> Name:
        if not (person := line.competitor):
            return Name(line.name, new=False, anonymous=False, written="")
        written = row.name if row.name != person.name else ""
        return Name(person.name, not person.pk, person.hidden or person in self._to_hide, written)


def _outcome(line: Line) -> str:
    if line.status:
        return line.status
    if line.seconds is not None:
        return clock_text(line.seconds)
    return "" if line.score is None else f"{line.score:.12g}"
