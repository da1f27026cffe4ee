"""Reading settings from the environment, so that a wrong one is named."""

import os
import zoneinfo
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from league.site.cli import MODE_VARIABLE

SERVING = MODE_VARIABLE in os.environ
DEMO = os.environ.get(MODE_VARIABLE) == "demo"
# The demo is told nothing that could lead it to a real site's data.
_DEMO_VARIABLES = {"LEAGUE_DATA_DIR", "LEAGUE_DEBUG", "LEAGUE_TIME_ZONE", "XDG_DATA_HOME"}
_MAIL_OPTIONS = {
    "host": "HOST",
    "port": "PORT",
    "username": "HOST_USER",
    "password": "HOST_PASSWORD",
    "use_tls": "USE_TLS",
    "use_ssl": "USE_SSL",
}


class Environment(environ.Env):
    """A blank variable counts as unset."""

    ENVIRON = {
        name: value for name, value in os.environ.items() if value and (name in _DEMO_VARIABLES or not DEMO)
    }

    def get_value(self, var: str, *args: Any, **options: Any) -> Any:
        try:
            return super().get_value(var, *args, **options)
        except ValueError as error:
            raise ImproperlyConfigured(f"{var} is wrong: {error}.") from error


def database(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ValueError("write it like postgres://user:password@host/name, or unset it to use SQLite")
    return dict(Environment.db_url_config(url))


def mail(url: str) -> dict[str, Any]:
    """The options of Django's SMTP mailer."""
    if not url.startswith(("smtp://", "smtps://", "smtp+tls://", "smtp+ssl://")):
        raise ValueError("write it like smtp+tls://user:password@mail.example.org:587")
    parts = Environment.email_url_config(url)
    return {"timeout": 10} | {option: parts.get(f"EMAIL_{name}") for option, name in _MAIL_OPTIONS.items()}


def time_zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except KeyError, OSError:
        raise ValueError("write it like Europe/London") from None


def log_level(name: str) -> str:
    if name.upper() not in {"DEBUG", "INFO", "WARNING", "ERROR"}:
        raise ValueError("choose DEBUG, INFO, WARNING or ERROR")
    return name.upper()
