import pytest

from league.importing.draft import ReadOptions, Source
from league.importing.exported import COLUMNS, read_export

RIDE = {"event": "Mill", "date": "2025-05-14", "side": "0", "name": "Ana Cruz", "seconds": "250"}


def problems(**cells):
    row = dict.fromkeys(COLUMNS, "") | RIDE | cells
    text = f"{','.join(row)}\n{','.join(row.values())}"
    return read_export("race", [Source("export.csv", text.encode())], ReadOptions()).problems


@pytest.mark.parametrize(
    ("column", "longest"), [("name", 100), ("club", 100), ("event", 200), ("course", 200), ("number", 40)]
)
def test_export_with_text_too_long_to_store_is_a_problem(column, longest):
    assert not problems(**{column: "x" * longest})
    (problem,) = problems(**{column: "x" * (longest + 1)})
    assert f"longer than {longest} characters" in problem.cause


def test_rider_added_by_copying_a_row_rides_alone():
    rows = [
        dict.fromkeys(COLUMNS, "") | RIDE | cells for cells in ({}, {"name": "Ben Rook", "seconds": "260"})
    ]
    text = "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])
    (event,) = read_export("race", [Source("export.csv", text.encode())], ReadOptions()).events
    assert [(each.side, each.seconds) for each in event.contests[0].results] == [(0, 250), (1, 260)]
