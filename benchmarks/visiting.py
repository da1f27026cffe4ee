"""A visitor and an organiser, both over HTTP."""

import gzip
import itertools
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from django.utils.html import strip_tags

from tests.support.controls import Controls
from tests.support.live import Organiser, is_published
from tests.support.site import Site

UPDATING = "Ratings are being updated"
IDLE_SECONDS = 10
_visits = itertools.count()


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes
    compressed: bool
    seconds: float

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.compressed else self.body).decode(errors="replace")


class Visitor:
    """One connection, kept alive. `requests` would add a millisecond to every figure."""

    def __init__(self, port: int, session_id: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self._headers = {"Accept-Encoding": "gzip"} | (
            {"Cookie": f"sessionid={session_id}"} if session_id else {}
        )
        self._last_used = time.perf_counter()

    def get(self, url: str) -> Answer:
        if time.perf_counter() - self._last_used > IDLE_SECONDS:
            self._connection.close()  # as the server may have; it opens again by itself
        self._last_used = started = time.perf_counter()
        self._connection.request("GET", url, headers=self._headers)
        response = self._connection.getresponse()
        body = response.read()
        if response.status >= 500:
            raise RuntimeError(f"{url} gave {response.status}")
        return Answer(
            response.status, body, "Content-Encoding" in response.headers, time.perf_counter() - started
        )

    def uncached(self, url: str) -> Answer:
        """The page under an address that has not been asked for before. The admin is never cached."""
        if url.startswith("/admin/"):
            return self.get(url)
        return self.get(f"{url}{'&' if '?' in url else '?'}visit={next(_visits)}")


def signed_in(organiser: Organiser) -> Visitor:
    return Visitor(organiser.site.port, organiser.session.cookies["sessionid"])


def requests_a_second(port: int, url: str, *, visitors: int = 4, seconds: float = 4) -> float:
    def read(_number: int) -> int:
        visitor, count = Visitor(port), 0
        while time.perf_counter() < started + seconds:
            count += visitor.get(url).status == 200
        return count

    started = time.perf_counter()
    with ThreadPoolExecutor(visitors) as pool:
        return sum(pool.map(read, range(visitors))) / (time.perf_counter() - started)


def read_new_ratings(site: Site, slug: str) -> float:
    """Seconds until the leaderboard is up to date."""
    started, visitor = time.perf_counter(), Visitor(site.port)
    while UPDATING in (page := visitor.get(f"/{slug}/leaderboard/").text):
        time.sleep(0.01)
    if "<td" not in page:
        raise RuntimeError(f"The leaderboard of {slug} is empty")
    return time.perf_counter() - started


@dataclass(frozen=True)
class Published:
    to_preview: float  # seconds from sending the files, with any new names accepted
    to_public: float  # seconds from pressing Publish until the leaderboard has the new ratings

    @property
    def seconds(self) -> float:
        return self.to_preview + self.to_public


def publish(organiser: Organiser, slug: str, files: Sequence[Path]) -> Published:
    started = time.perf_counter()
    sent = [("file", (path.name, path.read_bytes())) for path in files]
    preview = organiser.post(f"/admin/desk/{slug}/upload/", {}, files=sent)
    if "all-new" in (controls := Controls(preview.text)).buttons:
        preview = organiser.session.post(preview.url, controls.values | {"all-new": "1"})
    pressed = time.perf_counter()
    if not is_published(page := organiser.confirm(preview)):
        shown = " ".join(strip_tags(page.text).split())
        raise RuntimeError(f"{files[0].name} was not published: {shown[:1000]}")
    read_new_ratings(organiser.site, slug)
    return Published(pressed - started, time.perf_counter() - pressed)
