import pytest

from league.writing import edits
from ratings.engine.recompute import recompute
from ratings.pages.points import tables
from tests.support.leagues import make_league
from tests.support.queries import assert_queries_do_not_grow
from tests.support.reading import amend

# First race: Ada 100, Ben 90, Cat 75. Second: Ben 100, Ada 100 * 190 / 195, Dev 100 * 190 / 260.


def points(visit, query=""):
    rows = visit(f"/hills/points/{query}").columns("Points series", "Place", "Rider", "Points")
    return [(place, rider.split()[0], total) for place, rider, total in rows]


def test_points_page_adds_up_every_event(hills, visit):
    expected = [("1", "Ada", "197.44"), ("2", "Ben", "190.00"), ("3", "Cat", "75.00"), ("4", "Dev", "73.08")]
    assert points(visit) == expected
    assert points(visit, "?sort=total") == expected[::-1]


def test_points_page_shows_dropped_scores_and_the_rules(hills, visit):
    amend(hills, hills.seasons.get(), points_best_of=1, points_min_events=2)
    shown = visit("/hills/points/")
    assert shown.columns("Points", "Place", "6 May", "13 May")[:3] == [
        ("1", "100.0", "(97.4)"),
        ("1", "(90.0)", "100.0"),
        ("", "75.0", ""),
    ]
    assert "Only the best event counts. It takes 2 events to be placed." in shown.text
    assert "needs 1 more" in shown.text
    assert "dropped 97.44" in visit("/hills/profiles/ada-finch/").section("Points series")


def test_long_season_lists_scores_under_the_name(hills, visit, monkeypatch):
    monkeypatch.setattr(tables, "MAX_EVENT_COLUMNS", 1)
    assert visit("/hills/points/").table("Points")[0] == {
        "Place": "1",
        "Rider": "Ada Finch Fellside Wheelers 100.0 97.4",
        "Points": "197.44",
        "Events": "2",
        "Wins": "1",
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("category=open", [("1", "Ben", "190.00"), ("2", "Dev", "73.08")]),
        ("category=open&separately=on", [("1", "Ben", "200.00"), ("2", "Dev", "73.08")]),
        ("club=moor-road-club", [("1", "Cat", "75.00"), ("2", "Dev", "73.08")]),
        ("membership=guest&separately=on", [("1", "Cat", "100.00"), ("1", "Dev", "100.00")]),
        ("q=heron&category=women", [("2", "Cat", "75.00")]),
        ("membership=guest&club=fellside-wheelers&separately=on", []),
    ],
)
def test_points_filters(hills, visit, query, expected):
    assert points(visit, f"?{query}") == expected


def test_club_table(hills, visit):
    assert visit("/hills/points/clubs/").columns("Points", "Club", "Scorers", "Points") == [
        ("Fellside Wheelers", "Ada Finch, Ben Rook", "387.44"),
        ("Moor Road Club", "Cat Heron, Dev Plover", "148.08"),
    ]


def test_points_download_has_a_number_for_each_event(hills, client):
    amend(hills, hills.seasons.get(), points_scheme="place", points_table="5, 3, 1", points_best_of=1)
    lines = client.get("/hills/points/?format=csv&q=ada").content.decode("utf-8-sig").splitlines()
    assert lines[0].endswith('Dropped scores,"Quarry Bank, 6 May 2025","Mill Lane, 13 May 2025"')
    assert lines[1:] == ["1,Ada Finch,Fellside Wheelers,Women,5.0,2,1,0,(3),5.0,3.0"]


def test_champions_page_gives_each_categorys_points_leaders(hills, visit):
    section = visit("/hills/champions/").section("Points series: Women")
    assert section.endswith("1 Ada Finch Fellside Wheelers 197.44 2 Cat Heron Moor Road Club 75.00")


def test_points_are_offered_only_where_they_run(hills, visit):
    assert "/hills/points/" in visit("/hills/").links
    amend(hills, hills.seasons.get(), points_scheme="")
    assert "/hills/points/" not in visit("/hills/").links
    assert "No points series" in visit("/hills/points/").text
    make_league("debating", "talk")
    visit("/talk/points/", 404)


def test_points_queries_do_not_grow(hills, client):
    urls = ["/hills/points/", "/hills/points/clubs/", "/hills/points/?category=women&separately=on"]
    assert_queries_do_not_grow(client, hills, urls)


def test_deleted_event_scores_only_until_the_ratings_follow(hills, visit, client):
    edits.delete(hills, hills.events.last())
    assert points(visit)[0] == ("1", "Ada", "197.44")
    assert "Mill Lane" not in visit("/hills/profiles/ada-finch/").section("Points series")
    ada = client.get("/api/leagues/hills/points").json()["items"][0]
    assert [score["event"] for score in ada["scores"]] == ["2025-05-06-quarry-bank"]
    recompute(hills.pk)
    assert points(visit)[0] == ("1", "Ada", "100.00")
