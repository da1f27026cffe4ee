import pytest

from tests.support.games import HEADER, game, make_quiz, shares
from tests.support.leagues import make_league, upload


@pytest.fixture
def quiz(db):
    return make_quiz()


def test_who_would_win_gives_like_sides_like_chances(visit, quiz):
    shown = visit("/quiz/who-would-win/?side=?,?&side=&side=?%0D%0A?&side=?,?")
    assert [row["Winner"] == "Draw" for row in shown.table("Chances")] == [False, False, False, True]
    assert "Pick the teams Team 1" in shown.text
    *wins, draw = shares(shown)
    assert wins == pytest.approx([(100 - draw) / 3] * 3, abs=0.1)


def test_who_would_win_is_the_true_chance_among_many(visit, quiz):
    shown = visit("/quiz/who-would-win/?side=?,?,?,?" + "&side=?" * 39)
    # The pairwise share of one side in 40 cannot pass 5%.
    assert shares(shown)[0] > 99


def test_who_would_win_keeps_what_was_typed_as_text(visit, quiz):
    shown = visit("/quiz/who-would-win/?side=Ben Rook&side=</textarea><b>{x}")
    assert "“</textarea><b>{x}” is not on this league’s list." in shown.text
    assert "<b>" not in shown.html
    assert ">Ben Rook</textarea>" in shown.html


def test_who_would_win_in_football_has_a_home_side_unless_neutral(visit, db):
    upload(make_league("football", "trees"), 'Date,Home,Away,Score\n2024-09-07,"Elm, North",Fir,1-1')
    at_home, neutral = (shares(visit(f"/trees/who-would-win/?side=?&side=?{x}")) for x in ("", "&neutral=on"))
    assert at_home[0] > neutral[0] == neutral[1] > at_home[1]
    assert visit("/trees/who-would-win/?side=Elm, North&side=Fir").table("Chances")
    assert "at most 2 sides" in visit("/trees/who-would-win/?side=?&side=?&side=?").text


def test_who_would_win_calls_riders_by_name(visit, hills):
    shown = visit("/hills/who-would-win/?side=Ada Finch&side=Dev Plover")
    assert [row["Winner"] for row in shown.table("Chances")] == ["Ada Finch 100.49", "Dev Plover 99.54"]
    assert "Pick the riders Rider 1 Rider 2" in shown.text
    assert "side" not in shown.text.lower().split()
    assert "Name at least two riders." in visit("/hills/who-would-win/?side=Ada Finch").text


def test_races_have_chances_but_no_teams_to_pick(visit, hills):
    ada, dev = shares(visit("/hills/who-would-win/?side=Ada Finch&side=Dev Plover"))
    assert ada > dev
    assert ada + dev == pytest.approx(100, abs=0.1)
    visit("/hills/fair-teams/", 404)


def test_fair_teams_offers_the_last_players_first(visit, quiz):
    upload(
        quiz, "\n".join([HEADER, *game(1, ("A", 2, "Dev Plover"), ("B", 1, "Ada Finch"), date="2025-03-13")])
    )
    shown = visit("/quiz/fair-teams/")
    assert "Played last time Ada Finch Dev Plover Played before Ben Rook Cat Heron" in shown.text
    assert "/quiz/fair-teams/?player=ada-finch&player=dev-plover" in shown.links


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("others=Gus", "2 teams need at least 2 players"),
        ("others=Gus,Hal&teams=1", "greater than or equal to 2"),
        ("others=Gus,Hal&teams=many", "Enter a whole number"),
        ("others=" + "x," * 201, "at most 200 players"),
    ],
    ids=["too few", "one team", "no number", "too many"],
)
def test_fair_teams_refused_with_the_cause(visit, quiz, query, problem):
    assert problem in visit(f"/quiz/fair-teams/?{query}").text


def test_fair_teams_from_a_tagged_link_has_no_complaint(visit, quiz):
    assert 'role="alert"' not in visit("/quiz/fair-teams/?utm_source=newsletter").html


def test_fair_teams_are_picked_without_javascript(page, browser, live_server, db):
    rows = game(1, ("Owls", 3, "Cat Heron", "Dev Plover"), ("Larks", 5, "Ada Finch", "Ben Rook"))
    upload(make_league("games", "quiz"), "\n".join([HEADER, *rows]))
    plain = browser.new_page(java_script_enabled=False, viewport={"width": 375, "height": 800})
    plain.goto(f"{live_server.url}/quiz/fair-teams/")
    for name in ("Ada Finch", "Ben Rook", "Cat Heron", "Dev Plover"):
        plain.get_by_label(name).check()
    plain.get_by_label("Anyone else").fill("Gus, Hal")
    plain.get_by_role("button", name="Pick the teams").click()
    # A winner, a loser and a newcomer on each side is exactly even.
    assert plain.locator(".tiles .figure").all_inner_texts() == ["50.0%", "50.0%"]
    plain.get_by_role("link", name="Swap players").click()
    assert [each.strip() for each in plain.locator("td.chance").all_inner_texts()] == ["50.0%", "50.0%"]
    plain.close()


def test_tools_of_an_empty_league_say_so(visit, db):
    make_league("games", "quiz")
    for path in ("who-would-win/", "fair-teams/"):
        assert "No ratings yet" in visit(f"/quiz/{path}").text
