"""Visits everything that the public can reach, by links, forms and the API's own description."""

import io
import itertools
import json
import re
import zipfile
from collections import deque
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import parse_qsl, unquote, urldefrag, urlencode, urljoin, urlsplit

from django.urls import Resolver404, get_resolver, resolve

SITE = "http://testserver"
API_ROUTES = "ratings.api.routes"
NOT_PUBLIC = ("admin/", "setup/", "static/")
DOWNLOAD = {"format", "table"}


@dataclass
class Visit:
    status: int
    text: str  # the headers and the body, with a spreadsheet unzipped


def fetch(client, url):
    response = client.get(url)
    body = response.content
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    # A calendar folds long lines, even in the middle of a name.
    text = body.decode(errors="replace").replace("\r\n ", "")
    return Visit(response.status_code, f"{unquote(response.serialize_headers().decode())}\n\n{text}")


def route_of(url):
    path = urlsplit(url).path
    try:
        is_api = path.split("/")[1] == "api"
        return (resolve(path.removesuffix("/"), API_ROUTES) if is_api else resolve(path)).route
    except Resolver404:
        return None


def kind_of(route):
    """The same for a page of any season."""
    return route.replace("seasons/<slug:season>/", "")


def public_routes():
    def walk(patterns, prefix=""):
        for each in patterns:
            route = prefix + str(each.pattern)
            yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]

    site = {
        route for route in walk(get_resolver().url_patterns) if not route.startswith(("^api", *NOT_PUBLIC))
    }
    # django-ninja always adds a root, which has no page.
    return site | set(walk(get_resolver(API_ROUTES).url_patterns)) - {"api/"}


def api_addresses(client, values, typed):
    """Each endpoint with all `values` of its path's parameters, and with `typed` in its text parameters."""
    for path, methods in json.loads(client.get("/api/openapi.json").content)["paths"].items():
        names = re.findall(r"{(\w+)}", path)
        texts = [
            each["name"]
            for each in methods["get"].get("parameters", [])
            if each["in"] == "query" and "string" in json.dumps(each["schema"])
        ]
        for chosen in itertools.product(*(values[name] for name in names)):
            url = path.format_map(dict(zip(names, chosen, strict=True)))
            yield url
            for name, text in itertools.product(texts, [*values["season"], *typed]):
                if (name == "season") == (text in values["season"]):
                    yield f"{url}?{urlencode({name: text})}"


class Offers(HTMLParser):
    """A page's links, and its forms with each option chosen, or each of `typed` typed, in turn."""

    def __init__(self, html, typed):
        super().__init__()
        self.typed, self.urls, self._action = typed, [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.urls += [attrs[name] for name in ("href", "src") if attrs.get(name)]
        name, kind = attrs.get("name"), attrs.get("type", "text")
        if tag == "form":
            self._action, self._fixed, self._choices, self._ticks = attrs.get("action", ""), [], [], []
        elif self._action is None:
            return
        elif tag == "select":
            self._select = name
        elif tag == "option" and hasattr(self, "_select"):
            self._choices.append((self._select, attrs.get("value", "")))
        elif tag in ("input", "textarea") and kind in ("text", "search"):
            self._choices += [(name, text) for text in self.typed]
        elif tag == "input" and kind in ("hidden", "checkbox", "radio"):
            (self._fixed if kind == "hidden" else self._ticks).append((name, attrs.get("value", "on")))

    def handle_endtag(self, tag):
        if tag == "form":
            queries = [self._ticks, *([choice] for choice in self._choices if choice[1])]
            self.urls += [f"{self._action}?{urlencode(self._fixed + query)}" for query in queries]
            self._action = None


def _addresses_in(visit, typed):
    headers, _, body = visit.text.partition("\n\n")
    found = re.findall(r"Location: (\S+)", headers) + re.findall(rf"{SITE}/[\w/.?=%-]*", body)
    if "text/html" in headers:
        return found + Offers(body, typed).urls
    return found + (re.findall(r'"(/[^"]*)"', body) if "json" in headers else [])


def _identity(url):
    """Orders and filters combine without end, so each parameter is tried once for each kind of page."""
    parts = urlsplit(url)
    query = parse_qsl(parts.query)
    chosen = [pair for pair in query if pair[0] not in DOWNLOAD]
    if not chosen:
        return {url}
    league = parts.path.split("/")[3 if parts.path.startswith("/api/") else 1]
    kind = (league, kind_of(route_of(url)))
    if len(chosen) < len(query):
        return {(kind, "download", name) for name, _value in chosen if not name.endswith("sort")}
    return {(kind, name, value.lstrip("-")) for name, value in chosen}


def crawl(client, starts, typed):
    """Address -> Visit."""
    visits, seen, waiting = {}, set(), deque((url, True) for url in starts)
    while waiting:
        url, wanted = waiting.popleft()
        if url in visits or url[1:].startswith(NOT_PUBLIC) or route_of(url) is None:
            continue
        if not wanted and _identity(url) <= seen:
            continue
        seen |= _identity(url)
        visits[url] = visit = fetch(client, url)
        for address in dict.fromkeys(_addresses_in(visit, typed)):
            target = urldefrag(urljoin(SITE + url, address)).url.rstrip("?")
            if target.startswith(f"{SITE}/"):
                waiting.append((target.removeprefix(SITE), False))
    return visits


def one_of_each_kind(client, starts, league):
    """The first address of each kind that answers, following links that lead to no other league."""
    found, waiting = {}, deque(starts)
    while waiting:
        url = waiting.popleft()
        route = None if url[1:].startswith(NOT_PUBLIC) else route_of(url)
        if route is None or kind_of(route) in found or ("league>" in route and league.slug not in url):
            continue
        visit = fetch(client, url)
        if visit.status == 200:
            found[kind_of(route)] = url
        targets = (urldefrag(urljoin(SITE + url, each)).url for each in _addresses_in(visit, []))
        waiting += [each.removeprefix(SITE) for each in targets if each.startswith(f"{SITE}/")]
    return list(found.values())
