import cmath
import math
import random
import re

import pytest

from tests.navigation.routing.sketches import Sketch


def said(sketch, start, goal):
    return [segment.instruction for segment in sketch.route(start, goal).segments]


def walk(points, building="A 楼", **columns):
    sketch = Sketch()
    ids = sketch.line("p", points, building=building, **columns)
    return said(sketch, ids[0], ids[-1])


@pytest.mark.parametrize("rotation", [0, 1, 2.5, 4])
@pytest.mark.parametrize(("mirror", "turn", "hand"), [(1, "右", "左"), (-1, "左", "右")])
def test_turns_and_sides_follow_the_geometry_however_the_building_lies(rotation, mirror, turn, hand):
    def at(x, y):
        point = complex(x * mirror, y) * cmath.rect(1, rotation)
        return point.real, point.imag

    sketch = Sketch()
    sketch.shaft("l", range(-2, 3), kind="elevator", name="2 号客梯")
    corner, door = sketch.poi("corner", *at(0, 3), 2), sketch.poi("door", *at(20, 3), 2)
    sketch.path("l2", corner, door, sketch.poi("room", *at(20, 6), 2, room="302"))

    assert said(sketch, "l-2", "room") == [
        f"乘 2 号客梯到 3F，出电梯后{turn}转",
        f"直行 23 米，302 在{hand}手边 3 米处",
    ]
    assert (
        said(sketch, "room", "l-2")[0] == f"出 302 走 3 米后{turn}转，直行 20 米，2 号客梯在{hand}手边 3 米处"
    )


def test_a_lift_hall_with_several_ways_out_gives_the_compass_and_no_turn():
    sketch = Sketch()
    sketch.shaft("l", [0, 1], kind="elevator")
    sketch.path(sketch.poi("west", -20, 0, 1), "l1", sketch.poi("east", 20, 0, 1, room="201"))

    assert said(sketch, "l0", "east") == ["乘电梯到 2F", "出电梯后向东走 20 米到 201"]


def test_an_outdoor_leg_names_the_doors_and_the_road():
    sketch = Sketch()
    sketch.poi("a", name="A 楼正门")
    sketch.poi("b", 120, 30, building="B 楼")
    sketch.path(
        "a", sketch.poi("r1", 60, 1, building=""), sketch.poi("r2", 120, 0, building=""), name="银杏路"
    )
    sketch.path("r2", "b", sketch.poi("room", 100, 30, building="B 楼", room="101"))

    outside, inside = sketch.route("a", "room").segments

    assert outside.instruction == "出 A 楼正门，沿银杏路向东走 120 米，左转走 30 米到 B 楼"
    assert (outside.segment_type, outside.floor, outside.to_name) == ("outdoor", "室外", "B 楼出入口")
    assert (inside.instruction, inside.to_name) == ("进楼后左转走 20 米到 101", "B 楼 101")


@pytest.mark.parametrize("seed", range(40))
def test_the_metres_of_an_instruction_add_up_to_its_segments(seed):
    rng, sketch = random.Random(seed), Sketch()
    sketch.shaft("l", [0, 1], kind="elevator")
    for level in (0, 1):
        point, ids = 0j, [f"l{level}"]
        for step in range(count := rng.randint(1, 9)):
            point += rng.choice([0.4, 3, 7, 25]) * rng.uniform(0.8, 1.2) * 1j ** rng.randrange(4)
            room = {"room": f"{level + 1}01"} if step == count - 1 else {}
            ids.append(
                sketch.poi(f"r{level}" if room else f"p{level}-{step}", point.real, point.imag, level, **room)
            )
        sketch.path(*ids)

    for segment in sketch.route("r0", "r1").segments:
        stated = sum(map(int, re.findall(r"(\d+) 米", segment.instruction)))
        assert stated == (segment.distance_m or 0), segment.instruction


def test_small_bends_are_one_stretch():
    assert walk([(3 * n, 0.4 * (n % 2)) for n in range(11)]) == ["向东走 30 米到终点"]


def test_a_gentle_curve_is_no_turn_and_is_not_called_straight():
    arc = [(100 * math.sin(n / 20), 100 - 100 * math.cos(n / 20)) for n in range(32)]

    assert walk([(0, -50), *arc], building="") == ["向北走 50 米，右转顺着路走 155 米到终点"]


@pytest.mark.parametrize(
    ("end", "words"), [((40, 20), "向左前方走"), ((20, -20), "右转走"), ((0, 15), "向左后方走")]
)
def test_a_turn_is_named_by_its_angle(end, words):
    assert words in walk([(0, 0), (20, 0), end])[0]


def test_no_turn_is_claimed_where_the_lengths_show_that_the_plan_is_a_sketch():
    assert walk([(0, 0), (10, 0), (10, 10)], length_m=80) == ["向东走 80 米，向北走 80 米到终点"]
    assert walk([(0, 0), (0, 0), (0, 0)], length_m=15) == ["走 30 米到终点"]


def test_a_walk_with_many_turns_is_told_in_several_segments():
    zigzag = [(30 * ((n + 1) // 2), 30 * (n // 2)) for n in range(9)]

    assert [text.count("米") for text in walk(zigzag, building="")] == [4, 4]


def test_flights_and_landings_of_one_stairwell_are_one_segment():
    sketch = Sketch()
    for level in range(4):
        sketch.line(f"f{level}-", [(0, 0), (0, 3)], level)
        if level:
            sketch.path(f"f{level - 1}-1", f"f{level}-0", kind="stairs", name="东楼梯")

    (flights,) = sketch.route("f3-0", "f0-1").segments

    assert (flights.instruction, flights.floor, flights.distance_m) == ("走东楼梯下到 1F", "4F → 1F", 30)


def test_two_stairwells_are_two_segments():
    sketch = Sketch()
    sketch.shaft("w", [0, 1], kind="stairs", name="西楼梯")
    sketch.shaft("e", [1, 2], x=40, kind="stairs", name="东楼梯")
    sketch.path("w1", "e1")

    assert said(sketch, "w0", "e2") == ["走西楼梯上到 2F", "出楼梯后直行 40 米到东楼梯", "走东楼梯上到 3F"]


def test_a_few_steps_are_mentioned_within_the_walk():
    sketch = Sketch()
    sketch.line("p", [(0, 0), (30, 0)])
    sketch.path("p1", sketch.poi("top", 32, 0), kind="stairs")

    assert said(sketch, "p0", "top") == ["经台阶向东走 32 米到终点"]


def test_a_bridge_is_indoors_and_names_the_building_and_floor_that_it_reaches():
    sketch = Sketch()
    sketch.path(sketch.poi("a", level=2), sketch.poi("b", 24, 0, 1, "B 楼"), name="空中连廊")

    route = sketch.route("a", "b")

    assert (route.floor_change, route.vertical_mode) == (True, "none")
    assert [(s.segment_type, s.floor, s.instruction) for s in route.segments] == [
        ("indoor", "3F → 2F", "沿空中连廊向东走 24 米到 B 楼 2F")
    ]


def test_a_path_from_one_buildings_ground_floor_to_anothers_is_outdoors():
    sketch = Sketch()
    sketch.path(sketch.poi("a"), sketch.poi("b", 90, 0, building="B 楼"))

    assert [segment.segment_type for segment in sketch.route("a", "b").segments] == ["outdoor"]


def test_a_step_of_no_length_is_not_a_segment():
    sketch = Sketch()
    sketch.shaft("l", [0, 1], kind="elevator", name="L1")
    sketch.path(sketch.poi("hall"), "l0")

    (ride,) = sketch.route("hall", "l1").segments

    assert (ride.instruction, ride.poi_ids) == ("乘 L1 电梯到 2F", ("hall", "l0", "l1"))


@pytest.mark.parametrize("road", [(-60, -3), (60, -3), (0, -60)])
@pytest.mark.parametrize(
    ("room", "words"), [((0, 20), "直行"), ((-20, 0), "左转走"), ((15, 15), "向右前方走")]
)
def test_the_turn_inside_a_door_is_the_same_by_whichever_road(road, room, words):
    sketch = Sketch()
    start, kerb = sketch.line("r", [road, (0, -3)], building="")
    sketch.path(kerb, sketch.poi("door"), sketch.poi("room", *room, room="101"))
    assert said(sketch, start, "room")[-1].startswith(f"进楼后{words}")


@pytest.mark.parametrize("kerb", [(0, 0), (1, 3)])
def test_a_door_whose_path_does_not_show_how_it_faces_gives_the_compass(kerb):
    sketch = Sketch()
    start, kerb = sketch.line("r", [(60, 3), kerb], building="")
    sketch.path(kerb, sketch.poi("door"), sketch.poi("room", 0, 20, room="101"))
    assert said(sketch, start, "room")[-1].startswith("进楼后向北走")
