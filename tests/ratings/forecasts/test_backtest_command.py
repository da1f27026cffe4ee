import csv
import io
import math

import pytest
from django.core.management import CommandError, call_command

from league.models import Result
from ratings.methods import methods_for
from tests.support.desk import SHEETS, small_league
from tests.support.forecasting import SEASON_SO_FAR, steady_league
from tests.support.leagues import make_league, race, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db


def run(*arguments, slug="hills"):
    printed = io.StringIO()
    call_command("backtest", "--league", slug, *arguments, stdout=printed)
    return list(csv.DictReader(printed.getvalue().splitlines()))


def names(*arguments):
    return [row["name"] for row in run("--forecasts", *arguments)]


def test_scores_have_a_row_for_each_suitable_method():
    steady_league(weeks=3)
    rows = run()
    assert [row["method"] for row in rows] == ["speed-elo", "weng-lin", "form"]
    # Four riders make six pairs, in the two races after their first, and always finish in one order.
    assert {(row["contests"], row["pairs"], float(row["wrong_order"])) for row in rows} == {("3", "12", 0)}
    assert [row["method"] for row in run("--method", "form")] == ["form"]


def test_scores_of_even_chances_are_those_of_guessing():
    small_league("debating")
    (row,) = run("--method", "debate-elo")
    assert float(row["log_loss"]) == pytest.approx(math.log(2), abs=1e-6)
    assert (row["wrong_order"], row["squared_error"], row["ranked_probability"]) == ("0.5", "0.25", "")


def test_forecasts_use_the_seasons_own_method_and_settings():
    league = small_league("football")
    amend(league, league.seasons.get(), rules={"home_advantage": 40})
    rows = run("--forecasts")
    assert ",".join(rows[0]) == "date,event,round,contest,name,strength,p_win,p_draw,seconds"
    assert [(row["date"], row["name"], float(row["strength"])) for row in rows[:2]] == [
        ("2024-08-17", "Alder Town", 1540),
        ("2024-08-17", "Birch United", 1500),
    ]
    assert sum(float(row["p_win"]) for row in rows[:2]) + float(rows[0]["p_draw"]) == pytest.approx(1)
    assert len(rows) == 6  # the fixture has no result


def test_forecasts_give_times_once_a_course_is_known():
    steady_league()
    rows = run("--forecasts", "--method", "form")
    assert [row["seconds"] for row in rows[:4]] == [""] * 4
    assert [float(row["seconds"]) for row in rows[-4:]] == pytest.approx([1200, 1320, 1500, 1800], rel=0.01)


def test_a_side_is_named_by_its_team_or_else_its_members():
    league = small_league("games")
    assert names() == ["Red", "Blue"]
    amend(league, Result.objects.get(competitor__name="Ada Finch"), team="")
    assert names() == ["Ada Finch & Ben Rook", "Blue"]


def test_a_hidden_member_takes_the_teams_name_with_them():
    league = small_league("games")
    amend(league, league.competitors.get(name="Dev Heron"), hidden=True)
    assert names() == ["Red", "Cleo Swift & Anonymous"]


def test_a_name_like_a_formula_stays_text():
    league = small_league()
    amend(league, league.competitors.get(name="Ada Finch"), name="=Ada")
    assert names()[0] == "'=Ada"


def three_events(sport):
    if sport == "hill-climb":
        return steady_league(weeks=3)
    league = make_league(sport)
    if sport == "football":
        upload(league, SEASON_SO_FAR)
    else:
        day = SHEETS[sport].splitlines()[1][:10]
        for month in "06", "07", "08":
            upload(league, SHEETS[sport].replace(day, f"2025-{month}-01"))
    return league


@pytest.mark.parametrize(
    ("sport", "upset"),
    [
        ("hill-climb", {"seconds": 1900}),
        ("debating", {"place": 4}),
        ("football", {"score": 9}),
        ("games", {"score": 0}),
    ],
)
def test_changing_a_result_changes_only_later_forecasts(sport, upset):
    league = three_events(sport)
    keys = [method.key for method in methods_for(league.preset.shape)]
    before = {key: run("--forecasts", "--method", key) for key in keys}
    second = league.events.all()[1]
    amend(league, Result.objects.filter(contest__event=second).in_playing_order().first(), **upset)
    for key in keys:
        rows = run("--forecasts", "--method", key)
        so_far = sum(row["date"] <= str(second.date) for row in rows)
        assert so_far >= 4
        assert rows[:so_far] == before[key][:so_far]
        assert rows[so_far:] != before[key][so_far:]


@pytest.mark.parametrize("sport", ["hill-climb", "debating", "football", "games"])
def test_a_league_with_no_results_has_no_scores(sport):
    league = make_league(sport)
    assert run("--forecasts") == []
    assert {row["log_loss"] for row in run()} == {""}
    upload(league, SHEETS[sport]) if sport in SHEETS else race(league, "2025-05-06", "Ada Finch,3:00")
    for event in league.events.all():
        amend(league, event, cancelled=True)
    assert {row["contests"] for row in run()} == {"0"}
    assert run("--forecasts", "--method", "form") == []


def test_an_unsuitable_method_is_refused_with_the_choices():
    small_league()
    with pytest.raises(CommandError, match="Choose from: speed-elo, weng-lin, form"):
        run("--method", "football-elo")
