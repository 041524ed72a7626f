from dataclasses import replace
from io import StringIO

import pytest
import shapely
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.urls import reverse

from navigation.editor.buildings import outline_space
from navigation.geometry.plan_data.outdoors import read_overview
from navigation.importers.cad.building.placing.fitting import fit
from navigation.importers.cad.building.placing.pose import Pose
from navigation.importers.cad.building.placing.settling import place_by_two_points
from navigation.models import Closure, Path, Placement, Poi
from spaces.access.staff import COMMAND_LINE, EDITOR, actor_for
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from spaces.restructuring.merging import merge_spaces
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_paths
from tests.conftest import imported
from tests.navigation.importers.cad.building.conftest import said
from tests.navigation.importers.cad.drawings import Floor
from tests.navigation.importers.plans import Plan, box

GROUND, UPSTAIRS = Floor(1), Floor(2)
BUILT = Floor(1, rotation=125, offset=(40, 30))
"""Where the building really stands, in the map's metres."""


def campus(name="理科楼", outline=None):
    """A ring road round the building, and a library beside it."""
    plan = Plan()
    if name:
        plan.way(list((outline or BUILT.outline()).exterior.coords), building="yes", name=name)
    plan.way(box(0, 10, 70, 70), highway="footway")
    plan.way(box(80, 20, 100, 40), building="yes", name="图书馆")
    return plan


def building(name="理科楼"):
    return Space.objects.get(type="building", name=name)


def on_campus(shape):
    """From the map's metres to the campus plan's, whose origin is the map's middle."""
    west, south, _, _ = shapely.from_wkt(building("图书馆").outline).bounds
    return Pose(0, complex(west - 80, south - 20)).shape(shape)


def metres_off(number="101"):
    stored = shapely.from_wkt(Space.objects.get(room_number=number).outline)
    return stored.centroid.distance(on_campus(BUILT.room(f"1{number[1:]}")).centroid)


def through_walls():
    """By the drawing's own walls, and not by what was recognised."""
    walls, ends = (
        on_campus(BUILT.walls()).buffer(-0.06),
        ("from_poi__x", "from_poi__y", "to_poi__x", "to_poi__y"),
    )
    steps = Path.objects.filter(kind="walk", source__startswith="cad-").exclude(from_poi__location__level=1)
    return [
        step
        for step in steps.values_list(*ends)
        if walls.intersects(shapely.LineString([step[:2], step[2:]]))
    ]


def corners():
    """Two corners of room 101 and 106 as they are stored, and where they belong."""
    rooms = {number: Space.objects.get(room_number=number) for number in ("101", "106")}
    points = [shapely.from_wkt(room.outline).centroid.coords[0] for room in rooms.values()]
    return points, [on_campus(BUILT.room(number)).centroid.coords[0] for number in rooms]


@pytest.mark.parametrize("order", ["map first", "map later", "together", "upstairs, map, ground"])
def test_a_plan_is_fitted_to_its_outline_and_joined_to_the_road(load_floors, load_map, route, order):
    steps = {
        "map first": [campus(), (GROUND, UPSTAIRS)],
        "map later": [(GROUND, UPSTAIRS), campus()],
        "together": [(GROUND, UPSTAIRS, SourceFile("map.osm", campus().xml()))],
        "upstairs, map, ground": [(UPSTAIRS,), campus(), (replace(GROUND, offset=(9, 9)),)],
    }
    for step in steps[order]:
        report = load_map(step) if isinstance(step, Plan) else load_floors(*step)
    assert "1 处接到了道路" in said(report) and not report.warnings
    assert Space.objects.filter(type="building").count() == 2
    assert metres_off("101") < 0.1 and metres_off("206") < 0.1
    assert route("图书馆", "206").reachable
    assert Path.objects.filter(inferred__contains="楼栋与道路", source__startswith="cad-").count() == 1
    assert not through_walls()
    assert not load_map(campus()).changes
    kept = set(Poi.objects.values_list("poi_id", flat=True))
    assert "保留了人工修改" not in said(load_floors(GROUND))
    assert set(Poi.objects.values_list("poi_id", flat=True)) == kept


def test_unplaced_buildings_keep_apart_and_off_the_campus(load_floors, load_map, route, context):
    load_floors(Floor(1))
    load_floors(Floor(1, rooms=2, names={"101": "茶室"}), building="文科楼")
    one, other = (shapely.from_wkt(floor.outline) for floor in Space.objects.filter(type="floor"))
    assert one.distance(other) > 50
    # This map's roads and library lie just where the first building is kept.
    load_map(campus(name=""))
    assert not Path.objects.filter(from_poi__location__level=0, to_poi__location=None).exists()
    assert not Path.objects.filter(to_poi__location__level=0, from_poi__location=None).exists()
    assert not route("106", "茶室").reachable
    plan, _ = read_overview(context())
    assert [it.place.name for it in plan.features if it.position or it.outline] == ["图书馆"]
    assert not any(poi_id.startswith("cad-") for poi_id in plan.pois)


def test_a_map_with_another_name_for_the_building_is_proposed_and_joins_on_merging(
    load_floors, load_map, route
):
    load_floors(GROUND, building="理教")
    assert [(it.listed, it.mapped) for it in load_map(campus("理科教学楼")).likely_pairs] == [
        ("理教", "理科教学楼")
    ]
    merge_spaces(building("理科教学楼"), building("理教"))
    assert metres_off() < 0.1 and route("图书馆", "106").reachable
    assert "保留了人工修改" not in said(load_floors(Floor(1, rooms=8), building="理教"))


@pytest.mark.parametrize(
    ("outline", "doubt", "state"),
    [
        (shapely.box(20, 20, 41, 33), "朝向可能不对", "fitted"),
        (shapely.box(15, 20, 45, 38), "重合", "fitted"),
        (shapely.box(5, 15, 65, 65), "没有放到校园地图上", "unplaced"),
    ],
)
def test_a_doubtful_fit_is_said(load_floors, load_map, outline, doubt, state):
    load_map(campus(outline=outline))
    assert doubt in "\n".join(map(str, load_floors(GROUND).warnings))
    assert Placement.objects.get().state == state
    assert Path.objects.filter(source__startswith="cad-outside").exists() == (state == "fitted")


def test_the_maps_entrance_decides_which_way_a_rectangle_faces():
    plan, outline = shapely.box(0, 0, 40, 12), shapely.box(100, 100, 140, 112)
    guessed, known = fit(plan, outline), fit(plan, outline, doors=[(5, 0)], entrances=[(135, 112)])
    assert guessed.is_ambiguous and guessed.pose.point((5, 0)) == pytest.approx((105, 100), abs=0.1)
    assert not known.is_ambiguous and known.pose.point((5, 0)) == pytest.approx((135, 112), abs=0.1)


def test_two_points_correct_a_fit_and_nothing_later_undoes_that(load_floors, load_map, route):
    load_map(campus(outline=shapely.box(20, 20, 41, 33)))
    load_floors(GROUND)
    way_in = Path.objects.get(source__startswith="cad-outside", inferred__contains="楼栋与道路")
    way_in.hours = "07:00-22:00"
    way_in.save()
    Closure(from_poi=way_in.from_poi, to_poi=way_in.to_poi, reason="施工").save()
    place_by_two_points(building(), *corners())
    moved = Path.objects.get(source__startswith="cad-outside", inferred__contains="楼栋与道路")
    closure = Closure.objects.get()
    assert moved.pk != way_in.pk and moved.hours == "07:00-22:00"
    assert {closure.from_poi, closure.to_poi} == {moved.from_poi, moved.to_poi}
    load_floors(UPSTAIRS)
    load_map(campus(outline=shapely.box(20, 20, 41, 33)))
    assert metres_off("101") < 0.05 and metres_off("201") < 0.05 and not through_walls()


def test_two_points_must_be_as_far_apart_as_their_targets(load_floors):
    load_floors(GROUND)
    for targets, message in (([(0, 0), (0, 50)], "却相距 50.0 米"), ([(0, 0), (0, 1)], "至少要相距")):
        with pytest.raises(ValidationError, match=message):
            place_by_two_points(building(), [(0, 0), (20, 0)], targets)


def test_the_page_places_a_building_that_the_map_lacks_and_it_can_be_undone(
    load_floors, load_map, staff, route
):
    load_map(campus(name=""))
    load_floors(GROUND)
    client, address = staff(), reverse("admin:navigation_placement_change", args=[Placement.objects.get().pk])
    before, seen = list(Poi.objects.order_by("pk").values()), client.get(address).context["seen"]
    (a, b), (to_a, to_b) = ([f"{x},{y}" for x, y in pair] for pair in corners())
    form = {"place": "1", "seen": seen, "point_a": a, "point_b": b, "target_a": to_a, "target_b": to_b}
    assert "请在图上点选" in client.post(address, form | {"point_a": "东"}).text
    assert staff(EDITOR, ["理科楼"]).post(address, form).status_code == 403
    assert "1 处接到了道路" in client.post(address, form, follow=True).text
    assert metres_off() < 0.05 and building().outline and route("图书馆", "106").reachable
    assert "刚被别人移动过" in staff().post(address, form, follow=True).text
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert list(Poi.objects.order_by("pk").values()) == before and not building().outline


def test_an_editors_import_is_fitted_and_waits_for_an_administrator_to_join_it(
    load_floors, load_map, staff, route
):
    load_map(campus())
    report = load_floors(GROUND, actor=actor_for(staff(EDITOR, ["理科楼"]).user))
    assert metres_off() < 0.1 and "请管理员" in said(report) and not route("图书馆", "106").reachable
    staff().post(
        reverse("admin:navigation_placement_change", args=[Placement.objects.get().pk]), {"confirm": "1"}
    )
    assert route("图书馆", "106").reachable


def test_a_way_in_that_staff_refused_stays_away(load_floors, load_map, route):
    load_map(campus())
    load_floors(GROUND)
    Path.objects.get(source__startswith="cad-outside", inferred__contains="楼栋与道路").delete()
    load_floors(GROUND)
    assert not route("图书馆", "106").reachable


def test_a_room_keeps_the_walk_to_its_building_until_an_entrance_is_joined(load_floors, load_map, chat):
    load_map(campus())
    load_floors(UPSTAIRS)
    for words in ("从图书馆到理科楼201怎么走", "从理科楼201到图书馆怎么走"):
        answer = chat().say(words)
        assert "72 米" in answer["reply"] and "楼门到那里的一段暂未纳入室内导航" in answer["reply"]
    load_floors(GROUND)
    assert "暂未纳入" not in chat().say("从图书馆到理科楼201怎么走")["reply"]


def test_an_export_keeps_a_building_unplaced_until_its_map_comes(load_floors, load_map, tmp_path):
    edit = load_floors(GROUND).change_set
    call_command("export_campus", str(tmp_path / "tables"), stdout=StringIO())
    assert not imported(import_paths([tmp_path / "tables"])).changes
    revert(edit, COMMAND_LINE)
    imported(import_paths([tmp_path / "tables"]))
    assert Placement.objects.get().state == "unplaced"
    load_map(campus())
    assert metres_off() < 0.1


def test_a_drawing_is_laid_on_the_floor_that_staff_traced(load_floors, load_tables):
    rooms = [f'理科楼,1F,{number},"{BUILT.room(number).wkt}"' for number in BUILT.numbers[:5]]
    load_tables(spaces="\n".join(["building,floor,room_number,outline", *rooms]))
    traced = Space.objects.get(room_number="101").outline
    load_floors(GROUND)
    assert (
        Space.objects.filter(type="room").count() == 6
        and Space.objects.get(room_number="101").outline == traced
    )
    drawn = shapely.from_wkt(Space.objects.get(room_number="106").outline)
    assert drawn.centroid.distance(BUILT.room("106").centroid) < 0.1
    assert not Space.objects.filter(type="room", map_poi_id="").exists()


def test_an_outline_that_staff_draw_places_the_building(load_floors, load_map, route):
    load_map(campus(name=""))
    load_floors(GROUND)
    outline_space(building(), on_campus(BUILT.outline()).wkt)
    assert metres_off() < 0.1 and route("图书馆", "106").reachable
