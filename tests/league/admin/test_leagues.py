import io
import sqlite3

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from PIL import Image, PngImagePlugin

from league.admin.desk import desk_url
from league.models import League, Logo, Result
from ratings.models import RatingStep
from ratings.reports.titles import close_season
from tests.support.desk import form_values, result_of, signed_in, small_league, submit, text_of

PASSWORDS = {"password1": "long-and-odd-7", "password2": "long-and-odd-7"}


def picture(size=(1200, 600), mode="RGB", **options):
    Image.new(mode, size).save(data := io.BytesIO(), "PNG", **options)
    return data.getvalue()


def send_logo(client, league, data):
    return submit(client, desk_url(league, "league_settings"), logo=SimpleUploadedFile("logo.png", data))


def test_first_league_needs_only_a_name_and_home_club(olive):
    address = olive.get("/admin/")["Location"]
    response = olive.post(address, {"name": "Fell Climbs", "home_club": "Fellside Wheelers"}, follow=True)
    league = olive.user.leagues.get()
    assert (league.slug, league.sport, league.home_club.name) == (
        "fell-climbs",
        "hill-climb",
        "Fellside Wheelers",
    )
    assert "Your first upload starts the first season" in text_of(response)


def test_settings_left_open_do_not_silently_overrule_a_later_edit(olive, hills):
    address = desk_url(hills, "league_settings")
    stale = form_values(olive.get(address))
    submit(olive, address, name="Fell Climbs")
    refused = olive.post(address, stale)
    assert "changed since you opened it" in text_of(refused)
    assert League.objects.get().name == "Fell Climbs"
    olive.post(address, form_values(refused))
    assert League.objects.get().name == "Hills"


def test_settings_are_saved_and_undone_with_the_address(olive, hills):
    changes = {"name": "Fells", "slug": "fells", "colour": "#aa0000", "unit": "km", "home_club": "new:Tor RT"}
    assert submit(olive, desk_url(hills, "league_settings"), changes).status_code == 200
    league = League.objects.get()
    assert (league.slug, league.colour, league.unit, league.home_club.name) == (
        "fells",
        "#aa0000",
        "km",
        "Tor RT",
    )
    assert submit(olive, desk_url(league, "undo", league.changes.first().pk)).status_code == 200
    assert League.objects.get().slug == "hills"


@pytest.mark.parametrize(
    ("changes", "error"),
    [({"slug": "admin"}, "own addresses"), ({"slug": "a b"}, "valid"), ({"colour": "red;}"}, "like #1f6f5c")],
)
def test_bad_setting_is_explained(olive, hills, changes, error):
    assert error in text_of(submit(olive, desk_url(hills, "league_settings"), changes))


def test_logo_is_redrawn_small_with_nothing_but_pixels(olive, hills):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "<script>alert(1)</script>")
    send_logo(olive, hills, picture(pnginfo=notes) + b"<script>alert(2)</script>")
    png = bytes(Logo.objects.get().png)
    assert b"script" not in png
    assert Image.open(io.BytesIO(png)).size == (256, 128)
    assert League.objects.get().logo_digest
    submit(olive, desk_url(hills, "league_settings"), remove_logo="on")
    assert not Logo.objects.exists()
    assert not League.objects.get().logo_digest


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>", "Send a PNG"),
        (lambda: picture()[:200], "Send a PNG"),
        (lambda: picture((6000, 6000), "1"), "at most 25 megapixels"),
    ],
)
def test_unusable_logo_is_refused(olive, hills, make, error):
    assert error in text_of(send_logo(olive, hills, make()))
    assert not Logo.objects.exists()


def test_superuser_creates_an_organiser_who_needs_no_permissions(hills):
    submit(signed_in("boss", is_superuser=True), desk_url(hills, "new_organiser"), PASSWORDS, username="pat")
    response = Client().post(
        "/admin/login/", {"username": "pat", "password": PASSWORDS["password1"]}, follow=True
    )
    assert response.redirect_chain[-1][0] == desk_url(hills)
    assert not User.objects.get(username="pat").is_superuser


def test_organiser_shares_the_league_and_takes_it_back(olive, hills):
    pat, address = signed_in("pat"), desk_url(hills, "organisers")
    assert "No organiser has that username" in text_of(submit(olive, address, username="nobody"))
    submit(olive, address, username="pat")
    assert pat.get(desk_url(hills)).status_code == 200
    submit(olive, desk_url(hills, "remove_organiser", pat.user.pk))
    assert pat.get(desk_url(hills)).status_code == 404
    own = olive.post(desk_url(hills, "remove_organiser", olive.user.pk), follow=True)
    assert "cannot remove yourself" in text_of(own)


def test_superuser_manages_accounts_but_cannot_lock_themselves_out(olive):
    boss = signed_in("boss", is_superuser=True)
    assert "olive" in text_of(boss.get(reverse("admin:auth_user_changelist")))
    submit(boss, reverse("admin:auth_user_add"), PASSWORDS, username="pat")
    assert User.objects.get(username="pat").is_staff
    boss.post(reverse("admin:auth_user_change", args=[boss.user.pk]), {"username": "boss"})
    assert User.objects.get(username="boss").is_superuser
    submit(boss, reverse("admin:auth_user_delete", args=[olive.user.pk]))
    assert User.objects.count() == 2
    assert not LogEntry.objects.exists()


def test_deleting_an_account_names_the_leagues_it_runs(olive, hills):
    page = signed_in("boss", is_superuser=True).get(reverse("admin:auth_user_delete", args=[olive.user.pk]))
    assert "They will no longer run Hills." in text_of(page)


def test_only_a_superuser_deletes_a_league(olive, hills):
    close_season(hills.seasons.get())
    address = desk_url(hills, "delete_league")
    assert olive.post(address, {"name": "Hills"}).status_code == 403
    submit(signed_in("boss", is_superuser=True), address, name="Hills")
    assert not League.objects.exists()
    assert not Result.objects.exists()


@pytest.fixture
def few_query_values(db):
    """SQLite's oldest limit on the values in one query, so that a small league can pass it."""
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_league_with_more_results_than_one_query_can_name_is_deleted(hills, few_query_values):
    ada, others = result_of(hills, "Ada Finch"), small_league(slug="others")
    Result.objects.bulk_create(
        Result(contest=ada.contest, competitor=ada.competitor, side=side, rated=False)
        for side in range(3, 1100)
    )
    submit(signed_in("boss", is_superuser=True), desk_url(hills, "delete_league"), name="Hills")
    assert League.objects.get() == others
    assert (Result.objects.count(), RatingStep.objects.count()) == (3, 3)


def test_account_page_offers_no_history_since_none_is_kept(olive):
    page = signed_in("boss", is_superuser=True).get(reverse("admin:auth_user_change", args=[olive.user.pk]))
    assert "Superuser status" in text_of(page)
    assert "History" not in text_of(page)
