import datetime as dt

import pytest
from django.utils import timezone

from ratings.engine.recompute import recompute
from ratings.reports.titles import close_season
from tests.support.forecasting import still_running
from tests.support.leagues import HOME_CLUB, make_league, race
from tests.support.reading import amend


def close(league):
    close_season(league.seasons.first())
    recompute(league.pk)


def test_champions_lead_until_the_season_closes(hills, visit):
    amend(hills, hills.seasons.get(), min_events=2)
    assert visit("/hills/champions/").section("Club Women").startswith("Club Women Leading Ada Finch 100.49")
    close(hills)
    shown = visit("/hills/champions/")
    assert shown.section("Club Open").startswith("Club Open Champion Ben Rook 100.34")
    assert shown.section("Guest Women") == "Guest Women Vacant"


def test_champions_share_a_title_on_equal_ratings(db, visit):
    league = make_league()
    times = {"Ada Finch": "3:00", "Ben Rook": "3:00", "Cat Heron": "4:00"}
    race(league, "2025-05-06", *(f"{name},{time},{HOME_CLUB}" for name, time in times.items()))
    amend(league, league.seasons.get(), min_events=1)
    close(league)
    card = visit("/hills/champions/").section("Club Open")
    assert card.startswith("Club Open Joint champions Ada Finch")
    assert "Ben Rook" in card
    assert "3 Cat Heron" in card


def test_champions_name_only_those_who_could_still_qualify(hills, visit):
    # Three of five events remain: enough for Ada, who has two, but not for Cat, who has one.
    amend(hills, hills.seasons.get(), planned_events=5, ends=timezone.localdate())
    shown = visit("/hills/champions/")
    assert "There are 3 events to go" in shown.text
    assert "Could still qualify Ada Finch needs 3 more" in shown.section("Club Women")
    assert shown.section("Guest Women") == "Guest Women No one eligible yet"
    assert "Too few events are left to qualify" in visit("/hills/profiles/cat-heron/").text


@pytest.mark.parametrize("planned", [16, None])
def test_champions_after_the_end_date_expect_no_more_events(hills, visit, planned):
    yesterday = timezone.localdate() - dt.timedelta(days=1)
    amend(hills, hills.seasons.get(), planned_events=planned, ends=yesterday)
    text = visit("/hills/champions/").text
    for promise in ("to go", "still qualify", "Title chances"):
        assert promise not in text
    assert "Too few events are left to qualify" in visit("/hills/profiles/ada-finch/").text


@pytest.mark.parametrize(("days_ago", "running"), [(90, True), (91, False)])
def test_champions_allow_a_break_when_the_end_date_is_only_the_latest_event(db, visit, days_ago, running):
    date = timezone.localdate() - dt.timedelta(days=days_ago)
    race(make_league(), date, "Ada Finch,3:00", "Ben Rook,3:20", season="Summer series")
    assert ("15 events to go" in visit("/hills/champions/").text) is running


def test_honours_list_closed_seasons_only(hills, visit):
    assert "No champions yet" in visit("/hills/honours/").text
    amend(hills, hills.seasons.get(), min_events=2)
    close(hills)
    race(hills, "2026-05-05", "Eli Swift,3:00", "Ada Finch,3:30")
    assert visit("/hills/honours/").columns("Roll of honour", "Season", "Title", "Champion") == [
        ("2025", "Club Open", "Ben Rook"),
        ("2025", "Club Women", "Ada Finch"),
        ("2025", "Guest Open", "Vacant"),
        ("2025", "Guest Women", "Vacant"),
    ]
    assert "Club Women, 2025 Champion" in visit("/hills/profiles/ada-finch/").section("Honours")


def test_title_race_draws_the_chosen_title(hills, visit):
    still_running(hills)
    (line,) = visit("/hills/title-race/?title=club-women").traces
    assert (line["name"], line["y"]) == ("Ada Finch", [100, 100.313, 100.495])
