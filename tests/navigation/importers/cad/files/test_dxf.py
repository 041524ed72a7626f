import io
import math

import ezdxf
import pytest
from ezdxf import disassemble, xclip

from navigation.importers.cad.files import refusals
from tests.navigation.importers.cad.drawings import CHINESE, Floor, saved
from tests.navigation.importers.cad.files.opening import bounds, drawing_of, floors_of, refusal_of, words

BELOW = {"extrusion": (0, 0, -1)}


@pytest.fixture
def document():
    return ezdxf.new("R2018")


@pytest.mark.parametrize(
    "placing",
    [
        {"rotation": 30},
        {"xscale": -2, "yscale": 2, "rotation": 70},
        {"rotation": 20, **BELOW},
        {
            "column_count": 3,
            "row_count": 2,
            "column_spacing": 50,
            "row_spacing": 80,
            "rotation": 40,
            "xscale": 2,
        },
    ],
)
def test_nested_blocks_land_where_ezdxf_puts_them(document, placing):
    inner = document.blocks.new("inner", base_point=(3, 4))
    inner.add_line((0, 0), (10, 2))
    inner.add_arc((5, 5), 9, 10, 100, dxfattribs=BELOW)
    inner.add_lwpolyline([(0, 0, 0), (4, 0, -0.4), (8, 5, 0)], "xyb")
    inner.add_ellipse((1, 1), (6, 2), 0.5, 0.3, 2, dxfattribs=BELOW)
    document.blocks.new("outer", base_point=(-7, 1)).add_blockref("inner", (20, 10), {"yscale": -1})
    document.modelspace().add_blockref("outer", (100, 200), placing)
    paths = [
        each.path
        for each in disassemble.to_primitives(disassemble.recursive_decompose(document.modelspace()))
    ]

    ends = [
        point for stroke in drawing_of(document).strokes for point in (stroke.points[0], stroke.points[-1])
    ]

    assert len(paths) >= 4
    for path in paths:
        for end in (path.start, path.end):
            assert min(math.dist(end.vec2, point) for point in ends) < 1e-6


def test_a_swing_is_an_arc_however_it_is_drawn(document):
    space = document.modelspace()
    space.add_lwpolyline([(0, 0, 0), (900, 0, math.tan(math.pi / 8)), (0, 900, 0)], "xyb")
    space.add_lwpolyline([(0, 0, 0), (900, 0, math.tan(math.pi / 8)), (0, 900, 0)], "xyb", close=True)
    space.add_ellipse((0, 0), (900, 0), 1, 0, math.pi / 2)
    document.blocks.new("unit").add_arc((0, 0), 1, 0, 90)
    space.add_blockref("unit", (0, 0), {"xscale": -900, "yscale": 900})
    space.add_blockref("unit", (0, 0), {"xscale": 900, "yscale": 200})

    arcs = [stroke.arc for stroke in drawing_of(document).strokes if stroke.arc]

    assert [(*arc.centre, arc.radius) for arc in arcs] == [pytest.approx((0, 0, 900), abs=1e-6)] * 4


def test_hidden_things_are_left_out_as_autocad_hides_them(document):
    document.layers.add("Frozen").freeze()
    document.layers.add("Off").off()
    block, space = document.blocks.new("part"), document.modelspace()
    block.add_line((0, 0), (1, 0))
    block.add_line((0, 0), (1, 0), {"layer": "own"})
    for x, layer in enumerate(("FROZEN", "off", "shown")):
        space.add_blockref("part", (x, 0), {"layer": layer})
        space.add_text(layer, dxfattribs={"layer": layer})
    space.add_line((9, 0), (9, 1), {"invisible": 1})
    space.add_blockref("part", (9, 0), {"invisible": 1})

    drawing = drawing_of(document)

    assert {(each.layer, each.points[0][0]) for each in drawing.strokes} == {
        ("own", 1),
        ("own", 2),
        ("shown", 2),
    }
    assert words(drawing) == {"shown"}


def test_attributes_are_texts_and_their_templates_are_not(document):
    document.blocks.new("tag").add_attdef("NUMBER", (0, 0), "000")
    reference = document.blocks.new("floor").add_blockref("tag", (10, 0), {"layer": "rooms"})
    reference.add_attrib("NUMBER", "305", (10, 0), {"halign": 4, "align_point": (10, 0)})
    reference.add_attrib("COST", "9", (10, 0), {"flags": 1})
    document.modelspace().add_blockref("floor", (100, 0), {"xscale": 2, "yscale": 2})

    (text,) = drawing_of(document).texts

    assert (text.text, text.tag, text.layer, text.at) == ("305", "NUMBER", "rooms", (120, 0))


def test_a_clipped_reference_shows_only_what_is_inside(document):
    block = document.blocks.new("site")
    block.add_line((0, 1), (100, 1))
    block.add_line((50, 0), (50, 5))
    block.add_text("outside").set_placement((60, 0))
    xclip.XClip(document.modelspace().add_blockref("site", (1000, 0))).set_block_clipping_path(
        [(0, 0), (10, 10)]
    )

    drawing = drawing_of(document)

    assert (bounds(drawing), drawing.texts) == ((1000, 1, 1010, 1), [])


def test_multilines_hatches_and_dashes(document):
    document.linetypes.add("HIDDEN", [3, 2, -1])
    document.layers.add("above", linetype="HIDDEN")
    space = document.modelspace()
    space.add_mline(
        [(0, 0), (5000, 0)], dxfattribs={"layer": "wall", "scale_factor": 200, "justification": 1}
    )
    space.add_hatch(dxfattribs={"layer": "fill"}).paths.add_polyline_path([(0, 0), (5, 0), (5, 5)])
    space.add_line((0, 0), (1, 1), {"layer": "above"})

    drawing = drawing_of(document)

    assert bounds(drawing, "wall") == pytest.approx((0, -100, 5000, 100))
    styles = {(stroke.layer, stroke.filled, stroke.dashed) for stroke in drawing.strokes}
    assert styles == {("wall", False, False), ("fill", True, False), ("above", False, True)}


def test_texts_lose_their_codes(document):
    space = document.modelspace()
    space.add_text(r"%%u\U+6559\M+5CAD2")
    space.add_mtext(r"{\fSimHei|b0;\H1.2x;会议室}\P\A1;302")

    assert words(drawing_of(document)) == {"教室", "会议室\n302"}


def _old(code_page="ANSI_936", encoding="gbk"):
    document = ezdxf.new("R2000")
    Floor(layers=CHINESE).draw(document)
    document.write(text := io.StringIO())
    return text.getvalue().replace("ANSI_1252", code_page).encode(encoding, "dxfreplace")


def _binary(version):
    document = ezdxf.new(version)
    document.encoding = "gbk"
    Floor(layers=CHINESE).draw(document)
    document.write(stream := io.BytesIO(), fmt="bin")
    return stream.getvalue()


SAVED_AS = {
    "GBK": _old,
    "GBK under a Western code page": lambda: _old("ANSI_1252"),
    "escapes": lambda: _old("ANSI_1252", "cp1252"),
    "UTF-8 under GBK": lambda: _old(encoding="utf-8-sig"),
    "GBK in a version that prescribes UTF-8": lambda: Floor(layers=CHINESE).dxf().decode().encode("gbk"),
    "UTF-16": lambda: _old(encoding="utf-16"),
    "Windows lines after a comment": lambda: (b"\n999\nexported\n" + _old()).replace(b"\n", b"\r\n"),
    "padded lines": lambda: _old().replace(b"\n", b"  \n"),
    "binary": lambda: _binary("R2018"),
    "binary GBK": lambda: _binary("R2000"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_floor(form):
    assert floors_of(SAVED_AS[form]()) == floors_of(Floor(layers=CHINESE).dxf())


@pytest.mark.parametrize(
    ("encoding", "labels"), [("cp1252", {"Büro", "Küche 20 m²"}), ("cp950", {"辦公室", "會議室", "樓梯"})]
)
def test_another_code_page_than_gbk_is_heeded(encoding, labels):
    document = ezdxf.new("R2000")
    document.encoding = encoding
    for label in labels:
        document.modelspace().add_text(label)
    document.write(text := io.StringIO())

    assert words(drawing_of(text.getvalue().encode(encoding))) == labels


def test_a_file_that_was_cut_short_is_refused_and_not_half_read():
    content = Floor().dxf()

    assert refusal_of(content[: content.rindex(b"\nLINE\n")]) == refusals.DAMAGED


def _chain(document, depth, copies):
    document.blocks.new("0").add_line((0, 0), (1, 1))
    for level in range(1, depth):
        block = document.blocks.new(str(level))
        for _ in range(copies):
            block.add_blockref(str(level - 1), (0, 0))
    document.modelspace().add_blockref(str(depth - 1), (0, 0))
    return document


def test_blocks_that_multiply_are_refused_without_being_expanded(document):
    assert refusal_of(_chain(document, 20, 10)) == refusals.TOO_MANY_ENTITIES


def test_a_huge_array_of_an_empty_block_is_refused(document):
    document.blocks.new("empty")
    document.modelspace().add_blockref("empty", (0, 0)).grid((30000, 30000), (1, 1))

    assert refusal_of(document) == refusals.TOO_MANY_ENTITIES


def test_the_limit_on_depth_is_the_stated_one(document):
    assert len(drawing_of(_chain(document, refusals.MAX_BLOCK_DEPTH, 1)).strokes) == 1
    assert refusal_of(_chain(ezdxf.new(), refusals.MAX_BLOCK_DEPTH + 1, 1)) == refusals.TOO_DEEP


def test_a_block_that_contains_itself_is_named(document):
    _chain(document, 3, 1).blocks["0"].add_blockref("2", (0, 0))

    assert "“2”循环嵌套" in refusal_of(document)


def _referring(document, path):
    document.add_xref_def(str(path), "底图")
    document.modelspace().add_blockref("底图", (0, 0))
    return document


def test_an_external_reference_is_asked_for_and_never_opened(document, tmp_path):
    (tmp_path / "walls.dxf").write_bytes(Floor().dxf())
    document.modelspace().add_text("101")

    assert refusal_of(_referring(document, tmp_path / "walls.dxf")) == refusals.missing_references(["底图"])


def test_a_whole_plan_is_read_without_its_external_reference():
    (floor,) = floors_of(_referring(Floor().document(), "frame.dwg"))

    assert floor.warnings == [refusals.references_left_out(["底图"])]


def _with_custom(kind, layer, count, walls):
    document = Floor().document()
    for line in () if walls else document.modelspace().query('*[layer=="A-WALL"]'):
        document.modelspace().delete_entity(line)
    body = "100\nAcDbProxyEntity\n 90\n498\n 91\n999\n" if "PROXY" in kind else "100\nTDbEntity\n"
    entities = "".join(
        f"  0\n{kind}\n  5\nFF{i:X}\n100\nAcDbEntity\n  8\n{layer}\n{body}" for i in range(count)
    )
    return saved(document).replace(b"ENTITIES\n", f"ENTITIES\n{entities}".encode(), 1)


def test_walls_that_were_not_exported_as_lines_are_refused():
    assert refusal_of(_with_custom("TCH_WALL", "0", 20, walls=False)) == refusals.TIANZHENG_WALLS
    assert refusal_of(_with_custom("ACAD_PROXY_ENTITY", "WALL", 20, walls=False)) == refusals.CUSTOM_WALLS


def test_other_custom_objects_are_only_mentioned():
    (floor,) = floors_of(_with_custom("TCH_ELEVATION", "DIM_ELEV", 3, walls=True))

    assert floor.warnings == [refusals.objects_left_out(3)]
