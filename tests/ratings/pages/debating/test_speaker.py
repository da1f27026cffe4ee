import pytest

from league.models import Result
from league.writing import edits
from tests.support.debates import FEN, MOOR, A, B, ByHand, C, D, signed, whole
from tests.support.leagues import upload
from tests.support.reading import amend

ADA = "/circuit/profiles/ada/"
OPPONENTS = "Points won from each team, and its rating"


def test_each_tournament_has_a_performance_a_partner_and_a_change(visit, circuit):
    fen = ByHand().play(*FEN.values())
    moor = ByHand().play(*FEN.values()).play(*MOOR.values())
    at_fen, at_moor = fen.rating["Ada"] - 1500, moor.rating["Ada"] - fen.rating["Ada"]
    shown = visit(ADA)
    assert shown.columns("Tournaments", "Tournament", "With", "Performance", "Change") == [
        ("Moor IV", "Dev", whole(moor.performance["Ada"]), signed(at_moor)),
        ("Fen Open Won Final", "Abe", whole(fen.performance["Ada"]), signed(at_fen)),
    ]
    assert shown.columns("Partners", "Partner", "Debates", "Points") == [
        ("Abe", "3", signed(at_fen)),
        ("Dev", "3", signed(at_moor)),
    ]
    assert "Won Final × 1" in shown.section("Out-rounds reached")
    assert "Debates 6 In-rounds won 20% 1 of 5 Breaks 1 of 2" in shown.text
    assert f"Best performance {whole(fen.performance['Ada'])} Fen Open" in shown.text


def test_room_shows_the_points_won_from_each_team(visit, circuit):
    before = ByHand().play(FEN["Round 1"])
    points = ByHand().play(FEN["Round 1"], FEN["Round 2"]).points
    second, first = visit(ADA).table("Rooms")[-2:]
    assert first["Debate"] == "1st +48.0 Round 1 Fen Open"
    assert first[OPPONENTS].count("+16.0 1500") == 3
    words = second[OPPONENTS].replace("−", "-").split()
    shown = [(float(word), words[n + 1]) for n, word in enumerate(words) if word[0] in "+-"]
    assert shown == [
        (pytest.approx(points[A, other], abs=0.1), whole(before.team(other))) for other in (B, D, C)
    ]
    assert signed(sum(each for each, _rating in shown)) in second["Debate"]


def test_teams_out_together_exchange_nothing(visit, circuit):
    final = visit("/circuit/profiles/bea/").table("Rooms")[3]
    loss = signed(ByHand().play(*FEN.values()).points[B, A])
    assert final["Debate"] == f"Eliminated {loss} Final Fen Open"
    assert (final[OPPONENTS].count("−"), final[OPPONENTS].count("+")) == (1, 0)


def test_placeholder_is_no_partner(visit, circuit):
    assert visit("/circuit/profiles/dev/").columns("Partners", "Partner") == [("Ada",)]


def test_opted_out_speaker_has_rooms_but_no_figures(visit, circuit):
    amend(circuit, circuit.competitors.get(name="Ada"), left="opted-out")
    shown = visit(ADA)
    assert list(shown.table("Tournaments")[0]) == ["Tournament", "Date", "With", "Debates"]
    assert shown.table("Rooms")[-1]["Debate"] == "1st Round 1 Fen Open"
    assert "+" not in shown.section("Room by room")


def test_correction_shows_no_points_until_they_add_up(visit, circuit):
    room = Result.objects.filter(contest__event__name="Fen Open", contest__round="Round 1")
    amend(circuit, room.get(competitor__name="Ada"), place=4, rerate=False)
    assert "16.0" not in visit(ADA).table("Rooms")[-1][OPPONENTS]


def test_bye_and_cancelled_tournament_are_listed_and_move_nothing(visit, circuit):
    sheet = "Round,Room,Team,Speaker,Result\n1,Hall,One,Ada,win\n1,Hall,Two,Cal,loss"
    upload(circuit, sheet, event="Hill Cup", date="2025-07-05")
    edits.delete(circuit, Result.objects.get(team="Two"))
    amend(circuit, circuit.events.get(name="Moor IV"), cancelled=True)
    shown = visit(ADA)
    assert shown.table("Rooms")[0]["Debate"] == "Bye 0.0 Round 1 Hill Cup"
    assert shown.table("Rooms")[1]["Debate"] == "2nd Round 3 Moor IV Cancelled"
    assert shown.columns("Tournaments", "Tournament", "Change")[0] == ("Hill Cup", "0.0")
    assert "Moor IV" not in shown.section("Tournaments")
