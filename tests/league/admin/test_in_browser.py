import pytest
from playwright.sync_api import expect

from league.admin.desk import desk_url, edit_url, list_url
from league.models import Competitor, Contest, Event, Result
from tests.support.accessibility import check_accessible
from tests.support.desk import result_of, small_league


@pytest.fixture
def desk(page, live_server, olive):
    page.context.add_cookies(
        [{"name": "sessionid", "value": olive.session.session_key, "url": live_server.url}]
    )
    return page


def pick(page, field, typed, option):
    page.locator(f"#{field} + .select2").click()
    page.locator(".select2-search__field").fill(typed)
    page.get_by_role("option", name=option).click()


def test_organiser_corrects_a_time_adds_a_late_result_and_undoes_it(desk, hills):
    desk.goto("/admin/")
    desk.get_by_role("link", name="Quarry Bank", exact=True).click()
    desk.get_by_role("link", name="Ben Rook").click()
    desk.get_by_label("Time").fill("2:55")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator("#result_list tbody tr").first).to_contain_text("Ben Rook2:55")

    desk.get_by_role("link", name="Add result").click()
    pick(desk, "id_competitor", "Dev Heron", "Add “Dev Heron” as a new rider")
    pick(desk, "id_club", "moor", "Moor CC")
    desk.get_by_label("Time").fill("3:30")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator("#result_list")).to_contain_text("Dev Heron3:30Moor CC")

    desk.get_by_role("link", name="Undo").click()
    desk.get_by_role("button", name="Undo").click()
    desk.get_by_role("link", name="Hills", exact=True).click()
    expect(desk.get_by_text("Ratings are current")).to_be_visible()
    assert result_of(hills, "Dev Heron") is None
    assert result_of(hills, "Ben Rook").step.after > result_of(hills, "Ada Finch").step.after


def test_player_is_added_to_a_game_in_a_new_row(desk, olive):
    league = small_league("games", user=olive.user)
    desk.goto(edit_url(Contest.objects.get()))
    desk.get_by_text("Add another Result").click()
    expect(desk.locator("#results-4").get_by_role("combobox", name="Player")).to_be_visible()
    pick(desk, "id_results-4-competitor", "Eve Plover", "Add “Eve Plover” as a new player")
    desk.locator("#id_results-4-side").fill("1")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator(".messagelist")).to_contain_text("Edited game")
    assert result_of(league, "Eve Plover").score == 3


def test_no_screen_scrolls_sideways_on_a_phone(desk, olive, hills):
    debating, ada = small_league("debating", "debating", olive.user), result_of(hills, "Ada Finch")
    season = hills.seasons.get()
    addresses = [desk_url(hills, name) for name in ("desk", "history", "duplicates", "league_settings")]
    addresses += [desk_url(hills, "season_rules", season.pk), desk_url(hills, "merge", "competitor")]
    addresses += [list_url(hills, model) for model in (Event, Result, Competitor)]
    rows = ada, ada.competitor, ada.contest.event, season, result_of(debating, "Ada Finch").contest
    desk.set_viewport_size({"width": 375, "height": 700})
    for address in [*addresses, *map(edit_url, rows)]:
        desk.goto(address)
        assert desk.evaluate("document.documentElement.scrollWidth") <= 375, address
    for league in hills, debating:
        desk.goto(list_url(league, Result))
        assert desk.locator(".results").evaluate("list => list.scrollWidth - list.clientWidth") == 0


def test_breadcrumbs_and_buttons_keep_their_look_over_the_stock_styles(desk, hills):
    for address in desk_url(hills), list_url(hills, Event), edit_url(hills.seasons.get()):
        desk.goto(address)
        expect(desk.locator(".breadcrumbs")).to_have_css("background-color", "rgb(31, 111, 92)")
        expect(desk.locator(".breadcrumbs [aria-current=page]")).to_have_text(desk.locator("h1").inner_text())
        expect(desk.locator("a.button").first).to_have_css("text-decoration-line", "none")


def test_chosen_dark_theme_keeps_the_sites_colours(desk, hills):
    desk.add_init_script("localStorage.setItem('theme', 'dark')")
    desk.goto(desk_url(hills))
    expect(desk.locator(".breadcrumbs")).to_have_css("background-color", "rgb(31, 111, 92)")


def test_results_of_a_debate_fit_the_screen_with_their_fields_level(desk, olive):
    debating = small_league("debating", user=olive.user)
    check_accessible(desk, edit_url(result_of(debating, "Ada Finch").contest))
    side, team = (desk.locator(f"#id_results-0-{name}").bounding_box() for name in ("side", "team"))
    assert side["y"] == team["y"]
