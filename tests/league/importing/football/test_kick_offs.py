"""What is written in the score's column: a score, or the kick-off of a match still to be played."""

import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Source

DAY = dt.date(2025, 8, 16)


@pytest.fixture
def read_scores(xlsx):
    def read_column(*cells):
        rows = [(DAY, f"Mill {number}", cell, f"Canal {number}") for number, cell in enumerate(cells)]
        data = xlsx({"Results": [("Date", "Home", "Score", "Away"), *rows]})
        return read("match", [Source("results.xlsx", data)], ReadOptions())

    return read_column


def scores(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [tuple(result.score for result in match.results) for match in draft.events[0].contests]


@pytest.mark.parametrize("cell", ["7:45", "15:00", dt.time(15)])
def test_kick_off_is_a_fixture(read_scores, cell):
    assert scores(read_scores(cell)) == [(None, None)]


@pytest.mark.parametrize("cell", ["3:00", "7:15", "14:10", dt.time(3)])
def test_kick_off_that_may_be_a_score_is_a_problem(read_scores, cell):
    (problem,) = read_scores("2-1", cell).problems
    assert problem.origin == "row 3" and "could be a kick-off or a score" in problem.cause


def test_scores_that_a_spreadsheet_made_times(read_scores):
    assert scores(read_scores(dt.time(2, 1), dt.time(3, 0))) == [(2, 1), (3, 0)]


def test_score_that_a_spreadsheet_made_a_date_is_a_problem(read_scores):
    (problem,) = read_scores(DAY).problems
    assert "into a date" in problem.cause
