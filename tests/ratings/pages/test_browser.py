import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check_accessible
from tests.support.leagues import race
from tests.support.reading import amend

MARKUP = "<b>Ada</b> <a href='/x'>%{y}</a> &amp;"


def test_long_names_and_a_pale_colour_stay_accessible(page, hills):
    amend(
        hills, hills, colour="#ffd400", name="The Llanfairpwllgwyngyllgogerychwyrndrobwll Hill Climb League"
    )
    amend(hills, hills.seasons.get(), min_events=2)
    ben = hills.competitors.get(name="Ben Rook")
    amend(hills, ben, name="Ben " + "Rook" * 20)
    for path in ("", "leaderboard/?category=x", "champions/", f"profiles/{ben.slug}/"):
        check_accessible(page, f"/hills/{path}")


def test_keyboard_skips_to_the_content_and_works_the_menu(page, hills):
    page.goto("/hills/leaderboard/")
    page.keyboard.press("Tab")
    assert page.locator(".skip:focus").bounding_box()["width"] > 100
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.locator("main :focus").count() == 1

    page.locator(".tabs summary").press("Enter")
    page.keyboard.press("Tab")
    assert page.locator(".menu[open] a:focus").count() == 1
    page.keyboard.press("Escape")
    assert page.locator(".menu:not([open]) > summary:focus").count() == 1


def test_chart_is_drawn_with_names_as_text(page, hills):
    amend(hills, hills.competitors.get(name="Ada Finch"), name=MARKUP)
    page.goto("/hills/compare/?who=ada-finch&who=cat-heron")
    points = page.locator(".plot .point")
    points.first.wait_for()
    assert points.count() == 5
    assert page.locator(".legend li").all_inner_texts() == [MARKUP, "Cat Heron"]
    # Cat missed the second race, so her line runs on level to the end.
    level = page.evaluate("document.querySelector('.plot').data[1]")
    assert (level["x"], level["y"]) == ([0, 1, 2], [100, 99.626, 99.626])
    points.nth(2).hover(force=True)
    assert f"100.49 {MARKUP}" in page.locator(".hovertext").text_content()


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


@pytest.mark.parametrize("opened_at", [375, 812], ids=["upright", "turned upright"])
def test_chart_dates_never_overlap_on_a_phone(page, hills, opened_at):
    for day in ("20", "27", "28", "29"):
        race(hills, f"2025-05-{day}", "Ada Finch,3:00", "Ben Rook,3:20")
    page.set_viewport_size({"width": opened_at, "height": 800})
    page.goto("/hills/profiles/ada-finch/")
    page.wait_for_selector(".xtick text")
    page.set_viewport_size({"width": 375, "height": 800})
    expect(page.locator(".plot .main-svg").first).to_have_attribute("width", re.compile(r"^[23]\d\d\b"))
    boxes = [tick.bounding_box() for tick in page.locator(".xtick text").all()]
    assert len(boxes) >= 2
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))
