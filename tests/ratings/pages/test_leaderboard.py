import pytest

from tests.support.leagues import make_league, race, upload
from tests.support.reading import amend


def ranking(visit, query=""):
    return visit(f"/hills/leaderboard/?{query}").columns("Leaderboard", "Rank", "Rider")


def test_leaderboard_shows_worked_ratings(hills, visit):
    assert visit("/hills/leaderboard/").columns(
        "Leaderboard", "Rider", "Move", "Rating", "Change", "Events", "For a title"
    ) == [
        ("Ada Finch", "–", "100.49", "+0.18", "2", "needs 3 more"),
        ("Ben Rook", "–", "100.34", "+0.28", "2", "needs 3 more"),
        ("Cat Heron", "–", "99.63", "(−0.37)", "1", "needs 4 more"),
        ("Dev Plover", "new", "99.54", "−0.46", "1", "needs 4 more"),
    ]


def test_leaderboard_movement_after_an_overtake(hills, visit):
    race(hills, "2025-05-20", "Ben Rook,3:00", "Ada Finch,4:00")
    assert visit("/hills/leaderboard/").columns("Leaderboard", "Rider", "Move")[:2] == [
        ("Ben Rook", "up 1"),
        ("Ada Finch", "down 1"),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("category=women", [("1", "Ada Finch"), ("2", "Cat Heron")]),
        ("membership=guest", [("1", "Cat Heron"), ("2", "Dev Plover")]),
        ("membership=club&category=open", [("1", "Ben Rook")]),
        ("club=moor-road-club", [("1", "Cat Heron"), ("2", "Dev Plover")]),
        ("q=HERON", [("3", "Cat Heron")]),
        ("q=heron&category=women", [("2", "Cat Heron")]),
        ("eligible=yes", []),
        ("sort=-name&membership=club", [("2", "Ben Rook"), ("1", "Ada Finch")]),
        ("sort=change&membership=guest", [("2", "Dev Plover"), ("1", "Cat Heron")]),
    ],
)
def test_leaderboard_filtered(hills, visit, query, expected):
    assert ranking(visit, query) == expected


def test_leaderboard_eligibility_ranks_only_the_eligible(hills, visit):
    amend(hills, hills.seasons.get(), min_events=2)
    assert "/hills/leaderboard/?eligible=yes" in visit("/hills/leaderboard/").links
    assert ranking(visit, "eligible=yes") == [("1", "Ada Finch"), ("2", "Ben Rook")]
    assert ranking(visit, "eligible=no") == [("3", "Cat Heron"), ("4", "Dev Plover")]


@pytest.mark.parametrize("query", ["after=2025-05-06-quarry-bank", "on=2025-05-12"])
def test_leaderboard_as_it_stood(hills, visit, query):
    race(hills, "2026-05-05", "Eli Swift,3:00", "Ada Finch,3:30")
    shown = visit(f"/hills/leaderboard/?{query}")
    assert shown.columns("Leaderboard", "Rating") == [("100.31",), ("100.06",), ("99.63",)]


def test_leaderboard_of_an_earlier_season(hills, visit):
    race(hills, "2026-05-05", "Eli Swift,3:00", "Ada Finch,3:30")
    assert ranking(visit) == [("1", "Eli Swift"), ("2", "Ada Finch")]
    assert "/hills/seasons/2025/leaderboard/" in visit("/hills/leaderboard/").links
    assert len(visit("/hills/seasons/2025/leaderboard/").table("Leaderboard")) == 4


def test_leaderboard_pages_keep_the_filter(db, visit):
    league = make_league()
    names = [f"{first}{second}ton {second}{first}by" for first in "BDFGKLMP" for second in "aeiouyrw"]
    race(league, "2025-05-06", *(f"{name},{3 + n // 60}:{n % 60:02}" for n, name in enumerate(names)))
    assert "/hills/leaderboard/?category=open&page=2" in visit("/hills/leaderboard/?category=open").links
    assert [rank for rank, _name in ranking(visit, "page=2")] == [str(n) for n in range(51, 65)]


def test_leaderboard_sorted_by_name_puts_the_hidden_last(hills, visit):
    amend(hills, hills.competitors.get(name="Ben Rook"), hidden=True)
    assert ranking(visit, "sort=name")[-1] == ranking(visit, "sort=-name")[-1] == ("2", "Anonymous")
    assert ranking(visit, "q=rook") == []


def test_leaderboard_says_when_a_filter_is_unknown(hills, visit):
    shown = visit("/hills/leaderboard/?category=tandem")
    assert "tandem is not one of the available choices" in shown.text
    assert len(shown.table("Leaderboard")) == 4


def test_leaderboard_filters_follow_the_league(hills, visit):
    debates = make_league("debating", "debates")
    head = "Tournament,Date,Round,Room,Team,Speaker 1,Speaker 2,Institution,Place\n"
    home = "{0},{1},1,A,Owls,Ada Finch,Ben Rook,Northgate,1\n"
    for name, date, away in [
        ("Spring", "2025-03-01", "Cat Heron,Dev Plover"),
        ("May", "2025-05-01", "Eli Swift,Flo Tern"),
    ]:
        upload(debates, head + (home + "{0},{1},1,A,Jays,{2},Southgate,2").format(name, date, away))
    amend(debates, debates.clubs.get(name="Northgate"), region="North")

    races, rooms = visit("/hills/leaderboard/").html, visit("/debates/leaderboard/").html
    for name, in_races in {
        "membership": True,
        "eligible": True,
        "region": False,
        "min_events": False,
    }.items():
        assert (f'name="{name}"' in races, f'name="{name}"' in rooms) == (in_races, not in_races)
    for query in ("min_events=2", "region=North"):
        shown = visit(f"/debates/leaderboard/?{query}&sort=name")
        assert shown.columns("Leaderboard", "Speaker") == [("Ada Finch",), ("Ben Rook",)]
