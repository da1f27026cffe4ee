"""The `club-league` command, which `manage.py` also runs."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# Tells the settings, which load before any command does, that `serve` is running and whether as a demo.
MODE_VARIABLE = "CLUB_LEAGUE_MODE"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")
    if sys.argv[1:2] == ["serve"]:
        os.environ[MODE_VARIABLE] = "demo" if "--demo" in sys.argv else "site"
    try:
        # Django would put off a faulty setting and then report something else.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
