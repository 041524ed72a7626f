"""`export_campus`: the tables as CSV files or a workbook. Importing them changes nothing."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from spaces.access.staff import COMMAND_LINE, Actor
from spaces.edits import editing
from spaces.models import Audience
from spaces.tables.category_names import READABLE_NAMES
from spaces.tables.files.delimited import GUARDED
from spaces.tables.files.workbook_writing import Cell, write_workbook
from spaces.tables.loading import INHERIT
from spaces.tables.schema import TABLES, Column, Table
from spaces.tables.sheets import cells, moments
from spaces.tables.sheets.headers import CONTINUED

EXCEL_CELL_LENGTH = 32_000
_FORMULA_START = re.compile(r"\s*[=+\-@]")
_ALWAYS_WRITTEN = ("spaces", "pois", "paths", "desks", "closures")


def export_csv_files(actor: Actor = COMMAND_LINE, *, chinese: bool = False) -> dict[str, bytes]:
    """By file name. The byte order mark makes Excel read them as UTF-8."""
    files = {}
    for table, rows in _tables(actor, chinese):
        text = io.StringIO()
        csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
        files[f"{table.name}.csv"] = text.getvalue().encode("utf-8-sig")
    return files


def export_workbook(actor: Actor = COMMAND_LINE, *, chinese: bool = True) -> bytes:
    tables = _tables(actor, chinese)
    return write_workbook({table.title if chinese else table.name: _fitted(rows) for table, rows in tables})


def _tables(actor: Actor, chinese: bool) -> Iterator[tuple[Table, list[list[Cell]]]]:
    """The header and rows of each table that the actor may see, within their buildings."""
    with editing(actor):  # writes nothing, but holds writers off so that the tables agree
        records = [
            (table, list(table.export(actor.buildings)))
            for table in TABLES.values()
            if actor.may_view(table.model)
        ]
        names = {"category": READABLE_NAMES, "audience": _audience_names()}
    for table, found in records:
        if found or table.name in _ALWAYS_WRITTEN:
            used = {name for record in found for name, value in record.items() if value not in (None, "", [])}
            columns = [
                replace(column, choices=names.get(column.name, column.choices))
                for column in table.columns
                if column.help or column.name in used
            ]
            header: list[Cell] = [column.title if chinese else column.name for column in columns]
            yield (
                table,
                [header, *([_cell(c, record.get(c.name), chinese) for c in columns] for record in found)],
            )


def _audience_names() -> dict[str, str]:
    """Only Chinese names, since any other might be read back as another audience's code."""
    names = {INHERIT: "继承", **dict(Audience.objects.values_list("code", "name"))}
    return {code: name for code, name in names.items() if not name.isascii()}


def _cell(column: Column, value: Any, chinese: bool) -> Cell:
    if isinstance(value, bool):
        return ("是" if value else "否") if chinese else ("yes" if value else "no")
    if isinstance(value, float):
        # Excel keeps 15 digits of a number, so a longer one goes as text.
        return (
            int(value) if value.is_integer() else value if float(f"{value:.15g}") == value else _Digits(value)
        )
    if isinstance(value, datetime):
        return moments.spelled(value)
    if isinstance(value, list):
        return cells.joined(value)
    return (column.choices.get(value, value) if chinese else value) or ""


class _Digits(str):
    """A number written out in full."""


def _guarded(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    is_text = isinstance(cell, str) and not isinstance(cell, _Digits)
    return f"'{cell}" if is_text and (_FORMULA_START.match(str(cell)) or GUARDED.match(str(cell))) else cell


def _fitted(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Spreads a column over several where a cell, such as a floor's outline, is too long for Excel."""
    for index in reversed(range(len(rows[0]))):
        longest = max(len(str(row[index])) for row in rows)
        if longest > EXCEL_CELL_LENGTH:
            starts = range(0, longest, EXCEL_CELL_LENGTH)
            for row in rows[1:]:
                row[index : index + 1] = [
                    str(row[index])[start : start + EXCEL_CELL_LENGTH] for start in starts
                ]
            rows[0][index + 1 : index + 1] = [f"{rows[0][index]}{CONTINUED}"] * (len(starts) - 1)
    return rows
