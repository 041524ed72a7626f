"""A newer edition of a map updates what is the map's, and leaves what staff did."""

import json

import pytest
from django.core.management import CommandError, call_command

from navigation.models import Path, Poi
from spaces.models import Space
from spaces.tables import importing
from spaces.tables.files.sources import FileFormat, Sheet, SourceFile


@pytest.fixture
def import_map(db, monkeypatch):
    """A map of one room, in a format that is just its rows."""

    def read(file, options, report):
        tables = json.loads(file.content).items()
        return [
            Sheet(file.name, [line.split(",") for line in lines], table, map_source="m")
            for table, lines in tables
        ]

    monkeypatch.setattr(importing, "FORMATS", [FileFormat("rows", lambda head: head.startswith(b"{"), read)])

    def run(name="研讨室", x=3, inferred="推断的门", alias="Seminar"):
        tables = {
            "spaces": [
                "space_id,building,floor,room_number,name,aliases,map_poi_id,source",
                f"r,甲楼,1F,101,{name},{alias},in,m",
            ],
            "pois": ["poi_id,building,floor,x,y,source", f"in,甲楼,1F,{x},0,m", "out,甲楼,1F,0,0,m"],
            "paths": ["from_poi,to_poi,inferred,source", f"out,in,{inferred},m"],
        }
        report = importing.import_files([SourceFile("map", json.dumps(tables).encode())])
        assert not report.faults
        return report

    return run


def room():
    return Space.objects.get(room_number="101")


def test_what_nobody_touched_follows_the_map(import_map):
    import_map()
    import_map(name="琴房", x=4, inferred="")
    assert (room().name, Poi.objects.get(poi_id="in").x, Path.objects.get().inferred) == ("琴房", 4, "")


def test_staffs_values_stand_and_the_rest_follows(import_map, load_tables):
    import_map()
    load_tables(spaces="building,room_number,name,aliases,audience\n甲楼,101,教师休息室,歇脚处,teacher")

    report = import_map(name="琴房", x=4, alias="Music")

    assert (room().space_id, room().name, room().audience_id) == ("r", "教师休息室", "teacher")
    assert (room().aliases, Poi.objects.get(poi_id="in").x) == (["Seminar", "歇脚处", "Music"], 4)
    assert any("保留了人工修改" in note and "教师休息室" in note for note in report.notes)


def test_a_value_that_staff_put_back_is_the_maps_again(import_map, load_tables):
    import_map()
    for name in ("画室", "研讨室"):
        load_tables(spaces=f"building,room_number,name\n甲楼,101,{name}")
    import_map(name="琴房")
    assert room().name == "琴房"


def test_a_room_from_a_list_keeps_its_id_and_name_and_gains_its_floor_and_poi(import_map, load_tables):
    load_tables(spaces="space_id,building,room_number,name\nmine,甲楼,101,阅览室")
    import_map()
    assert (room().space_id, room().name, room().parent.name, room().map_poi_id) == (
        "mine",
        "阅览室",
        "1F",
        "in",
    )


def test_an_inferred_path_is_listed_until_it_is_confirmed_and_stays_confirmed(import_map, staff):
    import_map()
    client, listed = staff(), "/admin/navigation/path/?unconfirmed=1"
    assert listed in client.get("/admin/").text
    assert "推断的门" in client.get(listed).text

    client.post(listed, {"action": "confirm_inferred", "_selected_action": Path.objects.get().pk})
    import_map()

    assert Path.objects.get().inferred == ""
    assert listed not in client.get("/admin/").text


def test_a_path_that_staff_deleted_does_not_come_back(import_map):
    import_map()
    Path.objects.get().delete()
    assert import_map().changes == []


@pytest.mark.parametrize("bbox", ["1,2,3", "31.3,121.3,31.4,121.4", "2,2,1,3", "a,b,c,d", "nan,0,1,1"])
def test_a_bad_bbox_is_refused(bbox):
    with pytest.raises(CommandError, match="西,南,东,北"):
        call_command("import_campus", "map.osm", "--bbox", bbox)
