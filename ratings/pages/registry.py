"""What plugs into the public site. The paths are strings because these modules import the pages."""

from functools import cache
from typing import Any

from django.utils.module_loading import import_string

# A Layout subclass for each shape of contest.
LAYOUTS: dict[str, str] = {
    "race": "ratings.pages.races.layout.RaceLayout",
    "room": "ratings.pages.features.Layout",
    "match": "ratings.pages.features.Layout",
    "game": "ratings.pages.features.Layout",
}

# Feature subclasses, which add to every league.
FEATURES: list[str] = []

# For each `?format=`, a function (page, table) -> HttpResponse. Every table offers them all.
DOWNLOADS: dict[str, str] = {}


@cache
def plugin(path: str) -> Any:
    return import_string(path)()
