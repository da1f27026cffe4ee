import pytest

from league.importing.draft import ReadOptions, Source
from league.importing.members import read_members


def read_list(text):
    return read_members([Source("members.csv", text.encode())], ReadOptions())


def test_members_with_numbers_and_status():
    members, draft = read_list("No.,Surname,Forename,Sex,Status\n7,Cruz,Ana,F,Current\n9,Okafor,Sam,M,Lapsed")
    assert draft.ready
    assert [(each.name, each.number, each.categories, each.member) for each in members] == [
        ("Ana Cruz", "7", ("Women",), True),
        ("Sam Okafor", "9", ("Open",), False),
    ]


def test_members_sharing_a_number():
    _, draft = read_list("Number,Name\n7,Ana Cruz\n7,Sam Okafor")
    assert [str(problem) for problem in draft.problems] == [
        "row 3: Number 7 also belongs to “Ana Cruz” on row 2."
    ]


@pytest.mark.parametrize("written", ["1041", "1041.0", "1,041", "1.041", "1 041", "1,041.00", "１０４１"])
def test_members_number_as_a_spreadsheet_formats_it(written):
    members, _ = read_list(f'Name,Number\nAna Cruz,"{written}"')
    assert members[0].number == "1041"


@pytest.mark.parametrize("written", ["1.04E+11", "about 1041"])
def test_members_number_that_cannot_be_read_is_noted(written):
    members, draft = read_list(f"Name,Number\nAna Cruz,{written}")
    assert members[0].number == "" and f"“{written}” is not a membership number" in draft.notes[0]


def test_members_totals_and_dashes_are_no_one():
    members, draft = read_list("Name,Number\n-,id\nAna Cruz,7\nTotal,1")
    assert [each.name for each in members] == ["Ana Cruz"] and len(draft.notes) == 2
