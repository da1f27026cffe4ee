import pytest

from league.models import Result
from tests.support.leagues import make_league, race, upload
from tests.support.reading import amend


def why(visit, name, which=0):
    result = Result.objects.filter(competitor__name=name).in_playing_order()[which]
    return visit(f"/{result.competitor.league.slug}/results/{result.pk}/")


def test_why_splits_a_race_among_opponents(hills, visit):
    # 3.2 × (200/380 − 0.5) = 0.084 and 3.2 × (240/420 − 0.5) = 0.229.
    shown = why(visit, "Ada Finch")
    assert shown.columns("Points by", "Against", "Expected", "Actual", "Points") == [
        ("Ben Rook 3:20", "0.500", "0.526", "+0.084"),
        ("Cat Heron 4:00", "0.500", "0.571", "+0.229"),
    ]
    assert "Total +0.313" in shown.text
    assert "better than the ratings expected against 2 of 2 opponents" in shown.text
    assert "The most points came from Cat Heron" in shown.text


def test_why_names_the_time_that_would_have_held_the_rating(hills, visit):
    # Between equals, the two shares add up to 1 at the geometric mean: √(200 × 240) = 219.09 seconds.
    assert "3:39.1 would have kept the rating level, and Ada Finch took 3:00" in why(visit, "Ada Finch").text
    amend(hills, hills.competitors.get(name="Cat Heron"), left="opted-out")
    assert "would have kept" not in why(visit, "Ada Finch").text


def test_why_a_winner_lost_points(hills, visit):
    race(hills, "2025-05-20", "Ada Finch,3:00", "Dev Plover,3:01")
    story = why(visit, "Ada Finch", 2).section("In short")
    assert "the rating fell" in story
    assert "A winner can lose points" in story


def test_why_a_non_finisher_did_not_move(hills, visit):
    race(hills, "2025-05-20", "Ada Finch,DNF", "Ben Rook,3:00")
    assert "Did not finish: only finishers are rated" in why(visit, "Ada Finch", 2).text
    assert "no one to compare Ben Rook with" in why(visit, "Ben Rook", 2).text


def test_why_waits_for_ratings_rather_than_show_a_wrong_sum(hills, visit):
    amend(hills, Result.objects.get(seconds=200), seconds=170, rerate=False)
    shown = why(visit, "Ada Finch")
    assert "The ratings are being updated" in shown.text
    assert shown.table("Points by") == []


def test_why_counts_a_placeholder_as_a_newcomer(db, visit):
    sheet = (
        "Round,Room,Team,Speaker 1,Speaker 2,Place\n1,A,Owls,Ada Finch,Ben Rook,1\n1,A,Jays,Cat Heron,Swing,2"
    )
    upload(make_league("debating", "debates"), sheet, event="Spring Open", date="2025-03-01")
    assert why(visit, "Ada Finch").columns("Points by", "Expected", "Actual", "Points") == [
        ("0.500", "1.000", "+16.00")
    ]


def test_why_is_only_for_the_leagues_own_results(hills, visit):
    make_league(slug="other")
    visit(f"/other/results/{Result.objects.first().pk}/", status=404)


@pytest.mark.parametrize("method", ["speed-elo", "weng-lin", "form"])
def test_why_adds_up_under_every_method(hills, visit, method):
    amend(hills, hills.seasons.get(), method=method)
    shown = why(visit, "Ada Finch", 1)
    points = [float(each.replace("−", "-")) for (each,) in shown.columns("Points by", "Points")]
    total = shown.text.split("Total ")[1].split()[0]
    assert len(points) == 2
    assert sum(points) == pytest.approx(float(total.replace("−", "-")))


def test_why_withholds_a_team_named_after_someone_hidden(db, visit):
    league = make_league("debating", "debates")
    rooms = [
        "1,A,Owls,Ada Finch,Ben Rook,1\n1,A,Heron Plover,Cat Heron,Dev Plover,2",
        "2,A,Owls,Ada Finch,Ben Rook,1\n2,A,Heron Plover,Cat Heron,Eli Swift,2",
    ]
    upload(
        league,
        "\n".join(["Round,Room,Team,Speaker 1,Speaker 2,Place", *rooms]),
        event="Open",
        date="2025-03-01",
    )
    assert "Heron Plover" in why(visit, "Ada Finch", 1).text
    amend(league, league.competitors.get(name="Dev Plover"), hidden=True, rerate=False)
    assert "Plover" not in why(visit, "Ada Finch", 1).html


def test_why_names_home_advantage_except_on_neutral_ground(db, visit):
    rows = ["2025-03-01,Alder Town,Birch United,1,1,no", "2025-03-08,Alder Town,Birch United,1,1,yes"]
    upload(make_league("football"), "\n".join(["Date,Home,Away,Home score,Away score,Neutral", *rows]))
    assert "home team as 75 points stronger" in why(visit, "Alder Town").text
    assert "home team" not in why(visit, "Alder Town", 1).text
