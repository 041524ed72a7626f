from datetime import UTC, datetime

from navigation.models import Closure
from spaces.history.describing import describe
from spaces.models import Change, Role, Space


def last_lines():
    [described] = describe([Change.objects.latest("pk")])
    return {line.field: (line.old, line.new) for line in described.lines}


def test_keys_and_codes_read_as_names(load_tables):
    load_tables(spaces="building,floor,room_number\nA 楼,3F,301\nA 楼,4F,401")
    space = Space.objects.get(room_number="301")
    old_floor, space.parent = space.parent, Space.objects.get(name="4F")
    space.type, space.audience_id, space.usual_start_for = "facility", "teacher", ["student", "visitor"]
    space.save()
    moved = Change.objects.latest("pk")
    assert last_lines() == {
        "上级空间": ("A 楼 3F", "A 楼 4F"),
        "类型": ("房间", "设施"),
        "开放范围": ("（空）", "教师"),
        "作为常用起点的角色": ("（空）", "学生、访客"),
    }
    old_floor.delete()
    assert describe([moved])[0].lines[0].old == "A 楼 3F"


def test_a_deleted_record_shows_what_it_held(db):
    Role.objects.get(code="teacher").delete()
    assert last_lines()["常用起点类型"] == ("停车场、出入口", None)
    assert last_lines()["还可导航的范围"] == ("教师", None)


def test_times_are_local(example_campus):
    closure = Closure.objects.first()
    closure.ends = datetime(2030, 1, 1, tzinfo=UTC)
    closure.save()
    assert last_lines()["结束时间"][1] == "2030-01-01 08:00"


def test_an_outline_is_told_by_its_size_and_position(load_tables):
    for right in (4, 6):
        load_tables(
            spaces=f'building,room_number,outline\nA 楼,301,"POLYGON ((0 0, {right} 0, {right} 3, 0 3, 0 0))"'
        )
    assert last_lines()["轮廓"] == (
        "4 个顶点，12.0 平方米，中心在 (2.0, 1.5)",
        "4 个顶点，18.0 平方米，中心在 (3.0, 1.5)",
    )


def test_a_preview_names_a_path_that_would_go_by_its_rooms(load_tables, try_tables):
    load_tables(
        spaces="building,floor,room_number,map_poi_id\nA 楼,3F,301,p1\nA 楼,3F,302,p2\nA 楼,3F,303,p3",
        pois="poi_id,building,floor,x,y\np1,A 楼,3F,0,0\np2,A 楼,3F,9,0\np3,A 楼,3F,18,0",
        paths="from_poi,to_poi\np1,p2\np2,p3",
    )
    [gone] = describe(try_tables(paths="from_poi,to_poi\np1,p2", dry_run=True, prune=True).changes, {})
    assert "302" in gone.label and "303" in gone.label and "p3" not in gone.label
