import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.reading import amend


@pytest.fixture
def club_site(tmp_path):
    """Publishes HTML on another origin, and returns its address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def publish(html):
        (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8")
        return f"http://127.0.0.1:{server.server_port}/"

    yield publish
    server.shutdown()
    server.server_close()


def test_only_the_embed_may_be_framed(hills, client):
    for _fresh_then_cached in range(2):
        embed = client.get("/hills/embed/")
        assert "X-Frame-Options" not in embed
        assert "frame-ancestors *" in embed["Content-Security-Policy"]
        assert "script-src 'self'" in embed["Content-Security-Policy"]
    for url in ("/hills/leaderboard/", "/hills/share/", "/api/"):
        other = client.get(url)
        assert other["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in other["Content-Security-Policy"]


def test_embed_takes_the_leaderboards_filters(hills, visit):
    shown = visit("/hills/embed/?membership=guest&rows=1")
    assert shown.columns("Leaderboard", "Rank", "Rider") == [("1", "Cat Heron")]
    assert "/hills/leaderboard/?membership=guest" in shown.links
    assert len(visit("/hills/embed/?rows=-1&theme=x").table("Leaderboard")) == 4


def test_embed_code_works_on_another_site(page, hills, club_site, live_server):
    amend(hills, hills, name='The "Hills" <b>League</b>')
    page.goto("/hills/share/")
    page.get_by_label("Category").select_option("women")
    page.get_by_label("Colours").select_option("light")
    page.get_by_role("button", name="Update").click()
    page.wait_for_url("**category=women*")
    address = club_site(page.get_by_label("Paste this into").input_value())
    page.emulate_media(color_scheme="dark")
    page.goto(address)
    assert page.locator("iframe").get_attribute("title") == 'The "Hills" <b>League</b>: leaderboard'
    frame = page.frame_locator("iframe")
    assert (
        frame.locator("main").evaluate("card => getComputedStyle(card).backgroundColor")
        == "rgb(255, 255, 255)"
    )
    assert frame.locator("td.name a").all_inner_texts() == ["Ada Finch", "Cat Heron"]
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Cat Heron").click()
    opened.value.wait_for_url(f"{live_server.url}/hills/profiles/cat-heron/")
    assert page.url == address


def test_api_can_be_read_from_another_site(page, hills, club_site, live_server):
    page.goto(club_site(""))
    fetch = "url => fetch(url, {headers: {'If-None-Match': 'x'}}).then(answer => answer.json())"
    assert page.evaluate(fetch, f"{live_server.url}/api/leagues/hills")["name"] == "Hills"


def test_pages_are_accessible_fit_a_phone_and_stay_at_home(page, hills, live_server):
    amend(hills, hills.seasons.get(), points_best_of=1, points_min_events=2)
    requested, axe = [], Axe()
    page.on("request", lambda request: requested.append(request.url))
    paths = ["share/", "embed/", "points/", "points/clubs/", "courses/", "courses/quarry-bank/1609m/"]
    for url in ["/api/", *(f"/hills/{path}" for path in paths)]:
        page.goto(url)
        for width, scheme in [(375, "dark"), (1280, "light")]:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            found = axe.run(page, options={"iframes": False}).response["violations"]
            assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], (url, scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, url
    assert all(url.startswith(live_server.url) for url in requested)
