import datetime as dt

import pytest
from django.utils import timezone

from league.writing.undo import undo
from ratings.forecasts import studies
from ratings.methods.forecasting import tuning
from ratings.models import Study
from ratings.reports.titles import close_season
from tests.support.desk import signed_in, text_of
from tests.support.forecasting import PACES, race_rows, races_sheet, steady_league
from tests.support.leagues import make_league, ratings_of, upload
from tests.support.reading import amend

BACKTEST = "/admin/desk/hills/backtest/"


@pytest.fixture
def olive(db):
    return signed_in()


@pytest.fixture
def league(olive):
    return steady_league(user=olive.user)


def tuning_url(league):
    return f"/admin/desk/hills/seasons/{league.seasons.get().pk}/tune/"


def tune(client, league, *names):
    return client.post(tuning_url(league), {"names": names or ["k"]}, follow=True)


def apply(client, league, study=None):
    study = study or Study.objects.get(kind="tuning")
    return text_of(client.post(tuning_url(league), {"apply": study.pk}, follow=True))


def test_backtest_names_the_best_method_and_the_one_in_use(olive, league):
    text = text_of(olive.get(BACKTEST))
    assert "Form forecasts this league best" in text
    assert "Speed Elo, which rates season 2025, put 0 pairs in 100 in the wrong order" in text
    assert "only 30 pairs to judge by" in text


def test_backtest_is_kept_until_the_league_changes(olive, league):
    olive.get(BACKTEST)
    first = Study.objects.get()
    olive.get(BACKTEST)
    assert Study.objects.get() == first
    upload(league, races_sheet(*race_rows(6)))
    assert "only 36 pairs" in text_of(olive.get(BACKTEST))


def test_backtest_of_an_empty_league_says_so(olive):
    make_league(user=olive.user)
    assert "nothing to score yet" in text_of(olive.get(BACKTEST))


def test_a_lost_study_stops_being_waited_for(olive, league):
    study = studies.new_study(league, "backtest")
    assert b"<progress" in olive.get(BACKTEST).content
    Study.objects.filter(pk=study.pk).update(heard_at=timezone.now() - dt.timedelta(minutes=3))
    response = olive.get(BACKTEST)
    assert b"progress.js" not in response.content
    assert "no progress for 3 minutes" in text_of(response)
    assert "forecasts this league best" in text_of(olive.post(BACKTEST, follow=True))


def test_a_failed_study_says_so(olive, league, monkeypatch):
    monkeypatch.setattr(studies, "score", None)
    assert "Something went wrong (TypeError)" in text_of(olive.get(BACKTEST))


def test_applied_tuning_gives_the_standings_shown_and_can_be_undone(olive, league):
    before, response = ratings_of(league), tune(olive, league)
    # Riders who never change are best forecast by learning at once, and the default K is slower than that.
    assert "Tuning helps" in text_of(response)
    shown = {name: float(after) for name, _, _, _, after in response.context["standings"]}
    assert league.seasons.get().rules == {}

    assert "Applied the tuned settings to season 2025" in apply(olive, league)
    assert league.seasons.get().rules["k"] > 3.2
    assert ratings_of(league) == pytest.approx(shown, abs=0.005)
    undo(league.changes.first())
    assert ratings_of(league) == pytest.approx(before)


def test_tuning_that_fails_its_trial_advises_keeping_the_settings(olive):
    # The order holds for four weeks, which calls for a high K, and then flips every week.
    league = make_league(home_club="", user=olive.user)
    flipped = dict(zip(PACES, reversed(PACES.values()), strict=True))
    weeks = [PACES, PACES, PACES, PACES, flipped, PACES]
    upload(league, races_sheet(*(row for week, paces in enumerate(weeks) for row in race_rows(week, paces))))
    text = text_of(tune(olive, league))
    assert "Keep your settings" in text
    assert "worse than your settings" in text


def test_tuning_warns_of_a_title_that_would_change_hands(olive):
    # Ben overtakes Ada in the last two weeks, which only a quick K has noticed.
    league = make_league(home_club="", user=olive.user)
    weeks = [PACES] * 6 + [PACES | {"Ben Rook": 1150}] * 2
    upload(league, races_sheet(*(row for week, paces in enumerate(weeks) for row in race_rows(week, paces))))
    assert "Open title would pass from Ada Finch to Ben Rook" in text_of(tune(olive, league))


def test_tuning_is_not_applied_to_a_closed_season(olive, league):
    close_season(league.seasons.get())
    assert "Apply" not in text_of(tune(olive, league))
    assert "Season 2025 is closed" in apply(olive, league)
    assert league.seasons.get().rules == {}


def test_tuning_is_not_applied_once_it_is_out_of_date(olive, league):
    tune(olive, league)
    seen = Study.objects.get()
    tune(olive, league, "d")
    assert "Another tuning has replaced" in apply(olive, league, seen)
    upload(league, races_sheet(*race_rows(6)))
    assert "has changed since it was last tuned" in text_of(olive.get(tuning_url(league)))
    assert "run it again first" in apply(olive, league)
    assert league.seasons.get().rules == {}


def test_tuning_says_why_it_cannot_be_done(olive):
    league = steady_league(weeks=3, user=olive.user)
    assert "at least 4 different days" in text_of(tune(olive, league))
    assert "not one of the available choices" in text_of(tune(olive, league, "home_advantage"))
    amend(league, league.seasons.get(), method="form")
    assert "has no K to tune" in text_of(tune(olive, league))


def test_tuning_refuses_more_pairs_than_it_can_compare(olive, league, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_PAIRS", 35)
    assert "at most 35 pairs" in text_of(tune(olive, league))


def test_another_leagues_organiser_is_kept_out(league):
    stranger = signed_in("sam")
    assert stranger.get(BACKTEST).status_code == 404
    assert tune(stranger, league).status_code == 404
    assert not Study.objects.exists()
