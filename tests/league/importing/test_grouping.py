import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Source

DAY = dt.date(2025, 3, 8)
DEBATE = [("Team", "Speakers", "Result"), ("A", "Ada Moss, Tom Keogh", "win"), ("B", "Wendy Lau", "loss")]


@pytest.fixture
def workbook(xlsx):
    return lambda sheets: [Source("Spring Open.xlsx", xlsx(sheets))]


def test_sheet_per_round_is_one_tournament(workbook):
    draft = read("room", workbook({"R2": DEBATE, "Round 1": DEBATE, "Final": DEBATE}), ReadOptions(date=DAY))
    (event,) = draft.events
    assert draft.ready and event.name == "Spring Open"
    assert [contest.round for contest in event.contests] == ["Round 1", "Round 2", "Final"]


def test_sheet_per_event_takes_names_and_dates_from_sheets_and_titles(workbook):
    sources = workbook({"Ashby 2025-03-08": DEBATE, "Kelder": [("Held on 5 April 2025",), *DEBATE]})
    events = read("room", sources, ReadOptions()).events
    assert [(event.name, event.date) for event in events] == [("Ashby", DAY), ("Kelder", dt.date(2025, 4, 5))]


def test_named_event_joins_its_days(workbook):
    rows = [(day, match, name, 1) for match, day in enumerate((DAY, dt.date(2025, 4, 5))) for name in "AB"]
    sources = workbook({"Sheet1": [("Date", "Match", "Player", "Score"), *rows]})
    (event,) = read("game", sources, ReadOptions(event="Ladder")).events
    assert (event.name, event.date, len(event.contests)) == ("Ladder", DAY, 2)
