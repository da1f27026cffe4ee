"""Plays a season's results through its rating method. Nothing here writes to the database."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from league.models import Event, League, Season
from ratings.engine.checkpoints import Checkpoint
from ratings.engine.ledgers import Ledger, stored_ledger
from ratings.engine.loading import NO_CLUB, SeasonResults, load_season
from ratings.engine.tally import CAREER, SEASON, with_entries, with_statements
from ratings.engine.timeline import Timeline
from ratings.methods import get_method
from ratings.methods.arrays import Floats, Ints, runs_in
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
    replay = _play(season, method, opening, results)
    newcomers = replay.ledger.opening.newcomers(len(so_far.tally.competitor_id))
    return replace(replay, ledger=replace(replay.ledger, opening=newcomers, entries=results.entries.none()))


def _play(season: Season, method: Method, opening: Checkpoint, results: SeasonResults) -> Replay:
    """It changes `opening.state`, which must not be shared."""
    contests, state = results.contests, opening.state
    tally = replace(
        opening.tally,
        rating=method.ratings(state).copy(),
        spread=method.spreads(state).copy(),
        present=method.present(state).copy(),
    )
    ledger = Ledger(tally, contests, method.rate(state, contests), results.statements, results.entries)

    closing = _advanced(opening, season.league, ledger, len(contests), dt.date.max)
    recent, moved = tally.recent.copy(), np.flatnonzero(closing.tally.events != tally.events)
    recent[moved] = ledger.timeline.trends(closing.tally, moved)
    closing.tally = replace(closing.tally, recent=recent)
    closing.warnings = method.warnings(contests) or opening.warnings
    return Replay(closing, ledger, results.result_ids)


def _advanced(opening: Checkpoint, league: League, ledger: Ledger, played: int, date: dt.date) -> Checkpoint:
    """With the ledger's first `played` contests tallied, and what was stated up to `date`."""
    contests, said = ledger.contests, ledger.statements.until(date.toordinal())
    tally = ledger.timeline.tally(contests.member_start[contests.side_start[played]])
    tally = with_statements(tally, said, league.preset.exclusive_categories)
    now = replace(opening, tally=with_entries(tally, ledger.entries, league.home_club_id or NO_CLUB))
    if played:
        now.events += len(runs_in(contests.event[:played])) - 1
        now.last_event, now.last_day = int(contests.event[played - 1]), int(contests.day[played - 1])
    now.read_to_day = int(said.day[-1:].max(initial=max(now.read_to_day, now.last_day)))
    return now


class _Rewound(Checkpoint):
    timeline: Timeline

    @cached_property
    def best_first(self) -> Ints:
        return self.timeline.best_first(self.tally)

    def trends(self, among: Ints) -> Floats:
        return self.timeline.trends(self.tally, among)


def rewound(season: Season, stored: Checkpoint, until: Event | dt.date) -> Checkpoint:
    """The season at the end of an event or a day, read from its ledger. It has no method's state."""
    date = until.date if isinstance(until, Event) else until
    is_latest = (
        until.pk == stored.last_event if isinstance(until, Event) else date.toordinal() >= stored.read_to_day
    )
    if is_latest or not stored.method:
        return stored
    ledger = stored_ledger(season)
    played = ledger.contests.day <= date.toordinal()
    if isinstance(until, Event):
        same_day = list(season.events.filter(date=date).values_list("id", flat=True))
        played &= ~np.isin(ledger.contests.event, same_day[same_day.index(until.pk) + 1 :])
    opening = Checkpoint({}, ledger.opening, stored.method, stored.carries_over, stored.categories)
    then = _Rewound(**vars(_advanced(opening, season.league, ledger, int(played.sum()), date)))
    then.timeline = ledger.timeline
    return then
