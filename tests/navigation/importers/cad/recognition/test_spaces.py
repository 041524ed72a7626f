from itertools import pairwise

import pytest
import shapely
from shapely import affinity

from navigation.importers.cad.recognition.floor.faces import enclosed_faces
from navigation.importers.features import Use
from tests.navigation.importers.cad.recognition.sketches import Sketch


def with_hall():
    """A hall, 24 by 12, that is open to the corridor."""
    return Sketch().doors().room(0, -12, 24, 0).gap((0.1, 0), (23.9, 0))


@pytest.mark.parametrize("layer", ["A-FLOR-STRS", "随便"])
def test_treads_make_a_stairwell(layer):
    sketch = (
        Sketch()
        .doors()
        .room(0, -7, 3.2, 0)
        .door(1, 0)
        .treads(0.1, -5, layer=layer)
        .treads(1.7, -5, layer=layer)
    )
    found = sketch.write("LT-1", 1.6, -1).found()
    assert (found.at(1, -6).use, found.at(1, -6).label.number) == (Use.STAIRS, "LT-1")
    assert found.door((1, -6))


def test_open_stairs_are_entered_at_the_end_that_is_signed():
    found = with_hall().treads(10, -8).write("上", 10.7, -8.6).found()
    door = found.door((10.7, -7))
    assert found.at(10.7, -7).use == Use.STAIRS and found.at(5, -7).use == Use.HALLWAY
    assert len(found.plan.doors) == 5 and not door.inferred


def test_steps_in_a_lecture_hall_are_no_staircase():
    found = Sketch().doors().treads(4, 6.5, count=5).found()
    assert found.at(4.5, 7).label.number == "101"


@pytest.mark.parametrize(("layer", "leaves"), [("A-FLOR-EVTR", "WINDOW"), ("楼梯", "门窗"), ("随便", "门窗")])
def test_a_crossed_car_is_a_lift(layer, leaves):
    sketch = Sketch().doors().room(0, -2.8, 2.8, 0).gap((0.9, 0), (1.9, 0)).box(layer, 0.6, -2.1, 2.2, -0.5)
    sketch.line(layer, (0.6, -2.1), (2.2, -0.5)).line(layer, (0.6, -0.5), (2.2, -2.1))
    found = sketch.line(leaves, (0.9, -0.1), (1.4, -0.1), (1.9, -0.1)).found()
    assert found.at(1.4, -1).use == Use.ELEVATOR and not found.door((1.4, -1)).inferred


@pytest.mark.parametrize("words", ["下空", "门厅上空", "OPEN TO BELOW", "屋面", "上人屋面"])
def test_a_void_or_roof_is_not_floor(words):
    assert Sketch().doors().room(0, -6, 6, 0, words).found().is_void(1, -1)


@pytest.mark.parametrize("words", ["屋面", "风井", "水"])
def test_a_door_makes_no_floor_of_a_roof_or_shaft(words):
    found = Sketch().doors().room(0, -3, 3, 0, words).door(1, 0).found()
    assert found.is_void(1, -1) and len(found.plan.doors) == 4


@pytest.mark.parametrize("layer", ["A-HOLE", "随便"])
def test_a_folded_mark_is_a_void(layer):
    assert (
        Sketch()
        .doors()
        .room(0, -6, 6, 0)
        .line(layer, (0.1, -5.9), (1, -1), (5.9, -0.1))
        .found()
        .is_void(4, -4)
    )


def test_a_crossed_hole_in_a_hall_is_cut_out():
    found = with_hall().line("A-HOLE", (8, -8), (16, -4)).line("A-HOLE", (8, -4), (16, -8)).found()
    assert found.is_void(8.5, -6) and found.at(7, -6).use == Use.HALLWAY


def test_a_void_ends_at_its_railing_on_any_layer():
    found = with_hall().box("随便", 8, -8, 16, -4).write("下空", 10, -6).found()
    assert found.is_void(15.5, -4.5) and found.at(17, -6).use == Use.HALLWAY


def test_a_hole_in_the_ceiling_leaves_the_floor():
    sketch = with_hall().line("A-HOLE", (8, -8), (9, -5), (16, -4), dashed=True).write("上空", 12, -6)
    assert sketch.found().at(12, -6).use == Use.HALLWAY


@pytest.mark.parametrize("words", ["前室", ""])
def test_an_anteroom_leads_on(words):
    found = (
        Sketch().doors().room(0, -3, 3, 0, words).room(0, -9, 3, -3, "楼梯间").door(1, 0).door(1, -3).found()
    )
    assert found.at(2.5, -1).use == Use.HALLWAY
    assert found.door((2.5, -1)) and found.door((2.5, -1), (1, -7))


def test_two_numbers_with_no_wall_between_are_open_rooms():
    found = Sketch().doors().gap((6, 3.5), (6, 8.5)).found()
    assert [
        (room.label.number, room.is_open) for room in (found.at(3, 6), found.at(9, 6), found.at(15, 6))
    ] == [
        ("101", True),
        ("102", True),
        ("103", False),
    ]


def test_a_room_without_its_outer_wall_is_open_and_no_entrance():
    found = Sketch().doors().gap((6.1, 9), (11.9, 9)).found()
    assert found.at(9, 6).is_open and found.at(9, 6).shape.area == pytest.approx(34, rel=0.1)
    assert not any(door.leads_outside for door in found.plan.doors)


def test_a_lounge_that_the_corridor_runs_through_is_a_named_corridor():
    found = Sketch().doors().write("休息区", 12, 1.5).write("走廊", 2, 1.5).write("走廊", 22, 1.5).found()
    assert (found.at(12, 1.5).use, found.at(12, 1.5).label.name) == (Use.HALLWAY, "休息区")
    assert found.door((2, 1.5)) and found.door((22, 1.5))


def test_walls_alone_give_rooms_and_their_corridor():
    sketch = Sketch(numbers=[""] * 4)
    for x in (1, 7, 13, 19):
        sketch.gap((x, 3), (x + 1, 3))
    found = sketch.found()
    assert sorted(room.use for room in found.plan.rooms) == [Use.HALLWAY, *[Use.ROOM] * 4]


def test_a_column_drawn_only_as_a_fill_closes_its_gap():
    found = (
        Sketch()
        .door(7)
        .door(13)
        .gap((1, 3), (1.9, 3))
        .box("PUB_HATCH", 1, 2.7, 1.9, 3.3, filled=True)
        .found()
    )
    assert not found.door((3, 6))


def test_outlines_part_rooms_that_no_wall_does():
    sketch = Sketch().doors().gap((6, 3.1), (6, 8.9))
    for x in (0, 6, 12, 18):
        sketch.box("UNITS", x, 3, x + 6, 9)
    found = sketch.found()
    assert found.at(5.8, 6).label.number == "101" and found.at(6.2, 6).label.number == "102"
    assert found.door((3, 6)) and not found.door((15, 6), (21, 6))


def test_an_outline_is_entered_where_no_wall_is_drawn():
    sketch = Sketch().gap((0.1, 3), (5.9, 3)).door(7).door(13)
    for x in (0, 6, 12, 18):
        sketch.box("UNITS", x, 3, x + 6, 9)
    found = sketch.found()
    assert found.door((3, 6)).inferred and not found.door((21, 6))


def test_a_void_with_no_edge_is_reported():
    found = with_hall().write("下空", 10, -6).found()
    assert found.is_void(10, -6) and "下空" in found.plan.warnings[0]


def test_stairs_under_a_hole_in_the_ceiling_leave_the_floor_beside_them():
    sketch = with_hall().line("A-HOLE", (4, -9), (5, -5), (18, -4), dashed=True).write("上空", 7, -6)
    assert sketch.treads(10.3, -8).found().at(7, -6).use == Use.HALLWAY


@pytest.mark.parametrize("name", ["中庭", "门厅"])
def test_a_hall_that_is_railed_all_round_is_a_void(name):
    found = with_hall().box("栏杆", 8, -8, 14, -4).write(name, 11, -6).found()
    assert found.is_void(11, -6) and found.at(5, -7).use == Use.HALLWAY


def test_an_atrium_with_a_way_in_is_floor():
    assert Sketch().doors().room(0, -6, 6, 0, "中庭").door(2, 0).found().at(3, -4).use == Use.HALLWAY


def test_the_landing_behind_a_bare_opening_belongs_to_the_stairs():
    sketch = Sketch().doors().room(0, -7, 3.2, 0).gap((1, 0), (2, 0)).treads(0.1, -5).treads(1.7, -5)
    found = sketch.found()
    assert found.at(1.5, -1).use == Use.STAIRS and found.at(1.5, -1) is found.at(1, -4)
    assert found.door((1, -4))


def test_outlines_on_the_layer_of_walls_shut_no_opening():
    sketch = Sketch()
    for x in (0, 6, 12, 18):
        sketch.box("A-WALL", x, 3, x + 6, 9).gap((x + 1, 3), (x + 2.2, 3))
    found = sketch.found()
    assert all(found.door((x, 6)) for x in (3, 9, 15, 21)) and len(found.plan.doors) == 4


def test_rooms_whose_only_walls_are_rings_stay_shut():
    sketch = Sketch(numbers=())
    for index, x in enumerate((0, 6, 12, 18)):
        sketch.box("A-WALL", x + 0.1, 3.12, x + 5.9, 8.9).write(f"10{index + 1}", x + 3, 6)
    found = sketch.found()
    assert len(found.numbers) == 4 and not found.plan.doors


def test_a_few_steps_in_a_corridor_are_passed():
    sketch = Sketch().doors().write("上", 9.5, 1.5)
    for step in range(4):
        sketch.line("STAIR", (10 + step * 0.3, 0.1), (10 + step * 0.3, 2.9))
    found = sketch.found()
    assert (found.at(10.4, 1.5).use, found.at(10.4, 1.5).label.name) == (Use.STAIRS, "台阶")
    assert found.door((10.4, 1.5), (2, 1.5)) and found.door((10.4, 1.5), (22, 1.5))


@pytest.mark.parametrize("y", [-3, 6.5], ids=["at the entrance", "in a room"])
def test_a_few_steps_are_a_staircase_only_if_a_break_line_cuts_them(y):
    sketch = Sketch().doors().treads(4, y, count=5).write("上", 4.7, y - 0.5)
    assert Use.STAIRS not in [room.use for room in sketch.found().plan.rooms]
    assert sketch.line("STAIR", (4, y + 1), (5.4, y + 1.6)).found().at(4.7, y + 0.5).use == Use.STAIRS


def with_gallery():
    """The corridor has no walls of its own, and a stairwell opens on it."""
    sketch = Sketch().doors().room(24, 3, 27.2, 9).door(25).treads(24.1, 5).treads(25.7, 5)
    del sketch.walls[0]
    return sketch


@pytest.mark.parametrize("name", ["外廊", ""])
def test_an_open_gallery_joins_its_rooms_and_stairs(name):
    found = with_gallery().write(name, 12, 2).found()
    assert found.at(12, 2).use == Use.HALLWAY and not found.at(12, -1)
    assert all(found.door((x, 6), (12, 2)) for x in (3, 9, 15, 21, 25))
    assert found.door((12, 2), "outside").inferred


def test_an_open_gallery_ends_at_its_railing_on_any_layer():
    sketch = with_gallery().write("外廊", 12, 2).line("随便", (0, 1.4), (27, 1.4))
    found = sketch.box("COLUMN", 8, -4, 8.5, -3.5).box("COLUMN", 16, -4, 16.5, -3.5).found()
    assert found.door((3, 6), (12, 2)) and not found.at(12, 0)


def test_a_foyer_that_is_open_to_the_air_joins_its_corridors():
    found = (
        Sketch()
        .doors()
        .room(8, -6, 16, 0, "门厅")
        .gap((8.1, 0), (15.9, 0))
        .gap((8.1, -6), (15.9, -6))
        .found()
    )
    assert all(found.door((x, 6), (12, -3)) for x in (3, 9, 15, 21))
    assert found.door((12, -3), "outside").inferred


def test_a_porch_leaves_the_drawn_entrance():
    found = Sketch().doors().door(10, 0).door(13, 0).write("门廊", 12, -1.5).found()
    assert not found.at(12, -1.5) and not found.door((12, 1.5), "outside").inferred


@pytest.mark.parametrize(("host", "is_own"), [("宿舍", True), ("101", True), ("盥洗室", False)])
def test_a_bedrooms_toilet_is_part_of_it(host, is_own):
    found = Sketch(numbers=[host, "102"]).door(1).door(7).room(0, 9, 3, 11.5, "卫").door(1, 9).found()
    assert (found.at(2, 10.5) is found.at(3, 6)) == is_own
    assert found.at(2, 10.5).label.category == ("" if is_own else "toilet")


def test_a_room_with_a_wide_opening_leaves_the_corridor_whole():
    found = (
        Sketch()
        .door(1)
        .door(13)
        .door(19)
        .gap((7, 3), (11, 3))
        .write("走廊", 2, 1.5)
        .write("走廊", 22, 1.5)
        .found()
    )
    assert found.at(2, 1.5) is found.at(9, 1.5) is found.at(22, 1.5)
    assert found.at(9, 6).label.number == "102" and found.door((9, 6))


def test_an_unbroken_outer_wall_encloses_its_floor_at_any_angle():
    for degrees in range(0, 180, 3):
        corners = affinity.rotate(shapely.box(0, 0, 29.04, 16.84), degrees, (0, 0)).exterior.coords
        inner, _ = enclosed_faces(shapely.linestrings(list(pairwise(corners))))
        assert [face.area for face in inner] == [pytest.approx(29 * 16.8, rel=0.01)], degrees
