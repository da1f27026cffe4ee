import datetime as dt

import pytest

from league.writing import edits
from league.writing.seasons import start_season
from tests.support.leagues import make_league, upload

pytestmark = pytest.mark.django_db


def sheet(pairs, competition=""):
    rows = [
        f"2025-09-{day:02},Team {home},Team {away},1-0,{competition}"
        for day, (home, away) in enumerate(pairs.split(), 1)
    ]
    return "\n".join(["Date,Home,Away,Score,Competition", *rows])


@pytest.mark.parametrize("season_exists", [False, True])
@pytest.mark.parametrize(
    ("text", "promotion"),
    [
        (sheet("AB CD EF GH AC EG AE"), False),
        (sheet("AB", "County Cup"), False),
        (sheet("AB", "World Cup qualification"), False),
        (sheet("AB CD EF GH AC EG"), True),
        (sheet("AB CD AC BD AD BC"), True),
    ],
)
def test_first_upload_turns_promotion_off_unless_it_may_be_a_league(text, promotion, season_exists):
    league = make_league("football")
    if season_exists:
        start_season(league, name="2025-26", starts=dt.date(2025, 8, 1), ends=dt.date(2026, 6, 1))
    upload(league, text)
    assert league.seasons.get().rules.get("promotion", True) == promotion


def test_later_cup_tie_leaves_promotion_alone():
    league = make_league("football")
    upload(league, sheet("AB"))
    upload(league, sheet("CD", "County Cup"))
    assert league.seasons.get().rules == {}


@pytest.mark.parametrize(
    ("method", "rules"),
    [("football-elo", {"promotion": False}), ("form", {"promotion": False}), ("weng-lin", {})],
)
def test_first_cup_turns_promotion_off_in_each_method_that_has_it(method, rules):
    league = make_league("football")
    season = start_season(league, name="2025-26", starts=dt.date(2025, 8, 1), ends=dt.date(2026, 6, 1))
    season.method = method
    edits.save(league, season)
    upload(league, sheet("AB", "County Cup"))
    assert league.seasons.get().rules == rules
