"""What plugs into the public site. The paths are strings because these modules import the pages."""

from functools import cache
from typing import Any

from django.utils.module_loading import import_string

# A Layout subclass for each shape of contest.
LAYOUTS: dict[str, str] = {
    "race": "ratings.pages.races.layout.RaceLayout",
    "room": "ratings.pages.debating.layout.DebatingLayout",
    "match": "ratings.pages.football.layout.MatchLayout",
    "game": "ratings.pages.games.layout.GameLayout",
}

# Feature subclasses, which add to every league.
FEATURES: list[str] = [
    "ratings.pages.forecasts.feature.Forecasts",
    "ratings.pages.matchups.feature.MatchupFeature",
    "ratings.pages.courses.feature.Courses",
    "ratings.pages.points.feature.Points",
    "ratings.pages.sharing.feature.Sharing",
]

# For each `?format=`, a function (page, table) -> HttpResponse. Every table offers them all.
DOWNLOADS: dict[str, str] = {
    "csv": "ratings.pages.sharing.downloads.csv_download",
    "xlsx": "ratings.pages.sharing.downloads.xlsx_download",
}


@cache
def plugin(path: str) -> Any:
    return import_string(path)()
