"""One request for one league's page: what every view needs, and the response."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from league.models import Event, League, Season
from ratings.engine.keeping import once_per_version
from ratings.methods import method_class
from ratings.pages import registry
from ratings.pages.formats import Formats
from ratings.pages.frame import frame
from ratings.pages.links import Links
from ratings.reports.register import opted_out_of
from ratings.reports.standings import Standings, latest_of

if TYPE_CHECKING:
    from ratings.pages.features import Feature, Layout
    from ratings.pages.tables import Table


@once_per_version(kept=32)
def _seasons(league: League) -> list[Season]:
    return list(league.seasons.all())


@once_per_version(kept=32)
def _latest_season(league: League) -> Season | None:
    return latest_of(_seasons(league))


@once_per_version(kept=12)
def kept_standings(league: League, season: Season) -> Standings:
    season.league = league
    return Standings(season)


class Page:
    def __init__(self, request: HttpRequest, league: League) -> None:
        self.request = request
        self.league = league
        self.links = Links(league)
        self.words = league.preset.words
        self.tables: dict[str, Table] = {}
        self.has_chart = False
        self.chosen_season: Season | None = None
        self._public_top: dict[int, set[int]] = {}

    # The season.

    @cached_property
    def seasons(self) -> list[Season]:
        return _seasons(self.league)

    @cached_property
    def _latest_season(self) -> Season | None:
        return _latest_season(self.league)

    @property
    def season(self) -> Season:
        """The one in the address, or the event's, or else the latest. A league with none has no such page."""
        season = self.chosen_season or self._latest_season
        if season is None:
            raise Http404
        return season

    def choose_season(self, slug: str) -> None:
        self.chosen_season = next((season for season in self.seasons if season.slug == slug), None)
        if self.chosen_season is None:
            raise Http404

    def find_event(self, slug: str) -> Event:
        """Its season becomes the page's."""
        event = self.league.events.select_related("season").filter(slug=slug).first()
        if event is None:
            raise Http404
        event.season.league = self.league
        self.chosen_season = event.season
        return event

    @property
    def standings(self) -> Standings:
        return self.standings_of(self.season)

    def standings_of(self, season: Season) -> Standings:
        return kept_standings(self.league, season)

    # What may be shown, and how.

    @cached_property
    def opted_out(self) -> set[int]:
        return opted_out_of(self.league)

    def shows_rating(self, competitor_id: int | None, season: Season | None = None) -> bool:
        """False for those who opted out, or who are outside a season's public top."""
        season = season or self.season
        if competitor_id is None or competitor_id in self.opted_out:
            return False
        if season.public_top and season.pk not in self._public_top:
            standings = self.standings_of(season)
            self._public_top[season.pk] = set(standings.tally.competitor_id[standings.listed].tolist())
        return not season.public_top or competitor_id in self._public_top[season.pk]

    @property
    def updating(self) -> bool:
        """Whether the ratings have yet to catch up with the results."""
        state = getattr(self.league, "rating_state", None)
        return self.league.revision != (state.revision if state else 0)

    @cached_property
    def fmt(self) -> Formats:
        season = self.chosen_season or self._latest_season
        decimals = method_class(season.method, self.league.preset.shape).decimals if season else 0
        return Formats(self.league, decimals)

    def say(self, text: object, **values: object) -> str:
        """Fills in {competitor}, {events} and the sport's other words. Never pass a user's text as `text`."""
        return str(text).format_map(vars(self.words) | values)

    # Addresses.

    def url_with(self, **changes: object) -> str:
        """This page's address with some of its query changed; None removes a parameter."""
        query = dict(self.request.GET.lists())
        query |= {name: [] if value is None else [str(value)] for name, value in changes.items()}
        return f"{self.request.path}?{urlencode(query, doseq=True)}".rstrip("?")

    def absolute(self, url: str) -> str:
        return settings.SITE_URL + url if settings.SITE_URL else self.request.build_absolute_uri(url)

    # What plugs in.

    @cached_property
    def layout(self) -> Layout:
        layout: Layout = registry.plugin(registry.LAYOUTS[self.league.preset.shape])
        return layout

    @cached_property
    def features(self) -> list[Feature]:
        return [self.layout, *map(registry.plugin, registry.FEATURES)]

    def gather(self, hook: str, *about: object) -> list[Any]:
        """What the layout and each feature give for one of `Feature`'s hooks."""
        return [each for feature in self.features for each in getattr(feature, hook)(self, *about)]

    # The response.

    def fragment(self, template: str, **context: object) -> str:
        """Safe HTML for part of a section."""
        return render_to_string(template, {"page": self, "league": self.league, **context})

    def show(
        self,
        title: object,
        sections: Iterable[object] = (),
        *,
        template: str = "pages/base.html",
        seasonal: str = "",
        **context: object,
    ) -> HttpResponse:
        """The page, or with `?format=` one of its tables as a download.

        `seasonal` is the page's path, such as "leaderboard", if it has a season switcher. The base template
        also reads `eyebrow`, `lead`, `description` (for link previews) and `actions` (Links).
        """
        sections = list(sections)
        if "format" in self.request.GET:
            return self._download()
        return self._html(template, title=title, sections=sections, seasonal=seasonal, **context)

    def not_found(self) -> HttpResponse:
        response = self._html("pages/not_found.html", title=_("We can’t find that page"))
        response.status_code = 404
        return response

    def _download(self) -> HttpResponse:
        query = self.request.GET
        table = self.tables.get(query.get("table", next(iter(self.tables), "")))
        if table is None or query["format"] not in registry.DOWNLOADS:
            raise Http404
        response: HttpResponse = import_string(registry.DOWNLOADS[str(query["format"])])(self, table)
        return response

    def _html(self, template: str, seasonal: str = "", **context: object) -> HttpResponse:
        return HttpResponse(self.fragment(template, **(frame(self, seasonal) | context)))
