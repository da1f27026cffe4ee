import pytest

from league.models import Entry
from league.writing.undo import undo
from ratings.reports.titles import close_season
from tests.support.leagues import HOME_CLUB, race, standings
from tests.support.uploading import as_file, visit

LIST = "No.,Name,Gender\n11,Ada Finch,F\n12,Tracy Holt,F\n13,Eli Crane,M"


@pytest.fixture(autouse=True)
def first_race(league):
    race(league, "2025-05-06", "Ada Finch,3:00,", "Tracey Holt,3:10,", f"Ben Rook,3:20,{HOME_CLUB}")


def send_list(client, league, text=LIST, **details):
    return visit(client, league, "upload-members").submit(file=as_file(text, "members.csv"), **details)


def entries():
    return {
        name: rest for name, *rest in Entry.objects.values_list("competitor__name", "member", "categories")
    }


def members(league):
    table = standings(league)
    return {row.name for row in table.among(table.rated) if row.club}


def test_list_sets_members_categories_and_numbers_in_one_change(client, league):
    preview = send_list(client, league)
    assert "“Tracy Holt” is a new name" in preview.text
    assert "but not listed: Ben Rook." in preview.text
    preview.submit("It is Tracey Holt", "Leave them").publish()

    assert entries() == {
        "Ada Finch": [True, "women"],
        "Tracey Holt": [True, "women"],
        "Eli Crane": [True, "open"],
    }
    assert league.competitors.get(name="Tracey Holt").number == "12"
    assert members(league) == {"Ada Finch", "Tracey Holt", "Ben Rook"}

    undo(league.changes.first())
    assert entries() == {}
    assert set(league.competitors.values_list("number", flat=True)) == {""}
    assert league.competitors.count() == 3


def test_people_not_on_the_list_can_become_guests(client, league):
    send_list(client, league).submit("It is Tracey Holt", "Count them as guests").publish()
    assert members(league) == {"Ada Finch", "Tracey Holt"}


def test_later_list_changes_only_what_it_states(client, league):
    send_list(client, league, "Name,Gender\nAda Finch,F\nBen Rook,M").publish()
    send_list(client, league, "Name,Paid\nAda Finch,no\nBen Rook,yes").publish()
    assert entries() == {"Ada Finch": [False, "women"], "Ben Rook": [True, "open"]}
    assert "nothing has changed" in send_list(client, league, "Name\nBen Rook").publish().text


def test_list_for_next_season_starts_it(client, league):
    send_list(client, league, "Name\nBen Rook", season="2026").publish()
    assert str(Entry.objects.get()) == "Ben Rook in 2026"


def test_list_for_a_season_closed_meanwhile_is_refused(client, league):
    preview = send_list(client, league, "Name\nBen Rook")
    close_season(league.seasons.get())
    assert "Season 2025 is closed" in preview.publish().text
    assert entries() == {}


def test_number_given_twice_is_a_problem(client, league):
    preview = send_list(client, league, "No.,Name\n11,Ada Finch\n11,Ben Rook")
    assert "Row 3 Number 11 also belongs to “Ada Finch”" in preview.text
    assert not preview.can_publish
