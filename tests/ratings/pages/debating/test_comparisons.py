import datetime as dt
from statistics import fmean

import pytest

from tests.support.debates import ESL, FEN, MIXED, MOOR, ByHand, tournament, whole
from tests.support.reading import amend

LATEST = ByHand().play(*FEN.values()).play(*MOOR.values())
AFTER_FEN = ByHand().play(*FEN.values())
BEST_FIRST = sorted(set(LATEST.rating) - {"Swing"}, key=LATEST.rating.get, reverse=True)
DUEL = {"Round 1": {("Eli",): 1, ("Fay",): 2}}


def strength(ratings, initials, without=""):
    return whole(
        fmean(ratings.rating[name] for name in BEST_FIRST if name[0] in initials and name != without)
    )


def test_institutions_and_regions_have_their_speakers_mean(visit, circuit):
    shown = visit("/circuit/institutions/")
    expected = [(name, "2", strength(LATEST, name[0])) for name in ("Alder", "Birch", "Cedar", "Damson")]
    assert shown.columns("Institutions", "Name", "Speakers", "Strength") == sorted(
        expected, key=lambda row: row[2], reverse=True
    )
    assert shown.columns("Regions", "Name", "Strength", "Top speaker") == [
        ("North", strength(LATEST, "AB"), BEST_FIRST[0]),
        ("South", strength(LATEST, "CD"), "Cal"),
    ]
    assert {"/circuit/leaderboard/?club=alder", "/circuit/leaderboard/?region=North"} <= set(shown.links)


def test_institutions_follow_their_filters(visit, circuit):
    earlier = visit("/circuit/institutions/?on=2025-04-01&min_speakers=2")
    assert earlier.columns("Institutions", "Name", "Strength") == [
        (name, strength(AFTER_FEN, name[0])) for name in ("Alder", "Birch", "Cedar")
    ]
    esl = visit("/circuit/institutions/?category=esl")
    assert dict(esl.columns("Institutions", "Name", "Speakers")) == {"Alder": "1", "Cedar": "2"}
    assert "/circuit/leaderboard/?club=cedar&category=esl" in esl.links


@pytest.mark.parametrize("change", [{"hidden": True}, {"left": "opted-out"}, {"left": "graduated"}])
def test_institution_leaves_out_speakers_not_named_on_the_list(visit, circuit, change):
    amend(circuit, circuit.competitors.get(name="Ada"), **change)
    rows = visit("/circuit/institutions/").columns("Institutions", "Name", "Speakers", "Strength")
    assert ("Alder", "1", strength(LATEST, "A", without="Ada")) in rows


def test_category_share_of_the_top_is_set_against_everyone(visit, circuit):
    shown = visit("/circuit/representation/?top=4")
    in_top = len(ESL & set(BEST_FIRST[:4]))
    assert "The top 4 of 8 speakers" in shown.text
    row = shown.table("Each category")[0]
    assert (row["Category"], row["Share of the top"], row["Share of all"]) == (
        "ESL",
        f"{25 * in_top}%",
        "38%",
    )
    assert float(row["Percentage points over or under"].replace("−", "-")) == 25 * in_top - 37.5


def test_top_cannot_reach_beyond_the_public_list(visit, circuit):
    amend(circuit, circuit.seasons.get(), public_top=2)
    assert "The top 2 of 8 speakers" in visit("/circuit/representation/?top=5").text


def spells(visit):
    return visit("/circuit/number-ones/").columns("Number ones", "Number one", "From", "Until", "Days")


def test_number_one_is_shared_and_then_passes_on(visit, circuit):
    assert BEST_FIRST[0] == "Bea"
    assert spells(visit) == [
        ("Bea", "7 Jun 2025", "Still there", "0"),
        ("Ada , Abe", "8 Mar 2025", "7 Jun 2025", "91"),
    ]
    assert visit("/circuit/number-ones/").columns("Days at", "Speaker", "Days") == [
        ("Ada", "91"),
        ("Abe", "91"),
        ("Bea", "0"),
    ]


def test_number_one_passes_on_at_graduation(visit, circuit):
    amend(circuit, circuit.competitors.get(name="Abe"), left="graduated", left_on=dt.date(2025, 5, 1))
    assert spells(visit)[1:] == [
        ("Ada", "1 May 2025", "7 Jun 2025", "37"),
        ("Ada , Abe", "8 Mar 2025", "1 May 2025", "54"),
    ]


def test_number_one_lapses_after_a_year_away(visit, circuit):
    tournament(circuit, "Late Open", "2026-09-05", DUEL)
    assert spells(visit)[:2] == [
        ("Eli", "5 Sep 2026", "Still there", "0"),
        ("Bea", "7 Jun 2025", "8 Jun 2026", "366"),
    ]


def test_number_one_is_never_someone_who_opted_out(visit, circuit):
    amend(circuit, circuit.competitors.get(name="Bea"), left="opted-out", left_on=dt.date(2030, 1, 1))
    assert spells(visit)[0][0] == BEST_FIRST[1]


def test_tournaments_are_ranked_by_strength(visit, circuit):
    moor = fmean(AFTER_FEN.rating[name] for team in MIXED for name in team)
    rows = visit("/circuit/strongest-tournaments/").columns(
        "Tournaments", "Tournament", "Speakers", "Strength"
    )
    assert moor > 1500
    assert rows == [("Moor IV", "8", whole(moor)), ("Fen Open", "7", "1500")]


def test_tournaments_on_another_scale_are_ranked_apart(visit, circuit):
    tournament(circuit, "Late Open", "2026-09-05", DUEL, season="2026")
    amend(circuit, circuit.seasons.get(name="2026"), method="weng-lin")
    assert visit("/circuit/strongest-tournaments/").columns("Tournaments", "Tournament") == [("Late Open",)]
    assert len(visit("/circuit/strongest-tournaments/?season=2025").table("Tournaments")) == 2
    assert spells(visit)[0][0] == "Eli"


def test_best_performances_need_enough_debates_and_a_public_rating(visit, circuit):
    tournament(circuit, "Late Open", "2025-09-06", DUEL)
    amend(circuit, circuit.competitors.get(name="Cal"), left="opted-out")
    expected = {
        (name, event, whole(rating))
        for event, played in (("Fen Open", AFTER_FEN), ("Moor IV", LATEST))
        for name, rating in played.performance.items()
        if name != "Cal"
    }
    rows = visit("/circuit/best-performances/").columns("Best", "Speaker", "Tournament", "Performance")
    assert set(rows) == expected
    assert rows == sorted(rows, key=lambda row: row[2], reverse=True)
    anyone = visit("/circuit/best-performances/?debates=1").columns("Best", "Speaker", "Performance")
    assert ("Eli", "1900") in anyone
