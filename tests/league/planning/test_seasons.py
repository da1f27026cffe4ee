import datetime as dt

import pytest
from django.utils import timezone

from league.models import Season
from league.writing.seasons import start_season
from tests.support.leagues import make_league, race

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("closed", "joined"), [("", "Autumn"), ("Autumn", "Whole year")])
def test_event_in_overlapping_seasons_joins_the_open_one_that_started_last(closed, joined):
    league = make_league()
    start_season(league, name="Autumn", starts=dt.date(2025, 9, 1), ends=dt.date(2025, 11, 30))
    start_season(league, name="Whole year", starts=dt.date(2025, 1, 1), ends=dt.date(2025, 12, 31))
    Season.objects.filter(name=closed).update(closed_at=timezone.now())
    race(league, "2025-10-07", "Ada Finch,3:00", "Ben Rook,3:20")
    assert league.events.get().season.name == joined
