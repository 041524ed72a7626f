"""From a sheet of text cells to the typed rows of a table."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Any

from spaces.tables.files.sources import Sheet
from spaces.tables.report import Report
from spaces.tables.schema import Column
from spaces.tables.sheets import cells
from spaces.tables.sheets.headers import CONTINUED, Header, recognised
from spaces.tables.sheets.unread import warn_of_unread

# The start of a row of totals: 合计, Total:12, 共12间.
_TOTAL = re.compile(r"(?:合计|总计|小计|total|sum)(?:$|[:\d])|共计?\d+[间条个行项]", re.IGNORECASE)
_SUBTOTAL_ENDINGS = ("小计", "合计", "总计")
_DITTO = frozenset({"同上", "同前", "〃"})
# The start of a footnote: 备注:, 制表人:, #.
_FOOTNOTE = re.compile(
    r"#|(?:备?注|说明|(?:制表|填表|填报|审核|导出|打印)(?:人|时间|日期|单位)?|数据来源|notes?|source):"
)

_Known = dict[int, dict[str, Any]]
"""By column: the value of each cell read so far. Most cells repeat, and their rows then share one value."""


class RowFault(Exception):
    """Refuses the row being loaded, and with it the import."""

    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(slots=True)
class Row:
    sheet: Sheet
    number: int
    headers: Mapping[str, str]
    """Each column's header as the file spells it."""
    values: dict[str, Any]
    """Blank cells are absent, and so are those that could not be read."""
    is_sound: bool = True
    titles: Mapping[str, str] = field(default_factory=dict)
    """What to call the columns that the file lacks. Empty if its headers are English."""

    def get(self, column: str, default: Any = "") -> Any:
        return self.values.get(column, default)

    def need(self, column: str) -> Any:
        if column not in self.values:
            raise RowFault(column, "不能为空")
        return self.values[column]

    def pick(self, *columns: str) -> dict[str, Any]:
        return {column: self.values[column] for column in columns if column in self.values}

    def where(self, column: str) -> tuple[int | None, str | None]:
        """The row and column to name in a remark. Rows derived from a map mean nothing to its owner."""
        if self.sheet.map_source:
            return None, None
        return self.number, self.headers.get(column) or self.titles.get(column, column or None)

    def __str__(self) -> str:
        return f"{self.sheet.name} 第 {self.number} 行"


def read_rows(sheet: Sheet, header: Header, report: Report) -> Iterator[Row]:
    """Every row under the header that holds data. Totals and notes are passed over, and said to be."""
    headers = {column.name: header.cells[index] for index, column in header.columns.items()}
    is_english = "".join(header.cells).isascii()
    titles = {} if is_english else {column.name: column.title for column in header.table.columns}
    continued = [index for index, cell in enumerate(header.cells) if cell.endswith(CONTINUED)]
    known: _Known = {index: {} for index in header.columns}
    origin = replace(sheet, rows=[])  # so that the rows do not keep the sheet's text in memory
    above: list[str] = []
    is_typed = not (sheet.is_json or sheet.map_source)  # only people write totals, notes and more headers
    warn_of_unread(sheet, header, report)
    if header.building:
        report.note(f"{sheet.name} 没有楼栋列，按工作表的名称算作“{header.building}”")
    for index, line in enumerate(sheet.rows[header.index + 1 :], start=header.index + 1):
        number = sheet.row_number(index)
        first = next(filterfalse(cells.is_blank, line), None)
        if first is None:
            continue
        folded = cells.fold(first) if is_typed else ""
        if is_typed and (reason := _why_not_data(line, folded, header)):
            report.warn(sheet.name, f"{reason}，已跳过", number)
            continue
        values = {"building": header.building} if header.building else {}
        row = Row(origin, number, headers, values, titles=titles)
        if is_typed and _is_another_header(line, folded, header):
            report.fault(
                sheet.name,
                "这一行是另一个表头，列与上面的不同；请把下面的内容放到另一张工作表或文件里",
                number,
            )
            return
        if len(line) > len(header.cells) and "".join(line[len(header.cells) :]).strip():
            column = f"第 {len(header.cells) + 1}"
            report.fault(sheet.name, "单元格比表头多；含逗号的内容要加引号", number, column)
            row.is_sound = False
        above = _without_dittos(_rejoined(line, continued), [] if sheet.is_json else above)
        _read_cells(row, above, header, known, report)
        yield row


def _why_not_data(line: list[str], first: str, header: Header) -> str | None:
    if _TOTAL.match(first) or (_FOOTNOTE.match(first) and (first[0] != "#" or _has_one_cell(line))):
        return "这是合计或备注"
    is_empty = is_header = True
    for index in header.columns:
        if index < len(line) and (cell := line[index]):
            if cell.rstrip(" :：").endswith(_SUBTOTAL_ENDINGS):
                return "这是合计或备注"
            is_empty, is_header = False, is_header and cell.strip() == header.cells[index]
    return "要导入的列都是空的" if is_empty else "这是重复的表头" if is_header else None


def _is_another_header(line: list[str], first: str, header: Header) -> bool:
    return first in header.table.by_header and recognised(line) >= max(2, len(header.columns))


def _has_one_cell(line: list[str]) -> bool:
    return sum(not cells.is_blank(cell) for cell in line) == 1


def _rejoined(line: list[str], continued: list[int]) -> list[str]:
    for index in reversed(continued):
        if 0 < index < len(line) and line[index]:
            line[index - 1] += line[index]
    return line


def _without_dittos(line: list[str], above: list[str]) -> list[str]:
    if _DITTO.isdisjoint(map(str.strip, line)):
        return line
    return [
        above[index] if cell.strip() in _DITTO and index < len(above) else cell
        for index, cell in enumerate(line)
    ]


def _read_cells(row: Row, line: list[str], header: Header, known: _Known, report: Report) -> None:
    for index, column in header.columns.items():
        if index >= len(line) or not (cell := line[index]):
            continue
        is_plain = type(cell) is str  # the same text reads differently when it is marked
        if is_plain and cell in known[index]:
            row.values[column.name] = known[index][cell]
        elif not cells.is_blank(cell):
            try:
                value = row.values[column.name] = _parsed(cell, column, row.sheet)
            except ValueError as error:
                report.fault(row.sheet.name, str(error), *row.where(column.name))
                row.is_sound = False
            else:
                if is_plain and not isinstance(value, list):
                    known[index][cell] = value


def _parsed(cell: str, column: Column, sheet: Sheet) -> Any:
    cells.check(cell)
    if cell.strip() in _DITTO:
        raise ValueError(f"“{cell}”的上面没有内容，请直接填写")
    # A map's values are exact: its room 1.0 is no number that Excel has touched.
    return column.parse(cells.Literal(cell) if sheet.map_source else cell)
