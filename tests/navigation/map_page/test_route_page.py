import pytest
import shapely

from navigation.planning import plan_route
from spaces.links import map_url


def drawn(element):
    """The points of an SVG path."""
    return [tuple(map(float, pair.split())) for pair in element.get("d").strip("MZ").split("L")]


def test_the_link_of_a_reply_opens(demo_campus, client, context):
    response = client.get(map_url(context(), from_poi="a-parking", to_poi="a-302"))
    assert response.status_code == 200
    assert "A 楼 302" in response.text
    assert "<script>" not in response.text


def test_it_gives_the_routers_figures_and_a_drawing_for_each_floor_walked(demo_campus, open_map, context):
    page = open_map(start="a-parking", to="a-302")
    route = plan_route(context(), "a-parking", "a-302")
    assert f"{route.distance_m} 米 · {route.walk_minutes} 分钟 · 需乘电梯" in page.texts("summary")[0]
    assert page.captions == ["A 楼 B2", "A 楼 3F"]
    assert sorted(page.texts("callout")) == ["302", "B2 停车场", "乘电梯到 3F"]
    assert {"301", "304", "洗手间"} <= set(page.texts("label"))


def test_the_line_runs_from_inside_the_start_to_inside_the_destination(demo_campus, open_map):
    page = open_map(start="a-301", to="a-318")
    (line,) = map(drawn, page.all("route"))
    rooms = {room.get("class"): shapely.Polygon(drawn(room)) for room in page.all("space")}
    assert rooms["space start"].contains(shapely.Point(line[0]))
    assert rooms["space end"].contains(shapely.Point(line[-1]))
    # 301 is in the north-west corner, which is the top left.
    assert line[0][0] < line[-1][0]
    assert line[0][1] < line[-1][1]


@pytest.mark.parametrize(
    ("start", "end", "legs"),
    [
        ("a-501", "lib-202", ["A 楼 5F", "A 楼 1F", "室外", "图书馆 1F", "图书馆 2F"]),
        ("a-gate", "c-gate", ["室外"]),
        ("south-gate", "a-lobby", ["室外", "A 楼 1F"]),
        ("a-b2-lift2", "a-5f-lift2", ["A 楼 B2", "A 楼 5F"]),
    ],
)
def test_legs_come_in_walking_order_and_hold_every_step(demo_campus, open_map, context, start, end, legs):
    page = open_map(start=start, to=end)
    assert page.captions == legs
    steps = plan_route(context(), start, end).segments
    assert page.texts("step") == [f"{step.seq}{step.instruction}" for step in steps]


def test_the_switch_gives_a_step_free_route_and_back(demo_campus, open_map):
    page = open_map(start="lib-gate", to="lib-202")
    assert "乘扶梯到 2F" in page.texts("callout")
    assert "乘电梯到 2F" in page.follow("无障碍").texts("callout")
    assert "乘扶梯到 2F" in page.follow("无障碍").follow("无障碍").texts("callout")


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"to": "n-shop"}, "地面施工"),
        ({"to": "w-110"}, "不在同一栋楼"),
        ({"to": "b-208", "accessible": "1"}, "没有无障碍路线"),
    ],
)
def test_no_route_gives_the_reason_and_the_desk(example_campus, open_map, parameters, reason):
    page = open_map(start="a-lobby", **parameters)
    assert reason in page.texts("reason")[0]
    assert "021-5550-0110" in page.texts("desk")[0]
    assert not page.all("route")
    assert "分钟" not in page.source


def test_a_campus_without_outlines_is_drawn_from_its_paths(example_campus, open_map):
    page = open_map(start="a-lobby", to="b-201")
    assert page.captions == ["A 楼 1F", "室外", "B 楼 1F", "B 楼 2F"]
    assert len(page.all("route")) == len(page.all("open")) == 4
    assert "大堂服务台" in page.texts("label")


def test_the_same_place_twice_needs_no_walk(example_campus, open_map):
    page = open_map(start="a-302", to="a-302")
    assert "起点就是终点" in page.source
    assert page.captions == ["A 楼 3F"]


def test_the_whole_floor_keeps_the_route(load_tables, open_map):
    load_tables(
        pois="poi_id,building,floor,x,y,name\na,东楼,1F,0,0,甲\nb,东楼,1F,9,0,乙\nc,东楼,1F,200,0,尽头\n",
        paths="from_poi,to_poi\na,b\nb,c\n",
    )
    near = open_map(start="a", to="b")
    whole = near.follow("查看整层")
    assert "尽头" in whole.texts("label") and "尽头" not in near.texts("label")
    assert (whole.heading, whole.texts("step")) == ("甲 → 乙", near.texts("step"))
    assert len(whole.all("route")) == 1
    assert whole.follow("返回局部").source == near.source


def test_the_summary_names_every_means_of_changing_floors(demo_campus, load_tables, open_map):
    load_tables(closures="from_poi,to_poi\na-2f-lift2,a-3f-lift2")
    assert "需乘电梯、走楼梯" in open_map(start="a-parking", to="a-501").texts("summary")[0]


def test_a_blocked_route_shows_the_destination_and_what_closes_it(demo_campus, load_tables, open_map):
    load_tables(closures="from_poi,to_poi,reason\na-302-door,a-302,地面施工")
    page = open_map(start="a-parking", to="a-302")
    assert (page.captions, page.texts("callout")) == (["A 楼 3F（终点所在）"], ["302"])
    assert "地面施工" in page.texts("closure")[0]
    assert page.follow("5F").captions == ["A 楼 3F（终点所在）", "A 楼 5F"]
    zoomed = open_map(start="a-parking", to="a-302", leg="0", view="0,0,0.2,360,300")
    assert zoomed.texts("callout") == ["302"]
    assert open_map(start="a-parking", to="a-302", leg="1", view="0,0,1,360,300").status == 404


def test_a_blocked_route_shows_a_closure_on_another_plan_if_the_role_may_go_that_way(load_tables, open_map):
    load_tables(
        pois="poi_id,building,floor,x,y,name\ngate,,,0,-90,南门\nj,,,0,-50,\n"
        "door,东楼,1F,0,0,\nhall,东楼,1F,0,9,门厅\n",
        paths="from_poi,to_poi,audience,name\ngate,j,teacher,幽径\nj,door,,\ndoor,hall,,\n",
        closures="from_poi,to_poi,reason\ngate,j,修剪\n",
    )
    teacher, student = (open_map(role, start="gate", to="hall") for role in ("teacher", "student"))
    assert teacher.captions == ["东楼 1F（终点所在）", "室外（途中有封闭）"]
    assert teacher.texts("closure") == ["封闭 幽径：修剪"]
    assert student.captions == ["东楼 1F（终点所在）"]
    assert "修剪" not in student.source and "幽径" not in student.source


def test_without_a_step_free_way_the_destination_is_still_shown(example_campus, open_map):
    assert open_map(start="a-lobby", to="b-208", accessible="1").captions == ["B 楼 2F（终点所在）"]


def test_the_whole_floor_and_a_blocked_route_show_no_hidden_room(demo_campus, load_tables, open_map):
    load_tables(spaces="building,floor,room_number,name,audience\nA 楼,3F,310,密室,teacher")
    for closures in ("", "from_poi,to_poi\na-302-door,a-302"):
        if closures:
            load_tables(closures=closures)
        for role, is_shown in (("teacher", True), ("student", False)):
            assert ("密室" in open_map(role, start="a-301", to="a-302").follow("查看整层").source) is is_shown
