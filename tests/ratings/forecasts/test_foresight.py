import datetime as dt

import pytest

from league.writing.seasons import start_season, suggest_next_season
from ratings.forecasts import foresight
from ratings.forecasts.outlook import current_outlook, owed_outlooks
from ratings.reports.titles import close_season
from tests.support.desk import small_league
from tests.support.forecasting import (
    PACES,
    SEASON_SO_FAR,
    foresee,
    race_rows,
    races_sheet,
    schedule,
    steady_league,
)
from tests.support.leagues import make_league, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db


def chances(league):
    title = current_outlook(foresee(league)).run_in.titles[0]
    names = dict(league.competitors.values_list("id", "name"))
    return {names[pk]: chance for pk, chance in zip(title.contenders, title.chances, strict=True)}


def test_outlook_is_withdrawn_as_soon_as_the_ratings_change():
    league = steady_league()
    assert current_outlook(league) is None
    assert current_outlook(foresee(league)).run_in.events == 10
    assert not owed_outlooks()
    upload(league, races_sheet(*race_rows(6)))
    assert current_outlook(league) is None
    assert current_outlook(foresee(league)).run_in.events == 9


def test_outlook_overtaken_by_new_results_is_worked_out_again(monkeypatch):
    league, work_out, late = steady_league(), foresight._outlook, [races_sheet(*race_rows(6))]

    def overtaken(found):
        outlook = work_out(found)
        if late:
            upload(league, late.pop())
        return outlook

    monkeypatch.setattr(foresight, "_outlook", overtaken)
    assert current_outlook(foresee(league)).run_in.events == 9


def test_events_to_come_are_those_scheduled_and_the_rest_of_those_planned():
    league = steady_league()
    schedule(league)
    schedule(league, days_ahead=14, cancelled=True)
    run_in = current_outlook(foresee(league)).run_in
    assert (run_in.events, run_in.unscheduled) == (9, 8)
    amend(league, league.seasons.get(), planned_events=None)
    run_in = current_outlook(foresee(league)).run_in
    assert (run_in.events, run_in.unscheduled) == (1, 0)


def test_planned_events_are_not_played_out_after_the_end_date():
    league = steady_league()
    amend(league, league.seasons.get(), ends=dt.date(2025, 12, 31))
    assert current_outlook(foresee(league)).run_in is None


def test_a_quicker_rider_who_cannot_qualify_has_no_chance():
    league = steady_league()
    # Published later, so the stored ratings number Eve after those whom a replay numbers after her.
    upload(league, races_sheet(*race_rows(6, {"Eve Plover": 600, **PACES})))
    amend(league, league.seasons.get(), planned_events=10)
    found = chances(league)
    assert found["Eve Plover"] == 0
    assert found["Ada Finch"] > 0.95
    amend(league, league.seasons.get(), planned_events=20)
    # At her rate of about one event in three, four of the last 13 is roughly an even chance.
    assert 0.3 < chances(league)["Eve Plover"] < 0.7


def test_a_heavier_last_event_leaves_the_title_more_open():
    league = make_league(home_club="")
    rows = [row for week in range(6) for row in race_rows(week, {"Ada Finch": 1200, "Ben Rook": 1206})]
    upload(league, races_sheet(*rows))
    amend(league, league.seasons.get(), planned_events=None)
    finale = schedule(league)
    usual = chances(league)["Ben Rook"]
    amend(league, finale, weight=10)
    assert chances(league)["Ben Rook"] > usual + 0.05


def test_someone_who_opted_out_is_no_contender():
    league = steady_league()
    amend(league, league.competitors.get(name="Ada Finch"), left="opted-out")
    found = chances(league)
    assert "Ada Finch" not in found
    assert found["Ben Rook"] > 0.95


def test_a_team_with_only_fixtures_is_a_contender():
    league = make_league("football")
    upload(league, SEASON_SO_FAR)
    found = chances(league)
    assert found["Damson City"] > 0.05
    assert sum(found.values()) == pytest.approx(1)


@pytest.mark.parametrize("sport", ["debating", "games"])
def test_sports_with_changing_teams_have_no_title_chances(sport):
    assert current_outlook(foresee(small_league(sport))).run_in is None


def test_a_closed_season_keeps_its_predictions_but_has_no_chances():
    league = steady_league()
    close_season(league.seasons.get())
    following = suggest_next_season(league)
    start_season(league, name=following.name, starts=following.starts, ends=following.ends)
    outlook = current_outlook(foresee(league))
    assert (outlook.run_in, len(outlook.rides)) == (None, 20)


def test_a_league_past_the_limit_is_not_forecast(monkeypatch):
    monkeypatch.setattr(foresight, "MOST_RESULTS", 24)
    league = steady_league()
    assert current_outlook(foresee(league)).offered
    upload(league, races_sheet(*race_rows(6)))
    assert not current_outlook(foresee(league)).offered


def test_a_failure_is_logged_and_not_tried_for_ever(monkeypatch, caplog):
    monkeypatch.setattr(foresight, "race_title_chances", None)
    assert not current_outlook(foresee(steady_league())).offered
    assert "Could not forecast hills" in caplog.text
