"""An organiser's whole journeys, in Chromium."""

import re
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import User
from playwright.sync_api import expect

from league.writing import uploads
from tests.support.leagues import HOME_CLUB, make_league, race, ratings_of
from tests.support.site import ORGANISER, PASSWORD
from tests.support.uploading import times_in

RIDERS = [
    f"Ben Rook,{HOME_CLUB},M,3:00",
    f"Ada Finch,{HOME_CLUB},F,3:10",
    "Cy Wade,Moorgate CC,M,3:20",
    "Di Moss,Moorgate CC,F,3:30",
]
SEASON = "Event,Date,Name,Club,Gender,Time\n" + "\n".join(
    f"Climb {week},2025-05-{7 * week - 6:02},{rider}" for week in range(1, 6) for rider in RIDERS
)
MESSY = """Mill Lane hill climb;;;
13 May 2025;;;

Pos;Surname;First name;Time;Cake
1;Holt;Tracy;3:01,5;yes
2;Rook;Ben;{ben};no
;Wade;Cy;DNF;
Thanks to all the marshals.
"""


def sign_in(page, site=""):
    page.goto(f"{site}/admin/")
    page.get_by_label("Username").fill(ORGANISER)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def create_league(page, site=""):
    page.goto(f"{site}/admin/league/league/add/")
    page.get_by_label("Name").fill("Hills")
    page.get_by_label("Home club").fill(HOME_CLUB)
    press(page, "Create league")


def upload(page, text, encoding="utf-8"):
    page.get_by_role("link", name=re.compile("Upload (results|another)")).first.click()
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.get_by_label("Choose one or more files").set_input_files(file)
    press(page, "Preview")


@pytest.fixture
def account(transactional_db):
    return User.objects.create_superuser(ORGANISER, password=PASSWORD)


def test_first_upload_reaches_the_public_pages(page, account):
    sign_in(page)
    create_league(page)
    upload(page, SEASON)
    expect(page.locator("#summary")).to_contain_text("20 results in 5 events")
    press(page, "Publish")
    page.get_by_role("link", name="See the public page").click()

    page.get_by_role("link", name="Leaderboard").first.click()
    rows = page.locator("main tbody tr")
    expect(rows).to_contain_text(["Ben Rook", "Ada Finch", "Cy Wade", "Di Moss"])
    page.get_by_label("Category").select_option(label="Women")
    press(page, "Show")
    expect(rows).to_have_count(2)
    expect(rows).to_contain_text(["Ada Finch", "Di Moss"])

    page.get_by_role("link", name="Champions").first.click()
    for title in ("Club Open", "Club Women", "Guest Open", "Guest Women"):
        expect(page.locator("main")).to_contain_text(title)
    page.get_by_role("link", name="Di Moss").first.click()
    expect(page.locator(".scatterlayer .js-line").first).to_be_visible()


def test_messy_upload_is_questioned_corrected_and_undone(page, account):
    league = make_league(user=account)
    race(league, "2025-05-06", "Tracey Holt,3:05", "Ben Rook,3:25")
    sign_in(page)

    upload(page, MESSY.format(ben="3:50"), "utf-16")
    expect(page.locator("#columns")).to_contain_text("Ignored: Cake")
    expect(page.get_by_role("button", name="Publish")).to_have_count(0)
    page.get_by_label("It is Tracey Holt").check()
    press(page, "Save answers")
    press(page, "Publish")
    expect(page.get_by_text("Published Mill Lane hill climb, 2025-05-13")).to_be_visible()
    as_published, ratings = times_in(league), ratings_of(league)
    assert as_published[2:] == [("Tracey Holt", 181.5), ("Ben Rook", 230), ("Cy Wade", None)]

    upload(page, MESSY.format(ben="3:00"))
    expect(page.locator("#differences tbody td")).to_have_text(["Ben Rook", "3:50", "3:00"])
    press(page, "Publish")
    expect(page.get_by_text("Corrected Mill Lane")).to_be_visible()
    assert ratings_of(league)["Ben Rook"] > ratings["Ben Rook"]

    page.get_by_role("link", name="Undo").click()
    press(page, "Undo")
    expect(page.get_by_text("Undid: Corrected").first).to_be_visible()
    assert (times_in(league), ratings_of(league)) == (as_published, ratings)


def test_preview_is_accessible_and_fits_a_phone(page, account):
    race(make_league(user=account), "2025-05-06", "Tracey Holt,3:05", "Ben Rook,3:25")
    page.set_viewport_size({"width": 375, "height": 700})
    sign_in(page)
    upload(page, MESSY.format(ben="fast"))
    page.get_by_text("Columns", exact=True).click()
    page.get_by_text("Who is anonymous?").click()
    page.get_by_label("Find among").fill("rook")
    expect(page.locator("#ticks label:visible")).to_have_text(["Ben Rook"])
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    results = Axe().run(page, context="#content", options={"preload": False})
    assert not results.violations_count, results.generate_report()


def test_enter_updates_the_preview_and_never_publishes(page, account):
    league = make_league(user=account)
    sign_in(page)
    upload(page, MESSY.format(ben="3:50"))
    with page.expect_navigation():
        page.get_by_label("Event name").press("Enter")
    expect(page.get_by_role("button", name="Publish")).to_be_visible()
    assert times_in(league) == []


def test_progress_is_shown_while_publishing(page, account, monkeypatch):
    make_league(user=account)
    sign_in(page)
    upload(page, SEASON)
    shown, publish = threading.Event(), uploads.publish

    def slow_publish(plan, user, progress):
        progress(5000, 20_000)
        shown.wait(30)
        return publish(plan, user=user, progress=progress)

    monkeypatch.setattr(uploads, "publish", slow_publish)
    page.on("console", lambda message: message.text == "Saving results: 5,000 of 20,000 0.25" and shown.set())
    page.locator("#progress").evaluate(
        "panel => new MutationObserver("
        "() => console.log(panel.innerText.trim(), panel.lastElementChild.position)"
        ").observe(panel, {childList: true, subtree: true})"
    )
    page.get_by_role("button", name="Publish").dblclick()
    expect(page.get_by_text("Published 5 events")).to_be_visible(timeout=40_000)
    assert shown.is_set()


def test_upload_is_rated_by_a_real_worker(make_site, redis_server, browser):
    # With the sweep out of the way, only the message sent on publishing can bring the ratings.
    site = make_site(REDIS_URL=redis_server.url, LEAGUE_SWEEP_SECONDS="3600")
    site.serve()
    site.add_organiser()
    worker = site.worker()
    page = browser.new_page()
    sign_in(page, site.url)
    create_league(page, site.url)
    upload(page, SEASON)
    press(page, "Publish")
    expect(page.get_by_text("Published 5 events")).to_be_visible()

    worker.wait_for_log("Rated hills to revision 2")
    standings = site.run("standings", "--league", "hills").stdout.splitlines()
    assert [line.split(",")[1] for line in standings[1:]] == ["Ben Rook", "Ada Finch", "Cy Wade", "Di Moss"]
    assert "Di Moss" in site.get("/hills/leaderboard/").text
