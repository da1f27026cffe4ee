"""Brings a league's stored ratings up to its revision. Safe to run twice, or twice at once."""

import datetime as dt
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from league.db import insert_rows, snapshot
from league.models import League, Season
from ratings.engine.checkpoints import Checkpoint, Packed, stored_checkpoint
from ratings.engine.ledgers import NewPart
from ratings.engine.replay import Replay, continue_season, play_season, season_method
from ratings.methods.arrays import PLACEHOLDER, Ints, Steps
from ratings.models import LedgerPart, RatingState, RatingStep, SeasonRatings, SeasonSnapshot

logger = logging.getLogger(__name__)

STEP_COLUMNS = ("before", "after", "spread_before", "spread_after", "played")


@dataclass(frozen=True)
class RatedSeason:
    season_id: int
    from_start: bool
    checkpoint: Packed
    ledger: NewPart
    result_ids: Ints
    steps: Steps


def recompute(league_id: int, *, everything: bool = False) -> None:
    """Replay what has changed, or `everything`. A failure is recorded for the organiser, then raised."""
    try:
        while not _catch_up(league_id, everything):
            logger.info("League %s was rated elsewhere meanwhile; looking again", league_id)
    except Exception as error:
        _record_failure(league_id, error)
        raise


def _catch_up(league_id: int, everything: bool) -> bool:
    """False if another process stored ratings first, so that this work no longer fits on top of them."""
    started = time.perf_counter()
    with snapshot():
        league = League.objects.filter(pk=league_id).first()
        seen = RatingState.objects.filter(league_id=league_id).first() or RatingState(league_id=league_id)
        if league is None or (seen.rated_at and seen.revision == league.revision and not everything):
            return True
        seasons = list(league.seasons.all())
        owed = league.changes.filter(revision__gt=seen.revision).aggregate(since=Min("replay_from"))["since"]
        since = dt.date.min if everything or not seen.rated_at else owed
        rated = list(_replay(seasons, since)) if since else []
    logger.debug("Replayed %s to revision %s; storing it", league.slug, league.revision)

    with transaction.atomic():
        state, _ = RatingState.objects.select_for_update().get_or_create(league=league)
        if state.rated_at != seen.rated_at:
            return False
        state.revision, state.rated_at, state.error = league.revision, timezone.now(), ""
        state.save()
        _store(league, seasons, rated, state.rated_at)
    logger.info(
        "Rated %s to revision %s in %.2f s", league.slug, league.revision, time.perf_counter() - started
    )
    return True


def _replay(seasons: list[Season], since: dt.date) -> Iterator[RatedSeason]:
    """Every season that ends on or after `since`. New events at a season's end continue its checkpoint."""
    first = next((n for n, season in enumerate(seasons) if season.ends >= since), None)
    if first is None:
        return
    season = seasons[first]
    stored = stored_checkpoint(season)
    appended = since > season.starts and since.toordinal() > stored.read_to_day
    if appended and stored.method and season_method(season).resumable:
        replay = continue_season(season, stored, since)
        yield _rated(season, replay, from_start=False)
        previous, remaining = replay.checkpoint, seasons[first + 1 :]
    else:
        previous = stored_checkpoint(seasons[first - 1]) if first else Checkpoint()
        remaining = seasons[first:]
    for season in remaining:
        replay = play_season(season, previous)
        yield _rated(season, replay, from_start=True)
        previous = replay.checkpoint


def _rated(season: Season, replay: Replay, *, from_start: bool) -> RatedSeason:
    ids = replay.result_ids
    named = (replay.ledger.contests.competitor != PLACEHOLDER).nonzero()[0]
    named = named[ids[named].argsort()]  # rows go in fastest in key order
    return RatedSeason(
        season.pk,
        from_start,
        Packed.of(replay.checkpoint, None if from_start else season),
        NewPart.of(season, replay.ledger, from_start=from_start),
        ids[named],
        replay.ledger.steps.select(named),
    )


def _store(league: League, seasons: list[Season], rated: list[RatedSeason], now: dt.datetime) -> None:
    stored = SeasonRatings.objects.filter(league=league).values_list("season", flat=True)
    deleted = set(stored) - {season.pk for season in seasons}
    for model in (SeasonRatings, SeasonSnapshot, LedgerPart):
        model.objects.filter(season__in=deleted).delete()
    RatingStep.objects.filter(
        season__in=deleted | {each.season_id for each in rated if each.from_start}
    ).delete()
    for each in rated:
        each.checkpoint.store(league, each.season_id, now)
        each.ledger.store(league, each.season_id)
        values = [getattr(each.steps, name).tolist() for name in STEP_COLUMNS]
        insert_rows(
            RatingStep,
            ("result_id", "season_id", *STEP_COLUMNS),
            zip(each.result_ids.tolist(), repeat(each.season_id), *values),
        )


def _record_failure(league_id: int, error: Exception) -> None:
    try:
        cause = f"{type(error).__name__}: {error}"
        RatingState.objects.update_or_create(league_id=league_id, defaults={"error": cause})
    except Exception:
        # Often the database is the cause. The stale revision still records that work is owed.
        logger.exception("Could not record why league %s failed to rate", league_id)
