"""A British Parliamentary circuit: three seasons of six tournaments."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from league.importing.debating.words import POSITIONS_BY_SIZE
from league.importing.draft import DraftContest, DraftEvent, DraftResult
from ratings.demo.calendar import season_dates
from ratings.demo.names import Names

_REGIONS = {
    "Northgate": "North",
    "Saltmarsh": "Coast",
    "Lindenau": "Continent",
    "St Aldric's": "North",
    "Port Ellery": "Coast",
    "Valmont": "Continent",
    "Wyvern Hall": "Midlands",
    "Castlebridge": "Midlands",
}
_TOURNAMENTS = (
    "Northgate Open",
    "Saltmarsh IV",
    "Lindenau Open",
    "Wyvern IV",
    "Valmont Cup",
    "Circuit Championship",
)
# Each out-round, and how many go through from each of its rooms.
_OUT_ROUNDS = {"Semifinals": 2, "Grand Final": 1}


@dataclass
class Speaker:
    name: str
    institution: str
    categories: tuple[str, ...]
    skill: float


@dataclass
class Team:
    name: str
    speakers: list[Speaker]
    points: int = 0


def debating_events(random: Random, today: dt.date) -> Iterator[DraftEvent]:
    names = Names(random)
    speakers = [_speaker(random, names, institution) for institution in _REGIONS for _ in range(10)]
    for season, dates in season_dates(today, weekday=5, count=6, to_come=1, every=28).items():
        for date, name in zip(dates, _TOURNAMENTS, strict=True):
            rooms = list(_tournament(random, _teams(random, speakers))) if date < today else []
            yield DraftEvent(f"{name} {date.year}", date, rooms, season=season)
        # A quarter graduate, and freshers take their places.
        speakers = [
            _speaker(random, names, each.institution) if random.random() < 0.25 else each for each in speakers
        ]


def _speaker(random: Random, names: Names, institution: str) -> Speaker:
    abroad = _REGIONS[institution] == "Continent"
    categories = random.choices(((), ("ESL",), ("ESL", "EFL")), (1, 5, 4) if abroad else (17, 2, 1))[0]
    return Speaker(names.person(), institution, categories, random.gauss(0, 1))


def _teams(random: Random, speakers: list[Speaker]) -> list[Team]:
    teams = []
    for institution in _REGIONS:
        squad = random.sample([each for each in speakers if each.institution == institution], 6)
        squad.sort(key=lambda each: -each.skill + random.gauss(0, 0.6))
        teams += [Team(f"{institution} {letter}", squad[2 * n : 2 * n + 2]) for n, letter in enumerate("ABC")]
    return teams


def _tournament(random: Random, teams: list[Team]) -> Iterator[DraftContest]:
    for number in range(1, 6):
        teams.sort(key=lambda team: (-team.points, random.random()))
        for start in range(0, len(teams), 4):
            ranked = _debate(random, teams[start : start + 4])
            for points, team in enumerate(reversed(ranked)):
                team.points += points
            yield _room(random, ranked, (1, 2, 3, 4), f"Round {number}", f"Room {start // 4 + 1}")
    left = sorted(teams, key=lambda team: -team.points)[:8]
    for name, through in _OUT_ROUNDS.items():
        rooms = [_debate(random, left[start :: len(left) // 4]) for start in range(len(left) // 4)]
        places = (1,) * through + (2,) * (4 - through)
        for number, ranked in enumerate(rooms, 1):
            yield _room(random, ranked, places, name, f"Room {number}")
        left = [team for ranked in rooms for team in ranked[:through]]


def _debate(random: Random, teams: list[Team]) -> list[Team]:
    for speaker in (speaker for team in teams for speaker in team.speakers):
        speaker.skill += 0.01
    return sorted(teams, key=lambda team: -sum(each.skill for each in team.speakers) + random.gauss(0, 1.6))


def _room(
    random: Random, ranked: list[Team], places: tuple[int, ...], round_name: str, name: str
) -> DraftContest:
    results = [
        DraftResult(
            "",
            speaker.name,
            side,
            team=team.name,
            position=POSITIONS_BY_SIZE[4][side],
            place=place,
            club=speaker.institution,
            region=_REGIONS[speaker.institution],
            categories=speaker.categories,
        )
        for side, (team, place) in enumerate(random.sample(list(zip(ranked, places, strict=True)), 4))
        for speaker in team.speakers
    ]
    return DraftContest(results, round_name, name, elimination=round_name in _OUT_ROUNDS)
