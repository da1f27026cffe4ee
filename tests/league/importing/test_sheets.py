import subprocess
import sys

import pytest

from league.importing import limits, read
from league.importing.draft import ReadOptions, Source
from league.importing.sheets import Allowance, open_sheets
from tests.support.workbooks import declaring_size, nested_entities, repeated_rows, workbook

CAPPED_READ = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
from league.importing import read
from league.importing.draft import ReadOptions, Source
print(*read("race", [Source("upload", sys.stdin.buffer.read())], ReadOptions()).problems)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_in_any_encoding(encoding, delimiter):
    text = f'Results, 2025\r\nName{delimiter}Time\r\n\r\n"Núñez, Zoé"{delimiter} 3:10\r\n'
    [sheet] = open_sheets(Source("a.csv", text.encode(encoding)), Allowance())
    assert sheet.rows[-1] == (4, ["Núñez, Zoé", "3:10"])


def test_short_utf8_is_not_garbled():
    text = "Match,Team,Player,Score\n1,Red,Ada,5\n,,Ben,\n,Blue,Cy,−3"
    assert open_sheets(Source("a.csv", text.encode()), Allowance())[0].rows[-1].cells[-1] == "−3"


def test_workbook_rows_keep_their_numbers():
    [sheet] = open_sheets(Source("a.xlsx", workbook(C3="Name", C5="#N/A")), Allowance())
    assert sheet.rows == [(3, ["Name"]), (5, ["#N/A"])]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7", "not a spreadsheet"),
        (lambda: b'Name,Time\n"Ana Cruz,4:10\nSam Okafor,3:10', "row 2 is never closed"),
        (lambda: b"Name,Time\n" + b"x" * (limits.MAX_CELL_LENGTH + 1), "row 2 is longer"),
        (lambda: b"Name,Time\n" + b"x" * 200_000, "row 2 is longer"),
        (lambda: b"a\n" * (limits.MAX_ROWS + 1), "500,000 rows"),
        (lambda: b"a," * (limits.MAX_COLUMNS + 1), "1,024 columns"),
        (lambda: b"a" * (limits.MAX_UPLOAD_BYTES + 1), "32 MB"),
        (lambda: workbook(A1=1)[:-40], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: declaring_size(limits.MAX_UNPACKED_BYTES + 1), "unpacks to more"),
        (lambda: declaring_size(100), "damaged"),
    ],
)
def test_refused_files(make, cause):
    [problem] = read("race", [Source("upload", make())], ReadOptions()).problems
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(A1="Name", XFD1048576=1), "too large"),
        (lambda: workbook(A1="Name", A1048576=1), "500,000 rows"),
        (repeated_rows, "too large"),
        (nested_entities, "empty"),
    ],
)
def test_swelling_workbooks_under_a_memory_cap(make, cause):
    done = subprocess.run([sys.executable, "-c", CAPPED_READ], input=make(), capture_output=True, check=True)
    assert cause in done.stdout.decode()
