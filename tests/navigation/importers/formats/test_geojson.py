import json
from xml.etree import ElementTree

import pytest

from navigation.models import Poi
from spaces.models import Space
from tests.conftest import imported
from tests.navigation.importers.plans import box, wing
from tests.navigation.importers.survey import tags_of


def overpass_turbo(kind, number, tags):
    return {"id": f"{kind}/{number}", "properties": {**tags, "@id": f"{kind}/{number}", "@relations": [{}]}}


def nested_tags(kind, number, tags):
    return {"properties": {"type": kind, "id": number, "tags": tags, "meta": {}}}


def osmium_export(kind, number, tags):
    return {"id": f"n{number}" if kind == "node" else f"a{number * 2}", "properties": tags}


def ogr2ogr(kind, number, tags):
    others = ",".join(f'"{key}"=>"{value}"' for key, value in tags.items() if key != "name")
    ids = {"osm_id": str(number)} if kind == "node" else {"osm_id": None, "osm_way_id": str(number)}
    return {"properties": {**ids, "name": tags.get("name"), "building": None, "other_tags": others}}


def josm(kind, number, tags):
    return {"properties": tags}


def spreadsheet(kind, number, tags):
    return {"id": number, "properties": {k: float(v) if v.isdigit() else v for k, v in tags.items()}}


def exported(plan, exporter=overpass_turbo):
    root = ElementTree.fromstring(plan.xml())
    at = {node.get("id"): [float(node.get("lon")), float(node.get("lat"))] for node in root.iter("node")}
    features = []
    for item in filter(tags_of, root):
        line = [at[nd.get("ref")] for nd in item.iter("nd")]
        if not line:
            geometry = {"type": "Point", "coordinates": at[item.get("id")]}
        elif line[0] == line[-1]:
            geometry = {"type": "Polygon", "coordinates": [line]}
        else:
            geometry = {"type": "LineString", "coordinates": line}
        described = exporter(item.tag, int(item.get("id")), tags_of(item))
        features.append({"type": "Feature", "geometry": geometry, **described})
    return features


def collection(features, encoding="utf-8"):
    return json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False).encode(
        encoding
    )


def room_ids():
    return dict(Space.objects.filter(type="room").values_list("room_number", "space_id"))


@pytest.mark.parametrize("exporter", [overpass_turbo, nested_tags, osmium_export, ogr2ogr])
def test_an_export_with_ids_gives_the_spaces_that_the_osm_file_gave(load_map, try_map, route, exporter):
    load_map(wing())
    again = imported(try_map(collection(exported(wing(), exporter)), name="export.json"))
    assert again.tables["spaces"].unchanged == again.tables["spaces"].rows == 5
    assert route("101", "102").distance_m == 19


@pytest.mark.parametrize("exporter", [josm, spreadsheet])
def test_without_ids_a_room_keeps_its_id_when_redrawn_and_reordered(try_map, route, exporter):
    imported(try_map(collection(exported(wing(), exporter))))
    before = room_ids()
    assert sorted(before) == ["101", "102", "103"]

    moved = wing()
    moved.latitude += 0.00001
    imported(try_map(collection(exported(moved, exporter)[::-1])))
    assert room_ids() == before
    assert Space.objects.filter(type="room").count() == 3
    assert route("101", "102").distance_m == 19


def test_two_buildings_without_ids_keep_their_namesake_rooms_apart(try_map):
    other = wing(name="文科楼")
    other.latitude += 0.001
    for plan in (wing(), other):
        imported(try_map(collection(exported(plan, josm))))
    assert Space.objects.filter(room_number="101").count() == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_windows_encodings_are_read(try_map, encoding):
    imported(try_map(collection(exported(wing()), encoding)))
    assert Space.objects.get(type="building").name == "理科楼"


def test_lines_meet_where_they_share_a_position(try_map, route):
    plan = wing(levels=(0, 1))
    plan.way([(28, 1), (34, 1)], highway="footway", level=0)
    plan.way([(34, 1), (34, 2)], highway="steps", level="0;1", incline="up")
    plan.way([(34, 2), (28, 2)], highway="footway", level=1)
    imported(try_map(collection(exported(plan, josm))))
    assert route("101", "201").reachable
    assert not route("101", "201", accessible=True).reachable


def test_doors_above_one_another_each_serve_their_floor(try_map, route):
    imported(try_map(collection(exported(wing(levels=(0, 1)), josm))))
    assert route("101", "102").distance_m == route("201", "202").distance_m == 19


def test_a_hole_in_a_hall_is_walked_around(try_map, route):
    plan = wing()
    plan.way(box(6, 0.9, 14, 2.9), note="hole")
    features = exported(plan)
    hall = next(feature for feature in features if feature["properties"].get("indoor") == "corridor")
    hall["geometry"]["coordinates"] += features.pop()["geometry"]["coordinates"]
    imported(try_map(collection(features)))
    assert route("101", "102").distance_m > 19


def test_broken_features_are_repaired_or_skipped_with_a_line_each(try_map):
    plan = wing()
    plan.way([(0, 0), (10, -6), (10, 0), (0, -6), (0, 0)], indoor="room", level=0, ref="104")
    broken = [
        {
            "id": "way/900",
            "properties": {"indoor": "room"},
            "geometry": {"type": "Polygon", "coordinates": [[1]]},
        },
        {"properties": None, "geometry": None},
    ]
    report = imported(try_map(collection([*exported(plan), *broken])))
    lines = [warning.message for warning in report.warnings]
    assert any("104" in line and "已修复" in line for line in lines)
    assert any("way/900" in line and "已跳过" in line for line in lines)
    assert sorted(room_ids()) == ["101", "102", "103", "104"]


def test_a_dash_for_a_name_does_not_refuse_the_map(try_map):
    plan = wing()
    plan.room("-", 0, -4, 4, 0, name="-")
    imported(try_map(collection(exported(plan))))
    assert Space.objects.filter(name="未命名房间").count() == 1


def test_a_machine_outside_a_rooms_wall_is_not_reached_through_the_wall(try_map):
    plan = wing()
    plan.node(5, 9.3, amenity="atm", level=0)
    imported(try_map(collection(exported(plan))))
    assert not Space.objects.filter(category="atm").exists()


def drawn_in(points):
    geometry = {"type": "Polygon", "coordinates": [points]}
    return collection(
        [{"type": "Feature", "properties": {"indoor": "room", "ref": "1"}, "geometry": geometry}]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (collection(exported(wing()))[:-100], "不完整"),
        (b"// exported today\n" + collection([]), "第 1 行第 1 个字符"),
        (b"```json\n" + collection([]) + b"\n```", "第 1 行第 1 个字符"),
        (b'{"rooms": [101, 102]}', "不是 GeoJSON"),
        (b'[{"building": "A"}]', "不是 GeoJSON"),
        (b"[" * 100_000, "已损坏"),
        (collection([]), "没有可导入的内容"),
        (collection([{"feature_type": "unit", "geometry": None}]), "IMDF"),
        (drawn_in(box(13514000, 3670000, 13514010, 3670010)), "不是经纬度"),
        (drawn_in(box(0, 0, 10, 6)), "不是经纬度"),
        (drawn_in(box(31.3, 121.4, 31.3001, 121.4001)), "经度在前"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(try_map, content, cause):
    (fault,) = try_map(content, name="map.geojson").faults
    assert cause in fault.message
    assert not Space.objects.exists()
    assert not Poi.objects.exists()
