"""The backup file: gzip round lines of JSON.

A header comes first. Each table is then an object that describes it followed by a list for each row, and a
last object marks the end. Values are written as both databases accept them back.
"""

import base64
import datetime
import gzip
import io
import json
import uuid
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import IO, Any

FORMAT = "club-league-backup"
VERSION = 1
_END = {"end": True}
_LONGEST_HEADER = 1_000_000
_BLOCK = 2**20
_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError)
_DAMAGED = "That backup is damaged or cut short. Try another copy."


class BackupError(Exception):
    """Its message is a sentence for the person who runs the site."""


@dataclass(frozen=True)
class Header:
    made_at: str
    # [app, name] of each migration that had shaped the tables.
    migrations: list[list[str]]


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    # The highest id ever given out. Undo brings deleted rows back under their old ids, so none is reused.
    last_id: int | None


def write(file: IO[bytes], header: Header, tables: Iterable[tuple[Table, Iterable[Any]]]) -> None:
    encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
    with io.TextIOWrapper(gzip.GzipFile("", "wb", 6, file), encoding="ascii", newline="\n") as text:
        text.write(encode({"format": FORMAT, "version": VERSION, **asdict(header)}) + "\n")
        for table, rows in tables:
            text.write(encode(asdict(table)) + "\n")
            text.writelines(encode(row) + "\n" for row in rows)
        text.write(encode(_END) + "\n")


def _plain(value: object) -> object:
    if isinstance(value, bytes | memoryview):
        return {"base64": base64.b64encode(value).decode()}
    if isinstance(value, uuid.UUID):
        return value.hex
    if isinstance(value, datetime.datetime) and value.tzinfo:
        value = value.astimezone(datetime.UTC).replace(tzinfo=None)
    if isinstance(value, datetime.date | datetime.time):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _revive(found: dict[str, Any]) -> object:
    return base64.b64decode(found["base64"]) if "base64" in found else found


class Reader:
    """Reads a backup once, from start to end. Damage anywhere raises BackupError."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=file, mode="rb")
        self._decode = json.JSONDecoder(object_hook=_revive).decode
        self.header = self._read_header()
        self._advance()

    def _read_header(self) -> Header:
        try:
            found = json.loads(self._file.readline(_LONGEST_HEADER))
            if found["format"] == FORMAT:
                if found["version"] > VERSION:
                    raise BackupError(
                        "That backup was made by a newer version of Club League. Upgrade first."
                    )
                return Header(found["made_at"], found["migrations"])
        except _UNREADABLE:
            pass
        raise BackupError("That file is not a Club League backup, or it is damaged.")

    def _advance(self) -> None:
        try:
            line = self._decode(self._file.readline().decode())
            # Reading past the end is what checks the checksum.
            if line == _END and self._file.read(1):
                raise ValueError("something follows the end")
            self._line = line if isinstance(line, list) or line == _END else Table(**line)
        except _UNREADABLE as error:
            raise BackupError(_DAMAGED) from error

    def tables(self) -> Iterator[tuple[Table, Iterator[list[Any]]]]:
        while self._line != _END:
            table = self._line
            self._advance()
            if isinstance(table, Table):
                yield table, self._rows()

    def _rows(self) -> Iterator[list[Any]]:
        while isinstance(self._line, list):
            yield self._line
            self._advance()

    def verify(self) -> None:
        """Hold the rest of the file against its checksum."""
        try:
            while self._file.read(_BLOCK):
                pass
        except _UNREADABLE as error:
            raise BackupError(_DAMAGED) from error
