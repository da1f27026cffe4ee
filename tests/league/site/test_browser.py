import pytest
from django.contrib.auth.models import User
from django.db import OperationalError

from tests.support.accessibility import check_shown


def test_sign_in_in_a_browser_breaks_no_policy(page, admin_user):
    page.goto("/admin/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", "password")
    page.click("[type=submit]")

    page.wait_for_selector("#logout-form", state="attached")


@pytest.mark.parametrize(
    ("fault", "status", "heading"),
    [
        (None, 403, "That form has expired"),
        (RuntimeError(), 500, "Something went wrong on our side"),
        (OperationalError("database or disk is full"), 503, "That could not be done just now"),
    ],
)
def test_error_pages_are_accessible(page, admin_user, console_errors, monkeypatch, fault, status, heading):
    def fail(*args, **options):
        raise fault

    page.goto("/admin/login/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", "password")
    if fault:
        monkeypatch.setattr(User, "save", fail)
    else:
        page.context.clear_cookies()
    with page.expect_navigation():
        page.click("[type=submit]")

    assert page.inner_text("h1") == heading
    check_shown(page)
    assert f"status of {status}" in console_errors.pop()


def test_inline_script_is_blocked(page, console_errors):
    page.goto("/admin/login/")
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "window.ran = true";
        document.body.append(script);
    }""")

    assert page.evaluate("() => window.ran") is None
    assert "Content Security Policy" in console_errors.pop()
