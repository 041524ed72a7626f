"""Writes workbooks whose text stays text, when they are opened and when they are filled in."""

import errno
import io
from collections.abc import Mapping, Sequence
from typing import Any

Cell = str | int | float

TEXT_FORMAT = "@"
_ROWS_MEASURED = 200
_NARROWEST, _WIDEST = 12, 60
_LAST_ROW = 1_048_576


def write_workbook(
    sheets: Mapping[str, Sequence[Sequence[Cell]]], choices: Mapping[tuple[str, int], Sequence[str]] = {}
) -> bytes:
    """Each sheet's first row is its header. `choices` gives a sheet's column a list to pick from."""
    from lxml.etree import SerialisationError

    try:
        return _written(sheets, choices)
    except SerialisationError as error:  # openpyxl writes each sheet to a temporary file through lxml
        raise OSError(errno.EIO, f"a temporary file cannot be written ({error})") from None


def _written(
    sheets: Mapping[str, Sequence[Sequence[Cell]]], choices: Mapping[tuple[str, int], Sequence[str]]
) -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for index, column in enumerate(zip(*rows[:_ROWS_MEASURED], strict=True)):
            letter = get_column_letter(index + 1)
            width = max(len(str(cell).encode("gb18030", "replace")) for cell in column) + 2
            sheet.column_dimensions[letter].width = min(max(width, _NARROWEST), _WIDEST)
            # Otherwise Excel makes a date of 3-201 and drops the 0 of 0302 as they are typed.
            sheet.column_dimensions[letter].number_format = TEXT_FORMAT
            if offered := choices.get((title, index)):
                cells = f"{letter}2:{letter}{_LAST_ROW}"
                sheet.data_validations.append(DataValidation("list", f'"{",".join(offered)}"', sqref=cells))
        for number, row in enumerate(rows):
            sheet.append([_cell(sheet, value, is_header=not number) for value in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _cell(sheet: Any, value: Cell, *, is_header: bool) -> Any:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import Font, PatternFill

    if value == "" or not isinstance(value, str):
        return None if value == "" else value
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
    cell.data_type, cell.number_format = "s", TEXT_FORMAT  # openpyxl takes a leading = for a formula
    if is_header:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="DDE8F8")
    return cell
