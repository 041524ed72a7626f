"""A newer drawing of a stored floor."""

from dataclasses import replace

import shapely

from navigation.models import Closure, LayoutPart, Path, Poi
from spaces.models import Space
from spaces.tables.files.sources import SourceFile
from tests.navigation.importers.cad.building.conftest import said
from tests.navigation.importers.cad.drawings import Floor, saved


def room(number):
    return Space.objects.get(room_number=number)


def ids():
    return {it.room_number: (it.space_id, it.map_poi_id) for it in Space.objects.filter(type="room")}


def upstairs():
    on_floor = {"location__name": "2F"}
    querysets = (
        Space.objects.filter(parent__name="2F"),
        Poi.objects.filter(**on_floor),
        LayoutPart.objects.filter(**on_floor),
        Path.objects.filter(to_poi__location__name="2F"),
    )
    return [[(it.pk, it.recorded_values()) for it in queryset.order_by("pk")] for queryset in querysets]


def test_the_same_drawing_changes_no_room_or_path_wherever_its_origin_is(load_floors):
    load_floors(Floor(1), Floor(2))
    assert not load_floors(Floor(1), Floor(2)).changes
    changes = load_floors(Floor(1, offset=(1000.25, 31))).changes
    assert {change.label for change in changes} <= {"理科楼 1F"}


def test_ids_and_staffs_edits_stay_and_other_floors_are_untouched(load_floors, route):
    old = Floor(1, names={"102": "办公室"})
    load_floors(old, Floor(2))
    before, other_floor = ids(), upstairs()
    office, renamed = room("102"), room("103")
    office.audience_id, renamed.name, renamed.room_number = "public", "思源厅", "103A"
    office.save()
    renamed.save()
    Closure(from_poi=Poi.objects.get(poi_id=room("104").map_poi_id)).save()

    load_floors(replace(old, rooms=8, names={"101": "库房", "102": "办公室", "103": "教室"}, offset=(50, 50)))
    before["103A"] = before.pop("103")
    assert ids().items() >= before.items() and ids().keys() - before.keys() == {"107", "108"}
    assert (room("101").audience_id, room("102").audience_id, room("103A").name) == (
        "private",
        "public",
        "思源厅",
    )
    assert route("108", "201").reachable and not route("108", "104").reachable
    assert upstairs() == other_floor


def test_a_door_that_is_cut_or_walled_up_changes_the_wall(load_floors, route):
    def walls():
        return shapely.union_all(
            [shapely.from_wkt(it.shape) for it in LayoutPart.objects.filter(kind="wall")]
        )

    load_floors(Floor(doorless=("103",)))
    shut = walls()
    load_floors(Floor())
    assert route("101", "103").reachable and not walls().equals(shut)
    load_floors(Floor(doorless=("103",)))
    assert walls().equals(shut) and not room("103").map_poi_id


def test_a_list_with_its_own_ids_takes_over_the_rooms_and_they_follow_the_next_drawing(
    load_floors, load_tables
):
    load_floors(Floor(doorless=("103",)))
    drawn_id = room("103").space_id
    rooms = "space_id,building,floor,room_number,name\nr3,理科楼,1F,103,思源厅\nr6,理科楼,1F,106,"
    load_tables(spaces=rooms)
    assert (room("103").space_id, room("103").former_ids, room("103").name) == ("r3", [drawn_id], "思源厅")
    assert room("106").map_poi_id and not load_tables(spaces=rooms).changes
    load_floors(Floor(rooms=5))
    assert room("103").map_poi_id and room("103").name == "思源厅" and not room("106").outline


def test_a_room_that_is_gone_leaves_the_plan_and_comes_back_as_itself(load_floors, route):
    load_floors(Floor(rooms=6, unlabelled=("105",)))
    space_id = room("106").space_id
    assert "新图纸里没有这些房间了，它们仍能查到，但没有路线：理科楼 106" in said(load_floors(Floor(rooms=4)))
    assert (room("106").outline, room("106").map_poi_id) == ("", "")
    assert not Space.objects.filter(name="未命名房间").exists()
    assert not Poi.objects.filter(paths_in=None, paths_out=None).exists()
    load_floors(Floor(rooms=6))
    assert room("106").space_id == space_id and route("101", "106").reachable


def test_a_room_that_gets_its_number_keeps_its_id(load_floors):
    load_floors(Floor(unlabelled=("105",)))
    space_id = Space.objects.get(name="未命名房间").space_id
    load_floors(Floor())
    assert (room("105").space_id, room("105").name) == (space_id, "")


def test_what_staff_removed_stays_removed(load_floors, route):
    load_floors(Floor())
    room("106").delete()
    Path.objects.get(pk=Poi.objects.get(poi_id=room("105").map_poi_id).paths_in.get().pk).delete()
    load_floors(Floor())
    assert "106" not in ids() and not route("101", "105").reachable


def test_a_room_that_is_gone_is_named_with_its_number(load_floors):
    load_floors(Floor(names={"106": "教室"}))
    assert "没有路线：理科楼 106 教室" in said(load_floors(Floor(rooms=5)))


def test_a_later_room_list_hides_its_offices_unless_staff_have_opened_them(load_floors):
    floor = Floor(names={"102": "教室"})
    load_floors(floor)
    opened = room("103")
    opened.audience_id = "public"
    opened.save()
    rows = "楼栋,楼层,房间号,名称\n理科楼,1F,101,报告厅\n理科楼,1F,102,院长办公室\n理科楼,1F,103,教务办公室\n"
    for file in (SourceFile("rooms.csv", rows.encode()), floor):
        load_floors(file)
        assert [room(n).audience_id for n in ("101", "102", "103")] == [None, "private", "public"]


def test_stairs_among_numbers_without_rooms_do_not_replace_a_floor(load_floors, try_floors):
    load_floors(Floor())
    before, document = ids(), Floor().document()
    for line in document.modelspace().query('*[layer=="A-WALL"]'):
        if max(line.dxf.start.x, line.dxf.end.x) > 3200:
            line.destroy()
    report = try_floors(SourceFile("plan.dxf", saved(document)))
    assert "没有识别出房间或走廊" in str(report.faults[0]) and ids() == before
