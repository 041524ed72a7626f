"""Walks that begin or end part of the way along a path."""

import re

import pytest

from navigation.models import Path, Poi
from navigation.origin import set_campus_origin
from spaces.edits import editing
from tests.navigation.map_page.test_locating import at

SPACES = """space_id,building,name,type,category,audience,map_poi_id
west-wc,,西洗手间,facility,toilet,,west
east-wc,,东洗手间,facility,toilet,,east
den,,教工亭,meeting_point,,teacher,den
"""
POIS = """poi_id,building,floor,x,y,name
west,,,0,0,
east,,,600,0,
corner,,,600,300,东北角
back,,,0,300,西北角
den,,,0,-200,
hall-1,东楼,1F,900,0,门厅
hall-2,东楼,1F,940,0,后厅
loft,东楼,2F,940,0,阁楼
"""
PATHS = """from_poi,to_poi,kind,name
west,east,walk,长街
east,corner,walk,
corner,back,walk,
back,west,walk,
west,den,walk,幽径
east,hall-1,walk,
hall-1,hall-2,walk,
hall-2,loft,elevator,
"""


@pytest.fixture(autouse=True)
def campus(load_tables_once):
    load_tables_once(spaces=SPACES, pois=POIS, paths=PATHS)
    set_campus_origin(at(0, 0))


@pytest.fixture
def stand(open_map):
    def stand(east, north=0, **more):
        return open_map("student", lat=at(east, north).latitude, lng=at(east, north).longitude, **more)

    return stand


def change_street(**values):
    with editing():
        street = Path.objects.get(name="长街")
        for name, value in values.items():
            setattr(street, name, value)
        street.save()


def spot_on(name, metres):
    path = Path.objects.get(name=name)
    return f"{path.from_poi.poi_id}~{path.pk}~{metres:.1f}"


def metres(page):
    return int(re.search(r"步行约 (\d+) 米", page.texts("summary")[0])[1])


def test_the_route_begins_where_the_walker_stands_and_leaves_by_the_better_end(stand):
    page = stand(240, to="corner")
    assert page.heading == "长街 → 东北角"
    assert "660 米 · 10 分钟" in page.texts("summary")[0]
    assert page.texts("step")[0].startswith("1沿长街向东走 360 米")
    assert "起点就是你现在的位置" in page.texts("told")[0]
    assert stand(240, to="back").texts("step")[0].startswith("1沿长街向西走 240 米")


def test_the_wait_for_a_lift_further_on_is_counted(stand):
    page = stand(240, to="loft")
    assert "700 米 · 11 分钟 · 需乘电梯" in page.texts("summary")[0]
    assert page.captions == ["室外", "东楼 1F", "东楼 2F"]


def test_a_one_way_path_is_left_and_entered_in_its_direction(stand, open_map):
    change_street(one_way=True)
    assert metres(stand(100, to="west")) == 1700
    assert metres(open_map(start="east", to=spot_on("长街", 500))) == 1700
    assert metres(open_map(start=spot_on("长街", 100), to=spot_on("长街", 150))) == 50
    assert metres(open_map(start=spot_on("长街", 150), to=spot_on("长街", 100))) == 1750


def test_a_measured_length_is_shared_out(stand):
    change_street(length_m=900)
    assert metres(stand(200, to="west")) == 300


def test_an_end_that_may_not_be_passed_through_is_only_a_destination(stand):
    with editing():
        poi = Poi.objects.get(poi_id="west")
        poi.passable = False
        poi.save()
    assert metres(stand(100, to="west")) == 100
    assert metres(stand(100, to="back")) == 1400


def test_a_closure_beyond_one_end_sends_the_walker_by_the_other(stand, load_tables):
    load_tables(closures="from_poi,to_poi,reason\nback,west,铺路")
    assert metres(stand(100, to="back")) == 1400
    load_tables(closures="from_poi,to_poi,reason\neast,corner,修管道")
    assert "铺路" in stand(100, to="back").texts("reason")[0]


def test_a_start_moves_off_steps_when_none_are_wanted(stand):
    change_street(kind="stairs")
    page = stand(100, to="corner").follow("无障碍")
    assert page.heading == "西洗手间 → 东北角"
    assert "已改到" in page.texts("told")[0]


def test_a_start_moves_off_a_path_that_was_closed_since(open_map, load_tables):
    load_tables(closures="from_poi,to_poi\nwest,east")
    assert open_map(start=spot_on("长街", 500), to="corner").heading == "东洗手间 → 东北角"


def test_a_tap_sets_either_end_on_the_path_and_the_way_back_keeps_it(open_map, context):
    page = open_map(start="corner", tap="450,8")
    assert (page.heading, metres(page)) == ("东北角 → 长街", 450)
    back = page.follow("返程")
    assert (back.heading, metres(back)) == ("长街 → 东北角", 450)
    assert metres(open_map(to="hall-2", tap="915,1")) == 25


def test_what_is_nearest_is_counted_from_the_spot(stand):
    assert stand(280).follow("最近的洗手间").heading == "长街 → 西洗手间"
    assert stand(320).follow("最近的洗手间").heading == "长街 → 东洗手间"
    assert stand(320).search("洗手间").links("found") == ["东洗手间", "西洗手间"]


def test_a_spot_on_a_hidden_path_looks_like_an_unknown_one(open_map):
    change_street(audience_id="teacher")
    unknown = open_map("student", start="west~999999~5.0")
    unknown_end = open_map("student", start="back", to="west~999999~5.0")
    for name in ("长街", "幽径"):
        assert open_map("teacher", start=spot_on(name, 50)).heading == f"从 {name} 出发"
        assert open_map("student", start=spot_on(name, 50)).source == unknown.source
        assert open_map("student", start="back", to=spot_on(name, 50)).source == unknown_end.source


def test_the_same_spot_twice_needs_no_walk(open_map):
    assert "起点就是终点" in open_map(start=spot_on("长街", 50), to=spot_on("长街", 50)).source


def test_a_link_that_outlives_one_end_keeps_the_other_and_asks_again(open_map, stand):
    stale = spot_on("长街", 30)
    change_street(from_poi=Poi.objects.get(poi_id="east"), to_poi=Poi.objects.get(poi_id="west"))
    for start in (stale, "deleted-poi"):
        page = open_map(start=start, to="corner")
        assert (page.status, page.heading[:5]) == (200, "去 东北角")
        assert "原来的起点" in page.texts("told")[0]
        assert page.search("西洗手间").heading == "西洗手间 → 东北角"
    assert stand(240, start=stale, to="corner").heading == "长街 → 东北角"
    page = open_map(start="corner", to=stale)
    assert page.heading == "从 东北角 出发"
    assert "原来的终点" in page.texts("told")[0]
