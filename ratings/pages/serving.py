"""Finds the league, and keeps each page for exactly as long as nothing that it shows has changed."""

import gzip
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any

from django.core.cache import cache
from django.core.exceptions import BadRequest
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.middleware.gzip import re_accepts_gzip
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from league.db import snapshot
from league.models import League
from ratings.pages.page import Page

View = Callable[..., HttpResponse]

MAX_QUERY_LENGTH = 8000
MAX_KEPT_BYTES = 100_000  # compressed; the cache holds a few hundred pages

# The times are here because revision numbers repeat after a restore.
_VERSION = """
    SELECT l.id, l.revision, l.changed_at, s.revision, s.rated_at, o.rated_at
    FROM league_league l LEFT JOIN ratings_ratingstate s ON s.league_id = l.id
    LEFT JOIN ratings_storedoutlook o ON o.league_id = l.id WHERE l.slug = %s
"""


@dataclass(frozen=True)
class Kept:
    etag: str
    compressed: bytes
    headers: dict[str, str]

    @classmethod
    def of(cls, response: HttpResponse) -> Kept:
        etag = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
        return cls(etag, gzip.compress(response.content, 4, mtime=0), dict(response.items()))

    def answer(self, request: HttpRequest) -> HttpResponse:
        revalidation = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(headers=revalidation)
        headers = self.headers | revalidation
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return HttpResponse(self.compressed, headers=headers | {"Content-Encoding": "gzip"})
        return HttpResponse(gzip.decompress(self.compressed), headers=headers)


def check_query(request: HttpRequest) -> None:
    query = request.META.get("QUERY_STRING", "")
    if len(query) > MAX_QUERY_LENGTH or "%00" in query or "\0" in query:
        raise BadRequest("The address is too long or holds a null character.")


def serve_kept(request: HttpRequest, slug: str, build: Callable[[League], HttpResponse]) -> HttpResponse:
    """The response from `build`, or the one it gave before. One that sets Cache-Control is never kept."""
    check_query(request)
    if kept := cache.get(_key(request, _version(slug))):
        return Kept.answer(kept, request)
    with snapshot():
        # Read again: the league may have changed before the snapshot began.
        version = _version(slug)
        response = build(_league(slug, version))
    if response.status_code != 200 or response.streaming or response.has_header("Cache-Control"):
        return response
    kept = Kept.of(response)
    if len(kept.compressed) <= MAX_KEPT_BYTES:
        cache.set(_key(request, version), kept)
    return kept.answer(request)


def _version(slug: str) -> tuple[object, ...]:
    with connection.cursor() as cursor:
        cursor.execute(_VERSION, [slug])
        version = cursor.fetchone()
    if version is None:
        raise Http404
    return tuple(version)


@lru_cache(maxsize=32)
def _league(slug: str, _version: object) -> League:
    return League.objects.select_related("home_club", "rating_state").get(slug=slug)


def _key(request: HttpRequest, version: tuple[object, ...]) -> str:
    address = (request.scheme, request.META.get("HTTP_HOST"), request.path, request.META.get("QUERY_STRING"))
    # "What is next" depends on the day.
    facts = (version, address, timezone.localdate(), translation.get_language())
    return hashlib.blake2b(repr(facts).encode(), digest_size=20).hexdigest()


def league_page(view: View, shapes: tuple[str, ...] = ()) -> View:
    """Calls `view(page, ...)`, having resolved the address's `league` and, if it has one, its `season`."""

    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, league: str, season: str = "", **parts: Any) -> HttpResponse:
        def build(found: League) -> HttpResponse:
            page = Page(request, found)
            try:
                if shapes and found.preset.shape not in shapes:
                    raise Http404
                if season:
                    page.choose_season(season)
                return view(page, **parts)
            except Http404:
                return Page(request, found).not_found()

        return serve_kept(request, league, build)

    return serve


def shape_page(*shapes: str) -> Callable[[View], View]:
    """`league_page` for a page that only leagues of these shapes have."""
    return lambda view: league_page(view, shapes)
