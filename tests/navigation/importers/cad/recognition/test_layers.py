from dataclasses import replace

import pytest

from navigation.importers.cad.drawing import Drawing, Stroke, Text
from navigation.importers.cad.recognition.layers import LayerRole, role_by_name
from navigation.importers.cad.recognition.recognise import recognise
from navigation.importers.features import Use
from tests.navigation.importers.cad.recognition.sketches import Found, Sketch

NAMES = {
    LayerRole.WALL: "A-WALL A-WALL-FULL WALL walls 建-墙 核心筒$0$A-WALL DOORS|A-WALL A-WALL-FIRE 楼梯间墙",
    LayerRole.GLAZING: "A-GLAZ WINDOW CURTWALL 幕墙 栏杆 A-FLOR-HRAL A-STRS-HRAL WINDOW_FIRE",
    LayerRole.DOOR: "A-DOOR DOOR_FIRE 门 门窗 消防门 MENCHUANG",
    LayerRole.COLUMN: "S-COLS COLUMN 柱子 梁柱",
    LayerRole.STAIRS: "A-FLOR-STRS STAIR 楼梯 消防楼梯 A-STAIR-CASE",
    LayerRole.LIFT: "A-FLOR-EVTR EVTR 电梯",
    LayerRole.VOID: "A-HOLE 洞口 管井",
    LayerRole.LABEL: "A-AREA-IDEN PUB_TEXT 房间名称",
    LayerRole.IGNORED: "AXIS DOTE PUB_DIM 轴线 A-FURN 家具 WINDOW_TEXT A-DOOR-IDEN 门窗编号 "
    "卫生间隔断 消防 窗帘",
    None: "0 图层1 WALLPAPER",
}


def test_roles_by_name():
    expected = {name: role for role, names in NAMES.items() for name in names.split()}
    assert {name: role_by_name(name) for name in expected} == expected


def furnished():
    sketch = Sketch().doors().window(2, 9).room(0, -7, 3.2, 0).door(1, 0).treads(0.1, -5).treads(1.7, -5)
    return (
        sketch.line("AXIS", (-5, 1.5), (30, 1.5)).line("AXIS", (9, -5), (9, 14)).box("A-FURN", 14, 6, 16, 7)
    )


@pytest.mark.parametrize("rename", [lambda layer: f"图层{sum(layer.encode())}", lambda layer: "0"])
def test_shapes_tell_where_names_do_not(rename):
    drawing = furnished().drawing(rename)
    drawing.strokes = [replace(stroke, arc=None) for stroke in drawing.strokes]
    found = Found(recognise(drawing))
    assert found.numbers == ["101", "102", "103", "104"] and len(found.plan.rooms) == 6
    assert all(found.door((x, 4.5)) for x in (3, 8, 15, 21))
    assert found.at(1, -6).use == Use.STAIRS and found.door((1, -6))
    assert found.plan.layer_roles[rename("A-WALL")] == LayerRole.WALL
    assert recognise(drawing, found.plan.layer_roles).rooms == found.plan.rooms


def test_staffs_choice_overrules_the_name():
    sketch = Sketch().doors().line("A-FURN", (12.5, 0), (12.5, 3))
    assert sketch.found().at(11, 1.5) == sketch.found().at(14, 1.5)
    found = sketch.found(**{"A-FURN": LayerRole.WALL})
    assert found.at(11, 1.5) != found.at(14, 1.5) and found.plan.layer_roles["A-FURN"] == LayerRole.WALL


def test_a_wall_left_on_layer_0_is_a_wall():
    sketch = Sketch().doors().gap((6, 3.1), (6, 8.9)).line("0", (5.9, 3.1), (5.9, 8.9))
    assert not sketch.line("0", (6.1, 3.1), (6.1, 8.9)).found().at(3, 6).is_open


@pytest.mark.parametrize(
    "drawing",
    [
        Drawing(),
        Drawing(texts=[Text("0", "101", (0, 0), 0.3)]),
        Drawing(
            [Stroke("WALL", ((0, 0), (5, 0))), Stroke("WALL", ((1, 1),)), Stroke("DOOR", ((2, 2), (2, 2)))]
        ),
    ],
)
def test_a_drawing_that_encloses_nothing_has_no_rooms(drawing):
    assert recognise(drawing).rooms == []
