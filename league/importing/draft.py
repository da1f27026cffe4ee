"""What a reader makes of uploaded files: results that are not yet saved, and whatever is in doubt."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Source:
    """One uploaded file, or cells pasted into a box."""

    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the organiser and the league say about files, beyond their contents."""

    event: str = ""
    date: dt.date | None = None
    metres: float | None = None
    categories: Sequence[str] = ()
    # Question.key -> a Choice.value, or typed text where the question takes it.
    answers: Mapping[str, str] = field(default_factory=dict)
    # Layout.signature -> column index -> role; the role "" ignores a column.
    columns: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    # The median seconds that an event or course of this name has taken before.
    past_seconds: Callable[[str], float | None] = lambda name: None
    # Called now and then with rows read and rows in all.
    progress: Callable[[int, int], None] = lambda done, total: None


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault that only a changed file or column choice can mend."""

    origin: str  # "row 7", "Event_03 row 7", or "" for the whole upload
    cause: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.cause}" if self.origin else self.cause


class RefusedFileError(Exception):
    """A file that cannot be opened at all, or that is past a limit."""


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class Question:
    """A doubt that the organiser can settle without changing the file."""

    key: str  # short, safe in a shell, free of people's names, and the same on every reading
    origin: str
    text: str
    choices: tuple[Choice, ...] = ()
    typed: str = ""  # what may be typed instead of choosing: "time", "date", "distance" or "text"
    answer: str = ""  # the valid answer given; the question is open while this is blank
    assumed: str = ""  # the answer that `--yes` gives; blank where no answer is safe to assume


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    header: str
    role: str  # "" when ignored
    samples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Layout:
    """How one arrangement of columns was understood."""

    signature: str  # equal for all sheets with the same headers
    sheets: tuple[str, ...]
    columns: tuple[Column, ...]
    roles: tuple[Choice, ...]  # what a column can be changed to


@dataclass(slots=True)
class DraftResult:
    """One competitor on one side. Team-mates repeat the side's number, team, status and outcome."""

    origin: str
    name: str  # "" for a placeholder, who stands in but is nobody
    side: int  # from 0 within the contest; in a match 0 is the home side
    team: str = ""
    position: str = ""  # OG, OO, CG, CO, Aff or Neg
    status: str = ""  # "" for a finisher, or DNS, DNF, DQ
    seconds: float | None = None
    place: int | None = None  # 1 is best; left out where seconds or score give the order
    score: float | None = None  # higher is better; a fixture has none
    rated: bool = True  # False for a tandem, an e-bike or a second ride
    note: str = ""
    warning: str = ""  # highlighted in the preview; blocks nothing
    number: str = ""  # a membership number, never a race number
    identity: str = ""  # rows of one name and different identities are different people
    club: str | None = None  # None where the sheet has no place for a club; "" for a blank cell
    unattached: bool = False  # the sheet says outright that there is no club
    member: bool | None = None  # the sheet says outright whether they belong to the home club
    region: str = ""  # the club's
    reference: str = ""  # from this site's own export, where a name alone would not say who it is
    categories: tuple[str, ...] = ()  # names, such as "Women" or "ESL"; empty where none is stated


@dataclass(slots=True)
class DraftContest:
    """A race, a room or a match."""

    results: list[DraftResult] = field(default_factory=list)
    round: str = ""  # a debating round, or a match's competition
    name: str = ""  # a room or a game's label
    elimination: bool = False
    neutral: bool = False
    kind: str = ""  # one of MATCH_KINDS


class Scope(StrEnum):
    """How much of an event an upload speaks for, and so replaces when the event is known."""

    EVENT = "event"
    ROUNDS = "rounds"
    CONTESTS = "contests"


@dataclass(slots=True)
class DraftEvent:
    name: str
    date: dt.date | None  # None only while a question about it is open
    contests: list[DraftContest] = field(default_factory=list)  # in playing order; none if yet to come
    season: str = ""  # "" leaves the season to the date
    start_time: dt.time | None = None
    metres: float | None = None
    course: str = ""
    climb: bool | None = None
    cancelled: bool = False
    weight: float | None = None
    reference: str = ""  # from this site's own export, where two events can share a name and a date
    scope: Scope = Scope.EVENT
    season_inferred: bool = False  # the season was named from the dates, and not by the file


@dataclass(slots=True)
class Draft:
    events: list[DraftEvent] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)  # answered ones too, so they can be changed
    notes: list[str] = field(default_factory=list)  # what was skipped or taken as read, and why
    layouts: list[Layout] = field(default_factory=list)
    # From this site's own export: ("league" | "season" | "person", name or reference) -> its settings.
    setup: dict[tuple[str, str], dict] = field(default_factory=dict)
    confidential: bool = False  # may name people who asked to be anonymous, so ask before publishing

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def ready(self) -> bool:
        return not self.problems and not self.open_questions

    def working_copy(self) -> Draft:
        """One that problems, questions and notes can be added to without changing this."""
        return replace(self, problems=[*self.problems], questions=[*self.questions], notes=[*self.notes])
