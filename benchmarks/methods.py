"""Times the rating methods beside their peers, in processor time."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import pairwise, product
from pathlib import Path

import numpy as np
from openskill.models import PlackettLuce

from benchmarks.report import Amount, Row
from benchmarks.sites import Workshop
from ratings.methods import get_method
from ratings.methods.arrays import PLACEHOLDER, Contests
from ratings.methods.build import Contest, build_contests
from ratings.methods.football_elo import FootballElo
from ratings.methods.sweep import sweep
from tests.ratings.methods.real import League, load_debates, load_football, load_internationals, play

Work = Callable[[], object]


def cpu_seconds(work: Work, repeats: int = 5) -> float:
    """The quickest of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def rate(count: int, things: str, seconds: float) -> Amount:
    return Amount(count / seconds, f"{things}/s")


def random_races(count: int, field: int, riders: int) -> Contests:
    random = np.random.default_rng(0)
    usual = random.normal(600, 50, riders)
    fields = (random.choice(riders, field, replace=False) for _ in range(count))
    return build_contests(
        [
            Contest(each.tolist(), seconds=(usual[each] + random.normal(0, 15, field)).tolist())
            for each in fields
        ]
    )


def rating(key: str, shape: str, contests: Contests) -> Work:
    method, size = get_method(key, shape), int(contests.competitor.max()) + 1
    return lambda: method.rate(method.grow({}, size), contests)


def openskill_rating(contests: Contests) -> Work:
    """openskill on the same contests, with its input made ready outside the timing."""
    teams = [contests.competitor[a:b].tolist() for a, b in pairwise(contests.member_start)]
    games = [(teams[a:b], contests.place[a:b].tolist()) for a, b in pairwise(contests.side_start)]

    def work() -> None:
        model = PlackettLuce()
        players = [model.rating() for _ in range(contests.competitor.max() + 1)]
        for sides, ranks in games:
            lineups = [
                [model.rating() if who == PLACEHOLDER else players[who] for who in side] for side in sides
            ]
            for side, rated in zip(sides, model.rate(lineups, ranks=ranks), strict=True):
                for who, player in zip(side, rated, strict=True):
                    if who != PLACEHOLDER:
                        players[who] = player

    return work


def beside_openskill(work: str, key: str, shape: str, contests: Contests, faster: float) -> Row:
    ours, theirs = cpu_seconds(rating(key, shape, contests)), cpu_seconds(openskill_rating(contests), 3)
    per_second = partial(rate, len(contests), f"{shape}s")
    return Row(work, per_second(ours), "openskill", per_second(theirs), faster=faster)


def club_races() -> Row:
    return beside_openskill(
        "Speed Elo, 40 of 60 riders a race", "speed-elo", "race", random_races(2000, 40, 60), faster=4
    )


def federation_races() -> Row:
    seconds = cpu_seconds(rating("speed-elo", "race", random_races(10_000, 100, 50_000)), 2)
    return Row("Speed Elo, 1,000,000 results in fields of 100", rate(1_000_000, "results", seconds))


def win_chances(calls: int = 100) -> Row:
    random, method, model = np.random.default_rng(0), get_method("weng-lin", "game"), PlackettLuce()
    players = list(zip(random.normal(25, 5, 40).tolist(), random.uniform(1, 8, 40).tolist(), strict=True))
    sides = [[(mu - 3 * sigma, sigma)] for mu, sigma in players]
    teams = [[model.rating(mu, sigma)] for mu, sigma in players]
    ours = cpu_seconds(lambda: [method.chances(sides) for _ in range(calls)])
    theirs = cpu_seconds(lambda: [model.predict_win(teams) for _ in range(calls)], 3)
    per_second = partial(rate, calls, "forecasts")
    return Row("Win chances, 40 sides", per_second(ours), "openskill", per_second(theirs), faster=5)


def debate_circuit(data: Path) -> Row:
    rooms = load_debates(data / "debating/bp-circuit.csv").seasons[0].contests
    return beside_openskill("Debate Elo, the BP circuit", "debate-elo", "room", rooms, faster=2)


def internationals(data: Path) -> Row:
    seasons = load_internationals(data / "football/internationals.csv").seasons
    seconds = cpu_seconds(lambda: play(FootballElo({"promotion": False}), seasons), 2)
    return Row("Football Elo, internationals", rate(len(seasons[0].contests), "matches", seconds))


def penaltyblog_sweep(league: League, settings: list[dict[str, float]]) -> Work:
    from penaltyblog.ratings import Elo

    names, matches = list(league.names), []
    for season in league.seasons:
        places, teams = season.contests.place.reshape(-1, 2), season.contests.competitor.reshape(-1, 2)
        results = (1 + np.sign(places[:, 0] - places[:, 1])).tolist()
        matches += [
            (names[home], names[away], result) for (home, away), result in zip(teams, results, strict=True)
        ]

    def work() -> None:
        for setting in settings:
            elo = Elo(k=setting["k"], home_field_advantage=setting["home_advantage"])
            for match in matches:
                elo.update_ratings(*match)

    return work


def tuning_sweep(data: Path) -> Row:
    league = load_football(sorted((data / "football/premier-league").glob("*.csv")))
    settings = [
        {"k": float(k), "home_advantage": float(home)}
        for k, home in product(range(5, 45, 2), range(20, 120, 10))
    ]
    updates = len(settings) * sum(len(season.contests) for season in league.seasons)
    ours = rate(updates, "matches", cpu_seconds(lambda: sweep(FootballElo(), league.seasons, settings)))
    theirs = None
    if find_spec("penaltyblog"):
        theirs = rate(updates, "matches", cpu_seconds(penaltyblog_sweep(league, settings), 2))
    return Row("Tuning sweep, 200 settings over the Premier League", ours, "penaltyblog", theirs, faster=2)


def rows(workshop: Workshop) -> Iterator[Row]:
    yield from (measure() for measure in (club_races, federation_races, win_chances))
    if data := workshop.real_data:
        yield from (measure(data) for measure in (debate_circuit, internationals, tuning_sweep))
