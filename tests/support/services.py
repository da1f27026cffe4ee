"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.support.processes import Process, free_port, is_listening, program

# PostgreSQL refuses to run as root.
UNPRIVILEGED = "nobody"


class Redis:
    """It keeps nothing on disk, so starting it again on the same port finds it empty."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        command = [program("redis-server"), "--port", self.port, "--bind", "127.0.0.1", "--save", ""]
        self.process = Process(command, self.folder / "redis.log", cwd=self.folder)
        self.process.wait_until(lambda: is_listening(self.port), "Redis listened")

    def kill(self):
        self.process.kill()

    def is_idle(self):
        """Whether every task sent has been carried out."""
        return not self.client.exists("celery", "unacked")


class Postgres:
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        folders = [
            os.environ["PATH"],
            *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
        ]
        initdb = Path(program("initdb", os.pathsep.join(folders))).resolve()
        self.folder = Path(tempfile.mkdtemp(prefix="club-league-postgres-"))
        self.port = free_port()
        options = {"cwd": self.folder}
        if os.geteuid() == 0:
            options["user"] = UNPRIVILEGED
            shutil.chown(self.folder, UNPRIVILEGED)
        create = [initdb, "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        serve = [
            initdb.with_name("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            self.port,
            "-k",
            "",
            "-F",
            # A test's rows are never committed, so a vacuum would tell the planner that every table is empty.
            "--autovacuum=off",
        ]
        self.process = Process(serve, self.folder / "postgres.log", **options)
        self.process.wait_for_log("ready to accept connections")

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The address of a new, empty database."""
        name = f"league_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def remove(self):
        self.process.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)
