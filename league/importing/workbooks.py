"""Opens XLSX, XLS and ODS files in a process of their own, within the limits."""

import io
import pickle
import re
import subprocess
import sys
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import IO, Any

from league.importing.draft import RefusedFileError
from league.importing.limits import MAX_UNPACKED_BYTES, MAX_WORKBOOK_SECONDS, MEGABYTE

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROGRAM = Path(__file__).with_name("workbook_process.py")
_DAMAGED = (
    "The file is damaged, or is not a spreadsheet. Save it again as XLSX or CSV. If it is zipped, unzip it."
)
_TOO_LARGE = (
    "The workbook is too large to open. A stray cell far below or to the right of the results can cause "
    "this: copy the results to a new workbook, or save them as CSV."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def workbook_messages(data: bytes) -> Generator[tuple[Any, ...]]:
    """For each sheet ("sheet", name, hidden, height, width), then ("rows", rows) as often as needed."""
    size = _unpacked_size(data) if data.startswith(_ZIP) else len(data)
    memory = min(256 * MEGABYTE + 12 * size, 1536 * MEGABYTE)
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(data)
        given.seek(0)
        command = [sys.executable, "-P", str(_PROGRAM), str(memory)]
        with subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, stderr=errors) as process:
            timer = threading.Timer(MAX_WORKBOOK_SECONDS, process.kill)
            timer.start()
            try:
                assert process.stdout
                yield from _receive(process.stdout)
            except EOFError, pickle.UnpicklingError:
                killed = process.wait() < 0
                errors.seek(0)
                too_large = killed or re.search(b"MemoryError|limit exceeded", errors.read())
                raise RefusedFileError(_TOO_LARGE if too_large else _DAMAGED) from None
            finally:
                timer.cancel()
                process.kill()


def _receive(stream: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    while (message := pickle.load(stream)) != ("done",):
        if message == ("locked",):
            raise RefusedFileError("The workbook has a password. Save a copy without one.")
        yield message


def _unpacked_size(data: bytes) -> int:
    """The size that the archive declares, having checked that it tells the truth."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // MEGABYTE
                raise RefusedFileError(f"The workbook unpacks to more than the limit of {limit} MB.")
            if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
                raise RefusedFileError(_DAMAGED)
            # zipfile stops at the declared size, so a member that is really longer fails its checksum.
            if archive.testzip():
                raise RefusedFileError(_DAMAGED)
    except zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OverflowError:
        raise RefusedFileError(_DAMAGED) from None
    return size
