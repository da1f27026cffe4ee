import pytest

from tests.support.leagues import make_league, race
from tests.support.queries import assert_queries_do_not_grow
from tests.support.reading import amend

QUARRY = "/hills/courses/quarry-bank/1609m/"


@pytest.fixture
def again(hills):
    race(hills, "2026-05-05", "Ada Finch,3:10,,Women", "Ben Rook,3:12,,Open", metres=1609.344)
    return hills


def test_course_list_gives_each_record(again, visit):
    shown = visit("/hills/courses/")
    assert shown.columns("Courses", "Course", "Events", "Fastest", "Record") == [
        ("Quarry Bank 1 mi", "2", "Ada Finch", "3:00 6 May 2025"),
        ("Mill Lane", "1", "Ben Rook", "3:10 13 May 2025"),
    ]
    assert {QUARRY, "/hills/courses/mill-lane/unmeasured/"} <= set(shown.links)


def test_course_page_gives_records_and_personal_bests(again, visit):
    shown = visit(QUARRY)
    assert "Open record 3:12 Ben Rook · 5 May 2026 Women record 3:00 Ada Finch" in shown.text
    assert shown.columns("Quarry Bank", "Rider", "Time", "mph") == [
        ("Ada Finch Record", "3:00", "20.0"),
        ("Ben Rook Record", "3:12", "18.8"),
        ("Cat Heron", "4:00", "15.0"),
    ]


def test_course_page_filters_by_season_and_category(again, visit):
    assert visit(f"{QUARRY}?season=2026&category=women").columns("Quarry", "Rider", "Time") == [
        ("Ada Finch", "3:10")
    ]
    assert visit(f"{QUARRY}?season=2025").columns("Quarry", "Rider")[1:] == [("Ben Rook",), ("Cat Heron PB",)]
    assert "Select a valid choice" in visit(f"{QUARRY}?season=1066&sort=time").text


def test_profile_gives_personal_and_seasons_bests(again, visit):
    assert visit("/hills/profiles/ada-finch/").columns(
        "Ada Finch: Personal", "Personal best", "Season’s best"
    ) == [
        ("3:00 6 May 2025", "3:10 5 May 2026"),
        ("3:15 13 May 2025", ""),
    ]


def test_event_page_marks_what_was_beaten(again, visit):
    shown = visit("/hills/events/2026-05-05-quarry-bank/")
    assert shown.columns("Quarry Bank: Records", "Rider", "New best", "Faster by") == [
        ("Ben Rook", "Open record", "0:08"),
        ("Ben Rook", "PB", "0:08"),
    ]
    assert QUARRY in visit("/hills/events/2025-05-06-quarry-bank/").links


def test_hidden_record_holder_is_anonymous_and_clubless(hills, visit):
    amend(hills, hills.competitors.get(name="Cat Heron"), hidden=True, rerate=False)
    shown = visit(QUARRY)
    assert shown.columns("Quarry", "Rider", "Club")[-1] == ("Anonymous", "")
    assert "heron" not in shown.html.lower()


def test_courses_exist_only_where_ridden(hills, visit):
    visit("/hills/courses/quarry-bank/2000m/", 404)
    visit("/hills/courses/nowhere/unmeasured/", 404)
    make_league("football", "cup")
    visit("/cup/courses/", 404)
    make_league(slug="new")
    assert "No courses yet" in visit("/new/courses/").text


def test_course_queries_do_not_grow(hills, client):
    urls = ["/hills/courses/", QUARRY, f"{QUARRY}?format=csv"]
    assert_queries_do_not_grow(client, hills, urls)


def test_course_without_a_distance_has_no_speeds(hills, visit):
    first = visit("/hills/courses/mill-lane/unmeasured/").table("Mill Lane")[0]
    assert (first["Time"], "mph" in first) == ("3:10", False)
