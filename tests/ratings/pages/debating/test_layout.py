import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Event
from league.writing import edits
from league.writing.merging import merge
from league.writing.publishing import publish
from tests.support.accessibility import check_accessible
from tests.support.debates import FEN, make_circuit, tournament
from tests.support.leagues import make_league, plan, upload
from tests.support.reading import amend

COMPARISONS = ["institutions/", "representation/", "number-ones/", "strongest-tournaments/"]
PAGES = [
    f"/circuit/{path}"
    for path in (
        "",
        "events/",
        "events/2025-03-08-fen-open/",
        "profiles/ada/",
        *COMPARISONS,
        "best-performances/",
    )
]


@pytest.mark.parametrize("method", ["weng-lin", "form"])
def test_other_methods_have_everything_but_performances(visit, circuit, method):
    amend(circuit, circuit.seasons.get(), method=method, rerate=False)
    for url in PAGES[:-1]:
        visit(url)
    amend(circuit, circuit.seasons.get(), min_events=1)
    for url in PAGES[:-1]:
        assert "erformance" not in visit(url).text
    visit(PAGES[-1], 404)
    assert len(visit(PAGES[2]).table("Teams")) == 4
    rooms = re.findall(r'<td class="debate">.*?</tr>', visit(PAGES[3]).html.replace("−", "-"), re.S)
    assert len(rooms) == 6
    for room in rooms:
        total, *parts = map(float, re.findall(r'class="delta \w+">(.*?)<', room))
        assert sum(parts) == pytest.approx(total, abs=1e-9)


def test_pages_work_before_the_recompute_lands(visit, circuit):
    sheet = "Round,Team,Speaker,Place\n1,One,Ada,1\n1,Two,Eli,2"
    publish(plan(circuit, sheet, event="Hill Cup", date="2025-07-05", assume=True))
    edits.delete(circuit, circuit.events.get(name="Moor IV"))
    merge(keep=circuit.competitors.get(name="Dot"), remove=circuit.competitors.get(name="Abe"))
    shown = {url: visit(url) for url in PAGES}
    assert shown[PAGES[3]].table("Rooms")[0]["Debate"] == "Won Round 1 Hill Cup"
    assert shown[PAGES[-2]].columns("Tournaments", "Tournament") == [("Fen Open",)]
    assert "Ada Won · One Eli Lost · Two" in visit("/circuit/events/2025-07-05-hill-cup/").text


def test_league_without_results_has_empty_comparisons(visit, db):
    league = make_league("debating", "circuit")
    assert "Number ones" not in visit("/circuit/").text
    upload(league, "Round,Team,Speaker,Place\n1,One,Ada,1\n1,Two,Eli,2", event="Cup", date="2025-07-05")
    amend(league, Event.objects.get(), cancelled=True)
    for url in PAGES[4:]:
        assert "<table" not in visit(url).html


def test_other_sports_have_no_debating_pages(visit, hills):
    for path in COMPARISONS:
        visit(f"/hills/{path}", 404)


def test_front_page_links_to_each_category_list(visit, circuit):
    lists = {f"/circuit/leaderboard/?category={slug}" for slug in ("esl", "efl", "novice")}
    assert lists | set(PAGES[4:]) <= set(visit("/circuit/").links)


@pytest.mark.parametrize(
    "query", ["top=0", "top=1e99", "min_speakers=x", "season=no", "debates=-1", "on=0001-01-01"]
)
def test_bad_filters_are_no_error(visit, circuit, query):
    for url in PAGES[4:]:
        visit(f"{url}?{query}")


def test_query_counts_do_not_grow_with_the_circuit(visit, circuit):
    def count(url):
        visit(url)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            visit(url)
        return len(queries)

    def grow(month):
        for day in (5, 15, 25):
            crowd = {
                (f"Ann {name}{'x' * day}", f"Cy {name}{'x' * month}"): 2 for name in ("Elm", "Yew", "Oak")
            }
            tournament(
                circuit, f"Cup {day}", f"2025-{month:02}-{day:02}", FEN | {"Final": {("Ada",): 1} | crowd}
            )
        return {url: count(url) for url in PAGES}

    assert grow(7) == grow(10)


def test_pages_are_accessible_and_fit_a_phone(page):
    league = make_circuit()
    amend(league, league.competitors.get(name="Abe"), name="Abe " + "Long" * 20)
    for url in PAGES[2:]:
        check_accessible(page, url)
