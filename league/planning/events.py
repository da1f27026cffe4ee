"""What publishing will do to one event: which contests it keeps, adds and removes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from league.importing.debating.rounds import in_order, round_name
from league.importing.draft import DraftEvent, Scope
from league.models import Event, Season
from league.planning.contests import CONTEST_FIELDS, ContestPlan, Line
from league.sports import Sport
from league.writing.slugs import course_slug


class Difference(NamedTuple):
    subject: str
    before: str  # "" for something added
    after: str  # "" for something removed


@dataclass(eq=False)
class EventPlan:
    draft: DraftEvent
    uploaded: list[ContestPlan]
    season: Season | None = None  # unsaved if new
    existing: Event | None = None
    stored: list[ContestPlan] = field(default_factory=list)
    # As the event will stand. A contest with an id is stored already, and stays untouched.
    contests: list[ContestPlan] = field(default_factory=list)

    @property
    def origin(self) -> str:
        return next((row.origin for contest in self.uploaded for row in contest.rows), "")

    @property
    def stated_details(self) -> dict[str, Any]:
        draft = self.draft
        details = {name: getattr(draft, name) for name in ("start_time", "metres", "climb", "weight")}
        details["cancelled"] = draft.cancelled or None
        if draft.course:
            details |= {"course": draft.course, "course_slug": course_slug(draft.course)}
        return {name: value for name, value in details.items() if value is not None}

    @property
    def changed_details(self) -> dict[str, Any]:
        details = self.stated_details | {"date": self.draft.date, "season_id": self.season and self.season.pk}
        return {name: value for name, value in details.items() if getattr(self.existing, name) != value}

    @property
    def removed(self) -> list[ContestPlan]:
        kept = {contest.pk for contest in self.contests}
        return [contest for contest in self.stored if contest.pk not in kept]

    @property
    def action(self) -> str:
        """new, replace or unchanged. The first results of an event in the calendar correct nothing."""
        if not self.existing or (self.uploaded and not self.stored):
            return "new"
        return "replace" if self.contests != self.stored or self.changed_details else "unchanged"

    @cached_property
    def differences(self) -> list[Difference]:
        if not self.existing or self.action == "new":
            return []
        details = [
            Difference(name.replace("_", " ").capitalize(), str(getattr(self.existing, name)), str(value))
            for name, value in self.changed_details.items()
            if name not in ("season_id", "course_slug")
        ]
        if "season_id" in self.changed_details:
            details.append(Difference("Season", str(self.existing.season), str(self.season)))
        before, after = _described(self.removed), _described([each for each in self.contests if not each.pk])
        return details + [
            Difference(subject[0], before.get(subject, ""), after.get(subject, ""))
            for subject in before | after
            if before.get(subject) != after.get(subject)
        ]

    def settle(self, sport: Sport, *, add: bool = False) -> None:
        """Combine the upload with what is stored: in its place, or with `add` beside it."""
        if add:
            contests = _beside(sport, self.stored, self.uploaded)
        elif not self.uploaded:
            contests = self.stored  # a calendar entry says nothing about results
        else:
            contests = _COMBINE[self.draft.scope](self.stored, self.uploaded)
        exported = bool(self.draft.reference)
        unchanged = _grouped(
            self.stored, lambda each: (each.as_exported() if exported else each).content(sport)
        )
        self.contests = [
            same.pop(0) if unchanged and (same := unchanged.get(each.content(sport))) else each
            for each in contests
        ]


def _grouped(
    contests: list[ContestPlan], key: Callable[[ContestPlan], Hashable]
) -> dict[Any, list[ContestPlan]]:
    groups = defaultdict(list)
    for contest in contests:
        groups[key(contest)].append(contest)
    return groups


def parts(sport: Sport, contests: list[ContestPlan]) -> set[Hashable]:
    """What an event is made of: a race's competitors, or else its rooms or games."""
    if sport.one_contest:
        return {line.competitor for contest in contests for line in contest.lines}
    return set(map(_part, contests))


def _part(contest: ContestPlan) -> Hashable:
    """A game without a name is known by its result."""
    result = frozenset((line.competitor, line.place, line.score) for line in contest.lines)
    return contest.round, contest.name or result


def _beside(sport: Sport, stored: list[ContestPlan], uploaded: list[ContestPlan]) -> list[ContestPlan]:
    """The upload, after the stored parts that it does not mention."""
    mentioned = parts(sport, uploaded)
    if not sport.one_contest:
        return [each for each in stored if _part(each) not in mentioned] + uploaded
    kept = [line for line in stored[0].lines if line.competitor not in mentioned]
    offset = max((line.side + 1 for line in kept), default=0)
    added = [line._replace(side=line.side + offset) for line in uploaded[0].lines]
    return [replace(stored[0], pk=None, order=None, lines=kept + added), *stored[1:], *uploaded[1:]]


def _by_round(stored: list[ContestPlan], uploaded: list[ContestPlan]) -> list[ContestPlan]:
    """Uploaded rounds replace those of the same name, and all fall into playing order."""

    def round_of(contest: ContestPlan) -> str:
        return round_name(contest.round).casefold()

    rounds = _grouped(stored, round_of) | _grouped(uploaded, round_of)
    elimination = {name: contests[0].elimination for name, contests in rounds.items()}
    return [contest for name in (in_order(elimination) if stored else rounds) for contest in rounds[name]]


def _by_pairing(stored: list[ContestPlan], uploaded: list[ContestPlan]) -> list[ContestPlan]:
    """Uploaded matches replace those between the same sides, but a fixture never replaces a result."""
    waiting = _grouped(uploaded, lambda each: each.people) if stored else {}
    contests, used = [], set()
    for old in stored:
        new = waiting[old.people].pop(0) if waiting.get(old.people) else old
        used.add(new)
        contests.append(new if new.decided or not old.decided else old)
    return contests + [each for each in uploaded if each not in used]


_COMBINE: dict[Scope, Callable[[list[ContestPlan], list[ContestPlan]], list[ContestPlan]]] = {
    Scope.EVENT: lambda stored, uploaded: uploaded,
    Scope.ROUNDS: _by_round,
    Scope.CONTESTS: _by_pairing,
}


def _described(contests: list[ContestPlan]) -> dict[tuple[str, object], str]:
    described: dict[tuple[str, object], str] = {}
    for contest in contests:
        where = ", ".join(filter(None, (contest.round, contest.name)))
        flags = [name for name in CONTEST_FIELDS if getattr(contest, name) is True] + [contest.kind]
        for line in contest.lines:
            subject = (_subject(line, where), line.competitor)
            text = ", ".join(filter(None, [line.describe(), *flags]))
            described[subject] = f"{described[subject]}; {text}" if subject in described else text
    return described


def _subject(line: Line, where: str) -> str:
    return f"{line.name} ({where})" if where else line.name
