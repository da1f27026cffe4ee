"""Works out a league's outlook. That can take seconds, so it follows the ratings as a task of its own."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.db import DatabaseError, transaction

from league.db import snapshot
from league.models import League, Result, Season
from ratings.engine.loading import load_season
from ratings.engine.replay import season_method
from ratings.forecasts.history import History, method_in
from ratings.forecasts.outlook import RIDE, Outlook, RunIn, TitleOdds, owed_outlooks
from ratings.forecasts.remaining import fixtures, races_to_come
from ratings.methods.arrays import Ints
from ratings.methods.forecasting.backtest import Replayed
from ratings.methods.forecasting.titles import (
    SeasonSoFar,
    TitleChances,
    match_title_chances,
    race_title_chances,
)
from ratings.models import RatingState, StoredOutlook
from ratings.reports.standings import Standings, latest_season
from ratings.reports.titles import divisions

logger = logging.getLogger(__name__)

# The whole league is replayed after every change, so there has to be a limit.
MOST_RESULTS = 250_000


def refresh_outlook(league_id: int) -> None:
    """Safe to run twice, or twice at once. It goes round again if the ratings change meanwhile."""
    while True:
        with snapshot():
            rated = owed_outlooks().select_related("league").filter(pk=league_id).first()
            if rated is None or rated.rated_at is None:
                return
            packed = _outlook(rated.league).pack()
        with transaction.atomic():
            if RatingState.objects.select_for_update().filter(pk=league_id, rated_at=rated.rated_at):
                StoredOutlook(league_id=league_id, rated_at=rated.rated_at, packed=packed).save()


def _outlook(league: League) -> Outlook:
    season, foresee = latest_season(league), _BY_SHAPE.get(league.preset.shape)
    if season is None or foresee is None:
        return Outlook()
    try:
        return foresee(Standings(season))
    except DatabaseError:
        raise
    except Exception:
        # The same results would only fail again, while every page promised forecasts in a moment.
        logger.exception("Could not forecast %s", league.slug)
        return Outlook(offered=False)


def _too_large(league: League) -> bool:
    return Result.objects.filter(contest__event__league=league)[MOST_RESULTS:].exists()


def _form_replay(standings: Standings) -> list[Replayed]:
    """Every season up to that of `standings`, with competitors numbered as they are there."""
    seasons = list(standings.season.league.seasons.all())
    seasons = seasons[: seasons.index(standings.season) + 1]
    results = [load_season(season, standings.tally.competitor_id, []) for season in seasons]
    return list(History(seasons, results).replay("form"))


def _races(standings: Standings) -> Outlook:
    season, checkpoint, ids = standings.season, standings.checkpoint, standings.tally.competitor_id
    if _too_large(season.league):
        return Outlook(offered=False)
    replayed = _form_replay(standings)
    state, run_in = replayed[-1].state, None
    if checkpoint.events and not season.closed:
        scheduled, planned = races_to_come(standings)
        if races := scheduled + planned:
            names, so_far = _contention(standings, np.flatnonzero(standings.tally.events))
            chances = race_title_chances(so_far, _form(season), state, checkpoint.events, races)
            run_in = RunIn(season.pk, len(races), len(planned), *_odds(names, so_far, chances, ids))
    rides = np.concatenate([_rides(each, ids) for each in replayed])
    return Outlook(run_in=run_in, state=state, competitor_ids=ids, rides=rides)


def _matches(standings: Standings) -> Outlook:
    season, tally = standings.season, standings.tally
    numbers = {pk: number for number, pk in enumerate(tally.competitor_id.tolist())}
    if season.closed or not len(coming := fixtures(season, numbers)):
        return Outlook()
    if _too_large(season.league):
        return Outlook(offered=False)
    state = _form_replay(standings)[-1].state
    names, so_far = _contention(standings, np.union1d(np.flatnonzero(tally.events), coming.competitor))
    chances = match_title_chances(so_far, _form(season), state, coming)
    odds = _odds(names, so_far, chances, tally.competitor_id)
    return Outlook(run_in=RunIn(season.pk, len(np.unique(coming.event)), 0, *odds))


# No one knows who will team up with whom in the other shapes, so they have no honest title chances.
_BY_SHAPE: dict[str, Callable[[Standings], Outlook]] = {"race": _races, "match": _matches}
FORESEEN_SHAPES = frozenset(_BY_SHAPE)


def _form(season: Season) -> Any:
    return method_in(season, "form")


def _contention(standings: Standings, competitors: Ints) -> tuple[Sequence[str], SeasonSoFar]:
    """The titles' names, and the season so far. A team with only fixtures is in the running too."""
    season, completed = standings.season, standings.tally.events.astype(np.int64)
    hopeful = Standings(season)
    hopeful.tally = replace(hopeful.tally, events=np.bincount(competitors, minlength=len(completed)))
    titles = [(name, np.flatnonzero(running)) for name, running in divisions(hopeful)]
    return [name for name, _ in titles], SeasonSoFar(
        season_method(season),
        standings.checkpoint.state,
        competitors,
        completed[competitors],
        [contenders for _, contenders in titles],
        season.min_events,
    )


def _odds(
    names: Sequence[str], so_far: SeasonSoFar, found: TitleChances | None, ids: Ints
) -> tuple[int, list[TitleOdds]]:
    if found is None:
        return 0, []
    titles = []
    for name, who, chances, vacant in zip(names, so_far.titles, found.chances, found.vacant, strict=True):
        order = np.argsort(-chances, kind="stable")
        titles.append(TitleOdds(name, ids[who[order]].tolist(), chances[order].tolist(), vacant))
    return found.runs, titles


def _rides(season: Replayed, ids: Ints) -> np.ndarray:
    contests, forecasts = season.contests, season.forecasts
    predicted = np.where(np.isnan(forecasts.seconds), forecasts.par, forecasts.seconds)
    kept = season.known & ~np.isnan(predicted)
    rides = np.empty(np.count_nonzero(kept), RIDE)
    rides["event"] = contests.event[contests.contest_of_side[kept]]
    rides["competitor"] = ids[contests.competitor[contests.member_start[:-1][kept]]]
    rides["seconds"], rides["predicted"] = contests.seconds[kept], predicted[kept]
    rides["low"], rides["high"] = forecasts.low[kept], forecasts.high[kept]
    return rides
