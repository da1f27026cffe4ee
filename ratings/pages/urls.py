from django.urls import re_path

from ratings.pages import branding, events, registry
from ratings.pages.routes import league_path

_plugins = map(registry.plugin, dict.fromkeys([*registry.LAYOUTS.values(), *registry.FEATURES]))

urlpatterns = [
    *(url for plugin in _plugins for url in plugin.urls),
    league_path("events/<slug:slug>/", events.event_page),
    league_path("logo.png", branding.logo),
    re_path(r"^(?P<league>[-\w]+)/theme-(?P<colour>[0-9a-f]{6})\.css$", branding.theme),
]
