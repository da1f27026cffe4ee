"""An outing is one competitor's contests at one event."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Contests, Ints, runs_in, stable_order


@dataclass(frozen=True)
class Outings:
    """By competitor, and then in playing order. Placeholders have none."""

    members: Ints  # positions in `Contests.competitor`, in that order
    # One per outing.
    start: Ints  # of its members, and one more at the end
    competitor: Ints
    event: Ints
    day: Ints

    @classmethod
    def of(cls, contests: Contests) -> Outings:
        members = stable_order(contests.competitor)[np.count_nonzero(contests.competitor == PLACEHOLDER) :]
        who, contest = contests.competitor[members], contests.contest_of_member[members]
        start = runs_in(who, contests.event[contest])
        first = start[:-1]
        return cls(members, start, who[first], contests.event[contest[first]], contests.day[contest[first]])

    @cached_property
    def first(self) -> Ints:
        """The member that opens each outing."""
        return self.members[self.start[:-1]]

    @cached_property
    def last(self) -> Ints:
        return self.members[self.start[1:] - 1]
