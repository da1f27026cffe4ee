"""Invented leagues whose true strengths are known."""

import numpy as np

from ratings.methods.arrays import PLACEHOLDER, Roster
from ratings.methods.build import Contest, build_contests

FIRST_DAY = 739_000
BENCHES = ("OG", "OO", "CG", "CO")


def season(contests, size):
    return Roster(size, build_contests(contests))


def races(rng, riders=30, events=20, luck=0.02):
    """Contests on three courses, and each rider's true speed."""
    truth, contests = rng.normal(0, 0.1, riders), []
    for event in range(events):
        field = rng.choice(riders, riders * 2 // 3, replace=False)
        course = event % 3
        seconds = 900 * (course + 1) * np.exp(rng.normal(0, 0.02) + rng.normal(-truth[field], luck))
        contests.append(
            Contest(field.tolist(), seconds=seconds.tolist(), day=FIRST_DAY + 7 * event, course=course)
        )
    return contests, truth


def rooms(rng, speakers=32, events=10, opening_opposition=0.0):
    truth, contests = rng.normal(0, 1.2, speakers), []
    for debate in range(events * 4):
        for teams in rng.permutation(speakers).reshape(-1, 4, 2):
            shown = truth[teams].mean(axis=1) + rng.normal(0, 1.2, 4) + [0, opening_opposition, 0, 0]
            sides = teams.tolist()
            if rng.random() < 0.1:
                sides[0][0] = PLACEHOLDER
            event = debate // 4
            contests.append(
                Contest(
                    sides, scores=shown.tolist(), positions=BENCHES, event=event, day=FIRST_DAY + 14 * event
                )
            )
    return contests, truth


def games(rng, players=20, count=400):
    """Uneven sides whose strengths add up, with some draws."""
    truth, contests = rng.normal(3, 1, players), []
    for game in range(count):
        playing = rng.choice(players, rng.integers(4, 8), replace=False)
        sides = np.array_split(playing, 2)[:: rng.choice([-1, 1])]
        scores = [max(round(truth[side].sum() + rng.normal(0, 1.5)), 0) for side in sides]
        night = game // 20
        contests.append(
            Contest([side.tolist() for side in sides], scores=scores, event=night, day=FIRST_DAY + 7 * night)
        )
    return contests, truth


def matches(rng, teams=12, rounds=60, home=0.15, goals=1.3):
    truth, contests = rng.normal(0, 0.3, teams), []
    for week in range(rounds):
        for host, guest in rng.permutation(teams).reshape(-1, 2).tolist():
            lead = truth[host] - truth[guest] + home
            scores = rng.poisson(goals * np.exp([lead, -lead])).tolist()
            contests.append(Contest([host, guest], scores=scores, event=week, day=FIRST_DAY + 7 * week))
    return contests, truth


SHAPES = {"race": races, "room": rooms, "game": games, "match": matches}


def invented(shape, seed=0, **options):
    return SHAPES[shape](np.random.default_rng(seed), **options)
