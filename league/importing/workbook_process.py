"""A program that turns a workbook on stdin into pickled rows on stdout.

calamine lays each sheet out as a full grid, so one far-away cell asks for gigabytes, and Rust aborts the
process that cannot get them. So it runs here, under a memory cap, and never inside the web process.
"""

import contextlib
import io
import itertools
import pickle
import sys
from collections.abc import Iterator, Sequence

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_ROWS_PER_MESSAGE = 2000


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # This fails where a tighter cap is already in force.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _send(*message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _send_sheets(data: bytes) -> None:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
        if sheet.end is None:
            continue
        _send("sheet", about.name, about.visible != SheetVisibleEnum.Visible, sheet.end[0] + 1, sheet.width)
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        while batch := list(itertools.islice(rows, _ROWS_PER_MESSAGE)):
            _send("rows", [[getattr(cell, "value", cell) for cell in row] for row in batch])


if __name__ == "__main__":
    _cap_memory(int(sys.argv[1]))
    try:
        _send_sheets(sys.stdin.buffer.read())
    except PasswordError:
        _send("locked")
    else:
        _send("done")
