"""A hill-climb league on a running site: its organisers, its visitors, and what they ought to see."""

import csv
import datetime as dt
import io
import itertools
import json
import random
import string
import threading
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest
import requests

from tests.support.controls import Controls
from tests.support.processes import wait_until
from tests.support.site import ORGANISER, PASSWORD, submit

DESK = "/admin/desk/hills"
RIDERS = ("Ada Finch", "Ben Rook", "Cy Heron", "Dilys Swift", "Evan Tern", "Freya Pipit", "Gus Merlin")
BOARD = "/hills/leaderboard/?format=csv"
HISTORY = "/api/leagues/hills/competitors/ada-finch/history?limit=200"
SET_UP = f"""
from django.contrib.auth.models import User
from league.writing.seasons import create_league
User.objects.create_superuser({ORGANISER!r}, password={PASSWORD!r})
create_league(name="Hills", slug="hills", sport="hill-climb", home_club="")
"""


@dataclass(frozen=True, order=True)
class Race:
    """The `number`th day of the season, ridden by the regulars and by `guests` others."""

    number: int
    guests: int = 0

    @property
    def date(self):
        return dt.date(2025, 3, 1) + dt.timedelta(self.number)

    @property
    def times(self):
        dice = random.Random(self.number)
        words = ("".join(dice.choices(string.ascii_lowercase, k=9)).title() for _ in itertools.count())
        guests = [f"{next(words)} {next(words)}" for _ in range(self.guests)]
        return {name: dice.randrange(180, 260) for name in (*RIDERS, *guests)}

    @property
    def sheet(self):
        rows = (f"{name},{seconds // 60}:{seconds % 60:02}" for name, seconds in self.times.items())
        return "\n".join(["Name,Time", *rows])


@cache
def replay(races):
    """Speed Elo, straight from its rules: each rider's rating after each of their races."""
    if not races:
        return {}
    *earlier, last = sorted(races)
    history, times = replay(frozenset(earlier)), last.times
    rating = {name: history.get(name, [100])[-1] for name in times}
    k = 3.2 * min(1, 22 / len(times))

    def gain(name, other):
        expected = 1 / (1 + 10 ** ((rating[other] - rating[name]) / 40))
        return k * (times[other] / (times[name] + times[other]) - expected)

    after = {name: rating[name] + sum(gain(name, other) for other in times) for name in times}
    return history | {name: [*history.get(name, []), after[name]] for name in times}


def expected(races):
    """What BOARD and HISTORY should show once these races are rated."""
    history = replay(frozenset(races))
    return {
        BOARD: pytest.approx({name: ratings[-1] for name, ratings in history.items()}, abs=1e-6),
        HISTORY: pytest.approx(sorted(history[RIDERS[0]]), abs=1e-6),
    }


def shown(path, body):
    if path == HISTORY:
        return sorted(item["rating"]["after"] for item in json.loads(body)["items"] if item["rating"])
    rows = csv.DictReader(io.StringIO(body.decode("utf-8-sig")))
    return {row["Rider"]: float(row["Rating"]) for row in rows}


def assert_settles_on(site, races):
    """Left alone, the site comes to hold these races and no others, rated as the rules say."""
    site.wait_until_rated()
    assert {path: shown(path, site.get(path).content) for path in (BOARD, HISTORY)} == expected(races)
    events = site.get("/api/leagues/hills/events?limit=200").json()["items"]
    assert sorted(event["date"] for event in events) == [str(race.date) for race in sorted(races)]


class Organiser:
    """Someone signed in to the admin, over HTTP."""

    def __init__(self, site, username=ORGANISER):
        self.site, self.session = site, site.sign_in(username)

    def get(self, path):
        return self.session.get(self.site.url + path, timeout=120)

    def post(self, path, data, **options):
        return submit(self.session, self.site.url + path, data, **options)

    def send(self, race, content=None, name="results.csv"):
        """The draft's preview, or the upload form with the reason why there is no draft."""
        details = {"event": "Quarry Bank", "date": str(race.date)}
        return self.post(f"{DESK}/upload/", details, files={"file": (name, content or race.sheet)})

    def confirm(self, preview):
        """Press Publish on that page."""
        return self.session.post(preview.url, Controls(preview.text).values | {"publish": "1"}, timeout=120)

    def publish(self, race):
        page = self.confirm(self.send(race))
        assert is_published(page), page.text


def is_published(page):
    return page.ok and "<h1>Published</h1>" in page.text


class Visitors:
    """Read the ratings and `pages` over and over while the block runs, and keep all that they were shown."""

    def __init__(self, site, count=2, *, pages=(), fresh=True, most=20_000, pause=0.02):
        """`fresh` makes every address a new one, which no cache has."""
        self.site, self.paths, self.fresh, self.pause = site, [BOARD, HISTORY, *pages], fresh, pause
        self.statuses, self.bodies, self.waits = Counter(), set(), []
        self._tickets, self._lock, self._done = iter(range(most)), threading.Lock(), threading.Event()
        self._threads = [threading.Thread(target=self._read, daemon=True) for _ in range(count)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def _read(self):
        with self.site.session() as session:
            for ticket in self._tickets:
                self._visit(session, self.paths[ticket % len(self.paths)], ticket if self.fresh else None)
                if self._done.wait(self.pause):
                    return

    def _visit(self, session, path, ticket):
        started = time.perf_counter()
        try:
            response = session.get(self.site.url + path, params={"visit": ticket}, timeout=120)
            status = response.status_code
        except requests.RequestException:
            status = "no answer"
        with self._lock:
            self.waits.append(time.perf_counter() - started)
            self.statuses[status] += 1
            if status == 200 and path in (BOARD, HISTORY):
                self.bodies.add((path, response.content))

    def look(self):
        """Wait until they have been shown some more."""
        enough = self.statuses[200] + len(self._threads) + 2 * len(self.paths)
        wait_until(lambda: self.statuses[200] >= enough, "visitors to be served")

    def half_updated(self, *turns):
        """Whatever they saw that was never true. Each of `turns` is one organiser's races, in order sent."""
        starts = ([races[:count] for count in range(len(races) + 1)] for races in turns)
        published = (set().union(*parts) for parts in itertools.product(*starts))
        states = [expected(races) for races in published if races]
        seen = [(path, shown(path, body)) for path, body in self.bodies]
        assert seen
        return [ratings for path, ratings in seen if not any(ratings == state[path] for state in states)]


def open_league(site):
    """Serve the site and publish Race(0). Gives the organiser."""
    site.serve()
    site.python(SET_UP)
    organiser = Organiser(site)
    organiser.publish(Race(0))
    return organiser
