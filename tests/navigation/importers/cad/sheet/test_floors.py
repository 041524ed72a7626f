import ezdxf
import pytest
import shapely
from ezdxf.math import Matrix44

from navigation.importers.cad.files import refusals
from tests.navigation.importers.cad.drawings import AIA, Floor
from tests.navigation.importers.cad.files.opening import bounds, floors_of, refusal_of, size, words

NAMELESS = dict.fromkeys(AIA, "0")
either_layers = pytest.mark.parametrize("layers", [AIA, NAMELESS], ids=["named layers", "one layer"])


def sheet(*floors):
    document = ezdxf.new("R2018")
    for floor in floors:
        floor.draw(document)
    return document


def write(space, text, x, y, height=0.7):
    space.add_text(text, height=height * 1000).set_placement((x * 1000, y * 1000))


def box(space, *metres, layer="0"):
    space.add_lwpolyline(
        shapely.box(*(1000 * each for each in metres)).exterior.coords, dxfattribs={"layer": layer}
    )


def add_frame(space, west, south, east, north, title):
    box(space, west, south, east, north)
    for row, word in enumerate(("图号", "比 例", "设计", title)):
        box(space, east - 12, south + 2 * row, east, south + 2 * row + 2)
        write(space, word, east - 11, south + 2 * row + 0.5, 0.5)


def scaled(document, factor):
    for entity in document.modelspace():
        entity.transform(Matrix44.scale(factor))
    return document


def numbers(floor):
    return sorted(word for word in words(floor.drawing) if word.isdigit())


@pytest.mark.parametrize("header", [1, 6])
@pytest.mark.parametrize("millimetres", [1, 10, 1000, 25.4, 304.8])
def test_units_come_from_what_is_drawn_whatever_the_header_says(millimetres, header):
    document = scaled(Floor(rooms=2).document(), 1 / millimetres)
    document.units = header

    assert size(floors_of(document)[0].drawing, "A-WALL")[0] == pytest.approx(9.2)


@pytest.mark.parametrize(("millimetres", "header"), [(1, 6), (1000, 4), (10, 4)])
def test_walls_alone_give_the_units(millimetres, header):
    document = Floor().document()
    for entity in document.modelspace().query('*[layer!="A-WALL"]'):
        document.modelspace().delete_entity(entity)
    document.units = header

    assert size(floors_of(scaled(document, 1 / millimetres))[0].drawing)[0] == pytest.approx(21.2)


@either_layers
def test_the_plan_is_cut_out_of_all_that_surrounds_it(layers):
    plan = Floor(storey=2, title="", layers=layers)
    document = sheet(
        plan,
        Floor(rooms=2, offset=(40, 22), title="卫生间详图", layers=layers),
        Floor(storey=2, offset=(4000, -9000), title="", layers=layers),
    )
    space = document.modelspace()
    add_frame(space, -10, -12, 74, 47, "二层平面图")
    write(space, "图例", 35, 6)
    box(space, 35, 1, 39, 5, layer=layers["wall"])
    space.add_blockref("M1021", (36000, 2000), {"layer": layers["door"]})
    write(space, "单扇门", 36, 4, 0.3)
    for x in (0, 2, 4):
        box(space, x, 30, x + 2, 34, layer=layers["wall"])
    space.add_line((5000, 0), (9e6, 7e6), {"layer": layers["wall"]})
    write(space, "999", -7000, 300)

    (floor,) = floors_of(document)

    assert (floor.level, numbers(floor)) == (1, plan.numbers)
    assert bounds(floor.drawing) == pytest.approx(plan.outline().bounds)


@either_layers
@pytest.mark.parametrize("step", [(28, 0), (0, 22), (0, -22)])
def test_several_floors_on_one_sheet(layers, step):
    plans = [
        Floor(storey, offset=(step[0] * i, step[1] * i), layers=layers) for i, storey in enumerate((1, 2, 3))
    ]

    floors = floors_of(sheet(*plans), "1F.dxf")

    assert [(floor.level, numbers(floor)) for floor in floors] == [(i, plans[i].numbers) for i in range(3)]


def test_each_frame_has_the_floor_of_its_title_block():
    document = sheet(Floor(1, title=""), Floor(2, title="", offset=(60, 0)))
    add_frame(document.modelspace(), -5, -20, 54, 22, "一层平面图")
    add_frame(document.modelspace(), 55, -20, 114, 22, "二层平面图")

    assert [(floor.level, numbers(floor)[0]) for floor in floors_of(document)] == [(0, "101"), (1, "201")]


def _wing(storey, offset, title=""):
    return Floor(storey, 4, offset=offset, title=title, unlabelled=tuple(Floor(storey).numbers))


@pytest.mark.parametrize("title", ["", "B区一层平面图"])
def test_two_blocks_that_stand_apart_are_one_floor(title):
    (floor,) = floors_of(sheet(Floor(), _wing(1, (60, 10), title)))

    assert size(floor.drawing, "A-WALL")[0] == pytest.approx(75.2)


def test_twin_blocks_under_one_title_are_one_floor():
    twins = [
        Floor(offset=(x, 0), title=title, unlabelled=tuple(Floor().numbers))
        for x, title in ((0, None), (40, ""))
    ]

    assert [size(floor.drawing, "A-WALL")[0] for floor in floors_of(sheet(*twins))] == pytest.approx([61.2])


def test_each_floor_keeps_its_own_second_block():
    floors = floors_of(sheet(Floor(1), _wing(1, (40, 0)), Floor(2, offset=(0, 25)), _wing(2, (40, 25))))

    assert [size(floor.drawing, "A-WALL") for floor in floors] == [pytest.approx((55.2, 14.8))] * 2


def test_floors_without_titles_are_kept_apart_and_have_no_level():
    floors = floors_of(sheet(Floor(1, title=""), Floor(2, title="", offset=(30, 0))), "1F.dxf")

    assert sorted((numbers(floor)[0], floor.level) for floor in floors) == [("101", None), ("201", None)]


def test_a_typical_floor_is_repeated_and_said_so_once():
    floors = floors_of(Floor(2, title="二~四层平面图").dxf())

    assert [(floor.level, len(floor.warnings)) for floor in floors] == [(1, 1), (2, 0), (3, 0)]


def test_the_limits_hold_for_each_floor_and_for_all_copies_of_a_typical_one(monkeypatch):
    monkeypatch.setattr(refusals, "MAX_ENTITIES", 1000)
    assert len(floors_of(Floor(title="一~三层平面图").dxf())) == 3
    assert refusal_of(Floor(title="一~二十层平面图").dxf()) == refusals.TOO_MANY_ENTITIES

    monkeypatch.setattr(refusals, "MAX_FLOOR_STROKES", 50)
    assert refusal_of(Floor().dxf()) == refusals.FLOOR_TOO_FULL


def test_the_title_comes_before_the_file_name():
    assert floors_of(Floor(2).dxf(), "5F.dxf")[0].level == 1
    assert floors_of(Floor(2, title="").dxf(), "5F.dxf")[0].level == 4
    assert floors_of(Floor(2, title="").dxf(), "A-10-02.dxf")[0].level is None


def test_titles_on_a_layout_go_to_the_plans_that_its_viewport_shows():
    document = sheet(Floor(3, title=""), Floor(4, title="", offset=(40, 0)))
    paper = document.paperspace()
    paper.add_viewport((400, 200), (800, 400), (30000, 0), 40000)
    paper.add_text("三层平面图", height=7).set_placement((180, 110))
    paper.add_text("四层平面图", height=7).set_placement((580, 110))

    assert [(floor.level, numbers(floor)[0]) for floor in floors_of(document)] == [(2, "301"), (3, "401")]


def test_a_long_curved_wall_stays_within_a_centimetre():
    document = Floor().document()
    document.modelspace().add_arc((10000, -90000), 100000, 84, 96, dxfattribs={"layer": "A-WALL"})

    (curve,) = (
        each for each in floors_of(document)[0].drawing.strokes if each.arc and each.layer == "A-WALL"
    )

    assert shapely.LineString(curve.points).distance(shapely.Point(10, -90)) == pytest.approx(100, abs=0.01)


def test_a_sheet_with_no_plan_is_refused():
    document = ezdxf.new()
    assert refusal_of(document) == refusals.NO_PLAN

    add_frame(document.modelspace(), 0, 0, 59, 42, "一层平面图")
    write(document.modelspace(), "设计说明", 10, 30)
    assert refusal_of(document) == refusals.NO_PLAN


@pytest.mark.parametrize("unit", [1, 0.01])
def test_a_table_is_no_plan(unit):
    document = ezdxf.new()
    for row in range(12):
        for west in (0, 3, 6):
            box(document.modelspace(), west, row * 0.8, west + 3, row * 0.8 + 0.8)
            write(document.modelspace(), f"M{row}", west + 0.5, row * 0.8 + 0.2, 0.35)

    assert refusal_of(scaled(document, unit)) == refusals.NO_PLAN


def test_rooms_that_are_outlines_beside_a_few_walls_are_one_plan():
    document = ezdxf.new()
    space = document.modelspace()
    for index in range(6):
        box(space, index * 8, 0, index * 8 + 8, 9, layer="areas")
        write(space, f"10{index}", index * 8 + 3, 4)
    box(space, 7.9, 0, 8.1, 9, layer="walls")

    assert [size(floor.drawing) for floor in floors_of(document)] == [pytest.approx((48, 9))]


def test_zones_of_one_floor_may_repeat_its_room_numbers():
    zones = sheet(Floor(title="A区一层平面图"), Floor(title="B区一层平面图", offset=(40, 0)))
    copies = sheet(Floor(), Floor(title="一层家具平面图", offset=(40, 0)))

    assert [size(floor.drawing, "A-WALL")[0] for floor in floors_of(zones)] == pytest.approx([61.2])
    assert [size(floor.drawing, "A-WALL")[0] for floor in floors_of(copies)] == pytest.approx([21.2])


def test_a_roof_is_no_floor():
    (floor,) = floors_of(sheet(Floor(), Floor(2, offset=(40, 0), title="屋顶平面图")))

    assert (floor.level, floor.warnings) == (0, [refusals.figures_left_out(["屋顶平面图"])])
    assert refusal_of(Floor(title="屋顶平面图").dxf()) == refusals.NO_PLAN


def test_doors_and_stairs_are_no_plan_when_the_walls_are_in_a_missing_reference():
    document = Floor().document()
    for line in document.modelspace().query('*[layer=="A-WALL"]'):
        line.destroy()
    document.add_xref_def("walls.dwg", "底图")
    document.modelspace().add_blockref("底图", (0, 0))

    assert refusal_of(document) == refusals.missing_references(["底图"])


def test_walls_on_a_nameless_layer_do_without_a_missing_reference():
    document = Floor(layers=NAMELESS).document()
    document.add_xref_def("frame.dwg", "图框")
    document.modelspace().add_blockref("图框", (0, 0))

    assert floors_of(document)[0].warnings == [refusals.references_left_out(["图框"])]


@pytest.mark.parametrize("hide", ["freeze", "off"])
def test_hidden_walls_are_asked_for(hide):
    document = Floor().document()
    layer = document.layers.add("隔墙")
    getattr(layer, hide)()
    for line in list(document.modelspace().query('*[layer=="A-WALL"]'))[::5]:
        line.dxf.layer = "隔墙"
    assert floors_of(document)[0].warnings == [refusals.walls_left_out(["隔墙"])]

    getattr(document.layers.get("A-WALL"), hide)()
    assert refusal_of(document) == refusals.hidden_walls(["A-WALL", "隔墙"])


@pytest.mark.parametrize(("scale", "unlabelled"), [(2, ()), (2, ("101",)), (1, ())])
def test_a_detail_without_a_title_is_left_out(scale, unlabelled):
    part = Floor(rooms=1, title="", offset=(70 / scale, 0), unlabelled=unlabelled)
    document = scaled(sheet(part), scale)
    Floor(rooms=14).draw(document)

    (floor,) = floors_of(document)
    assert bounds(floor.drawing)[2] < 50 and "没有当作楼层导入" in floor.warnings[0]
