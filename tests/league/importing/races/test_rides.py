import pytest


@pytest.mark.parametrize(
    ("header", "cells", "name"),
    [
        ("Athlete", "de la Cruz, Ana", "Ana de la Cruz"),
        ("Rider", "Okafor, Sam, Jnr", "Sam Okafor Jnr"),
        ("Rider", "Sam Okafor (Jnr)", "Sam Okafor Jnr"),
        ("Rider", "OKAFOR Sam", "Sam OKAFOR"),
        ("Rider", "AJ Okafor", "AJ Okafor"),
        ("Last;First", "Okafor;Sam", "Sam Okafor"),
        ("Name;Surname", "Sam;Okafor", "Sam Okafor"),
        ("First name;Surname", "Fiona;Marshall", "Fiona Marshall"),
        ("Surname;First name", "Count;Fiona", "Fiona Count"),
    ],
)
def test_name_forms(race, results, header, cells, name):
    assert results(race(f"{header};Time\n{cells};3:10"))[0].name == name


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Name", "Ana Cruz (W) (Dale CC)", {"name": "Ana Cruz", "club": "Dale CC", "categories": ("Women",)}),
        ("Name", "Ana Cruz (guest)", {"club": None, "member": False}),
        ("Name", "Ana Cruz (course record)", {"club": None, "note": "course record", "rated": True}),
        ("Name", "Ana Cruz (Personal best)", {"club": None, "note": "Personal best"}),
        ("Name;Club", "Ana Cruz;Unattached", {"club": "", "unattached": True}),
        ("Name;Club", "Ana Cruz;", {"club": "", "unattached": False}),
        ("Name;Guest?", "Ana Cruz;X", {"member": False}),
        ("Name;Guest?", "Ana Cruz;", {"member": True}),
        ("Name;Member/Guest", "Ana Cruz;Member", {"member": True}),
        ("Name;No.", "Ana Cruz;12", {"number": ""}),
        ("Name;Membership No", "Ana Cruz;12", {"number": "12"}),
        ("Name", "4410", {"name": "", "number": "4410"}),
        ("Name;Category;Gender", "Ana Cruz;Open;Female", {"categories": ("Women",)}),
        ("Name;Status", "Ana Cruz;dnf (puncture)", {"status": "DNF", "seconds": None, "note": "puncture"}),
        ("Name;Pos", "Ana Cruz;DSQ", {"status": "DQ", "seconds": None}),
        ("Name;DNS", "Ana Cruz;x", {"status": "DNS"}),
        ("Name;Notes", "Ana Cruz;DNF last week", {"status": "", "seconds": 190}),
        ("Name", "Ana & Luis Cruz", {"rated": False}),
        ("Name", "Ana Cruz (2nd ride)", {"rated": False, "name": "Ana Cruz", "club": None}),
        ("Name;Machine", "Ana Cruz;E-bike", {"rated": False}),
        ("Name;Tandem?", "Ana Cruz;Y", {"rated": False}),
        ("Name;Machine", "Ana Cruz;Road bike", {"rated": True}),
    ],
)
def test_row_details(race, results, header, cells, expected):
    [result] = results(race(f"{header};Time\n{cells};3:10"))
    assert {field: getattr(result, field) for field in expected} == expected


def test_sections_and_remarks(race, results):
    draft = race(
        "Pos,Name,Time\nLadies\n1,Ana Cruz,4:10\n\nMen\n1,Sam Okafor,3:10\nTandems\n1,Team Cruz,2:50\n"
        "Did not start\n,Jo Park,\n,Average,3:40\nCourse record,Lee Wong,2:41\nWith thanks to the marshals"
    )
    assert [(each.name, each.categories, each.rated, each.status) for each in results(draft)] == [
        ("Ana Cruz", ("Women",), True, ""),
        ("Sam Okafor", ("Open",), True, ""),
        ("Team Cruz", (), False, ""),
        ("Jo Park", (), True, "DNS"),
    ]
    assert [note.partition(":")[0] for note in draft.notes] == ["row 11", "row 12", "row 13"]


@pytest.mark.parametrize(
    "label",
    [
        *("Women's record", "Women’s Course Record", "Men's course record (2019)", "Ladies' record"),
        *("Hill record", "All-time record", "Previous best", "Winning time", "Average speed"),
        *("Last year's winner", "Fastest junior woman", "2019 winner"),
    ],
)
def test_label_with_a_time_is_no_rider(race, results, label):
    draft = race(f"Name,Time\nAna Cruz,4:10\n{label},3:10")
    assert [each.name for each in results(draft)] == ["Ana Cruz"]
    assert label in draft.notes[-1]


@pytest.mark.parametrize("name", ["Gina Best", "Junior Best", "Owen Speed", "Tom Hill", "Mark Winner"])
@pytest.mark.parametrize("remark", ["", " (course record)"])
def test_surname_that_ends_a_label_is_a_rider(race, results, name, remark):
    assert results(race(f"Name,Time\nAna Cruz,4:10\n{name}{remark},3:10"))[1].name == name


@pytest.mark.parametrize(
    "name", ["Brook Hill record", "Time limit", "Field average", "Par", "Jo Park - course record"]
)
def test_name_with_a_word_of_results_is_neither_kept_nor_skipped_unasked(race, name):
    assert [question.key for question in race(f"Name,Time\nAna Cruz,4:10\n{name},3:10").open_questions] == [
        "rider-r3"
    ]


@pytest.mark.parametrize(
    "text", ["Name,Time\nWill Record,3:10\nAna Cruz,4:10", "First,Last,Time\nWill,Record,3:10\nAna,Cruz,4:10"]
)
def test_name_that_may_be_a_label_is_kept_or_skipped_as_answered(race, results, text):
    assert [question.key for question in race(text).open_questions] == ["rider-r2"]
    assert [each.name for each in results(race(text, answers={"rider-r2": "skip"}))] == ["Ana Cruz"]
    assert results(race(text, answers={"rider-r2": "keep"}))[0].name == "Will Record"


def test_record_in_place_of_a_position_is_no_ride(race, results):
    draft = race("Pos,Name,Time\n1,Ana Cruz,4:10\nQuarry record,Lee Wong,2:41")
    assert [each.name for each in results(draft)] == ["Ana Cruz"]


def test_time_without_name_is_asked(race, results):
    text = "Name,Time\nAna Cruz,4:10\n,3:10"
    assert [question.key for question in race(text).open_questions] == ["name-r3"]
    assert results(race(text, answers={"name-r3": "Jo Park"}))[1].name == "Jo Park"


@pytest.mark.parametrize(
    "text",
    [
        "Women,,,Men\nName,Time,,Name,Time\nAna Cruz,4:10,,Sam Okafor,3:10",
        "Name,Time\nAna Cruz,4:10\n\nMen\nPos,Rider,Time\n1,Sam Okafor,3:10",
        "Name,Time,\n,M,S\nAna Cruz,4,10\nSam Okafor,3,10",
        "Name,Handicap,Actual\n,Time,Time\nAna Cruz,3:00,4:10\nSam Okafor,3:00,3:10",
        "1\tAna Cruz\tDale CC\t4:10\n2\tSam Okafor\tFell RC\t3:10",
        "sep=;\n NAME ;;time;\nAna Cruz;;4:10\n;;;\nSam Okafor;;3:10;;\n",
        "Overall\nName,Time\nAna Cruz,4:10\nSam Okafor,3:10\nWomen\nName,Time\nAna Cruz,4:10",
    ],
)
def test_table_arrangements(race, results, text):
    draft = race(text)
    assert [(each.name, each.seconds) for each in results(draft)] == [("Ana Cruz", 250), ("Sam Okafor", 190)]
    assert len(draft.events) == 1


def test_unknown_headers_explained_by_organiser(race, results):
    text = "Name,Out,Back\nAna Cruz,4:10,5:00"
    refused = race(text)
    assert "needs a name column and a time column" in refused.problems[0].cause
    assert results(race(text, columns={refused.layouts[0].signature: {2: "time"}}))[0].seconds == 300


def test_layout_lists_ignored_columns(race):
    [layout] = race("Name,Power,Time\nAna Cruz,300,4:10").layouts
    assert [(column.role, column.samples) for column in layout.columns] == [
        ("name", ("Ana Cruz",)),
        ("", ("300",)),
        ("time", ("4:10",)),
    ]
