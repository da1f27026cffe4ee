"""The figures in docs/forecasts.md."""

from dataclasses import replace

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.forecasting.backtest import backtest
from ratings.methods.forecasting.scores import score
from ratings.methods.forecasting.tuning import tune
from tests.ratings.methods import real

# Bet365's odds begin with the tenth season.
WITH_ODDS = slice(9, None)


def races_as_filed(path):
    """With only what the file says: no climb flags, and distances where it has them."""
    miles = {real.day_of(row["Date"]): row.get("Distance", "nan").split()[0] for row in real.read(path)}
    for season in real.load_races(path).seasons:
        contests = season.contests
        metres = np.array([1609.344 * float(miles[day]) for day in contests.day])
        yield replace(season, contests=replace(contests, metres=metres, climb=np.zeros(len(contests), bool)))


def scores(key, shape, seasons, counted=slice(None)):
    return score(list(backtest(get_method(key, shape), list(seasons)))[counted])


@pytest.fixture(scope="module")
def premier_league(real_data):
    return real.load_football(sorted(real_data.glob("football/premier-league/*.csv"))).seasons


def test_races_are_ordered_well_and_ranges_hold_four_in_five(real_data):
    files = [scores("form", "race", races_as_filed(path)) for path in real_data.glob("races/*.csv")]
    assert len(files) == 4
    assert np.mean([each.wrong_order for each in files]) <= 0.091
    assert [0.75 <= each.in_range <= 0.85 for each in files if each.timed] == [True, True]


def test_debates_are_forecast_better_than_by_elo(real_data):
    seasons = real.load_debates(real_data / "debating/bp-circuit.csv").seasons
    assert scores("debate-elo", "room", seasons).log_loss == pytest.approx(0.669, abs=0.0005)
    assert scores("form", "room", seasons).log_loss <= 0.650


def test_games_are_forecast_better_than_by_openskill(real_data):
    seasons = real.load_games(real_data / "games/halo2-teams.csv").seasons
    assert scores("weng-lin", "game", seasons).log_loss == pytest.approx(0.678, abs=0.0005)
    assert scores("form", "game", seasons).log_loss <= 0.650


def test_football_is_forecast_better_than_by_elo(premier_league):
    elo, form = (scores(key, "match", premier_league, WITH_ODDS) for key in ("football-elo", "form"))
    assert form.contests == 9089
    assert elo.ranked_probability == pytest.approx(0.1985, abs=0.0002)
    assert form.ranked_probability <= 0.1974


@pytest.mark.parametrize(("goal_scaling", "k"), [(True, 11.1), (False, 15.9)])
def test_tuning_finds_the_premier_leagues_k(premier_league, goal_scaling, k):
    method = get_method("football-elo", "match", {"goal_scaling": goal_scaling})
    assert tune(method, premier_league[1:]).settings["k"] == pytest.approx(k, abs=0.3)
