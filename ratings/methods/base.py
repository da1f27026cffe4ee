"""The shape that every rating method has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, ClassVar

import numpy as np

from ratings.methods.arrays import Bools, Chances, Contests, Exchange, Floats, Lineup, Roster, State, Steps
from ratings.methods.rules import Translate


class Method(ABC):
    """A rating rule with one season's settings."""

    key: ClassVar[str]
    label: ClassVar[str]
    shapes: ClassVar[tuple[str, ...]]  # of race, room, match and game
    rules_class: ClassVar[type]  # a frozen dataclass with a default for every setting
    carries_over: ClassVar[bool] = True
    decimals: ClassVar[int] = 0  # shown on pages
    team_is_sum: ClassVar[bool] = False  # whether a team's skill is its members' sum rather than their mean

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        self.overrides = overrides = dict(overrides or {})
        if unknown := overrides.keys() - {setting.name for setting in fields(self.rules_class)}:
            raise ValueError(f"{self.label} has no setting called {', '.join(sorted(unknown))}.")
        self.rules: Any = self.rules_class(**overrides)

    @property
    def resumable(self) -> bool:
        """False where later results can change how the season opened, so it is replayed from its start."""
        return True

    @abstractmethod
    def grow(self, state: State, size: int) -> State:
        """A copy of `state` with newcomers added up to `size` competitors. An empty state starts a league."""

    def open_season(self, previous: State, roster: Roster) -> State:
        """The state a season starts from; `previous` is empty for the first under this method."""
        return self.grow(previous if self.carries_over else {}, roster.size)

    @abstractmethod
    def rate(self, state: State, contests: Contests) -> Steps:
        """Play `contests`, changing `state` in place. Splitting them between events changes nothing.

        Standings are read from the steps, so only those who play may have their listed rating moved.
        """

    @abstractmethod
    def ratings(self, state: State) -> Floats:
        """Each competitor's listed rating."""

    def spreads(self, state: State) -> Floats:
        return np.zeros_like(self.ratings(state))

    def present(self, state: State) -> Bools:
        """False for those whom the season's opening took out of the league, such as relegated teams."""
        return np.ones(len(self.ratings(state)), dtype=bool)

    @abstractmethod
    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        """Split one member's change in a single contest among the other sides."""

    @abstractmethod
    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        """Who would win among two or more sides, the first at home unless the ground is neutral.

        `state` brings what has been learnt about the league as a whole, such as how often it has draws.
        """

    @abstractmethod
    def describe(self, _: Translate = str) -> list[str]:
        """How these settings rate a result, in short paragraphs for members, each put through `_`."""

    def newcomer(self) -> tuple[float, float]:
        """The listed rating and spread of someone with no results."""
        state = self.grow({}, 1)
        return float(self.ratings(state)[0]), float(self.spreads(state)[0])

    def skill(self, rating: Floats, spread: Floats) -> Floats:
        """The best guess at the skill behind each listed rating."""
        return rating

    def warnings(self, contests: Contests) -> list[str]:
        """What the organiser should know about these settings on these results."""
        return []
