"""The backups that the site takes by itself. Each kind is kept to its own count."""

import logging
import time
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from league.backup.saving import save
from league.backup.tables import holds_data
from league.site.files import PARTIAL

logger = logging.getLogger(__name__)

HOUR = 3600


class Kind(StrEnum):
    SCHEDULED = "scheduled"
    BEFORE_MIGRATION = "before-migration"
    BEFORE_RESTORE = "before-restore"


def take(kind: Kind) -> None:
    """An empty site takes none, so that it never pushes a good backup off the shelf."""
    if not holds_data():
        return
    folder: Path = settings.BACKUP_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for partial in folder.glob(f".*.backup.*{PARTIAL}"):
        if _hours_old(partial) > 1:
            partial.unlink(missing_ok=True)
    path = folder / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.backup"
    save(path)
    logger.info("Saved a backup to %s", path)
    # One taken before a restore may be the very file being restored, and the only copy of what it holds.
    if kind is not Kind.BEFORE_RESTORE:
        for old in [other for other in _newest_first(kind) if other != path][settings.BACKUP_KEEP - 1 :]:
            old.unlink(missing_ok=True)


def take_if_due() -> None:
    age = hours_since_scheduled()
    if settings.BACKUP_HOURS and (age is None or age >= settings.BACKUP_HOURS):
        take(Kind.SCHEDULED)


def hours_since_scheduled() -> float | None:
    # A backup dated in the future means the clock was wrong, and must not put off the next.
    return min((abs(_hours_old(path)) for path in _newest_first(Kind.SCHEDULED)), default=None)


def _newest_first(kind: Kind) -> list[Path]:
    return sorted(settings.BACKUP_DIR.glob(f"{kind}-*.backup"), reverse=True)


def _hours_old(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / HOUR
