"""Files that swell when opened, sent through the admin to a web process with little memory to spare."""

import re
import resource
from pathlib import Path

from league.importing.limits import MAX_UNPACKED_BYTES, MEGABYTE
from tests.support.live import DESK, Race, assert_settles_on, open_league
from tests.support.workbooks import SHEET, nested_entities, repeated_rows, swelling_doctype, workbook, zipped

SPARE = 200 * MEGABYTE


def memory(pid, kind):
    return 1024 * int(re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def test_swelling_files_are_refused_under_a_memory_cap(site):
    organiser, web = open_league(site), site.processes[0]
    for pid in web.family():
        cap = memory(pid, "VmData") + SPARE
        resource.prlimit(pid, resource.RLIMIT_DATA, (cap, cap))
    files = {
        "zeros.xlsx": (zipped({SHEET: bytes(MAX_UNPACKED_BYTES + 1)}), "unpacks to more"),
        "corner.xlsx": (workbook(A1="Name", XFD1048576=1), "too large"),
        "repeats.ods": (repeated_rows(), "too large"),
        "entities.xlsx": (nested_entities(), "empty"),
        "entities.xml": (swelling_doctype("tournament") + b'<tournament name="&e9;"/>', "entities"),
    }

    for name, (content, cause) in files.items():
        page = organiser.send(Race(1), content, name)
        assert (page.status_code, page.url) == (200, f"{site.url}{DESK}/upload/"), name
        assert cause in page.text.replace(name, ""), page.text

    organiser.publish(Race(1))
    assert_settles_on(site, [Race(0), Race(1)])
    assert "Traceback" not in web.log
