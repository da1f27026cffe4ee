"""A whole site made of real processes, with its own data folder and port."""

import os
import subprocess
import sys
from pathlib import Path

import requests

from tests.support.processes import Process, free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
ORGANISER = "organiser"
PASSWORD = "gravel-lantern-quince"
CELERY = [sys.executable, "-m", "celery", "--app", "league.site.celery"]
# Left out of a site's environment, so that it is never led to a real site's data.
OF_A_SITE = ("DJANGO_", "LEAGUE_", "CELERY_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Site:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.data_dir = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, ROOT / "manage.py"]
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith(OF_A_SITE)},
            "LEAGUE_DATA_DIR": str(self.data_dir),
            "LEAGUE_SWEEP_SECONDS": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPATH": str(ROOT),
            **variables,
        }
        self.processes = []

    def run(self, *arguments, check=True, **options):
        """Run a `club-league` command to its end."""
        command = [str(part) for part in (*self.command, *arguments)]
        options = {"env": self.env, "cwd": self.folder, "input": "", "timeout": 300, **options}
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """What `code` prints, run with the site's settings and database."""
        return self.run("shell", "--no-imports", "--command", code).stdout.strip()

    def add_organiser(self, username=ORGANISER):
        make = f"User.objects.create_superuser({username!r}, '{username}@example.org', {PASSWORD!r})"
        self.python(f"from django.contrib.auth.models import User; {make}")

    def start(self, command, **options):
        log_path = self.folder / f"process-{len(self.processes)}.log"
        self.processes.append(Process(command, log_path, env=self.env, cwd=self.folder, **options))
        return self.processes[-1]

    def serve(self, *arguments, **options):
        web = self.start([*self.command, "serve", "--port", self.port, *arguments], **options)
        web.wait_until(self.health, "the site answered")
        return web

    def worker(self):
        name = f"worker{len(self.processes)}@test"
        worker = self.start(
            [*CELERY, "worker", "--concurrency", "1", "--loglevel", "INFO", "--hostname", name]
        )
        worker.wait_for_log(f"{name} ready")
        return worker

    def beat(self):
        return self.start([*CELERY, "beat"])

    def session(self):
        session = requests.Session()
        session.trust_env = False
        return session

    def get(self, path, **options):
        with self.session() as session:
            return session.get(self.url + path, timeout=60, **options)

    def sign_in(self, username=ORGANISER, password=PASSWORD):
        """A `requests` session signed in to the admin."""
        session = self.session()
        response = submit(session, f"{self.url}/admin/login/", {"username": username, "password": password})
        assert "sessionid" in session.cookies, response.text
        return session

    def health(self):
        """The health report, or None while nothing listens."""
        try:
            return self.get("/health/").json()
        except requests.ConnectionError:
            return None

    def wait_until_rated(self):
        wait_until(lambda: (self.health() or {}).get("stale_leagues") == 0, "the ratings to be current")

    def kill(self):
        for process in self.processes:
            process.kill()

    def close(self):
        self.kill()
        for process in self.processes:
            # pytest shows this for a test that failed.
            print(f"--- {' '.join(process.popen.args)}\n{process.log}")


def submit(session, url, data, headers=(), **options):
    """Open the form at `url` and post it, as a browser would."""
    session.get(url, headers=dict(headers), timeout=60)
    data = {**data, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    return session.post(url, data, headers={"Referer": url, **dict(headers)}, timeout=120, **options)
