"""xlsx and xls workbooks, read as the cells look in Excel."""

import io
import re
import warnings
import zipfile
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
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
from spaces.tables.report import Report
from spaces.tables.sheets.cells import DateText, Literal, Unusable

# calamine holds a sheet as one rectangle, and a stray cell in its far corner would take all memory.
MAX_CELLS = 40 * MAX_ROWS
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"[^>]*[^/>]?(?<!/)>')
_PADDED = re.compile(r"0{2,}(?:_.)?")
_UNCOMPUTED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


@dataclass
class _Survey:
    """What an xlsx file holds that calamine does not show."""

    is_too_wide: bool = False
    needs_formats: bool = False
    has_uncomputed: bool = False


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
    is_xlsx = file.content.startswith(b"PK")
    survey = _survey(file.content) if is_xlsx else _Survey()
    if survey.is_too_wide:
        report.fault(file.name, f"工作表超过 {MAX_CELLS:,} 个单元格，请删掉远离表格的零星内容")
        return []
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
    sheets: list[Sheet] = []
    for about in workbook.sheets_metadata:
        name = f"{file.name}［{about.name}］"
        if about.visible != SheetVisibleEnum.Visible:
            report.note(f"已跳过 {name}：是隐藏的工作表")
            continue
        source = workbook.get_sheet_by_name(about.name)
        check_row_count(sum(len(sheet.rows) - 1 for sheet in sheets) + (source.end[0] if source.end else 0))
        rows = [[_text(value) for value in row] for row in source.to_python(skip_empty_area=False)]
        has_days = any(isinstance(cell, DateText) and ":" not in cell for row in rows for cell in row)
        if is_xlsx and rows and (survey.needs_formats or survey.has_uncomputed or has_days):
            _apply_formats(file.content, about.name, rows, survey)
        _fill_merged(source, rows)
        if any(map(any, rows)):
            sheets.append(Sheet(name, rows, tab=about.name))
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


def _fill_merged(source: CalamineSheet, rows: list[list[str]]) -> None:
    """A merged cell holds for every row that it spans."""
    for (top, left), (bottom, _) in source.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]


def _survey(content: bytes) -> _Survey:
    from openpyxl.utils import column_index_from_string

    survey = _Survey()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if name == "xl/styles.xml":
                codes = re.findall(r'formatCode="([^"]*)"', archive.read(name).decode(errors="replace"))
                survey.needs_formats |= any(map(_PADDED.fullmatch, codes))
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml, columns, height = archive.read(name), set(), 0
                for cell in _FILLED_CELL.finditer(xml):
                    columns.add(cell[1])
                    height = max(height, int(cell[2]))
                width = max((column_index_from_string(column.decode()) for column in columns), default=0)
                survey.is_too_wide |= width * height > MAX_CELLS
                survey.needs_formats |= b' t="e"' in xml
                survey.has_uncomputed |= b"</f>" in xml and bool(_UNCOMPUTED.search(xml))
    return survey


def _apply_formats(content: bytes, tab: str, rows: list[list[str]], survey: _Survey) -> None:
    """The slower reader knows that 302 is shown as 0302, that a day is shown with 00:00, and of #N/A."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(io.BytesIO(content), read_only=True, data_only=not survey.has_uncomputed)[tab]
        for row, cells in zip(rows, sheet.iter_rows(max_row=len(rows), max_col=len(rows[0])), strict=False):
            for index, (text, cell) in enumerate(zip(row, cells, strict=False)):
                shown_as = cell.number_format or ""
                if cell.data_type in ("e", "f") and not text:
                    row[index] = Unusable(cell.value)
                elif cell.data_type == "n" and text.isdigit() and _PADDED.fullmatch(shown_as):
                    row[index] = Literal(text.zfill(shown_as.count("0")))
                elif isinstance(text, DateText) and ":" not in text and "h" in shown_as.lower():
                    row[index] = DateText(f"{text} 00:00")


def _recognises(head: bytes) -> bool:
    return head.startswith(b"\xd0\xcf\x11\xe0") or (head.startswith(b"PK") and b"[Content_Types].xml" in head)


WORKBOOK = FileFormat("Excel", _recognises, _read)
