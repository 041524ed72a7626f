"""Room lists as registrars export them, from the file to the answer."""

import io
import json

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from spaces.access.staff import EDITOR, actor_for
from spaces.models import Space
from spaces.restructuring.merging import merge_spaces
from spaces.tables.exporting import export_csv_files, export_workbook
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files, import_paths
from tests.conftest import ROOT, imported

pytestmark = pytest.mark.django_db

CASES = ROOT / "tests/cases"
CODES = CASES / "registrar-codes.csv"
HEADER, *LINES = CODES.read_text().splitlines()


@pytest.fixture
def find(api):
    client = api("student")
    return lambda query: client.get("/api/v1/spaces/resolve", {"query": query}).json()


def rooms():
    return {room.space_id: (room.room_number, room.name) for room in Space.objects.filter(type="room")}


def run(text, **options):
    return import_files([SourceFile("教室.csv", text.encode())], ImportOptions(**options))


def workbook(sheets):
    book, content = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return import_files([SourceFile("教室.xlsx", content.getvalue())])


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("材料工程中心201", "材料分析实验室（一）"),
        ("材料分析实验室", "材料分析实验室（一）"),
        ("CLGCZX201", "材料分析实验室（一）"),
        ("CLGC2#202", "材料工程中心 202"),
        ("综合楼312", "综合楼 312"),
        ("ZHL3-312", "综合楼 312"),
        ("实训楼405", "实训楼 405"),
        ("实训楼录播厅", "录播厅"),
        ("SXL4-录播厅", "录播厅"),
    ],
)
def test_a_room_is_found_by_its_door_its_name_and_its_code(find, chat, asked, name):
    imported(import_paths([CODES]))
    assert [one["name"] for one in find(asked)["candidates"]] == [name]
    assert chat("student").say(f"{asked}在哪")["state"]["to"]["name"] == name


def test_a_room_that_is_not_in_use_is_not_offered_until_a_file_says_that_it_is(find, chat):
    imported(import_paths([CODES]))
    assert chat("student").say("综合楼313在哪")["outcome"] == "out_of_scope"
    for query in ("综合楼313", "ZHL3-313"):
        assert (find(query)["found"], find(query)["candidates"]) == (False, [])
    for cell, is_found in (("启用", True), ("", True), ("否", False), ("", False), ("是", True)):
        imported(run(f"教学楼,教室编号,是否启用\n综合楼,ZHL3-313,{cell}"))
        assert find("综合楼313")["found"] == is_found


def test_the_command_shows_the_reading_and_names_what_it_hid(capsys):
    call_command("import_campus", CODES, "--dry-run")
    printed = capsys.readouterr().out
    assert "ZHL3-312 / 3#312 → 综合楼 312" in printed and "未启用：综合楼 313" in printed
    call_command("import_campus", CODES, "--json")
    report = json.loads(capsys.readouterr().out)
    assert [one["room_number"] for one in report["readings"]] == ["201", "202", "312", "313", "405", ""]
    assert report["hidden"] == [{"name": "综合楼 313", "reason": "未启用"}]


def test_the_same_file_a_part_of_it_and_an_export_change_nothing():
    imported(import_paths([CODES]))
    assert not imported(import_paths([CODES], ImportOptions(prune=True))).changes
    for line in LINES:
        assert not imported(run(f"{HEADER}\n{line}")).changes
    for files in (export_csv_files(), {"校园.xlsx": export_workbook()}):
        assert not imported(import_files([SourceFile(*file) for file in files.items()])).changes


@pytest.mark.parametrize("lines", [LINES, LINES[:1], LINES[-1:]])
def test_rooms_that_were_stored_under_their_codes_keep_their_ids(lines):
    # A row with an id is stored as written, as every row was before codes were read.
    imported(run("\n".join([f"空间ID,{HEADER}", *(f"r{n},{line}" for n, line in enumerate(LINES))])))
    before = rooms()
    assert before["r2"] == ("ZHL3-312", "3#312")
    report = imported(run("\n".join([HEADER, *lines])))
    assert (rooms().keys(), report.tables["spaces"].changed) == (before.keys(), len(lines))
    imported(import_paths([CODES]))
    assert rooms() == {
        "r0": ("201", "材料分析实验室（一）"),
        "r1": ("202", ""),
        "r2": ("312", ""),
        "r3": ("313", ""),
        "r4": ("405", ""),
        "r5": ("", "录播厅"),
    }


def test_a_room_that_was_stored_under_its_coded_name_keeps_its_id():
    imported(run("空间ID,教学楼,教室名称\nr,综合楼,3#312"))
    for _ in range(2):
        imported(run("教学楼,教室名称\n综合楼,3#312"))
        assert rooms() == {"r": ("312", "")}


def test_a_code_stored_beside_its_door_number_is_pointed_out():
    imported(run("空间ID,楼栋,楼层,房间号\na,综合楼,3,ZHL312\nb,综合楼,3,312"))
    [warning] = imported(run("楼栋,楼层,教室编号\n综合楼,3,ZHL312")).warnings
    assert "合并" in warning.message and rooms() == {"a": ("ZHL312", ""), "b": ("312", "")}


def test_a_later_row_is_read_by_the_pattern_of_the_stored_ones():
    imported(run("楼栋,教室编号\n文科楼,0102101\n文科楼,0102201\n实训楼,1#101"))
    imported(run("楼栋,教室编号\n文科楼,0102305\n文科楼,0102101\n实训楼,2#101"))
    assert sorted(number for number, _ in rooms().values()) == ["101", "101", "2-101", "201", "305"]


def test_a_code_joins_the_room_that_is_stored_under_its_door_number():
    imported(run("空间ID,楼栋,楼层,房间号,名称\nr,综合楼,3,312,书法教室"))
    imported(run(f"{HEADER}\n{LINES[2]}".replace("东湖校区", "")))
    assert rooms() == {"r": ("312", "书法教室")}


def test_what_staff_corrected_or_merged_stands():
    imported(import_paths([CODES]))
    room = Space.objects.get(code="SXL4#405")
    room.room_number = "405A"
    room.save()
    merge_spaces(Space.objects.get(code="CLGCZX201"), Space.objects.get(code="CLGCZX202"))
    assert not imported(import_paths([CODES])).changes


def test_a_code_beside_a_door_number_is_findable_unless_it_could_be_another_door(find):
    imported(run("教室编号,教学楼,教室号\nWK0007,文科楼,302\n302,文科楼,305\n2.02E+11,文科楼,306"))
    assert [[one["name"] for one in find(query)["candidates"]] for query in ("WK0007", "302")] == [
        ["文科楼 302"]
    ] * 2


def test_a_long_number_gives_way_to_the_door_in_the_name(find):
    imported(import_paths([CASES / "code-in-number.csv"]))
    assert [one["name"] for one in find("7号楼305")["candidates"]] == ["K7-305室"]


def test_the_buildings_own_number_may_be_left_out_of_a_door_number(find):
    report = imported(run("楼栋,楼层,房间号\n教三楼,1,3-117\n教三楼,2,3-235\n主楼,1,3-117\n主楼,2,3-235"))
    assert str(report.readings[0]) == "3-117 → 教三楼 3-117（也可查 117）"
    assert [find(query)["total"] for query in ("教三楼117", "教三楼3-117", "主楼117")] == [1, 1, 0]


def test_floor_0_is_no_floor_with_one_warning():
    text = (CASES / "floor-zero.csv").read_text() + "东区球场,0,篮球场002\n西区球场,0,网球场\n"
    [warning] = imported(run(text)).warnings
    assert (warning.row, warning.column) == (3, "楼层")
    assert Space.objects.get(name="篮球场001").parent.name == "东区球场"


def test_a_floor_that_is_really_called_0_stays_one():
    imported(run("楼栋,楼层,类型,楼层序号,房间号\n主楼,0,楼层,0,\n主楼,0,,,E023"))
    assert Space.objects.get(room_number="E023").parent.name == "0"


def test_a_teaching_computer_room_is_found(chat):
    imported(import_paths([CASES / "teaching-computer-room.csv"]))
    assert chat("student").say("1机房在哪")["state"]["to"]["name"] == "1机房"


@pytest.mark.parametrize(
    ("name", "use", "is_hidden"),
    [
        ("3机房", "机房", False),
        ("计算机房", "", False),
        ("网络机房", "多媒体教室", False),
        ("会计实训机房", "", False),
        ("机房", "", True),
        ("空调机房", "机房", True),
        ("计算机学院办公室", "", True),
        ("机房办公室", "实验室", True),
        ("ST2#201-配电间", "", True),
    ],
)
def test_only_a_row_that_shows_a_classroom_keeps_it_public(name, use, is_hidden):
    report = imported(run(f"教学楼,教室名称,教室类型\n松涛楼,{name},{use}"))
    assert (report.hidden_rooms, len(report.hidden)) == (is_hidden, is_hidden)


def test_an_editor_is_not_told_another_buildings_hidden_rooms(staff):
    text = "楼栋,房间号,名称\nA 楼,101,库房\nB 楼,101,机要办公室"
    imported(run(text))
    file = SourceFile("教室.csv", text.replace("机要办公室", "").encode())
    report = import_files([file], actor=actor_for(staff(EDITOR, ["A 楼"]).user))
    assert "机要" not in str(report.payload())
    assert report.faults or [room.name for room in report.hidden] == ["A 楼 101 库房"]


def test_a_workbook_may_have_one_sheet_a_building():
    sheets = {
        "松涛楼": [["松涛楼教室一览"], ["楼层", "教室号"], [1, 101]],
        "二教教室清单": [["教室编号"], ["EJ201"]],
        "博学": [["楼层", "教室名称"], [3, "书法教室"]],
        "说明": [["由教务处提供"]],
    }
    imported(workbook(sheets))
    found = {(room.above("building").name, str(room)) for room in Space.objects.filter(type="room")}
    assert found == {("松涛楼", "松涛楼 101"), ("二教", "二教 201"), ("博学", "书法教室")}


@pytest.mark.parametrize("tab", ["Sheet1", "教室清单", "三楼", "东湖校区", "kxcd"])
def test_a_sheet_whose_name_is_no_buildings_needs_the_column(tab):
    [fault] = workbook({tab: [["楼层", "教室号"], [1, 101]]}).faults
    assert fault.column == "楼栋"


def test_a_filled_column_with_no_header_is_named():
    [warning] = imported(import_paths([CASES / "blank-header.xlsx"])).warnings
    assert (warning.row, warning.column) == (2, "D") and "求真厅" in warning.message


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("楼栋,,房间号,\nA,东侧,101,\nA,,102,", (2, "B")),
        ('楼栋,房间号,名称\nA,101,"求真厅\nA,102,\nA,103,明德厅"\nA,104,', (2, "名称")),
        ('楼栋,房间号,名称\n"A,101,\nA",102,', (2, "楼栋")),
        ("A,3,301\n楼栋,楼层,房间号\nA,3,302", (1, None)),
    ],
)
def test_what_swallows_data_is_warned_of(text, place):
    assert [(warning.row, warning.column) for warning in imported(run(text)).warnings] == [place]


def test_a_sheet_of_rooms_with_no_header_is_warned_of():
    report = workbook({"甲": [["楼栋", "房间号"], ["A", 101]], "乙": [["B", 101], ["B", 102]]})
    assert [warning.file for warning in imported(report).warnings] == ["教室.xlsx［乙］"]


@pytest.mark.parametrize("text", ['楼栋,房间号\nA,"301\n302"', "楼栋,房间号\n房间号,楼栋\n101,A"])
def test_rooms_that_would_be_misread_are_refused(text):
    assert [fault.row for fault in run(text).faults] == [2]


def test_the_chosen_campus_takes_new_buildings_only():
    imported(run("楼栋,房间号\n主楼,101"))
    imported(run("校区,楼栋,房间号\n东湖校区,图书馆,101"))
    for campus in ("南湖校区", "南湖"):
        imported(
            run("校区,楼栋,房间号\n,主楼,102\n,图书馆,101\n,新楼,101\n东湖校区,体育馆,101", campus=campus)
        )
    assert sorted((str(one.parent), one.name) for one in Space.objects.filter(type="building")) == sorted(
        [
            ("校园", "主楼"),
            ("东湖校区", "图书馆"),
            ("东湖校区", "体育馆"),
            ("南湖校区", "图书馆"),
            ("南湖校区", "新楼"),
        ]
    )


def test_wings_under_one_prefix_are_found_without_it(find):
    imported(run("楼栋,楼层,教室编号\n十二教,1,X12N101\n十二教,1,X12S101\n十二教,2,X12S203"))
    assert [find(f"十二教{number}")["total"] for number in ("N101", "101", "203", "N203")] == [1, 2, 1, 0]


def test_codes_in_brackets_are_no_part_of_a_name(find):
    text = "校区,楼房,楼层,教室\n[1]本部,[01]教一楼,1,[0101101]101\n[1]本部,[01]教一楼,3,[0101305]语音室"
    imported(run(text))
    assert sorted(rooms().values()) == [("101", ""), ("305", "语音室")]
    assert [find(query)["total"] for query in ("本部教一楼305", "0101305")] == [1, 1]
    assert not imported(run(text)).changes


def test_a_serial_number_is_no_door_where_there_is_no_floor():
    imported(run("楼栋,楼层,场地编号,场地名称\n体育馆,0,TYG001,羽毛球馆\n体育馆,2,TYG201,健身房"))
    assert sorted(rooms().values()) == [("", "羽毛球馆"), ("201", "健身房")]


def test_only_a_status_that_says_out_of_use_hides_a_room():
    report = imported(run("楼栋,房间号,教室状态\n主楼,101,正常\n主楼,102,已停用\n主楼,103,空闲\n主楼,104,0"))
    assert [room.name for room in report.hidden] == ["主楼 102"]


def test_a_page_of_totals_beside_the_buildings_sheets_is_skipped():
    sheets = {
        "01-教一楼": [["教室"], ["101"]],
        "科研楼多媒体教室（2间）": [["教室名称"], ["116"], ["820"]],
        "汇总": [["教学楼", "教室数"], ["教一楼", 1], ["科研楼", 2]],
    }
    [warning] = imported(workbook(sheets)).warnings
    assert "汇总" in warning.file and len(rooms()) == 3
    assert {str(one) for one in Space.objects.filter(type="building")} == {"教一楼", "科研楼"}


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("楼栋,楼层,名称\n松涛楼,1,", "房间号"),
        ("building,floor,name\n松涛楼,1,", "room_number"),
        ("楼栋,类型,名称\n松涛楼,楼层,", "楼层"),
    ],
)
def test_a_column_that_the_file_lacks_is_named_in_the_language_of_its_headers(text, column):
    assert [(fault.row, fault.column) for fault in run(text).faults] == [(2, column)]
