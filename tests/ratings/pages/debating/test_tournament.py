import csv
from statistics import fmean

import pytest

from league.models import Contest, Result
from tests.support.debates import FEN, MIXED, MOOR, A, B, ByHand, C, D, signed, tournament, whole
from tests.support.leagues import make_league
from tests.support.reading import amend

FEN_PAGE, MOOR_PAGE = "/circuit/events/2025-03-08-fen-open/", "/circuit/events/2025-06-07-moor-iv/"
TEAMS = "Teams, with their change and their rating beforehand"


def test_teams_are_ranked_after_the_in_rounds_and_the_out_rounds(visit, circuit):
    at_break, final = ByHand().play(FEN["Round 1"], FEN["Round 2"]), ByHand().play(*FEN.values())
    rows = visit(FEN_PAGE).columns("Teams", "Team", "Reached", "After in-rounds", "After out-rounds")
    assert rows == [
        ("Ada , Abe Team Ada", "Won Final", f"{whole(at_break.team(A))} 2nd", whole(final.team(A))),
        ("Bea , Ben Team Bea", "Final", f"{whole(at_break.team(B))} 1st", whole(final.team(B))),
        ("Dev , Unnamed Team Dev", "Final", whole(at_break.team(D)), whole(final.team(D))),
        ("Cal , Cat Team Cal", "Final", whole(at_break.team(C)), whole(final.team(C))),
    ]


def test_performance_counts_only_the_comparisons_made(visit, circuit):
    expected = ByHand().play(*FEN.values()).performance
    shown = dict(visit(FEN_PAGE).columns("Performance", "Speaker", "Performance"))
    assert shown == {name: whole(rating) for name, rating in expected.items()}


def test_field_strength_is_the_mean_rating_on_arrival(visit, circuit):
    rating = ByHand().play(*FEN.values()).rating
    strength = fmean(rating[name] for team in MIXED for name in team)
    assert f"Field strength {whole(strength)}" in visit(MOOR_PAGE).text


def test_rooms_are_shown_a_round_at_a_time(visit, circuit):
    [first] = visit(FEN_PAGE).table("Round 1")
    assert first[TEAMS].startswith("Ada , Abe 1st · Team Ada +48.0 1500 Bea , Ben 2nd · Team Bea +16.0 1500")
    assert first[TEAMS].endswith("Dev , Unnamed 4th · Team Dev −48.0 1500")
    second = visit(FEN_PAGE + "?round=2")
    # Dev lost 48, and the placeholder beside him stands in at 1500 again.
    assert second.columns("Round 2", "Strength") == [(whole(1500 + 48 / 8),)]
    assert not second.table("Round 1")
    assert visit(FEN_PAGE + "?round=x").table("Round 1")


def test_out_rounds_say_who_advanced_and_who_won(visit, db):
    others = [(f"{name}a", f"{name}o") for name in ("Eld", "Fir", "Gum", "Hop")]
    rounds = {
        "Round 1": FEN["Round 1"],
        "Semifinal": {A: 1, B: 1, C: 2, D: 2},
        "Grand Final": {A: 2, B: 1, others[0]: 2, others[1]: 2},
        "Novice Final": {others[2]: 1, others[3]: 2},
    }
    tournament(make_league("debating", "circuit"), "Fen Open", "2025-03-08", rounds)
    shown = visit(FEN_PAGE + "?round=2")
    assert (
        shown.section("Winners")
        == "Winners Bea , Ben Team Bea Grand Final Guma , Gumo Team Guma Novice Final"
    )
    semifinal = shown.table("Semifinal")[0][TEAMS]
    assert (semifinal.count("Advanced"), semifinal.count("Eliminated")) == (2, 2)
    assert "Bea , Ben Grand Final" in visit("/circuit/events/").text
    assert "Grand Final Bea , Ben Won · Team Bea" in visit("/circuit/").text


def test_tournament_without_out_rounds_has_no_winner(visit, circuit):
    shown = visit(MOOR_PAGE)
    assert "Winners" not in shown.text
    assert "After out-rounds" not in shown.text
    assert "strongest room of the last round Bea , Cal 1st" in visit("/circuit/").text


def test_team_rating_follows_the_seasons_mean(visit, circuit):
    amend(circuit, circuit.seasons.get(), rules={"team_mean": "quadratic", "k": 400})
    steps = Result.objects.filter(contest__event__name="Moor IV", contest__round="Round 1")
    ada, dev = (steps.get(competitor__name=name).step.before for name in ("Ada", "Dev"))
    arrivals = dict(visit(MOOR_PAGE).columns("Teams", "Team", "On arrival"))
    assert arrivals["Ada , Dev Team Ada"] == whole(((ada**2 + dev**2) / 2) ** 0.5) != whole((ada + dev) / 2)


def test_hidden_speaker_takes_their_team_name_with_them(visit, circuit):
    amend(circuit, circuit.competitors.get(name="Ada"), hidden=True, rerate=False)
    shown = visit(FEN_PAGE)
    assert shown.table("Teams")[0]["Team"] == "Anonymous, Abe"
    assert "Ada" not in shown.html


@pytest.mark.parametrize(("name", "shown"), [("Ada’s room", "Room"), ("12", "12")])
def test_room_with_someone_hidden_keeps_only_a_number(visit, circuit, name, shown):
    amend(circuit, Contest.objects.get(event__name="Fen Open", round="Round 1"), name=name, rerate=False)
    amend(circuit, circuit.competitors.get(name="Ada"), hidden=True, rerate=False)
    assert visit(FEN_PAGE).columns("Round 1", "Room") == [(shown,)]


def test_opted_out_speaker_is_in_the_rooms_but_in_no_ranking(visit, circuit):
    amend(circuit, circuit.competitors.get(name="Ada"), left="opted-out")
    shown = visit(FEN_PAGE)
    assert [row["Team"][:3] for row in shown.table("Teams")] == ["Bea", "Dev", "Cal"]
    assert ("Ada",) not in shown.columns("Performance", "Speaker")
    [room] = shown.table("Round 1")
    assert room[TEAMS].startswith("Ada , Abe 1st · Team Ada Bea")
    assert room["Strength"] == ""


def test_only_the_public_top_have_ratings(visit, circuit):
    amend(circuit, circuit.seasons.get(), public_top=2)
    rating = ByHand().play(*FEN.values(), *MOOR.values()).rating
    shown = visit(MOOR_PAGE)
    assert {row["Speaker"] for row in shown.table("Performance")} == set(sorted(rating, key=rating.get)[-2:])
    assert shown.table("Teams") == []


def test_unrated_tournament_shows_its_rooms_alone(visit, circuit):
    amend(circuit, circuit.events.get(name="Fen Open"), weight=0)
    shown = visit(FEN_PAGE)
    assert shown.table("Round 1")[0][TEAMS].startswith("Ada , Abe 1st · Team Ada Bea")
    assert "Field strength" not in shown.text


def test_teams_download_names_teams_and_both_ranks(client, circuit):
    text = client.get(FEN_PAGE + "?format=csv&table=teams").content.decode("utf-8-sig")
    first = next(csv.DictReader(text.splitlines()))
    assert (first["Team"], first["Team name"], first["Rank after in-rounds"]) == ("Ada, Abe", "Team Ada", "2")
    assert signed(float(first["Change"])) == signed(ByHand().play(*FEN.values()).team(A) - 1500)
