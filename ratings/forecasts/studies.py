"""Backtests and tunings for the organiser: what each finds, as plain data, and how far it has got."""

import datetime as dt
import logging
import time
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone

from league.db import snapshot
from league.models import League, Season
from league.writing import edits
from league.writing.journal import RefusedError, User, recording
from ratings.engine.checkpoints import Checkpoint, stored_checkpoint
from ratings.engine.loading import load_seasons
from ratings.engine.recompute import recompute
from ratings.engine.replay import play_season, season_method
from ratings.forecasts.history import History
from ratings.methods import methods_for
from ratings.methods.arrays import Floats
from ratings.methods.forecasting.backtest import Replayed
from ratings.methods.forecasting.scores import score
from ratings.methods.forecasting.tuning import tune
from ratings.models import Study
from ratings.reports.ladders import ranks
from ratings.reports.standings import Standings
from ratings.reports.titles import divisions

logger = logging.getLogger(__name__)

Progress = Callable[[int, int], None]

# With no progress for this long, a study is taken to be lost. If it does finish, its findings still count.
PATIENCE = dt.timedelta(minutes=2)
REPORT_SECONDS = 0.5
ROWS_COMPARED = 25


class SupersededError(Exception):
    """The organiser has asked again, so no one wants this study's findings."""


def latest_study(league: League, kind: str) -> Study | None:
    return Study.objects.filter(league=league, kind=kind).order_by("pk").last()


def is_lost(study: Study) -> bool:
    return not study.ended and timezone.now() - study.heard_at > PATIENCE


@transaction.atomic
def new_study(league: League, kind: str, **options: object) -> Study:
    Study.objects.filter(league=league, kind=kind).delete()
    return Study.objects.create(
        league=league, kind=kind, options=options, changed_at=league.changed_at, heard_at=timezone.now()
    )


def carry_out(study_id: int) -> None:
    row = Study.objects.filter(pk=study_id)
    if (study := row.select_related("league").first()) is None or study.ended:
        return
    reported = -REPORT_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            if not row.update(progress=done / total, heard_at=timezone.now()):
                raise SupersededError

    work = _backtest if study.kind == Study.Kind.BACKTEST else _tuning
    try:
        progress(0, 1)
        row.update(findings=work(study.league, study.options, progress), progress=1)
    except SupersededError:
        pass
    except RefusedError as refusal:
        row.update(error=str(refusal))
    except Exception as error:
        logger.exception("The %s failed", study)
        row.update(error=f"Something went wrong ({type(error).__name__}). The site's log has the details.")


def _backtest(league: League, _options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    history, methods = History.of(league), methods_for(league.preset.shape)

    def reporting(number: int) -> Iterator[Replayed]:
        seasons = len(history.seasons)
        for done, season in enumerate(history.replay(methods[number].key), number * seasons + 1):
            yield season
            progress(done, len(methods) * seasons)

    return {
        "methods": [
            {"key": method.key, "label": method.label, **asdict(score(reporting(number)))}
            for number, method in enumerate(methods)
        ]
    }


def _tuning(league: League, options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    """Fits on the season and all before it, as if they had all had the season's settings."""
    recompute(league.pk)
    with snapshot():
        season = _season(league, options)
        seasons = list(league.seasons.all())
        earlier = seasons[: seasons.index(season)]
        rosters = [each.roster for each in load_seasons([*earlier, season])]
    method = season_method(season)
    try:
        tuning = tune(method, rosters, options["names"], progress)
    except ValueError as error:
        raise RefusedError(str(error)) from None
    with snapshot():
        opening = stored_checkpoint(earlier[-1]) if earlier else Checkpoint()
        tuned = play_season(_with_settings(season, tuning.settings), opening).checkpoint.tally
        standings = Standings(season)
        order = np.argsort(tuned.competitor_id)
        same = order[np.searchsorted(tuned.competitor_id, standings.tally.competitor_id, sorter=order)]
        changes = _changes(standings, tuned.rating[same])
    now = {name: getattr(method.rules, name) for name in ("k", *tuning.settings)}
    return {**asdict(tuning), "gain": tuning.trial.gain, "now": now, **changes}


def _changes(standings: Standings, tuned: Floats) -> dict[str, Any]:
    """The top of the list and each title's leaders, now and with the `tuned` ratings, by competitor id."""
    ids, active = standings.tally.competitor_id, np.flatnonzero(standings.active)
    both = standings.tally.rating[active], tuned[active]
    now, then = (ranks(rating) for rating in both)
    top = np.argsort(then, kind="stable")[:ROWS_COMPARED]
    columns = [each[top].tolist() for each in (ids[active], now, then, *both)]

    def leaders(rating: Floats, running: np.ndarray) -> list[int]:
        field = np.flatnonzero(running & standings.eligible)
        return list(ids[field[ranks(rating[field]) == 1]].tolist())

    titles = [
        (name, leaders(standings.tally.rating, running), leaders(tuned, running))
        for name, running in divisions(standings)
    ]
    return {
        "standings": list(zip(*columns, strict=True)),
        "listed": len(active),
        "moved": int(np.count_nonzero(now != then)),
        "titles": [title for title in titles if title[1] != title[2]],
    }


def _season(league: League, options: dict[str, Any]) -> Season:
    if season := league.seasons.filter(pk=options["season"]).first():
        return season
    raise RefusedError("That season has been deleted.")


def _with_settings(season: Season, settings: dict[str, float]) -> Season:
    """An unsaved copy, which like any season names only the settings that differ from the defaults."""
    defaults = {each.name: each.default for each in fields(season_method(season).rules)}
    tuned = copy(season)
    tuned.rules = {
        name: value for name, value in (season.rules | settings).items() if value != defaults[name]
    }
    return tuned


def apply_tuning(league: League, study: Study, *, user: User = None) -> None:
    season = _season(league, study.options)
    with recording(league, user=user, summary=f"Applied the tuned settings to season {season}") as change:
        edits.write(change, _with_settings(season, (study.findings or {})["settings"]))
        if change.league.changed_at != study.changed_at:
            raise RefusedError("The league has changed since this tuning, so run it again first.")
