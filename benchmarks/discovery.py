"""Finds one address for every kind of page and API call that a site offers."""

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

from django.utils.text import slugify

from benchmarks.visiting import Visitor
from tests.support.crawling import Offers, route_of

IN_A_SEASON = "seasons/<slug:season>/"
# Parameters that make another kind of page with each value.
TELLING = ("sort", "format", "table", "membership", "eligible", "o")
# Typed into every search box. Many names have it.
COMMON_TEXT = "an"
RARE_TEXT = "zqx"
POSTED = "csrfmiddlewaretoken"


@dataclass(frozen=True)
class Kind:
    route: str
    query: tuple[str, ...] = ()

    @classmethod
    def of(cls, url: str) -> Kind:
        pairs = parse_qsl(urlsplit(url).query)
        query = {f"{name}={value}" if name.split("-")[-1] in TELLING else name for name, value in pairs}
        return cls(route_of(url), tuple(sorted(query)))

    @property
    def plain(self) -> Kind:
        """Without its query, and in the latest season."""
        return Kind(self.route.replace(IN_A_SEASON, ""))

    @property
    def is_download(self) -> bool:
        return any(each.startswith("format=") for each in self.query)


Addresses = dict[Kind, str]


def crawl(visitor: Visitor, start: str, within: tuple[str, ...]) -> Addresses:
    """By links and forms. Of a page's offers of one kind the last is taken, so the last page of a list is."""
    found, waiting = {Kind.of(start): start}, deque([start])
    while waiting:
        url = waiting.popleft()
        offers = Offers(visitor.get(url).text, [COMMON_TEXT]).urls
        links = [urldefrag(urljoin(url, each)).url for each in offers if POSTED not in each]
        offered = {
            Kind.of(link): link.rstrip("?") for link in links if link.startswith(within) and route_of(link)
        }
        for kind in [kind for kind in offered if kind not in found]:
            found[kind] = offered[kind]
            if not kind.query:  # orders and filters combine without end
                waiting.append(offered[kind])
    return found


def public_addresses(visitor: Visitor, slug: str) -> Addresses:
    """A league's pages and API calls. Some may not answer for this league's sport."""
    samples = _samples(visitor, slug)
    first, second = samples["side"]
    # A crawl cannot choose a date or a name, and may find no link to an earlier season.
    typed = [
        "/",
        f"/{slug}/leaderboard/?on={samples['on'][0]}",
        f"/{slug}/points/?category=women&separately=on",
        f"/api/leagues/{slug}/points?membership=guest&separately=true",
        f"/search/?q={RARE_TEXT}",
        f"/{slug}/compare/?{urlencode({'who': [first, second]}, doseq=True)}",
        f"/{slug}/who-would-win/?side={first}&side={second}",
    ]
    others = [*typed, *_api_calls(visitor, samples)]
    return crawl(visitor, f"/{slug}/", (f"/{slug}/", "/search/")) | {Kind.of(url): url for url in others}


def admin_addresses(organiser: Visitor, slug: str) -> Addresses:
    return crawl(organiser, f"/admin/desk/{slug}/", ("/admin/",))


@dataclass(frozen=True)
class Subjects:
    """What a visit is about. Each has its own, so that nothing kept of one event or rider serves the next."""

    event: dict
    competitor: str
    result: int

    def moved(self, url: str) -> str:
        """The address of the same kind of page about these."""
        event, metres = self.event, self.event["metres"]
        course = f"{slugify(event['course'] or event['name'])}/{round(metres or 0)}m"
        for pattern, value in {
            r"(?<=[?&]after=)[^&]+": event["slug"],
            r"(?<=[?&]on=)[^&]+": event["date"],
            r"(?<=/events/)[^/?]+": event["slug"],
            r"(?<=/courses/)[^/]+/\d+m": course,
            r"((?<=/profiles/)|(?<=/competitors/)|(?<=\?who=))[^/?&]+": self.competitor,
            r"(?<=/results/)\d+": str(self.result),
        }.items():
            url = url if url.startswith("/admin/") else re.sub(pattern, value, url)
        return url


def subjects(visitor: Visitor, slug: str, count: int) -> list[Subjects]:
    """Leading competitors, and events spread over the second half of the latest season."""
    listed = partial(_asked, visitor, slug)
    total = listed("events")["count"]
    named = [row["competitor"]["slug"] for row in listed("standings")["items"] if row["competitor"]["slug"]]
    return [
        Subjects(
            listed(f"events?offset={(count + n) * total // (2 * count)}&limit=1")["items"][0],
            who,
            listed(f"competitors/{who}/history")["items"][0]["id"],
        )
        for n, who in enumerate(named[:count])
    ]


def _asked(visitor: Visitor, slug: str, path: str) -> dict:
    return json.loads(visitor.get(f"/api/leagues/{slug}/{path}").text)


def _samples(visitor: Visitor, slug: str) -> dict[str, list]:
    """Values for the API's parameters, by name."""
    listed = partial(_asked, visitor, slug)
    standings, (first, second) = listed("standings"), subjects(visitor, slug, 2)
    leader, event, named = standings["items"][0], first.event, [first.competitor, second.competitor]
    return {
        "league": [slug],
        "season": [listed("seasons")["items"][0]["slug"]],
        "event": [event["slug"]],
        "after": [event["slug"]],
        "on": [event["date"]],
        "competitor": named[:1],
        "side": named,
        "result": [first.result],
        "category": [each["slug"] for each in leader["categories"][:1]],
        "club": [leader["club"]["slug"]] if leader["club"] else [],
        "q": [COMMON_TEXT],
        "offset": [max(standings["count"] - 50, 1)],
        "min_events": [2],
        "membership": ["guest"],
        "eligible": ["yes"],
        "sort": ["name", "club", "-change", "-movement"],
    }


def _api_calls(visitor: Visitor, samples: dict[str, list]) -> Iterator[str]:
    """Every endpoint in the OpenAPI document, plain and with each parameter that has a sample."""
    for path, methods in json.loads(visitor.get("/api/openapi.json").text)["paths"].items():
        url = re.sub(r"{(\w+)}", lambda name: str(samples[name[1]][0]), path)
        yield url
        for name in (each["name"] for each in methods["get"].get("parameters", []) if each["in"] == "query"):
            values = samples.get(name, [])
            for value in [values] if name == "side" else values:
                yield f"{url}?{urlencode({name: value}, doseq=True)}"
