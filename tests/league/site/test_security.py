import importlib
import re
import time

import pytest
from django.contrib.auth.models import User
from django.urls import clear_url_caches

from league.importing.limits import MAX_UPLOAD_BYTES
from league.site import urls
from league.site.first_organiser import setup_path

ACCOUNT = {"username": "first", "password1": "thimble-orchard-flint", "password2": "thimble-orchard-flint"}


def sign_in(client, password, **extra):
    return client.post("/admin/login/", {"username": "admin", "password": password}, **extra)


def test_pages_forbid_framing_and_inline_code(client, db):
    response = client.get("/admin/login/", headers={"accept-encoding": "gzip"})

    policy = set(response["Content-Security-Policy"].split("; "))
    assert {"script-src 'self'", "style-src 'self'", "frame-ancestors 'none'", "base-uri 'none'"} <= policy
    assert response["X-Frame-Options"] == "DENY"
    assert response["Content-Encoding"] == "gzip"


def test_unknown_host_is_refused(client, db):
    assert client.get("/admin/login/", headers={"host": "other.example.org"}).status_code == 400


def test_lockout_holds_against_the_right_password_but_only_for_that_address(client, admin_user):
    for _ in range(5):
        sign_in(client, "wrong")

    locked = sign_in(client, "password")
    assert (locked.status_code, "Too many tries" in locked.text) == (429, True)
    assert sign_in(client, "password", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_huge_request_is_refused_unread(client):
    response = client.post("/admin/login/", CONTENT_LENGTH=str(3 * MAX_UPLOAD_BYTES))

    assert response.status_code == 413
    assert "up to 32 MB" in response.text


def test_setup_link_makes_one_organiser_and_signs_them_in(client, db):
    path = setup_path()

    assert client.post(path, ACCOUNT, follow=True).context["user"].is_superuser
    client.logout()
    client.post(path, {**ACCOUNT, "username": "second"})

    assert [user.username for user in User.objects.all()] == ["first"]


def test_setup_refuses_a_weak_password(client, db):
    response = client.post(setup_path(), {**ACCOUNT, "password1": "password", "password2": "password"})

    assert "too common" in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize("path", ["/setup/", "/setup/first.guess.guess/", "/admin/login/"])
def test_setup_without_the_link_only_says_where_to_find_it(client, db, path):
    response = client.post(path, ACCOUNT)

    assert "log" in response.text
    assert "password1" not in response.text
    assert not User.objects.exists()


def test_setup_link_expires(client, db, monkeypatch):
    path = setup_path()
    later = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)

    assert client.post(path, ACCOUNT).status_code == 403


@pytest.fixture
def with_mail(settings):
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}

    def configure(mail):
        settings.MAIL_CONFIGURED = mail
        importlib.reload(urls)
        clear_url_caches()

    configure(True)
    yield
    configure(False)


def test_password_reset_is_not_offered_without_mail(client, admin_user):
    assert "password-reset" not in client.get("/admin/login/").text
    assert client.get("/admin/password-reset/").url.startswith("/admin/login/")


def test_password_reset_by_mail_sets_a_new_password(client, admin_user, with_mail, mailoutbox):
    assert "/admin/password-reset/" in client.get("/admin/login/").text
    client.post("/admin/password-reset/", {"email": admin_user.email}, follow=True)
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url

    new = ACCOUNT["password1"]
    done = client.post(form, {"new_password1": new, "new_password2": new}, follow=True)

    assert done.status_code == 200
    assert sign_in(client, new).status_code == 302
