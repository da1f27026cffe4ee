"""Writing private files so that no one ever reads half of one."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

PARTIAL = ".partial"


@contextlib.contextmanager
def writing_whole(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """A file of mode 0600 that appears at `path` once it is all on the disk, or not at all."""
    descriptor, partial = tempfile.mkstemp(prefix=f".{path.name}.", suffix=PARTIAL, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def lasting_secret(path: Path) -> str:
    """The secret kept at `path`. Processes that start together all get the first one written."""
    if not path.exists():
        with contextlib.suppress(FileExistsError), writing_whole(path, replace=False) as file:
            file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
