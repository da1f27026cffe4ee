"""What goes into a rating method and what comes out."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Everything a method remembers between contests. It is stored with `numpy.savez`, so it holds no objects.
State = dict[str, NDArray]

PLACEHOLDER = -1
MATCH_KINDS = ("", "world-cup", "continental", "qualifier", "tournament", "friendly")
POSITIONS = ("", "OG", "OO", "CG", "CO", "Aff", "Neg")


@dataclass(frozen=True, slots=True)
class Contests:
    """Decided contests in playing order, holding only the sides that are rated.

    Contest c has sides `side_start[c]:side_start[c + 1]`, and side s has members
    `member_start[s]:member_start[s + 1]`. A contest has one side or more, and a lone side moves no rating.
    No competitor is in a contest twice.
    """

    # One per contest.
    side_start: Ints  # and one more at the end
    event: Ints  # equal within an event
    day: Ints  # date.toordinal()
    weight: Floats  # multiplies K; above 0
    elimination: Bools
    neutral: Bools
    kind: Ints  # index into MATCH_KINDS
    course: Ints  # equal for events on one course
    metres: Floats  # NaN where unknown
    climb: Bools
    # One per side. In a match the home side is first.
    member_start: Ints  # and one more at the end
    place: Ints  # always given: lower is better, and equal places are ties
    seconds: Floats  # NaN outside races
    score: Floats  # NaN where there is none
    position: Ints  # index into POSITIONS
    # One per member.
    competitor: Ints  # index into the state's arrays, or PLACEHOLDER

    def __len__(self) -> int:
        return len(self.event)


@dataclass(frozen=True, slots=True)
class Steps:
    """Each member's listed rating either side of a contest, in the order of `Contests.competitor`."""

    before: Floats
    after: Floats
    spread_before: Floats  # a standard deviation in rating points; 0 where a method has no uncertainty
    spread_after: Floats
    played: Ints  # contests rated before this one


@dataclass(frozen=True, slots=True)
class Roster:
    """Who is in a season, for methods that hand ratings over between seasons."""

    size: int  # competitors known so far
    contests: Contests  # the season's decided contests
    entered: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # in a fixture, or entered by hand
    promoted: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # best first, if the order is given
    relegated: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # if the organiser names them


@dataclass(frozen=True, slots=True)
class Exchange:
    """What one member won from or lost to one other side. A member's exchanges sum to their change."""

    opponent: int  # the other side's index within the contest
    expected: float
    actual: float
    points: float
