import os
import shutil
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connections
from hypothesis import settings

from tests.support.processes import program
from tests.support.services import Postgres, Redis
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

ON_POSTGRESQL = os.environ.get("LEAGUE_TEST_DATABASE") == "postgresql"
MARKED_BY_FIXTURE = {"browser": "browser", "make_site": "service", "redis_server": "service"}
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKED_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKED_BY_FIXTURE[fixture])


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


@pytest.fixture(scope="session")
def real_data():
    """The folder of real results, which is not part of the project."""
    folder = os.environ.get("LEAGUE_REAL_DATA")
    if not folder:
        pytest.skip("LEAGUE_REAL_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    # Each test process has its own data folder or cluster, so database names need no suffix.
    if ON_POSTGRESQL:
        port = request.getfixturevalue("postgres").port
        connections.settings["default"].update(HOST="127.0.0.1", PORT=port)


@pytest.fixture
def redis_server(tmp_path_factory):
    server = Redis(tmp_path_factory.mktemp("redis"))
    yield server
    server.kill()


@pytest.fixture
def make_site(request, tmp_path_factory):
    """Makes sites with nothing running yet. The database is the test run's kind unless one is named."""
    sites = []

    def make(database="postgresql" if ON_POSTGRESQL else "sqlite", **variables):
        if database == "postgresql":
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        sites.append(Site(tmp_path_factory.mktemp("site"), **variables))
        return sites[-1]

    yield make
    for site in sites:
        site.close()


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture
def browser(monkeypatch):
    from playwright.sync_api import sync_playwright

    executable = shutil.which("chromium-browser") or program("chromium")
    # Playwright runs an event loop in this thread, which Django mistakes for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def console_errors():
    """What the page has reported. A test that expects an error checks this and clears it."""
    return []


@pytest.fixture
def page(live_server, transactional_db, browser, console_errors):
    """A Chromium page on the live server. Console errors, CSP violations among them, fail the test."""

    def record(message):
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            console_errors.append(f"{message.text} ({message.location['url']})")

    page = browser.new_page(base_url=live_server.url)
    page.on("console", record)
    page.on("pageerror", lambda error: console_errors.append(str(error)))
    yield page
    page.close()
    assert console_errors == []
