import datetime as dt

import pytest

from league.admin.desk import desk_url, edit_url, list_url
from league.models import Entry, Event, Result
from league.writing.seasons import start_season
from league.writing.undo import undo
from ratings.reports.titles import close_season
from tests.support.desk import form_fields, form_values, result_of, small_league, submit, text_of
from tests.support.leagues import make_league, race, ratings_of, standings


def test_moved_event_goes_to_the_season_covering_its_date(olive, hills):
    event = hills.events.get()
    race(hills, "2024-05-07", "Ada Finch,3:00", "Ben Rook,3:10")
    submit(olive, edit_url(event), date="2024-06-04")
    event.refresh_from_db()
    assert (event.date, event.season.name) == (dt.date(2024, 6, 4), "2024")
    assert "Cleo Swift" in ratings_of(hills, "2024")


@pytest.mark.parametrize("put_right", ["undone", "moved back", "deleted"])
@pytest.mark.parametrize(
    ("name", "starts", "ends"),
    [
        ("2026", "2026-01-01", "2026-12-31"),
        ("2024", "2024-01-01", "2024-12-31"),
        ("New year", "2026-01-01", "2026-02-28"),
    ],
)
def test_empty_season_narrows_once_a_stray_event_has_left(olive, hills, put_right, name, starts, ends):
    event = hills.events.get()
    submit(olive, desk_url(hills, "next_season"), name=name, starts=starts, ends=ends)
    other = hills.seasons.get(name=name)
    submit(olive, edit_url(event), season=other.pk)
    assert hills.seasons.get(name=name).covers(event.date)

    if put_right == "undone":
        undo(hills.changes.latest("revision"))
    elif put_right == "moved back":
        submit(olive, edit_url(event), season=event.season_id)
    else:
        submit(olive, edit_url(event).replace("change", "delete"))

    other.refresh_from_db()
    assert (str(other.starts), str(other.ends)) == (starts, ends)
    race(hills, "2025-07-10", "Ada Finch,3:00", "Ben Rook,3:10")
    assert hills.events.get(date="2025-07-10").season.name == "2025"


@pytest.mark.parametrize("slip", ["2015-05-06", "2035-05-06"])
def test_only_season_narrows_once_a_mistyped_upload_is_undone(db, slip):
    league = make_league()
    year = dt.date(2025, 1, 1), dt.date(2025, 12, 31)
    start_season(league, name="2025", starts=year[0], ends=year[1])
    undo(race(league, slip, "Ada Finch,3:00", "Ben Rook,3:10", season="2025"))
    assert league.seasons.values_list("starts", "ends").get() == year


def test_emptied_season_keeps_its_dates_around_a_shorter_one(db):
    league = make_league()
    spans = [(dt.date(2025, 1, 1), dt.date(2025, 12, 31)), (dt.date(2025, 9, 1), dt.date(2025, 11, 30))]
    for name, (starts, ends) in zip(("2025", "Autumn"), spans, strict=True):
        start_season(league, name=name, starts=starts, ends=ends)
    undo(race(league, "2025-01-01", "Ada Finch,3:00", "Ben Rook,3:10"))
    undo(race(league, "2025-09-01", "Ada Finch,3:00", "Ben Rook,3:10"))
    assert list(league.seasons.values_list("starts", "ends")) == spans


@pytest.mark.parametrize("term", ["Quarry Bank, 14 Jun 2025", "14 jun", "June", "2025-06"])
def test_event_is_found_by_its_date_as_shown(olive, hills, term):
    race(hills, "2025-06-14", "Ada Finch,3:00", "Ben Rook,3:10")
    found = olive.get(desk_url(hills, "find", "event"), {"term": term}).json()["results"]
    assert [each["text"] for each in found] == ["Quarry Bank, 14 Jun 2025"]


def test_new_result_names_its_event(olive, hills):
    event = hills.events.get()
    assert f"{event} Add result" in text_of(olive.get(list_url(hills, Result, "add", event=event.pk)))


def test_new_event_joins_the_later_of_two_seasons_that_cover_it(olive, hills):
    submit(olive, desk_url(hills, "next_season"), name="Autumn", starts="2025-09-01", ends="2025-11-30")
    submit(olive, list_url(hills, Event, "add"), name="Long Lane", date="2025-10-04")
    assert hills.events.get(name="Long Lane").season.name == "Autumn"


def test_moved_event_stays_in_a_season_that_was_chosen(olive, hills):
    submit(olive, edit_url(hills.events.get()), date="2026-01-01", season=hills.seasons.get().pk)
    assert hills.seasons.get().ends == dt.date(2026, 1, 1)


def test_future_event_starts_its_years_season(olive, hills):
    submit(olive, list_url(hills, Event, "add"), name="Long Lane", date="2099-04-01", metres="10 mi")
    event = hills.events.last()
    assert (event.season.name, event.season.min_events, event.metres) == ("2099", 5, pytest.approx(16093.44))


def test_date_between_named_seasons_asks_for_one(olive):
    event = small_league("football", user=olive.user).events.first()
    assert "No season covers that date" in text_of(submit(olive, edit_url(event), date="2031-09-01"))


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"metres": "10"}, "Give its unit"),
        ({"date": "0025-05-06"}, "Check the year"),
        ({"weight": "nan"}, "Enter a number"),
        ({"weight": "-1"}, "greater than or equal to 0"),
        ({"name": " "}, "required"),
    ],
)
def test_bad_event_is_explained(olive, hills, changes, error):
    assert error in text_of(submit(olive, edit_url(hills.events.get()), changes))


def test_distance_left_as_shown_keeps_every_digit(olive, hills):
    address = edit_url(hills.events.get())
    submit(olive, address, metres="16.1 km")
    assert form_values(olive.get(address))["metres"] == ["10.004 mi"]
    submit(olive, address, name="Quarry Lane")
    assert hills.events.get().metres == pytest.approx(16100)


def test_weight_scales_the_change_and_cancelling_removes_it(olive, hills):
    submit(olive, edit_url(hills.events.get()), weight=2)
    assert ratings_of(hills)["Ada Finch"] == pytest.approx(100 + 2 * 0.312782, abs=1e-5)
    submit(olive, edit_url(hills.events.get()), cancelled="on")
    assert ratings_of(hills) == {}


def test_deleting_an_event_says_what_goes_with_it(olive, hills):
    address = edit_url(hills.events.get()).replace("change", "delete")
    assert "3 results will be deleted too" in text_of(olive.get(address))
    submit(olive, address)
    assert not Result.objects.exists()


def test_season_must_cover_its_events(olive, hills):
    address = edit_url(hills.seasons.get())
    assert "must cover its events" in text_of(submit(olive, address, starts="2025-06-01"))
    assert "cannot end before" in text_of(submit(olive, address, ends="2024-06-01"))


def test_entry_sets_category_and_membership_for_the_season(olive, hills):
    address = list_url(hills, Entry, "add", competitor=result_of(hills, "Ben Rook").competitor_id)
    submit(olive, address, categories="women", member="true")
    [ben] = [row for row in standings(hills) if row.name == "Ben Rook"]
    assert (ben.member, [each.name for each in ben.categories]) == (True, ["Women"])
    assert "already exists" in text_of(submit(olive, address))
    assert "Women" in text_of(olive.get(list_url(hills, Entry)))


def test_next_season_is_suggested_and_inherits_settings(olive, hills):
    submit(olive, edit_url(hills.seasons.get()), min_events=3)
    address = desk_url(hills, "next_season")
    assert "promoted" not in form_fields(olive.get(address))
    assert "already a season called 2025" in text_of(submit(olive, address, name="2025"))
    assert "cannot end before" in text_of(submit(olive, address, ends="2020-01-01"))
    submit(olive, address)
    season = hills.seasons.last()
    assert (season.name, season.starts, season.min_events) == ("2026", dt.date(2026, 1, 1), 3)


def test_promoted_teams_take_the_relegated_teams_ratings_in_order(olive):
    league = small_league("football", user=olive.user)
    before, down = ratings_of(league), league.competitors.filter(name__in=["Birch United", "Damson City"])
    address = desk_url(league, "next_season")
    submit(olive, address, promoted="Yew Park\r\n\r\nElm Vale", relegated=[team.pk for team in down])
    after = ratings_of(league, league.seasons.last().name)
    # Damson City finished above Birch United, with a point to their none.
    assert (after["Yew Park"], after["Elm Vale"]) == (before["Damson City"], before["Birch United"])


def test_reopening_takes_a_post(olive, hills):
    close_season(hills.seasons.get())
    address = desk_url(hills, "reopen_season", hills.seasons.get().pk)
    olive.get(address)
    assert hills.seasons.get().closed
    submit(olive, address)
    assert not hills.seasons.get().closed


def test_absence_longer_than_the_calendar_is_refused(olive, hills):
    response = submit(olive, edit_url(hills.seasons.get()), inactive_months=30_000)
    assert "less than or equal to 10000" in text_of(response)


@pytest.mark.parametrize(
    ("sport", "by_speed", "any_series"), [("hill-climb", 1, 1), ("games", 0, 1), ("football", 0, 0)]
)
def test_season_offers_only_the_sports_points_series(olive, sport, by_speed, any_series):
    page = text_of(olive.get(edit_url(small_league(sport, user=olive.user).seasons.get())))
    assert ("winner's speed" in page, "Points by place" in page) == (by_speed, any_series)
