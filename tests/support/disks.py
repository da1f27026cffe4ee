"""Two ways to fill a site's disk: a small real one where it can be mounted, or else a limit on writing."""

import contextlib
import resource
import shutil
import subprocess

import psycopg

from tests.support.holding import database_of
from tests.support.processes import wait_until
from tests.support.services import UNPRIVILEGED


def mount_small_disk(folder):
    """Whether that was permitted."""
    command = ["mount", "-t", "tmpfs", "-o", "size=96m,mode=777", "tmpfs", folder]
    return subprocess.run(command, capture_output=True).returncode == 0


class SmallDisk:
    """Holds the site's data folder, its temporary files and its tables. PostgreSQL's own log is elsewhere."""

    def __init__(self, folder, site):
        self.folder, self.site = folder, site
        site.data_dir = folder / "data"
        site.env.update(LEAGUE_DATA_DIR=str(site.data_dir), TMPDIR=str(folder))
        if "DATABASE_URL" in site.env:
            tables = folder / "tables"
            tables.mkdir()
            shutil.chown(tables, UNPRIVILEGED)
            self._administer(
                "CREATE TABLESPACE {name} LOCATION '{tables}'", "ALTER DATABASE {name} SET TABLESPACE {name}"
            )

    def _administer(self, *statements):
        server, _, name = self.site.env["DATABASE_URL"].rpartition("/")
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement.format(name=name, tables=self.folder / "tables"))

    def remove(self):
        self.site.kill()
        try:
            if "DATABASE_URL" in self.site.env:
                self._administer("DROP DATABASE {name} WITH (FORCE)", "DROP TABLESPACE {name}")
        finally:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    @contextlib.contextmanager
    def full(self):
        # SQLite would otherwise have room to write over, inside its log.
        wait_until(database_of(self.site).is_at_rest, "the database to rest")
        ballast = self.folder / "ballast"
        with ballast.open("wb", buffering=0) as file, contextlib.suppress(OSError):
            while True:
                file.write(bytes(1 << 20))
        yield
        ballast.unlink()


class WritingLimit:
    """For a site on SQLite. While it is full, its processes can write to no file."""

    def __init__(self, site):
        self.site = site

    @contextlib.contextmanager
    def full(self):
        self._limit(0)
        yield
        self._limit(resource.RLIM_INFINITY)

    def _limit(self, size):
        for process in self.site.processes:
            for pid in process.family():
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
