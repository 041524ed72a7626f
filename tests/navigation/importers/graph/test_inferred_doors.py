import pytest

from navigation.models import Path
from tests.navigation.importers.plans import box, wing


@pytest.mark.parametrize("gap", [0, 0.1, 0.3, 0.7])
def test_a_room_without_a_door_gets_one_marked_path_to_its_corridor(load_map, route, gap):
    plan = wing()
    plan.room("104", 0, -6, 10, -gap)
    report = load_map(plan)
    assert route("101", "104").distance_m <= 10
    assert list(Path.objects.exclude(inferred="").values_list("inferred", flat=True)) == ["推断的门"]
    assert any("推断的门 1 处" in note for note in report.notes)


@pytest.mark.parametrize("sides", [(0, -6, 10, -1.5), (30, -6, 36, 0), (0, -6, 10, -0.7)])
def test_no_door_is_inferred_across_open_ground_at_a_corner_or_through_a_shaft(load_map, sides):
    plan = wing()
    plan.room("duct", -1, -0.7, 11, 0, access="private")
    plan.room("104", *sides)
    assert any("没有门的房间（1 个）：104" in note for note in load_map(plan).notes)


def test_a_locked_door_is_not_given_an_open_neighbour(load_map, route):
    plan = wing()
    plan.room("104", 0, -6, 10, 0)
    plan.door(5, 0, access="private")
    load_map(plan)
    assert route("101", "104").unreachable_reason == "restricted"


def test_shafts_and_walled_corridors_without_doors_join_the_floors(load_map, route):
    plan = wing(levels=(0, 1))
    plan.room(None, -4, 0, 0, 3, level="0;1", stairs="yes")
    plan.room(None, 30.2, 0, 32, 3, level="0;1", highway="elevator")
    plan.way(box(10, -8, 13, 0), indoor="room", room="corridor", level=1)
    plan.room("204", 13, -8, 20, -4, level=1)
    load_map(plan)
    assert route("101", "204").vertical_mode == "stairs"
    assert route("101", "204", accessible=True).vertical_mode == "elevator"
