import pytest

from league.models import Entry, Result
from ratings.reports.courses import course_rides, fastest_rides, find_courses, personal_bests
from tests.support.leagues import make_league, race
from tests.support.reading import amend


@pytest.fixture
def league(db):
    league = make_league()
    race(
        league, "2024-05-07", "Ada Finch,3:10,,Women", "Ben Rook,3:00,,", "Cat Heron,3:40,,Women", metres=1000
    )
    race(
        league, "2025-05-06", "Ada Finch,3:05,,Women", "Ben Rook,3:02,,", "Cat Heron,3:08,,Women", metres=1000
    )
    return league


def rides_on(league):
    league.refresh_from_db()
    (course,) = find_courses(league)
    return course_rides(league, course)


def records(league):
    rides = rides_on(league)
    return {
        category.name: (result.competitor.name, result.seconds)
        for category, ride in rides.records()
        for result in rides.results([ride])
    }


def test_records_are_by_category_over_all_seasons(league):
    assert records(league) == {"Open": ("Ben Rook", 180), "Women": ("Ada Finch", 185)}


def test_record_stays_with_whoever_set_it_first(league):
    race(league, "2025-05-13", "Cat Heron,3:05", "Dev Plover,3:00")
    assert records(league) == {"Open": ("Ben Rook", 180), "Women": ("Ada Finch", 185)}
    assert [ride.competitor.name for ride in fastest_rides(league, find_courses(league)).values()] == [
        "Ben Rook"
    ]


def test_category_is_the_riders_for_the_season(league):
    race(league, "2025-05-13", "Cat Heron,2:50", "Dev Plover,2:55")
    assert records(league) == {"Open": ("Dev Plover", 175), "Women": ("Cat Heron", 170)}
    dev = league.competitors.get(name="Dev Plover")
    amend(league, Entry(season=league.seasons.last(), competitor=dev), categories="women")
    assert records(league)["Open"] == ("Ben Rook", 180)


@pytest.mark.parametrize(
    ("what", "change"),
    [
        ("ride", {"rated": False}),
        ("ride", {"status": "DQ"}),
        ("event", {"cancelled": True}),
        ("event", {"weight": 0}),
    ],
)
def test_only_rated_finishes_count(league, what, change):
    race(league, "2025-05-13", "Ben Rook,2:30", "Dev Plover,4:00")
    assert records(league)["Open"] == ("Ben Rook", 150)
    ride = Result.objects.get(seconds=150)
    amend(league, ride if what == "ride" else ride.contest.event, **change)
    assert records(league)["Open"] == ("Ben Rook", 180)
    assert [each.seconds for each in fastest_rides(league, find_courses(league)).values()] == [180]
    (bests,) = personal_bests(league, ride.competitor, league.seasons.last().pk)
    assert (bests.best.seconds, bests.season_best.seconds, bests.rides) == (180, 182, 2)


def test_rider_who_opted_out_holds_no_record(league):
    amend(league, league.competitors.get(name="Ada Finch"), left="opted-out")
    assert records(league)["Women"] == ("Cat Heron", 188)


@pytest.mark.parametrize(
    ("distances", "courses"),
    [
        ([1003, None], [(1000, 4)]),
        ([2000, 2000], [(1000, 2), (2000, 2)]),
        ([2000, None], [(0, 1), (1000, 2), (2000, 1)]),
    ],
)
def test_one_name_is_a_course_for_each_distance(league, distances, courses):
    for day, metres in zip((13, 20), distances, strict=True):
        race(league, f"2025-05-{day}", f"Ada Finch,3:{day}", "Ben Rook,3:30")
        amend(league, league.events.last(), metres=metres)
    assert sorted((course.metres or 0, course.events) for course in find_courses(league)) == courses


def test_improvements_are_against_earlier_events_only(league):
    race(league, "2025-05-13", "Ada Finch,2:00", "Dev Plover,3:20")
    rides = rides_on(league)
    first, second, _third = league.events.all()
    assert rides.improvements(first) == []
    beaten = [
        (rides.seconds[each.ride], each.by, str(each.category or "PB")) for each in rides.improvements(second)
    ]
    # Cat beat the old record too, but Ada was faster on the day.
    assert beaten == [(185, 5, "Women"), (185, 5, "PB"), (188, 32, "PB")]
