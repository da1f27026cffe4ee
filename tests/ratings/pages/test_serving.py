import datetime as dt
import gzip
import io
import re

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from PIL import Image

from league.models import Event, Logo, Result
from league.writing import edits
from tests.support.leagues import make_league, race
from tests.support.reading import amend

LISTS = [
    "",
    "leaderboard/",
    "champions/",
    "honours/",
    "events/",
    "title-race/",
    "how-ratings-work/",
    "compare/",
]
MARKUP = '<img src=x onerror="go()">%{x}{0}&amp;'


def addresses(league):
    """One of every kind of page."""
    ada = league.competitors.order_by("id").first()
    own = [
        *LISTS,
        f"events/{league.events.first().slug}/",
        f"profiles/{ada.slug}/",
        f"results/{ada.results.first().pk}/",
        "compare/?" + "&".join(f"who={who.slug}" for who in league.competitors.order_by("id")[:3]),
        "leaderboard/?on=2025-05-07&sort=name",
    ]
    return ["/", "/search/?q=e", *(f"/{league.slug}/{path}" for path in own)]


def test_cached_page_takes_one_query(hills, client, django_assert_num_queries):
    first = client.get("/hills/leaderboard/")
    with django_assert_num_queries(1):
        again = client.get("/hills/leaderboard/", headers={"accept-encoding": "gzip"})
    assert gzip.decompress(again.content) == first.content
    assert not again.cookies


def test_etag_holds_until_something_changes(hills, client):
    known = {"if-none-match": client.get("/hills/leaderboard/")["ETag"]}
    assert client.get("/hills/leaderboard/", headers=known).status_code == 304
    race(hills, "2025-05-20", "Ben Rook,3:00", "Ada Finch,4:00")
    assert client.get("/hills/leaderboard/", headers=known).status_code == 200


def test_cached_page_follows_the_calendar(hills, visit, monkeypatch):
    today = timezone.localdate()
    edits.save(hills, Event(league=hills, season=hills.seasons.get(), name="Long Drag", date=today))
    assert "Long Drag" in visit("/hills/").section("Coming up")
    monkeypatch.setattr(timezone, "localdate", lambda: today + dt.timedelta(days=1))
    assert "Coming up" not in visit("/hills/").text


def test_hiding_takes_effect_without_the_worker(hills, client):
    amend(hills, hills.seasons.get(), min_events=1)
    amend(hills, Result.objects.get(seconds=180), note="Paced by Ben Rook")
    pages = addresses(hills)
    assert sum(b"Rook" in client.get(url).content for url in pages) >= 10
    ben = hills.competitors.get(name="Ben Rook")
    amend(hills, ben, hidden=True, rerate=False)
    for url in pages:
        # A page may repeat the address that was asked for.
        if "ben-rook" not in url:
            assert b"rook" not in client.get(url).content.lower(), url
        assert b"Rook" not in client.get(url).content, url
    assert client.get(f"/hills/results/{ben.results.first().pk}/").status_code == 404


def test_notice_shows_only_while_ratings_lag(hills, visit):
    amend(hills, Result.objects.get(seconds=200), seconds=170, rerate=False)
    assert "Ratings are being updated" in visit("/hills/").text
    amend(hills, hills.seasons.get())
    assert "Ratings are being updated" not in visit("/hills/").text


@pytest.mark.parametrize("how", ["public_top", "opted_out"])
def test_unlisted_ratings_show_nowhere(hills, visit, how):
    amend(hills, hills.seasons.get(), min_events=1)
    cat = hills.competitors.get(name="Cat Heron")
    pages = [*addresses(hills), "/hills/profiles/cat-heron/", f"/hills/results/{cat.results.get().pk}/"]
    assert sum("99.6" in visit(url).html for url in pages) >= 6
    if how == "public_top":
        amend(hills, hills.seasons.get(), public_top=2)
    else:
        amend(hills, cat, left="opted-out")
    assert [url for url in pages if "99.6" in visit(url).html] == []


def test_markup_in_names_stays_text(hills, visit):
    amend(hills, hills.seasons.get(), min_events=1)
    for row in (hills.competitors.order_by("id").first(), hills.events.first(), *hills.clubs.all()):
        amend(hills, row, name=f"{MARKUP} e{row.pk}")
    for row in (hills, hills.seasons.get(), hills.categories.first()):
        amend(hills, row, name=MARKUP)
    for url in addresses(hills):
        shown = visit(url)
        assert "<img src=x" not in shown.html, url
        assert MARKUP in shown.text, url


@pytest.mark.parametrize(
    "query",
    [
        *(
            "page=-1",
            "page=" + "9" * 5000,
            "page=²",
            "results-page=0&chart-page=x",
            "sort=-",
            "sort=--rating",
        ),
        *("sort=trend", "sort=-club&chart-sort=label", "results-sort=date", "sort=movement", "sort=spread"),
        *(
            "on=0001-01-01",
            "on=9999-12-31",
            "on=2025-02-30",
            "after=%20",
            "q=%ff%fe&add=%27",
            "q=" + "a+" * 900,
        ),
        *("min_events=1e999", "club=%3Cb%3E&category=%27&title=x", "who=&who=%20&who=ada-finch"),
    ],
    ids=lambda query: query[:30],
)
def test_odd_query_strings_still_give_a_page(hills, client, query):
    for url in addresses(hills):
        assert client.get(f"{url.partition('?')[0]}?{query}").status_code == 200, url


@pytest.mark.parametrize(
    "url", ["/hills/leaderboard/?q=%00", "/search/?q=%00", "/hills/?q=" + "a" * 9000], ids=len
)
def test_unreadable_query_is_refused(hills, visit, url):
    assert "We can’t read that request" in visit(url, status=400).text


@pytest.mark.parametrize(
    "path",
    [
        *("nowhere/", "hills/events/none/", "hills/seasons/1066/champions/", "hills/profiles/none/"),
        *(
            "hills/results/" + "9" * 30 + "/",
            "hills/leaderboard/?after=none",
            "hills/?format=pdf",
            "hills/logo.png",
        ),
    ],
)
def test_unknown_things_say_what_to_do(hills, visit, path):
    assert "Try the search box" in visit(f"/{path}", status=404).text


@pytest.mark.parametrize("name", ["403", "403_csrf", "500"])
def test_error_pages_need_no_context(name):
    assert 'class="button primary" href="/"' in render_to_string(f"{name}.html")


@pytest.mark.parametrize("sport", ["hill-climb", "debating", "football", "games"])
def test_new_league_has_every_page(db, visit, sport):
    assert "No leagues yet" in visit("/").text
    make_league(sport)
    assert "/hills/" in visit("/").links
    for path in LISTS:
        assert " yet" in visit(f"/hills/{path}").text, path


def test_pages_refuse_posts(hills, client):
    assert client.post("/hills/").status_code == 405


def test_link_preview_without_a_logo_is_in_the_leagues_colour(hills, client, visit):
    amend(hills, hills, colour="#B3261E")
    picture = client.get(re.search(r'og:image" content="([^"]+)', visit("/hills/").html)[1])
    assert Image.open(io.BytesIO(picture.content)).getpixel((0, 0)) == (0xB3, 0x26, 0x1E)


def test_home_dates_a_league_by_results_rather_than_its_calendar(hills, visit):
    edits.save(hills, Event(league=hills, season=hills.seasons.get(), name="Drag", date=dt.date(2025, 6, 1)))
    assert "Results to 13 May 2025" in visit("/").text


def test_league_has_its_own_logo_and_colour(hills, client, visit):
    Logo.objects.create(league=hills, png=b"\x89PNG drawn")
    amend(hills, hills, colour="#B3261E", logo_digest="ab" * 32)
    html = visit("/hills/").html
    logo = client.get(re.search(r'og:image" content="([^"]+)', html)[1])
    assert (logo.content, logo["Content-Type"]) == (b"\x89PNG drawn", "image/png")
    assert b"--brand:#b3261e" in client.get(re.search(r'href="(/hills/theme[^"]+)', html)[1]).content


def test_earlier_standings_follow_a_correction(hills, visit):
    def leader():
        return visit("/hills/leaderboard/?on=2025-05-07").table("Leaderboard")[0]["Rider"]

    assert leader() == "Ada Finch"
    amend(hills, Result.objects.get(seconds=200), seconds=170)
    assert leader() == "Ben Rook"
