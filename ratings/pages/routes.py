"""URL patterns under a league's address."""

from collections.abc import Callable

from django.http import HttpResponseBase
from django.urls import URLPattern, path


def league_path(route: str, view: Callable[..., HttpResponseBase]) -> URLPattern:
    return path(f"<slug:league>/{route}", view)


def season_paths(route: str, view: Callable[..., HttpResponseBase]) -> list[URLPattern]:
    """The page for the latest season, and for any season by name."""
    return [league_path(route, view), league_path(f"seasons/<slug:season>/{route}", view)]
