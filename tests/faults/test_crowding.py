"""Several processes and people at work on one league at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

from benchmarks.load import load_run
from tests.support.holding import database_of
from tests.support.live import Organiser, Race, Visitors, assert_settles_on, is_published, open_league
from tests.support.processes import wait_until

# Each holds one of the four threads of the web process.
WAITING = 3


def test_two_workers_and_two_organisers_on_one_league(make_site, redis_server):
    site = make_site(REDIS_URL=redis_server.url, LEAGUE_WEB_PROCESSES="2", LEAGUE_LOG_LEVEL="DEBUG")
    first = open_league(site)
    site.add_organiser("deputy")
    second = Organiser(site, "deputy")

    # Neither worker can store its ratings until both have worked them out.
    with database_of(site).locked("ratings_ratingstate"):
        workers = [site.worker(), site.worker()]
        for worker in workers:
            worker.wait_for_log("Replayed hills")
    wait_until(lambda: any("rated elsewhere" in worker.log for worker in workers), "one worker to give way")
    assert_settles_on(site, [Race(0)])

    together = threading.Barrier(2, timeout=120)

    def publish_each(organiser, races):
        for race in races:
            preview = organiser.send(race)
            together.wait()
            page = organiser.confirm(preview)
            # Whoever is second with the same race is asked to look again.
            assert is_published(page) or "has changed since you looked" in page.text

    # One works forwards through the season and the other backwards, so they meet in the middle.
    races = [Race(number) for number in range(1, 8)]
    turns = [races[:4], races[:2:-1]]
    with Visitors(site) as visitors, ThreadPoolExecutor() as pool:
        list(pool.map(publish_each, (first, second), turns))
        assert_settles_on(site, [Race(0), *races])

    assert set(visitors.statuses) == {200}
    assert visitors.half_updated([Race(0)], *turns) == []
    assert not any("Traceback" in process.log for process in site.processes)


def test_long_write_leaves_pages_served_and_only_delays_signing_in(make_site):
    site = make_site("sqlite")
    organiser = open_league(site)
    preview = organiser.send(Race(1))

    with ThreadPoolExecutor(WAITING) as pool, Visitors(site) as visitors:
        # As a large upload or recompute does.
        with database_of(site).locked("league_league"):
            published = pool.submit(organiser.confirm, preview)
            signed_in = [pool.submit(Organiser, site) for _ in range(WAITING - 1)]
            for _ in range(5):
                visitors.look()
            assert not any(each.done() for each in (published, *signed_in))
        assert is_published(published.result())
        assert all(each.result().get("/admin/").ok for each in signed_in)

    assert set(visitors.statuses) == {200}
    assert_settles_on(site, [Race(0), Race(1)])


def test_fifty_readers_during_uploads_meet_no_errors(site):
    figures = load_run(site, uploads=3)

    assert (figures.failed, figures.locked, figures.half_updated) == (0, 0, 0)
    assert figures.requests > 3 * figures.readers
