import pytest

from league.models import Competitor, Contest
from tests.support.leagues import make_league, plan, upload

pytestmark = pytest.mark.django_db

MATCHES = "Date,Home,Away,Score\n"
NIGHT = {"event": "Club night", "date": "2025-03-01"}


def answered(league, text, answer, **options):
    (question,) = plan(league, text, assume=True, **options).draft.open_questions
    upload(league, text, answers={question.key: answer}, **options)


def played():
    return [
        f"{contest.event.date.day} "
        + " ".join(each.competitor.name for each in contest.results.order_by("side"))
        for contest in Contest.objects.order_by("event__date", "order")
    ]


@pytest.mark.parametrize(
    ("row", "answer", "expected"),
    [
        ("2025-09-07,Reds,Blues,2-1", "same", ["7 Reds Blues"]),
        ("2025-09-05,Reds,Blues,2-1", "same", ["5 Reds Blues"]),
        ("2025-09-07,Reds,Blues,2-1", "separate", ["6 Reds Blues", "7 Reds Blues"]),
        ("2025-09-06,Blues,Reds,1-2", "replace", ["6 Blues Reds"]),
        ("2025-09-06,Reds,Golds,2-1", "replace", ["6 Reds Golds"]),
        ("2025-09-06,Reds,Golds,2-1", "add", ["6 Reds Blues", "6 Reds Golds"]),
    ],
)
def test_match_that_may_correct_a_stored_one_is_a_question(row, answer, expected):
    league = make_league("football")
    upload(league, MATCHES + "2025-09-06,Reds,Blues,2-1")
    answered(league, MATCHES + row, answer)
    assert played() == expected


@pytest.mark.parametrize(
    "row", ["2025-09-13,Reds,Blues,2-1", "2025-09-07,Reds,Blues,0-1", "2025-09-06,Reds,Golds,"]
)
def test_match_that_is_plainly_another_is_added(row):
    league = make_league("football")
    upload(league, MATCHES + "2025-09-06,Reds,Blues,2-1")
    upload(league, MATCHES + row, assume=False)
    assert len(played()) == 2


def test_unnamed_games_uploaded_later_in_the_night_are_not_lost():
    league = make_league("games")
    upload(league, "Winner,Loser\nAda,Ben\nCy,Di", **NIGHT)
    answered(league, "Winner,Loser\nBen,Ada\nCy,Ada", "add", **NIGHT)
    assert played() == ["1 Ada Ben", "1 Cy Di", "1 Ben Ada", "1 Cy Ada"]


def test_quiz_is_corrected_without_a_question():
    league = make_league("games")
    upload(league, "Team,Score\nOwls,40\nLarks,38", **NIGHT)
    upload(league, "Team,Score\nOwls,40\nLarks,41\nWrens,12", assume=False, **NIGHT)
    assert played() == ["1 Owls Larks Wrens"]


def test_out_round_uploaded_late_falls_into_order():
    league = make_league("debating")
    for name in ("Final", "Round 1", "Semifinal"):
        upload(league, f"Round,Team,Speaker,Place\n{name},Gov,Ada Finch,1\n{name},Opp,Ben Rook,2", **NIGHT)
    assert [each.round for each in Contest.objects.order_by("order")] == ["Round 1", "Semifinal", "Final"]


def test_namesakes_uploaded_again_are_known_by_their_teams():
    league = make_league("debating")
    text = "Round,Team,Speaker,Place\n1,Ashby A,Ada Finch,1\n1,Kelder B,Ada Finch,2"
    upload(league, text, **NIGHT)
    assert upload(league, text, assume=False, **NIGHT) is None
    assert Competitor.objects.count() == 2


def test_round_stored_under_another_spelling_is_replaced():
    league = make_league("debating")
    text = "Round,Team,Speaker,Place\n1,Gov,Ada Finch,1\n1,Opp,Ben Rook,2"
    upload(league, text, **NIGHT)
    Contest.objects.update(round="1.0")
    upload(league, text, **NIGHT)
    assert [each.round for each in Contest.objects.all()] == ["Round 1"]
