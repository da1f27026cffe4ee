"""Whether the site is well, for an uptime monitor. It names no league, person, address or error."""

import logging
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import re_path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from kombu.exceptions import OperationalError

from league.backup.shelf import hours_since_scheduled
from league.site.celery import app
from ratings.engine.freshness import freshness, stale_leagues

logger = logging.getLogger(__name__)

# Longer than any recompute should take.
PATIENCE_SECONDS = 300


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    report = {**_ratings(), "broker": _broker(), "backups": _backups()}
    well = (
        report["database"] == "ok"
        and report["broker"] != "down"
        and report["backups"] != "overdue"
        and report["stale_seconds"] <= PATIENCE_SECONDS
        and not report["failed_leagues"]
    )
    return JsonResponse({"status": "ok" if well else "trouble", **report}, status=200 if well else 503)


def _ratings() -> dict[str, Any]:
    try:
        stale = [freshness(league) for league in stale_leagues()]
    except Error as error:
        logger.error("The database cannot be read: %s", error)
        return {"database": "down", "stale_leagues": None, "stale_seconds": None, "failed_leagues": None}
    now = timezone.now()
    oldest = min((state.stale_since or now for state in stale), default=now)
    return {
        "database": "ok",
        "stale_leagues": len(stale),
        "stale_seconds": int((now - oldest).total_seconds()),
        "failed_leagues": sum(bool(state.error) for state in stale),
    }


def _broker() -> str:
    if not settings.REDIS_URL:
        return "not used"
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        logger.error("Redis cannot be reached: %s", error)
        return "down"
    return "ok"


def _backups() -> str:
    if not settings.BACKUP_HOURS:
        return "off"
    age = hours_since_scheduled()
    if age is None:
        return "none yet"
    return "overdue" if age > settings.BACKUP_HOURS + 1 else "ok"


urlpatterns = [re_path(r"^health/?$", health, name="health")]
