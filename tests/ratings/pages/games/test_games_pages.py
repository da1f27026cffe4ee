import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from league.models import Competitor
from ratings.methods import methods_for
from tests.support.accessibility import check_accessible
from tests.support.games import HEADER, game, make_quiz, shares
from tests.support.leagues import make_league, upload
from tests.support.reading import amend

NIGHT = "events/2025-03-06-club-night/"
PATHS = [
    *("", NIGHT, "events/", "profiles/ben-rook/"),
    *("who-would-win/?side=Ben Rook&side=Cat Heron", "fair-teams/?player=ben-rook&others=Gus"),
]


@pytest.fixture
def quiz(db):
    return make_quiz()


def test_event_shows_each_game_with_ratings_before_and_after(visit, quiz):
    model = PlackettLuce()
    (won, _), (lost, _) = model.rate([[model.rating(), model.rating()] for _ in range(2)], ranks=[1, 2])
    up, down = f"{won.ordinal():.1f}", f"−{-lost.ordinal():.1f}"
    shown = visit(f"/quiz/{NIGHT}")
    assert shown.section("Game 1") == (
        f"Game 1 1 Larks 5 Ada Finch 0.0 → {up} +{up} Ben Rook 0.0 → {up} +{up} "
        f"2 Owls 3 Cat Heron 0.0 → {down} {down} Dev Plover 0.0 → {down} {down}"
    )
    assert all(side in shown.section("Game 2") for side in ("1 Blues 9.5", "2 Reds 7", "2 Greens 7"))
    assert sorted(shown.columns("How everyone did", "Player", "Games", "Won")) == [
        *(("Ada Finch", "1", "1"), ("Ben Rook", "2", "1"), ("Cat Heron", "2", "1"), ("Dev Plover", "2", "0"))
    ]


def test_event_of_one_game_by_place_lists_the_players(visit, db):
    rows = [
        f"2025-03-06,Club night,1,{name},{name},{place}"
        for name, place in [("Ben", 2), ("Ada", 1), ("Cat", 2)]
    ]
    upload(make_league("games", "quiz"), "\n".join([HEADER.replace("Score", "Place"), *rows]))
    card = visit(f"/quiz/{NIGHT}").section("Game 1")
    assert re.findall(r"\b\d [A-Z]\w+", card)[-3:] == ["1 Ada", "2 Ben", "2 Cat"]
    assert "1 Ada 2 Ben 2 Cat" in visit("/quiz/").section("Latest")


def test_event_pages_a_long_night(visit, db):
    rows = [row for n in range(1, 15) for row in game(n, ("A", 1, "Ada Finch"), ("B", 0, f"Guest {n}"))]
    upload(make_league("games", "quiz"), "\n".join([HEADER, *rows]))
    assert "Game 13" not in visit(f"/quiz/{NIGHT}").text
    later = visit(f"/quiz/{NIGHT}?games=2").text
    assert "Game 13" in later
    assert "Game 12" not in later
    found = visit(f"/quiz/{NIGHT}?player=guest 14")
    assert re.findall(r"Game \d+", found.text) == ["Game 14"]


def test_outcomes_read_as_a_score_or_a_place(visit, quiz):
    upload(
        quiz, "\n".join([HEADER, *game(1, ("A", 2, "Ben Rook"), ("B", 2, "Ada Finch"), date="2025-03-13")])
    )
    assert visit("/quiz/profiles/ben-rook/").columns("Results of", "Result") == [
        *(("Drew 2–2",), ("2nd of 3 · 7",), ("Won 5–3",))
    ]


@pytest.mark.parametrize("method", [method.key for method in methods_for("game")])
@pytest.mark.parametrize("rerate", [True, False])
def test_pages_under_every_method(visit, quiz, method, rerate):
    amend(quiz, quiz.seasons.get(), method=method, rerate=rerate)
    for path in PATHS:
        visit(f"/quiz/{path}")
    shown = visit("/quiz/who-would-win/?side=Ben Rook,Ada Finch&side=Cat Heron,?")
    if rerate or method == "weng-lin":
        assert sum(shares(shown)) == pytest.approx(100, abs=0.2)
    else:
        assert "Try again in a moment" in shown.text


def test_pages_never_name_someone_hidden_or_their_team(visit, quiz):
    amend(quiz, quiz.competitors.get(name="Ada Finch"), hidden=True)
    for path in PATHS:
        html = visit(f"/quiz/{path}").html.lower()
        assert "finch" not in html, path
        assert "larks" not in html, path


def test_event_has_no_rating_for_someone_who_opted_out(visit, quiz):
    amend(quiz, quiz.competitors.get(name="Ada Finch"), left=Competitor.Left.OPTED_OUT)
    shown = visit(f"/quiz/{NIGHT}")
    assert "Ada Finch Ben Rook 0.0" in shown.section("Game 1")
    assert ("Ada Finch",) not in shown.columns("How everyone did", "Player")
    assert "Ada Finch" not in visit("/quiz/fair-teams/").text


def test_query_counts_do_not_grow_with_the_league(visit, db):
    def counts(slug, games):
        sides = [
            (("A", 1, "Ben Rook", f"Left {n}"), ("B", 0, "Cat Heron", f"Right {n}")) for n in range(games)
        ]
        rows = [row for n, each in enumerate(sides, 1) for row in game(n, *each)]
        upload(make_league("games", slug), "\n".join([HEADER, *rows]))
        crowd = ",".join(f"Left {n}" for n in range(games))
        for path in [*PATHS, f"fair-teams/?others={crowd}", f"who-would-win/?side=?&side={crowd}"]:
            with CaptureQueriesContext(connection) as queries:
                visit(f"/{slug}/{path}")
            yield len(queries)

    assert list(counts("small", 2)) == list(counts("large", 9))


def test_pages_are_accessible_and_fit_a_phone(page, quiz):
    amend(quiz, quiz.competitors.get(name="Dev Plover"), name="Plover" * 12)
    for path in (NIGHT, *PATHS[-2:], "who-would-win/?side=nobody&side=?", "fair-teams/?teams=0"):
        check_accessible(page, f"/quiz/{path}")
