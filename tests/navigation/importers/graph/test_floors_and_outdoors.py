import pytest

from navigation.models import Path
from tests.navigation.importers.plans import box, wing


def climbs(kind):
    paths = Path.objects.filter(kind=kind)
    return sorted(tuple(sorted((p.from_poi.location.level, p.to_poi.location.level))) for p in paths)


def test_shafts_join_each_pair_of_adjacent_floors(load_map, route):
    plan = wing(levels=(0, 1, 2))
    plan.room(None, -4, 0, 0, 3, level="0-2", stairs="yes", name="西楼梯")
    plan.door(0, 1.5, repeat_on="1;2")
    plan.room("2", 30, 0, 32, 3, level="0;1;2", highway="elevator")
    plan.door(30, 1.5, level=None)
    load_map(plan)
    assert climbs("stairs") == climbs("elevator") == [(0, 1), (1, 2)]
    assert set(Path.objects.exclude(kind="walk").values_list("name", flat=True)) == {"西楼梯", "2 号电梯"}
    assert route("101", "301").vertical_mode == "stairs"
    assert route("101", "301", accessible=True).vertical_mode == "elevator"


def test_a_lift_does_not_stop_where_it_has_no_door(load_map, route):
    plan = wing(levels=(0, 1, 2))
    plan.room(None, 30, 0, 32, 3, level="0-2", room="elevator")
    plan.door(30, 1.5, level="0;2")
    load_map(plan)
    assert route("101", "301").reachable
    assert route("101", "201").unreachable_reason == "no_path"


def test_open_stairs_drawn_floor_by_floor_are_one_staircase(load_map, route):
    plan = wing(levels=(0, 1))
    for level in (0, 1):
        plan.way(box(-4 - level, 0, 0, 3), indoor="area", stairs="yes", level=level)
    load_map(plan)
    assert route("103", "203").vertical_mode == "stairs"
    assert route("103", "203", accessible=True).unreachable_reason == "no_path"


def test_a_lift_drawn_as_a_point_serves_a_half_level(load_map, route):
    plan = wing()
    plan.corridor(0, 0, 30, 3, level="0,5")
    plan.room("M1", 0, 3, 10, 9, level=0.5)
    plan.door(5, 3, level=0.5)
    plan.node(28, 1, highway="elevator", level="0;0.5")
    load_map(plan)
    assert climbs("elevator") == [(0, 0.5)]
    assert route("101", "M1", accessible=True).reachable


@pytest.mark.parametrize(("conveying", "incline"), [("forward", "up"), ("backward", "down")])
def test_an_escalator_runs_one_way(load_map, route, conveying, incline):
    plan = wing(levels=(0, 1))
    plan.way([(2, 1), (9, 1)], highway="steps", level="0;1", conveying=conveying, incline=incline)
    load_map(plan)
    assert route("101", "201").vertical_mode == "escalator"
    assert not route("201", "101").reachable


def test_stairs_without_an_incline_are_placed_by_the_floors_at_their_ends(load_map, route):
    plan = wing()
    plan.corridor(0, -12, 30, -9, level=1)
    plan.room("201", 0, -18, 10, -12, level=1)
    plan.door(5, -12, level=1)
    plan.way([(15, -9), (15, -5), (15, 0)], highway="steps", level="0;1")
    load_map(plan)
    assert route("101", "201").vertical_mode == "stairs"


def two_buildings(**door):
    plan = wing()
    plan.way(box(60, 0, 70, 9), building="yes", name="礼堂")
    plan.room("礼堂大厅", 60, 0, 70, 9)
    plan.door(30, 1.5, level=None, **door)
    plan.door(60, 1.5, level=None, entrance="yes")
    plan.way([(30, 1.5), (45, -10), (60, 1.5)], highway="footway")
    return plan


@pytest.mark.parametrize(
    ("entrance", "out", "back"),
    [("main", True, True), ("exit", True, False), ("entrance", False, True), ("emergency", False, False)],
)
def test_footways_join_entrances_in_the_directions_that_they_allow(load_map, route, entrance, out, back):
    load_map(two_buildings(entrance=entrance))
    assert (route("101", "礼堂大厅").reachable, route("礼堂大厅", "101").reachable) == (out, back)


def test_a_building_is_routed_to_by_its_main_entrance(load_map, chat):
    load_map(two_buildings(entrance="main"))
    route = chat().say("从礼堂到理科楼怎么走")["state"]["route"]
    assert route["distance_m"] == 38
    assert {segment["segment_type"] for segment in route["segments"]} == {"outdoor"}


def test_a_footway_through_a_wall_is_left_out_but_a_tunnel_is_not(load_map):
    plan = wing()
    plan.way([(12, 12), (12, 1)], highway="footway", level=0)
    plan.way([(22, 12), (22, -5)], highway="footway", tunnel="yes", layer=-1)
    (warning,) = load_map(plan).warnings
    assert "穿墙" in warning.message
    assert all(path.from_poi.location and path.to_poi.location for path in Path.objects.all())


def test_a_footway_that_passes_a_door_without_sharing_its_node_leads_to_it(load_map, route):
    plan = wing()
    plan.room("kiosk", 40, 0, 46, 6)
    plan.door(40, 1.8)
    plan.door(30, 1.5, entrance="yes")
    plan.way([(30, 1.5), (35, 1.5), (43, 1.5)], highway="footway")
    assert not load_map(plan).warnings
    assert route("103", "kiosk").reachable
