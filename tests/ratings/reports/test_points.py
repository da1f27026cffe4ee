import pytest

from ratings.reports.points import PointsSeries, has_points
from tests.support.leagues import make_league, race, standings, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db


def series(league, **settings):
    if settings:
        amend(league, league.seasons.get(), **{f"points_{name}": value for name, value in settings.items()})
    return PointsSeries(standings(league))


def table(points):
    return [(row.place, row.who.name, round(row.total, 4)) for row in points[:]]


def races(*orders):
    """A weekly race for each string of initials, in finishing order."""
    names = {"A": "Ada Finch", "B": "Ben Rook", "C": "Cat Heron", "D": "Dev Plover"}
    league = make_league()
    for week, order in enumerate(orders):
        rows = [f"{names[letter]},3:{10 + 3 * n + week}" for n, letter in enumerate(order)]
        race(league, f"2025-05-{1 + 7 * week:02}", *rows)
    return league


def test_speed_points_are_a_percentage_of_the_winners():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20", "Cat Heron,4:00", "Dev Plover,DNF")
    assert table(series(league)) == [(1, "Ada Finch", 100), (2, "Ben Rook", 90), (3, "Cat Heron", 75)]


def test_place_points_are_shared_by_a_tie_even_past_the_table():
    league = make_league()
    times = ["Ada Finch,3:00", "Ben Rook,3:00", "Cat Heron,3:30", "Dev Plover,3:30", "Eve Lark,4:00"]
    race(league, "2025-05-06", *times)
    points = series(league, scheme="place", table="10, 7, 3")
    assert [(place, total) for place, _, total in table(points)] == [
        (1, 8.5),
        (1, 8.5),
        (3, 1.5),
        (3, 1.5),
        (5, 0),
    ]


def test_best_of_drops_the_lowest_and_of_equals_the_latest():
    ada, ben = series(races("BA", "AB", "AB", "AB"), scheme="place", table="5, 2", best_of=2)[:]
    assert [(each.points, each.counts) for each in ada.scores] == [
        (2, False),
        (5, True),
        (5, True),
        (5, False),
    ]
    assert (ada.total, ada.wins, ben.total) == (10, 3, 7)


def test_countback_takes_wins_then_second_places():
    # Three have 4 points. Cat has two wins; Ada and Ben one each, and Ben a second place as well.
    points = series(races("CBA", "CDA", "BDA", "ADB"), scheme="place", table="4, 0", best_of=1)
    assert [name for _, name, _ in table(points)] == ["Cat Heron", "Ben Rook", "Ada Finch", "Dev Plover"]
    assert [place for place, _, _ in table(points)] == [1, 2, 3, 4]


def test_countback_puts_a_further_finish_ahead_of_none():
    points = series(races("AC", "BC", "DB"), scheme="place", table="4")
    assert table(points)[:3] == [(1, "Ben Rook", 4), (2, "Ada Finch", 4), (2, "Dev Plover", 4)]


def test_too_few_events_leave_a_rider_unplaced_below():
    points = series(races("ABC", "BC"), scheme="place", table="9, 2, 1", min_events=2)
    assert table(points) == [(1, "Ben Rook", 11), (2, "Cat Heron", 3), (None, "Ada Finch", 9)]
    assert points[2:][0].events_needed == 1


@pytest.mark.parametrize("change", [{"cancelled": True}, {"weight": 0}])
def test_event_that_is_not_rated_scores_nothing_at_once(change):
    league = races("AB", "BA")
    series(league, scheme="place", table="5, 2")
    amend(league, league.events.last(), **change)
    assert table(series(league)) == [(1, "Ada Finch", 5), (2, "Ben Rook", 2)]


def test_unrated_ride_is_not_the_winner():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,2:00", "Ben Rook,3:00", "Cat Heron,4:00")
    amend(league, league.competitors.get(name="Ada Finch").results.get(), rated=False)
    assert table(series(league)) == [(1, "Ben Rook", 100), (2, "Cat Heron", 75)]


def test_rider_who_opted_out_is_off_the_table_but_still_won():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")
    amend(league, league.competitors.get(name="Ada Finch"), left="opted-out")
    assert table(series(league)) == [(1, "Ben Rook", 90)]


def test_club_scores_its_best_three_and_no_one_hidden():
    league = make_league()
    big = ["Ada Finch,3:00", "Ben Rook,3:20", "Cat Heron,4:00", "Dev Plover,5:00", "Eve Lark,6:00"]
    race(
        league,
        "2025-05-06",
        *(f"{row},Moor Road Club" for row in big),
        "Flo Teal,3:45,Dale Velo",
        "Gus Coot,3:01,",
    )
    assert [(each.place, each.total, each.competitors) for each in series(league).clubs()[:]] == [
        (1, 265, 5),
        (2, 80, 1),
    ]
    amend(league, league.competitors.get(name="Ada Finch"), hidden=True)
    assert series(league).clubs()[:][0].total == 90 + 75 + 60


def test_games_add_up_within_an_event_for_each_player():
    league = make_league("games")
    rows = [
        "1,Red,Ada Finch,5",
        "1,Red,Ben Rook,5",
        "1,Blue,Cat Heron,3",
        "2,Red,Ada Finch,2",
        "2,Blue,Cat Heron,2",
    ]
    upload(league, "\n".join(["Match,Team,Player,Score", *rows]), event="Thursday", date="2025-05-01")
    points = series(league, scheme="place", table="3, 1")
    # Cat's draw is a shared first place, so she has Ben's one win and a second place too.
    assert table(points) == [(1, "Ada Finch", 5), (2, "Cat Heron", 3), (3, "Ben Rook", 3)]
    assert points[:1][0].events == 1
    season = league.seasons.get()
    season.points_scheme = "speed"
    assert not has_points(season)
