"""Each way of saving a table gives the result of the clean file, or a fault with its row and column."""

import io
import zipfile
from datetime import date, datetime

import pytest
import xlwt
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from navigation.models import Closure
from spaces.models import Space
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_files
from spaces.tables.sheets import cells, moments

pytestmark = pytest.mark.django_db

HEADER = ["楼栋", "楼层", "房间号", "名称"]
ROOMS = [
    ["东上院", "3F", "302", ""],
    ["东上院", "3F", "304", "致远讲堂, 东"],
    ["东上院", "B1", "B102", ""],
    ["12号楼", "1F", "101", ""],
    ["12号楼", "1F", "102", ""],
]
EXPECTED = {(building, floor, number, name) for building, floor, number, name in ROOMS}


def text(rows, delimiter=",", end="\r\n"):
    return end.join(delimiter.join(f'"{cell}"' if "," in cell else cell for cell in row) for row in rows)


def xlsx(rows, prepare=lambda sheet: None):
    workbook, content = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    prepare(workbook.active)
    workbook.save(content)
    return content.getvalue()


def xls(rows):
    workbook, content = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("教室")
    for number, row in enumerate(rows):
        for index, cell in enumerate(row):
            sheet.write(number, index, cell)
    workbook.save(content)
    return content.getvalue()


def as_numbers(rows):
    return [[float(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def merge_buildings(sheet):
    for cells_range in ("A1:D1", "A3:A5", "A6:A7", "B3:B4"):
        sheet.merge_cells(cells_range)
    sheet.parent.create_sheet("说明").append(["由教务处提供"])


def run(content, name="教室清单.csv"):
    return import_files([SourceFile(name, content)])


def rooms():
    found = Space.objects.filter(type="room")
    return {(room.parent.parent.name, room.parent.name, room.room_number, room.name) for room in found}


CLEAN = [HEADER, *ROOMS]
REGISTRAR = [
    ["序号", "教室编号", "教学楼", "所在楼层", "教室号", "教室名称", "座位数"],
    *([str(n), f"0100{n}", *room, "60"] for n, room in enumerate(ROOMS)),
]
MERGED_AS_CSV = [
    HEADER,
    ROOMS[0],
    ["", "", *ROOMS[1][2:]],
    ["", *ROOMS[2][1:]],
    ROOMS[3],
    ["", "", "102", ""],
]
WEB_PAGE = """<html><table><tr><th colspan=4>教室清单<tr><th>楼栋<th>楼层<th>房间号<th>名称
    <tr><td rowspan=3>东上院<td>3F<td>302<td>&nbsp;<tr><td>3F<td>304<td>致远讲堂, 东<tr><td>B1<td>B102<td>
    <tr><td rowspan="2">12号楼</td><td>1F<td>101<td><tr><td>1F<td>102<td></table>"""
SAVED = {
    "gbk": text(CLEAN).encode("gbk"),
    "bom": text(CLEAN).encode("utf-8-sig"),
    "utf-16 tabs": text(CLEAN, "\t").encode("utf-16"),
    "utf-16 without a mark": text(CLEAN).encode("utf-16-le"),
    "semicolons": ("sep=;\n" + text(CLEAN, ";")).encode(),
    "old mac": text(CLEAN, end="\r").encode(),
    "title and total": text(
        [["2026 年教室清单"], [], HEADER, *ROOMS[:2], [""] * 4, HEADER, *ROOMS[2:], ["合计", "5"]]
    ).encode(),
    "footnote": text([*CLEAN, ["制表人：教务处"]]).encode(),
    "stray spaces": text(
        [[f" {cell}\u3000\u200b" if "," not in cell else cell for cell in row] for row in CLEAN]
    ).encode(),
    "marked headers": text([["*楼栋", "楼层（必填）", "房间号 room_number", "Name"], *ROOMS]).encode(),
    "placeholders": text([[cell or "-" for cell in row] for row in CLEAN]).encode(),
    "302.0": text(CLEAN).replace("302", "302.0").replace("101", '="101"').replace(",102", ",１０２").encode(),
    "floors": text(CLEAN).replace("3F", "三楼").replace("B1,", "-1,").replace("1F", "1.0").encode(),
    "registrar": text(REGISTRAR).encode("gbk"),
    "merged cells as csv": text(MERGED_AS_CSV).encode(),
    "xlsx": xlsx(as_numbers(REGISTRAR)),
    "xlsx merged": xlsx([["教室清单"], *CLEAN], merge_buildings),
    "xls": xls(as_numbers(CLEAN)),
    "web page": WEB_PAGE.encode("gbk"),
}


@pytest.mark.parametrize("way", SAVED)
def test_gives_the_result_of_the_clean_file_whatever_its_name(way):
    report = run(SAVED[way], "教室清单.xls")
    assert (report.faults, rooms()) == ([], EXPECTED)
    assert report.tables["spaces"].rows == len(ROOMS)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("A楼", "gbk"), ("綜合大樓東側禮堂", "big5"), ("Hörsäle Süd", "cp1252"), ("Büro", "utf-8")],
)
def test_a_few_characters_are_enough_to_tell_the_encoding(settings, name, encoding):
    if encoding in ("big5", "cp1252"):
        settings.LEGACY_ENCODING = encoding
    run(f"building,room_number\n{name},1\n".encode(encoding))
    assert Space.objects.get(type="building").name == name


@pytest.mark.parametrize(("name", "encoding"), [("綜合大樓東側禮堂", "big5"), ("Hörsäle Süd", "cp1252")])
def test_another_legacy_encoding_is_refused_with_the_remedy(name, encoding):
    [fault] = run(f"building,room_number\n{name},1\n".encode(encoding)).faults
    assert fault.row == 2 and "UTF-8" in fault.message


def test_a_gbk_list_that_repeats_one_character_is_not_taken_for_big5():
    run(text([HEADER, *(["A楼", "1F", str(door), ""] for door in range(101, 151))]).encode("gbk"))
    assert {building for building, *_ in rooms()} == {"A楼"}


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_that_does_not_say_its_encoding(encoding):
    content, name = io.BytesIO(), "教室清单.csv".encode(encoding)
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("x" * len(name), "楼栋,房间号,备注\nA,101,")
    [warning] = run(content.getvalue().replace(b"x" * len(name), name)).warnings
    assert warning.file == "教室清单.csv"


def test_a_damaged_character_is_not_read_as_another_encoding():
    [fault] = run(text(CLEAN).encode().replace("致".encode(), b"\xe8\x87")).faults
    assert fault.row == 3


def test_a_skipped_row_and_an_ignored_column_are_accounted_for():
    report = run(text([[*HEADER, "备注"], *ROOMS, ["合计", "5"], ["", "", "", "", "待补充"]]).encode())
    assert [(warning.row, warning.column) for warning in report.warnings] == [
        (1, "备注"),
        (7, None),
        (8, None),
    ]


@pytest.mark.parametrize("cell", [date(2026, 3, 2), "3月2日", "2026/3/2", "2-Mar", "3.00E+02", "#N/A", "=A1"])
def test_a_room_number_that_excel_changed_is_named_by_row_and_column(cell):
    report = run(xlsx([["教室清单"], ["教学楼", "教室号"], ["A 楼", 301], ["A 楼", cell]]))
    assert [(fault.file, fault.row, fault.column) for fault in report.faults] == [
        ("教室清单.csv［Sheet］", 4, "教室号")
    ]


def test_a_leading_zero_that_the_format_shows_is_kept_and_a_lost_one_is_noticed():
    rows = [HEADER[:3], ["A 楼", "3F", 302]]
    run(xlsx(rows, lambda sheet: setattr(sheet["C2"], "number_format", "0000")))
    assert rooms() == {("A 楼", "3F", "0302", "")}

    [fault] = run(xlsx(rows)).faults
    assert (fault.row, fault.column) == (2, "房间号")


def test_one_forgotten_building_is_not_taken_for_a_merged_cell():
    [fault] = run(text([HEADER, ROOMS[0], ["", *ROOMS[1][1:]], ROOMS[3]]).encode()).faults
    assert (fault.row, fault.column) == (3, "楼栋")


def test_a_workbooks_midnight_and_its_bare_day_are_told_apart(load_tables):
    load_tables(pois="poi_id,x,y\na,0,0\nb,0,0")
    run(xlsx([["起点", "结束时间"], ["a", datetime(2026, 9, 3)], ["b", date(2026, 9, 3)]]))
    assert [moments.spelled(closure.ends) for closure in Closure.objects.order_by("pk")] == [
        "2026-09-03 00:00",
        "2026-09-04 00:00",
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-09-13 14:30",
        "2026/9/13 14:30:00",
        "2026年9月13日 下午2点半",
        "2026.9.13 14：30",
        "2026-09-13T06:30Z",
        "9/13/2026 2:30 PM",
        "13.09.2026 14:30",
        "13 Sep 2026 14:30",
        "2026年9月13日（周日）14时30分",
        "46278.6041666667",
    ],
)
def test_usual_spellings_of_a_moment(cell):
    assert moments.spelled(moments.moment(cell)) == "2026-09-13 14:30"


@pytest.mark.parametrize(
    ("cell", "cause"), [("1/2/2026", "分不清"), ("9月13日", "年份"), ("2026-09-31", "不是有效")]
)
def test_a_doubtful_day_is_refused(cell, cause):
    with pytest.raises(ValueError, match=cause):
        moments.moment(cell)


def test_numbers_and_yes_or_no():
    assert [cells.number(cell) for cell in ("12,5", "1,234.5", "１２.５ 米", "−3")] == [
        12.5,
        1234.5,
        12.5,
        -3,
    ]
    assert [cells.yes_no(cell) for cell in ("是", "TRUE", "√", "1.0", "否", "N", "双向")] == [True] * 4 + [
        False
    ] * 3
    with pytest.raises(ValueError, match="千位"):
        cells.number("1,234")


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(SAVED.values())), st.integers(0, 10**6), st.binary(max_size=6), st.integers(0, 40)
)
def test_a_damaged_file_is_imported_or_refused_and_never_crashes(content, at, junk, lost):
    at %= len(content)
    with transaction.atomic():
        report = run(content[:at] + junk + content[at + lost :])
        assert report.applied != bool(report.faults)
        assert report.applied or not Space.objects.exists()
        transaction.set_rollback(True)
