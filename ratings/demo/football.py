"""A Saturday league of twelve teams, with two going down each season."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator
from random import Random

from league.importing.draft import DraftContest, DraftEvent, DraftResult, Scope
from ratings.demo.calendar import season_dates

_TEAMS = (
    *("Ashcombe Rovers", "Brackenford Town", "Colliers Welfare", "Dunmere Athletic", "Eastwold United"),
    *("Foundry Lane", "Greyling Harbour", "Hollins Albion", "Ironbridge Swifts", "Kestrel Park"),
    *("Larkfield Wanderers", "Millpond Rangers", "Nettlebed Villa", "Old Maltonians"),
    *("Pennyroyal Vale", "Quayside Olympic"),
)
_SIZE, _RELEGATED = 12, 2


def football_events(random: Random, today: dt.date) -> Iterator[DraftEvent]:
    strength = {team: random.gauss(0 if n < _SIZE else -0.15, 0.22) for n, team in enumerate(_TEAMS)}
    teams, waiting = list(_TEAMS[:_SIZE]), list(_TEAMS[_SIZE:])
    for season, dates in season_dates(today, weekday=5, count=2 * (_SIZE - 1), to_come=6).items():
        points: Counter[str] = Counter()
        for date, pairs in zip(dates, _fixtures(random.sample(teams, _SIZE)), strict=True):
            matches = []
            for home, away in pairs:
                gap = strength[home] - strength[away]
                goals = (_goals(random, 1.6 * math.exp(gap)), _goals(random, 1.25 * math.exp(-gap)))
                for side, team in enumerate((home, away)):
                    points[team] += 3 * (goals[side] > goals[1 - side]) + (goals[0] == goals[1])
                results = [
                    DraftResult("", team, side, score=goals[side] if date < today else None)
                    for side, team in enumerate((home, away))
                ]
                matches.append(DraftContest(results))
            yield DraftEvent("Matchday", date, matches, season=season, scope=Scope.CONTESTS)
        teams = [team for team, _ in points.most_common(_SIZE - _RELEGATED)] + waiting[:_RELEGATED]
        waiting = waiting[_RELEGATED:]
        strength = {team: value + random.gauss(0, 0.08) for team, value in strength.items()}


def _fixtures(teams: list[str]) -> list[list[tuple[str, str]]]:
    """Everyone plays everyone, at home and then away: one team stays put while the rest rotate."""
    rounds = []
    for number in range(len(teams) - 1):
        circle = [teams[0], *teams[1 + number :], *teams[1 : 1 + number]]
        pairs = [(circle[n], circle[-1 - n]) for n in range(len(teams) // 2)]
        rounds.append(
            [(home, away) if (n or number) % 2 else (away, home) for n, (home, away) in enumerate(pairs)]
        )
    return rounds + [[(away, home) for home, away in pairs] for pairs in rounds]


def _goals(random: Random, expected: float) -> int:
    return sum(random.random() < expected / 90 for _minute in range(90))
