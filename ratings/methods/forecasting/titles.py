"""Each contender's chance of a title, by playing out the rest of the season many times.

Form says how the remaining results may go, and the season's own method rates them. Every run has its own
copy of the competitors, so the method rates all the runs as if they were one large league.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ratings.methods.arrays import Bools, Contests, Floats, Ints, State, starts_of
from ratings.methods.base import Method
from ratings.methods.build import Contest, build_contests
from ratings.methods.form.courses import Course, Courses
from ratings.methods.form.matches import MatchForm
from ratings.methods.form.races import RaceForm
from ratings.methods.form.riders import luck_on_rides

MOST_RUNS, FEWEST_RUNS = 2000, 50
# The work allowed for all the runs together, which is a few seconds' worth.
MOST_ENTRIES, MOST_CONTESTS, MOST_PAIRS = 2_000_000, 10_000, 20_000_000
RIDERS_AT_ONCE = 6000  # over several runs; this bounds the memory
MATCHES_FOR_A_RACE = 20  # cost about the same to rate
# A rider's habit of turning up is judged from their own events, and this many at the league's usual rate.
USUAL_EVENTS = 2.0
UNKNOWN_SECONDS = 1800  # for a course with no predicted time: only the riders' shares of it are rated


class Race(NamedTuple):
    """An event to come."""

    day: int
    course: Course
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class SeasonSoFar:
    """Its ratings are those of its own method."""

    method: Method
    state: State
    competitors: Ints  # everyone who may take part in what remains
    completed: Ints  # each one's events this season
    titles: Sequence[Ints]  # for each title, the competitors who could hold it
    minimum_events: int = 0


@dataclass(frozen=True, slots=True)
class TitleChances:
    chances: list[Floats]  # in the order of `SeasonSoFar.titles`; those who share a title share its chance
    vacant: list[float]  # for each title, the chance that no one is eligible
    runs: int


def race_title_chances(
    so_far: SeasonSoFar,
    form: RaceForm,
    state: State,
    held: int,
    remaining: Sequence[Race],
    seed: int = 0,
) -> TitleChances | None:
    """`state` is Form's, after the `held` events.

    None if the season is empty, or too large to play out often enough.
    """
    riders, rng = so_far.competitors, np.random.default_rng(seed)
    if not len(riders) or not held:
        return None
    usual = np.clip(so_far.completed.mean() / held, 0.01, 0.99)
    runs = _runs(len(riders) * len(remaining), len(remaining), (usual * len(riders)) ** 2 * len(remaining))
    if runs < FEWEST_RUNS:
        return None
    missed = np.maximum(held - so_far.completed, 0)
    turnout = so_far.completed + USUAL_EVENTS * usual, missed + USUAL_EVENTS * (1 - usual)
    state = form.grow(state, int(riders.max()) + 1)

    def ridden(habit: Floats) -> Iterator[Contests]:
        # How good a rider really is stays the same through a run. Luck is new in each event.
        truth = rng.standard_normal(habit.shape)
        for race in remaining:
            field = form.field(state, riders, race.day)
            outlook = Courses(state).outlook(race.course)
            mean, variance = field.expected(outlook.terrain)
            ride = mean + truth * np.sqrt(variance - field.luck) + luck_on_rides(rng, habit.shape, field.luck)
            difficulty = np.nan_to_num(outlook.difficulty, nan=np.log(UNKNOWN_SECONDS))
            yield _races(np.exp(difficulty + outlook.stretch * ride), rng.random(habit.shape) < habit, race)

    at_once = max(RIDERS_AT_ONCE // len(riders), 1)
    batches = [min(at_once, runs - done) for done in range(0, runs, at_once)]
    return _pooled(
        [_play_out(so_far, ridden(rng.beta(*turnout, (size, len(riders)))), size) for size in batches]
    )


def _pooled(batches: Sequence[TitleChances]) -> TitleChances:
    runs = [batch.runs for batch in batches]
    by_title = zip(*(batch.chances for batch in batches), strict=True)
    return TitleChances(
        [np.tensordot(runs, chances, 1) / sum(runs) for chances in by_title],
        (np.tensordot(runs, [batch.vacant for batch in batches], 1) / sum(runs)).tolist(),
        sum(runs),
    )


def match_title_chances(
    so_far: SeasonSoFar, form: MatchForm, state: State, fixtures: Contests, seed: int = 0
) -> TitleChances | None:
    """`state` is Form's. `fixtures` are the matches to come, whose places and scores are ignored."""
    teams, rng = so_far.competitors, np.random.default_rng(seed)
    runs = _runs(len(teams) + len(fixtures), len(fixtures) / MATCHES_FOR_A_RACE, len(fixtures))
    if not len(teams) or runs < FEWEST_RUNS:
        return None
    state = form.grow(state, int(teams.max()) + 1)
    sides = _positions(teams, fixtures.competitor).reshape(-1, 2)
    truth = rng.standard_normal((runs, len(teams))) * form.doubts(state)[teams]

    def played(match: int) -> Contests:
        host, guest = sides[match]
        hoped = form.expected_goals(state, teams[host], teams[guest], neutral=bool(fixtures.neutral[match]))
        scored = rng.poisson(hoped * np.exp(np.outer(truth[:, host] - truth[:, guest], [1, -1])))
        copies = np.arange(runs)[:, None] * len(teams) + [host, guest]
        return replace(
            fixtures.select([match] * runs),
            competitor=copies.ravel(),
            score=scored.ravel().astype(float),
            place=(1 + (scored < scored[:, ::-1])).ravel(),
        )

    return _play_out(so_far, map(played, range(len(fixtures))), runs)


def _runs(entries: float, contests: float, pairs: float) -> int:
    work = max(entries / MOST_ENTRIES, contests / MOST_CONTESTS, pairs / MOST_PAIRS, 1 / MOST_RUNS)
    return round(1 / work)


def _positions(competitors: Ints, wanted: Ints) -> Ints:
    if not np.isin(wanted, competitors).all():
        raise ValueError("Everyone in a fixture or a title must be among the season's competitors.")
    order = np.argsort(competitors)
    return order[np.searchsorted(competitors, wanted, sorter=order)]


def _races(seconds: Floats, riding: Bools, coming: Race) -> Contests:
    """One event as a race for each run in which anyone rides."""
    sizes = riding.sum(axis=1)
    day, course, weight = coming
    race = Contest([0], day=day, weight=weight, course=course.id, metres=course.metres, climb=course.climb)
    places = np.where(riding, seconds, np.inf).argsort(axis=1).argsort(axis=1) + 1
    copies = np.flatnonzero(riding)
    return replace(
        build_contests([race]).select([0] * np.count_nonzero(sizes)),
        side_start=starts_of(sizes[sizes > 0]),
        member_start=np.arange(len(copies) + 1),
        competitor=copies,
        place=places[riding],
        seconds=seconds[riding],
        score=np.full(len(copies), np.nan),
        position=np.zeros(len(copies), np.int64),
    )


def _copied(so_far: SeasonSoFar, runs: int) -> State:
    """The state with the competitors repeated for each run. Arrays about the league as a whole are shared."""
    method, copies = so_far.method, np.tile(so_far.competitors, runs)
    none, one = method.grow({}, 0), method.grow({}, 1)
    state = method.grow(so_far.state, int(copies.max()) + 1)
    return {
        name: array if none[name].shape == one[name].shape else array[copies] for name, array in state.items()
    }


def _play_out(so_far: SeasonSoFar, events: Iterable[Contests], runs: int) -> TitleChances:
    state, completed = _copied(so_far, runs), np.tile(so_far.completed, runs)
    for contests in events:
        so_far.method.rate(state, contests)
        completed[contests.competitor] += 1
    eligible = completed >= max(so_far.minimum_events, 1)
    final = np.where(eligible, so_far.method.ratings(state), -np.inf).reshape(runs, -1)
    chances, vacant = [], []
    for contenders in so_far.titles:
        rating = final[:, _positions(so_far.competitors, contenders)]
        holds = (rating == rating.max(axis=1, keepdims=True, initial=-np.inf)) & (rating > -np.inf)
        holders = holds.sum(axis=1, keepdims=True)
        chances.append((holds / np.maximum(holders, 1)).mean(axis=0))
        vacant.append(float((holders == 0).mean()))
    return TitleChances(chances, vacant, runs)
