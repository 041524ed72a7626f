"""Looks through an xlsx file before calamine does, which holds each sheet as one full rectangle.

One cell in a far corner would take gigabytes, so the empty rows and columns before it are closed up.
"""

import io
import re
import zipfile
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree

from spaces.tables.files.sources import letters_of

# So many empty rows or columns cost next to nothing, and most sheets are then read as they are.
EMPTY_ALLOWED = 32
# The opening tag of a cell with content, <c r="B7"><v>. Captures its column and row.
_FILLED_CELL = re.compile(rb'[<:]c (?:[^>]*? )??r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>(?!</)')
# <c r="B7"/> or <c r="B7"></c>.
_EMPTY_CELL = re.compile(rb"<(?:\w+:)?c [^>]*+(?:(?<=/)>|></(?:\w+:)?c>)")
# The `r` attribute of <c r="B7"> or <row r="7">.
_REFERENCE = re.compile(rb'(<(?:\w+:)?(?:c|row) (?:[^>]*? )??r=")([A-Z]*)(\d+)')
_EMPTY_ROW = re.compile(rb"<(?:\w+:)?row [^>]*+(?:(?<=/)>|></(?:\w+:)?row>)")
_DIMENSION = re.compile(rb"<(?:\w+:)?dimension [^>]*/>")
_FORMAT_CODE = re.compile(rb'formatCode="([^"]*)"')
_BUILT_IN_WITH_HOURS = re.compile(rb'<(?:\w+:)?xf [^>]*numFmtId="22"')
# A formula with no cached value: <c r="B7"><f>A1+1</f><v/></c>.
_UNCOMPUTED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
PADDED = re.compile(r"0{2,}(?:_.)?")


@dataclass
class SheetLayout:
    rows: list[int] = field(default_factory=list)
    """The numbers of the rows that are kept, if any were closed up. Likewise the columns."""
    columns: list[int] = field(default_factory=list)
    cells: int = 0
    """Of the rectangle that is left."""
    has_errors: bool = False

    def span(self, top: int, bottom: int, left: int) -> tuple[int, int, int] | None:
        """Where a merged range lies now, from 0. None if its first cell was among the empty ones."""
        first, column = _index(self.rows, top), _index(self.columns, left)
        last = bisect_right(self.rows, bottom + 1) - 1 if self.rows else bottom
        return None if first is None or column is None else (first, last, column)


@dataclass
class Layout:
    content: bytes
    sheets: dict[str, SheetLayout] = field(default_factory=dict)
    pads_numbers: bool = False
    shows_hours: bool = False
    has_uncomputed: bool = False


def layout_of(content: bytes) -> Layout:
    layout, closed_up = Layout(content), {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/styles.xml" in archive.namelist():
            styles = archive.read("xl/styles.xml")
            codes = [code.decode("ascii", "replace") for code in _FORMAT_CODE.findall(styles)]
            layout.pads_numbers = any(map(PADDED.fullmatch, codes))
            layout.shows_hours = "h" in "".join(codes).lower() or bool(_BUILT_IN_WITH_HOURS.search(styles))
        for tab, member in _members(archive).items():
            xml = archive.read(member)
            sheet = layout.sheets[tab] = _survey(xml)
            layout.has_uncomputed |= b"</f>" in xml and bool(_UNCOMPUTED.search(xml))
            if sheet.rows or sheet.columns:
                closed_up[member] = _closed_up(xml, sheet)
        if closed_up:
            layout.content = _repacked(archive, closed_up)
    return layout


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive, by the sheet's name."""
    if "xl/workbook.xml" not in archive.namelist():  # an xlsb file
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return {
        sheet.get("name", ""): str(PurePosixPath("/xl") / targets[value]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for name, value in sheet.items()
        if name.endswith("}id")
    }


def _survey(xml: bytes) -> SheetLayout:
    letters, digits = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        digits.add(cell[2])
    rows, columns = sorted(map(int, digits)), sorted(map(_column_number, letters))
    sheet = SheetLayout(_kept(rows), _kept(columns), has_errors=b' t="e"' in xml)
    sheet.cells = (len(sheet.rows) or max(rows, default=0)) * (len(sheet.columns) or max(columns, default=0))
    return sheet


def without_gaps(rows: list[list[Any]]) -> tuple[SheetLayout, list[list[Any]]]:
    """For an xls or xlsb sheet, which cannot be closed up before calamine reads it."""
    filled = [number for number, row in enumerate(rows, start=1) if row.count("") < len(row)]
    used = {at for number in filled for at, cell in enumerate(rows[number - 1], start=1) if cell != ""}
    sheet = SheetLayout(_kept(filled), _kept(sorted(used)))
    if sheet.rows:
        rows = [rows[number - 1] for number in sheet.rows]
    if sheet.columns:
        rows = [[row[number - 1] for number in sheet.columns] for row in rows]
    return sheet, rows


def _kept(filled: list[int]) -> list[int]:
    """The filled rows or columns to compact the sheet to. Empty if the gaps are too few to matter."""
    return filled if filled and filled[-1] > len(filled) * 1.2 + EMPTY_ALLOWED else []


def _closed_up(xml: bytes, sheet: SheetLayout) -> bytes:
    rows = {b"%d" % old: b"%d" % new for new, old in enumerate(sheet.rows, start=1)}
    columns = {
        letters_of(old).encode(): letters_of(new).encode() for new, old in enumerate(sheet.columns, start=1)
    }
    xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", _DIMENSION.sub(b"", xml, count=1)))
    moved = io.BytesIO()  # `sub` would hold every piece of a large sheet at once
    done = 0
    for found in _REFERENCE.finditer(xml):
        column, row = found[2], found[3]
        new = columns.get(column, column) + rows.get(row, row)
        if new != column + row:
            moved.write(xml[done : found.end(1)] + new)
            done = found.end()
    moved.write(memoryview(xml)[done:])
    return moved.getvalue()


def _repacked(archive: zipfile.ZipFile, replaced: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in archive.namelist():
            copy.writestr(name, replaced.get(name) or archive.read(name))
    return content.getvalue()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _index(kept: list[int], index: int) -> int | None:
    if not kept:
        return index
    at = bisect_left(kept, index + 1)
    return at if kept[at : at + 1] == [index + 1] else None
