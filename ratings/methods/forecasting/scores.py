"""How good a backtest's forecasts were. Lower is better for every error."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Bools, Contests, Floats, Ints
from ratings.methods.forecasting.backtest import Replayed
from ratings.methods.forecasts import Forecasts
from ratings.methods.normal import normal_cdf

BINS = 10
SUREST = 1e-9  # no forecast counts as nearer to certain than this
# Sides further apart than this in one contest are sampled, so a huge race costs time in line with its size.
EVERY_PAIR_WITHIN = 300


@dataclass(frozen=True, slots=True)
class Bin:
    """Of `pairs` sides given about this `forecast` of finishing ahead of another, the share that did."""

    forecast: float
    observed: float
    pairs: int


@dataclass(frozen=True, slots=True)
class Scores:
    """A measure is None where there was nothing for it to score."""

    contests: int
    pairs: int  # on different places
    wrong_order: float | None  # the share of those pairs; equal forecasts count half
    log_loss: float | None  # over those pairs
    squared_error: float | None  # of the expected score, over those pairs and drawn two-sided contests
    ranked_probability: float | None  # over two-sided contests: win, draw or loss
    timed: int  # results that had a predicted time
    time_error: float | None  # their median distance from it, as a share of the time
    in_range: float | None  # the share of them inside the 80% range
    calibration: list[Bin]


class _Mean:
    def __init__(self) -> None:
        self.total = self.count = 0.0

    def add(self, values: Floats | Bools, weight: int = 1) -> None:
        self.total += weight * float(values.sum())
        self.count += weight * len(values)

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None


def _pairs(contests: Contests, sides: Ints) -> Iterator[tuple[Ints, Ints, int]]:
    """Batches of pairs that start at one of `sides`, and how many pairs each stands for."""
    end, apart = contests.side_start[1:][contests.contest_of_side], 1
    while len(sides := sides[sides + apart < end[sides]]):
        stride = 1 if apart < EVERY_PAIR_WITHIN else apart // 20
        first = sides[sides + apart + stride // 2 < end[sides]]
        yield first, first + apart + stride // 2, stride
        apart += stride


def chance_ahead(forecasts: Forecasts, one: Ints, other: Ints) -> Floats:
    """The chance that `one` finishes ahead of `other`, if they do not tie."""
    lead = forecasts.strength[one] - forecasts.strength[other]
    normal = normal_cdf(lead / np.hypot(forecasts.noise[one], forecasts.noise[other]))
    odds = forecasts.p_win[one] / np.maximum(forecasts.p_win[one] + forecasts.p_win[other], 1e-300)
    return np.asarray(np.where(np.isnan(normal), odds, normal).clip(SUREST, 1 - SUREST))


class _Scorer:
    def __init__(self) -> None:
        self.contests = 0
        self.wrong, self.loss, self.squares, self.ranked, self.in_range = (_Mean() for _ in range(5))
        self.time_errors = [np.empty(0)]
        self.bins = np.zeros((3, BINS))

    def add_pairs(self, season: Replayed) -> None:
        contests, forecasts = season.contests, season.forecasts
        # A first-time rider has no forecast worth the name, whereas most rooms and games have a newcomer.
        counted = season.known | np.isnan(contests.seconds)
        duel = (contests.sizes == 2)[contests.contest_of_side]
        for first, second, weight in _pairs(contests, np.flatnonzero(counted)):
            order = (contests.place[second] - contests.place[first]) * counted[second]
            winner, loser = (
                np.where(order > 0, *pair)[order != 0] for pair in ((first, second), (second, first))
            )
            chance = chance_ahead(forecasts, winner, loser)
            self.wrong.add(np.heaviside(forecasts.strength[loser] - forecasts.strength[winner], 0.5), weight)
            self.loss.add(-np.log(chance), weight)
            self.squares.add((1 - chance[~duel[winner]]) ** 2, weight)
            self._calibrate(chance, 1, weight)
            self._calibrate(1 - chance, 0, weight)

    def _calibrate(self, chance: Floats, outcome: int, weight: int) -> None:
        bins = (chance * BINS).astype(np.int64)
        counts = np.bincount(bins, minlength=BINS)
        self.bins += weight * np.array([np.bincount(bins, chance, BINS), outcome * counts, counts], float)

    def add_duels(self, season: Replayed) -> None:
        contests, p_win = season.contests, season.forecasts.p_win
        first = contests.side_start[:-1][(contests.sizes == 2)]
        first = first[np.isnan(contests.seconds[first]) | (season.known[first] & season.known[first + 1])]
        order = contests.place[first + 1] - contests.place[first]
        won, lost = (order > 0) - p_win[first], (order < 0) - p_win[first + 1]
        self.squares.add(((won - lost) / 2) ** 2)
        self.ranked.add(((won**2 + lost**2) / 2)[np.isnan(contests.seconds[first])])

    def add_times(self, season: Replayed) -> None:
        forecasts = season.forecasts
        timed = season.known & ~np.isnan(forecasts.seconds)
        seconds = season.contests.seconds[timed]
        self.time_errors.append(np.abs(forecasts.seconds[timed] / seconds - 1))
        self.in_range.add((forecasts.low[timed] <= seconds) & (seconds <= forecasts.high[timed]))

    def scores(self) -> Scores:
        errors = np.concatenate(self.time_errors)
        return Scores(
            contests=self.contests,
            pairs=int(self.loss.count),
            wrong_order=self.wrong.value,
            log_loss=self.loss.value,
            squared_error=self.squares.value,
            ranked_probability=self.ranked.value,
            timed=len(errors),
            time_error=float(np.median(errors)) if len(errors) else None,
            in_range=self.in_range.value,
            calibration=[Bin(said / n, seen / n, int(n)) for said, seen, n in self.bins.T.tolist() if n],
        )


def score(seasons: Iterable[Replayed]) -> Scores:
    scorer = _Scorer()
    for season in seasons:
        scorer.contests += int((season.contests.sizes > 1).sum())
        scorer.add_pairs(season)
        scorer.add_duels(season)
        scorer.add_times(season)
    return scorer.scores()
