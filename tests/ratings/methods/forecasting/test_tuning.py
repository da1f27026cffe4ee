from dataclasses import replace

import pytest

from ratings.methods import get_method
from ratings.methods.forecasting.tuning import tunable, tune
from tests.ratings.methods.forecasting.leagues import FIRST_DAY, invented, season


def football(overrides, names=("k",), contests=None, **options):
    contests = contests or invented("match", **options)[0]
    return tune(get_method("football-elo", "match", overrides), [season(contests, 12)], names)


def test_wild_k_is_brought_down_and_gains_on_unseen_matches():
    tuning = football({"k": 150})
    assert tuning.settings["k"] < 40
    assert tuning.error_tuned == pytest.approx(min(error for _, error in tuning.curve))
    assert (tuning.trial.from_day, tuning.trial.contests) == (FIRST_DAY + 7 * 40, 120)
    assert tuning.trial.gain > 0.1


@pytest.mark.parametrize(("home", "start", "low", "high"), [(0.0, 75, 0, 25), (0.3, 0, 100, 200)])
def test_home_advantage_is_found(home, start, low, high):
    tuning = football({"home_advantage": start}, ("k", "home_advantage"), rounds=200, home=home)
    assert low <= tuning.settings["home_advantage"] <= high


def test_d_is_fitted_only_without_k():
    assert football({"k": 150}, ("k", "d")).settings["d"] == 400
    assert football({"k": 150}, ("d",)).settings["d"] > 800


def test_trial_is_fitted_without_the_later_results():
    contests = invented("match")[0]
    changed = contests[:240] + [replace(each, scores=each.scores[::-1]) for each in contests[240:]]
    real, other = (football({}, contests=each) for each in (contests, changed))
    assert real.trial.settings == other.trial.settings
    assert real.settings != other.settings


def test_cap_above_every_field_stays_and_progress_runs_to_its_end():
    contests, truth = invented("race", riders=6)
    calls = []
    method = get_method("speed-elo", "race", {"field_cap": 1000})
    tuning = tune(method, [season(contests, len(truth))], ("field_cap",), lambda *call: calls.append(call))
    assert tuning.settings == {"field_cap": 1000}
    assert calls == [(done, len(calls) - 1) for done in range(len(calls))]


def test_tunable_settings_follow_the_method():
    assert tunable(get_method("speed-elo", "race")) == ["k", "d", "field_cap"]
    assert tunable(get_method("speed-elo", "race", {"field_cap": None})) == ["k", "d"]
    assert tunable(get_method("form", "race")) == []


@pytest.mark.parametrize(
    ("key", "names", "events", "cause"),
    [
        ("form", ("k",), 9, "Form has no K"),
        ("speed-elo", ("home_advantage",), 9, "Choose what to tune from: k, d, field_cap"),
        ("speed-elo", ("k",), 3, "at least 4 different days"),
    ],
)
def test_tune_refuses_with_the_cause(key, names, events, cause):
    with pytest.raises(ValueError, match=cause):
        tune(get_method(key, "race"), [season(invented("race", events=events)[0], 30)], names)
