"""xlsx and xls workbooks, read as the cells look in Excel."""

import io
import warnings
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from spaces.tables.files.sources import (
    MAX_ROWS,
    FileFormat,
    ImportOptions,
    OverLimit,
    Sheet,
    SourceFile,
    check_row_count,
)
from spaces.tables.files.xlsx_layout import PADDED, Layout, SheetLayout, layout_of, without_gaps
from spaces.tables.report import Report
from spaces.tables.sheets.cells import DateText, Literal, Unusable
from spaces.tables.sheets.headers import ROWS_SEARCHED, recognised

# Reached only by many cells that each have a row and a column to themselves.
MAX_CELLS = 40 * MAX_ROWS


def _read(file: SourceFile, options: ImportOptions, report: Report) -> list[Sheet]:
    try:
        return _sheets(file, report)
    except PasswordError:
        report.fault(file.name, "工作簿加了密码，请去掉密码后再导入")
    except (KeyboardInterrupt, SystemExit, OverLimit):
        raise
    except BaseException:  # calamine answers some damaged files with a Rust panic, which is no Exception
        report.fault(file.name, "不是能打开的 Excel 工作簿，文件可能已损坏")
    return []


def _sheets(file: SourceFile, report: Report) -> list[Sheet]:
    layout = layout_of(file.content) if file.content.startswith(b"PK") else Layout(file.content)
    if any(sheet.cells > MAX_CELLS for sheet in layout.sheets.values()):
        report.fault(file.name, f"工作表超过 {MAX_CELLS:,} 个单元格，请删掉远离表格的零星内容")
        return []
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(layout.content))
    formatted = cache(lambda: _with_formats(layout))
    sheets: list[Sheet] = []
    count = 0
    for about in workbook.sheets_metadata:
        name = f"{file.name}［{about.name}］"
        if about.visible != SheetVisibleEnum.Visible:
            report.note(f"已跳过 {name}：是隐藏的工作表")
            continue
        source = workbook.get_sheet_by_name(about.name)
        check_row_count(count := count + (source.end[0] if source.end else 0))
        own, values = layout.sheets.get(about.name), source.to_python(skip_empty_area=False)
        if own is None:
            own, values = without_gaps(values)
        rows = [[_text(value) for value in row] for row in values]
        del values
        if rows and _needs_formats(layout, own, rows):
            _apply_formats(formatted()[about.name], rows)
        _fill_merged(source, own, rows)
        if any(map(any, rows)):
            sheets.append(Sheet(name, rows, tab=about.name, row_numbers=own.rows, column_numbers=own.columns))
    for sheet in sheets:
        sheet.has_siblings = len(sheets) > 1
    return sheets


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime):
        # Excel keeps times as fractions of a day, a hair off the second.
        return DateText((value + timedelta(milliseconds=500)).isoformat(" ", "seconds"))
    return DateText(value) if isinstance(value, date | time | timedelta) else str(value)


def _fill_merged(source: CalamineSheet, layout: SheetLayout, rows: list[list[str]]) -> None:
    """A merged cell holds for every row that it spans."""
    spans = (layout.span(top, bottom, left) for (top, left), (bottom, _) in source.merged_cell_ranges or ())
    for top, bottom, left in filter(None, spans):
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]


def _needs_formats(layout: Layout, sheet: SheetLayout, rows: list[list[str]]) -> bool:
    if layout.pads_numbers or layout.has_uncomputed or sheet.has_errors:
        return True
    if not layout.shows_hours:
        return False
    days = {
        at for row in rows for at, cell in enumerate(row) if isinstance(cell, DateText) and ":" not in cell
    }
    # A column that no table reads, such as a registrar's 更新日期, is not worth the slower reader.
    return any(recognised([row[at]]) for at in days for row in rows[:ROWS_SEARCHED] if type(row[at]) is str)


def _with_formats(layout: Layout) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(layout.content), read_only=True, data_only=not layout.has_uncomputed)


def _apply_formats(sheet: Any, rows: list[list[str]]) -> None:
    """The slower reader knows that 302 is shown as 0302, that a day is shown with 00:00, and of #N/A."""
    with warnings.catch_warnings(action="ignore"):
        for row, cells in zip(rows, sheet.iter_rows(max_row=len(rows), max_col=len(rows[0])), strict=False):
            for index, (text, cell) in enumerate(zip(row, cells, strict=False)):
                shown_as = cell.number_format or ""
                if cell.data_type in ("e", "f") and not text:
                    row[index] = Unusable(cell.value)
                elif cell.data_type == "n" and text.isdigit() and PADDED.fullmatch(shown_as):
                    row[index] = Literal(text.zfill(shown_as.count("0")))
                elif isinstance(text, DateText) and ":" not in text and "h" in shown_as.lower():
                    row[index] = DateText(f"{text} 00:00")


def _recognises(head: bytes) -> bool:
    return head.startswith(b"\xd0\xcf\x11\xe0") or (head.startswith(b"PK") and b"[Content_Types].xml" in head)


WORKBOOK = FileFormat("Excel", _recognises, _read)
