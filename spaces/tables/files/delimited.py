"""CSV files, with commas, semicolons or tabs."""

import csv
import re
from collections.abc import Iterator
from itertools import compress, count, islice

from spaces.tables.files.decoding import Undecodable, decode
from spaces.tables.files.sources import (
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    ImportOptions,
    Sheet,
    SourceFile,
    check_row_count,
    letters_of,
)
from spaces.tables.files.web_tables import is_web_page, read_web_tables
from spaces.tables.report import Report
from spaces.tables.sheets.cells import Literal
from spaces.tables.sheets.headers import ROWS_SEARCHED, recognised
from spaces.tables.sheets.unread import shortened

csv.field_size_limit(MAX_UNPACKED_BYTES)  # a floor's outline outgrows the default

# Excel pads every line out to the sheet's farthest cell, which may be a stray space in column XFD.
PADDING_KEPT = 64
DELIMITERS = ",;\t，|"
# An apostrophe before one of these tells a spreadsheet that the cell is text.
GUARDED = re.compile(r"'[=+\-@'\d]")
# One line, with its CRLF, CR or LF if it has one.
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
            if len(cells) > PADDING_KEPT and len(rows) >= ROWS_SEARCHED:  # the header keeps its width
                del cells[max(compress(count(1), cells), default=0) + PADDING_KEPT :]
            rows.append([_unguarded(cell) if cell[:1] in ("'", "=") else cell for cell in cells])
    except csv.Error:
        report.fault(file.name, "引号没有成对，无法分出单元格", len(rows) + 1)
        return []
    if '"' in text:
        _warn_of_swallowed_rows(file.name, rows, delimiter, report)
    return [Sheet(file.name, rows)]


def _warn_of_swallowed_rows(name: str, rows: list[list[str]], delimiter: str, report: Report) -> None:
    """A quote that is left open runs on to the next one, and the rows in between become one cell."""
    header = max(rows[:ROWS_SEARCHED], key=recognised, default=[])
    for number, row in enumerate(rows, start=1):
        for index, cell in enumerate(row):
            if ("\n" in cell or "\r" in cell) and _holds_rows(cell, index, len(row), delimiter):
                _, *lines = cell.splitlines()
                column = header[index] if index < len(header) and header[index] else letters_of(index + 1)
                swallowed = f"后面的 {len(lines)} 行（“{shortened(' '.join(lines))}”）"
                report.warn(name, f"这个单元格吞进了{swallowed}；请检查引号是否成对", number, column)


def _holds_rows(cell: str, index: int, width: int, delimiter: str) -> bool:
    """A line break that was typed in a cell is not followed by the cells of another row."""
    lines = cell.splitlines()[1:] if index else cell.splitlines()
    return any(line.count(delimiter) >= max(min(index, width // 2), 1) for line in lines)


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
