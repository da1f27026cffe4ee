import datetime as dt
import math
import re
from itertools import permutations

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Competitor, Result
from league.writing import edits
from ratings.engine.checkpoints import stored_checkpoint
from ratings.methods import methods_for
from ratings.pages.football.rounds import round_of
from tests.support.accessibility import check_accessible
from tests.support.leagues import make_league, ratings_of, upload
from tests.support.reading import amend

HEADER = "Date,Home,Away,Score"
RECORD = ("P", "W", "D", "L", "GF", "GA", "GD")
LINE = ("Pos", "Team", *RECORD, "Pts")
PATHS = ["", "table/", "matches/", "matches/?on=2024-09-11", "events/", "profiles/birch/"]


def lines(shown, caption="League table", headings=LINE):
    return [" ".join(row) for row in shown.columns(caption, *headings)]


def team(league, name):
    return league.competitors.get(name=name)


def chances(shown):
    rows = shown.columns("Fixtures", "Chances")
    return [[int(share) for share in re.findall(r"(\d+)%", cell)] for (cell,) in rows]


def test_table_counts_points_goals_and_form(visit, trees):
    shown = visit("/trees/table/")
    assert lines(shown) == [
        "1 Damson 2 1 1 0 2 1 +1 4",
        "2 Alder 2 1 0 1 2 1 +1 3",
        "3 Birch 2 1 0 1 3 3 0 3",
        "4 Cedar 2 0 1 1 2 4 −2 1",
    ]
    assert lines(shown, headings=["Form"]) == ["D W", "W L", "L W", "D L"]
    # Alder: +15 x 1.51 x (1 - 0.606288) = 8.918, and then -15 x 0.408 = -6.12.
    assert ("Alder", "1503") in shown.columns("Ratings", "Team", "Rating")


def test_table_shares_a_place_only_when_level_on_goals_too(visit, db):
    rows = ["2024-09-07,Cedar,Fir,1-0", "2024-09-07,Birch,Elm,1-0", "2024-09-07,Damson,Alder,2-1"]
    upload(make_league("football", "trees"), "\n".join([HEADER, *rows, "2024-09-14,Yew,Cedar,"]))
    assert lines(visit("/trees/table/"), headings=["Pos", "Team"]) == [
        *("1 Damson", "2 Birch", "2 Cedar", "4 Yew", "5 Alder", "6 Elm", "6 Fir")
    ]


def test_table_leaves_out_friendlies_and_cancelled_days(visit, trees):
    upload(trees, f"{HEADER},Kind\n2024-09-21,Cedar,Alder,9-0,friendly")
    amend(trees, trees.events.get(date="2024-09-11"), cancelled=True)
    shown = visit("/trees/table/")
    assert lines(shown, headings=["Team", "P", "Pts"]) == [
        "Alder 1 3",
        "Cedar 1 1",
        "Damson 1 1",
        "Birch 1 0",
    ]


@pytest.mark.parametrize(
    ("names", "caption", "teams"),
    [
        (["North", "North", "South", "South"], "South", ["Cedar", "Damson"]),
        (["Week 1", "Week 2", "Week 1", "Week 2"], "League table", ["Alder", "Birch", "Cedar", "Damson"]),
    ],
)
def test_table_for_each_division_but_not_each_round(visit, db, names, caption, teams):
    matches = ["07,Alder,Birch", "14,Birch,Alder", "07,Cedar,Damson", "14,Damson,Cedar"]
    rows = [f"2024-09-{match},1-1,{name}" for match, name in zip(matches, names, strict=True)]
    upload(make_league("football", "trees"), "\n".join([f"{HEADER},Competition", *rows]))
    assert lines(visit("/trees/table/?competition=South"), caption, ["Team"]) == teams


def test_table_takes_a_round_between_placeholders_for_a_round(visit, db):
    rows = ["07,Alder,Birch,1-0,Week 1", "14,Cedar,Damson,,Week 2", "21,Cedar,Damson,,Week 3"]
    upload(
        make_league("football", "trees"),
        "\n".join([f"{HEADER},Competition", *(f"2024-09-{r}" for r in rows)]),
    )
    Result.objects.filter(score=None).update(competitor=None)
    assert lines(visit("/trees/table/"), "League table", ["Team"]) == ["Alder", "Birch"]


def test_table_of_internationals_has_recent_records_and_no_points(visit, db):
    rows = ["2021-06-01,Alder,Birch,1-0,friendly,yes", "2024-06-01,Birch,Alder,0-0,friendly,yes"]
    upload(make_league("football", "nations"), "\n".join([f"{HEADER},Kind,Neutral", *rows]))
    shown = visit("/nations/table/")
    # 1510 and 1490, and then the draw moves 20 x 0.0288.
    assert lines(shown, "Ratings and recent form", ["Team", *RECORD, "Rating"]) == [
        *("Alder 1 0 1 0 0 0 0 1509", "Birch 1 0 1 0 0 0 0 1491")
    ]
    assert "Pts" not in shown.text
    assert lines(visit("/nations/profiles/alder/"), "Season by season", ["Pos", "P", "Pts"]) == [" 2 "]


def test_table_of_2011_12_is_the_real_one(visit, real_data):
    path = real_data / "football/premier-league/E0_2011-12.csv"
    call_command("import_results", path, league="top", sport="football", yes=True, verbosity=0)
    table = lines(visit("/top/table/"))
    assert table[:2] == ["1 Man City 38 28 5 5 93 29 +64 89", "2 Man United 38 28 5 5 89 33 +56 89"]
    assert table[17:] == [
        "18 Bolton 38 10 6 22 46 77 −31 36",
        "19 Blackburn 38 8 7 23 48 78 −30 31",
        "20 Wolves 38 5 10 23 40 82 −42 25",
    ]


@pytest.mark.parametrize(("day", "first", "last"), [(6, 6, 9), (9, 6, 9), (10, 10, 12), (12, 10, 12)])
def test_round_is_a_long_weekend_or_a_midweek(day, first, last):
    assert round_of(dt.date(2024, 9, day)) == (dt.date(2024, 9, first), dt.date(2024, 9, last))


def test_round_page_gathers_a_weekend(visit, trees):
    shown = visit("/trees/matches/?on=2024-09-06")
    assert shown.columns("Results", "Home", "Score", "Away") == [
        ("Alder 1509 +8.9", "2–0 7 Sep 2024", "Birch 1491 −8.9"),
        ("Cedar 1498 −1.6", "1–1 9 Sep 2024", "Damson 1502 +1.6"),
    ]
    assert "/trees/matches/?on=2024-09-11" in shown.links
    assert "3–1 neutral ground" in visit("/trees/matches/").text


@pytest.mark.parametrize("day", ["soon", "0001-01-01", "9999-12-31"])
def test_round_page_with_a_bad_date_says_so(visit, trees, day):
    assert 'id="id_on_error"' in visit(f"/trees/matches/?on={day}").html


def test_fixture_chances_come_from_the_fitted_model(visit, trees, fixture_day):
    rating = ratings_of(trees, "Next")
    slope, advantage, width = stored_checkpoint(trees.seasons.last()).state["draw_model"]

    def expected(home, away, at_home):
        lead = slope * (rating[home] - rating[away]) * math.log(10) / 400 + advantage * at_home
        win, defeat = 1 / (1 + math.exp(width - lead)), 1 / (1 + math.exp(width + lead))
        return [round(100 * share) for share in (win, 1 - win - defeat, defeat)]

    assert chances(visit(f"/trees/matches/?on={fixture_day}")) == [
        *(expected("Alder", "Cedar", 1), expected("Birch", "Damson", 0), expected("Elm", "Fir", 1))
    ]


def test_fixture_chances_in_a_new_league_favour_only_a_home_side(visit, db):
    rows = ["2024-09-07,Alder,Birch,,", "2024-09-07,Cedar,Damson,,yes"]
    upload(make_league("football", "trees"), "\n".join([f"{HEADER},Neutral", *rows]))
    at_home, neutral = chances(visit("/trees/matches/"))
    assert at_home[0] + at_home[1] / 2 == pytest.approx(60.6, abs=2)
    assert neutral[0] == neutral[2]
    assert 20 < neutral[1] < 35


def test_team_page_has_each_season_and_the_next_match(visit, trees, fixture_day):
    upload(trees, f"{HEADER}\n2025-09-06,Birch,Alder,4-0", season="2025-26")
    shown = visit("/trees/profiles/birch/")
    assert lines(shown, "Season by season", ["Season", "Pos", *RECORD, "Pts"]) == [
        *("2025-26 1 1 1 0 0 4 0 +4 3", "2024-25 3 2 1 0 1 3 3 0 3")
    ]
    record = shown.section("All-time record")
    assert "Played 3 won 2, drawn 0, lost 1" in record
    assert "Biggest win 4–0 v Alder" in record
    assert "Heaviest defeat 0–2 v Alder" in record
    assert lines(shown, "Results of", ["Result"]) == [
        *("W 4–0 v Alder (home)", "W 3–1 v Cedar (neutral)", "L 0–2 v Alder (away)")
    ]
    assert [away.split()[0] for away in lines(shown, "Next matches", ["Away"])] == ["Damson"]


@pytest.mark.parametrize("method", [method.key for method in methods_for("match")])
@pytest.mark.parametrize("rerate", [True, False])
def test_pages_under_every_method(visit, trees, fixture_day, method, rerate):
    for season in trees.seasons.all():
        amend(trees, season, method=method, rules={}, rerate=rerate)
    for path in PATHS:
        assert "Birch" in visit(f"/trees/{path}").text
    assert lines(visit("/trees/table/"))[0] == "1 Damson 2 1 1 0 2 1 +1 4"
    total = 100 if rerate or method == "football-elo" else 0
    assert list(map(sum, chances(visit("/trees/seasons/next/matches/?on=2999-01-01")))) == pytest.approx(
        [total] * 3, abs=1
    )


def test_pages_with_a_match_half_entered_or_abandoned(visit, trees):
    first, second = trees.events.get(date="2024-09-11").contests.all()
    edits.delete(trees, first.results.get(side=1))
    amend(trees, second.results.get(side=0), status="DQ")
    for path in PATHS:
        visit(f"/trees/{path}")
    assert lines(visit("/trees/matches/"), "Results", ["Home", "Score", "Away"]) == [
        *("Birch v neutral ground Unnamed", "Damson 1–0 DQ Alder")
    ]
    assert lines(visit("/trees/table/"), headings=["P"]) == ["1"] * 4


def test_pages_never_name_a_hidden_team(visit, trees, fixture_day):
    amend(trees, team(trees, "Alder"), hidden=True)
    for path in [*PATHS, f"matches/?on={fixture_day}", "who-would-win/"]:
        assert "alder" not in visit(f"/trees/{path}").html.lower(), path
    assert lines(visit("/trees/table/"))[1] == "2 Anonymous 2 1 0 1 2 1 +1 3"


def test_team_that_opted_out_has_no_place_rating_or_chances(visit, trees, fixture_day):
    amend(trees, team(trees, "Alder"), left=Competitor.Left.OPTED_OUT)
    assert lines(visit("/trees/table/"), headings=["Pos", "Team"]) == ["1 Damson", "2 Birch", "3 Cedar"]
    assert lines(visit("/trees/matches/?on=2024-09-07"), "Results", ["Home"])[0] == "Alder"
    assert chances(visit(f"/trees/matches/?on={fixture_day}"))[0] == []


def test_pages_of_an_empty_league_or_another_sport(visit, hills):
    make_league("football", "trees")
    assert "No table yet" in visit("/trees/table/").text
    assert "No matches yet" in visit("/trees/matches/").text
    visit("/hills/table/", 404)


def test_query_counts_do_not_grow_with_the_league(visit, db):
    def counts(slug, teams):
        league = make_league("football", slug)
        names = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Yew"][:teams]
        for date, score in [("2023-09-09", "1-0"), ("2024-09-11", "2-1"), ("2024-09-12", "")]:
            rows = [f"{date},{home},{away},{score}" for home, away in permutations(names, 2)]
            upload(league, "\n".join([HEADER, *rows]))
        for path in [*PATHS, "events/2024-09-11-matchday/"]:
            with CaptureQueriesContext(connection) as queries:
                visit(f"/{slug}/{path}")
            yield len(queries)

    assert list(counts("small", 3)) == list(counts("large", 7))


def test_pages_are_accessible_and_fit_a_phone(page, trees, fixture_day):
    amend(trees, team(trees, "Cedar"), name="Cedar" * 12)
    paths = ["", "table/", "matches/", f"matches/?on={fixture_day}", "profiles/birch/", "who-would-win/"]
    for path in paths:
        check_accessible(page, f"/trees/{path}")
