"""Each process is killed inside its open transaction, then started again as its supervisor would."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.holding import database_of
from tests.support.live import Race, Visitors, assert_settles_on, is_published, open_league

RACES = [Race(0), Race(1), Race(2)]


def test_worker_killed_mid_recompute(queued_site):
    site = queued_site
    organiser, worker = open_league(site), site.worker()
    organiser.publish(Race(2))
    site.wait_until_rated()

    with Visitors(site) as visitors:
        with database_of(site).trap("ratings_ratingstep") as wait_until_caught:
            # An earlier date, so the worker has deleted the season's ratings by the time it is caught.
            organiser.publish(Race(1))
            wait_until_caught()
            visitors.look()
            worker.kill()
        visitors.look()
        assert site.health()["stale_leagues"] == 1
        site.worker()
        assert_settles_on(site, RACES)

    assert set(visitors.statuses) == {200}
    assert visitors.half_updated([Race(0), Race(2), Race(1)]) == []


def test_web_process_killed_mid_publish_and_then_mid_recompute(site):
    organiser = open_league(site)

    def kill_while_publishing(preview, table):
        with ThreadPoolExecutor() as pool, database_of(site).trap(table) as wait_until_caught:
            answer = pool.submit(organiser.confirm, preview)
            try:
                wait_until_caught()
                visitors.look()
            finally:
                site.processes[-1].kill()
        with pytest.raises(requests.ConnectionError):
            answer.result()
        site.serve()

    with Visitors(site) as visitors:
        # The line of history is written after the results.
        preview = organiser.send(Race(1))
        kill_while_publishing(preview, "league_change")
        assert_settles_on(site, RACES[:1])
        assert is_published(organiser.confirm(preview))

        # With no worker the web process rates too, once the results are safe.
        preview = organiser.send(Race(2))
        kill_while_publishing(preview, "ratings_ratingstep")
        assert_settles_on(site, RACES)
        assert is_published(organiser.confirm(preview))
        assert_settles_on(site, RACES)

    assert set(visitors.statuses) == {200, "no answer"}
    assert visitors.half_updated(RACES) == []


def test_trap_catches_nothing_while_nothing_is_written(site):
    open_league(site)
    site.wait_until_rated()

    with (
        database_of(site).trap("league_change", seconds=0) as wait_until_caught,
        pytest.raises(pytest.fail.Exception, match="a write to league_change"),
    ):
        wait_until_caught()
