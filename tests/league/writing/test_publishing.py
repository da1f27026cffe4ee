import datetime as dt

import pytest

from league.models import Change, Competitor, Contest, Event, Result
from league.writing import edits
from league.writing.journal import RefusedError
from league.writing.publishing import StalePlanError, publish
from ratings.reports.titles import close_season
from tests.support.leagues import make_league, plan, race, race_sheet, ratings_of, upload

pytestmark = pytest.mark.django_db

ROWS = ("Ada Finch,3:00", "Ben Rook,3:20", "Cy Heron,4:00")
WHEN = {"event": "Quarry Bank", "date": "2025-05-06"}
MATCHES = "Date,Home,Away,Score\n"


@pytest.fixture
def league():
    league = make_league()
    race(league, "2025-05-06", *ROWS)
    return league


def matches():
    return [
        (str(contest.event.date), *contest.results.order_by("side").values_list("competitor__name", "score"))
        for contest in Contest.objects.order_by("event__date", "order")
    ]


def test_publish_same_results_again_changes_nothing(league):
    assert race(league, "2025-05-06", *reversed(ROWS), event="QUARRY  bank") is None
    assert (Result.objects.count(), league.revision) == (3, 2)


def test_publish_again_shows_what_differs_and_replaces(league):
    planned = plan(league, race_sheet("Ada Finch,3:00", "Ben Rook,3:25", "Di Swift,4:10"), **WHEN)
    assert planned.events[0].differences == [
        ("Ben Rook", "3:20", "3:25"),
        ("Cy Heron", "4:00", ""),
        ("Di Swift", "", "4:10"),
    ]
    publish(planned)
    assert sorted(Result.objects.values_list("seconds", flat=True)) == [180, 205, 250]


def test_publish_from_two_tabs_happens_once():
    league = make_league()
    first, second = (plan(league, race_sheet(*ROWS), **WHEN) for _ in range(2))
    publish(first)
    with pytest.raises(StalePlanError):
        publish(second)
    assert (Event.objects.count(), Competitor.objects.count()) == (1, 3)


def test_publish_with_a_problem_saves_nothing():
    league = make_league()
    with pytest.raises(RefusedError):
        publish(plan(league, race_sheet("Ada Finch,3:00", "Ben Rook,soon"), **WHEN))
    assert not Competitor.objects.exists() and Change.objects.count() == 1


@pytest.mark.parametrize(("answer", "results"), [("add", 5), ("replace", 2)])
def test_publish_other_people_for_a_known_event_asks(league, answer, results):
    sheet = race_sheet("Di Swift,4:10", "Eve Lark,4:30")
    (question,) = plan(league, sheet, assume=True, **WHEN).draft.open_questions
    upload(league, sheet, answers={question.key: answer}, **WHEN)
    assert (Contest.objects.count(), len(set(Result.objects.values_list("side")))) == (1, results)


@pytest.mark.parametrize("other", [{"event": "Round 1"}, {"date": "2025-06-05"}])
def test_publish_same_results_under_another_name_or_date_asks(league, other):
    (question,) = plan(league, race_sheet(*ROWS), **WHEN | other).draft.open_questions
    upload(league, race_sheet(*ROWS), answers={question.key: "same"}, **WHEN | other)
    assert str(Event.objects.get().date) == (WHEN | other)["date"]


def test_publish_same_results_on_the_same_date_offers_no_choice_of_date(league):
    (question,) = plan(league, race_sheet(*ROWS), **WHEN | {"event": "Round 1"}).draft.open_questions
    assert [choice.label for choice in question.choices] == ["Yes: correct it", "No, it is another event"]


def test_publish_again_after_the_date_was_moved_asks_even_with_yes(league):
    event = Event.objects.get()
    event.date = dt.date(2025, 5, 8)
    edits.save(league, event)
    (question,) = plan(league, race_sheet(*ROWS), assume=True, **WHEN).draft.open_questions
    assert upload(league, race_sheet(*ROWS), answers={question.key: "same-keep-date"}, **WHEN) is None


def test_publish_into_a_closed_season_is_a_problem(league):
    close_season(league.seasons.get())
    assert plan(league, race_sheet(*ROWS), **WHEN).draft.ready
    assert "closed" in str(plan(league, race_sheet(*ROWS[:2]), **WHEN).draft.problems[0])


def test_new_seasons_go_by_name_or_year_and_inherit_settings(league):
    season = league.seasons.get()
    season.rules = {"k": 5}
    edits.save(league, season)
    race(league, "2026-05-05", *ROWS[:2])
    race(league, "2027-11-02", *ROWS[1:], season="2027-28")
    race(league, "2028-02-01", "Ada Finch,3:11", "Ben Rook,3:22")
    assert [(each.name, each.rules, each.events.count()) for each in league.seasons.all()] == [
        *(("2025", {"k": 5}, 1), ("2026", {"k": 5}, 1), ("2027-28", {"k": 5}, 2))
    ]


def test_matches_add_to_their_day_and_a_fixture_never_replaces_a_result():
    league = make_league("football")
    upload(league, MATCHES + "2025-09-06,Reds,Blues,2-1\n2025-09-06,Greens,Golds,")
    upload(league, MATCHES + "2025-09-06,Greens,Golds,0-0")
    assert upload(league, MATCHES + "2025-09-06,Reds,Blues,") is None
    assert matches() == [
        ("2025-09-06", ("Reds", 2), ("Blues", 1)),
        ("2025-09-06", ("Greens", 0), ("Golds", 0)),
    ]


def test_rearranged_match_is_moved_not_doubled():
    league = make_league("football")
    upload(league, MATCHES + "2025-09-06,Reds,Blues,2-1\n2025-09-13,Greens,Golds,\n2025-09-20,Blues,Reds,1-1")
    upload(
        league, MATCHES + "2025-09-06,Reds,Blues,2-1\n2025-09-21,Blues,Reds,1-1\n2025-09-24,Greens,Golds,3-0"
    )
    assert [match[0] for match in matches()] == ["2025-09-06", "2025-09-21", "2025-09-24"]
    assert Event.objects.count() == 3


def test_rounds_uploaded_one_at_a_time_fall_into_order():
    league = make_league("debating")
    for number in (2, 1):
        rows = f"Round {number},A,Gov,Ada Finch,{number}\nRound {number},A,Opp,Ben Rook,{3 - number}"
        upload(league, "Round,Room,Team,Speaker,Place\n" + rows, event="Spring Open", date="2025-03-01")
    assert [contest.round for contest in Event.objects.get().contests.all()] == ["Round 1", "Round 2"]
    # She wins 16 between equals, then loses 32 / (1 + 10 ** (-32 / 400)).
    assert ratings_of(league)["Ada Finch"] == pytest.approx(1516 - 17.469502)


def test_anonymous_answer_hides_people_as_they_are_published():
    league = make_league()
    assert "not in this upload" in str(
        plan(league, race_sheet(*ROWS), answers={"anonymous": "Zed"}, **WHEN).draft.problems[0]
    )
    race(league, "2025-05-06", *ROWS, answers={"anonymous": "ada finch; Cy Heron"})
    assert [each.name for each in Competitor.objects.named_in_public()] == ["Ben Rook"]


def test_publish_one_late_correction_can_keep_the_rest_of_the_field(league):
    sheet = race_sheet("Ben Rook,3:25")
    (question,) = plan(league, sheet, assume=True, **WHEN).draft.open_questions
    assert "lacks 2 of its 3 riders" in question.text
    upload(league, sheet, answers={question.key: "add"}, **WHEN)
    assert sorted(Result.objects.values_list("seconds", flat=True)) == [180, 205, 240]


def test_publish_later_games_of_a_night_can_keep_the_earlier_ones():
    league = make_league("games")
    sheet = "Date,Match,Player,Score\n2025-05-01,{0},Ada,1\n2025-05-01,{0},Ben,2"
    upload(league, sheet.format("Game 1"))
    (question,) = plan(league, sheet.format("Game 2"), assume=True).draft.open_questions
    upload(league, sheet.format("Game 2"), answers={question.key: "add"})
    assert [contest.name for contest in Contest.objects.all()] == ["Game 1", "Game 2"]
