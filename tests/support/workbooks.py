"""Workbooks, sound and otherwise."""

import io
import struct
import zipfile

import openpyxl

SHEET = "xl/worksheets/sheet1.xml"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(edit=bytes, **cells):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for address, value in cells.items():
        book.active[address] = value
    book.save(data)
    with zipfile.ZipFile(data) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {SHEET: edit(members[SHEET])})


def declaring_size(size):
    """A workbook whose last member claims to unpack to this size."""
    data = bytearray(zipped({SHEET: b"0" * 1_000_000}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(data)


def repeated_rows():
    content = (
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='A'>"
        "<table:table-row table:number-rows-repeated='1000000'>"
        "<table:table-cell table:number-columns-repeated='90' office:value-type='float' office:value='1'/>"
        "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def swelling_doctype(root):
    """Declares `&e9;`, which stands for four gigabytes of text."""
    entities = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 10))
    return f'<!DOCTYPE {root} [<!ENTITY e0 "text">{entities}]>'.encode()


def nested_entities():
    doctype = swelling_doctype("worksheet")
    return workbook(lambda xml: doctype + xml.replace(b"<v>7</v>", b"<v>&e9;</v>"), A1=7)
