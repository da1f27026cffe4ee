"""What goes into a rating method and what comes out."""

from collections.abc import Sequence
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

CONTEST_COLUMNS = ("event", "day", "weight", "elimination", "neutral", "kind", "course", "metres", "climb")
SIDE_COLUMNS = ("place", "seconds", "score", "position")

# A side as the pages know it: each member's listed rating and spread.
Lineup = Sequence[tuple[float, float]]


def starts_of(sizes: Ints | Sequence[int]) -> Ints:
    """Where each run begins when runs of these sizes are laid end to end, and where the last one ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def runs_in(*columns: NDArray) -> Ints:
    """Where each run of equal rows begins, and where the last one ends."""
    bounds = np.zeros(len(columns[0]) + 1, bool)
    for values in columns:
        bounds[1:-1] |= values[1:] != values[:-1]
    bounds[[0, -1]] = True
    return np.flatnonzero(bounds)


def stable_order(keys: NDArray) -> Ints:
    """A stable `argsort` of floats or 32-bit integers. NumPy's unstable sorts are several times as fast."""
    if keys.dtype.kind == "f":
        keys = np.unique(keys, return_inverse=True)[1]
    return np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF


def _take_runs(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The chosen runs laid end to end: their new starts, and the old index of each of their items."""
    first = starts[chosen]
    sizes = starts[chosen + 1] - first
    new_starts = starts_of(sizes)
    return new_starts, np.repeat(first - new_starts[:-1], sizes) + np.arange(new_starts[-1])


def padded(state: State, name: str, size: int, fill: float | NDArray) -> NDArray:
    """A copy of one of the state's arrays, with a row of `fill` for each newcomer up to `size`."""
    known = state.get(name, np.full((0, *np.shape(fill)), fill))
    return np.concatenate([known, np.full((max(size - len(known), 0), *known.shape[1:]), fill)])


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

    @property
    def sizes(self) -> Ints:
        """The number of sides in each contest."""
        return np.diff(self.side_start)

    @property
    def contest_of_side(self) -> Ints:
        return np.repeat(np.arange(len(self)), self.sizes)

    @property
    def side_of_member(self) -> Ints:
        return np.repeat(np.arange(len(self.place)), np.diff(self.member_start))

    @property
    def contest_of_member(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.member_start[self.side_start]))

    def select(self, which: slice | Bools | Ints | Sequence[int]) -> Contests:
        """The contests picked by a slice, a mask or a list of indices."""
        chosen = self._indices(which)
        side_start, sides = _take_runs(self.side_start, chosen)
        member_start, members = _take_runs(self.member_start, sides)
        return Contests(
            side_start=side_start,
            member_start=member_start,
            competitor=self.competitor[members],
            **{name: getattr(self, name)[chosen] for name in CONTEST_COLUMNS},
            **{name: getattr(self, name)[sides] for name in SIDE_COLUMNS},
        )

    def members_of(self, which: slice | Bools | Ints | Sequence[int]) -> Ints:
        """Where the members of `select(which)` are in `competitor`, and so in the `Steps`."""
        return _take_runs(self.member_start[self.side_start], self._indices(which))[1]

    def _indices(self, which: slice | Bools | Ints | Sequence[int]) -> Ints:
        if isinstance(which, slice):
            return np.arange(*which.indices(len(self)))
        picked = np.asarray(which)
        return np.flatnonzero(picked) if picked.dtype == bool else picked.astype(np.int64)


@dataclass(frozen=True, slots=True)
class Steps:
    """Each member's listed rating either side of a contest, in the order of `Contests.competitor`."""

    before: Floats
    after: Floats
    spread_before: Floats  # a standard deviation in rating points; 0 where a method has no uncertainty
    spread_after: Floats
    played: Ints  # contests rated before this one

    def select(self, members: slice | Ints) -> Steps:
        return Steps(*(getattr(self, name)[members] for name in self.__slots__))


def count_played(played: Ints, competitor: Ints) -> Ints:
    """Each member's number of earlier contests, given the counts so far, which are brought up to date."""
    order = stable_order(competitor)
    ranked = competitor[order]
    earlier = np.empty_like(order)
    earlier[order] = np.arange(len(order)) - np.searchsorted(ranked, ranked)
    named = competitor != PLACEHOLDER
    earlier[named] += played[competitor[named]]
    played += np.bincount(competitor[named], minlength=len(played))
    return np.where(named, earlier, 0)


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
    certainty: float = 0.0  # the part of `points` that came from the rating growing more certain


@dataclass(frozen=True, slots=True)
class Chances:
    """How a contest may end. Every side's chance of winning outright and the chance of a draw sum to 1."""

    win: Floats
    draw: float = 0.0
