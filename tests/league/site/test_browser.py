def test_sign_in_in_a_browser_breaks_no_policy(page, admin_user):
    page.goto("/admin/")
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", "password")
    page.click("[type=submit]")

    page.wait_for_selector("#logout-form", state="attached")


def test_inline_script_is_blocked(page, console_errors):
    page.goto("/admin/login/")
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "window.ran = true";
        document.body.append(script);
    }""")

    assert page.evaluate("() => window.ran") is None
    assert "Content Security Policy" in console_errors.pop()
