"""Plays a season's results through its rating method. Nothing here writes to the database."""

import datetime as dt
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np

from league.models import Event, League, Season
from ratings.engine.checkpoints import Checkpoint, stored_checkpoint
from ratings.engine.freshness import once_per_version
from ratings.engine.loading import SeasonResults, load_season
from ratings.engine.tally import CAREER, SEASON, add_results
from ratings.methods import get_method
from ratings.methods.arrays import Steps
from ratings.methods.base import Method


@dataclass(frozen=True)
class Replay:
    checkpoint: Checkpoint
    results: SeasonResults
    steps: Steps


def season_method(season: Season) -> Method:
    return get_method(season.method, season.league.preset.shape, season.rules)


def category_slugs(league: League) -> list[str]:
    """In an order that reordering or renaming categories does not change."""
    return list(league.categories.order_by("id").values_list("slug", flat=True))


def play_season(season: Season, previous: Checkpoint) -> Replay:
    """The whole season, given how the one before ended."""
    return _play(season, *_open(season, previous))


def _open(season: Season, previous: Checkpoint) -> tuple[Method, Checkpoint, SeasonResults]:
    method, categories = season_method(season), category_slugs(season.league)
    results = load_season(season, previous.tally.competitor_id, categories)
    same_scale = previous.method == method.key
    opening = Checkpoint(
        state=method.open_season(previous.state if same_scale else {}, results.roster),
        tally=previous.tally.grown(
            results.competitor_ids, forget=SEASON if same_scale and method.carries_over else SEASON | CAREER
        ),
        method=method.key,
        carries_over=method.carries_over,
        categories=categories,
    )
    return method, opening, results


def continue_season(season: Season, so_far: Checkpoint, since: dt.date) -> Replay:
    """Only the events from `since`, all of which come after those in the checkpoint."""
    method = season_method(season)
    results = load_season(season, so_far.tally.competitor_id, so_far.categories, since)
    opening = replace(
        so_far,
        state=method.grow(so_far.state, len(results.competitor_ids)),
        tally=so_far.tally.grown(results.competitor_ids),
    )
    return _play(season, method, opening, results)


def checkpoint_at(season: Season, until: Event | dt.date) -> Checkpoint:
    """The season as it stood at the end of an event or a day."""
    stored = stored_checkpoint(season)
    if until.pk == stored.last_event if isinstance(until, Event) else until.toordinal() >= stored.read_to_day:
        return stored
    league = League.objects.select_related("rating_state").get(pk=season.league_id)
    method, opening, results = _opened(league, season)
    return _play(season, method, deepcopy(opening), _until(results, season, until)).checkpoint


@once_per_version(kept=3)
def _opened(league: League, season: Season) -> tuple[Method, Checkpoint, SeasonResults]:
    """Reading a season's results takes several times as long as rating them."""
    seasons = list(league.seasons.all())
    at = seasons.index(season)
    return _open(seasons[at], stored_checkpoint(seasons[at - 1]) if at else Checkpoint())


def _until(results: SeasonResults, season: Season, until: Event | dt.date) -> SeasonResults:
    date = until.date if isinstance(until, Event) else until
    kept = results.contests.day <= date.toordinal()
    if isinstance(until, Event):
        same_day = list(season.events.filter(date=date).values_list("id", flat=True))
        kept &= ~np.isin(results.contests.event, same_day[same_day.index(until.pk) + 1 :])
    return results.select(kept, date.toordinal())


def _play(season: Season, method: Method, checkpoint: Checkpoint, results: SeasonResults) -> Replay:
    contests, tally = results.contests, checkpoint.tally
    steps = method.rate(checkpoint.state, contests)
    add_results(tally, season.league, results, steps)
    tally.rating = method.ratings(checkpoint.state)
    tally.spread = method.spreads(checkpoint.state)
    tally.present = method.present(checkpoint.state)
    if len(contests):
        checkpoint.events += len(np.unique(contests.event))
        checkpoint.last_event, checkpoint.last_day = int(contests.event[-1]), int(contests.day[-1])
    checkpoint.read_to_day = int(
        results.statements.day.max(initial=max(checkpoint.read_to_day, checkpoint.last_day))
    )
    checkpoint.warnings = method.warnings(contests) or checkpoint.warnings
    return Replay(checkpoint, results, steps)
