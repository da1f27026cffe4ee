"""How much one upload may hold. Anything larger is refused before it is read."""

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_SHEETS = 500
MAX_ROWS = 500_000
MAX_COLUMNS = 1024
MAX_CELLS = 8_000_000
MAX_CELL_LENGTH = 10_000
MAX_NAME_LENGTH = 100
MAX_WORKBOOK_SECONDS = 60
# Past this many, problems, questions and notes are counted and not listed.
MAX_LISTED = 500
