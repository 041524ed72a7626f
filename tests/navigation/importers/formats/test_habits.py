"""Mappers who do not follow the tagging guide to the letter."""

import pytest

from spaces.models import Space
from tests.navigation.importers.plans import Plan, box, wing


@pytest.mark.parametrize(
    ("name", "category"),
    [("男厕所", "toilet"), ("WC", "toilet"), ("1号楼梯", "stairs"), ("电梯", "elevator"), ("电梯机房", "")],
)
def test_a_name_alone_tells_a_toilet_or_a_shaft(load_map, route, name, category):
    plan = wing(levels=(0, 1))
    plan.way(box(0, -4, 4, 0), indoor="room", level="0-1", name=name)
    load_map(plan)
    assert {space.category for space in Space.objects.filter(name=name)} == {category}
    assert route("101", "201").reachable == (category in ("stairs", "elevator"))


@pytest.mark.parametrize(("level", "floor"), [("G", "1F"), ("B1", "B1"), ("2F", "2F")])
def test_a_level_may_be_the_sign_on_the_wall(load_map, level, floor):
    plan = wing()
    plan.room("甲", 0, -4, 4, 0, level=level)
    load_map(plan)
    assert Space.objects.get(room_number="甲").parent.name == floor


def test_shops_that_are_not_tagged_as_rooms_are_reached(load_map, route):
    plan = wing()
    plan.way(box(0, -4, 4, 0), indoor="yes", shop="books", level=0, name="书店")
    plan.way(box(20, 0, 24, 1), amenity="cafe", level=0, name="咖啡角")
    load_map(plan)
    assert route("书店", "咖啡角").reachable


def test_gates_kiosks_and_buildings_named_by_a_point_or_an_address_are_reached(load_map, ask_way):
    plan = Plan()
    plan.node(0, -10, barrier="gate", name="西门")
    plan.way([(-20, -10), (0, -10), (200, -10)], highway="service")
    plan.way(box(20, 0, 50, 20), building="yes")
    plan.node(30, 10, amenity="restaurant", name="第一食堂")
    plan.way(box(70, 0, 90, 20), building="yes", addr__housename="明德楼")
    plan.node(120, -20, shop="kiosk", name="报刊亭")
    for x in (140, 190):
        plan.node(x, -20, amenity="toilets")
    load_map(plan)
    for goal in ("第一食堂", "明德楼", "报刊亭", "最近的卫生间"):
        assert ask_way("西门", goal)["outcome"] == "route", goal
    assert all(tally.unchanged == tally.rows for tally in load_map(plan).tables.values())


def test_a_sports_ground_and_a_lake_are_reached_at_their_edge(load_map, ask_way):
    plan = Plan()
    plan.node(0, -10, barrier="gate", name="西门")
    plan.way([(-20, -10), (0, -10), (400, -10)], highway="service")
    plan.way(box(-20, 0, -5, 20), building="yes", name="明德楼")
    plan.way(box(100, 0, 200, 180), leisure="pitch", name="东操场")
    plan.way(box(300, 0, 380, 180), natural="water", name="镜湖")
    load_map(plan)
    assert 100 <= ask_way("西门", "东操场")["state"]["route"]["distance_m"] <= 210
    assert ask_way("西门", "镜湖")["outcome"] == "route"
