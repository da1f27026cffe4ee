"""Race results of any size, as the CSV files that an organiser would upload. Every name is invented."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

HOME_CLUB = "Highmoor Wheelers"
HEADER = "Date,Event,Distance,Name,Club,Category,Time"
LAST_YEAR = 2025
_SYLLABLES = (
    "al an ar bel bra car cor da den el fen gar hal is jo ka kel lan lin mar mor na nor os pen quin ra ros "
    "sel sten ta tor ul van ver wick win ya zel"
).split()


@dataclass(frozen=True)
class Size:
    name: str
    riders: int
    seasons: int
    events: int  # a season
    field: int

    @property
    def results(self) -> int:
        return self.seasons * self.events * self.field


CLUB = Size("club", riders=60, seasons=1, events=16, field=40)
TENTH = Size("tenth", riders=5_000, seasons=10, events=250, field=40)
FEDERATION = Size("federation", riders=50_000, seasons=10, events=2_500, field=40)


class Generator:
    def __init__(self, size: Size, seed: int = 0) -> None:
        self.size = size
        self._random = np.random.default_rng(seed)
        self._first_names, self._surnames = self._words(400, 2), self._words(8_000, 3)
        self._taken: set[str] = set()
        self._clubs = [HOME_CLUB, *(f"{word} CC" for word in self._words(size.riders // 100 + 3, 4))]
        self._courses = [f"{word} Hill" for word in self._words(max(size.events // 10, 8), 3)]
        self.riders = self.newcomers(size.riders)

    def newcomers(self, count: int) -> list[tuple[str, float]]:
        """Each one's name, club and category as CSV cells, and how slow they are."""
        riders: list[tuple[str, float]] = []
        while len(riders) < count:
            name = f"{self._common(self._first_names)} {self._common(self._surnames)}"
            if name not in self._taken:
                self._taken.add(name)
                category = "Women" if len(riders) % 3 == 0 else "Open"
                riders.append(
                    (f"{name},{self._common(self._clubs)},{category}", self._random.lognormal(0, 0.12))
                )
        return riders

    def seasons(self) -> Iterator[str]:
        for year in range(LAST_YEAR - self.size.seasons + 1, LAST_YEAR + 1):
            yield self._sheet(dt.date(year, 3, 1), self.size.events, days=240)

    def extra(self, events: int, *, day: int = 0, days: int = 1) -> str:
        """Events from this `day` after the last season's, each with two new riders."""
        self._random = np.random.default_rng([day, events])
        return self._sheet(dt.date(LAST_YEAR, 11, 1) + dt.timedelta(day), events, days=days, newcomers=2)

    def _sheet(self, start: dt.date, events: int, *, days: int, newcomers: int = 0) -> str:
        """Events spread over `days`, each with this many riders whom no earlier sheet has."""
        lines = [HEADER]
        for number in range(events):
            course = number % len(self._courses)
            date, metres = start + dt.timedelta(days=number * days // events), 800 + 37 * (course % 90)
            known = self._random.choice(len(self.riders), self.size.field - newcomers, replace=False)
            for cells, slowness in [*(self.riders[each] for each in known), *self.newcomers(newcomers)]:
                minutes, tenths = divmod(
                    round(metres * 2.2 * slowness * self._random.lognormal(0, 0.02)), 600
                )
                lines.append(
                    f"{date},{self._courses[course]},{metres} m,{cells},{minutes}:{tenths / 10:04.1f}"
                )
        return "\n".join(lines)

    def _words(self, count: int, syllables: int) -> list[str]:
        words: dict[str, None] = {}
        while len(words) < count:
            words["".join(self._random.choice(_SYLLABLES, syllables)).title()] = None
        return list(words)

    def _common(self, choices: list[str]) -> str:
        """Early choices come up more often, as common names do."""
        return choices[int(len(choices) * self._random.random() ** 2)]
