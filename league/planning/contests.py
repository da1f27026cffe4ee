"""Contests in one form, whether stored or just read, so that they can be compared."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from league.clock import clock_text
from league.db import batches
from league.importing.draft import DraftContest, DraftResult
from league.matching.clubs import ClubMatch, Clubs
from league.matching.directory import Person
from league.matching.people import People
from league.models import Category, Contest, Result
from league.places import place_results
from league.sports import Sport
from league.writing.slugs import slug_stem

CONTEST_FIELDS = ("round", "name", "elimination", "neutral", "kind")


class Line(NamedTuple):
    """A result. Its fields are named as `Result` names them."""

    side: int
    competitor: Person | None
    club: ClubMatch | None
    team: str
    position: str
    status: str
    seconds: float | None
    place: int | None
    score: float | None
    rated: bool
    note: str
    no_club: str
    categories: str

    @property
    def name(self) -> str:
        return self.competitor.name if self.competitor else "A placeholder"

    @property
    def decided(self) -> bool:
        return (self.seconds, self.place, self.score) != (None, None, None)

    def describe(self) -> str:
        parts = [
            self.status,
            "" if self.seconds is None else clock_text(self.seconds),
            "" if self.place is None else f"place {self.place}",
            "" if self.score is None else f"score {self.score:.12g}",
            self.team,
            self.position,
            self.club.name if self.club else "unattached" * (self.no_club == Result.NoClub.UNATTACHED),
            self.categories,
            "" if self.rated else "not rated",
            self.note,
        ]
        return ", ".join(filter(None, parts)) or "to be played"


@dataclass(eq=False, slots=True)
class ContestPlan:
    round: str
    name: str
    elimination: bool
    neutral: bool
    kind: str
    lines: list[Line] = field(default_factory=list)
    pk: int | None = None  # if stored
    order: int | None = None
    rows: list[DraftResult] = field(default_factory=list)  # if just read: what each line came from

    @property
    def people(self) -> tuple[Person | None, ...]:
        return tuple(line.competitor for line in sorted(self.lines, key=lambda line: line.side))

    @property
    def decided(self) -> bool:
        return any(line.decided for line in self.lines)

    def places(self, sport: Sport) -> list[int | None]:
        return place_results(sport, self.lines)

    def as_exported(self) -> ContestPlan:
        """An export leaves out the team and notes of a side that has someone hidden."""
        withheld = {line.side for line in self.lines if line.competitor and line.competitor.hidden}
        lines = [line._replace(team="", note="") if line.side in withheld else line for line in self.lines]
        return replace(self, lines=lines)

    def content(self, sport: Sport) -> Hashable:
        """Equal for contests that say the same. Only at home or away does the order of sides matter."""
        sides: dict[int, list[tuple]] = defaultdict(list)
        for line in self.lines:
            sides[line.side].append(line[1:])
        facts = tuple(getattr(self, name) for name in CONTEST_FIELDS)
        return (
            facts,
            len(self.lines),
            frozenset((side if sport.sides else 0, frozenset(lines)) for side, lines in sides.items()),
        )


def category_reader(categories: Collection[Category]) -> Callable[[tuple[str, ...]], str]:
    """Turns the category names that a sheet states into slugs, leaving out those the league lacks."""
    known = {category.slug: category.slug for category in categories}
    known |= {slug_stem(category.name, category.name): category.slug for category in categories}
    seen: dict[tuple[str, ...], str] = {}

    def slugs(names: tuple[str, ...]) -> str:
        if names not in seen:
            stems = (slug_stem(name, name) for name in names)
            seen[names] = " ".join(sorted({known[stem] for stem in stems if stem in known}))
        return seen[names]

    return slugs


def planned_contest(
    sport: Sport, contest: DraftContest, people: People, clubs: Clubs, slugs: Callable[[tuple[str, ...]], str]
) -> ContestPlan:
    lines = []
    for row in contest.results:
        club = clubs.of(row)
        lines.append(
            Line(
                *(row.side, people.of(row), club, row.team, row.position, row.status),
                *(row.seconds, row.place, row.score, row.rated, row.note),
                no_club="" if club else _why_no_club(row),
                categories=slugs(row.categories),
            )
        )
    return ContestPlan(
        contest.round,
        contest.name,
        contest.elimination,
        contest.neutral,
        contest.kind,
        _without_implied_places(sport, lines),
        rows=contest.results,
    )


def _without_implied_places(sport: Sport, lines: list[Line]) -> list[Line]:
    """A place that follows from the times or scores is not stored, so correcting one of those moves it."""
    stated = [line.place for line in lines]
    if sport.outcomes == ("place",) or not any(stated):
        return lines
    bare = [line._replace(place=None) for line in lines]
    return bare if "place" not in sport.outcomes or place_results(sport, bare) == stated else lines


def _why_no_club(row: DraftResult) -> str:
    if row.unattached or row.member is False:
        return Result.NoClub.UNATTACHED.value
    return Result.NoClub.BLANK.value if row.club == "" else ""


class StoredContests:
    """Reads events' contests, naming their people and clubs with the same objects as the upload does."""

    def __init__(self, people: People, clubs: Clubs) -> None:
        self._people = {person.pk: person for person in people.all if person.pk}
        self._clubs = clubs.by_pk
        self._of_event: dict[int, list[ContestPlan]] = {}

    def of(self, event_id: int) -> list[ContestPlan]:
        self.load([event_id])
        return self._of_event[event_id]

    def load(self, event_ids: Collection[int]) -> None:
        for batch in batches([pk for pk in event_ids if pk not in self._of_event]):
            self._of_event |= {pk: [] for pk in batch}
            contests = {}
            stored = Contest.objects.filter(event__in=batch).values_list(
                "pk", "event", "order", *CONTEST_FIELDS
            )
            for pk, event_id, order, *facts in stored:
                contests[pk] = ContestPlan(
                    **dict(zip(CONTEST_FIELDS, facts, strict=True)), pk=pk, order=order
                )
                self._of_event[event_id].append(contests[pk])
            results = Result.objects.filter(contest__event__in=batch).order_by("id")
            for contest, name, side, who, club, *rest in results.values_list(
                "contest", "competitor__name", *Line._fields
            ):
                if who and who not in self._people:
                    self._people[who] = Person(name, f"person-{who}", who)
                contests[contest].lines.append(
                    Line(side, self._people.get(who), self._clubs.get(club), *rest)
                )
