import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.importing.races.time_cells import Form, read_time_cell

TEN_MILES = 16093.44


def sheet(times, header="Time"):
    names = ["Ada Okafor", "Ben Lindqvist", "Cal Ferreira", "Dee Mistry", "Eli Navarro"]
    return f"Name;{header}\n" + "\n".join(f"{name};{time}" for name, time in zip(names, times, strict=False))


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("00:25:07", 1507),
        ("101:54", 6114),
        ("3:01.89", 181.89),
        ("3:01,8", 181.8),
        ("3.01.8", 181.8),
        ("58s", 58),
        ("1.00.12", 3612),
        ("1h 02m 03s", 3723),
        ("4'07\"", 247),
        ("22:10 (rec)", 1330),
        ("22:10 PB", 1330),
        ("22:10*", 1330),
        ("0.0173611111", 1500),
        ("1899-12-30 00:25:07", 1507),
        ("30/12/1899 00:25:07", 1507),
        ("1904-01-01T00:25:07Z", 1507),
        ("12:25:07 AM", 1507),
        ("1507", 1507),
    ],
)
def test_time_with_one_meaning(race, results, text, seconds):
    assert results(race(sheet([text])))[0].seconds == pytest.approx(seconds)


@pytest.mark.parametrize(
    ("times", "options", "seconds"),
    [
        (["30.50", "31.5"], {"metres": TEN_MILES}, [1850, 1910]),
        (["30.50", "31.05"], {"metres": 250}, [30.5, 31.05]),
        (["30.50", "31.05"], {"past_seconds": lambda name: 1800}, [1850, 1865]),
        (["30.50", "32:10"], {}, [1850, 1930]),
        (["12.64", "13.05", "13.91"], {}, [12.64, 13.05, 13.91]),
        (["7:23:32", "7:53:78", "8:06"], {"metres": 2000}, [443.32, 473.78, 486]),
        (["3.02.30", "3.20.91"], {"metres": 1200}, [182.3, 200.91]),
        (["23:45:00", "25:10:00"], {"metres": TEN_MILES}, [1425, 1510]),
        (["58:22:00", "1:02:00", "1:03:15"], {}, [3502, 3720, 3795]),
        (["30.50", "31.05"], {"answers": {"time-format-r2": "seconds"}}, [30.5, 31.05]),
        (["2:05", "2:20"], {"metres": 80467, "answers": {"time-format-r2": "hours:minutes"}}, [7500, 8400]),
        (["3:11:45"], {"metres": 900}, [191.45]),
    ],
)
def test_ambiguous_times_with_evidence(race, results, times, options, seconds):
    assert [result.seconds for result in results(race(sheet(times), **options))] == seconds


@pytest.mark.parametrize(
    "times",
    [
        ["30.50", "31.05"],
        ["23:45:00", "25:10:00"],
        ["58", "63"],
        ["24.18", "25.75", "26.02"],
        ["7:23:32", "7:53:78"],
        ["2:41:00", "2:55:00"],
        ["2.412", "3.105"],
    ],
)
def test_ambiguous_times_without_evidence(race, times):
    assert [question.key for question in race(sheet(times)).open_questions] == ["time-format-r2"]


@pytest.mark.parametrize(
    ("header", "seconds"), [("Time (s)", 30.5), ("Seconds", 30.5), ("Time (mm.ss)", 1850)]
)
def test_ambiguous_times_with_unit_in_header(race, results, header, seconds):
    assert results(race(sheet(["30.50"], header)))[0].seconds == seconds


def test_slip_among_minutes_and_seconds_is_asked_about_alone(race):
    draft = race(sheet(["24.18", "25.75", "26.02"]), answers={"time-format-r2": "minutes.seconds"})
    assert [question.key for question in draft.open_questions] == ["time-r3"]


def test_times_typed_without_a_colon_are_asked_about(race, results):
    text = "Name,Time\n" + "\n".join(f"Ada {letter}son,24{10 + n}" for n, letter in enumerate("BCDEFGHJ"))
    assert [question.key for question in race(text).open_questions] == ["time-format-r2"]
    assert results(race(text, answers={"time-format-r2": "mmss"}))[0].seconds == 1450


def test_times_absurd_for_the_distance_are_noted(race):
    assert "unlikely for 1,200 m" in race(sheet(["0:03.02", "0:03.15"]), metres=1200).notes[-1]


def test_times_stored_past_a_day(race, results):
    rows = [
        ["Name", "Time"],
        ["Ada Okafor", dt.time(23, 45)],
        ["Ben Lindqvist", dt.datetime(1900, 1, 1, 2, 10)],
    ]
    assert [result.seconds for result in results(race({"Ten": rows}, metres=TEN_MILES))] == [1425, 1570]


@pytest.mark.parametrize(
    ("header", "cells", "seconds"),
    [
        ("H;M;S", ";76;9", 4569),
        ("Min;Sec;Tenths", "3;11;4", 191.4),
        ("Start;Finish", "19:01;19:23:48", 1368),
        ("Start Time;Finish Time", "19:01:00;0:22:48", 1368),
        ("Split;Handicap Time;Time;Gap", "11:02;20:18;22:48;+0:12", 1368),
        ("Time;Result", "19:01;22:48", 1368),
        ("Time;Result", "22:48;1", 1368),
        ("Gun Time;Chip Time", "22:55;22:48", 1368),
        ("Time;Handicap;Net Time", "22:48;2:00;20:48", 1368),
        ("10 Mile Time;Ave MPH", "22:48;26.3", 1368),
        ("Speed", "40 km/h", 1448.41),
        ("Avg mph", "25", 1440),
    ],
)
def test_time_among_other_columns(race, results, header, cells, seconds):
    assert results(race(sheet([cells], header), metres=TEN_MILES))[0].seconds == seconds


@pytest.mark.parametrize(
    ("text", "key", "answer", "seconds"),
    [
        ("Name,Start,Finish\nAda Okafor,1:00,23:48", "start-and-finish", "subtract", 1368),
        ("Name,Time,Time\nAda Okafor,11:02,22:48", "time-column", "3", 1368),
        ("Name,Time,Handicap,Result\nAda Okafor,22:48,2:00,20:48", "time-column", "2", 1368),
        ("Name,Best Time,Finish Time\nAda Okafor,21:30,22:48", "time-column", "3", 1368),
        ("Name,Time\nAda Okafor,3:11,4", "decimal-comma", "yes", 191.4),
        ("Name,mph\nAda Okafor,25", "distance-r2", "10 mi", 1440),
    ],
)
def test_doubtful_column_is_asked(race, results, text, key, answer, seconds):
    assert [question.key for question in race(text).open_questions] == [key]
    assert results(race(text, answers={key: answer}))[0].seconds == seconds


@given(
    st.text("0123456789:.,-+ hmse()'\"/TPAM٣") | st.floats() | st.timedeltas() | st.datetimes() | st.times()
)
def test_time_cell_with_anything(cell):
    time = read_time_cell(cell)
    assert 0 <= time.amount < 3_600_000
    assert time.form not in (Form.BLANK, Form.UNREADABLE) or not time.amount
