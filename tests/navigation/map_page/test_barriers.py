"""A start stays on the walker's side of steps and closures."""

import pytest

POIS = """poi_id,building,floor,x,y,name
road,,,0,40,路口
foot,,,0,82,台阶下
top,,,0,90,台阶上
turn,,,20,86,坡道拐角
door,,,0,96,馆门
scrap-1,,,-3,70,
scrap-2,,,-3,78,
"""
PATHS = """from_poi,to_poi,kind,name
road,foot,walk,南路
foot,top,stairs,台阶
foot,turn,ramp,下坡道
turn,top,ramp,上坡道
top,door,walk,
scrap-1,scrap-2,walk,断头路
"""


@pytest.fixture
def close(load_tables):
    load_tables(pois=POIS, paths=PATHS)
    return lambda *rows: load_tables(closures="\n".join(["from_poi,to_poi", *rows]))


@pytest.mark.parametrize("tap", ["0,79", "0,81", "0,85", "-3,75", "6,83", "13,80"])
@pytest.mark.parametrize(
    ("closed", "accessible"), [(["foot,turn"], "1"), (["foot,turn", "foot,top"], "")], ids=["steps", "shut"]
)
def test_nobody_below_is_given_the_route_from_above(close, open_map, tap, closed, accessible):
    close(*closed)
    page = open_map(to="door", tap=tap, accessible=accessible)
    assert page.texts("reason")
    assert not page.texts("step")


def test_whoever_is_above_has_a_route(close, open_map):
    close("foot,turn", "foot,top")
    page = open_map(to="door", tap="-1,88", accessible="1")
    assert page.heading == "台阶上 → 馆门"
    assert page.texts("step")


def test_a_start_in_the_midst_of_the_only_way_stays_there_and_is_told(close, open_map):
    close("foot,turn")
    page = open_map(to="door", tap="13,84", accessible="1")
    assert page.heading == "下坡道 → 馆门"
    assert "重新选起点" in page.texts("told")[0]


def test_a_closed_point_leaves_the_walker_on_the_same_side(close, open_map):
    close("foot,")
    assert open_map(to="door", tap="0,81").heading == "路口 → 馆门"
    assert open_map(to="door", tap="0,84").heading == "台阶上 → 馆门"


def test_a_scrap_of_path_that_leads_nowhere_is_still_passed_over(close, open_map):
    close("foot,turn")
    assert open_map(to="door", tap="-3,75", accessible="1").heading == "南路 → 馆门"
