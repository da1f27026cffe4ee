"""Debates, team games and football of any size, as CSV files. A `Size`'s riders are its competitors."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from benchmarks.generated import LAST_YEAR, Generator


class TeamEvents(Generator, ABC):
    """Events at which `field` people are drawn into teams."""

    header = ""

    @abstractmethod
    def _lines(self, entrants: np.ndarray) -> Iterator[str]:
        """An event's rows, without its date and name."""

    def _sheet(self, start: dt.date, events: int, *, days: int, newcomers: int = 0) -> str:
        lines = [self.header]
        for number in range(events):
            date = start + dt.timedelta(days=number * days // events)
            event = f"{date},{self._courses[number % len(self._courses)]}"
            lines += (f"{event},{cells}" for cells in self._lines(self._entrants()))
        return "\n".join(lines)

    def _entrants(self) -> np.ndarray:
        """A few people go to a great many events."""
        drawn = (len(self.riders) * self._random.random(20 * self.size.field) ** 1.5).astype(int)
        return np.array(list(dict.fromkeys(drawn.tolist()))[: self.size.field])

    def _best_first(self, teams: np.ndarray) -> np.ndarray:
        weakness = [sum(self.riders[each][1] for each in team) for team in teams]
        return teams[np.argsort(self._random.normal(weakness, 0.2))]


class Debates(TeamEvents):
    """Five in-rounds, semifinals and a final."""

    header = "Date,Tournament,Round,Room,Team,Speaker,Institution,Category,Place"

    def _lines(self, entrants: np.ndarray) -> Iterator[str]:
        teams = entrants.reshape(-1, 2)
        for number in range(1, 6):
            for room, four in enumerate(self._random.permutation(teams).reshape(-1, 4, 2), 1):
                yield from self._room(f"Round {number},Room {room}", self._best_first(four), (1, 2, 3, 4))
        semifinals = [self._best_first(four) for four in self._best_first(teams)[:8].reshape(2, 4, 2)]
        for room, four in enumerate(semifinals, 1):
            yield from self._room(f"Semifinals,Room {room}", four, (1, 1, 3, 3))
        finalists = np.concatenate([four[:2] for four in semifinals])
        yield from self._room("Grand Final,Room 1", self._best_first(finalists), (1, 2, 2, 2))

    def _room(self, where: str, teams: np.ndarray, places: tuple[int, ...]) -> Iterator[str]:
        for team, place in zip(teams, places, strict=True):
            for speaker in team:
                name, club, _category = self.riders[speaker][0].split(",")
                yield f"{where},Team {team[0]},{name},{club},{'' if speaker % 3 else 'ESL'},{place}"


class Games(TeamEvents):
    """Ten games of four a side."""

    header = "Date,Event,Match,Team,Player,Score"

    def _lines(self, entrants: np.ndarray) -> Iterator[str]:
        for game in range(1, 11):
            winners, losers = self._best_first(self._random.permutation(entrants)[:8].reshape(2, 4))
            for name, team, score in ("Red", winners, 10), ("Blue", losers, self._random.integers(11)):
                yield from (f"Game {game},{name},{self.riders[n][0].split(',')[0]},{score}" for n in team)


class Football(Generator):
    """Divisions of `field` teams who all meet twice in `events` weeks. The last four are still to play."""

    def seasons(self) -> Iterator[str]:
        """All in one sheet."""
        teams = [f"{word} Town" for word in self._words(self.size.riders, 4)]
        lines = ["Season,Competition,Date,Home,Away,Score"]
        for year in range(LAST_YEAR - self.size.seasons + 1, LAST_YEAR + 1):
            for number, division in enumerate(
                self._random.permutation(teams).reshape(-1, self.size.field), 1
            ):
                lines += (f"{year},Division {number},{match}" for match in self._matches(year, division))
        yield "\n".join(lines)

    def _matches(self, year: int, teams: np.ndarray) -> Iterator[str]:
        for home, away in permutations(range(len(teams)), 2):
            week = (home + away) % len(teams) + len(teams) * (home > away)
            to_play = year == LAST_YEAR and week >= self.size.events - 4
            score = "" if to_play else "{}-{}".format(*self._random.poisson([1.5, 1.2]))
            yield f"{dt.date(year, 2, 1) + dt.timedelta(weeks=week)},{teams[home]},{teams[away]},{score}"
