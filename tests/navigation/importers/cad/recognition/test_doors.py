import math

import pytest
import shapely

from navigation.importers.features import Use
from tests.navigation.importers.cad.recognition.sketches import Sketch, placed

ROOM = (3, 6)


def test_each_room_has_its_outline_and_its_door():
    found = Sketch().doors().found()
    assert found.numbers == ["101", "102", "103", "104"] and len(found.plan.doors) == 4
    assert found.at(12, 1.5).use == Use.HALLWAY
    assert (found.at(*ROOM).use, found.at(*ROOM).is_open) == (Use.ROOM, False)
    assert found.at(*ROOM).shape.area == pytest.approx(5.8**2, rel=0.02)
    door = found.door(ROOM)
    assert not door.inferred and shapely.LineString(door.ends).centroid.dwithin(
        shapely.Point(placed((1.5, 3))), 0.01
    )


@pytest.mark.parametrize(("left", "right", "sweep"), [(0.9, 0.9, 90), (0.9, 0.3, 90), (0.75, 0.75, 45)])
def test_two_leaves_are_one_door(left, right, sweep):
    end = 1 + left + right
    sketch = (
        Sketch().gap((1, 3), (end, 3)).leaf(1, 3, left, (0, sweep)).leaf(end, 3, right, (180, 180 - sweep))
    )
    [door] = sketch.found().plan.doors
    assert math.dist(*door.ends) == pytest.approx(left + right) and not door.inferred


def test_a_leaf_that_opens_against_a_wall_shuts_across_the_gap():
    assert Sketch().door(0.15).door(7).found().door(ROOM)


def test_a_swing_in_a_curtain_wall_is_a_door():
    sketch = Sketch().doors().gap((2, 0), (10, 0)).leaf(5, 0, layer="CURTWALL")
    found = sketch.line("CURTWALL", (2, 0), (10, 0)).line("CURTWALL", (2, 0.05), (10, 0.05)).found()
    assert math.dist(*found.door((12, 1.5), "outside").ends) == pytest.approx(1)


def test_sliding_leaves_are_a_door_on_a_layer_shared_with_windows():
    sketch = (
        Sketch().gap((1, 3), (2.8, 3)).box("门窗", 1, 2.95, 1.95, 2.99).box("门窗", 1.85, 3.01, 2.8, 3.05)
    )
    found = sketch.window(7, 3, "门窗").door(13).found()
    assert not found.door(ROOM).inferred
    assert not found.door((9, 6))


def test_a_block_named_as_a_door_is_one():
    sketch = Sketch().gap((1, 3), (3, 3)).box("门窗", 1, 2.95, 3, 3.05, block="折叠门", reference=1)
    assert not sketch.door(7).found().door(ROOM).inferred


@pytest.mark.parametrize("layer", ["A-GLAZ", "WINDOW", "门窗", "栏杆"])
def test_a_window_or_railing_is_never_a_door(layer):
    found = Sketch().window(1, 3, layer).window(2, 0, layer).door(7).door(13).found()
    assert found.at(*ROOM).label.number == "101" and len(found.plan.doors) == 2


def test_a_plain_opening_is_a_door_that_needs_no_checking():
    found = Sketch().gap((1, 3), (2, 3)).door(7).found()
    assert not found.door(ROOM).inferred and not found.at(*ROOM).is_open and not found.plan.warnings


def test_an_opening_beside_a_rooms_door_is_inferred():
    found = Sketch().doors().gap((4, 3), (5, 3)).found()
    assert sum(bool(door.inferred) for door in found.plan.doors) == 1


def test_a_floor_without_any_door_is_reported_once():
    plan = Sketch().gap((1, 3), (2, 3)).gap((7, 3), (8, 3)).found().plan
    assert [door.inferred for door in plan.doors] == ["", ""]
    assert ["没有画门" in warning for warning in plan.warnings] == [True]


def sliding(sketch, x, y, layer="WINDOW"):
    sketch.gap((x, y), (x + 1.8, y)).box(layer, x, y - 0.05, x + 0.95, y - 0.01)
    return sketch.box(layer, x + 0.85, y + 0.01, x + 1.8, y + 0.05)


def test_sliding_leaves_among_windows_are_a_door_only_where_a_room_has_no_other():
    sketch = Sketch().door(7, layer="WINDOW")
    for at in ((1, 3), (9, 3), (1, 9)):
        sliding(sketch, *at)
    found = sketch.found()
    assert found.door(ROOM).inferred and not found.door((9, 6)).inferred and len(found.plan.doors) == 2


def test_sliding_leaves_are_a_window_where_doors_have_their_own_layer():
    assert not sliding(Sketch().door(7), 1, 3, "A-GLAZ").found().door(ROOM)


def test_a_gap_with_a_windows_code_is_no_door():
    assert not Sketch().gap((1, 3), (2.5, 3)).write("C1515", 1.7, 3.5).door(7).door(13).found().door(ROOM)


def test_a_gap_between_rooms_is_a_way_only_where_there_is_no_other():
    assert not Sketch().doors().gap((6, 5), (6, 6)).found().door(ROOM, (9, 6))
    assert Sketch().door(7).door(13).gap((6, 5), (6, 6)).found().door(ROOM, (9, 6)).inferred


def test_drafting_gaps_are_closed():
    found = Sketch().doors().gap((6, 5), (6, 5.4)).gap((2, 9), (2.3, 9)).found()
    assert len(found.numbers) == len(found.plan.doors) == 4


def test_a_cabinets_leaf_opens_no_wall():
    assert not Sketch().leaf(1, 2.9, 0.7, (0, -30)).door(7).door(13).found().door(ROOM)


def test_a_gap_in_the_outer_wall_is_an_entrance_only_if_no_door_is():
    sketch = Sketch().doors().gap((0, 0.7), (0, 2.3))
    assert sketch.found().door((12, 1.5), "outside").inferred
    [entrance] = [door for door in sketch.door(10, 0).found().plan.doors if door.leads_outside]
    assert not entrance.inferred


def test_a_door_in_a_thick_wall_touches_both_rooms():
    sketch = Sketch().doors()
    sketch.walls += [shapely.LineString([(0, 3 + y / 10), (6, 3 + y / 10)]) for y in range(1, 6)]
    sketch.gaps.append(shapely.box(1, 2.8, 2, 3.8))
    assert sketch.found().door(ROOM)


def test_a_leaf_that_swings_both_ways_is_a_door():
    found = Sketch().gap((1, 3), (2, 3)).leaf(1, 3, angles=(-90, 90), layer="门窗").door(7).found()
    assert math.dist(*found.door(ROOM).ends) == pytest.approx(1) and not found.door(ROOM).inferred


@pytest.mark.parametrize(
    "leaves", [[((1, 3), (1.707, 3.707))], [((1, 3), (1.354, 3.354)), ((2, 3), (1.646, 3.354))]]
)
@pytest.mark.parametrize("layer", ["WINDOW", "门窗"])
def test_a_slanting_leaf_with_no_arc_is_a_door(leaves, layer):
    sketch = Sketch().gap((1, 3), (2, 3))
    for leaf in leaves:
        sketch.line(layer, *leaf, block="$DorLib2D$1", reference=1)
    found = sketch.found()
    door = shapely.LineString(found.door(ROOM).ends)
    assert door.hausdorff_distance(shapely.LineString([placed((1, 3)), placed((2, 3))])) < 0.02
    assert len(found.plan.doors) == 1 and not found.plan.warnings


def test_a_bay_window_or_a_cabinets_slanting_leaf_is_no_door():
    sketch = Sketch().doors().gap((2, 0), (4, 0)).line("门窗", (2, 0), (2.7, -0.7), (3.3, -0.7), (4, 0))
    assert len(sketch.line("门窗", (6.1, 3.1), (6.9, 3.6)).found().plan.doors) == 4


def test_a_passage_as_wide_as_a_gateway_is_an_entrance():
    assert (
        Sketch()
        .doors()
        .room(0, -8, 24, 0)
        .gap((1, 0), (23, 0))
        .gap((9, -8), (12.6, -8))
        .found()
        .door((12, -4), "outside")
        .inferred
    )


@pytest.mark.parametrize(("asides", "is_way"), [((-0.1, 0.1), True), ((-0.1, -0.03, 0.03, 0.1), False)])
def test_a_dashed_lintel_is_passed_and_a_dashed_high_window_is_not(asides, is_way):
    sketch = Sketch().door(7).door(13).gap((1, 3), (2.5, 3))
    for aside in asides:
        sketch.line("WINDOW", (1, 3 + aside), (2.5, 3 + aside), dashed=True)
    assert bool(sketch.found().door(ROOM)) == is_way
