"""Holds a running site's writes at a known point, from outside, by way of its database."""

import secrets
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from tests.support.processes import wait_until


def database_of(site):
    return Postgresql(site) if "DATABASE_URL" in site.env else Sqlite(site)


class Sqlite:
    def __init__(self, site):
        self.path = site.data_dir / "league.sqlite3"
        self.log = site.data_dir / "league.sqlite3-wal"

    def connect(self):
        return closing(sqlite3.connect(self.path, timeout=120, isolation_level=None))

    def is_at_rest(self):
        """Whether no one is stuck in a transaction. If so, this empties the log."""
        with self.connect() as own:
            own.execute("PRAGMA busy_timeout = 500")
            return not own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    @contextmanager
    def locked(self, table):
        """No one can write to `table` until the block ends."""
        with self.connect() as own:
            own.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def trap(self, table, seconds=120):
        """Gives a function that waits until a process is stuck inserting into `table`. Kill that process.

        The trigger writes more than SQLite keeps in memory, which shows in its log, and then never ends.
        """
        mark = secrets.token_hex(8)
        with self.connect() as own:
            own.executescript(f"""
                CREATE TABLE spill (text);
                CREATE VIEW endless AS
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n;
                CREATE TRIGGER trap AFTER INSERT ON {table} BEGIN
                    INSERT INTO spill VALUES (replace(hex(zeroblob(125000)), '0', '{mark}'));
                    SELECT count(*) FROM endless;
                END""")
        # The trigger's own text is in the log too, with the mark once.
        spilt = 2 * mark.encode()
        yield lambda: wait_until(lambda: spilt in self.log.read_bytes(), f"a write to {table}", seconds)
        with self.connect() as own:
            own.executescript("DROP TRIGGER trap; DROP VIEW endless; DROP TABLE spill")


class Postgresql:
    def __init__(self, site):
        self.url = site.env["DATABASE_URL"]

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)

    def is_at_rest(self):
        writing = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL"
        )
        with self.connect() as own:
            return not own.execute(writing).fetchone()

    @contextmanager
    def locked(self, table):
        with self.connect() as own, own.transaction():
            own.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
            yield own

    @contextmanager
    def trap(self, table, seconds=120):
        waiting = f"""
            SELECT 1 FROM pg_locks WHERE NOT granted AND relation = '{table}'::regclass
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
        with self.locked(table) as own:
            yield lambda: wait_until(lambda: own.execute(waiting).fetchone(), f"a write to {table}", seconds)
