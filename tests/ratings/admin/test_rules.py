import pytest

from league.admin.desk import desk_url, edit_url
from league.sports import SPORTS
from league.writing.journal import recording
from ratings.engine.recompute import recompute
from ratings.engine.replay import season_method
from ratings.methods import methods_for
from tests.support.desk import form_values, result_of, signed_in, small_league, submit, text_of
from tests.support.leagues import race, ratings_of


@pytest.fixture
def organiser(db):
    return signed_in()


@pytest.fixture
def league(organiser):
    return small_league(user=organiser.user)


def season_url(league, name="season_rules"):
    return desk_url(league, name, league.seasons.last().pk)


def test_rules_left_open_do_not_silently_overrule_a_later_edit(organiser, league):
    stale = form_values(organiser.get(season_url(league)))
    submit(organiser, season_url(league), k=4)
    assert "changed since you opened it" in text_of(organiser.post(season_url(league), stale))
    assert league.seasons.get().rules == {"k": 4}


@pytest.mark.parametrize("sport", SPORTS)
def test_every_suitable_method_can_be_chosen_and_stores_no_defaults(organiser, sport):
    league = small_league(sport, user=organiser.user)
    methods = methods_for(league.preset.shape)
    assert "weng-lin" in [method.key for method in methods]
    for method in methods:
        submit(organiser, f"{season_url(league)}?method={method.key}")
        assert list(league.seasons.values_list("method", "rules")) == [(method.key, {})]
        assert ratings_of(league)


def test_novice_line_is_not_carried_to_another_methods_scale(organiser):
    league = small_league("debating", user=organiser.user)
    for method, line in (("weng-lin", None), ("debate-elo", 1500)):
        submit(organiser, f"{season_url(league)}?method={method}")
        assert league.seasons.get().novice_below == line


def test_unsuitable_method_is_not_offered(organiser, league):
    assert organiser.post(f"{season_url(league)}?method=football-elo").status_code == 404


def test_new_k_is_stored_alone_and_re_rates(organiser, league):
    submit(organiser, season_url(league), k="6.4")
    assert league.seasons.get().rules == {"k": 6.4}
    assert ratings_of(league)["Ada Finch"] == pytest.approx(100 + 2 * 0.312782, abs=1e-5)


@pytest.mark.parametrize(
    ("first", "cap"), [({}, 11), ({"field_cap": 22}, 22), ({"no_field_cap": "on"}, None)]
)
def test_field_cap_follows_k_unless_set_or_cleared(organiser, league, first, cap):
    submit(organiser, season_url(league), first)
    submit(organiser, season_url(league), k="6.4")
    assert season_method(league.seasons.get()).rules.field_cap == cap


@pytest.mark.parametrize("k", ["0", "-1", "nan", "inf", "fast"])
def test_bad_setting_is_refused(organiser, league, k):
    assert "k" in submit(organiser, season_url(league), k=k).context["form"].errors
    assert league.seasons.get().rules == {}


def test_cleared_cap_warns_once_a_field_diverges(organiser, league):
    submit(organiser, season_url(league), no_field_cap="on")
    recompute(league.pk)
    assert "field cap is cleared" not in text_of(organiser.get(desk_url(league)))
    race(
        league,
        "2025-05-13",
        *(f"Rider {a * 4} {b * 4},3:{10 + i}" for a in "bcdfg" for i, b in enumerate("hjklmnpqr")),
    )
    for address in desk_url(league), season_url(league):
        assert "field cap is cleared, and an event has 45 finishers" in text_of(organiser.get(address))


def test_closing_records_the_champions_it_showed_and_locks_the_rules(organiser, league):
    submit(organiser, edit_url(league.seasons.get()), min_events=1)
    recompute(league.pk)
    shown = text_of(organiser.get(season_url(league, "close_season")))
    assert "Club Open: vacant" in shown
    assert "Club Women: Ada Finch" in shown
    submit(organiser, season_url(league, "close_season"))
    assert league.seasons.get().champions.get(title="Club Women").competitor.name == "Ada Finch"
    assert "Season 2025 is closed" in text_of(submit(organiser, season_url(league), k=5))


def test_home_screen_says_when_ratings_are_stale(organiser, league):
    assert "Ratings are current" in text_of(organiser.get(desk_url(league)))
    submit(organiser, edit_url(result_of(league, "Ben Rook")), seconds="3:10")
    assert "out of date, since" in text_of(organiser.get(desk_url(league)))
    assert "Ratings are current" in text_of(organiser.post(desk_url(league, "rate_now"), follow=True))


def test_failed_recompute_is_shown_with_its_cause_and_can_be_mended(organiser, league):
    with recording(league, user=None, summary="Broke the rules") as change:
        change.update(league.seasons.all(), rules={"k": -1})
    assert "K must be at least" in text_of(organiser.post(desk_url(league, "rate_now"), follow=True))
    submit(organiser, season_url(league), k="3.2")
    assert "Ratings are current" in text_of(organiser.post(desk_url(league, "rate_now"), follow=True))
