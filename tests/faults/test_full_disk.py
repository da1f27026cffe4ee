import random
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.disks import SmallDisk, WritingLimit, mount_small_disk
from tests.support.holding import database_of
from tests.support.live import DESK, Race, Visitors, assert_settles_on, is_published, open_league
from tests.support.processes import wait_until

# Too large to fit in the room that is left inside a database's pages.
RACES = [Race(0), Race(1, guests=400), Race(2, guests=400), Race(3, guests=400)]


@pytest.fixture
def disk(make_site, redis_server):
    with tempfile.TemporaryDirectory(prefix="club-league-disk-") as folder:
        if mount_small_disk(folder):
            disk = SmallDisk(Path(folder), make_site(REDIS_URL=redis_server.url))
            yield disk
            disk.remove()
        else:
            yield WritingLimit(make_site("sqlite", REDIS_URL=redis_server.url))


def padded(race, size):
    """Its sheet with a column that nothing reads, and that cannot be compressed."""
    header, *rows = race.sheet.splitlines()
    padding = random.Random(0).randbytes
    return "\n".join([f"{header},Chip", *(f"{row},{padding(size // len(rows) // 2).hex()}" for row in rows)])


def test_full_disk_is_explained_and_heals_once_there_is_room(disk, redis_server):
    site = disk.site
    organiser, worker = open_league(site), site.worker()
    site.wait_until_rated()
    preview = organiser.send(RACES[2])

    with Visitors(site, pages=["/", "/hills/leaderboard/"]) as visitors, ExitStack() as for_a_while:
        with worker.paused(database_of(site).is_at_rest):
            organiser.publish(RACES[1])
            for_a_while.enter_context(disk.full())
        wait_until(redis_server.is_idle, "the worker to try")
        assert site.health()["stale_leagues"] == 1

        refusals = [
            organiser.confirm(preview),
            organiser.send(RACES[3], padded(RACES[3], 200_000)),
            organiser.send(RACES[3], padded(RACES[3], 3_000_000)),  # Django keeps this one in a file
        ]
        assert ["disk is full" in page.text for page in refusals] == [True] * 3
        assert "out of date" in organiser.get(f"{DESK}/").text
        visitors.look()

        for_a_while.close()
        site.beat()
        assert_settles_on(site, RACES[:2])
        assert is_published(organiser.confirm(preview))
        organiser.publish(RACES[3])
        assert_settles_on(site, RACES)

    assert set(visitors.statuses) == {200}
    assert visitors.half_updated(RACES) == []
