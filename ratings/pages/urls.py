from django.urls import path, re_path

from ratings.pages import (
    branding,
    champions,
    compare,
    events,
    explainer,
    front,
    home,
    profiles,
    registry,
    search,
    title_race,
    why,
)
from ratings.pages.leaderboard.views import leaderboard
from ratings.pages.routes import league_path, season_paths

_plugins = map(registry.plugin, dict.fromkeys([*registry.LAYOUTS.values(), *registry.FEATURES]))

urlpatterns = [
    *(url for plugin in _plugins for url in plugin.urls),
    path("", home.home),
    path("search/", search.search),
    league_path("", front.front_page),
    *season_paths("leaderboard/", leaderboard),
    *season_paths("champions/", champions.champions),
    *season_paths("title-race/", title_race.title_race),
    *season_paths("how-ratings-work/", explainer.how_ratings_work),
    *season_paths("compare/", compare.compare),
    *season_paths("profiles/<slug:slug>/", profiles.profile),
    *season_paths("events/", events.event_list),
    league_path("honours/", champions.honours),
    league_path("results/<int:result_id>/", why.why),
    league_path("events/<slug:slug>/", events.event_page),
    league_path("logo.png", branding.logo),
    re_path(r"^(?P<league>[-\w]+)/theme-(?P<colour>[0-9a-f]{6})\.css$", branding.theme),
    re_path(r"^(?P<league>[-\w]+)/emblem-(?P<colour>[0-9a-f]{6})\.png$", branding.emblem),
]
