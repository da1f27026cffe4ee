import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.league.backup.keep import FILL
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.site import PASSWORD, submit

# A change whose message was lost.
MAKE_STALE = "from league.models import League; League.objects.update(revision=99)"


def test_serve_leads_from_nothing_to_a_signed_in_organiser(site):
    web = site.serve()
    link = re.search(r"http://\S+/setup/\S+", web.log)[0]

    with site.session() as session:
        response = submit(session, link, {"username": "first", "password1": PASSWORD, "password2": PASSWORD})

    assert "logout-form" in response.text
    assert web.stop() == 0
    assert "/setup/" not in site.serve().log


def test_serve_alone_sweeps_and_backs_up(make_site):
    site = make_site(LEAGUE_SWEEP_SECONDS="0.1")
    site.serve()

    site.python(f"{FILL}; {MAKE_STALE}")

    site.wait_until_rated()
    wait_until(lambda: site.health()["backups"] == "ok", "a scheduled backup")
    assert len(list(site.data_dir.glob("backups/scheduled-*.backup"))) == 1


def test_serve_refuses_a_port_in_use_and_frees_it_when_killed(site):
    web = site.serve()

    second = site.run("serve", "--port", site.port, check=False)
    assert (second.returncode, "Try another --port" in second.stderr) == (1, True)

    os.kill(web.pid, signal.SIGKILL)
    wait_until(lambda: not is_listening(site.port), "the port to be freed")


def test_serve_refuses_to_show_debug_pages_to_other_machines(make_site):
    site = make_site("sqlite", LEAGUE_DEBUG="1")

    done = site.run("serve", "--host", "0.0.0.0", "--port", site.port, check=False, timeout=60)

    assert (done.returncode, "Unset LEAGUE_DEBUG" in done.stderr) == (1, True)


def test_lockout_without_a_proxy_ignores_forged_headers(site):
    site.serve()
    site.add_organiser()

    def attempt(number, password):
        data = {"username": "organiser", "password": password}
        with site.session() as session:
            return submit(session, f"{site.url}/admin/login/", data, {"X-Forwarded-For": f"127.0.1.{number}"})

    for number in range(5):
        attempt(number, "wrong")
    assert attempt(9, PASSWORD).status_code == 429


def test_demo_keeps_away_from_the_real_site_and_has_a_new_password_each_time(make_site):
    closed = f"127.0.0.1:{free_port()}"
    site = make_site(
        "sqlite",
        DATABASE_URL=f"postgres://{closed}/real",
        REDIS_URL=f"redis://{closed}",
        LEAGUE_URL=f"https://{closed}",
    )
    passwords = set()
    for _ in range(2):
        web = site.serve("--demo")
        password = re.search(r"Password: (\S+)", web.log)[1]
        passwords.add(password)
        site.sign_in("organiser", password).close()
        site.wait_until_rated()
        assert f"{site.url}/" in web.log
        assert site.health()["broker"] == "not used"
        web.stop()

    assert len(passwords) == 2
    assert "Making the demo" not in web.log
    assert [path.name for path in site.data_dir.iterdir()] == ["demo"]


def test_worker_catches_up_as_it_starts_and_outlives_redis(make_site, redis_server):
    site = make_site(REDIS_URL=redis_server.url)
    site.serve()
    site.python(FILL)
    redis_server.client.flushall()
    assert site.health()["stale_leagues"] == 1

    site.worker()
    site.wait_until_rated()

    site.beat()
    redis_server.kill()
    assert (site.get("/health/").status_code, site.health()["broker"]) == (503, "down")
    site.python(MAKE_STALE)
    redis_server.start()
    site.wait_until_rated()
    assert site.health()["broker"] == "ok"


def test_servers_starting_together_on_postgresql_migrate_in_turn(make_site):
    site = make_site("postgresql")

    both = [site.start([*site.command, "migrate"]) for _ in range(2)]

    assert [process.popen.wait(120) for process in both] == [0, 0]
    assert sum("No migrations to apply" in process.log for process in both) == 1


def test_sending_to_a_redis_that_is_down_or_stuck_fails_and_does_not_hang(make_site, redis_server):
    site = make_site(REDIS_URL=redis_server.url)
    send = ("shell", "--command", "from league.site.tasks import back_up_if_due as task; task.delay()")

    os.kill(redis_server.process.pid, signal.SIGSTOP)
    assert "kombu.exceptions.OperationalError" in site.run(*send, check=False).stderr
    redis_server.kill()
    assert "kombu.exceptions.OperationalError" in site.run(*send, check=False).stderr


def test_idle_threads_give_back_their_connections(make_site):
    site = make_site("postgresql", GRANIAN_BLOCKING_THREADS_IDLE_TIMEOUT="5", LEAGUE_SWEEP_SECONDS="600")
    web = site.serve()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(site.get, ["/health/"] * 40))

    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as own:
        count = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        # This test's connection, and that of the one thread that stays.
        wait_until(lambda: own.execute(count).fetchone()[0] <= 2, "the connections to close")
    # A crash would have closed them too.
    wait_until(site.health, "the site to answer")
    assert "Unexpected exit" not in web.log
