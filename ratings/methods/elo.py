"""What the Elo methods share: replaying contests through the kernel, and explaining a change."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ratings.methods.arrays import (
    PLACEHOLDER,
    Contests,
    Exchange,
    Floats,
    Ints,
    Lineup,
    State,
    Steps,
    count_played,
    padded,
    starts_of,
)
from ratings.methods.base import Method
from ratings.methods.chances import lineup_sizes
from ratings.methods.kernel import Scoring, expected
from ratings.methods.rules import gettext_noop, setting
from ratings.methods.waves import schedule

LN10 = math.log(10)


def start_setting(default: float) -> Any:
    return setting(default, gettext_noop("Starting rating"), "What a newcomer starts on.", min=0, max=100_000)


def k_setting(
    default: float | None,
    label: str = "K",
    help: str = "How far one result moves a rating.",
    when: Callable[[Any], bool] | None = None,
) -> Any:
    return setting(default, label, help, min=0.001, max=10_000, optional=default is None, when=when)


def d_setting(default: float) -> Any:
    return setting(default, "D", "The lead at which the expected score is ten to one.", min=1, max=100_000)


class Dials:
    """The rules of one or more settings side by side: `dials["k"]` holds each one's K, and None is NaN."""

    def __init__(self, rules: Sequence[Any]) -> None:
        self.rules = rules
        self._read: dict[str, Floats] = {}

    def __getitem__(self, name: str) -> Floats:
        if name not in self._read:
            self._read[name] = np.array([getattr(each, name) for each in self.rules], float)
        return self._read[name]


@dataclass(frozen=True, slots=True)
class Replay:
    before: Floats  # for each member, under the first setting
    after: Floats
    played: Ints
    squares: Floats  # (contest, setting): the sum of (S - E)^2 over the pairs, if it was asked for


class EloMethod(Method):
    """A method is its actual score S, its K, and what it adds to a rating beforehand.

    The arrays that its hooks take and return have a last axis over settings.
    """

    scoring: Scoring

    @abstractmethod
    def performance(self, contests: Contests) -> Floats:
        """What `scoring` compares, for each side."""

    @abstractmethod
    def contest_k(self, contests: Contests, dials: Dials) -> Floats:
        """Each contest's K, before its weight."""

    def member_k(self, k: Floats, rating: Floats, played: Ints, dials: Dials) -> Floats:
        """Each member's own K, given their contest's."""
        return k

    def advantage(self, contests: Contests, dials: Dials) -> Floats | None:
        """What is added to each side's rating for E alone."""
        return None

    def side_ratings(self, rating: Floats, starts: Ints) -> Floats:
        """Each side's rating, given its members' and the bounds of the sides among them."""
        totals: Floats = np.add.reduceat(rating, starts[:-1])
        return totals / (starts[1:] - starts[:-1])[:, None]

    def team_ratings(self, rating: Floats, starts: Ints) -> Floats:
        """`side_ratings` under the method's own settings alone, so with no axis over settings."""
        return self.side_ratings(rating[:, None], starts)[:, 0]

    def grow(self, state: State, size: int) -> State:
        return {
            "rating": padded(state, "rating", size, float(self.rules.start)),
            "played": padded(state, "played", size, 0),
        }

    def ratings(self, state: State) -> Floats:
        return state["rating"]

    def rate(self, state: State, contests: Contests) -> Steps:
        replay = self.replay(state, contests, Dials([self.rules]))
        certain = np.zeros_like(replay.before)
        return Steps(replay.before, replay.after, certain, certain, replay.played)

    def replay(self, state: State, contests: Contests, dials: Dials, *, scored: bool = False) -> Replay:
        """Play `contests` under every setting at once. The state's ratings have a column for each."""
        order, batches = schedule(contests)
        members = contests.members_of(order)
        played = count_played(state["played"], contests.competitor)
        waves = self._play(state, contests.select(order), batches, played[members], dials, scored)
        before, after, squares = (np.empty_like(each) for each in waves)
        before[members], after[members], squares[order] = waves
        return Replay(before, after, played, squares)

    def _play(
        self, state: State, contests: Contests, batches: Ints, played: Ints, dials: Dials, scored: bool
    ) -> tuple[Floats, Floats, Floats]:
        settings = len(dials.rules)
        # The extra last row is the one that PLACEHOLDER indexes. Its weight is 0, so it never moves.
        rating = np.vstack([state["rating"].reshape(-1, settings), dials["start"]])
        side_of, contest_of = contests.side_of_member, contests.contest_of_member
        weight = (contests.weight[contest_of] * (contests.competitor != PLACEHOLDER))[:, None]
        contest_k, advantage = self.contest_k(contests, dials), self.advantage(contests, dials)
        performance, scale = self.performance(contests), LN10 / dials["d"]
        before, after = np.empty(len(side_of)), np.empty(len(side_of))
        squares = np.zeros((len(contests), settings))

        side_bounds = contests.side_start[batches]
        bounds = np.column_stack([batches, side_bounds, contests.member_start[side_bounds]]).tolist()
        for (c0, s0, m0), (c1, s1, m1) in pairwise(bounds):
            who, teams = contests.competitor[m0:m1], m1 - m0 > s1 - s0
            own = rating.take(who, axis=0)
            sides = self.side_ratings(own, contests.member_start[s0 : s1 + 1] - m0) if teams else own
            if advantage is not None:
                sides = sides + advantage[s0:s1]
            surplus = self.scoring.totals(
                (sides * scale).reshape(c1 - c0, -1, settings),
                performance[s0:s1].reshape(c1 - c0, -1, 1),
                squares[c0:c1] if scored else None,
            ).reshape(-1, settings)
            if teams:
                surplus = surplus.take(side_of[m0:m1] - s0, axis=0)
            k = self.member_k(contest_k.take(contest_of[m0:m1], axis=0), own, played[m0:m1], dials)
            rating[who] = moved = own + k * weight[m0:m1] * surplus
            before[m0:m1], after[m0:m1] = own[:, 0], moved[:, 0]
        state["rating"][:] = rating[:-1].reshape(state["rating"].shape)
        return before, after, squares

    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        dials, own = Dials([self.rules]), steps.before[:, None]
        side = int(contest.side_of_member[member])
        sides = self.side_ratings(own, contest.member_start)
        if (advantage := self.advantage(contest, dials)) is not None:
            sides = sides + advantage
        row = slice(side, side + 1)
        hoped = expected(sides[None] * LN10 / self.rules.d, row).ravel().tolist()
        actual = self.scoring.actual(self.performance(contest)[None, :, None], row).ravel().tolist()
        k = self.member_k(self.contest_k(contest, dials), own[[member]], steps.played[[member]], dials).item()
        k *= float(contest.weight[0]) if contest.competitor[member] != PLACEHOLDER else 0.0
        return [
            Exchange(other, e, s, k * (s - e))
            for other, (e, s) in enumerate(zip(hoped, actual, strict=True))
            if other != side and not (self.scoring.skip_ties and s == 0.5)
        ]

    def lineup_logits(self, sides: Sequence[Lineup]) -> Floats:
        """Each side's rating times ln(10) / D."""
        rating = np.array([rating for side in sides for rating, _ in side], float)
        return self.team_ratings(rating, starts_of(lineup_sizes(sides))) * LN10 / float(self.rules.d)
