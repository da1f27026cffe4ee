"""Any table, as filtered and sorted, as a CSV or Excel file."""

import datetime as dt
import io
import math
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
lazy import xlsxwriter

from league.exporting import write_csv
from ratings.pages.columns import TimeColumn
from ratings.pages.components import Empty, Section
from ratings.pages.frame import frame
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.tables import Table

MAX_ROWS = 50_000
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Spreadsheets disagree about earlier days, and Excel has none before 1900.
FIRST_EXCEL_DATE = dt.date(1900, 3, 1)
ROWS_MEASURED, WIDEST_COLUMN = 1000, 50

Rows = Iterator[list[Any]]


def csv_download(page: Page, table: Table) -> HttpResponse:
    return _download(page, table, _csv, "csv", "text/csv; charset=utf-8")


def xlsx_download(page: Page, table: Table) -> HttpResponse:
    return _download(page, table, _xlsx, "xlsx", XLSX)


def _download(
    page: Page, table: Table, write: Callable[[Rows], bytes], extension: str, content_type: str
) -> HttpResponse:
    if len(table.data) > MAX_ROWS:
        return _too_long(page, len(table.data))
    stem = slugify(f"{page.league.slug} {table.caption}".replace("/", " "))[:100]
    response = HttpResponse(write(_rows(table)), content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{extension}") or ""
    return response


def _rows(table: Table) -> Rows:
    rows = table.as_values()
    times = {table.heading(each) for each in table.columns.iterall() if isinstance(each.column, TimeColumn)}
    yield [_("{} (seconds)").format(heading) if heading in times else heading for heading in next(rows)]
    for row in rows:
        yield [_cell(value) for value in row]


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return round(float(value), 6) if math.isfinite(value) else None
    return value


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    write_csv(text, rows)
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(rows: Rows) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, bold)
        head = list(islice(rows, ROWS_MEASURED))
        for across, column in enumerate(zip(*head, strict=True)):
            width = max(len(str(value or "")) for value in column)
            sheet.set_column(across, across, min(width + 2, WIDEST_COLUMN))
        for down, row in enumerate(chain(head, rows)):
            for across, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, down, across, value)
    return file.getvalue()


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> None:
    if isinstance(value, int | float):
        sheet.write_number(row, column, value)
    elif type(value) is dt.date and value >= FIRST_EXCEL_DATE:
        sheet.write_datetime(row, column, value)
    elif (text := str(value)).startswith("<r>"):
        # XlsxWriter would take this for its own markup and leave it unescaped. It escapes fragments.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)


def _too_long(page: Page, rows: int) -> HttpResponse:
    why = _("A download can have up to {limit:,} rows, and this table has {rows:,}. Filter it and try again.")
    back = Link(_("Back to the table"), page.url_with(format=None, table=None))
    notice = Empty(_("Nothing was downloaded"), why.format(limit=MAX_ROWS, rows=rows), back)
    context = frame(page, "") | {"title": _("Too many rows"), "sections": [Section("", notice)]}
    return HttpResponse(page.fragment("pages/base.html", **context), status=400)
