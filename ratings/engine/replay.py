"""Plays a season's results through its rating method. Nothing here writes to the database."""

import datetime as dt
from dataclasses import dataclass, replace

import numpy as np

from league.models import Event, League, Season
from ratings.engine.checkpoints import Checkpoint
from ratings.engine.ledgers import Ledger, stored_ledger
from ratings.engine.loading import NO_CLUB, SeasonResults, load_season
from ratings.engine.tally import CAREER, SEASON, add_entries, add_outings, add_statements
from ratings.methods import get_method
from ratings.methods.arrays import Ints, runs_in
from ratings.methods.base import Method


@dataclass(frozen=True)
class Replay:
    checkpoint: Checkpoint
    ledger: Ledger
    result_ids: Ints  # one per step


def season_method(season: Season) -> Method:
    return get_method(season.method, season.league.preset.shape, season.rules)


def category_slugs(league: League) -> list[str]:
    """In an order that reordering or renaming categories does not change."""
    return list(league.categories.order_by("id").values_list("slug", flat=True))


def play_season(season: Season, previous: Checkpoint) -> Replay:
    """The whole season, given how the one before ended."""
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
    return _play(season, method, opening, results)


def continue_season(season: Season, so_far: Checkpoint, since: dt.date) -> Replay:
    """Only the events from `since`, all of which come after those in the checkpoint."""
    method = season_method(season)
    results = load_season(season, so_far.tally.competitor_id, so_far.categories, since)
    opening = replace(
        so_far,
        state=method.grow(so_far.state, len(results.competitor_ids)),
        tally=so_far.tally.grown(results.competitor_ids),
    )
    replay = _play(season, method, opening, results, known=len(so_far.tally.competitor_id))
    return replace(replay, ledger=replace(replay.ledger, entries=results.entries.none()))


def _play(
    season: Season, method: Method, checkpoint: Checkpoint, results: SeasonResults, known: int = 0
) -> Replay:
    contests, state, tally = results.contests, checkpoint.state, checkpoint.tally
    tally.rating[:], tally.spread[:] = method.ratings(state), method.spreads(state)
    tally.present[:] = method.present(state)
    steps = method.rate(state, contests)
    ledger = Ledger(tally.copy(known), contests, steps, results.statements, results.entries)
    _advance(checkpoint, season.league, ledger, len(contests), dt.date.max)
    checkpoint.warnings = method.warnings(contests) or checkpoint.warnings
    return Replay(checkpoint, ledger, results.result_ids)


def rewound(season: Season, stored: Checkpoint, until: Event | dt.date) -> Checkpoint:
    """The season's tally at the end of an event or a day, read from its ledger. It has no method's state."""
    date = until.date if isinstance(until, Event) else until
    latest = (
        until.pk == stored.last_event if isinstance(until, Event) else date.toordinal() >= stored.read_to_day
    )
    if latest or not stored.method:
        return stored
    ledger = stored_ledger(season)
    played = ledger.contests.day <= date.toordinal()
    if isinstance(until, Event):
        same_day = list(season.events.filter(date=date).values_list("id", flat=True))
        played &= ~np.isin(ledger.contests.event, same_day[same_day.index(until.pk) + 1 :])
    checkpoint = Checkpoint({}, ledger.opening.copy(), stored.method, stored.carries_over, stored.categories)
    _advance(checkpoint, season.league, ledger, int(played.sum()), date)
    return checkpoint


def _advance(checkpoint: Checkpoint, league: League, ledger: Ledger, played: int, date: dt.date) -> None:
    """Tally the ledger's first `played` contests, and what was stated up to `date`."""
    tally, contests, said = checkpoint.tally, ledger.contests, ledger.statements.until(date.toordinal())
    add_outings(tally, ledger.outings, ledger.moves, contests.member_start[contests.side_start[played]])
    add_statements(tally, said, league.preset.exclusive_categories)
    add_entries(tally, ledger.entries, league.home_club_id or NO_CLUB)
    if played:
        checkpoint.events += len(runs_in(contests.event[:played])) - 1
        checkpoint.last_event = int(contests.event[played - 1])
        checkpoint.last_day = int(contests.day[played - 1])
    checkpoint.read_to_day = int(said.day.max(initial=max(checkpoint.read_to_day, checkpoint.last_day)))
