import io

import openpyxl
import pytest


@pytest.fixture(scope="session")
def xlsx():
    """The bytes of a workbook given as {sheet name: rows}. An empty sheet comes first."""

    def save(sheets):
        book, data = openpyxl.Workbook(), io.BytesIO()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(data)
        return data.getvalue()

    return save
