import datetime as dt
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Event, League, Result
from league.writing import edits
from ratings.engine import recompute as recompute_module
from ratings.engine.checkpoints import stored_checkpoint
from ratings.engine.freshness import freshness, rating_warnings, stale_leagues
from ratings.engine.recompute import recompute
from ratings.models import RatingStep, SeasonRatings
from ratings.tasks import sweep_stale_leagues
from tests.support.leagues import make_league, race, ratings_of, upload

pytestmark = pytest.mark.django_db

FIRST = ("Ada Finch,3:00", "Ben Rook,3:20", "Cy Heron,4:00")
SECOND = ("Ben Rook,3:10", "Ada Finch,3:15", "Di Swift,4:20")
AFTER_BOTH = {"Ada Finch": 100.494587, "Ben Rook": 100.339675, "Cy Heron": 99.625974, "Di Swift": 99.539764}


def close_to(expected):
    return pytest.approx(expected, abs=1e-6)


def stored(league):
    steps = list(RatingStep.objects.order_by("pk").values_list("pk", "before", "after", "played"))
    tallies = []
    for season in league.seasons.all():
        tally = stored_checkpoint(season).tally
        order = tally.competitor_id.argsort()
        tallies += [values[order].astype(float).ravel().tolist() for values in vars(tally).values()]
    return [value for row in steps + tallies for value in row]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_recompute_worked_example_in_either_order_of_entry(order):
    league = make_league()
    for which in order:
        race(league, ("2025-05-06", "2025-05-13")[which], *(FIRST, SECOND)[which])
    assert ratings_of(league) == close_to(AFTER_BOTH)


def test_recompute_same_day_events_follow_start_time():
    league = make_league()
    race(league, "2025-05-06", *SECOND, event="Evening")
    race(league, "2025-05-06", *FIRST, event="Morning")
    for name, hour in (("Morning", 9), ("Evening", 19)):
        event = league.events.get(name=name)
        event.start_time = dt.time(hour)
        edits.save(league, event)
    assert ratings_of(league) == close_to(AFTER_BOTH)


def test_recompute_starts_each_season_afresh():
    league = make_league()
    race(league, "2024-05-07", *SECOND)
    race(league, "2025-05-06", *FIRST)
    assert ratings_of(league) == close_to(
        {"Ada Finch": 100.312782, "Ben Rook": 100.061244, "Cy Heron": 99.625974}
    )


@pytest.mark.parametrize(("field", "value"), [("cancelled", True), ("weight", 0)])
def test_recompute_leaves_out_an_event(field, value):
    league = make_league()
    race(league, "2025-05-06", *FIRST)
    race(league, "2025-05-08", "Di Swift,3:00", "Ada Finch,5:00", event="Washout")
    race(league, "2025-05-13", *SECOND)
    event = league.events.get(name="Washout")
    setattr(event, field, value)
    edits.save(league, event)
    assert ratings_of(league) == close_to(AFTER_BOTH)


def test_recompute_rates_only_finishers():
    league = make_league()
    race(league, "2025-05-06", *FIRST, "Eve Lark,DNF", "Fay Wader,DNS", "Gil & Hal Crake,2:50")
    assert ratings_of(league).keys() == {"Ada Finch", "Ben Rook", "Cy Heron"}
    assert ratings_of(league)["Ada Finch"] == close_to(100.312782)


@pytest.mark.parametrize("method", ["speed-elo", "weng-lin", "form"])
def test_recompute_event_by_event_equals_a_full_replay(method):
    league, chance = make_league(), random.Random(4)
    names = [f"Rider {number}" for number in range(9)]
    for week in range(30):
        rows = [f"{name},{chance.randint(3, 5)}:{chance.randint(10, 59)}" for name in chance.sample(names, 5)]
        race(league, str(dt.date(2024, 9, 3) + dt.timedelta(weeks=week)), *rows)
        if week == 0:
            season = league.seasons.get()
            season.method = method
            edits.save(league, season)
    incremental = stored(league)
    recompute(league.pk, everything=True)
    assert incremental == pytest.approx(stored(league), nan_ok=True)


def test_recompute_of_a_new_last_event_leaves_earlier_steps_alone():
    league = make_league()
    race(league, "2025-05-06", *FIRST)
    with CaptureQueriesContext(connection) as queries:
        race(league, "2025-05-13", *SECOND)
    assert not [query for query in queries if query["sql"].startswith('DELETE FROM "ratings_ratingstep"')]
    assert RatingStep.objects.count() == 6


def test_recompute_carries_a_correction_into_later_seasons():
    league = make_league("football", "town")
    upload(league, "Date,Home,Away,Score\n2024-05-04,Reds,Blues,1-0")
    upload(league, "Date,Home,Away,Score\n2025-05-03,Blues,Reds,0-0")
    before = ratings_of(league)["Reds"]
    result = Result.objects.get(contest__event__date__year=2024, competitor__name="Blues")
    result.score = 2
    edits.save(league, result)
    assert before > 1500 > ratings_of(league)["Reds"]


def test_recompute_forgets_a_deleted_season():
    league = make_league()
    race(league, "2024-05-07", *SECOND)
    race(league, "2025-05-06", *FIRST)
    edits.delete(league, league.seasons.get(name="2025"))
    recompute(league.pk)
    assert (SeasonRatings.objects.count(), RatingStep.objects.count()) == (1, 3)


def test_deleting_a_league_leaves_no_ratings():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00,Fellside Wheelers", "Ben Rook,3:20,Tarn CC")
    League.objects.get().delete()
    assert (
        not RatingStep.objects.exists() and not SeasonRatings.objects.exists() and not Event.objects.exists()
    )


def test_sweep_rates_a_league_whose_message_was_lost():
    league = make_league()
    race(league, "2025-05-06", *FIRST)
    edits.delete(league, Result.objects.get(competitor__name="Cy Heron"))
    assert not freshness(league).current and list(stale_leagues()) == [league]
    sweep_stale_leagues()
    assert freshness(league).current and not stale_leagues().exists()
    assert RatingStep.objects.count() == 2


def test_recompute_failure_keeps_old_ratings_and_records_its_cause(monkeypatch):
    league = make_league()
    race(league, "2025-05-06", *FIRST)
    edits.delete(league, Result.objects.get(competitor__name="Cy Heron"))

    def fail(*args):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(recompute_module, "insert_rows", fail)
        recompute(league.pk)
    assert freshness(league).error == "OSError: No space left on device"
    assert RatingStep.objects.count() == 3
    recompute(league.pk)
    assert freshness(league).error == "" and RatingStep.objects.count() == 2


def test_warning_when_an_uncapped_field_diverges():
    league = make_league()
    race(league, "2025-05-06", *(f"Rider {number},4:{number + 10}" for number in range(44)))
    assert rating_warnings(league) == []
    season = league.seasons.get()
    season.rules = {"field_cap": None}
    edits.save(league, season)
    race(league, "2025-05-13", *FIRST)
    race(league, "2025-05-20", *SECOND)
    assert "44" in rating_warnings(league)[0]


@pytest.mark.parametrize("slip", [dt.date(2015, 5, 6), dt.date(2052, 5, 6)])
def test_season_returns_to_its_place_once_a_mistyped_date_is_gone(slip):
    league = make_league()
    race(league, "2024-05-07", *SECOND, event="Last year")
    race(league, "2025-05-06", *FIRST)
    race(league, slip, "Di Swift,3:00", "Ada Finch,5:00", event="Slip", season="2025")
    edits.delete(league, league.events.get(name="Slip"))
    assert [(str(each.starts), str(each.ends)) for each in league.seasons.all()] == [
        ("2024-01-01", "2024-12-31"),
        ("2025-01-01", "2025-12-31"),
    ]
    assert ratings_of(league) == close_to(
        {"Ada Finch": 100.312782, "Ben Rook": 100.061244, "Cy Heron": 99.625974}
    )
