"""Says, in words that someone can act on, that the server could not store or fetch something."""

import logging
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

logger = logging.getLogger(__name__)

STORAGE_FAULTS = (OperationalError, OSError)
# As SQLite, PostgreSQL and the operating system put it.
_FULL = (
    "disk is full",
    "disk i/o error",
    "check free disk space",
    "no space left",
    "no usable temporary directory",
    "quota exceeded",
    "file too large",
)


def explain(fault: Exception) -> str:
    logger.error("An upload could not be saved", exc_info=fault)
    return f"Nothing was saved. {_advice(fault)}"


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles an uncaught error, which it also logs."""
    fault = sys.exception()
    if isinstance(fault, OperationalError) or (isinstance(fault, OSError) and _is_full(fault)):
        return HttpResponse(render_to_string("503.html", {"advice": _advice(fault)}), status=503)
    return defaults.server_error(request)


def _is_full(fault: Exception) -> bool:
    return any(words in str(fault).lower() for words in _FULL)


def _advice(fault: Exception) -> str:
    if _is_full(fault):
        return _(
            "The server's disk is full or cannot be written to. "
            "Ask whoever runs the site to free some space, then try again."
        )
    return _("The server's database is busy or out of reach. Try again in a minute.")
