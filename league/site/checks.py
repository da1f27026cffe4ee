"""Explanations for settings that would otherwise fail later, and obscurely."""

import os
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks


@checks.register()
def check_site_url(**_: Any) -> list[checks.CheckMessage]:
    url = urlsplit(settings.SITE_URL)
    if not settings.SITE_URL or (url.scheme in {"http", "https"} and url.hostname and not url.path):
        return []
    hint = "Write it like https://league.example.org. The site needs a host name to itself, not a folder."
    return [checks.Error(f"LEAGUE_URL is “{settings.SITE_URL}”.", hint=hint, id="site.E001")]


@checks.register()
def check_redis_url(**_: Any) -> list[checks.CheckMessage]:
    if not settings.REDIS_URL or urlsplit(settings.REDIS_URL).scheme in {"redis", "rediss"}:
        return []
    hint = "Write it like redis://127.0.0.1:6379/0, or unset it to run without a worker."
    return [checks.Error("REDIS_URL is not a Redis address.", hint=hint, id="site.E002")]


@checks.register()
def check_minimums(**_: Any) -> list[checks.CheckMessage]:
    lowest = {"SWEEP_SECONDS": 0.1, "BACKUP_HOURS": 0, "BACKUP_KEEP": 1, "WEB_PROCESSES": 1}
    return [
        checks.Error(f"LEAGUE_{name} must be at least {least}.", id="site.E003")
        for name, least in lowest.items()
        if getattr(settings, name) < least
    ]


@checks.register()
def check_backup_folder(**_: Any) -> list[checks.CheckMessage]:
    folders = (settings.BACKUP_DIR, *settings.BACKUP_DIR.parents)
    nearest = next(path for path in folders if os.access(path, os.F_OK))
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return []
    hint = "Give the site's user that folder, or set LEAGUE_BACKUP_DIR to another."
    return [checks.Warning(f"Backups cannot be written to {settings.BACKUP_DIR}.", hint=hint, id="site.W001")]


@checks.register()
def check_debug(**_: Any) -> list[checks.CheckMessage]:
    if not (settings.DEBUG and settings.PUBLIC):
        return []
    hint = "Debug pages show settings and people's data to anyone. Unset LEAGUE_DEBUG."
    return [checks.Error("LEAGUE_DEBUG is on for a site with a public address.", hint=hint, id="site.E004")]
