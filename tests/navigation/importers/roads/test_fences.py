"""Fences, gates and water."""

import pytest

from tests.navigation.importers.graph.test_campus import campus, distance, with_hall
from tests.navigation.importers.plans import Plan, box
from tests.navigation.importers.roads.test_roads import STRAIGHT_M, inferred, street


@pytest.mark.parametrize(
    "between",
    [
        {"barrier": "wall"},
        {"barrier": "fence"},
        {"barrier": "hedge"},
        {"waterway": "canal"},
    ],
)
def test_a_building_is_not_joined_across_a_fence_or_water(load_map, ask_way, between):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.way([(-100, -5), (130, -5)], **between)
    assert any("（1 栋）" in note for note in load_map(plan).notes)
    assert distance(ask_way("食堂", "礼堂")) is None


@pytest.mark.parametrize(
    ("gate", "is_open"), [({}, True), ({"barrier": "sliding_gate"}, True), ({"locked": "yes"}, False)]
)
def test_a_fenced_building_is_joined_through_the_gate(load_map, ask_way, crossings, gate, is_open):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.node(33, -5, **{"barrier": "gate", **gate})
    plan.way([(-9, -5), (33, -5), (40, -5), (40, 20), (-9, 20), (-9, -5)], barrier="fence", landuse="grass")
    load_map(plan)
    assert bool(distance(ask_way("食堂", "礼堂"))) == is_open
    assert crossings(plan) == []


def test_a_fenced_sports_ground_is_still_reached(load_map, ask_way):
    plan = campus()
    plan.way(box(0, 0, 60, 40), leisure="pitch", name="足球场", barrier="fence")
    load_map(plan)
    assert distance(ask_way("足球场", "礼堂"))


@pytest.mark.parametrize(("node", "is_inferred"), [(None, True), ({}, False), ({"barrier": "gate"}, False)])
def test_a_road_through_a_fence_is_kept_and_marked_unless_they_share_a_node(
    load_map, walk, node, is_inferred
):
    plan, middle = Plan(), [] if node is None else [(100, 0)]
    plan.node(100, 0, **node or {})
    street(plan, [(0, 0), *middle, (200, 0)]).way([(100, -50), *middle, (100, 50)], barrier="wall")
    load_map(plan)
    assert walk() < STRAIGHT_M + 50
    assert inferred() == ({"推断的道路穿墙处的门"} if is_inferred else set())


def test_a_walk_across_a_square_goes_round_its_fence(load_map, walk, crossings):
    plan = street(course=box(-20, -100, 220, 0), highway="pedestrian", area="yes")
    plan.way([(100, 3), (100, -80)], barrier="fence")
    load_map(plan)
    assert walk() > STRAIGHT_M + 50
    assert crossings(plan) == []


def test_an_entrance_deep_inside_is_not_joined_through_the_wall(load_map, ask_way, crossings):
    plan = with_hall(campus(), 0, 0, 30, 20)
    plan.node(15, 5, entrance="yes")
    load_map(plan)
    assert distance(ask_way("食堂", "礼堂"))
    assert crossings(plan) == []


@pytest.mark.parametrize(
    "node",
    [
        {"barrier": "sliding_gate", "locked": "yes"},
        {"barrier": "gate", "access": "emergency"},
        {"barrier": "gate", "access": "no"},
        {"barrier": "wall"},
    ],
)
def test_a_shut_gate_bars_the_road_there_and_only_there(load_map, walk, ask_way, node):
    plan = with_hall(Plan(), 50, 5, 70, 25)
    plan.node(100, 0, **node)
    load_map(street(plan, [(0, 0), (100, 0), (200, 0)]))
    assert walk() is None
    assert distance(ask_way("西楼", "食堂")) < 80


def test_two_paths_that_end_on_either_side_of_a_wall_are_not_joined(load_map, walk):
    plan = street(course=[(0, 0), (99.5, 0)])
    plan.way([(100.5, 0), (200, 0)], highway="footway")
    plan.way([(100, -50), (100, 50)], barrier="wall")
    load_map(plan)
    assert walk() is None


def test_a_building_is_not_entered_by_the_back_wall_that_is_the_campuss_too(load_map, ask_way):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.way([(-100, 0), (0, 0), (30, 0), (130, 0)], barrier="wall")
    assert any("围墙" in note and "食堂" in note for note in load_map(plan).notes)
    assert distance(ask_way("食堂", "礼堂")) is None


def test_a_walk_across_a_square_goes_round_its_pond(load_map, walk):
    plan = street(course=box(-20, -100, 220, 0), highway="pedestrian", area="yes")
    plan.way(box(80, -80, 120, 3), natural="water")
    load_map(plan)
    assert walk() > STRAIGHT_M + 50
