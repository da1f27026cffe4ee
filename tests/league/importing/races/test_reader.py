import csv
import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.importing import read, template_rows
from league.importing.draft import ReadOptions, Source
from league.importing.measures import parse_distance

DAY = dt.date(2025, 5, 14)
HEADERS = "Name,First,Last,Time,H,M,S,Start,Finish,mph,Date,Event,Distance,Status,Club,Cat,Guest,Pos,,R1"
CELLS = "Ana Cruz|Jo (W)|Women|Round 2|3:10|30.50|23:45:00|0|12|0.017|DNF|1/2/2025|13 May 2025|10 mi|x|?"


def read_file(path, **options):
    return read("race", [Source(path.name, path.read_bytes())], ReadOptions(**options))


def test_template_reads(race, results):
    draft = race("\n".join(",".join(row) for row in template_rows("race")), date=None)
    assert [result.seconds for result in results(draft)] == [221.2, 232.8, None]


def test_progress_is_reported(race):
    calls = []
    rows = "".join(f"Rider {number},3:10\n" for number in range(6000))
    race("Name,Time\n" + rows, progress=lambda done, total: calls.append((done, total)))
    assert calls == [(5000, 6001), (6001, 6001)]


@given(st.binary(max_size=200))
def test_any_bytes_without_a_table(data):
    assert not read("race", [Source("upload.csv", data)], ReadOptions()).ready


@given(
    st.lists(st.sampled_from(HEADERS.split(",")), max_size=5),
    st.lists(st.lists(st.sampled_from([*CELLS.split("|"), "", "Name", "Time"]), max_size=7), max_size=8),
)
def test_any_table_gives_whole_results_or_says_why(race, headers, rows):
    draft = race("\n".join(",".join(row) for row in [["Name", "Time", *headers], *rows]))
    assert draft.events or not draft.ready
    for event in draft.events if draft.ready else ():
        assert event.date
        assert all(bool(result.seconds) != bool(result.status) for result in event.contests[0].results)


def test_real_sheets(real_data, results):
    with (real_data / "sheets/expected.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    for name, distance in {row["file"]: row["distance"] for row in expected}.items():
        draft = read_file(
            real_data / "sheets" / name, date=DAY, metres=parse_distance(distance) if distance else None
        )
        assert [
            (each.name, each.seconds, each.status, "".join(each.categories)) for each in results(draft)
        ] == [
            (row["name"], float(row["seconds"]) if row["seconds"] else None, row["status"], row["category"])
            for row in expected
            if row["file"] == name
        ]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("implausible-time", ["time-r4"]),
        ("same-rider-twice", ["twice-r4"]),
        ("unreadable-time", ["time-r3", "time-r4", "time-r5"]),
        ("which-time", ["time-format-r2"]),
    ],
)
def test_real_sheets_that_ask(real_data, name, keys):
    path = real_data / f"sheets/ask-{name}.csv"
    questions = read_file(path, date=DAY).open_questions
    assert [question.key for question in questions] == keys
    for choice in questions[0].choices:
        assert read_file(path, date=DAY, answers=dict.fromkeys(keys, choice.value)).ready


def test_real_workbook_matches_its_csv(real_data, results):
    book, table = (
        read_file(real_data / f"races/time-trials-2025{end}") for end in ("-workbook.xlsx", ".csv")
    )
    assert (len(book.events), sum(bool(result.seconds) for result in results(book))) == (23, 686)
    for one, other in zip(book.events, table.events, strict=True):
        assert (one.name, one.date, one.metres) == (other.name, other.date, other.metres)
    assert sorted((each.seconds or 0, each.status) for each in results(book)) == sorted(
        (each.seconds or 0, each.status) for each in results(table)
    )


def test_real_seasons_lose_no_row(real_data, results):
    for path in (real_data / "races").glob("*.csv"):
        assert len(results(read_file(path))) == len(path.read_text().splitlines()) - 1
