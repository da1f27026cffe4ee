import json
import uuid

from tests.support.holding import database_of
from tests.support.live import Race, Visitors, assert_settles_on, open_league
from tests.support.processes import wait_until

RACES = [Race(0), Race(1), Race(2)]


def test_redis_down_at_upload_and_while_pages_are_read(queued_site, redis_server):
    site = queued_site
    organiser, worker = open_league(site), site.worker()
    site.beat()
    site.wait_until_rated()

    with Visitors(site, pages=["/", "/hills/", "/hills/leaderboard/", "/hills/events/"]) as visitors:
        redis_server.kill()
        visitors.look()
        organiser.publish(Race(1))
        assert_settles_on(site, RACES[:2])
        assert site.health()["broker"] == "down"

        redis_server.start()
        rated = worker.log.count("Rated hills")
        organiser.publish(Race(2))
        assert_settles_on(site, RACES)
        worker.wait_until(lambda: worker.log.count("Rated hills") > rated, "the worker took over again")

    assert set(visitors.statuses) == {200}
    assert visitors.half_updated(RACES) == []


def test_redis_flushed_with_tasks_queued(queued_site, redis_server):
    site = queued_site
    organiser, worker = open_league(site), site.worker()
    site.wait_until_rated()
    site.beat()

    with Visitors(site) as visitors:
        with worker.paused(database_of(site).is_at_rest):
            wait_until(lambda: not redis_server.client.info()["blocked_clients"], "the worker's poll to end")
            organiser.publish(Race(1))
            organiser.publish(Race(2))
            assert len(recomputes_in(redis_server)) >= 2
            redis_server.client.flushall()
            assert site.health()["stale_leagues"] == 1
            visitors.look()
        assert_settles_on(site, RACES)

    assert set(visitors.statuses) == {200}
    assert visitors.half_updated(RACES) == []


def test_task_delivered_twice(queued_site, redis_server):
    site = queued_site
    organiser = open_league(site)
    message = recomputes_in(redis_server)[0]
    worker = site.worker()
    site.wait_until_rated()

    def deliver_again():
        copy = message | {"properties": message["properties"] | {"delivery_tag": str(uuid.uuid4())}}
        redis_server.client.lpush("celery", json.dumps(copy))

    with Visitors(site) as visitors:
        deliver_again()
        organiser.publish(Race(1))
        deliver_again()  # late, when the league has moved on
        done = f"[{message['headers']['id']}] succeeded"
        worker.wait_until(lambda: worker.log.count(done) == 3, "every copy was carried out")
        assert_settles_on(site, RACES[:2])

    assert worker.log.count("Rated hills") == 2
    assert set(visitors.statuses) == {200}
    assert visitors.half_updated(RACES[:2]) == []


def recomputes_in(redis_server):
    messages = map(json.loads, redis_server.client.lrange("celery", 0, -1))
    return [each for each in messages if each["headers"]["task"] == "ratings.tasks.recompute_league"]
