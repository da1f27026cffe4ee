import pytest

from league.importing.draft import ReadOptions, Source
from league.importing.exported import COLUMNS, read_export

RIDE = {"event": "Mill", "date": "2025-05-14", "side": "0", "name": "Ana Cruz", "seconds": "250"}


def read_rides(*changes):
    rows = [dict.fromkeys(COLUMNS, "") | RIDE | cells for cells in changes]
    text = "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])
    return read_export("race", [Source("export.csv", text.encode())], ReadOptions())


@pytest.mark.parametrize(
    ("column", "longest"), [("name", 100), ("club", 100), ("event", 200), ("course", 200), ("number", 40)]
)
def test_export_with_text_too_long_to_store_is_a_problem(column, longest):
    assert not read_rides({column: "x" * longest}).problems
    (problem,) = read_rides({column: "x" * (longest + 1)}).problems
    assert f"longer than {longest} characters" in problem.cause


def test_rider_added_by_copying_a_row_rides_alone():
    (event,) = read_rides({}, {"name": "Ben Rook", "seconds": "260"}).events
    assert [(each.side, each.seconds) for each in event.contests[0].results] == [(0, 250), (1, 260)]
