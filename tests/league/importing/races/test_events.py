import datetime as dt

import pytest

HEADER, ANA, SAM = ["Name", "Time"], ["Ana Cruz", "4:10"], ["Sam Okafor", "3:10"]
LEADERBOARD = "Name,Date,Time\nAna Cruz,13 May 2025,4:10\nSam Okafor,20 May 2025,3:10"


def events(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [
        (event.name, event.date.isoformat(), sum(len(contest.results) for contest in event.contests))
        for event in draft.events
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Event,Date,Name,Time\nMill,13/05/2025,Ana Cruz,4:10\n,,Sam Okafor,3:10\n"
        "Tor,03/06/2025,Ana Cruz,4:20",
        "Course,Date,Name,Time\nMill,5/13/25,Ana Cruz,4:10\nMill,5/13/25,Sam Okafor,3:10\n"
        "Tor,6/3/25,Ana Cruz,4:20",
        "Mill - 13 May 2025\nName,Time\nAna Cruz,4:10\nSam Okafor,3:10\nTor - 3rd June 2025\nAna Cruz,4:20",
        "Mill\n13 May 2025\nName,Time\nAna Cruz,4:10\nSam Okafor,3:10\n"
        "Tor\n3 June 2025\nName,Time\nAna Cruz,4:20",
        "Name,Mill 13 May 2025,Tor 3 June 2025,Points\nAna Cruz,4:10,4:20,19\nSam Okafor,3:10,,10",
        {"Mill 13.05.25": [HEADER, ANA, SAM], "Tor 03.06.25": [HEADER, ANA], "Standings": [HEADER, ANA]},
        {
            "Mill": [["Dale CC series"], ["Date:", dt.date(2025, 5, 13)], HEADER, ANA, SAM],
            "Tor": [["Dale CC series"], ["Date:", dt.date(2025, 6, 3)], HEADER, ANA],
        },
        {
            "Fixtures": [["Round", "Date", "Name"], [1, "13 May 2025", "Mill"], [2, "3 June 2025", "Tor"]],
            "R1 Women": [HEADER, ANA],
            "R1 Open": [HEADER, SAM],
            "R2": [HEADER, ANA],
        },
    ],
)
def test_season_arrangements(race, content):
    assert events(race(content, date=None)) == [("Mill", "2025-05-13", 2), ("Tor", "2025-06-03", 1)]


def test_sheets_by_category_join(race, results):
    draft = race({"Men": [["Mill Hill Climb, 13 May 2025"], HEADER, SAM], "Ladies": [HEADER, ANA]}, date=None)
    assert events(draft) == [("Mill Hill Climb", "2025-05-13", 2)]
    assert [result.categories for result in results(draft)] == [("Open",), ("Women",)]
    assert draft.events[0].climb


def test_calendar_events_without_results(race):
    calendar = [
        ["Date", "Event", "Km", "Start", "Cancelled"],
        ["13 May 2025", "Mill", 1.2, "7pm"],
        ["20 May 2025", "Crag", 2, "19:00", "Y"],
        ["3 June 2025", "Tor", 2, "19:30"],
    ]
    draft = race({"Calendar": calendar, "Mill": [HEADER, ANA]}, date=None)
    assert events(draft) == [("Mill", "2025-05-13", 1), ("Tor", "2025-06-03", 0)]
    assert (draft.events[0].metres, draft.events[0].start_time) == (1200, dt.time(19))


def test_two_distances_on_one_day(race):
    draft = race("Name,Distance,Time\nAna Cruz,5 km,24:10\nSam Okafor,10 km,43:10", file="Park")
    assert events(draft) == [("Park 5 km", "2025-05-14", 1), ("Park 10 km", "2025-05-14", 1)]


@pytest.mark.parametrize("distance", ["", "n/a", "16.1 km"])
def test_odd_distance_cell_does_not_split_an_event(race, distance):
    draft = race(f"Name,Distance,Time\nAna Cruz,{distance},24:10\nSam Okafor,10 mi,23:10", file="Park")
    assert events(draft) == [("Park", "2025-05-14", 2)]


def test_results_without_names_are_no_calendar(race):
    draft = race("Date,Event,Club,Time\n13 May 2025,Mill Lane,Dale CC,4:10")
    assert "needs a name column" in draft.problems[0].cause


@pytest.mark.parametrize(
    ("header", "one", "other"), [("Race No", "1", "2"), ("Title", "Ms", "Mr"), ("Climb", "2:10", "1:40")]
)
def test_column_about_riders_does_not_split_an_event(race, header, one, other):
    draft = race(f"Name,{header},Time\nAna Cruz,{one},4:10\nSam Okafor,{other},3:10", file="Mill")
    assert events(draft) == [("Mill", "2025-05-14", 2)]


def test_given_date_spares_questions_about_row_dates(race):
    draft = race("Name,Date,Time\nAna Cruz,01/05/2025,4:10\nSam Okafor,2 May,3:10", event="Mill")
    assert events(draft) == [("Mill", "2025-05-14", 2)]


def test_title_with_start_time(race):
    [event] = race(
        "Evening 10 mile TT - Tuesday 6th May 2025 7pm\nName,Time\nAna Cruz,24.10", date=None
    ).events
    assert (event.name, event.date, event.start_time) == (
        "Evening 10 mile TT",
        dt.date(2025, 5, 6),
        dt.time(19),
    )
    assert event.contests[0].results[0].seconds == 1450


def test_options_win_for_one_event(race):
    draft = race("Evening 10 mile TT 13 May 2025\nName,Time\nAna Cruz,24:10", event="Mill", metres=16000)
    assert (events(draft), draft.events[0].metres) == ([("Mill", "2025-05-14", 1)], 16000)


def test_row_dates_of_a_named_event(race):
    assert events(race(LEADERBOARD, date=None, event="Mill")) == [("Mill", "2025-05-20", 2)]
    assert [question.key for question in race(LEADERBOARD, date=None).open_questions] == ["events"]


@pytest.mark.parametrize(
    ("text", "key", "answer"),
    [
        ("Name,Time\nAna Cruz,4:10", "date", "3 June 2025"),
        ("Mill 03/06/2025\nName,Time\nAna Cruz,4:10", "date", "2025-06-03"),
        ("Date,Name,Time\n06/03/2025,Ana Cruz,4:10", "date-order", "month-first"),
        ("Date,Name,Time\n31/06/2025,Ana Cruz,4:10", "date-r2", "2025-06-03"),
    ],
)
def test_doubtful_date_is_asked(race, text, key, answer):
    assert [(question.key, question.assumed) for question in race(text, date=None).open_questions] == [
        (key, "")
    ]
    assert events(race(text, file="Mill", date=None, answers={key: answer})) == [("Mill", "2025-06-03", 1)]


def test_event_from_file_name(race):
    draft = race("Name,Time\nAna Cruz,4:10", file="mill_lane-results-2025-06-03", date=None)
    assert events(draft) == [("Mill lane", "2025-06-03", 1)]


def test_question_keys_differ_between_sheets(race):
    draft = race({"Mill": [HEADER, ["Ana Cruz", "?"]], "Tor": [HEADER, ["Ana Cruz", "?"]]}, date=None)
    keys = [question.key for question in draft.open_questions]
    assert keys == ["event-date-s1-r2", "event-date-s2-r2", "time-s1-r2", "time-s2-r2"]
