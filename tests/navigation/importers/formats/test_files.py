import gzip
import io
import zipfile
from itertools import count

import osmium
import pytest

from navigation.models import MapSource, Path, Poi
from spaces.models import Space
from tests.conftest import imported
from tests.navigation.importers.plans import Plan, box, wing


def numbers():
    return sorted(Space.objects.filter(type="room").values_list("room_number", flat=True))


def as_pbf(plan, tmp_path):
    with osmium.SimpleWriter(tmp_path / "map.osm.pbf") as writer:
        for item in osmium.FileProcessor(osmium.io.FileBuffer(plan.xml(), "osm")):
            writer.add(item)
    return (tmp_path / "map.osm.pbf").read_bytes()


def test_the_same_map_as_pbf_under_another_name_changes_nothing(load_map, try_map, tmp_path):
    load_map(wing())
    again = imported(try_map(as_pbf(wing(), tmp_path), name="download"))
    assert {name: tally.rows - tally.unchanged for name, tally in again.tables.items()} == dict.fromkeys(
        ("spaces", "pois", "paths", "maps"), 0
    )
    assert "OpenStreetMap" in MapSource.objects.get().credit


@pytest.mark.parametrize("declared", ["", " encoding='UTF-8'", " encoding='{}'"])
@pytest.mark.parametrize("encoding", ["utf-16", "gbk", "utf-8-sig"])
def test_xml_is_read_in_the_encoding_that_an_editor_saved_it_in(try_map, encoding, declared):
    text = wing().xml().decode().replace("?>", f"{declared.format(encoding)}?>", 1)
    imported(try_map(text.encode(encoding)))
    assert Space.objects.get(type="building").name == "理科楼"


def test_entities_are_refused_in_any_encoding(try_map):
    (fault,) = try_map("<!DOCTYPE osm [<!ENTITY a 'b'>]><osm version='0.6'>&a;</osm>".encode("utf-16")).faults
    assert "实体" in fault.message


def test_a_newer_map_drops_the_door_that_is_gone_and_keeps_what_staff_set(load_map, route):
    older = wing()
    older.door(10, 6)
    load_map(older)
    assert route("101", "102").distance_m == 10
    Space.objects.filter(room_number="103").update(audience="teacher")

    load_map(wing())
    assert route("101", "102").distance_m == 19
    assert Space.objects.get(room_number="103").audience_id == "teacher"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (wing().xml()[:-200], "不完整"),
        (b"<?xml version='1.0'?><!DOCTYPE osm [<!ENTITY a 'b'>]><osm version='0.6'>&a;</osm>", "实体"),
        (b"<osm version='0.6'/>", "没有可导入的内容"),
        (b"<osm version='0.6'><node id='1' lat='31' lon='121'/></osm>", "没有可导入的内容"),
        (b"<osm version='0.6'><node id='1' lat='north' lon='121'/></osm>", "已损坏"),
        (b"<osm version='0.6'><node id='one' lat='31' lon='121'/></osm>", "已损坏"),
        (wing().xml().replace(b"</osm>", b"<remark> runtime error: timed out </remark></osm>"), "Overpass"),
    ],
    ids=["truncated", "entities", "empty", "no building", "bad position", "bad id", "query cut short"],
)
def test_a_bad_file_is_refused_with_its_cause(try_map, content, cause):
    (fault,) = try_map(content).faults
    assert fault.file == "map.osm"
    assert cause in fault.message
    assert not Space.objects.exists()


def test_a_compressed_map_is_told_to_be_unpacked(try_map):
    (fault,) = try_map(gzip.compress(wing().xml()), name="map.osm.gz").faults
    assert "先解压" in fault.message


@pytest.mark.parametrize("name", ["../map.osm", "/map.osm", "a\\..\\..\\map.osm"])
def test_a_zip_that_leads_out_of_its_folder_is_refused(try_map, name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, wing().xml())
    (fault,) = try_map(content.getvalue(), name="map.zip").faults
    assert "压缩包以外" in fault.message
    assert not Space.objects.exists()


def test_a_truncated_pbf_is_refused(try_map, tmp_path):
    (fault,) = try_map(as_pbf(wing(), tmp_path)[:-30]).faults
    assert "不完整" in fault.message


def test_broken_outlines_are_repaired_or_skipped_with_a_warning_each(load_map):
    plan = wing()
    plan.way([(0, -6), (6, 0), (6, -6), (0, 0), (0, -6)], indoor="room", level=0, ref="bow tie")
    plan.way(box(10, -6, 16, 0)[:-1], indoor="room", level=0, ref="open")
    plan.way([(20, -1), (25, -1), (20, -1)], indoor="room", level=0, ref="flat")
    plan.room("roof", 20, -6, 26, -2, level="roof")
    warnings = [warning.message for warning in load_map(plan).warnings]
    assert numbers() == ["101", "102", "103", "bow tie", "open"]
    assert ["已修复" in warning for warning in warnings] == [True, True, False, False]


def test_what_josm_marks_as_deleted_is_left_out(try_map):
    plan = wing()
    gone = plan.room("104", 0, -6, 6, 0)
    imported(
        try_map(
            plan.xml().replace(f"<way id='{gone}'".encode(), f"<way id='{gone}' action='delete'".encode())
        )
    )
    assert numbers() == ["101", "102", "103"]


def test_two_maps_that_were_never_uploaded_stay_apart_and_share_the_origin(load_map):
    load_map(wing(Plan(ids=count(-1, -1))))
    pois, paths = Poi.objects.count(), Path.objects.count()
    load_map(wing(Plan(latitude=31.301, ids=count(-1, -1)), name="文科楼"))
    assert (Poi.objects.count(), Path.objects.count()) == (2 * pois, 2 * paths)
    south, north = (
        Poi.objects.get(poi_id=room.map_poi_id)
        for room in Space.objects.filter(room_number="101").order_by("pk")
    )
    assert (north.x - south.x, north.y - south.y) == pytest.approx((0, 110.9), abs=0.1)


def test_distances_stay_true_far_from_the_origin(load_map, route):
    load_map(wing())
    load_map(wing(Plan(latitude=60, longitude=10, ids=count(1000)), levels=(1,), name="Nord"))
    assert route("201", "203").distance_m == route("101", "103").distance_m == 29


def test_the_report_says_what_cannot_be_reached(load_map):
    plan = wing()
    plan.room("104", 0, 9, 6, 15)
    notes = "\n".join(load_map(plan).notes)
    assert "4 个房间中有 3 个可以互相到达" in notes
    assert "没有门的房间（1 个）：104" in notes
    assert Space.objects.get(room_number="104").map_poi_id == ""


def test_a_pbf_that_unpacks_past_the_limit_is_refused(try_map, tmp_path, monkeypatch):
    monkeypatch.setattr("navigation.importers.osm.objects.MAX_OBJECTS", 5)
    [fault] = try_map(as_pbf(wing(), tmp_path)).faults
    assert "不能超过 5 个" in str(fault)
    assert not Space.objects.exists()
