"""A league's seasons, loaded once and replayed under any method that suits its sport."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from league.db import snapshot
from league.models import League, Season
from ratings.engine.loading import SeasonResults, load_seasons
from ratings.engine.replay import season_method
from ratings.methods import method_class
from ratings.methods.base import Method
from ratings.methods.forecasting.backtest import Replayed, backtest

# Settings that describe the competition rather than the method, so every method should be told them.
SHARED_RULES = frozenset({"promotion"})


def method_in(season: Season, key: str | None) -> Method:
    """With the season's settings if it is the season's own method, and otherwise with the defaults."""
    if key in (None, season.method):
        return season_method(season)
    method = method_class(str(key), season.league.preset.shape)
    shared = SHARED_RULES & {each.name for each in fields(method.rules_class)}
    return method({name: value for name, value in season.rules.items() if name in shared})


@dataclass(frozen=True)
class History:
    seasons: list[Season]
    results: list[SeasonResults]

    @classmethod
    def of(cls, league: League) -> History:
        with snapshot():
            seasons = list(league.seasons.all())
            return cls(seasons, load_seasons(seasons))

    def replay(self, key: str | None = None) -> Iterator[Replayed]:
        """Each season in turn. With no `key`, each is played under its own method."""
        methods = [method_in(season, key) for season in self.seasons]
        return backtest(methods, [each.roster for each in self.results])
