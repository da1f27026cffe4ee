import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Contest, Result
from league.writing import edits
from ratings.forecasts import foresight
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

WAITING = "being worked out"


@pytest.fixture
def league(db):
    return steady_league()


def seconds(text):
    minutes, second = text.split(":")
    return 60 * int(minutes) + int(second)


def last_event(league):
    return league.events.last().get_absolute_url()


def start_list(shown):
    return shown.columns("", "Rider", "Starts at", "Predicted")


def test_a_kept_page_is_renewed_when_the_forecasts_land(visit, league):
    assert WAITING in visit("/hills/champions/").text
    foresee(league)
    shown = visit("/hills/champions/")
    assert WAITING not in shown.text
    assert shown.table("Chances of the title: Open")[0]["Rider"] == "Ada Finch"
    assert "remaining 10 events" in shown.text
    assert "10 events that are planned but have no date" in shown.text


def test_old_forecasts_are_never_shown_beside_new_ratings(visit, league):
    upload(foresee(league), races_sheet(*race_rows(6)))
    for url in "/hills/champions/", "/hills/profiles/ada-finch/", last_event(league), "/hills/handicaps/":
        assert WAITING in visit(url).text


def test_a_finished_season_promises_no_chances(visit, league):
    amend(league, league.seasons.get(), planned_events=6)
    assert "Title chances" not in visit("/hills/champions/").text
    foresee(league)
    assert "Title chances" not in visit("/hills/champions/").text


def test_title_chances_are_withdrawn_when_the_end_date_passes(visit, league, monkeypatch):
    foresee(league)
    later = league.seasons.get().ends + dt.timedelta(days=1)
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: later)
    assert "Title chances" not in visit("/hills/champions/").text
    assert "%" not in visit("/hills/profiles/ada-finch/").section("Title hopes")


def test_a_huge_league_says_that_forecasts_are_not_offered(visit, league, monkeypatch):
    monkeypatch.setattr(foresight, "MOST_RESULTS", 5)
    foresee(league)
    assert "not offered" in visit("/hills/champions/").text
    assert "not offered" in visit("/hills/handicaps/").text
    assert "prediction" not in visit(last_event(league)).text


def test_a_profile_says_whether_they_can_still_win(visit, league):
    upload(league, races_sheet(*race_rows(6, {"Eve Plover": 900, **PACES})))
    amend(league, league.seasons.get(), planned_events=10)
    foresee(league)
    assert "behind the leader <1%" in visit("/hills/profiles/dev-heron/").section("Title hopes")
    assert "Too few events are left to qualify" in visit("/hills/profiles/eve-plover/").section("Title hopes")
    amend(league, league.seasons.get(), planned_events=12)
    foresee(league)
    assert "Must finish 4 of the last 5" in visit("/hills/profiles/eve-plover/").section("Title hopes")


def test_football_has_title_chances_and_no_handicaps(visit):
    league = make_league("football")
    upload(league, SEASON_SO_FAR)
    foresee(league)
    assert "Damson City" in dict(visit("/hills/champions/").columns("Chances of", "Team", "Chance"))
    visit("/hills/handicaps/", 404)


def test_beat_your_prediction_puts_the_most_improved_first(visit, league):
    upload(league, races_sheet(*race_rows(6, {**PACES, "Dev Heron": 1620, "Eve Plover": 900})))
    rows = visit(last_event(foresee(league))).table("Beat your prediction")
    assert {row["Rider"] for row in rows} == set(PACES)  # Eve is new
    assert (rows[0]["Rider"], rows[0]["Time"]) == ("Dev Heron", "27:00")
    assert seconds(rows[0]["Predicted"]) == pytest.approx(1800, rel=0.01)
    assert float(rows[0]["Gain %"]) == pytest.approx(10, abs=1)


def test_a_new_course_is_judged_against_the_field(visit, league):
    doubled = {name: 2 * pace for name, pace in PACES.items()}
    upload(league, races_sheet(*race_rows(6, doubled, "Long Drag")))
    shown = visit(last_event(foresee(league)))
    assert "allow for how fast the whole field went" in shown.text
    gains = [row["Gain %"].replace("−", "-") for row in shown.table("Beat your prediction")]
    assert list(map(float, gains)) == pytest.approx([0] * 4, abs=1)


def test_the_next_event_has_predicted_times_inside_their_ranges(visit, league):
    event = schedule(league)
    foresee(league)
    rows = visit(event.get_absolute_url()).table("Predicted times")
    assert [row["Rider"] for row in rows] == list(PACES)
    for row in rows:
        low, high = map(seconds, row["Likely range"].split("–"))
        assert low < PACES[row["Rider"]] < high
        assert seconds(row["Predicted"]) == pytest.approx(PACES[row["Rider"]], rel=0.02)
    assert rows[0]["Predicted"] in visit("/hills/profiles/ada-finch/").section("Prediction for next time")


def test_handicaps_bring_everyone_home_together(visit, league):
    foresee(league)
    rows = start_list(visit("/hills/handicaps/"))
    assert [row[0] for row in rows] == list(reversed(PACES))
    assert rows[0][1] == "0:00"
    assert len({seconds(start) + seconds(time) for _, start, time in rows}) == 1


def test_handicaps_count_from_the_slowest_who_is_riding(visit, league):
    ada, ben = (foresee(league).competitors.get(name=name) for name in ("Ada Finch", "Ben Rook"))
    rows = start_list(visit(f"/hills/handicaps/?who={ada.pk}&who={ben.pk}&who=x&event=gone"))
    assert [row[0] for row in rows] == ["Ben Rook", "Ada Finch"]
    assert [seconds(row[1]) for row in rows] == pytest.approx([0, 120], abs=6)


def test_handicaps_are_for_the_latest_running_though_an_older_was_entered_since(visit, league):
    latest = league.events.last()
    upload(league, races_sheet(*race_rows(-1)))
    foresee(league)
    assert f'value="{latest.slug}"' in visit("/hills/handicaps/").html


def test_handicaps_follow_an_events_start_list(visit, league):
    contest = Contest(event=schedule(league))
    edits.save(league, contest)
    for side, name in enumerate(["Ada Finch", "Cleo Swift"]):
        edits.save(league, Result(contest=contest, side=side, competitor=league.competitors.get(name=name)))
    foresee(league)
    assert [row[0] for row in start_list(visit("/hills/handicaps/"))] == ["Cleo Swift", "Ada Finch"]


def test_handicaps_on_an_unknown_course_need_a_typical_time(visit, league):
    url = f"/hills/handicaps/?event={schedule(league, 'Long Drag').slug}"
    foresee(league)
    assert "Give the middle rider’s time" in visit(url).text
    assert "is not a time" in visit(f"{url}&typical=soon").text
    # Twice the geometric mean of the middle two riders' usual times.
    times = [seconds(row[2]) for row in start_list(visit(f"{url}&typical=46:54"))]
    assert times == pytest.approx([3600, 3000, 2640, 2400], rel=0.02)


def test_handicaps_of_an_empty_league_say_what_is_missing(visit):
    foresee(make_league())
    assert "No times yet" in visit("/hills/handicaps/").text


def test_handicaps_with_every_event_cancelled_before_any_worker_runs(visit, league):
    for event in foresee(league).events.all():
        amend(league, event, cancelled=True, rerate=False)
    assert "No times yet" in visit("/hills/handicaps/").text


def forecast_text(visit, league):
    held, coming = league.events.reverse()[1], league.events.last()
    return " ".join(
        [
            str(visit("/hills/champions/").table("Chances of the title: Open")),
            visit(held.get_absolute_url()).section("Beat your prediction"),
            visit(coming.get_absolute_url()).section("Predicted times"),
            visit("/hills/handicaps/").html,
        ]
    )


@pytest.mark.parametrize("wish", [{"hidden": True}, {"left": "opted-out"}])
def test_a_name_is_withdrawn_before_any_worker_runs(visit, league, wish):
    schedule(league)
    assert "Ada Finch" in forecast_text(visit, foresee(league))
    amend(league, league.competitors.get(name="Ada Finch"), rerate=False, **wish)
    text = forecast_text(visit, league)
    assert "Ben Rook" in text
    assert "finch" not in text.lower()


def test_those_outside_the_public_top_have_no_forecasts(visit, league):
    schedule(league)
    amend(league, league.seasons.get(), public_top=2)
    text = forecast_text(visit, foresee(league))
    assert [name in text for name in PACES] == [True, True, False, False]
    assert "Prediction for" not in visit("/hills/profiles/dev-heron/").text


def test_query_counts_do_not_grow_with_the_field(client, db):
    def counts(slug, riders):
        league = make_league(slug=slug, home_club="")
        paces = {f"Rider {chr(65 + n) * 3} {chr(90 - n) * 5}": 1200 + 7 * n for n in range(riders)}
        upload(league, races_sheet(*(row for week in range(3) for row in race_rows(week, paces))))
        urls = [last_event(league), schedule(league).get_absolute_url(), f"/{slug}/handicaps/"]
        foresee(league)
        found = []
        for url in [f"/{slug}/champions/", *urls]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found.append(len(queries))
        return found

    assert counts("large", 25) == counts("small", 4)
