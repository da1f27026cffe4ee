"""Contests from plain Python values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import MATCH_KINDS, POSITIONS, Contests, starts_of


@dataclass(frozen=True, slots=True)
class Contest:
    """One contest. Places, if not given, follow the seconds, else the scores, else the order of the sides."""

    sides: Sequence[int | Sequence[int]]  # a competitor, or a team of them
    places: Sequence[int] = ()
    seconds: Sequence[float] = ()
    scores: Sequence[float] = ()
    positions: Sequence[str] = ()
    event: int | None = None  # an event of its own
    day: int = 1
    weight: float = 1.0
    elimination: bool = False
    neutral: bool = False
    kind: str = ""
    course: int = 0
    metres: float = math.nan
    climb: bool = False

    def placed(self) -> list[int]:
        order: list[float] = [*self.places] or [*self.seconds] or [-score for score in self.scores]
        ranked = np.array(order or range(len(self.sides)))
        return list(np.searchsorted(np.sort(ranked), ranked) + 1)


def build_contests(contests: Sequence[Contest]) -> Contests:
    teams = [side if isinstance(side, Sequence) else [side] for each in contests for side in each.sides]

    def per_side(name: str, blank: float | str) -> list:
        return [value for each in contests for value in [*getattr(each, name)] or [blank] * len(each.sides)]

    def per_contest(name: str, dtype: type) -> np.ndarray:
        return np.array([getattr(each, name) for each in contests], dtype)

    return Contests(
        side_start=starts_of([len(each.sides) for each in contests]),
        event=np.array([n if each.event is None else each.event for n, each in enumerate(contests)], int),
        day=per_contest("day", int),
        weight=per_contest("weight", float),
        elimination=per_contest("elimination", bool),
        neutral=per_contest("neutral", bool),
        kind=np.array([MATCH_KINDS.index(each.kind) for each in contests], int),
        course=per_contest("course", int),
        metres=per_contest("metres", float),
        climb=per_contest("climb", bool),
        member_start=starts_of([len(team) for team in teams]),
        place=np.array([place for each in contests for place in each.placed()], int),
        seconds=np.array(per_side("seconds", math.nan), float),
        score=np.array(per_side("scores", math.nan), float),
        position=np.array([POSITIONS.index(name) for name in per_side("positions", "")], int),
        competitor=np.array([member for team in teams for member in team], int),
    )
