"""Ways within one floor."""

import pytest
import shapely

from navigation.models import Poi
from tests.navigation.importers.plans import Plan, box, wing


def hall():
    """Rooms 1 and 2 face each other across 30 m of a hall, which the test draws."""
    plan = Plan()
    plan.room("1", -4, 8, 0, 12)
    plan.room("2", 30, 8, 34, 12)
    plan.door(0, 10)
    plan.door(30, 10)
    return plan


def test_a_hall_is_crossed_near_the_straight_line(load_map, route):
    plan = hall()
    plan.way(box(0, 0, 30, 20), indoor="area", level=0)
    plan.room("3", 26, 20, 30, 24)
    plan.door(28, 20)
    load_map(plan)
    assert route("1", "2").distance_m == 34
    assert route("1", "3").distance_m <= (4 + (28**2 + 10**2) ** 0.5) * 1.05


@pytest.mark.parametrize("obstacle", ["hole", "wall", "room"])
def test_a_walk_keeps_off_what_stands_in_the_hall(load_map, route, trace, obstacle):
    plan = hall()
    plan.multipolygon(
        [box(0, 0, 30, 20), *[box(14, 2, 16, 18)] * (obstacle == "hole")], indoor="area", level=0
    )
    if obstacle == "wall":
        plan.way([(15, 2), (15, 18)], indoor="wall", level=0)
    if obstacle == "room":
        plan.room("3", 14, 2, 16, 18)
    ends = [str(plan.node(15, y)) for y in (2, 18)]
    load_map(plan)
    steps, survey = trace(route("1", "2"), plan)
    in_the_way = shapely.LineString([survey.at[end] for end in ends])
    assert shapely.union_all(steps).distance(in_the_way) > 0.3
    assert route("1", "2").distance_m < 42


@pytest.mark.parametrize(
    ("door", "reason"), [({}, None), ({"access": "private"}, "restricted"), (None, "no_path")]
)
def test_a_wall_across_the_corridor_is_passed_only_by_its_door(load_map, route, door, reason):
    plan = wing()
    plan.way([(12, 0), (12, 3)], indoor="wall", level=0)
    if door is not None:
        plan.door(12, 1, **door)
    load_map(plan)
    assert route("101", "102").unreachable_reason == reason
    assert route("102", "103").reachable


@pytest.mark.parametrize(
    ("middle", "door", "reason"),
    [({}, None, None), ({"access": "private"}, None, "restricted"), ({}, {"access": "no"}, "restricted")],
)
def test_corridors_run_into_one_another_unless_barred(load_map, route, middle, door, reason):
    plan = hall()
    plan.corridor(0, 9, 10, 11)
    plan.corridor(10, 9, 20, 11, **middle)
    plan.corridor(20.02, 9, 30, 11)
    if door:
        plan.door(10, 10, **door)
    load_map(plan)
    assert route("1", "2").unreachable_reason == reason


def test_a_room_with_two_doors_is_no_short_cut(load_map, route):
    plan = hall()
    plan.way(box(0, 0, 30, 20), indoor="area", level=0)
    plan.room("3", 4, 2, 26, 20)
    plan.door(4, 10)
    plan.door(26, 10, door="no")
    load_map(plan)
    assert route("1", "2").distance_m > 42
    assert route("1", "3").distance_m == route("2", "3").distance_m == 17


@pytest.mark.parametrize(("access", "reason"), [(None, None), ("private", "restricted")])
def test_a_back_room_is_reached_through_its_anteroom_by_those_who_may_enter(load_map, route, access, reason):
    plan = wing()
    plan.room("front", 0, -4, 30, 0, access=access)
    plan.room("back", 0, -8, 10, -4)
    for at in ((4, 0), (26, 0), (5, -4)):
        plan.door(*at)
    load_map(plan)
    assert route("103", "back").unreachable_reason == reason
    assert Poi.objects.filter(inside__room_number="front", passable=True).exists()


def test_a_public_anteroom_is_preferred_to_a_private_one(load_map, route):
    plan = wing()
    plan.room("locked", 0, -4, 10, 0, access="private")
    plan.room("front", 10, -4, 20, 0)
    plan.room("back", 0, -8, 20, -4)
    for at in ((5, 0), (5, -4), (15, 0), (15, -4)):
        plan.door(*at)
    load_map(plan)
    assert route("101", "back").reachable


def test_from_a_back_room_the_next_but_one_is_reached_through_one_room(load_map, route, trace):
    plan = wing()
    plan.room("middle", 0, 9, 10, 13)
    plan.room("side", 10, 9, 20, 13)
    for at in ((5, 9), (15, 9), (10, 11)):
        plan.door(*at)
    load_map(plan)
    steps, survey = trace(route("101", "side"), plan)
    assert len(set().union(*(survey.rooms_entered(0, step) for step in steps))) == 3
    assert route("101", "side").distance_m < 16


def test_the_walk_into_a_bent_room_goes_round_its_corner(load_map, route, trace):
    plan = wing()
    plan.way(
        [(0, 0), (0, -20), (20, -20), (20, -10), (2, -10), (2, 0), (0, 0)], indoor="room", level=0, ref="L"
    )
    plan.door(1, 0)
    load_map(plan)
    steps, survey = trace(route("103", "L"), plan)
    assert steps
    assert survey.through_walls(0, steps) == []


def test_a_door_in_a_thick_wall_opens_across_it_and_not_into_the_next_room(load_map, route):
    plan = wing()
    plan.room("a", 0, -6, 10, -0.3)
    plan.room("b", 10.1, -6, 20, -0.3)
    plan.door(9.8, -0.3)
    notes = "".join(load_map(plan).notes)
    assert route("101", "a").reachable
    assert route("a", "b").distance_m > 15
    assert "推断的门 1 处" in notes


def test_a_door_that_misses_its_wall_serves_only_a_room_with_no_other(load_map, route):
    plan = wing()
    plan.room("104", 0, -6, 10, 0)
    plan.door(5, -0.25)
    plan.door(10.25, 6)
    load_map(plan)
    assert route("101", "104").reachable
    assert route("101", "102").distance_m == 19


def test_a_floor_drawn_without_corridors_is_walked_between_its_rooms(load_map, route):
    plan = hall()
    plan.way(box(-4, 0, 34, 20), indoor="level", level=0)
    (warning,) = load_map(plan).warnings
    assert "没有画走廊" in warning.message
    assert route("1", "2").distance_m == 34
