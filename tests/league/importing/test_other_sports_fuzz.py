"""Whatever a sheet holds, the debating, football and games readers give a sound reading or say why not."""

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.importing import read, template_rows
from league.importing.draft import ReadOptions, Source

SHAPES = ["room", "match", "game"]
HEADERS = (
    "Speaker,Speakers,Player,Player 1,Player 2,Players,Team,Team A,Team B,Score,Score 1,Result,Points,"
    "Round,Room,Match,OG,R1,Winner,Loser,Date,Time,Season,Kind,Status,Side,Name,"
)
ODD = ",0,1,2,-1,2.5,1e99,2-1,bye,win,Final,Round 2,Redacted,Ada Moss,Ada & Ben,OG,05/06/25,2025-03-09,P-P,²"
CHANGES = st.lists(
    st.tuples(st.integers(0, 4), st.integers(0, 8), st.sampled_from(ODD.split(",")) | st.text(max_size=4)),
    max_size=5,
)
NEW_HEADERS = st.dictionaries(st.integers(0, 8), st.sampled_from(HEADERS.split(",")), max_size=4)


def read_rows(shape, rows):
    source = Source("r1.tsv", "\n".join("\t".join(row) for row in rows).encode(errors="replace"))
    return read(shape, [source], ReadOptions(date=dt.date(2025, 3, 8)))


@pytest.mark.parametrize("shape", SHAPES)
def test_template_reads_without_a_question(shape):
    assert read_rows(shape, template_rows(shape)).ready


@pytest.mark.parametrize(("shape", "column"), [("room", 6), ("match", 1), ("game", 4)])
def test_name_past_the_limit_is_a_problem(shape, column):
    rows = template_rows(shape)
    rows[1][column] = "x" * 101
    (problem,) = read_rows(shape, rows).problems
    assert problem.origin == "row 2" and "longer than 100" in problem.cause


@pytest.mark.parametrize("shape", SHAPES)
@given(changes=CHANGES, headers=NEW_HEADERS)
def test_read_any_sheet_is_sound_or_refused(shape, changes, headers):
    rows = template_rows(shape)
    for row, column, text in [*changes, *((0, *header) for header in headers.items())]:
        rows[row % len(rows)][column % len(rows[0])] = text
    draft = read_rows(shape, rows)
    if not draft.ready:
        assert all(problem.cause for problem in draft.problems)
        return
    for event in draft.events:
        assert event.name and event.date and event.contests
        for contest in event.contests:
            sides = {result.side for result in contest.results}
            people = [(result.name, result.identity) for result in contest.results if result.name]
            assert len(sides) > 1 and sides == set(range(len(sides)))
            assert len(people) == len(set(people))
            assert all(result.origin for result in contest.results)
            assert shape == "match" or all(one.place or one.score is not None for one in contest.results)
