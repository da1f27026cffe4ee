"""Short ways to run a method, and random leagues to run it on."""

import random

from ratings.methods.arrays import MATCH_KINDS, PLACEHOLDER
from ratings.methods.build import Contest, build_contests


def rated(method, contests, ratings=None, size=None):
    """The state and steps after `contests`, from `ratings` if given."""
    built = build_contests(contests)
    state = method.grow({}, size or len(ratings or ()) or int(built.competitor.max()) + 1)
    if ratings:
        state["rating"][:] = ratings
    return state, method.rate(state, built)


def changes(method, contest, ratings=None):
    _, steps = rated(method, [contest], ratings)
    return (steps.after - steps.before).tolist()


def random_contest(shape, dice, size, placeholders):
    count = 2 if shape == "match" else dice.randint(1, 5)
    people = iter(dice.sample(range(size), size))
    weight = dice.choice([1, 1, 0.5, 2])
    if shape == "race":
        seconds = [dice.randint(200, 210) for _ in range(count)]
        return Contest([next(people) for _ in range(count)], seconds=seconds, weight=weight)
    scores = [dice.randint(0, 3) for _ in range(count)]
    if shape == "match":
        neutral, kind = dice.random() < 0.3, dice.choice(MATCH_KINDS)
        return Contest([next(people), next(people)], scores=scores, neutral=neutral, kind=kind, weight=weight)
    sides = [
        [PLACEHOLDER if placeholders and dice.random() < 0.15 else next(people) for _ in range(members)]
        for members in dice.choices([1, 2, 3], k=count)
    ]
    return Contest(sides, scores=scores, weight=weight, elimination=dice.random() < 0.3)


def random_league(shape, seed, *, size=24, placeholders=True):
    dice = random.Random(seed)
    return [random_contest(shape, dice, size, placeholders) for _ in range(60)]
