"""The hand-over between seasons, from the upload to the stored ratings."""

import datetime as dt
from itertools import combinations

import pytest

from league.writing.seasons import start_season
from tests.support.leagues import make_league, ratings_of, standings, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db

# In the order in which they finish: each beats all that follow it.
TEAMS = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir"]
STAYING = TEAMS[:4]
HEADER = "Date,Home,Away,Score"


def home_gain(home, away, *, k=15, advantage=75):
    return k * (1 - 1 / (1 + 10 ** ((away - home - advantage) / 400)))


def home_wins(ratings, pairs):
    ratings = dict(ratings)
    for home, away in pairs:
        gain = home_gain(ratings[home], ratings[away])
        ratings[home] += gain
        ratings[away] -= gain
    return ratings


def play(league, year, pairs):
    first = dt.date(year, 9, 1)
    rows = [f"{first + dt.timedelta(n)},{home},{away},1-0" for n, (home, away) in enumerate(pairs)]
    upload(league, "\n".join([HEADER, *rows]))


def listed(league):
    return {row.name: row.rating for row in standings(league, "2025-26")}


def start_next(league, **teams):
    start_season(league, name="2025-26", starts=dt.date(2025, 8, 1), ends=dt.date(2026, 6, 30), **teams)


FINAL = home_wins(dict.fromkeys(TEAMS, 1500), combinations(TEAMS, 2))
KEPT = {team: FINAL[team] for team in STAYING}


@pytest.fixture
def league():
    league = make_league("football", "trees")
    play(league, 2024, combinations(TEAMS, 2))
    return league


def test_promotion_in_order_takes_the_relegated_ratings_in_order(league):
    start_next(league, promoted=["Yew", "Willow"])
    opening = KEPT | {"Yew": FINAL["Elm"], "Willow": FINAL["Fir"]}
    assert listed(league) == pytest.approx(opening)
    pairs = list(combinations(opening, 2))
    play(league, 2025, pairs)
    assert listed(league) == pytest.approx(home_wins(opening, pairs))


def test_promotion_without_an_order_takes_the_mean(league):
    opening = KEPT | dict.fromkeys(["Yew", "Willow"], (FINAL["Elm"] + FINAL["Fir"]) / 2)
    pairs = list(combinations(opening, 2))
    play(league, 2025, pairs)
    assert listed(league) == pytest.approx(home_wins(opening, pairs))
    assert sum(listed(league).values()) == pytest.approx(6 * 1500)


def test_promotion_replaces_the_teams_named_as_relegated(league):
    start_next(league, promoted=["Yew"], relegated=[league.competitors.get(name="Birch")])
    expected = {"Yew" if team == "Birch" else team: rating for team, rating in FINAL.items()}
    assert listed(league) == pytest.approx(expected)


def test_first_matches_relegate_no_one_yet_to_play(league):
    play(league, 2025, [("Alder", "Birch")])
    assert listed(league) == pytest.approx(home_wins(FINAL, [("Alder", "Birch")]))


def test_first_match_of_a_newcomer_replaces_only_the_bottom_team(league):
    play(league, 2025, [("Alder", "Yew")])
    opening = KEPT | {"Elm": FINAL["Elm"], "Yew": FINAL["Fir"]}
    assert listed(league) == pytest.approx(home_wins(opening, [("Alder", "Yew")]))


def test_neutral_ground_gives_no_home_advantage():
    league = make_league("football", "trees")
    upload(league, f"{HEADER},Neutral\n2025-09-06,Alder,Birch,1-0,yes\n2025-09-06,Cedar,Damson,1-0,no")
    at_home = 15 * (1 - 0.606288)
    assert ratings_of(league) == pytest.approx(
        {"Alder": 1507.5, "Birch": 1492.5, "Cedar": 1500 + at_home, "Damson": 1500 - at_home}, abs=1e-4
    )


def test_matches_with_a_kind_keep_absent_teams_into_the_next_season():
    league, header = make_league("football", "nations"), f"{HEADER},Kind,Neutral"
    upload(league, f"{header}\n2024-06-01,Alder,Birch,1-0,friendly,yes")
    pairs = combinations(["Cedar", "Damson", "Elm", "Fir", "Yew"], 2)
    rows = [f"2025-06-{n},{home},{away},0-0,qualifier,yes" for n, (home, away) in enumerate(pairs, 10)]
    upload(league, "\n".join([header, *rows]))
    assert [season.rules for season in league.seasons.all()] == [{"promotion": False}] * 2
    table = {row.name: row.rating for row in standings(league, "2025")}
    assert table == dict.fromkeys([*TEAMS, "Yew"], 1500) | {"Alder": 1510, "Birch": 1490}


def test_a_friendly_among_league_matches_leaves_promotion_on():
    league = make_league("football", "trees")
    upload(league, f"{HEADER},Kind\n2024-08-03,Alder,Birch,1-0,friendly\n2024-08-10,Birch,Alder,1-0,")
    upload(league, f"{HEADER},Kind\n2025-08-02,Alder,Birch,1-0,friendly")
    assert [season.rules for season in league.seasons.all()] == [{}, {}]


@pytest.mark.parametrize("method", ["football-elo", "form"])
def test_relegated_teams_leave_when_a_season_is_uploaded_match_by_match(league, method):
    amend(league, league.seasons.get(), method=method)
    start_next(league)
    for day, (home, away) in enumerate(combinations([*STAYING, "Yew", "Willow"], 2), 1):
        upload(league, f"{HEADER}\n2025-09-{day:02},{home},{away},1-0")
    assert league.seasons.last().method == method
    assert listed(league).keys() == {*STAYING, "Yew", "Willow"}
