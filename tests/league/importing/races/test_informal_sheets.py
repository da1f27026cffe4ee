"""Results as they are typed into an email, or with more on the sheet than the results."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

ADA_AND_BEN = [("Ada Okafor", 250), ("Ben Lindqvist", 190)]


def times(rides):
    return [(ride.name, ride.status or ride.seconds) for ride in rides]


@pytest.mark.parametrize(
    "text",
    [
        "Name  Club  Time\nAda Okafor  Moor CC  4:10\nBen Lindqvist  Vale RC  3:10",
        "Kiln Bank\nName             Club      Time\nOkafor, Ada                4:10\n"
        "Lindqvist, Ben   Vale RC   3:10",
        "Spring Series 2025\nPos Name Time\n2. Ada Okafor - 4:10 PB\n1. Ben Lindqvist (Vale RC) 3:10",
        "Name,  Time\nAda  Okafor,  4:10\nBen  Lindqvist,  3:10",
        "Ada,Okafor,F,Moor CC,4:10\nBen,Lindqvist,M,Vale RC,3:10",
        "Name,Time\n2. Ada Okafor,4:10\nMr Ben Lindqvist,3:10",
        "Name,Time\n**Ada Okafor**,4:10\n*Ben Lindqvist,3:10",
        "Name,,Time\nAda,Okafor,4:10\nBen,Lindqvist,3:10",
        "Name,Time\nAda Okafor,4:10\nBen Lindqvist,3:10\n\nMarshals\nCal Ferreira",
    ],
)
def test_loose_layout_gives_names_and_times(race, results, text):
    assert times(results(race(text))) == ADA_AND_BEN


def test_name_running_into_a_club_is_refused(race):
    (problem,) = race("1 Ben Lindqvist Vale RC 3:10\n2 Ada Okafor Moor 4:10").problems
    assert "two spaces between columns" in problem.cause


@pytest.mark.parametrize(
    ("header", "ada", "ben", "categories"),
    [
        ("M,F", ",x", "x,", [("Women",), ("Open",)]),
        ("Male,Female", ",F", "M,", [("Women",), ("Open",)]),
        ("Lady?,Vet", "Y,", "N,Y", [("Women",), ()]),
        ("Ladies,Vets", "2,", ",1", [("Women",), ()]),
    ],
)
def test_tick_columns_give_categories(race, results, header, ada, ben, categories):
    text = f"Name,{header},Time\nAda Okafor,{ada},4:10\nBen Lindqvist,{ben},3:10"
    assert [ride.categories for ride in results(race(text))] == categories


def test_group_f_is_not_women(race, results):
    text = "Name,Cat,Time\nAda Okafor,D,4:10\nBen Lindqvist,E,4:20\nCal Ferreira,F,4:30"
    assert [ride.categories for ride in results(race(text))] == [(), (), ()]


def test_odd_entry_leaves_a_membership_column_in_use(race, results):
    text = "Name,Member?,Time\nAda Okafor,Y,4:10\nBen Lindqvist,N,3:10\nCal Ferreira,2nd claim,4:30"
    assert [ride.member for ride in results(race(text))] == [True, False, None]


@pytest.mark.parametrize(
    "cells", ["Ada Okafor - tandem,Moor", "Ada Okafor 2nd ride,Moor", "Ada Okafor,Moor (e-bike)"]
)
def test_remark_after_a_name_or_club_leaves_the_ride_unrated(race, results, cells):
    (ride,) = results(race(f"Name,Club,Time\n{cells},4:10"))
    assert (ride.name, ride.club, ride.rated) == ("Ada Okafor", "Moor", False)


def test_ditto_repeats_the_club(race, results):
    text = "Name,Club,Time\nAda Okafor,Moor CC,4:10\nBen Lindqvist,ditto,3:10"
    assert [ride.club for ride in results(race(text))] == ["Moor CC", "Moor CC"]


@pytest.mark.parametrize(
    ("header", "cell", "outcome"),
    [
        ("", "DQ", "DQ"),
        ("#", "dnf", "DNF"),
        ("Finish", "DNF", "DNF"),
        ("Notes", "DNF puncture", "DNF"),
        ("Notes", "DNF last week", 300),
    ],
)
def test_status_beside_a_time(race, results, header, cell, outcome):
    assert times(results(race(f"{header},Name,Time\n{cell},Ada Okafor,5:00"))) == [("Ada Okafor", outcome)]


@pytest.mark.parametrize("heading", ["Course records", "Team prize", "Handicap\nName,Time"])
def test_times_under_another_heading_are_asked_about(race, results, heading):
    text = f"Name,Time\nAda Okafor,4:10\nBen Lindqvist,3:10\n\n{heading}\nCal Ferreira,2:50"
    (question,) = race(text).open_questions
    assert times(results(race(text, answers={question.key: "skip"}))) == ADA_AND_BEN
    assert len(results(race(text, answers={question.key: "keep"}))) == 3


def test_section_after_a_prize_list_is_not_skipped_with_it(race):
    text = "Name,Time\nBen Lindqvist,3:10\nTeam prize\nVale RC,9:40\nWomen\nAda Okafor,4:10"
    draft = race(text, answers={"other-times-r3": "skip"})
    assert [question.key for question in draft.open_questions] == ["other-times-r5"]


def test_grid_with_a_best_column_is_an_event_for_each_date(race, results):
    draft = race("Name,2025-05-06,2025-05-13,Best\nAda Okafor,4:10,4:00,4:00", date=None)
    assert [ride.seconds for ride in results(draft)] == [250, 240]


def test_sheet_named_without_a_year_takes_the_files(race):
    rows = [["Name", "Time"], ["Ada Okafor", "4:10"]]
    draft = race({"6 May": rows, "13th May": rows}, file="Climbs 2025", date=None)
    assert [event.date for event in draft.events] == [dt.date(2025, 5, 6), dt.date(2025, 5, 13)]
    assert len(race({"6 May": rows, "3 Jan": rows}, file="Winter 2024-25", date=None).open_questions) == 2


def test_date_dragged_down_a_named_event_is_asked_about(race):
    text = "Event,Date,Name,Time\nKiln,2025-05-06,Ada Okafor,4:10\nKiln,2025-05-07,Ben Lindqvist,3:10"
    assert [question.key for question in race(text, date=None).open_questions] == ["events"]


def test_stray_date_in_a_season_is_highlighted(race, results):
    rows = ["2025-05-06,Ada Okafor,4:10", "2025-05-06,Ben Lindqvist,3:10", "2025-06-05,Ada Okafor,4:00"]
    rides = results(race("\n".join(["Date,Name,Time", *rows]), date=None))
    assert [bool(ride.warning) for ride in rides] == [False, False, True]


PIECES = [
    "Name",
    "Time",
    "Ada Okafor",
    "Ben",
    "3:41",
    "7:53:78",
    "25.75",
    "DNF",
    "F",
    "x",
    "1.",
    "Prizes",
    "Women",
]


@given(
    st.lists(st.sampled_from([*PIECES, "2025-05-06", "\n", "\n", "\n", " ", "  ", "    ", ","]), max_size=40)
)
def test_loose_text_never_crashes(race, pieces):
    draft = race("".join(pieces))
    assert all(len(problem.cause) > 10 for problem in draft.problems)
    if draft.ready:
        rides = [ride for event in draft.events for contest in event.contests for ride in contest.results]
        assert all(ride.status or ride.seconds for ride in rides)
