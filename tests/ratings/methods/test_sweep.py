from dataclasses import replace

import numpy as np
import pytest

from ratings.methods import get_method
from ratings.methods.arrays import Roster
from ratings.methods.build import Contest, build_contests
from ratings.methods.debate_elo import DebateElo
from ratings.methods.football_elo import FootballElo
from ratings.methods.sweep import pair_counts, sweep
from tests.ratings.methods.plain import random_league
from tests.ratings.methods.real import load_football

# Champions first and play-off winners last, from 1994-95 on.
PROMOTED = """
Crystal Palace, Nott'm Forest, Leicester; Middlesbrough, Bolton; Sunderland, Derby, Leicester;
Bolton, Barnsley, Crystal Palace; Nott'm Forest, Middlesbrough, Charlton; Sunderland, Bradford, Watford;
Charlton, Man City, Ipswich; Fulham, Blackburn, Bolton; Man City, West Brom, Birmingham;
Portsmouth, Leicester, Wolves; Norwich, West Brom, Crystal Palace; Sunderland, Wigan, West Ham;
Reading, Sheffield United, Watford; Sunderland, Birmingham, Derby; West Brom, Stoke, Hull;
Wolves, Birmingham, Burnley; Newcastle, West Brom, Blackpool; QPR, Norwich, Swansea;
Reading, Southampton, West Ham; Cardiff, Hull, Crystal Palace; Leicester, Burnley, QPR;
Bournemouth, Watford, Norwich; Burnley, Middlesbrough, Hull; Newcastle, Brighton, Huddersfield;
Wolves, Cardiff, Fulham; Norwich, Sheffield United, Aston Villa; Leeds, West Brom, Fulham;
Norwich, Watford, Brentford; Fulham, Bournemouth, Nott'm Forest; Burnley, Sheffield United, Luton;
Leicester, Ipswich, Southampton; Leeds, Burnley, Sunderland
"""


@pytest.mark.parametrize(
    ("key", "shape", "own", "settings"),
    [
        ("speed-elo", "race", {"d": 10}, [{"k": 8}, {"field_cap": None, "k": 8}, {"d": 60, "field_cap": 3}]),
        ("debate-elo", "room", {"k_schedule": "bands", "middle_band": 1510}, [{"k": 9}, {"out_round_k": 70}]),
        ("football-elo", "match", {"regression": 0.2}, [{"k": 40}, {"home_advantage": 0, "d": 200}]),
    ],
)
def test_sweep_equals_each_setting_alone(key, shape, own, settings):
    seasons = [Roster(size, build_contests(random_league(shape, size, size=size))) for size in (20, 16, 18)]
    seasons = [replace(season, size=20) for season in seasons]
    alone = [sweep(get_method(key, shape, own | setting), seasons, [{}])[0] for setting in settings]
    together = sweep(get_method(key, shape, own), seasons, settings)
    np.testing.assert_allclose(together, alone, atol=1e-12)
    assert np.nansum(together[0]) != np.nansum(together[1])


def test_sweep_refuses_a_setting_it_cannot_vary():
    with pytest.raises(ValueError, match="not regression"):
        sweep(FootballElo(), [], [{"regression": 0.5}])


def test_pair_counts_leave_out_ties_that_are_not_compared():
    rooms = build_contests(
        [Contest(range(4), places) for places in ([1, 2, 3, 4], [1, 1, 3, 3], [1, 2, 2, 2])]
    )
    assert pair_counts(DebateElo(), rooms).tolist() == [6, 4, 3]


def test_premier_league_error_and_best_k(real_data):
    league = load_football(sorted((real_data / "football/premier-league").glob("*.csv")))
    orders = [[league.names[name.strip()] for name in order.split(",")] for order in PROMOTED.split(";")]
    first, *later = league.seasons
    seasons = [
        first,
        *(replace(season, promoted=np.array(order)) for season, order in zip(later, orders, strict=True)),
    ]
    ks = (np.arange(80, 200) / 10).tolist()

    def errors(**overrides):
        return sweep(FootballElo(overrides), seasons, [{"k": k} for k in ks])[:, len(first.contests) :].mean(
            axis=1
        )

    assert errors()[ks.index(15)] == pytest.approx(0.15498, abs=5e-6)
    assert ks[errors().argmin()] == 11.1
    assert ks[errors(goal_scaling=False).argmin()] == 15.9
