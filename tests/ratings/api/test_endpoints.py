import json

import pytest
from pytest import approx

from league.models import Result
from ratings.reports.titles import close_season
from tests.support.leagues import make_league, upload
from tests.support.queries import assert_queries_do_not_grow
from tests.support.reading import amend

FIRST = "hills/events/2025-05-06-quarry-bank"


def ranked(answer):
    return [(item["rank"], item["competitor"]["name"]) for item in answer["items"]]


def every_path():
    ada = Result.objects.get(seconds=180, contest__event__date="2025-05-06")
    own = [
        *("", "seasons", "champions", "honours", "standings", "points", "points/clubs", "events"),
        *("competitors", "competitors/ada-finch", "competitors/ada-finch/history", f"results/{ada.pk}"),
        "chances?side=ada-finch&side=?",
    ]
    return ["", FIRST, *(f"hills/{path}" for path in own)]


def test_league_and_its_seasons(hills, get):
    assert get("")["items"] == [{"slug": "hills", "name": "Hills", "sport": "hill-climb"}]
    league = get("hills")
    assert (league["latest_season"]["slug"], league["ratings_current"]) == ("2025", True)
    (season,) = get("hills/seasons")["items"]
    assert (season["method"], season["settings"]["k"], season["min_events"]) == ("speed-elo", 3.2, 5)


def test_standings_are_paged(hills, get):
    first = get("hills/standings?limit=3")
    assert [item["rating"] for item in first["items"]] == approx(
        [100.494587, 100.339675, 99.625974], abs=1e-6
    )
    last = get(first["next"].removeprefix("/api/leagues/"))
    assert (last["count"], ranked(last), last["next"]) == (4, [(4, "Dev Plover")], None)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("category=open", [(1, "Ben Rook"), (2, "Dev Plover")]),
        ("membership=guest&sort=-name", [(2, "Dev Plover"), (1, "Cat Heron")]),
        ("q=heron&season=2025", [(3, "Cat Heron")]),
        ("club=moor-road-club&after=2025-05-06-quarry-bank", [(1, "Cat Heron")]),
        ("on=2025-05-07&category=open", [(1, "Ben Rook")]),
    ],
)
def test_standings_take_the_leaderboards_filters(hills, get, query, expected):
    assert ranked(get(f"hills/standings?{query}")) == expected


@pytest.mark.parametrize(
    "query",
    [
        "category=juniors",
        "region=North",
        "limit=201",
        "offset=-1",
        f"offset={10**30}",
        "sort=hidden",
        "on=May",
    ],
)
def test_parameter_that_cannot_be_used_is_named(hills, get, query):
    assert get(f"hills/standings?{query}", 422)["detail"].startswith(query.partition("=")[0] + ": ")


def test_champions_become_honours(hills, get):
    amend(hills, hills.seasons.get(), min_events=2)
    assert (get("hills/champions")["decided"], get("hills/honours")["count"]) == (False, 0)
    close_season(hills.seasons.get())
    (season,) = get("hills/honours")["items"]
    assert season == get("hills/champions")
    holders = {
        title["name"]: [each["competitor"]["slug"] for each in title["placings"]]
        for title in season["titles"]
    }
    assert holders == {
        "Club Open": ["ben-rook"],
        "Club Women": ["ada-finch"],
        "Guest Open": [],
        "Guest Women": [],
    }
    assert get("hills/competitors/ada-finch")["honours"][0]["title"] == "Club Women"


def test_event_gives_results_whose_explanations_add_up(hills, get):
    assert [event["name"] for event in get("hills/events")["items"]] == ["Quarry Bank", "Mill Lane"]
    ada, _ben, cat = get(FIRST)["items"][0]["results"]
    assert (cat["place"], cat["seconds"], cat["club"]) == (3, 240, "Moor Road Club")
    assert ada["rating"] == approx({"before": 100, "after": 100.312782, "change": 0.312782}, abs=1e-6)
    opponents = get(f"hills/results/{ada['id']}")["opponents"]
    assert [each["actual"] for each in opponents] == approx([100 / 190, 100 / 175])
    assert sum(each["points"] for each in opponents) == approx(0.312782, abs=1e-6)


def test_competitor_has_a_standing_and_a_history(hills, get):
    assert get("hills/competitors?q=fin")["items"] == [{"slug": "ada-finch", "name": "Ada Finch"}]
    assert get("hills/competitors/ben-rook")["standing"]["rank"] == 2
    history = get("hills/competitors/ben-rook/history")["items"]
    assert [(each["event"]["name"], each["place"]) for each in history] == [
        ("Mill Lane", 1),
        ("Quarry Bank", 2),
    ]
    assert [each["rating"]["after"] for each in history] == approx([100.339675, 100.061244], abs=1e-6)


def test_points_series(hills, get):
    amend(hills, hills.seasons.get(), points_best_of=1)
    (ben,) = get("hills/points?q=rook")["items"]
    assert ben["scores"] == [
        {"event": "2025-05-06-quarry-bank", "points": 90, "counts": False},
        {"event": "2025-05-13-mill-lane", "points": 100, "counts": True},
    ]
    assert [each["total"] for each in get("hills/points?category=open&separately=true")["items"]] == approx(
        [100, 100 * 190 / 260]
    )
    assert get("hills/points/clubs")["items"][0]["total"] == 200


def test_chances_give_the_true_chance_and_the_pairwise_share(get):
    rows = [
        f"{n},{team},{player},{score}"
        for n in range(9)
        for team, player, score in (("A", "Ada Finch", 9), ("B", "Ben Rook", n))
    ]
    upload(
        make_league("games", "fives"),
        "\n".join(["Match,Team,Player,Score", *rows]),
        event="Night",
        date="2025-05-01",
    )
    equals = get("fives/chances?side=?&side=?&side=?&side=?")
    assert [side["pairwise_share"] for side in equals["sides"]] == approx([0.25] * 4)
    answer = get("fives/chances?side=Ada Finch" + "&side=?" * 9)
    assert answer["sides"][0]["pairwise_share"] <= 2 / 10 < answer["sides"][0]["win"]
    assert sum(side["win"] for side in answer["sides"]) + answer["draw"] == approx(1)
    assert "not on this league’s list" in get("fives/chances?side=ada-finch&side=nobody", 422)["detail"]


def test_hidden_competitor_is_never_named(hills, get):
    amend(hills, hills.seasons.get(), min_events=1)
    amend(hills, Result.objects.get(seconds=200), note="Rook's birthday")
    assert sum("rook" in json.dumps(get(path)).lower() for path in every_path()) >= 7
    amend(hills, hills.competitors.get(name="Ben Rook"), hidden=True, rerate=False)
    assert [path for path in every_path() if "rook" in json.dumps(get(path)).lower()] == []
    assert get("hills/standings")["items"][1]["club"] is None
    for path in (
        "competitors/ben-rook",
        "competitors/ben-rook/history",
        f"results/{Result.objects.get(seconds=200).pk}",
    ):
        get(f"hills/{path}", 404)
    get("hills/chances?side=ada-finch&side=ben-rook", 422)


@pytest.mark.parametrize("why", ["opted out", "outside the top"])
def test_private_rating_is_withheld(hills, get, why):
    amend(hills, hills.seasons.get(), min_events=1, public_top=2 if why == "outside the top" else None)
    amend(hills, hills.competitors.get(name="Cat Heron"), left="opted-out" if why == "opted out" else "")
    cat = [
        "competitors/cat-heron",
        "competitors/cat-heron/history",
        f"results/{Result.objects.get(seconds=240).pk}",
    ]
    paths = [*every_path(), *(f"hills/{path}" for path in cat)]
    assert [path for path in paths if "99.62597" in json.dumps(get(path))] == []
    get("hills/chances?side=ada-finch&side=cat-heron", 422)


def test_api_queries_do_not_grow(hills, client):
    amend(hills, hills.seasons.get(), min_events=1)
    urls = [f"/api/leagues/{path}" for path in every_path()]
    assert_queries_do_not_grow(client, hills, urls)
