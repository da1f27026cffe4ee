"""Tells the organiser, in words they can act on, that the server could not save their work."""

import logging

from django.db import OperationalError

logger = logging.getLogger(__name__)

STORAGE_FAULTS = (OperationalError, OSError)
# As SQLite, PostgreSQL and the operating system put it.
_FULL = ("disk is full", "disk i/o error", "no space left", "quota exceeded", "file too large")


def explain(fault: Exception) -> str:
    logger.error("An upload could not be saved", exc_info=fault)
    if any(words in str(fault).lower() for words in _FULL):
        return (
            "Nothing was saved, because the server's disk is full or cannot be written to. "
            "Ask whoever runs the site to free some space, then try again."
        )
    return "Nothing was saved, because the server's database is busy or out of reach. Try again in a minute."
