"""A workbook costs what its filled cells cost. benchmarks/workbooks.py has the times."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
import xlwt

from spaces.tables.files.delimited import read_delimited
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.files.workbooks import WORKBOOK
from spaces.tables.report import Report
from tests.conftest import ROOT
from tests.spaces.tables.test_as_people_save import CLEAN, EXPECTED, rooms, run, xlsx


def sheets_of(content):
    return WORKBOOK.read(SourceFile("教室.xlsx", content), ImportOptions(), Report())


def cells_held(content):
    return sum(len(row) for sheet in sheets_of(content) for row in sheet.rows)


def stray(sheet):
    sheet["XFD1000000"] = "待核实"


def merged_far_away(sheet):
    sheet["CA9000"] = " "
    sheet.merged_cells.add("CA9000:XFD1048576")


def test_a_space_in_the_far_corner_costs_one_row_and_one_column(db):
    content = (ROOT / "tests/cases/stray-cell.xlsx").read_bytes()
    assert cells_held(content) == 7 * 4
    report = run(content)
    assert (len(rooms()), report.warnings) == (5, [])


@pytest.mark.parametrize("spoil", [stray, merged_far_away])
def test_what_lies_far_away_changes_no_room(db, spoil):
    content = xlsx(CLEAN, spoil)
    assert cells_held(content) == 7 * 5
    assert (run(content).faults, rooms()) == ([], EXPECTED)


def test_a_stray_value_is_named_where_it_stands(db):
    assert (1_000_000, "XFD") in [(one.row, one.column) for one in run(xlsx(CLEAN, stray)).warnings]


def test_cells_that_each_need_a_row_and_a_column_are_refused_before_they_are_read(db):
    [fault] = run(xlsx(CLEAN, lambda sheet: [sheet.cell(n, n, "x") for n in range(7, 7000)])).faults
    assert "单元格" in fault.message


def test_a_table_far_from_the_corner_keeps_its_rows_merges_and_formats(db):
    def fill(sheet):
        for number, row in {500: ["楼栋", "房间号"], 502: ["A 楼", 302], 900: [None, "#N/A"]}.items():
            sheet[f"CA{number}"], sheet[f"CC{number}"] = row
        sheet["CC502"].number_format = sheet["B700"].number_format = "0000"
        sheet.merged_cells.add("CA502:CA900")

    content = xlsx([], fill)
    assert sheets_of(content)[0].rows[1:] == [["A 楼", "0302"], ["A 楼", "#N/A"]]
    assert [(fault.row, fault.column) for fault in run(content).faults] == [(900, "房间号")]


def test_a_far_cell_of_an_xls_costs_one_row_and_one_column_and_merges_still_hold(db):
    workbook, content = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("教室")
    for row, column, text in [
        (0, 0, "楼栋"),
        (0, 1, "房间号"),
        (100, 1, 301),
        (101, 1, 0),
        (2999, 255, "待核实"),
    ]:
        sheet.write(row, column, text)
    sheet.write_merge(100, 101, 0, 0, "A 楼")
    workbook.save(content)
    [read] = sheets_of(content.getvalue())
    assert read.rows[1:] == [["A 楼", "301", ""], ["A 楼", "0", ""], ["", "", "待核实"]]
    assert (3000, "IV") in [(one.row, one.column) for one in run(content.getvalue()).warnings]


def test_the_padding_of_a_csv_saved_from_such_a_sheet_is_not_kept(db):
    rows = [*CLEAN, *[[]] * (999 - len(CLEAN)), [""] * 701 + ["待核实"]]
    text = io.StringIO()
    csv.writer(text).writerows([*row, *[""] * (702 - len(row))] for row in rows)
    content = text.getvalue().encode()
    [sheet] = read_delimited(SourceFile("教室.csv", content), ImportOptions(), Report())
    assert sum(map(len, sheet.rows)) < 1000 * 702 / 5
    report = run(content, "教室.csv")
    assert (report.faults, rooms()) == ([], EXPECTED)
    assert (1000, "ZZ") in [(one.row, one.column) for one in report.warnings]


@pytest.fixture
def slow_reads(monkeypatch):
    reads, load = [], openpyxl.load_workbook
    monkeypatch.setattr(
        openpyxl, "load_workbook", lambda *a, **options: reads.append(1) or load(*a, **options)
    )
    return reads


def test_dates_that_no_table_reads_need_no_second_reading(slow_reads):
    assert len(sheets_of((ROOT / "tests/cases/many-sheets.xlsx").read_bytes())) == 200
    assert sheets_of(xlsx([["楼栋", "更新时间"], ["A", datetime(2026, 9, 1)]]))
    assert not slow_reads


def test_formats_are_loaded_once_for_all_sheets(slow_reads):
    def copy(sheet):
        for _ in range(3):
            sheet.parent.copy_worksheet(sheet)

    sheets = sheets_of(xlsx([["起点", "结束时间"], ["a", datetime(2026, 9, 1)]], copy))
    assert ([sheet.rows[1][1] for sheet in sheets], len(slow_reads)) == (["2026-09-01 00:00"] * 4, 1)
