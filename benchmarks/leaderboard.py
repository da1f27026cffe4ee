"""The club's leaderboard beside the same rows in a stock django-tables2 page, on the same web server."""

import json
import statistics
import sys
from collections.abc import Iterator

from benchmarks.generated import CLUB
from benchmarks.report import Amount, Row, seconds
from benchmarks.sites import SLUG, Workshop, serve
from benchmarks.visiting import Visitor, requests_a_second
from league.site.management.commands.serve import THREADS
from tests.support.processes import is_listening
from tests.support.site import Site

PAGE = f"/{SLUG}/leaderboard/"
VISITS = 200


def rows(workshop: Workshop) -> Iterator[Row]:
    with (
        workshop.generated(CLUB) as site,
        workshop.empty(DJANGO_SETTINGS_MODULE="benchmarks.stock.settings") as stock,
    ):
        serve(site)
        ours = Visitor(site.port)
        _serve_stock(stock, json.loads(ours.get(f"/api/leagues/{SLUG}/standings?limit=200").text)["items"])
        theirs = Visitor(stock.port)
        if (shown := ours.get(PAGE).text.count("<tr")) != theirs.get("/").text.count("<tr"):
            raise RuntimeError("The two pages do not have the same rows")

        # In turns, so that whatever else the machine is doing slows both alike.
        turns = [(ours.uncached(PAGE).seconds, theirs.uncached("/").seconds) for _ in range(VISITS)]
        figure, baseline = (seconds(statistics.median(each)) for each in zip(*turns, strict=True))
        yield Row(f"Leaderboard, {shown - 1} rows, not cached", figure, "stock page", baseline, faster=3)

        figure = Amount(requests_a_second(site.port, PAGE), "requests/s")
        baseline = Amount(requests_a_second(stock.port, "/"), "requests/s")
        yield Row("The same page, cached", figure, "stock page", baseline, faster=20)


def _serve_stock(stock: Site, standings: list[dict]) -> None:
    fixture = stock.folder / "rows.json"
    fixture.write_text(json.dumps([{"model": "stock.standing", "fields": _fields(row)} for row in standings]))
    stock.run("migrate", "--run-syncdb")
    stock.run("loaddata", fixture)
    options = ("--interface=wsgi", f"--port={stock.port}", f"--blocking-threads={THREADS}", "--factory")
    web = stock.start([sys.executable, "-m", "granian", *options, "django.core.wsgi:get_wsgi_application"])
    web.wait_until(lambda: is_listening(stock.port), "the stock page was served")


def _fields(row: dict) -> dict:
    return {
        **{name: row[name] for name in ("rank", "movement", "events", "eligible")},
        **{name: row["competitor"][name] for name in ("name", "slug")},
        **{name: round(row[name], 1) for name in ("rating", "change")},
        "club": row["club"]["name"],
        "category": row["categories"][0]["name"],
    }
