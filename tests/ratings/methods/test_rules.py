import json
import subprocess
import sys
from dataclasses import asdict, fields
from pathlib import Path

import pytest

from ratings.methods import get_method, method_class, methods_for
from ratings.methods.debate_elo import DebateElo
from ratings.methods.football_elo import FootballElo
from ratings.methods.speed_elo import SpeedElo
from ratings.methods.weng_lin import WengLin

ROOT = Path(__file__).parents[3]
each_method = pytest.mark.parametrize("method", [SpeedElo, DebateElo, FootballElo, WengLin])


@pytest.mark.parametrize(
    ("shape", "elo"), [("race", SpeedElo), ("room", DebateElo), ("match", FootballElo), ("game", DebateElo)]
)
def test_registry_offers_an_elo_and_weng_lin_for_every_shape(shape, elo):
    assert {elo, WengLin} <= set(methods_for(shape))
    assert method_class(elo.key, shape) is elo


def test_registry_refuses_a_method_of_another_shape():
    with pytest.raises(ValueError, match=r"“speed-elo” cannot rate a match\. Choose from: football-elo"):
        get_method("speed-elo", "match")


@pytest.mark.parametrize(
    ("method", "overrides", "sentence"),
    [
        (SpeedElo, {"k": 0}, "K must be at least 0.001."),
        (SpeedElo, {"k": None}, "K must be a number."),
        (SpeedElo, {"k": "3"}, "K must be a number."),
        (SpeedElo, {"k": True}, "K must be a number."),
        (SpeedElo, {"d": float("nan")}, "D must be a number."),
        (SpeedElo, {"d": 10**400}, "D must be at most 100,000."),
        (SpeedElo, {"field_cap": 0}, "Field cap must be at least 1."),
        (SpeedElo, {"field_cap": "none"}, "Field cap must be a number."),
        (SpeedElo, {"kay": 3}, "Speed Elo has no setting called kay."),
        (DebateElo, {"team_mean": ["x"]}, "Team rating must be one of: arithmetic, geometric, quadratic."),
        (DebateElo, {"top_band": 1000}, "The top band cannot start below the middle band."),
        (FootballElo, {"promotion": "no"}, "Promotion and relegation must be on or off."),
        (FootballElo, {"regression": 1.5}, "Regression to the mean must be at most 1."),
        (WengLin, {"mu": 1500}, "The starting skill can be at most 20 times the luck (beta)."),
    ],
)
def test_rules_refuse_a_bad_value_in_a_sentence(method, overrides, sentence):
    with pytest.raises(ValueError) as refusal:
        method(overrides)
    assert str(refusal.value) == sentence


@each_method
def test_rules_survive_json(method):
    rules = method().rules
    assert method(json.loads(json.dumps(asdict(rules)))).rules == rules


@each_method
def test_every_setting_has_help_and_is_documented(method):
    manual = (ROOT / "docs/rating-methods.md").read_text()
    for setting in fields(method.rules_class):
        assert setting.metadata["help"]
        assert f"`{setting.name}`" in manual


@pytest.mark.parametrize(
    ("method", "overrides", "phrase"),
    [
        (SpeedElo, {"k": 1.6}, "more than 43 finishers"),
        (SpeedElo, {"field_cap": None}, "no field cap"),
        (DebateElo, {"out_round_k": 48}, "In out-rounds, K is 48."),
        (DebateElo, {"k_schedule": "experience"}, "500 / n"),
        (DebateElo, {"k_schedule": "bands"}, "32 below 1600, 24 up to 2000, and 16 above"),
        (FootballElo, {"home_advantage": 50}, "counts as 50 points"),
        (FootballElo, {"regression": 0.25}, "25% of the way"),
        (FootballElo, {"promotion": False}, "misses a season keeps its rating"),
        (WengLin, {"mu": 30}, "starts at 30"),
    ],
)
def test_describe_follows_the_settings(method, overrides, phrase):
    assert phrase in " ".join(method(overrides).describe())
    assert phrase not in " ".join(method().describe())


def test_importing_the_methods_loads_no_heavy_library():
    code = "import sys, ratings.methods; print({'openskill', 'django'} & set(sys.modules))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert loaded.stdout.strip() == "set()"
