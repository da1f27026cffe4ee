from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import CommandError, CommandParser

from league.db import snapshot
from league.exporting import write_csv
from league.management.base import LeagueCommand, find_league
from league.models import League
from ratings.forecasts.history import History
from ratings.forecasts.rows import forecast_rows
from ratings.methods import methods_for
from ratings.methods.forecasting.scores import score

MEASURES = (
    *("contests", "pairs", "wrong_order", "log_loss", "squared_error", "ranked_probability"),
    *("timed", "time_error", "in_range"),
)


class Command(LeagueCommand):
    help = "Score each rating method's forecasts of a league's results, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", help="only this one, such as form")
        parser.add_argument(
            "--forecasts",
            action="store_true",
            help="print what was predicted before each contest; by each season's own method if none is named",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        league, key = find_league(options["league"]), options["method"]
        suited = [method.key for method in methods_for(league.preset.shape)]
        if key is not None and key not in suited:
            raise CommandError(f"“{key}” cannot rate {league}. Choose from: {', '.join(suited)}.")
        with snapshot():
            if options["forecasts"]:
                write_csv(self.stdout, forecast_rows(league, key))
            else:
                write_csv(self.stdout, _score_rows(league, [key] if key else suited))


def _score_rows(league: League, keys: list[str]) -> Iterator[Sequence[object]]:
    yield ("method", *MEASURES)
    history = History.of(league)
    for key in keys:
        scores = score(history.replay(key))
        values = (getattr(scores, name) for name in MEASURES)
        yield (key, *(None if value is None else round(value, 6) for value in values))
