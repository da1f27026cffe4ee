"""Chooses an Elo method's settings by least squares, and checks the choice on results it did not see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from itertools import product

import numpy as np

from ratings.methods.arrays import Floats, Roster
from ratings.methods.base import Method
from ratings.methods.elo import EloMethod
from ratings.methods.sweep import pair_counts, sweep

Settings = dict[str, float]

TUNABLE = ("k", "d", "home_advantage", "field_cap")
FITTED_SHARE = 2 / 3  # of the days, for the trial
FEWEST_DAYS = 4
MOST_PAIRS = 25_000_000  # each is replayed over a hundred times
CURVE = 2.0 ** np.linspace(-3, 3, 25)  # multiples of K
# Each pass tries these multiples of a setting, and the next looks more closely around the best.
PASSES = tuple(width ** np.linspace(-1, 1, 9) for width in (8.0, 2.0, 1.25, 1.06))


@dataclass(frozen=True, slots=True)
class Trial:
    """Settings fitted on the earlier days, scored on the later ones."""

    settings: Settings
    from_day: int
    contests: int
    error_now: float
    error_tuned: float

    @property
    def gain(self) -> float:
        """The share of the error that tuning removed. Below zero, tuning made forecasts worse."""
        return 1 - self.error_tuned / self.error_now if self.error_now else 0.0


@dataclass(frozen=True, slots=True)
class Tuning:
    """An error is the mean of (S - E)^2 over every pair compared."""

    settings: Settings  # fitted on every result
    curve: list[tuple[float, float]]  # K and the error, with the other settings as tuned
    error_now: float
    error_tuned: float
    trial: Trial


def tunable(method: Method) -> list[str]:
    if not isinstance(method, EloMethod):
        return []
    return [name for name in TUNABLE if getattr(method.rules, name, None) is not None]


class _Search:
    """Fits on every contest and on the earlier ones side by side, since one replay scores both."""

    def __init__(self, method: EloMethod, seasons: Sequence[Roster]) -> None:
        self.method, self.seasons = method, seasons
        self.limits = {
            each.name: (each.metadata["min"], each.metadata["max"]) for each in fields(method.rules)
        }
        played = [season.contests for season in seasons]
        self.pairs = np.concatenate([[], *(pair_counts(method, contests) for contests in played)])
        self.days = np.concatenate([[], *(contests.day for contests in played)])
        dates = np.unique(self.days[self.pairs > 0])
        if len(dates) < FEWEST_DAYS:
            raise ValueError(f"Tuning needs results from at least {FEWEST_DAYS} different days.")
        if self.pairs.sum() > MOST_PAIRS:
            raise ValueError(f"Tuning can compare at most {MOST_PAIRS:,} pairs, and these results have more.")
        self.from_day = int(dates[int(len(dates) * FITTED_SHARE)])
        later = self.days >= self.from_day
        weights = self.pairs[:, None] * np.column_stack([np.ones(len(later)), ~later, later])
        self.weights = weights / weights.sum(axis=0)

    def errors(self, settings: Sequence[Settings]) -> Floats:
        """A row for each setting: its error over all the contests, the earlier ones and the later ones."""
        return np.asarray(np.nan_to_num(sweep(self.method, self.seasons, settings)) @ self.weights)

    def scaled(self, settings: Settings, name: str, multiples: Floats) -> list[Settings]:
        # A setting of nothing has no multiples, so the search starts from its default.
        values = (settings[name] or getattr(self.method.rules_class, name)) * multiples
        return [{**settings, name: float(f"{value:.3g}")} for value in values.clip(*self.limits[name])]

    def improve(self, best: list[Settings], name: str, multiples: Floats) -> list[Settings]:
        tried = [[settings, *self.scaled(settings, name, multiples)] for settings in best]
        errors = self.errors([*tried[0], *tried[1]]).reshape(2, -1, 3)
        # A setting that makes no difference, such as a cap above every field, stays as it is.
        return [tried[fit][errors[fit, :, fit].round(12).argmin()] for fit in range(2)]


def tune(
    method: Method,
    seasons: Sequence[Roster],
    names: Sequence[str] = ("k",),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Tuning:
    """Fit the settings in `names`, from among `tunable(method)`.

    Forecasts depend on K and D only through K / D and home advantage / D, so D is not fitted along with K.
    """
    if not isinstance(method, EloMethod):
        raise ValueError(f"{method.label} has no K to tune.")
    if not names or set(names).difference(tunable(method)):
        raise ValueError(f"Choose what to tune from: {', '.join(tunable(method))}.")
    search = _Search(method, seasons)
    now = {name: float(getattr(method.rules, name)) for name in names}
    steps = list(product(PASSES, [name for name in names if name != "d" or "k" not in names]))
    best = [now, now]
    for done, (multiples, name) in enumerate(steps):
        progress(done, len(steps) + 1)
        best = search.improve(best, name, multiples)
    progress(len(steps), len(steps) + 1)
    curve = search.scaled({"k": method.rules.k, **best[0]}, "k", CURVE)
    before, after, trial, *errors = search.errors([now, *best, *curve]).tolist()
    progress(len(steps) + 1, len(steps) + 1)
    unseen = int(np.count_nonzero(search.weights[:, 2]))
    return Tuning(
        settings=best[0],
        curve=[(settings["k"], error[0]) for settings, error in zip(curve, errors, strict=True)],
        error_now=before[0],
        error_tuned=after[0],
        trial=Trial(best[1], search.from_day, unseen, before[2], trial[2]),
    )
