import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.admin.access import rows_of
from league.admin.desk import desk_url, edit_url, list_url
from league.admin.results import ResultAdmin
from league.models import Category, Club, Competitor, Contest, Entry, Event, Result, Season
from league.sports import SPORTS
from ratings.reports.titles import close_season
from tests.support.desk import SHEETS, form_fields, form_values, result_of, small_league, submit, text_of
from tests.support.leagues import race, ratings_of, standings, upload


def add_result(league):
    return list_url(league, Result, "add", event=league.events.last().pk)


def scores(contest):
    return list(contest.results.order_by("id").values_list("side", "score"))


def test_time_is_typed_as_a_clock_and_re_rates(olive, hills, django_capture_on_commit_callbacks):
    ben = result_of(hills, "Ben Rook")
    assert form_values(olive.get(edit_url(ben)))["seconds"] == ["3:20"]
    with django_capture_on_commit_callbacks(execute=True):
        response = submit(olive, edit_url(ben), seconds="4:00")
        submit(olive, edit_url(result_of(hills, "Cleo Swift")), seconds="3:20")
    assert "Edited result Ben Rook at Quarry Bank, 6 May 2025: time. Undo" in text_of(response)
    # 180, 200 and 240 seconds, worked by hand from the rule.
    assert result_of(hills, "Ben Rook").step.after == pytest.approx(99.625974, abs=1e-6)
    assert hills.changes.first().username == "olive"
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"seconds": "3:80"}, "is not a time"),
        ({"seconds": "200"}, "is not a time"),
        ({"seconds": ""}, "A finisher needs a time"),
        ({"competitor": ""}, "This field is required"),
        ({"competitor": "new:\u200b"}, "This field is required"),
        ({"competitor": "new:ada finch"}, "already"),
        ({"categories": "juniors"}, "Select a valid choice"),
    ],
)
def test_bad_result_is_explained_and_not_saved(olive, hills, changes, error):
    assert error in text_of(submit(olive, edit_url(result_of(hills, "Ben Rook")), changes))
    assert result_of(hills, "Ben Rook").seconds == 200


@pytest.mark.parametrize("changes", [{"status": "DNF", "seconds": ""}, {"rated": None}])
def test_result_can_be_left_out_of_the_ratings(olive, hills, changes):
    submit(olive, edit_url(result_of(hills, "Ben Rook")), changes)
    assert set(ratings_of(hills)) == {"Ada Finch", "Cleo Swift"}


def test_late_result_adds_a_new_rider_and_club_in_one_change(olive, hills):
    offered = olive.get(desk_url(hills, "find", "competitor"), {"term": "Dev Heron", "or_new": 1}).json()
    [choice] = offered["results"]
    changes = hills.changes.count()
    submit(
        olive,
        add_result(hills),
        competitor=choice["id"],
        seconds="2:50",
        club="new:Tor RT",
        categories="open",
    )
    dev = result_of(hills, "Dev Heron")
    assert (dev.seconds, dev.club.name, dev.categories, dev.side) == (170, "Tor RT", "open", 3)
    assert standings(hills)[0].name == "Dev Heron"
    assert hills.changes.count() == changes + 1


def test_second_ride_must_be_unrated(olive, hills):
    again = {"competitor": result_of(hills, "Ada Finch").competitor_id, "seconds": "3:05"}
    assert "already have a rated result" in text_of(submit(olive, add_result(hills), again))
    submit(olive, add_result(hills), again, rated=None)
    assert Result.objects.count() == 4


def test_first_result_of_a_hand_made_event_starts_its_race(olive, hills):
    submit(olive, list_url(hills, Event, "add"), name="Long Lane", date="2025-06-03")
    assert "needs a time" in text_of(submit(olive, add_result(hills), competitor="new:Dev Heron"))
    for name, time in ("Dev Heron", "5:00"), ("Eve Plover", "5:30"):
        submit(olive, add_result(hills), competitor=f"new:{name}", seconds=time)
    assert hills.events.last().contests.get().results.count() == 2
    assert ratings_of(hills)["Dev Heron"] > 100


def test_closed_season_refuses_every_way_of_changing_a_result(olive, hills):
    close_season(hills.seasons.get())
    ben = result_of(hills, "Ben Rook")
    responses = [
        submit(olive, edit_url(ben), seconds="3:10"),
        submit(olive, add_result(hills), competitor="new:Dev Heron", seconds="3:10"),
        submit(olive, edit_url(ben.contest.event), cancelled="on"),
        submit(olive, edit_url(ben).replace("change", "delete")),
        olive.post(
            list_url(hills, Result), {"action": "delete_selected", "_selected_action": ben.pk, "post": 1}
        ),
    ]
    assert all("Season 2025 is closed" in text_of(response) for response in responses)
    assert form_values(responses[0])["seconds"] == ["3:10"]
    assert (result_of(hills, "Ben Rook").seconds, hills.competitors.count()) == (200, 3)


def test_closed_season_refuses_a_change_in_an_inline(olive):
    league = small_league("games", user=olive.user)
    close_season(league.seasons.get())
    contest = Contest.objects.get()
    assert "is closed" in text_of(submit(olive, edit_url(contest), {"results-0-DELETE": "on"}))
    assert contest.results.count() == 4


def test_several_results_are_deleted_after_confirming(olive, hills):
    chosen = {
        "action": "delete_selected",
        "_selected_action": [*Result.objects.values_list("pk", flat=True)][:2],
    }
    asked = olive.post(list_url(hills, Result), {**chosen, "index": 0})
    assert Result.objects.count() == 3
    olive.post(list_url(hills, Result), form_values(asked))
    assert Result.objects.count() == 1


def test_undoing_an_upload_names_the_corrections_that_go_with_it(olive, hills):
    address = desk_url(hills, "undo", hills.changes.first().pk)
    assert "corrected or added to" not in text_of(olive.get(address))
    submit(olive, edit_url(result_of(hills, "Ben Rook")), seconds="3:10")
    correction = hills.changes.first()
    assert correction.summary in text_of(olive.get(address)).partition("corrected or added to")[2]
    olive.post(desk_url(hills, "undo", correction.pk))
    assert "corrected or added to" not in text_of(olive.get(address))


def test_form_left_open_does_not_silently_overrule_a_later_edit(olive, hills):
    address = edit_url(result_of(hills, "Ben Rook"))
    stale = form_values(olive.get(address))
    submit(olive, address, seconds="3:10")
    assert "changed since you opened it" in text_of(olive.post(address, stale | {"note": "Tailwind"}))
    assert result_of(hills, "Ben Rook").seconds == 190


@pytest.mark.parametrize("sport", SPORTS)
def test_saving_any_form_untouched_changes_nothing(olive, sport):
    league = small_league(sport, user=olive.user)
    for model in (Season, Category, Club, Competitor, Event, Contest, Result):
        assert olive.get(list_url(league, model, q="a")).status_code == 200
        for row in rows_of(league, model):
            assert "Nothing was changed" in text_of(submit(olive, edit_url(row))), row
    assert "Nothing was changed" in text_of(submit(olive, desk_url(league, "league_settings")))


@pytest.mark.parametrize(
    ("sport", "word", "fields"),
    [
        ("hill-climb", "Rider", {"seconds"}),
        ("debating", "Speaker", {"place", "team", "position"}),
        ("football", "Team", {"score"}),
        ("games", "Player", {"place", "score", "team"}),
    ],
)
def test_form_has_the_sports_own_fields_and_words(olive, sport, word, fields):
    league = small_league(sport, user=olive.user)
    response = olive.get(edit_url(Result.objects.first()))
    assert form_fields(response) & {"seconds", "place", "score", "team", "position"} == fields
    assert f"{word}:" in text_of(response)
    assert "ompetitor" not in text_of(response) + text_of(olive.get(list_url(league, Competitor)))


def test_fixture_takes_both_scores_or_neither(olive):
    small_league("football", user=olive.user)
    fixture = Contest.objects.filter(results__score=None).first()
    assert "needs a score" in text_of(submit(olive, edit_url(fixture), {"results-0-score": 2}))
    assert "whole number" in text_of(submit(olive, edit_url(fixture), {"results-0-score": 2.5}))
    assert "side is taken" in text_of(submit(olive, edit_url(fixture), {"results-1-side": 0}))
    submit(olive, edit_url(fixture), {"results-0-score": 2, "results-1-score": 0})
    assert scores(fixture) == [(0, 2), (1, 0)]


def test_swapping_home_and_away_keeps_each_teams_goals(olive):
    match = result_of(small_league("football", user=olive.user), "Alder Town").contest
    submit(olive, edit_url(match), {"results-0-side": 1, "results-1-side": 0})
    assert scores(match) == [(1, 2), (0, 0)]


def test_swapping_the_teams_leaves_the_goals_and_can_be_undone(olive):
    league = small_league("football", user=olive.user)
    match = result_of(league, "Alder Town").contest
    goals = match.results.order_by("side").values_list("competitor__name", "score")
    home, away = match.results.order_by("side").values_list("competitor", flat=True)
    submit(olive, edit_url(match), {"results-0-competitor": away, "results-1-competitor": home})
    assert list(goals.all()) == [("Birch United", 2), ("Alder Town", 0)]
    submit(olive, desk_url(league, "undo", league.changes.first().pk))
    assert list(goals.all()) == [("Alder Town", 2), ("Birch United", 0)]


def test_player_takes_another_row_only_once_their_own_is_deleted(olive):
    ada = result_of(small_league("games", user=olive.user), "Ada Finch")
    game, moved = ada.contest, {"results-2-competitor": ada.competitor_id}
    assert "already have a rated result" in text_of(submit(olive, edit_url(game), moved))
    submit(olive, edit_url(game), moved | {"results-0-DELETE": "on"})
    teams = dict(game.results.values_list("competitor__name", "team"))
    assert teams == {"Ben Rook": "Red", "Ada Finch": "Blue", "Dev Heron": "Blue"}


def test_new_match_is_added_with_its_teams(olive):
    league = small_league("football", user=olive.user)
    teams = {"results-0-competitor": "new:Alder Town", "results-1-competitor": "new:Elder Athletic"}
    sides = {"results-0-side": 0, "results-1-side": 1, "results-0-score": 0, "results-1-score": 4}
    submit(olive, list_url(league, Contest, "add", event=league.events.last().pk), teams | sides)
    assert scores(result_of(league, "Elder Athletic").contest) == [(0, 0), (1, 4)]
    assert league.competitors.count() == 5


def test_team_mates_share_a_corrected_score(olive):
    game = result_of(small_league("games", user=olive.user), "Ada Finch").contest
    assert "same score" in text_of(
        submit(olive, edit_url(game), {"results-0-score": 1, "results-1-score": 2})
    )
    submit(olive, edit_url(game), {"results-0-score": 1, "results-1-note": "Injured"})
    assert scores(game) == [(0, 1), (0, 1), (1, 3), (1, 3)]


def test_player_who_joins_a_side_takes_its_score(olive):
    league = small_league("games", user=olive.user)
    game = Contest.objects.get()
    submit(olive, list_url(league, Result, "add", contest=game.pk), competitor="new:Eve Plover", side=1)
    submit(olive, edit_url(result_of(league, "Ben Rook")), side=1)
    assert scores(game) == [(0, 5), (1, 3), (1, 3), (1, 3), (1, 3)]


def test_room_is_found_by_a_speakers_name(olive):
    league = small_league("debating", user=olive.user)
    found = [
        olive.get(list_url(league, Contest, q=name)).context["cl"].result_count for name in ("merlin", "zed")
    ]
    assert found == [1, 0]


def test_pages_cost_the_same_queries_in_a_bigger_league(olive, hills):
    games = small_league("games", "games", olive.user)
    addresses = [list_url(hills, model) for model in (Result, Competitor, Event, Club)]
    addresses += [list_url(games, Contest), edit_url(Result.objects.first()), desk_url(hills, "history")]

    def counts():
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                olive.get(address)
            yield len(queries)

    small = list(counts())
    race(
        hills, "2025-05-13", *(f"Rider {letter * 5},3:{20 + n},Club {n}" for n, letter in enumerate("bcdfgh"))
    )
    upload(games, SHEETS["games"].replace("05-14", "05-21"))
    assert list(counts()) == small
    assert "Rider bbbbb" not in olive.get(addresses[-2]).content.decode()


def test_categories_in_another_order_are_not_an_edit(olive):
    result = result_of(small_league("debating", user=olive.user), "Ada Finch")
    Result.objects.filter(pk=result.pk).update(categories="efl esl")
    assert "Nothing was changed" in text_of(submit(olive, edit_url(result)))
    submit(olive, edit_url(result), categories=["esl", "novice"])
    assert Result.objects.get(pk=result.pk).categories == "esl novice"
    submit(olive, edit_url(result), categories=None)
    assert Result.objects.get(pk=result.pk).categories == ""


def test_requests_that_no_page_sends_are_refused(olive, hills):
    chosen = {"action": "delete_selected", "_selected_action": "all", "index": 0}
    assert olive.post(list_url(hills, Result), chosen).status_code == 400
    assert olive.post(edit_url(Result.objects.first()), {"_saveasnew": 1}).status_code == 400


@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 7, 100])
def test_pages_of_a_leagues_results_hold_each_once_in_order(olive, hills, monkeypatch, per_page):
    race(hills, "2025-05-20", "Ben Rook,DNF", "Ada Finch,3:21", "Cleo Swift,3:22")
    race(hills, "2025-05-13", "Ada Finch,3:13", "Ben Rook,3:12")
    race(hills, "2025-05-13", "Dev Heron,5:01", "Ben Rook,5:02", event="Long Lane")
    small_league(slug="others")
    monkeypatch.setattr(ResultAdmin, "list_per_page", per_page)

    def listed(**query):
        pages = olive.get(list_url(hills, Result, **query)).context["cl"].paginator.page_range
        lists = [olive.get(list_url(hills, Result, p=page, **query)).context["cl"] for page in pages]
        assert all(len(each.result_list) == per_page for each in lists[:-1])
        return [result.seconds for each in lists for result in each.result_list]

    assert listed() == [201, 202, None, 192, 193, 301, 302, 180, 200, 240]
    assert listed(q="rook") == [None, 192, 302, 200]
    assert listed(state="unrated") == []
    # By name, and then the last to be entered first.
    assert listed(o=1) == [193, 201, 180, 302, 192, None, 200, 202, 240, 301]


@pytest.mark.parametrize("model", [Result, Entry])
def test_lists_head_the_club_with_the_sports_own_word(olive, model):
    league = small_league("debating", user=olive.user)
    Entry.objects.create(season=league.seasons.get(), competitor=result_of(league, "Ada Finch").competitor)
    assert "Institution" in text_of(olive.get(list_url(league, model)))


def test_undo_counts_each_kind_of_row_once(olive, hills):
    ada = result_of(hills, "Ada Finch").competitor
    spellings = {"aliases-TOTAL_FORMS": "2", "aliases-0-name": "A Finch", "aliases-1-name": "Adie Finch"}
    olive.post(edit_url(ada), form_values(olive.get(edit_url(ada))) | spellings)
    undo = desk_url(hills, "undo", hills.changes.latest("revision").pk)
    assert "Added 2 other spellings" in text_of(olive.get(undo))


def test_page_past_the_end_stays_in_its_league(olive, hills, monkeypatch):
    small_league("games", "games", user=olive.user)
    monkeypatch.setattr(ResultAdmin, "list_per_page", 2)
    response = olive.get(f"{list_url(hills, Result)}&p=9", follow=True)
    assert not response.redirect_chain
    assert "Ada Finch" in text_of(response)
