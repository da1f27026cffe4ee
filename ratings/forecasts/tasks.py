"""Forecasting in the background. As with ratings, an outdated outlook is the record of work owed."""

from functools import partial

from django.db import transaction

from league.models import League
from league.site.background import has_background, in_background
from league.site.celery import app
from ratings.forecasts.foresight import refresh_outlook
from ratings.forecasts.outlook import owed_outlooks
from ratings.forecasts.studies import carry_out, new_study

# Lets the pages that follow a publication go first, and a run of corrections share one outlook.
PAUSE_SECONDS = 0.5


@app.task
def forecast_league(league_id: int) -> None:
    refresh_outlook(league_id)


@app.task
def run_study(study_id: int) -> None:
    carry_out(study_id)


def request_outlook(league_id: int, *, after: float = PAUSE_SECONDS) -> None:
    """Never keeps the caller waiting. What a command leaves owing, the site's sweep finds."""
    if has_background():
        transaction.on_commit(partial(in_background, forecast_league, league_id, after=after))


def request_owed_outlooks() -> None:
    for league_id in owed_outlooks().values_list("pk", flat=True):
        request_outlook(league_id)


def start_study(league: League, kind: str, **options: object) -> None:
    in_background(run_study, new_study(league, kind, **options).pk)
