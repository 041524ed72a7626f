"""What clerks write by hand is read as they mean it, or pointed out by row and column."""

import pytest

from navigation.models import Closure
from spaces.access.staff import EDITOR, actor_for
from spaces.models import Desk, Space
from spaces.restructuring.merging import merge_spaces
from spaces.tables.exporting import export_csv_files
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_files
from spaces.tables.sheets import cells

HEADER = "楼栋,楼层,房间号\n"


def rooms():
    return {(str(room.parent), room.room_number) for room in Space.objects.filter(type="room")}


def places(remarks):
    return [(remark.row, remark.column) for remark in remarks]


def test_a_ditto_repeats_the_cell_above(load_tables, try_tables):
    load_tables(spaces=HEADER + "五教,3,302\n同上,同上,303\n〃,4,401")
    assert rooms() == {("五教 3F", "302"), ("五教 3F", "303"), ("五教 4F", "401")}
    assert places(try_tables(spaces=HEADER + "同上,3,302").faults) == [(2, "楼栋")]


def test_a_subtotal_is_no_room(load_tables):
    report = load_tables(spaces=HEADER + "五教,3,302\n五教小计,,1\n五教,合计：,1间")
    assert rooms() == {("五教 3F", "302")}
    assert [warning.row for warning in report.warnings] == [3, 4]


def test_a_number_with_a_room_word_is_the_same_room(load_tables):
    load_tables(spaces=HEADER + "五教,3,302")
    load_tables(spaces=HEADER + "五教,3,302室\n五教,3,303 教室")
    assert rooms() == {("五教 3F", "302"), ("五教 3F", "303")}


def test_a_number_stored_with_its_room_word_keeps_it(load_tables):
    load_tables(spaces="楼栋,楼层,房间号,空间ID\n五教,3,302室,r1")
    assert not load_tables(spaces=HEADER + "五教,3,302室").changes


@pytest.mark.parametrize("cell", ["301、302", "301，302", "A301~A305", "301至305室"])
def test_several_rooms_in_one_cell_are_a_fault(try_tables, cell):
    assert places(try_tables(spaces=f"{HEADER}五教,3,{cell}").faults) == [(2, "房间号")]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("三教,2,201,", "楼栋"),
        ("A栋,3,302,", "楼栋"),
        ("A楼,3,A302,", "房间号"),
        ("A楼,2,302,", "房间号"),
        ("A楼,,,A楼302", "名称"),
        ("四教,2,201,", None),
        ("A楼,3,B302,", None),
        ("A楼,3,1302,", None),
        ("A楼,3,302,\nA楼,3,A302,", None),
    ],
)
def test_a_new_place_that_may_be_a_stored_one_is_pointed_out(load_tables, row, column):
    load_tables(spaces=HEADER + "A 楼,3,302\n第三教学楼,2,201")
    report = load_tables(spaces="楼栋,楼层,房间号,名称\n" + row)
    assert places(report.warnings) == ([(2, column)] if column else [])


def test_pruning_keeps_a_room_that_is_listed_by_its_merged_number(load_tables):
    load_tables(spaces=HEADER + "五教,3,301\n五教,3,302\n五教,3,303\n五教,3,304")
    merge_spaces(Space.objects.get(room_number="302"), Space.objects.get(room_number="303"))
    kept = rooms() - {("五教 3F", "304")}
    load_tables(spaces=HEADER + "五教,3,301\n五教,3,303", prune=True)
    assert rooms() == kept


def test_a_yes_or_no_column_decides_who_sees_a_room(load_tables):
    load_tables(spaces="楼栋,房间号,是否公开,别称\n五教,1,否,甲，乙\n五教,2,是,\n五教,3,仅教师,")
    found = Space.objects.filter(type="room").order_by("room_number")
    assert [room.audience_id for room in found] == ["private", "public", "teacher"]
    assert found[0].aliases == ["甲", "乙"]


def test_a_closure_ends_on_its_deadline_or_stays_open(load_tables):
    load_tables(
        pois="poi_id,x,y\na,0,0\nb,1,1",
        closures="起点,截止日期,事由\na,2027.1.3,漏水\nb,另行通知,同上",
    )
    found = Closure.objects.order_by("from_poi__poi_id")
    assert [(bool(closure.ends), closure.reason) for closure in found] == [(True, "漏水"), (False, "漏水")]


@pytest.mark.parametrize(
    ("cell", "hours"),
    [
        ("8:00-17:00（周一至周五）", "周一至周五 08:00-17:00"),
        ("8:00-17:00（工作日）；9:00-12:00（周六）", "周一至周五 08:00-17:00；周六 09:00-12:00"),
        ("周一、三、五 9-17时", "周一、周三、周五 09:00-17:00"),
    ],
)
def test_days_may_follow_the_times_or_be_short(cell, hours):
    assert cells.hours(cell) == hours


def test_a_phone_that_lost_its_zero_is_pointed_out(load_tables):
    report = load_tables(desks="名称,值班电话\n甲,2155500130\n乙,13800138000\n丙,4008001234")
    assert places(report.warnings) == [(2, "值班电话")]
    assert Desk.objects.exclude(phone="").count() == 3


def test_the_chinese_export_names_audiences_and_categories_and_reads_back(load_tables):
    load_tables(spaces="楼栋,名称,设施类别,开放范围,别名\n五教,西侧,toilet,private,甲\\，乙")
    files = export_csv_files(chinese=True)
    assert "厕所,甲\\，乙,不开放" in files["spaces.csv"].decode()
    report = import_files([SourceFile(name, content) for name, content in files.items()])
    assert report.applied and not report.changes


def test_rows_beyond_an_editors_buildings_are_named_and_counted_as_refused(load_tables, staff):
    load_tables(spaces=HEADER + "A 楼,3,302")
    file = SourceFile("rooms.csv", (HEADER + "A 楼,3,303\n五教,1,101").encode())
    report = import_files([file], actor=actor_for(staff(EDITOR, ["A 楼"]).user))
    assert places(report.faults) == [(3, "楼栋")]
    assert (report.tables["spaces"].added, report.tables["spaces"].refused, report.notes) == (1, 1, [])


def test_one_building_spelt_two_ways_in_a_file_is_pointed_out(load_tables):
    report = load_tables(spaces=HEADER + "第五教学楼,1,101", desks="楼栋,名称\n五教,值班室")
    assert [(warning.file, warning.column) for warning in report.warnings] == [("desks.csv", "楼栋")]


def test_the_whole_campus_and_the_outdoors_are_no_buildings(load_tables):
    load_tables(spaces="楼栋,名称,类型\n室外,南门,出入口", desks="楼栋,名称\n全校,总值班室")
    assert not Space.objects.filter(type="building").exists()
    assert Desk.objects.get().serves is None and Space.objects.get(name="南门").parent.type == "campus"
