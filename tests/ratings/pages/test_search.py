import pytest

from tests.support.leagues import make_league, race
from tests.support.reading import amend


@pytest.fixture
def leagues(hills):
    other = make_league(slug="dales")
    rows = ("Abe Finch,3:00,Hill & Dale Wheelers", "Cy Tern,3:10,")
    race(other, "2025-06-03", *rows, event="Côte & Combe")
    return hills, other


def test_search_puts_the_visitors_own_league_first(leagues, visit):
    def people(league):
        return visit(f"/search/?q=finch&league={league}").section("People and teams")

    assert people("hills") == "People and teams Ada Finch Hills Abe Finch Dales"
    assert people("dales") == people("") == "People and teams Abe Finch Dales Ada Finch Hills"


def test_search_ignores_accents_and_a_lone_ampersand(leagues, visit):
    assert "Côte & Combe" in visit("/search/?q=cote+%26+combe").section("Events")
    assert "Hill & Dale Wheelers" in visit("/search/?q=Hill+%26+Dale").section("Clubs")
    assert "Nothing found" in visit("/search/?q=%26%25").text


def test_search_never_matches_across_two_names(leagues, visit):
    assert "Nothing found" in visit("/search/?q=finchben").text


@pytest.mark.parametrize("change", [{"hidden": True}, {"left": "opted-out"}])
def test_search_loses_someone_at_once(leagues, visit, change):
    hills, _ = leagues
    assert "Ben Rook" in visit("/search/?q=rook").text
    amend(hills, hills.competitors.get(name="Ben Rook"), rerate=False, **change)
    assert "Nothing found" in visit("/search/?q=rook").text


def test_search_finds_people_events_and_clubs(hills, visit):
    assert "/hills/profiles/ada-finch/" in visit("/search/?q=FÍNCH+ada").links
    assert "/hills/events/2025-05-13-mill-lane/" in visit("/search/?q=mill&league=hills").links
    assert "/hills/leaderboard/?club=moor-road-club" in visit("/search/?q=moor").links
    assert "Nothing found" in visit("/search/?q=%25").text
