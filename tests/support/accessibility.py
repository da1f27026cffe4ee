"""Checks a page in the browser, on a phone in the dark and on a desk in the light."""

from axe_playwright_python.sync_playwright import Axe


def check_accessible(page, url):
    page.goto(url)
    check_shown(page)


def check_shown(page):
    """axe-core finds nothing serious, and the page does not scroll sideways."""
    for width, scheme in [(375, "dark"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        # Preloading the admin's imported stylesheets would break the content security policy.
        found = Axe().run(page, options={"preload": False}).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert serious == [], (page.url, scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
