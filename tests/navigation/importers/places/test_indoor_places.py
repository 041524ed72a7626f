"""Shops and toilets in buildings that are mapped only from outside."""

from itertools import count

import pytest
import shapely

from navigation.models import Poi
from spaces.models import Space
from tests.navigation.importers.graph.test_campus import campus, distance, is_unchanged, with_hall
from tests.navigation.importers.plans import Plan, box, wing


def position(name):
    poi = Poi.objects.get(poi_id=Space.objects.get(name=name).map_poi_id)
    return poi.x, poi.y


@pytest.mark.parametrize("name", ["活动中心", None])
def test_a_post_office_is_reached_at_its_buildings_wall(load_map, ask_way, name):
    plan = with_hall(campus(), 0, 0, 30, 20, name=name)
    plan.node(15, 12, amenity="post_office", name="邮局")
    load_map(plan)
    assert 190 < distance(ask_way("礼堂", "邮局")) < 260
    south_wall = shapely.from_wkt(Space.objects.get(name="礼堂").outline).bounds[1]
    assert position("邮局")[1] == pytest.approx(south_wall, abs=0.1)
    assert (Space.objects.get(name="邮局").parent.name == "活动中心") == bool(name)
    assert is_unchanged(load_map(plan))


def test_it_is_reached_at_the_entrance_if_there_is_one(load_map):
    plan = with_hall(campus(), 0, 0, 30, 20)
    plan.node(30, 15, entrance="main")
    plan.node(5, 5, amenity="atm")
    load_map(plan)
    assert position("取款机") == position("食堂 正门")


@pytest.mark.parametrize("has_node", [False, True])
def test_a_toilet_block_is_the_nearest_toilet(load_map, chat, has_node):
    plan = campus()
    plan.way(box(100, 0, 106, 4), building="yes", amenity="toilets")
    if has_node:
        plan.node(103, 2, amenity="toilets")
    load_map(plan)
    assert Space.objects.filter(category="toilet").count() == 1
    assert distance(chat().say("我在礼堂，最近的厕所在哪")) < 150


@pytest.mark.parametrize("name", ["库房", None])
def test_what_is_in_a_closed_building_is_not_offered(load_map, ask_way, name):
    plan = with_hall(campus(), 0, 0, 30, 20, name=name, access="no")
    plan.node(15, 12, amenity="post_office", name="邮局")
    load_map(plan)
    assert ask_way("礼堂", "邮局")["outcome"] in ("out_of_scope", "not_found")


def test_a_room_or_a_place_upstairs_needs_its_floors_plan(load_map):
    plan = with_hall(campus(), 0, 0, 30, 20)
    plan.node(5, 5, indoor="room", ref="101")
    plan.node(15, 12, amenity="cafe", level=2)
    assert any("设施点 2 处" in note for note in load_map(plan).notes)
    assert not Space.objects.filter(type__in=["room", "facility"]).exists()


@pytest.mark.parametrize("order", [1, -1])
def test_a_plan_of_the_floor_takes_the_place_over(load_map, ask_way, order):
    indoor, outdoor = Plan(ids=iter([7000, *range(1, 999)])), Plan(ids=count(7000))
    for plan in (indoor, outdoor):
        plan.node(25, 6, amenity="post_office", name="邮局")
    plans = [wing(indoor), campus(with_hall(outdoor, 0, 0, 30, 9, name="理科楼"))][::order]
    for plan in plans:
        load_map(plan)
    for plan in plans:
        assert Space.objects.get(name="邮局").parent.type == "floor"
        assert distance(ask_way("礼堂", "邮局"))
        load_map(plan)
