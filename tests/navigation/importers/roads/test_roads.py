"""Roads that are drawn through buildings."""

from itertools import count

import pytest
import shapely

from navigation.importers.graph.network import via
from navigation.models import MapSource, Path
from spaces.models import Space
from tests.navigation.importers.graph.test_campus import campus, distance, is_unchanged, with_hall
from tests.navigation.importers.plans import Plan, box, wing
from tests.navigation.importers.real_maps.raw_ground import outdoor_steps

STRAIGHT_M = 170


def street(plan=None, course=((0, 0), (200, 0)), **road):
    """From 东楼 to 西楼, which stand at its ends."""
    plan = plan or Plan()
    plan.way(box(-20, 5, 15, 25), building="yes", name="西楼")
    plan.way(box(185, 5, 220, 25), building="yes", name="东楼")
    plan.way(course, **{"highway": "service", **road})
    return plan


def inferred():
    return set(Path.objects.values_list("inferred", flat=True)) - {"", "推断的楼栋与道路的连接"}


def warnings(report):
    return "\n".join(map(str, report.warnings))


@pytest.mark.parametrize(
    "course",
    [
        [(0, 0), (200, 0)],
        [(0, 0), (90, 0), (110, 0), (200, 0)],
        [(x, 0) for x in range(0, 201, 4)],
        [(0, 0), (80, 0), (100, 5), (120, 0), (200, 0)],
    ],
    ids=["one step", "vertices inside", "many vertices", "vertices on the walls"],
)
@pytest.mark.parametrize(
    "outlines",
    [
        [box(80, -1, 120, 20)],
        [box(80, -15, 120, 20)],
        [box(80, -15, 100, 20), box(100, -10, 120, 25)],
        [box(80, -15, 120, 0), box(80, 0, 120, 20)],
        [box(80, -5, 99, 20), box(101, -5, 120, 20), box(70, -30, 130, -5)],
    ],
    ids=["clipped", "through", "terrace", "common wall", "the near side is built up"],
)
def test_a_road_that_is_drawn_through_a_building_is_led_round_it(load_map, walk, crossings, course, outlines):
    plan = street(course=course, name="学府路")
    for outline in outlines:
        plan.way(outline, building="yes")
    report = load_map(plan)
    assert STRAIGHT_M < walk() < STRAIGHT_M + 100
    assert crossings(plan) == []
    assert set(Path.objects.filter(inferred="推断的绕楼道路").values_list("name", flat=True)) == {"学府路"}
    assert "绕楼而行" in warnings(report)
    assert is_unchanged(load_map(plan))


def test_a_road_that_is_drawn_there_and_back_with_a_repeated_node_is_led_round(load_map, walk, crossings):
    there = [(0, 0), (97, 3), (97, 3), (200, -4)]
    plan = with_hall(street(course=there + there[::-1]), 80, -15, 120, 20)
    plan.way([(103, -18), (111, 14)], barrier="fence")
    load_map(plan)
    assert walk()
    assert crossings(plan) == []


def test_a_cut_that_is_reached_from_either_end_of_a_road_is_one_vertex():
    assert via((12.3400001, -5.0)) == via((12.3399999, -5.0))


def test_a_building_is_joined_by_a_wall_that_its_neighbour_does_not_overlap(load_map, ask_way, crossings):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.way(box(-5, -1, 20, 5), building="yes")
    load_map(plan)
    assert distance(ask_way("食堂", "礼堂"))
    assert crossings(plan) == []


def test_roads_that_meet_inside_a_building_still_lead_to_one_another(load_map, ask_way, crossings):
    plan = with_hall(street(course=[(0, 0), (100, 0), (200, 0)]), 90, -10, 110, 10)
    plan.way([(100, 0), (100, 100)], highway="footway")
    load_map(with_hall(plan, 90, 105, 110, 120, name="北楼"))
    assert all(distance(ask_way(start, "北楼")) for start in ("西楼", "东楼", "食堂"))
    assert crossings(plan) == []


def test_with_no_short_way_round_the_road_is_cut_and_the_report_says_how_to_mend_it(load_map, walk):
    report = load_map(with_hall(street(), 90, -150, 110, 150))
    assert walk() is None
    assert all(word in warnings(report) for word in ("食堂", "已跳过", "building_passage"))


def test_a_way_round_does_not_climb_a_fence(load_map, walk, crossings):
    plan = with_hall(street(), 90, -5, 110, 20)
    plan.way([(100, -5), (100, -200)], barrier="wall")
    load_map(plan)
    assert walk() > STRAIGHT_M + 30
    assert crossings(plan) == []


def test_a_drive_that_ends_inside_a_building_ends_before_its_wall(load_map, ask_way, crossings):
    plan = with_hall(street(course=[(0, 0), (100, 0), (200, 0)]), 90, 50, 110, 80)
    plan.way([(100, 0), (100, 65)], highway="service")
    assert not load_map(plan).warnings
    assert distance(ask_way("西楼", "食堂"))
    assert crossings(plan) == []


@pytest.mark.parametrize(
    ("road", "building"),
    [
        ({"tunnel": "building_passage"}, {}),
        ({"covered": "arcade"}, {}),
        ({"layer": -1}, {}),
        ({}, {"layer": 1}),
        ({}, {"building__min_level": 2}),
        ({}, {"min_height": "4.5 m"}),
        ({}, {"location": "underground"}),
        ({}, {"building": "gatehouse"}),
        ({}, {"name": "南门"}),
    ],
)
def test_a_road_passes_where_the_map_says_that_it_can(load_map, walk, road, building):
    plan = street(course=[(0, 0), (70, 0)])
    plan.way([(70, 0), (130, 0)], highway="service", **road)
    plan.way([(130, 0), (200, 0)], highway="service")
    plan.way(box(80, -150, 120, 150), **{"building": "yes", **building})
    assert not load_map(plan).warnings
    assert walk() < STRAIGHT_M + 50
    assert not inferred()


@pytest.mark.parametrize("has_podium", [False, True])
def test_a_raised_part_is_an_archway_unless_another_stands_beneath_it(load_map, walk, has_podium):
    plan = with_hall(street(), 80, -150, 120, 150)
    plan.way(box(80, -4, 120, 4), building__part="yes", building__min_level=1)
    plan.way(box(80, -150 if has_podium else 4, 120, 150), building__part="yes")
    load_map(plan)
    assert (walk() is None) == has_podium


@pytest.mark.parametrize(("far_door", "is_walked"), [("yes", True), ("emergency", False), (None, False)])
def test_a_footway_leads_through_a_building_from_door_to_door(load_map, walk, far_door, is_walked):
    plan = Plan()
    plan.node(80, 0, entrance="yes")
    plan.node(120, 0, entrance=far_door)
    load_map(with_hall(street(plan, [(0, 0), (80, 0), (120, 0), (200, 0)]), 80, -150, 120, 150))
    assert bool(walk()) == is_walked


def test_a_road_that_runs_into_a_building_to_meet_a_passage_is_kept_for_staff_to_confirm(load_map, walk):
    plan = with_hall(street(course=[(0, 0), (84, 0)]), 80, -150, 120, 150)
    plan.way([(84, 0), (120, 0)], highway="service", tunnel="building_passage")
    plan.way([(120, 0), (200, 0)], highway="service")
    load_map(plan)
    assert walk()
    assert inferred() == {"推断的道路穿墙处的门"}


def test_steps_that_are_led_round_stay_steps(load_map, walk):
    plan = with_hall(street(course=[(0, 0), (70, 0)]), 80, -1, 120, 20)
    plan.way([(70, 0), (80, 0), (120, 0), (130, 0)], highway="steps")
    plan.way([(130, 0), (200, 0)], highway="service")
    load_map(plan)
    assert walk()
    assert set(Path.objects.filter(inferred="推断的绕楼道路").values_list("kind", flat=True)) == {"stairs"}


def test_straightening_a_road_does_not_move_it_into_a_building(load_map, crossings):
    plan = with_hall(street(course=[(0, 0), (90, -0.45), (110, -0.45), (200, 0)]), 90, -0.4, 110, 20)
    load_map(plan)
    assert crossings(plan) == []
    assert not inferred()


def test_a_newer_edition_is_known_though_most_of_its_points_are_on_ways_round(load_map):
    def edition(length):
        plan = street(course=[(0, 0), (length, 0)])
        for west in (40, 80, 120):
            plan.way(box(west, -5, west + 20, 9), building="yes")
        return plan

    load_map(edition(200))
    load_map(with_hall(edition(210), 150, 5, 170, 25))
    assert MapSource.objects.count() == 1


@pytest.mark.parametrize("indoors_first", [True, False])
def test_a_road_is_led_round_the_floor_that_another_map_has(load_map, ask_way, indoors_first):
    outdoor = with_hall(Plan(ids=count(1000)), 100, 5, 120, 25)
    outdoor.way([(-60, 1), (120, 1)], highway="service")
    if not indoors_first:
        load_map(outdoor)
    notes = load_map(wing()).notes
    assert any("穿楼而过" in note and "理科楼" in note for note in notes) != indoors_first
    load_map(outdoor)
    assert not any("穿楼而过" in note for note in load_map(wing()).notes)
    floor = shapely.from_wkt(Space.objects.get(type="floor").outline).buffer(-0.2)
    assert not any(floor.intersects(step) for step in outdoor_steps())
    assert distance(ask_way("101", "食堂"))


def test_side_steps_do_not_make_the_way_round_a_level_road_stairs(load_map, chat):
    plan = with_hall(street(course=[(0, 0), (100, 0), (200, 0)]), 80, -1, 120, 20)
    plan.way([(100, 0), (100, -15)], highway="steps")
    load_map(plan)
    assert distance(chat().say("从西楼到东楼，我坐轮椅")) < STRAIGHT_M + 50


def test_a_road_is_led_round_a_long_block(load_map, walk, crossings):
    load_map(plan := with_hall(street(), 90, -45, 110, 45))
    assert walk()
    assert crossings(plan) == []


def test_an_underground_building_is_in_nobodys_way(load_map, walk):
    plan = street()
    plan.way(box(-50, -50, 250, 50), building="parking", location="underground", layer=-1)
    load_map(plan)
    assert walk() < STRAIGHT_M + 50


@pytest.mark.parametrize(("gap", "is_closed"), [(0, True), (0.5, True), (1.8, True), (4, False)])
def test_a_road_that_stops_just_short_of_another_runs_into_it(load_map, walk, gap, is_closed):
    plan = street(course=[(0, 0), (100, 0)])
    plan.node(100 + gap, 0, note="a node of its own")
    plan.way([(100 + gap, 0), (200, 0)], highway="footway")
    load_map(plan)
    assert bool(walk()) == is_closed
    assert inferred() == ({"推断的道路断口的连接"} if is_closed else set())


@pytest.mark.parametrize("has_side_door", [False, True])
def test_a_main_entrance_on_a_path_to_nowhere_does_not_strand_its_building(load_map, ask_way, has_side_door):
    plan = with_hall(campus(), 0, -5, 30, 30)
    plan.node(15, 30, entrance="main")
    plan.way([(15, 30), (15, 35)], highway="footway")
    plan.node(15, -5, entrance="yes" if has_side_door else None)
    load_map(plan)
    assert distance(ask_way("礼堂", "食堂"))
