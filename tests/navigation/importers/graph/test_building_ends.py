"""Where the walks to a map's buildings end."""

from pathlib import Path

import pytest

from navigation.importers.graph.outdoors import sides
from navigation.models import Closure, Poi
from navigation.planning import plan_between, plan_route
from tests.navigation.importers.graph.test_campus import is_unchanged
from tests.navigation.importers.plans import Plan, box, wing

CASES = Path(__file__).parents[3] / "cases"


@pytest.fixture
def between(context):
    """The metres between two places by name. Planning by their POI ids must give the same walk."""

    def metres(start, goal, **options):
        asker = context()
        places = {place.name: place for place in asker.snapshot.directory.by_id.values()}
        route = plan_between(asker, places[start], places[goal], **options)
        assert route == plan_route(asker, asker.poi_of(places[start]), asker.poi_of(places[goal]), **options)
        return route.distance_m

    return metres


def block(plan=None):
    """A road round 长楼, with 南楼 and 北楼 across it. They are 30 m from its east end, and 200 m by road."""
    plan = plan or Plan()
    plan.way([(300, -10), (-10, -10), (-10, 30), (300, 30)], highway="service")
    plan.way(box(0, 0, 200, 20), building="yes", name="长楼")
    plan.way(box(180, -40, 200, -20), building="yes", name="南楼")
    plan.way(box(180, 40, 200, 60), building="yes", name="北楼")
    return plan


def test_a_building_with_no_entrance_is_reached_on_the_near_side_and_is_no_short_cut(
    load_map, between, crossings
):
    load_map(plan := block())

    for other in ("南楼", "北楼"):
        assert between(other, "长楼") == between("长楼", other) < 75
    assert between("南楼", "北楼") > 430
    assert not crossings(plan)
    assert is_unchanged(load_map(plan))


def test_a_side_behind_a_fence_is_not_joined(load_map, between):
    plan = block()
    plan.way([(-5, 25), (300, 25)], barrier="fence")
    load_map(plan)

    assert between("北楼", "长楼") > 200


def test_past_the_limit_the_smaller_buildings_are_joined_once_and_staff_are_told(
    load_map, between, monkeypatch
):
    monkeypatch.setattr(sides, "MOST_BUILDINGS", 1)

    assert any("--bbox" in warning.message for warning in load_map(block()).warnings)
    assert between("北楼", "长楼") < 75


@pytest.mark.parametrize(
    ("tags", "accessible", "is_used"),
    [
        ({"entrance": "yes"}, True, True),
        ({"entrance": "yes", "wheelchair": "no"}, False, True),
        ({"entrance": "yes", "wheelchair": "no"}, True, False),
        ({"entrance": "yes", "access": "no"}, False, False),
        ({"entrance": "exit"}, False, False),
        ({"entrance": "emergency"}, False, False),
    ],
)
@pytest.mark.parametrize("is_mapped_indoors", [False, True])
def test_the_nearest_usable_entrance_is_taken(
    load_map, between, tags, accessible, is_used, is_mapped_indoors
):
    plan = Plan()
    plan.node(10, 0, entrance="main")
    plan.node(190, 20, **tags)
    if is_mapped_indoors:
        plan.corridor(0, 0, 200, 20)
    block(plan).way([(190, 20), (190, 30)], highway="footway")
    load_map(plan)

    assert (between("北楼", "长楼", accessible=accessible) < 40) == is_used
    assert between("北楼", "长楼 正门") > 200
    assert is_mapped_indoors or between("南楼", "北楼") > 430
    assert is_unchanged(load_map(plan))


def test_a_fire_exit_is_not_taken_for_one_of_the_plain_doors(load_map, between):
    plan = Plan()
    plan.node(10, 0, door="hinged")
    plan.node(190, 20, entrance="emergency")
    block(plan).way([(190, 20), (190, 30)], highway="footway")
    load_map(plan)

    assert between("北楼", "长楼") > 200


def test_a_shut_lift_does_not_shut_its_corridor(try_map, route):
    try_map((CASES / "shut-lift.osm").read_bytes())

    found = route("101", "201")

    assert (found.distance_m, found.vertical_mode) == (pytest.approx(122, abs=1), "stairs")


@pytest.mark.parametrize(
    "tags",
    [
        {"highway": "elevator", "level": "0;1", "access": "private"},
        {"highway": "elevator", "level": "0;1", "access": "no", "door": "sliding"},
        {"highway": "elevator", "level": "0;1"},
        {"amenity": "vending_machine", "level": "0", "access": "private"},
        {"amenity": "drinking_water", "level": "0"},
    ],
)
@pytest.mark.parametrize("is_on_a_line", [False, True])
def test_a_place_in_the_way_is_passed_when_it_is_hidden_or_closed(load_map, between, tags, is_on_a_line):
    plan = Plan() if is_on_a_line else wing(levels=(0, 1))
    number = plan.node(10, 1.5, **tags)
    if is_on_a_line:
        plan.way([(-100, 1.5), (10, 1.5), (100, 1.5)], highway="footway", level=0)
        plan.way([(10, 1.5), (10, 50)], highway="footway", level=1)
        plan.way(box(-100, 5, -90, 15), building="yes", name="西楼")
        plan.way(box(90, 5, 100, 15), building="yes", name="东楼")
    load_map(plan)
    Closure.objects.create(from_poi=Poi.objects.get(poi_id=f"osm-n{number}-L0"))

    assert between(*(("西楼", "东楼") if is_on_a_line else ("理科楼 101", "理科楼 103")))
