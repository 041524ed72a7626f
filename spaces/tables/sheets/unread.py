"""Warns of what a sheet holds and no row would bring in."""

from itertools import compress, count, filterfalse, islice

from spaces.tables.files.sources import Sheet
from spaces.tables.report import Report
from spaces.tables.sheets.cells import is_blank, tidy
from spaces.tables.sheets.headers import Header

_SHOWN_LENGTH = 20


def warn_of_unread(sheet: Sheet, header: Header, report: Report) -> None:
    if not sheet.map_source:
        _columns_without_header(sheet, header, report)
        _rows_above_header(sheet, header, report)


def _columns_without_header(sheet: Sheet, header: Header, report: Report) -> None:
    if not (untitled := {index for index, title in enumerate(header.cells) if not title}):
        return
    used = {index for line in sheet.rows for index in compress(count(), line)}
    for index in sorted(untitled & used):
        below = enumerate(islice(sheet.rows, header.index + 1, None), header.index + 1)
        if filled := [
            (at, line[index]) for at, line in below if index < len(line) and not is_blank(line[index])
        ]:
            at, cell = filled[0]
            unread = f"其中 {len(filled)} 个单元格（如“{shortened(cell)}”）没有导入"
            message = f"这一列没有表头，{unread}；需要的话请补上表头"
            report.warn(sheet.name, message, sheet.row_number(at), sheet.column_letter(index))


def _rows_above_header(sheet: Sheet, header: Header, report: Report) -> None:
    """Sorting a sheet with its header leaves rows there. A title fills fewer cells, or holds no number."""
    for at, line in enumerate(sheet.rows[: header.index]):
        read = [line[index] for index in header.columns if index < len(line)]
        filled = set(filterfalse(is_blank, read))
        has_number = any(cell.strip()[-1].isdigit() and not {":", "："} & set(cell) for cell in filled)
        if has_number and len(filled) >= max(2, len(header.columns) / 2):
            report.warn(sheet.name, "这一行像是数据，但在表头上面，没有导入", sheet.row_number(at))


def shortened(cell: str) -> str:
    text = tidy(cell).replace("\0", "")
    return text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}……"
