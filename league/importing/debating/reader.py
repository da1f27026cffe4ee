"""Gives each file of a debating upload to the reader for its kind."""

from collections.abc import Sequence

from league.importing.debating.archive import read_archive
from league.importing.debating.columns import VOCABULARY, is_plain_sheet
from league.importing.debating.copies import read_copies
from league.importing.debating.plain import read_plain_sheets
from league.importing.debating.reduction import is_archive
from league.importing.draft import RefusedFileError, Source
from league.importing.reading import Reading
from league.importing.tables import find_tables


def read_debates(reading: Reading, sources: Sequence[Source]) -> None:
    spreadsheets = []
    for source in sources:
        if not is_archive(source):
            spreadsheets.append(source)
            continue
        try:
            read_archive(reading, source, alone=len(sources) == 1)
        except RefusedFileError as refusal:
            reading.problem("", str(refusal))
    tables = find_tables(reading, reading.open(spreadsheets), VOCABULARY)
    plain = [table for table in tables if is_plain_sheet(table.roles.keys())]
    others = [table for table in tables if not is_plain_sheet(table.roles.keys())]
    read_plain_sheets(reading, plain)
    if plain and not any(table.has("draw") or table.has("place") for table in others):
        for table in others:
            reading.note("Skipped, as it does not hold the results of debates.", table.sheet.label)
    elif others:
        read_copies(reading, others)
    if reading.draft.ready and not reading.draft.events:
        reading.problem("", "No debate in this upload has a result.")
