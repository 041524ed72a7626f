"""CSV files, with commas, semicolons or tabs."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from spaces.tables.files.decoding import Undecodable, decode
from spaces.tables.files.sources import (
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    ImportOptions,
    Sheet,
    SourceFile,
    check_row_count,
)
from spaces.tables.files.web_tables import is_web_page, read_web_tables
from spaces.tables.report import Report
from spaces.tables.sheets.cells import Literal
from spaces.tables.sheets.headers import ROWS_SEARCHED, recognised

csv.field_size_limit(MAX_UNPACKED_BYTES)  # a floor's outline outgrows the default

DELIMITERS = ",;\t，|"
# An apostrophe before one of these tells a spreadsheet that the cell is text.
GUARDED = re.compile(r"'[=+\-@'\d]")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read_delimited(file: SourceFile, options: ImportOptions, report: Report) -> list[Sheet]:
    try:
        text = decode(file.content).rstrip("\x1a")  # DOS ends a file with that
    except Undecodable as error:
        report.fault(file.name, str(error), error.line)
        return []
    if is_web_page(text):
        return read_web_tables(file.name, text)
    delimiter = max(DELIMITERS, key=lambda delimiter: _header_score(text, delimiter))
    if (
        text.count("\n") + text.count("\r") > MAX_ROWS
    ):  # a cell may hold line breaks, so this only suggests it
        check_row_count(sum(1 for _ in islice(_split(text, delimiter, strict=False), 1, MAX_ROWS + 2)))
    rows: list[list[str]] = []
    try:
        for cells in _split(text, delimiter, strict=True):
            rows.append([_unguarded(cell) if cell[:1] in ("'", "=") else cell for cell in cells])
    except csv.Error:
        report.fault(file.name, "引号没有成对，无法分出单元格", len(rows) + 1)
        return []
    return [Sheet(file.name, rows)]


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    # Spaces between a closing quote and the delimiter are harmless, but strict reading refuses them.
    text = re.sub(rf'"(?<=[^"]") +(?={re.escape(delimiter)}|\r?$)', '"', text, flags=re.MULTILINE)
    lines = (line[0] for line in _LINE.finditer(text))  # a StringIO would copy it at four bytes a character
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _header_score(text: str, delimiter: str) -> int:
    head = islice(_split(text[:65536], delimiter, strict=False), ROWS_SEARCHED)
    return max(map(recognised, head), default=0)


def _unguarded(cell: str) -> str:
    if GUARDED.match(cell):
        return Literal(cell[1:])
    return Literal(formula[1]) if (formula := _TEXT_FORMULA.fullmatch(cell)) else cell
