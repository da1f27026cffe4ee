import gzip
from itertools import pairwise

from axe_playwright_python.sync_playwright import Axe

from league.models import Result
from tests.support.leagues import race
from tests.support.reading import amend

MARKUP = "<b>Ada</b> <a href='/x'>%{y}</a> &amp;"


def test_pages_are_accessible_and_fit_a_phone(page, hills):
    amend(
        hills, hills, colour="#ffd400", name="The Llanfairpwllgwyngyllgogerychwyrndrobwll Hill Climb League"
    )
    amend(hills, hills.seasons.get(), min_events=2)
    amend(hills, hills.competitors.get(name="Ben Rook"), name="Ben " + "Rook" * 20)
    paths = [
        *("", "leaderboard/?category=x", "champions/", "events/", "events/2025-05-06-quarry-bank/"),
        *("profiles/ada-finch/", f"results/{Result.objects.first().pk}/", "how-ratings-work/"),
        "compare/?who=ada-finch&who=ben-rook",
    ]
    axe = Axe()
    for url in ["/", "/search/?q=o", *(f"/hills/{path}" for path in paths)]:
        page.goto(url)
        for width, scheme in [(375, "dark"), (1280, "light")]:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            found = axe.run(page).response["violations"]
            serious = [
                (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
            ]
            assert serious == [], (url, scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, url


def test_chart_is_drawn_with_names_as_text(page, hills):
    amend(hills, hills.competitors.get(name="Ada Finch"), name=MARKUP)
    page.goto("/hills/compare/?who=ada-finch&who=cat-heron")
    points = page.locator(".plot .point")
    points.first.wait_for()
    assert points.count() == 5
    assert page.locator(".legend li").all_inner_texts() == [MARKUP, "Cat Heron"]
    points.nth(2).hover(force=True)
    assert f"100.49 {MARKUP}" in page.locator(".hovertext").text_content()


def test_pages_without_a_chart_are_light_and_stay_at_home(page, hills, live_server):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/hills/leaderboard/", wait_until="networkidle")
    assert all(each.url.startswith(live_server.url) and "plotly" not in each.url for each in responses)
    assert sum(len(gzip.compress(each.body())) for each in responses) < 100_000


def test_leaderboard_filters_by_keyboard_without_javascript(page, browser, live_server, hills):
    plain = browser.new_page(java_script_enabled=False, viewport={"width": 375, "height": 800})
    plain.goto(f"{live_server.url}/hills/leaderboard/")
    plain.get_by_label("Name").focus()
    plain.keyboard.press("Tab")
    plain.keyboard.press("Enter")
    plain.get_by_label("Category").select_option("women")
    plain.get_by_label("Name").press("Enter")
    plain.wait_for_url("**/?*category=women*")
    assert plain.locator("td.name a").all_inner_texts() == ["Ada Finch", "Cat Heron"]


def test_chart_dates_never_overlap_on_a_phone(page, hills):
    for day in ("20", "27"):
        race(hills, f"2025-05-{day}", "Ada Finch,3:00", "Ben Rook,3:20")
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto("/hills/profiles/ada-finch/")
    page.wait_for_selector(".xtick text")
    boxes = [tick.bounding_box() for tick in page.locator(".xtick text").all()]
    assert len(boxes) >= 2
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))
