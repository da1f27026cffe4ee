"""Every method against final ratings from an independent implementation."""

import pytest

from ratings.methods import get_method
from tests.ratings.methods.real import load_debates, load_football, load_games, load_races, play, read


def assert_matches(expected_file, league, values, column="rating", listed=None):
    expected = {row["name"]: float(row[column]) for row in read(expected_file)}
    found = {name: values[index] for name, index in league.names.items() if listed is None or listed[index]}
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["time-trials-2025.csv", "hill-climbs-2013.csv", "hill-climbs-2014.csv"])
def test_speed_elo_on_real_seasons(real_data, name):
    league = load_races(real_data / "races" / name)
    state, _ = play(get_method("speed-elo", "race"), league.seasons)
    assert_matches(real_data / "expected" / name, league, state["rating"])
    assert_matches(real_data / "expected" / name, league, state["played"], "events")


def test_speed_elo_uncapped_on_a_real_season(real_data):
    league = load_races(real_data / "races/time-trials-2025.csv")
    state, _ = play(get_method("speed-elo", "race", {"field_cap": None}), league.seasons)
    assert_matches(real_data / "expected/time-trials-2025.csv", league, state["rating"], "rating_uncapped")


@pytest.mark.parametrize("name", ["wudc-2021.csv", "bp-circuit.csv"])
def test_debate_elo_on_real_tournaments(real_data, name):
    league = load_debates(real_data / "debating" / name)
    state, _ = play(get_method("debate-elo", "room"), league.seasons)
    assert_matches(real_data / "expected" / name, league, state["rating"])


@pytest.mark.parametrize(("files", "name"), [("*2011-12.csv", "2011-12"), ("*.csv", "all")])
def test_football_elo_on_the_premier_league(real_data, files, name):
    league = load_football(sorted((real_data / "football/premier-league").glob(files)))
    method = get_method("football-elo", "match")
    state, _ = play(method, league.seasons)
    expected = real_data / f"expected/premier-league-{name}.csv"
    assert_matches(expected, league, state["rating"], listed=method.present(state))


def test_weng_lin_on_real_team_games(real_data):
    league = load_games(real_data / "games/halo2-teams.csv")
    method = get_method("weng-lin", "game")
    state, _ = play(method, league.seasons)
    for column, values in {
        "mu": state["mu"],
        "sigma": state["sigma"],
        "rating": method.ratings(state),
    }.items():
        assert_matches(real_data / "expected/halo2-teams.csv", league, values, column)
