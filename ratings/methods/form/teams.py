"""A Bayesian update for contests among teams: each person's strength is a normal belief, in log odds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, POSITIONS, Ints, State, padded
from ratings.methods.form.base import YEAR, league_array

NEWCOMER_SPREAD = 1.4
# Imagined entrants of middling strength, so that one known entrant does not set a whole field's level.
UNSEEN_ENTRANTS = 2.0
LEADERSHIP = 0.3  # a team is nearer its stronger members than its weaker
CAUTION = 0.2  # how far doubt about the teams pulls odds towards evens
PAIR_WORTH = 0.8  # the pairs of one room are not independent results
# Team-mates' errors offset each other, so a team is known better than separate beliefs would say.
TEAM_CERTAINTY = 2.0
PRACTICE_CONTESTS = 5.0  # after these, the gain from practice has halved
POSITION_SPREAD, POSITION_DRIFT = 0.2, 0.001
NUMBERS, NUMBERS_SPREAD = 2.0, 1.5  # log odds for each unit of log team size
MARGIN_SHARE = 0.5


def grow_teams(state: State, size: int) -> State:
    # A mean and a variance for each position, then for outnumbering the other sides.
    edges = [[0, 0]] + [[0, POSITION_SPREAD**2]] * (len(POSITIONS) - 1) + [[NUMBERS, NUMBERS_SPREAD**2]]
    return {
        # Mean, variance, the day of the latest contest, and the number of contests.
        "belief": padded(state, "belief", size, np.array([0, NEWCOMER_SPREAD**2, 0, 0])),
        "edges": league_array(state, "edges", edges),
        # Draws, two-sided contests, summed margins, and wins with a margin.
        "tally": league_array(state, "tally", [0, 10, 0, 0]),
    }


@dataclass(slots=True)
class Person:
    mean: float
    variance: float
    day: float = 0
    contests: float = 0


class Team:
    __slots__ = ("certainty", "numbers", "people", "position", "shares", "strength", "surprise", "variance")

    def __init__(self, people: list[Person], position: int, edges: list[list[float]]) -> None:
        self.people, self.position, self.numbers = people, position, math.log(len(people))
        best = max([person.mean for person in people])
        says = [math.exp(LEADERSHIP * (person.mean - best)) for person in people]
        total = sum(says)
        self.shares = [say / total for say in says]
        self.strength = edges[position][0]
        self.variance = self.surprise = self.certainty = 0.0
        for person, share in zip(people, self.shares, strict=True):
            self.strength += share * person.mean
            self.variance += share * share * person.variance


def sharpness(teams: list[Team]) -> float:
    """What turns a lead in strength into log odds."""
    return 1 / math.sqrt(1 + 2 * CAUTION * sum([team.variance for team in teams]) / len(teams))


@dataclass(frozen=True, slots=True)
class Habits:
    """How a sport behaves, in log odds."""

    drift: float
    newcomer_lag: float
    practice: float
    # In a game, a bigger team has an edge and a wide win says more than a narrow one. Not so in a debate.
    is_game: bool


class Circuit:
    """Plays contests one at a time. Plain floats are several times quicker than arrays at this size."""

    def __init__(self, state: State, habits: Habits, competitors: Ints) -> None:
        self.state, self.habits = state, habits
        ids = np.unique(competitors[competitors != PLACEHOLDER])
        self.people = {
            id: Person(*row) for id, row in zip(ids.tolist(), state["belief"][ids].tolist(), strict=True)
        }
        self.edges: list[list[float]] = state["edges"].tolist()
        self.draws, self.duels, self.margins, self.wins = state["tally"].tolist()
        # What `play` notes: two numbers a person, two more, one a team and one a contest.
        self.before: list[float] = []
        self.after: list[float] = []
        self.log_odds: list[float] = []
        self.draw_chances: list[float] = []
        self.open_event([])

    def store(self) -> None:
        rows = [(each.mean, each.variance, each.day, each.contests) for each in self.people.values()]
        self.state["belief"][list(self.people)] = np.reshape(rows, (-1, 4))
        self.state["edges"] = np.array(self.edges)
        self.state["tally"] = np.array([self.draws, self.duels, self.margins, self.wins])

    def open_event(self, rooms: Iterable[list[int]]) -> None:
        """Judge the field by the opening draw: the `rooms` that come before anyone appears twice."""
        self.entrants: set[int] = set()
        self.field_total, self.field_size = UNSEEN_ENTRANTS * self.habits.newcomer_lag, UNSEEN_ENTRANTS
        for ids in rooms:
            if not self.entrants.isdisjoint(ids):
                break
            self.enter(ids)

    def enter(self, ids: list[int]) -> None:
        """Count known people towards the strength of the event's field."""
        for id in ids:
            if id != PLACEHOLDER and id not in self.entrants:
                self.entrants.add(id)
                if self.people[id].contests:
                    self.field_total += self.people[id].mean
                    self.field_size += 1

    def play(
        self,
        ids: list[list[int]],
        positions: list[int],
        places: list[int],
        scores: list[float],
        day: int,
        weight: float,
    ) -> None:
        sides = [self._line_up(side) for side in ids]
        everyone = [person for people in sides for person in people]
        for person in everyone:
            self.before += person.mean, person.variance
        if len(sides) > 1:
            self._wait(everyone, day)
        teams = self.teams(sides, positions)
        sharp = sharpness(teams)
        self.log_odds += [sharp * team.strength for team in teams]
        self.draw_chances.append(self.draw_chance(len(teams)))
        if len(sides) > 1:
            worth = self._duel_worth(places, scores) if len(sides) == 2 else PAIR_WORTH
            self._learn(teams, places, sharp, weight * worth)
        for person in everyone:
            self.after += person.mean, person.variance

    def _line_up(self, ids: list[int]) -> list[Person]:
        """A team's people. A newcomer starts behind the field, or halfway from there to known team-mates."""
        people = [self.people.get(id) or Person(0, NEWCOMER_SPREAD**2) for id in ids]
        known = [person.mean for person in people if person.contests]
        if len(known) < len(people):
            start = self.field_total / self.field_size - self.habits.newcomer_lag
            start = (start + sum(known) / len(known)) / 2 if known else start
            for person in people:
                person.mean = person.mean if person.contests else start
        return people

    def _wait(self, people: list[Person], day: int) -> None:
        for person in people:
            if person.contests and day > person.day:
                drifted = person.variance + self.habits.drift**2 * (day - person.day) / YEAR
                person.variance = min(drifted, NEWCOMER_SPREAD**2)
            person.day = day

    def teams(self, sides: list[list[Person]], positions: list[int]) -> list[Team]:
        teams = [
            Team(people, position, self.edges) for people, position in zip(sides, positions, strict=True)
        ]
        usual = sum([team.numbers for team in teams]) / len(teams)
        for team in teams:
            team.numbers = (team.numbers - usual) * self.habits.is_game
            team.strength += self.edges[-1][0] * team.numbers
        return teams

    def draw_chance(self, sides: int) -> float:
        return float(self.draws / self.duels) if sides == 2 else 0.0

    def _learn(self, teams: list[Team], places: list[int], sharp: float, worth: float) -> None:
        for (one, place), (other, other_place) in combinations(zip(teams, places, strict=True), 2):
            # Two who go through from a room did not draw: they were not compared.
            if len(teams) == 2 or place != other_place:
                hoped = 0.5 + math.tanh(sharp * (one.strength - other.strength) / 2) / 2
                actual = 0.5 if place == other_place else place < other_place
                surprise, certainty = worth * sharp * (actual - hoped), worth * sharp**2 * hoped * (1 - hoped)
                one.surprise += surprise
                other.surprise -= surprise
                one.certainty += certainty
                other.certainty += certainty
        for team in teams:
            self._learn_people(team)
            self._learn_edge(team.position, team.surprise, team.certainty)
            self._learn_edge(-1, team.surprise * team.numbers, team.certainty * team.numbers**2)

    def _duel_worth(self, places: list[int], scores: list[float]) -> float:
        """A win counts for more if its margin is wider than the league's usual one."""
        self.duels += 1
        self.draws += places[0] == places[1]
        gap = abs(scores[0] - scores[1])
        if not (self.habits.is_game and gap > 0):
            return 1.0
        margin = gap / (abs(scores[0]) + abs(scores[1]))
        self.margins += margin
        self.wins += 1
        return float(1 - MARGIN_SHARE + MARGIN_SHARE * min(margin * self.wins / self.margins, 3))

    def _learn_people(self, team: Team) -> None:
        pull = team.surprise / (1 + team.certainty * team.variance)
        shrink = TEAM_CERTAINTY if len(team.people) > 1 else 1
        shrink *= team.certainty / (1 + shrink * team.certainty * team.variance)
        for person, share in zip(team.people, team.shares, strict=True):
            stake = share * person.variance
            person.mean += stake * pull + self.habits.practice / (1 + person.contests / PRACTICE_CONTESTS)
            person.variance -= stake * stake * shrink
            person.contests += 1

    def _learn_edge(self, index: int, surprise: float, certainty: float) -> None:
        if index and certainty:
            edge = self.edges[index]
            edge[1] = 1 / (1 / edge[1] + certainty) + POSITION_DRIFT**2
            edge[0] += edge[1] * surprise
