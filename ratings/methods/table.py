"""The league table of a set of matches."""

from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Contests, Floats, Ints

POINTS_FOR_A_WIN = 3
COLUMNS = 5


@dataclass(frozen=True, slots=True)
class Table:
    """Each property has one value for each competitor, by their index."""

    counts: Ints  # a row each: won, drawn, lost, goals for, goals against

    @property
    def played(self) -> Ints:
        return np.asarray(self.counts[:, :3].sum(axis=1))

    @property
    def points(self) -> Ints:
        return POINTS_FOR_A_WIN * self.counts[:, 0] + self.counts[:, 1]

    @property
    def goal_difference(self) -> Ints:
        return self.counts[:, 3] - self.counts[:, 4]

    def ranked(self, teams: Ints) -> Ints:
        """`teams` from top to bottom: by points, then goal difference, then goals scored."""
        return teams[np.lexsort((-self.counts[teams, 3], -self.goal_difference[teams], -self.points[teams]))]


def other_side(matches: Contests) -> Ints:
    """The side that each side played. A lone side is its own opponent."""
    ends = matches.side_start[:-1] + matches.side_start[1:] - 1
    return ends[matches.contest_of_side] - np.arange(len(matches.place))


def goals(matches: Contests) -> Floats:
    """Each side's goals. A result with no score counts as 1-0 or 0-0."""
    won = matches.place < matches.place[other_side(matches)]
    return np.where(np.isnan(matches.score), won, np.maximum(matches.score, 0))


def league_table(matches: Contests, size: int) -> Table:
    """The table of `size` competitors after `matches`."""
    other, scored, side = other_side(matches), goals(matches).astype(np.int64), matches.side_of_member
    lead = matches.place[other] - matches.place
    rows = np.column_stack([lead > 0, lead == 0, lead < 0, scored, scored[other]])
    counted = (matches.competitor != PLACEHOLDER) & (other[side] != side)
    counts = np.zeros((size, COLUMNS), np.int64)
    np.add.at(counts, matches.competitor[counted], rows[side[counted]])
    return Table(counts)
