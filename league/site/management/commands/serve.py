import os
import secrets
import socket
import sys
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser, call_command
from django.db import OperationalError, connections

from league.management.base import LeagueCommand
from league.site.first_organiser import setup_path

DEMO_ORGANISER = "organiser"
EVERY_ADDRESS = {"0.0.0.0", "::"}
# Enough that an upload or two never holds up the pages. Each has a database connection.
THREADS = 4


class Command(LeagueCommand):
    help = "Brings the database up to date, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument(
            "--demo", action="store_true", help="serve invented leagues, apart from real data"
        )
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (default 8000)")

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if not settings.SERVING:
            raise CommandError("Start the site with `club-league serve` or `manage.py serve`.")
        self.check(databases=[])
        if settings.DEBUG and host not in settings.LOOPBACK:
            raise CommandError(
                "Other machines would see the debug pages. Unset LEAGUE_DEBUG, or leave out --host."
            )
        address = _claim(host, port)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        try:
            call_command("collectstatic", interactive=False, verbosity=0)
        except OSError as error:
            raise CommandError(
                f"Files cannot be written in {settings.DATA_DIR}: {error.strerror}."
            ) from error
        url = settings.SITE_URL or _local_url(host, port)
        if host not in EVERY_ADDRESS:
            os.environ["LEAGUE_URL"] = url
        elif not (demo or settings.SITE_URL):
            self.say(
                "Set LEAGUE_URL to the address that visitors will use: other machines are refused until then."
            )
        if demo:
            self.introduce_demo(url)
        else:
            self.introduce_site(url)
        connections.close_all()
        _become_server(address, port)

    def introduce_site(self, url: str) -> None:
        self.say(f"Club League is at {url}/ and keeps its files in {settings.DATA_DIR}")
        if not User.objects.exists():
            self.say(f"Create the first organiser with this link, which works once:\n  {url}{setup_path()}")

    def introduce_demo(self, url: str) -> None:
        # The organiser is made last, so without one the leagues are missing or half made.
        if not User.objects.filter(username=DEMO_ORGANISER).exists():
            self.say("Making the demo leagues…")
            call_command("flush", interactive=False, verbosity=0)
            call_command("make_demo")
        password = secrets.token_urlsafe(12)
        organiser, _ = User.objects.update_or_create(
            username=DEMO_ORGANISER, defaults={"is_active": True, "is_staff": True, "is_superuser": True}
        )
        organiser.set_password(password)
        organiser.save()
        self.say(
            f"\nThe demo is at {url}/\nSign in at {url}/admin/\n"
            f"  Username: {DEMO_ORGANISER}\n  Password: {password}\nPress Ctrl-C to stop.\n"
        )


def _local_url(host: str, port: int) -> str:
    name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def _claim(host: str, port: int) -> str:
    """The address to listen on. Granian would share a port with another site, each getting some visitors."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return str(trial.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from error


def _become_server(address: str, port: int) -> None:
    """Replace this process, so that the one that only supervises does not hold Django in memory."""
    options = {
        "interface": "wsgi",
        "host": address,
        "port": port,
        "workers": settings.WEB_PROCESSES,
        "blocking-threads": THREADS,
        "workers-kill-timeout": 20,
        "log-level": "error",
        "working-dir": settings.ROOT,
    }
    command = [sys.executable, "-P", "-m", "granian", "--factory", "--respawn-failed-workers"]
    command += [f"--{name}={value}" for name, value in options.items()]
    # Each core would otherwise cost memory, for arrays too small to gain from it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.environ.setdefault("PYTHONNODEBUGRANGES", "1")  # 5 MB, for tracebacks that give lines but not columns
    os.execv(sys.executable, [*command, f"{settings.ROOT / 'league/site/wsgi.py'}:start"])
