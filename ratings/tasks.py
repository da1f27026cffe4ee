"""Rating in the background. A message is only a hint: the stale revision is the record of work owed."""

import logging
from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, pre_delete
from django.dispatch import receiver

from league.models import League, Season
from league.signals import league_changed, season_checked
from league.site.background import send_or_run
from league.site.celery import app
from ratings.engine.freshness import stale_leagues
from ratings.engine.recompute import recompute
from ratings.engine.replay import season_method
from ratings.forecasts.tasks import request_outlook, request_owed_outlooks
from ratings.models import RatingStep, SeasonRatings

logger = logging.getLogger(__name__)


@app.task
def recompute_league(league_id: int) -> None:
    recompute(league_id)
    request_outlook(league_id)


@app.task
def sweep_stale_leagues() -> None:
    for league_id in stale_leagues().values_list("id", flat=True):
        request_recompute(league_id=league_id)
    request_owed_outlooks()


@receiver(league_changed)
def request_recompute(league_id: int, **_: Any) -> None:
    send_or_run(recompute_league, league_id)


@receiver(post_migrate)
def rate_after_upgrade(app_config: AppConfig, using: str, plan: Sequence[Any] = (), **_: Any) -> None:
    """A migration of ours empties the ratings. They are back before the site is, with no need of a worker."""
    if app_config.label != "ratings" or all(migration.app_label != "ratings" for migration, _back in plan):
        return
    executor = MigrationExecutor(connections[using])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # the models do not fit the tables yet
    for league_id in stale_leagues().values_list("id", flat=True):
        try:
            recompute(league_id)
        except Exception:
            logger.exception("Could not rate league %s; the sweep will try again", league_id)


@receiver(pre_delete, sender=League)
def forget_ratings(instance: League, **_: Any) -> None:
    RatingStep.objects.filter(
        season__in=SeasonRatings.objects.filter(league=instance).values("season")
    ).delete()


@receiver(season_checked)
def check_rules(season: Season, **_: Any) -> None:
    season_method(season)
