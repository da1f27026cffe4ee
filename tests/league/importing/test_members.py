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
