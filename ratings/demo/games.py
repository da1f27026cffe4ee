"""Thursday five-a-side, where the teams are picked afresh for every game."""

import datetime as dt
from collections.abc import Iterator
from random import Random

from league.importing.draft import DraftContest, DraftEvent, DraftResult
from ratings.demo.calendar import season_dates
from ratings.demo.names import Names


def games_events(random: Random, today: dt.date) -> Iterator[DraftEvent]:
    names = Names(random)
    skill = {names.person(): random.gauss(0, 1) for _ in range(22)}
    for season, dates in season_dates(today, weekday=3, count=14, to_come=2).items():
        for date in dates:
            tonight = random.sample(list(skill), random.choice((9, 10, 10, 10, 11)))
            games = [_game(random, tonight, skill, number) for number in (1, 2, 3)] if date < today else []
            yield DraftEvent("Thursday five-a-side", date, games, season=season, start_time=dt.time(19))
        skill |= {names.person(): random.gauss(0, 1) for _ in range(2)}


def _game(random: Random, players: list[str], skill: dict[str, float], number: int) -> DraftContest:
    picked = random.sample(players, len(players))
    teams = {"Bibs": picked[::2], "Shirts": picked[1::2]}
    gap = sum(skill[name] for name in teams["Bibs"]) - sum(skill[name] for name in teams["Shirts"])
    results = []
    for side, (team, members) in enumerate(teams.items()):
        goals = max(0, round(random.gauss(4 + (-0.4 if side else 0.4) * gap, 1.5)))
        results += [DraftResult("", name, side, team=team, score=goals) for name in members]
    return DraftContest(results, name=f"Game {number}")
