"""Finds which table a sheet is, where its header stands, and what each column means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from spaces.tables.files.sources import Sheet
from spaces.tables.report import Report
from spaces.tables.schema import TABLES, Column, Table
from spaces.tables.sheets.cells import fold, tidy

ROWS_SEARCHED = 30
CONTINUED = "（续）"
"""Ends the header of a column that holds the rest of cells too long for Excel."""

_MAX_HEADER_LENGTH = 80
_NOTE = re.compile(r"[(\[【](.*?)[)\]】]")
_TABLE_NAME = re.compile(r"(?:\d+[-.、]?)?(.*?)表?(?:\(\d+\))?")


@dataclass(frozen=True)
class Header:
    table: Table
    index: int
    """Which row of the sheet it is, from 0."""
    cells: list[str]
    columns: dict[int, Column]


def recognised(cells: Sequence[str]) -> int:
    """How many of the cells are headers of one table."""
    return max(len(_known(table, cells)) for table in TABLES.values())


def find_header(sheet: Sheet, report: Report) -> Header | None:
    """None if the sheet is no table of ours: a fault, unless it is a workbook's page of notes."""
    named = TABLES[sheet.table] if sheet.table else _table_called(sheet)
    fits = [
        (_has_required(table, known), len(known), -index, -table.order, table)
        for index, cells in enumerate(sheet.rows[:ROWS_SEARCHED])
        for table in ([named] if named else TABLES.values())
        if (known := _known(table, cells))
    ]
    is_complete, count, negated_index, _, table = max(fits, default=(False, 0, 0, 0, named))
    # A lone header cell in a workbook may as well be a word on a page of notes.
    if table and (named or count > 1 or (is_complete and not (sheet.tab and negated_index))) and sheet.rows:
        return _header(sheet, table, -negated_index, report)
    if sheet.tab:
        report.note(f"已跳过 {sheet.name}：不是可导入的表")
    elif not any(map(any, sheet.rows)):
        report.fault(sheet.name, "文件是空的，至少要有表头")
    else:
        known_tables = "、".join(f"{table.title}（{table.name}）" for table in TABLES.values())
        report.fault(sheet.name, f"从文件名和表头都看不出这是哪张表，可导入的有 {known_tables}", 1)
    return None


def _table_called(sheet: Sheet) -> Table | None:
    found = _TABLE_NAME.fullmatch(fold(sheet.tab or PurePosixPath(sheet.name).stem))
    return next((table for table in TABLES.values() if found and found[1] in (table.name, table.title)), None)


def _column(table: Table, cell: str) -> tuple[Column, int] | None:
    """Reads through marks and notes: `*楼栋`, `长度（米）`, `楼栋 (building)`, `building 楼栋`."""
    if not cell or len(cell) > _MAX_HEADER_LENGTH or cell.endswith(CONTINUED):
        return None
    plain, bare = _spellings(cell)
    if found := table.by_header.get(plain) or table.by_header.get(bare):
        return found
    for at in range(len(bare)):
        if (found := table.by_header.get(bare[:at])) and found == table.by_header.get(bare[at:].lstrip("/")):
            return found
    return None


@lru_cache(maxsize=1024)
def _spellings(cell: str) -> tuple[str, str]:
    plain = fold(tidy(cell)).strip("*:#")
    return plain, _NOTE.sub("", plain).strip("*:").replace("-", "")


def _known(table: Table, cells: Sequence[str]) -> set[Column]:
    return {found[0] for cell in cells if (found := _column(table, cell))}


def _has_required(table: Table, known: set[Column]) -> bool:
    return all(column in known for column in table.columns if column.required)


def _header(sheet: Sheet, table: Table, index: int, report: Report) -> Header | None:
    cells, number, faults = [tidy(cell) for cell in sheet.rows[index]], index + 1, len(report.faults)
    offers: dict[Column, list[tuple[int, int]]] = {}
    for position, cell in enumerate(cells):
        if found := _column(table, cell):
            offers.setdefault(found[0], []).append((found[1], position))
        elif cell and not cell.endswith(CONTINUED):
            report.warn(sheet.name, f"不是{table.title}表的列，已忽略", number, cell)
    columns: dict[int, Column] = {}
    for column, offered in offers.items():
        (best, position), *others = sorted(offered)
        columns[position] = column
        for rank, other in others:
            if rank == best:
                report.fault(sheet.name, "这一列出现了两次", number, cells[other])
            else:
                report.warn(
                    sheet.name, f"{column.title}取自“{cells[position]}”列，本列已忽略", number, cells[other]
                )
    for column in table.columns:
        if column.required and column not in offers:
            missing = column.name if "".join(cells).isascii() else column.title
            report.fault(sheet.name, f"缺少必需的列“{column.title}”（{column.name}）", number, missing)
    return Header(table, index, cells, columns) if len(report.faults) == faults else None
