"""Starts from a position or a tap, the nearest toilet, closures, and views of the outdoors."""

import pytest

from navigation.geometry.gcj02 import to_gcj02
from navigation.geometry.plan_data import outdoors
from navigation.importers.geometry.projection import Position
from navigation.origin import set_campus_origin
from spaces.links import signature

SPACES = """space_id,building,floor,name,type,category,audience,map_poi_id
door,东楼,1F,东楼正门,entrance,,,door
wc,东楼,1F,洗手间,facility,toilet,,wc
staff-wc,东楼,1F,教工洗手间,facility,toilet,teacher,staff-wc
top,东楼,2F,顶楼,room,,,top
"""
POIS = """poi_id,building,floor,x,y,name
door,东楼,1F,0,0,
wc,东楼,1F,0,20,
staff-wc,东楼,1F,5,0,
top,东楼,2F,0,20,
west,,,-100,0,西口
far-west,,,-1000,0,远西口
garden,,,-100,60,花园
island,,,-110,-12,孤岛
shore,,,-110,-40,
"""
PATHS = """from_poi,to_poi,kind,audience,name
door,wc,walk,,
door,staff-wc,walk,,
wc,top,stairs,,
door,west,walk,,
west,far-west,walk,,长街
west,garden,walk,teacher,教工小径
island,shore,walk,,
"""


def at(east, north):
    return Position(31 + north / 110_870, 121 + east / 95_505)


@pytest.fixture
def campus(load_tables_once):
    load_tables_once(spaces=SPACES, pois=POIS, paths=PATHS)


@pytest.fixture
def locate(campus, open_map):
    set_campus_origin(at(0, 0))
    return lambda spot, role="student", **more: open_map(
        role, **{"to": "top", "lat": spot.latitude, "lng": spot.longitude, **more}
    )


def test_a_position_starts_at_the_nearest_path_and_says_how_far_that_is(locate):
    page = locate(at(-130, 20))
    assert page.heading == "长街 → 顶楼"
    assert "约 20 米" in page.texts("told")[0]


def test_a_gcj02_position_is_shifted_back(locate):
    shifted = to_gcj02(at(3, 18))
    assert locate(shifted, coords="gcj02").heading == "东楼正门 → 顶楼"
    assert "离校园较远" in locate(shifted).texts("told")[0]


def test_a_position_snaps_only_to_what_the_role_may_use_now(locate, load_tables):
    assert locate(at(-100, 58), "teacher").heading == "花园 → 顶楼"
    assert locate(at(-100, 55)).heading == "西口 → 顶楼"
    load_tables(closures="from_poi,to_poi\nwest,garden")
    assert "走不通" in locate(at(-100, 58), "teacher").texts("reason")[0]
    assert locate(at(-100, 55)).heading == "西口 → 顶楼"


def test_a_path_that_leads_there_wins_over_a_slightly_nearer_one_that_does_not(locate):
    assert locate(at(-110, -10)).heading == "长街 → 顶楼"


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"lat": 39.9}, "离校园较远"),
        ({"accuracy": 3000}, "太粗略"),
        ({"lat": "nan"}, "无法识别"),
        ({"lat": 91}, "无法识别"),
        ({"lng": ""}, "无法识别"),
        ({"coords": "bd09"}, "无法识别"),
    ],
)
def test_a_position_that_gives_no_start_says_why(locate, parameters, words):
    page = locate(at(0, 0), **parameters)
    assert page.heading.startswith("去 顶楼")
    assert words in page.texts("told")[0]


def test_a_campus_without_an_origin_says_so(campus, open_map):
    assert "没有设置经纬度" in open_map(to="top", lat=31, lng=121).texts("told")[0]


def test_a_posted_position_is_not_in_the_address_that_follows(locate, client):
    sig = signature("student")
    response = client.post(f"/map?to=top&sig={sig}", {"lat": 31.00001, "lng": 121.00001})
    assert response.url.partition("#")[0] == f"/map?from=door&to=top&sig={sig}&away=0"


def test_a_tap_sets_the_start_on_the_plan_that_is_shown_and_never_in_a_hidden_room(campus, open_map, context):
    floor = context().place("door").floor_id
    assert open_map(to="top", space=floor, tap="6,0").heading == "教工洗手间 → 顶楼"
    assert open_map("student", to="top", space=floor, tap="6,0").heading == "东楼正门 → 顶楼"
    assert open_map(to="top", space=context().place("door").campus_id, tap="-98,3").heading == "西口 → 顶楼"
    for tap in ("500,500", "x", "1e308,1e308"):
        assert "没有可走的路" in open_map(to="top", tap=tap).texts("told")[0]


def test_the_nearest_toilet_is_one_that_the_role_may_see(campus, open_map):
    assert open_map(start="west").follow("最近的洗手间").heading == "西口 → 教工洗手间"
    assert open_map("student", start="west", to="top").follow("最近的洗手间").heading == "西口 → 洗手间"
    assert "没有从这里走得到的洗手间" in open_map(start="island").follow("最近的洗手间").texts("told")[0]


def test_the_nearest_toilet_asks_for_a_missing_start(campus, open_map):
    assert open_map("student").follow("最近的洗手间").search("顶楼").heading == "顶楼 → 洗手间"


def test_closures_in_force_are_drawn_and_listed_for_those_who_see_what_they_close(
    campus, load_tables, open_map
):
    load_tables(
        closures="""from_poi,to_poi,starts,reason
        west,far-west,,<b>铺路</b>
        west,garden,,修剪
        door,west,2099-01-01 00:00,将来
        staff-wc,,,漏水"""
    )
    view = "-300,0,0.3,360,300"
    assert open_map(view=view).texts("closure") == ["封闭 长街：<b>铺路</b>", "封闭 教工小径：修剪"]
    student = open_map("student", view=view)
    assert student.texts("closure") == ["封闭 长街：<b>铺路</b>"]
    assert student.source.count('href="#barrier"') == len(student.all("closed")) == 1
    assert open_map(start="door", to="wc").texts("closure") == ["封闭 教工洗手间：漏水"]
    assert "漏水" not in open_map("student", start="door", to="wc").source


def test_a_view_holds_the_paths_that_cross_it_and_no_others(campus, open_map):
    page = open_map(view="-500,0,2,360,300")
    (ways,) = page.all("way")
    assert ways.get("d").count("M") == 1
    assert page.texts("road") == ["长街"]


@pytest.mark.parametrize("view", ["", "0,0,0,360,300", "0,0,1,99999,300", "nan,0,1,360,300"])
def test_a_view_that_no_screen_asks_for_is_refused(campus, client, view):
    assert client.get("/map", {"sig": signature("student"), "view": view}).status_code == 400


def test_a_city_opens_on_its_middle_and_the_rest_comes_into_view(load_tables, open_map, monkeypatch):
    monkeypatch.setattr(outdoors, "MAX_PLACES", 10)
    monkeypatch.setattr(outdoors, "PLACES_IN_THE_MIDDLE", 4)
    rows = [f'第{x}栋,building,"POLYGON (({x} 0, {x + 30} 0, {x} 30, {x} 0))"' for x in range(0, 3100, 100)]
    load_tables(spaces="\n".join(["building,type,outline", *rows]))
    assert sorted(open_map(category="building").links("places")) == [
        f"第{x}栋" for x in range(1300, 1800, 100)
    ]
    assert open_map(view="3015,15,4,360,300").texts("space") == ["第3000栋"]
    whole = open_map(view="1500,0,0.1,360,300")
    assert len(whole.all("space")) == 10
    assert "放大可以看到更多" in whole.source


def test_a_route_keeps_its_legs_while_another_floor_is_looked_at(demo_campus, open_map):
    page = open_map(start="a-parking", to="a-302").follow("5F")
    assert page.captions == ["A 楼 B2", "A 楼 3F", "A 楼 5F（路线不在这一层）"]
