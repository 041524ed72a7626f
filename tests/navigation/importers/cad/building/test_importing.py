import json
from io import StringIO

import pytest
import shapely
from django.core.management import CommandError, call_command

from navigation.importers.cad.building import floors
from navigation.importers.cad.building.parts import parts_of
from navigation.importers.cad.building.placing.pose import Pose
from navigation.importers.cad.drawing import FloorDrawing
from navigation.importers.cad.floor_plan import FloorPlan, Room
from navigation.importers.features import Label, Use
from navigation.models import LayoutPart, MapSource, Path, Placement, Poi
from navigation.origin import campus_origin
from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR, actor_for
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from spaces.tables.files.sources import SourceFile
from spaces.tables.report import HiddenRoom, Report
from spaces.uploads import running, starting
from tests.navigation.importers.cad.building.conftest import dxf_of, said
from tests.navigation.importers.cad.drawings import Floor, saved
from tests.navigation.importers.cad.recognition.test_spaces import with_gallery
from tests.spaces.admin.test_import_pages import press, upload
from tests.spaces.tables.test_limits import zipped

NAMED = Floor(names={"101": "办公室", "102": "配电间", "103": "计算机机房", "104": "报告厅"})
UNTITLED = Floor(2, title="")


def room(number):
    return Space.objects.get(room_number=number)


def floor_names():
    return sorted(Space.objects.filter(type="floor").values_list("name", flat=True))


def test_a_building_has_routes_by_itself_and_gives_the_campus_no_origin(load_floors, route):
    load_floors(Floor(1), Floor(2))
    assert route("理科楼 入口", "206").reachable
    assert route("101", "205", accessible=True).vertical_mode == "elevator"
    assert campus_origin() is None and not MapSource.objects.exists()
    assert [str(door.parent) for door in Space.objects.filter(type="entrance")] == ["理科楼 1F"]


def test_a_door_to_the_open_air_upstairs_is_no_entrance(load_floors):
    load_floors(Floor(2, entrance=True))
    assert not Space.objects.filter(type="entrance").exists()


@pytest.mark.parametrize(("floor", "is_way"), [("1F", True), ("2F", False), ("B1", False)])
def test_a_gallerys_open_side_is_walked_to_on_the_ground_floor_only(load_floors, monkeypatch, floor, is_way):
    sheet = FloorDrawing(with_gallery().write("外廊", 12, 2).drawing())
    monkeypatch.setattr(floors, "read_floors", lambda *given: [sheet])
    assert ("请核对的通道" in said(load_floors(Floor(), floor=floor))) == is_way
    assert Path.objects.exclude(inferred="").exists() == is_way
    assert not Space.objects.filter(type="room", map_poi_id="").exists()


def test_offices_and_plant_rooms_start_private(load_floors):
    report = load_floors(NAMED)
    assert {it.room_number for it in Space.objects.filter(audience="private")} == {"101", "102"}
    assert "2 间办公室、机房和库房先设为不公开" in said(report) and "101 办公室" in said(report)


def test_plant_rooms_are_known_by_architects_short_names_too():
    names = {"强电": True, "丙类储藏": True, "ELEC.": True, "电气实验室": False, "办公自动化教室": False}
    rooms = [Room(shapely.box(0, 0, 3, 3), Use.ROOM, Label(name)) for name in names]
    assert {part.label.name: part.is_private for part in parts_of(FloorPlan(rooms), 0, Pose())} == names


def test_no_door_is_made_up_in_a_drawn_wall(load_floors, route):
    report = load_floors(Floor(doorless=("103",)))
    assert room("103").outline and not room("103").map_poi_id
    assert "走不到楼梯、电梯或楼门的房间（1 个），请在地图编辑里补上门：103" in said(report)


@pytest.mark.parametrize("order", ["list first", "drawing first", "together"])
def test_a_room_list_and_a_drawing_make_no_twins(load_floors, load_tables, route, order):
    rooms = (
        "校区,楼栋,楼层,房间号,名称,开放范围\n本部,理科楼,,101,值班室,public\n本部,理科楼,1F,105,,teacher\n"
    )
    if order == "together":
        load_floors(NAMED, SourceFile("spaces.csv", rooms.encode()))
    else:
        steps = [lambda: load_tables(spaces=rooms), lambda: load_floors(NAMED)]
        first, second = steps if order == "list first" else steps[::-1]
        first()
        space_id = room("101").space_id
        second()
        assert room("101").space_id == space_id
    assert Space.objects.filter(type="room").count() == 6
    assert (room("101").name, room("101").audience_id, room("105").audience_id) == (
        "值班室",
        "public",
        "teacher",
    )
    assert str(Space.objects.get(type="building").parent) == "本部"
    assert route("101", "105").reachable
    assert not load_floors(NAMED).changes


def test_a_listed_room_without_a_number_is_bound_by_its_name(load_floors, load_tables):
    load_tables(spaces="building,floor,room_number,name\n理科楼,1F,,报告厅\n理科楼,1F,199,")
    hall = Space.objects.get(name="报告厅").space_id
    assert "图上没有找到的房间（1 个）：199" in said(load_floors(NAMED))
    assert room("104").space_id == hall


@pytest.mark.parametrize(
    ("drawings", "options", "message"),
    [
        ([Floor()], {"building": ""}, "--building"),
        ([UNTITLED], {}, "看不出这是第几层"),
        ([UNTITLED], {"floor": "顶上"}, "“顶上”无法识别为楼层"),
        ([Floor(), NAMED], {}, "是同一层"),
        ([Floor(1), Floor(2)], {"floor": "5F"}, "图纸里没有 5F"),
        ([Floor(), SourceFile("2F.dwg", bytes(range(256)))], {}, "2F.dwg："),
    ],
)
def test_what_is_unknown_is_said_and_nothing_changes(try_floors, drawings, options, message):
    report = try_floors(*drawings, **options)
    assert message in "\n".join(map(str, report.faults))
    assert not Space.objects.exists()


@pytest.mark.parametrize(
    ("drawings", "expected"),
    [
        ([UNTITLED], ["2F"]),
        ([Floor(1)], ["2F"]),
        ([Floor(1), UNTITLED], ["1F", "2F"]),
        ([Floor(1), Floor(2)], ["2F"]),
    ],
)
def test_the_floor_that_staff_give(load_floors, drawings, expected):
    load_floors(*drawings, floor="二楼")
    assert floor_names() == expected


def test_a_zip_and_a_sheet_of_several_floors(load_floors, route):
    sheet = Floor(2).document()
    Floor(3, offset=(80, 0)).draw(sheet)
    load_floors(SourceFile("plans.zip", zipped({"a.dxf": dxf_of(Floor(1)), "b.dxf": saved(sheet)})))
    assert floor_names() == ["1F", "2F", "3F"] and route("101", "306").reachable


def test_a_pdf_among_tables_is_passed_over(load_floors):
    rooms = SourceFile("spaces.csv", "楼栋,房间号\n文科楼,101".encode())
    assert "已跳过 说明.pdf" in said(load_floors(rooms, SourceFile("说明.pdf", b"%PDF-1.4"), building=""))


def test_the_whole_import_can_be_undone(load_floors):
    revert(load_floors(Floor(1), Floor(2)).change_set, COMMAND_LINE)
    assert not any(model.objects.exists() for model in (Space, Poi, Path, LayoutPart, Placement))


def test_the_command(db, read_here, tmp_path):
    (tmp_path / "plan.dxf").write_bytes(dxf_of(UNTITLED))
    arguments = ["import_campus", str(tmp_path), "--building", "理科楼", "--campus", "北校区", "--json"]
    with pytest.raises(CommandError):
        call_command(*arguments, stdout=StringIO())
    call_command(*arguments, "--floor", "2F", "--dry-run", stdout=(out := StringIO()))
    assert json.loads(out.getvalue())["public_rooms"] == 6 and not Space.objects.exists()
    call_command(*arguments, "--floor", "2F", stdout=StringIO())
    assert str(room("201").parent.parent.parent) == "北校区"


def test_an_upload_is_read_once_for_its_preview_and_its_import(
    staff, read_here, monkeypatch, settings, tmp_path
):
    settings.ZHILU_HOME, read, names = tmp_path, floors.read_floors, []
    monkeypatch.setattr(starting, "run_in_thread", running.run_job)
    monkeypatch.setattr(floors, "read_floors", lambda *given: names.append(given[1]) or read(*given))
    client = staff()
    preview = upload(client, dxf_of(UNTITLED), "plan.dxf", building="理科楼", floor="2F")
    assert "读到：房间 6 处" in preview.text and not Space.objects.exists()
    assert "导入完成" in press(client, preview, "confirm").text
    assert floor_names() == ["2F"] and names == ["plan.dxf"]


def test_an_editor_imports_their_own_building_only(try_floors, load_tables, staff, route):
    load_tables(spaces="building,room_number\n理科楼,101\n文科楼,101")
    editor, edits = actor_for(staff(EDITOR, ["理科楼"]).user), ChangeSet.objects.count()
    refusals = [said(try_floors(Floor(2), building=name, actor=editor)) for name in ("文科楼", "没有楼")]
    assert "没有权限" in refusals[0] and refusals[0].replace("文科楼", "没有楼") == refusals[1]
    assert "没有权限导入图纸" in said(try_floors(Floor(2), actor=actor_for(staff(DESK_KEEPER).user)))
    assert ChangeSet.objects.count() == edits
    assert try_floors(Floor(2), Floor(3), actor=editor).applied and route("201", "301").reachable


def test_the_report_counts_hidden_rooms_of_one_name():
    report = Report(
        hidden=[HiddenRoom("理科楼 强电", "不开放")] * 3 + [HiddenRoom("理科楼 101 库房", "不开放")]
    )
    assert "  不开放：理科楼 强电（3 间）、理科楼 101 库房" in report.summary()
