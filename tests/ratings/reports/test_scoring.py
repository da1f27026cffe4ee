"""The array arithmetic, held to the rules as they would be worked by hand."""

import random
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest

from league.models import Season
from ratings.engine.outings import Outings
from ratings.methods.arrays import PLACEHOLDER
from ratings.methods.build import Contest, build_contests
from ratings.reports.scoring import Scorer

PEOPLE = 12


def random_contests(chance, teams):
    contests = []
    for number in range(chance.randint(0, 9)):
        people = chance.sample([*range(PEOPLE), PLACEHOLDER], chance.randint(1, 8))
        sides = [people[n : n + 1 + teams] for n in range(0, len(people), 1 + teams)]
        seconds = [chance.choice((100, 125, 200)) for _ in sides]
        contests.append(Contest(sides, seconds=seconds, event=number // (1 + teams)))
    return contests


def by_hand(season, contests, field):
    """Each scorer's total, sorted finishes, and (points, counts) for each event."""
    scores, finishes = defaultdict(lambda: defaultdict(float)), defaultdict(list)
    table = [int(points) for points in season.points_table.split(",")] + [0] * PEOPLE
    for contest in contests:
        sides = list(zip(contest.sides, contest.seconds, strict=True))
        sides = [(side, time) for side, time in sides if field is None or field & set(side)]
        for side, time in sides:
            times = [other for _, other in sides]
            ahead, level = sum(other < time for other in times), times.count(time)
            shared = sum(table[ahead : ahead + level]) / level
            for who in set(side) & (set(range(PEOPLE)) if field is None else field):
                scores[who][contest.event] += (
                    shared if season.points_scheme == "place" else 100 * min(times) / time
                )
                finishes[who].append(ahead + 1)
    rows = {}
    for who, own in scores.items():
        best = sorted(own, key=lambda event: -round(own[event], 6))[: season.points_best_of or None]
        each = [(points, event in best) for event, points in own.items()]
        rows[who] = sum(own[event] for event in best), sorted(finishes[who]), each
    return rows


@pytest.mark.parametrize("seed", range(150))
def test_scores_match_the_rules_worked_by_hand(seed):
    chance = random.Random(seed)
    season = Season(
        points_scheme=chance.choice(("place", "speed")),
        points_table=chance.choice(("3, 1", "0", "10, 7, 5, 3")),
        points_best_of=chance.choice((None, 1, 2)),
    )
    listed = random_contests(chance, teams=seed % 2)
    field = chance.choice((None, set(chance.sample(range(PEOPLE), chance.randint(0, 8)))))
    contests, everyone = build_contests(listed), np.arange(PEOPLE)
    opening = SimpleNamespace(competitor_id=everyone)
    scorer = Scorer(season, SimpleNamespace(contests=contests, outings=Outings.of(contests), opening=opening))
    scores = scorer.overall if field is None else scorer.separately(np.isin(everyone, list(field)))

    expected = by_hand(season, listed, field)
    merit = {who: (-round(total, 6), [*finishes, 99]) for who, (total, finishes, _) in expected.items()}
    assert scores.best_first.tolist() == sorted(merit, key=lambda who: (merit[who], who))
    for who, (total, finishes, each) in expected.items():
        own = slice(scores.start[who], scores.start[who] + scores.events[who])
        assert scores.merit[who] == sum(other < merit[who] for other in merit.values())
        assert (scores.total[who], scores.wins[who]) == (pytest.approx(total), finishes.count(1))
        assert scores.points[own].tolist() == pytest.approx([points for points, _ in each])
        assert scores.counts[own].tolist() == [counts for _, counts in each]
