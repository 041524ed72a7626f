"""What directions name besides the turns: junctions, buildings, roads, halls and doors."""

import json
import re
from dataclasses import asdict

import pytest

from tests.navigation.routing.sketches import TEACHER, Sketch


def told(sketch, start, goal, **options):
    return "。".join(segment.instruction for segment in sketch.route(start, goal, **options).segments)


def street(*branches, **columns):
    """Runs east from s0 through s1 to s2, with branches that leave s1 for b0, b1…"""
    sketch = Sketch()
    sketch.line("s", [(0, 0), (100, 0), (200, 0)], building="")
    for number, (x, y) in enumerate(branches):
        sketch.path("s1", sketch.poi(f"b{number}", x, y, building=""), **columns)
    return sketch


def test_a_building_passed_is_named_with_its_hand():
    sketch = street()
    sketch.outline("图书馆", 40, 10, 70, 40)

    assert told(sketch, "s0", "s1") == "向东走 100 米，经过左手边的图书馆，到终点"
    assert told(sketch, "s1", "s0") == "向西走 100 米，经过右手边的图书馆，到终点"


@pytest.mark.parametrize(
    "outlines",
    [
        [("图书馆", 40, 50, 70, 80)],
        [("图书馆", 40, 20, 70, 40), ("未命名建筑 1", 30, 5, 80, 15)],
        [("图书馆", 110, 5, 130, 20)],
    ],
    ids=["far off", "behind a building with no name", "beyond the end"],
)
def test_what_cannot_be_seen_on_the_way_is_not_named(outlines):
    sketch = street()
    for outline in outlines:
        sketch.outline(*outline)

    assert told(sketch, "s0", "s1") == "向东走 100 米到终点"


def test_buildings_on_changing_hands_are_told_in_pairs():
    sketch = Sketch()
    sketch.line("s", [(0, 0), (700, 0)], building="")
    for name, x, y in (("东楼", 100, -30), ("西楼", 330, 10), ("北楼", 560, -30)):
        sketch.outline(name, x, y, x + 40, y + 20)

    assert "经过右手边的东楼和左手边的西楼，经过右手边的北楼" in told(sketch, "s0", "s1")


def test_a_square_that_one_walks_along_is_not_also_passed():
    sketch = Sketch()
    sketch.line("s", [(0, 0), (100, 0)], building="", name="Îlot B")
    sketch.outline("Îlot B", 40, 10, 70, 40)

    assert told(sketch, "s0", "s1") == "沿 Îlot B 向东走 100 米到终点"


def test_a_turn_is_told_by_its_junction_and_what_stands_there():
    sketch = street((100, 60), (100, -60), name="杏坛路")
    sketch.outline("体育馆", 110, 10, 150, 90)

    assert told(sketch, "s0", "b1") == "向东走 100 米；在体育馆旁的十字路口右转，沿杏坛路走 60 米到终点"


def test_a_junction_is_a_t_only_for_those_who_face_its_end():
    sketch = street((100, 60))

    assert "在丁字路口左转" in told(sketch, "b0", "s2")
    assert "在路口左转" in told(sketch, "s0", "b0")


def test_a_road_is_crossed_only_if_it_goes_on_at_both_sides():
    assert "横穿杏坛路" in told(street((100, 60), (100, -60), name="杏坛路"), "s0", "s2")
    assert "杏坛路" not in told(street((100, 60), (120, 60), name="杏坛路"), "s0", "s2")


def test_a_gate_on_the_way_is_named():
    sketch = street()
    sketch.nodes["s1"].name = "西门"

    assert told(sketch, "s0", "s2") == "向东走 200 米，经过西门，到终点"


def test_a_turn_is_told_by_its_pois_name_unless_that_only_repeats_the_road():
    sketch = street((100, 60), name="杏坛路")
    sketch.nodes["s1"].name = "喷泉"
    assert "在喷泉左转，沿杏坛路" in told(sketch, "s0", "b0")
    sketch.nodes["s1"].name = "杏坛路"
    assert "在路口左转，沿杏坛路" in told(sketch, "s0", "b0")


def test_a_door_with_no_name_is_told_by_its_side_and_a_wall_is_not_called_a_door():
    sketch = street()
    sketch.outline("东楼", 220, -20, 260, 20)
    sketch.outline("西楼", -60, -20, -20, 20)
    sketch.path("s2", sketch.poi("door", 220, 0, building="东楼"))
    sketch.path("s0", sketch.poi("wall", -20, 0, building="西楼", passable=False))
    wall = sketch.nodes["wall"]
    wall.storey = type(wall.storey)(wall.storey.part, "西楼")

    assert told(sketch, "wall", "door") == "从西楼东侧出发，向东走 240 米到东楼西侧的入口"
    assert told(sketch, "door", "wall") == "出东楼西侧的门，向西走 240 米到西楼"


def corridor(audience=""):
    """Turns north at room 103's door, after passing 101's."""
    sketch = Sketch()
    sketch.line("c", [(0, 0), (10, 0), (30, 0), (30, 20)])
    sketch.path("c1", sketch.poi("101", 10, -4, room="101", audience=audience))
    sketch.path("c2", sketch.poi("103", 30, -4, room="103", audience=audience))
    return sketch


def test_indoors_a_door_shows_the_direction_and_the_corner():
    assert told(corridor(), "c0", "c3") == "向东走 30 米，经过右手边的 101；在 103 门口左转，走 20 米到终点"


def test_a_room_behind_the_wall_is_no_landmark():
    sketch = Sketch()
    sketch.line("c", [(0, 0), (30, 0), (30, 20), (60, 20)])
    sketch.path("c3", sketch.poi("103", 32, -1, room="103"))

    assert "103" not in told(sketch, "c0", "c2")


def test_a_hall_that_is_crossed_is_named_once():
    sketch = corridor()
    sketch.outline("中庭", 15, -2, 40, 15, hall_of="A 楼")

    assert told(sketch, "c0", "c3") == "向东走 30 米，穿过中庭；在 103 门口左转，走 20 米到终点"


def test_directions_are_as_if_what_the_role_may_not_see_were_not_there():
    outdoors = street((100, 60), (100, -60), name="教工路", audience="teacher")
    outdoors.outline("教工之家", 40, 10, 70, 40, audience="teacher")
    indoors = corridor("teacher")
    indoors.outline("教工厅", 25, 5, 40, 15, hall_of="A 楼", audience="teacher")

    for sketch, ends, names, plain in (
        (outdoors, ("s0", "s2"), ("教工路", "教工之家"), "向东走 200 米到终点"),
        (indoors, ("c0", "c3"), ("101", "103", "教工厅"), "向东走 30 米，左转走 20 米到终点"),
    ):
        # One router, so that what it has kept from the teacher's route is tried too.
        router = sketch.router()
        sketch.router = lambda router=router: router
        assert all(name in told(sketch, *ends, audiences=TEACHER) for name in names)
        assert told(sketch, *ends) == plain
        assert not any(name in str(sketch.route(*ends).steps) for name in names)


def test_a_stretch_that_routes_share_names_no_building_that_is_the_goal_of_one():
    sketch = street((100, 60))
    sketch.outline("图书馆", 40, 10, 70, 70)
    sketch.path("b0", sketch.poi("door", 70, 60, building="图书馆"))
    router = sketch.router()
    sketch.router = lambda: router

    for goal in ("b0", "door", "b0", "door"):
        assert told(sketch, "s0", goal).startswith("向东走 100 米，经过左手边的图书馆") == (goal == "b0")


def test_steps_are_plain_data_with_no_words_but_stored_names():
    sketch = street((100, 60), (100, -60), name="Elm Road")
    sketch.outline("Gym", 110, 10, 150, 90)
    sketch.shaft("l", [0, 1], 100, -80, building="Lab", kind="elevator")
    sketch.path("b1", sketch.poi("door", 100, -70, building="Lab"), "l0")

    route = sketch.route("s0", "l1")

    assert len(route.steps) == len(route.segments) == 3
    assert not re.search("[一-鿿]", json.dumps(asdict(route)["steps"], ensure_ascii=False))
    turn = route.steps[0].action.moves[1]
    assert (turn.turn, turn.at.kind, turn.at.near.name, turn.metres) == ("right", "crossroads", "Gym", 70)


def test_a_lift_in_the_middle_of_a_corridor_does_not_show_which_way_one_faces():
    sketch = Sketch()
    sketch.shaft("l", [0, 1], kind="elevator")
    sketch.path(sketch.poi("west", -20, 0, 1), sketch.poi("beside", 0, 0, 1), sketch.poi("east", 20, 0, 1))
    sketch.path("l1", "beside")

    assert told(sketch, "l0", "east") == "乘电梯到 2F。出电梯后向东走 20 米到终点"
