"""With real processes, and in a browser."""

import datetime as dt

import pytest
from django.contrib.auth.models import User

from ratings.forecasts.studies import carry_out, new_study
from tests.support.accessibility import check_accessible
from tests.support.forecasting import FIRST_DAY, foresee, race_rows, races_sheet, schedule, steady_league
from tests.support.processes import wait_until
from tests.support.site import submit


@pytest.mark.parametrize("with_worker", [False, True])
def test_forecasts_and_tuning_finish_in_the_background(make_site, request, with_worker):
    broker = {"REDIS_URL": request.getfixturevalue("redis_server").url} if with_worker else {}
    site = make_site(**broker)
    sheet = site.folder / "races.csv"
    now = (dt.date.today() - FIRST_DAY).days // 7
    sheet.write_text(races_sheet(*(row for week in range(now - 6, now) for row in race_rows(week))))
    site.run(
        "import_results", sheet, "--league", "hills", "--sport", "hill-climb", "--season", "Now", "--yes"
    )
    site.add_organiser()
    site.serve()
    session, url = site.sign_in(), f"{site.url}/admin/desk/hills/seasons/1/tune/"
    started = submit(session, url, {"names": "k"})
    if with_worker:
        assert "<progress" in started.text
        assert "being worked out" in site.get("/hills/champions/").text
        site.worker()
    wait_until(lambda: "Tuning helps" in session.get(url).text, "the tuning to finish")
    wait_until(lambda: "Chances of the title" in site.get("/hills/champions/").text, "title chances")


def sign_in(page, client, live_server):
    client.force_login(User.objects.create_superuser("olive"))
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}
    page.context.add_cookies([cookie])


def test_a_waiting_page_shows_the_findings_by_itself(page, client, live_server):
    study = new_study(steady_league(), "backtest")
    sign_in(page, client, live_server)
    page.goto("/admin/desk/hills/backtest/")
    assert page.get_by_role("progressbar").is_visible()
    carry_out(study.pk)
    page.locator(".plot .point").first.wait_for()
    assert set(page.locator(".legend li").all_inner_texts()) == {"Form", "Weng-Lin", "Speed Elo", "Perfect"}


def test_forecast_pages_are_accessible_and_fit_a_phone(page, client, live_server):
    league = steady_league()
    held, coming, season = league.events.last(), schedule(league), league.seasons.get()
    carry_out(new_study(foresee(league), "tuning", season=season.pk, names=["k"]).pk)
    sign_in(page, client, live_server)
    desk = ["/admin/desk/hills/backtest/", f"/admin/desk/hills/seasons/{season.pk}/tune/"]
    public = ["/hills/champions/", "/hills/handicaps/", "/hills/profiles/ada-finch/"]
    for url in [*desk, *public, held.get_absolute_url(), coming.get_absolute_url()]:
        check_accessible(page, url)
