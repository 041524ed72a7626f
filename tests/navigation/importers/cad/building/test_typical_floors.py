"""One plan that serves several floors."""

import pytest
import shapely

from navigation.importers.cad.building.typical_floors import recognise_floor
from spaces.access.staff import COMMAND_LINE, EDITOR, actor_for
from spaces.history.reverting import revert
from spaces.models import Space
from spaces.tables.files.sources import SourceFile
from tests.navigation.importers.cad.building.conftest import said
from tests.navigation.importers.cad.drawings import Floor
from tests.navigation.importers.cad.files.opening import floors_of

TYPICAL = Floor(3, rooms=4, title="三~四层平面图", names={"301": "办公室"})
ROOMS = SourceFile(
    "spaces.csv",
    "楼栋,楼层,房间号,名称,开放范围\n理科楼,4F,401,值班室,public\n理科楼,,402,,\n理科楼,5F,403,,".encode(),
)


def room(number):
    return Space.objects.get(room_number=number)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("307 琴房", [("", "207"), ("307", ""), ("", "407")]),
        ("2-01\n琴房", [("2-01", ""), ("", "3-01"), ("", "4-01")]),
        ("E1-F3-01 琴房", [("", "E1-F2-01"), ("E1-F3-01", ""), ("", "E1-F4-01")]),
        ("2-3-01 琴房", [("", "2-2-01"), ("2-3-01", ""), ("", "2-4-01")]),
        ("3-201 琴房", [("3-201", ""), ("", "3-301"), ("", "3-401")]),
        ("琴房\n207\n307\n407", [("207", ""), ("307", ""), ("407", "")]),
        ("A07 琴房", [("A07", "")] * 3),
    ],
)
def test_a_number_is_written_for_one_floor_and_only_expected_on_the_others(written, expected):
    document = Floor(2, rooms=2, title="二~四层平面图", unlabelled=("201", "202")).document()
    label = {"layer": "A-AREA-IDEN", "char_height": 300, "insert": (5500, 6500)}
    document.modelspace().add_mtext(written, dxfattribs=label)
    rooms = [room for sheet in floors_of(document) for room in recognise_floor(sheet, {}).rooms]
    assert [(it.label.number, it.expected_number) for it in rooms if it.label.name == "琴房"] == expected


@pytest.mark.parametrize("steps", [(ROOMS, TYPICAL), (TYPICAL, ROOMS)])
def test_the_room_list_gives_the_other_floors_their_numbers(load_floors, route, steps):
    load_floors(steps[0])
    before = list(Space.objects.order_by("space_id").values_list("space_id", "room_number", "outline"))
    report = load_floors(steps[1])
    assert "对上了房间表里的房间，请核对：401、402\n" in said(report) + "\n"
    assert shapely.from_wkt(room("401").outline).equals(shapely.from_wkt(room("301").outline))
    assert (room("401").name, room("401").audience_id) == ("值班室", "public")
    assert room("402").parent.name == "4F" and route("302", "402").reachable and not room("403").outline
    assert Space.objects.filter(type="room", parent__name="4F").count() == 4

    again = load_floors(TYPICAL)
    assert "如果它们是 403、404，" in said(again) and not again.changes and not load_floors(ROOMS).changes
    revert(report.change_set, COMMAND_LINE)
    assert (
        list(Space.objects.order_by("space_id").values_list("space_id", "room_number", "outline")) == before
    )


def test_a_number_that_staff_gave_stands_when_a_buildings_editor_brings_the_list(load_floors, staff):
    load_floors(TYPICAL)
    numbered = Space.objects.get(parent__name="4F", outline=room("303").outline)
    numbered.room_number = "402"
    numbered.save()
    load_floors(ROOMS, actor=actor_for(staff(EDITOR, ["理科楼"]).user))
    load_floors(TYPICAL)
    assert room("402").outline == room("303").outline and room("401").outline
