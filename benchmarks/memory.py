"""The web process's peak resident memory, once it has done every kind of work."""

import json
from collections.abc import Iterator

from benchmarks.discovery import admin_addresses, public_addresses
from benchmarks.generated import CLUB, Generator
from benchmarks.report import Amount, Row
from benchmarks.sites import SLUG, Workshop, add_generated, as_file, command, peak_megabytes, serve, settle
from benchmarks.visiting import Visitor, publish, signed_in
from tests.support.live import Organiser
from tests.support.site import Site


def peaks(site: Site) -> tuple[Amount, Amount]:
    """Of the web process, and of those that supervise it."""
    web = serve(site)
    visitor, organiser = Visitor(site.port), Organiser(site)
    for league in json.loads(visitor.get("/api/leagues").text)["items"]:
        for url in public_addresses(visitor, league["slug"]).values():
            visitor.get(url)
        admin_addresses(signed_in(organiser), league["slug"])
    publish(organiser, SLUG, [as_file(site, Generator(CLUB).extra(1))])
    settle(site)
    *others, largest = sorted(map(peak_megabytes, web.family()))
    return Amount(largest, "MB"), Amount(sum(others), "MB")


def rows(workshop: Workshop) -> Iterator[Row]:
    with workshop.generated(CLUB) as site:
        web, others = peaks(site)
    yield Row("Club: the web process at its peak", web, under=150)
    yield Row("The processes that supervise it", others)
    with workshop.empty() as site:
        command(site, "make_demo")
        add_generated(site, CLUB)
        yield Row("The web process with the demo’s four leagues as well", peaks(site)[0])
