"""A small debating circuit, and Debate Elo in plain Python to check its pages against."""

from collections import defaultdict
from statistics import fmean

from tests.support.leagues import make_league, upload

INSTITUTIONS = {"A": "Alder,North", "B": "Birch,North", "C": "Cedar,South", "D": "Damson,South"}
ESL = {"Abe", "Cal", "Cat"}
PLACEHOLDER = "Swing"

# Each round is one room: the teams' speakers, and their places.
A, B, C, D = ("Ada", "Abe"), ("Bea", "Ben"), ("Cal", "Cat"), ("Dev", PLACEHOLDER)
FEN = {
    "Round 1": {A: 1, B: 2, C: 3, D: 4},
    "Round 2": {B: 1, A: 2, D: 3, C: 4},
    "Final": {A: 1, B: 2, C: 2, D: 2},
}
MIXED = [("Bea", "Cal"), ("Ada", "Dev"), ("Cat", "Ben"), ("Abe", "Dot")]
MOOR = {f"Round {number}": dict(zip(MIXED, (1, 2, 3, 4), strict=True)) for number in (1, 2, 3)}


def tournament(league, name, date, rounds, **options):
    rows = [
        f"{name},{date},{stage},Hall,Team {team[0]},{speaker},{INSTITUTIONS.get(speaker[0], ',')},"
        f"{'ESL' if speaker in ESL else ''},{place}"
        for stage, room in rounds.items()
        for team, place in room.items()
        for speaker in team
    ]
    header = "Tournament,Date,Round,Room,Team,Speaker,Institution,Region,Category,Place"
    upload(league, "\n".join([header, *rows]), **options)


def make_circuit():
    league = make_league("debating", "circuit")
    tournament(league, "Fen Open", "2025-03-08", FEN)
    tournament(league, "Moor IV", "2025-06-07", MOOR)
    return league


class ByHand:
    """Plays rooms in order. `performance` and `points` are those of the latest call to `play`."""

    def __init__(self):
        self.rating = defaultdict(lambda: 1500.0)

    def team(self, speakers):
        return fmean(self.rating[name] for name in speakers)

    def play(self, *rooms):
        opposition = defaultdict(list)
        for room in rooms:
            before, self.points = {team: self.team(team) for team in room}, {}
            for team, other in ((a, b) for a in room for b in room if room[a] != room[b]):
                won = room[team] < room[other]
                self.points[team, other] = 32 * (won - 1 / (1 + 10 ** ((before[other] - before[team]) / 400)))
                for name in set(team) - {PLACEHOLDER}:
                    self.rating[name] += self.points[team, other]
                    opposition[name].append(before[other] + (400 if won else -400))
        self.performance = {name: fmean(values) for name, values in opposition.items()}
        return self


def whole(value):
    return f"{value:.0f}"


def signed(value):
    return f"{value:+.1f}".replace("-", "−")
