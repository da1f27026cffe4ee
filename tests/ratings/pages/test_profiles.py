from league.models import Result
from league.writing.merging import merge
from ratings.engine.recompute import recompute
from tests.support.forecasting import still_running
from tests.support.leagues import race
from tests.support.reading import amend


def test_profile_shows_rating_rank_peak_and_results(hills, visit):
    shown = visit("/hills/profiles/ben-rook/")
    for fact in ("Rating 100.34 +0.28", "Rank 2nd of 4", "2 needs 3 more", "Peak 100.34 13 May 2025"):
        assert fact in shown.text
    assert shown.columns("Results of", "Event", "Result", "Change") == [
        ("Mill Lane", "1st of 3 · 3:10", "+0.28"),
        ("Quarry Bank", "2nd of 3 · 3:20", "+0.06"),
    ]
    assert shown.traces[0]["y"] == [100, 100.061, 100.34]
    assert shown.columns("Rating history", "Rating") == [("100.00",), ("100.06",), ("100.34",)]


def test_profile_leads_with_the_latest_result_and_title_hopes(hills, visit):
    still_running(hills)
    amend(hills, hills.seasons.get(), min_events=2)
    shown = visit("/hills/profiles/ben-rook/")
    assert "1st of 3 · 3:10 Mill Lane · 13 May 2025 +0.28" in shown.section("Latest result")
    assert "Club Open Leading" in shown.section("Title hopes")
    assert "would be 1st on this rating" in visit("/hills/profiles/cat-heron/").section("Title hopes")


def test_profile_opens_on_their_own_latest_season(hills, visit):
    race(hills, "2026-05-05", "Eli Swift,3:00", "Ada Finch,3:30")
    assert "Rank 2nd of 4 in 2025" in visit("/hills/profiles/ben-rook/").text
    assert "Rank 2nd of 2 in 2026" in visit("/hills/profiles/ada-finch/").text
    assert "Rank 1st of 4 in 2025" in visit("/hills/seasons/2025/profiles/ada-finch/").text


def test_profile_chart_follows_a_correction_once_it_is_rated(hills, visit):
    def after_first_race():
        return visit("/hills/profiles/ben-rook/").traces[0]["y"][1]

    assert after_first_race() == 100.061
    amend(hills, Result.objects.get(seconds=200), seconds=180, rerate=False)
    assert after_first_race() == 100.061
    recompute(hills.pk)
    # Level with Ada, and 3.2 × (240/420 − 0.5) = 0.229 from Cat.
    assert after_first_race() == 100.229


def test_profile_has_a_band_where_ratings_are_uncertain(hills, visit):
    amend(hills, hills.seasons.get(), method="weng-lin")
    low, high, line = visit("/hills/profiles/ben-rook/").traces
    # A newcomer is listed at 0, with a sigma of 25/3.
    assert (low["y"][0], line["y"][0], high["y"][0]) == (-8.333, 0, 8.333)


def test_profile_old_addresses_redirect_unless_hidden(hills, client):
    amend(hills, hills.competitors.get(name="Cat Heron"), name="Cat Egret")
    cat = hills.competitors.get(name="Cat Egret")
    merge(keep=cat, remove=hills.competitors.get(name="Dev Plover"))
    for old in ("cat-heron", "dev-plover"):
        assert client.get(f"/hills/profiles/{old}/")["Location"] == "/hills/profiles/cat-egret/"
    amend(hills, cat, hidden=True, rerate=False)
    for slug in ("cat-heron", "dev-plover", "cat-egret"):
        assert client.get(f"/hills/profiles/{slug}/").status_code == 404
