import pytest
import shapely

from navigation.importers.features import STEPS
from navigation.importers.layout.shafts import INFERRED_SHAFT, join_floors
from navigation.models import Path
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import Space
from tests.navigation.importers.cad.building.conftest import said
from tests.navigation.importers.cad.drawings import Floor

FLOORS = {
    1: Floor(1),
    2: Floor(2, offset=(412.3, -77.7), rotation=90),
    3: Floor(3, rooms=3, offset=(-35, 9), rotation=-17),
}


def climbs():
    paths = Path.objects.exclude(kind="walk")
    return sorted((it.kind, it.from_poi.location.name, it.to_poi.location.name, it.inferred) for it in paths)


def outline(**lookup):
    return shapely.from_wkt(Space.objects.get(**lookup).outline)


@pytest.mark.parametrize("imports", [[(3, 1, 2)], [(1,), (2,), (3,)], [(3,), (1,), (2,)]])
def test_floors_with_origins_of_their_own_stack_in_any_order(load_floors, route, imports):
    for storeys in imports:
        report = load_floors(*(FLOORS[storey] for storey in storeys))
        assert "相对位置" not in said(report)
    pairs = (("1F", "2F", ""), ("2F", "3F", ""))
    assert climbs() == [(kind, *pair) for kind in ("elevator", "stairs") for pair in pairs]
    for upper in ("202", "302"):
        assert outline(room_number="102").hausdorff_distance(outline(room_number=upper)) < 0.05
    assert route("106", "301").reachable


def test_steps_join_no_floors(load_floors):
    load_floors(Floor(1), Floor(2))
    Space.objects.filter(category="stairs").update(name=STEPS)
    join_floors(Space.objects.get(type="building"))
    assert [kind for kind, *_ in climbs()] == ["elevator"]


def test_stairs_past_a_missing_floor_are_listed_for_confirming(load_floors):
    load_floors(FLOORS[1], FLOORS[3])
    apart = [("elevator", "1F", "3F", ""), ("stairs", "1F", "3F", INFERRED_SHAFT)]
    assert climbs() == apart
    revert(load_floors(FLOORS[2]).change_set, COMMAND_LINE)
    assert climbs() == apart


def test_a_link_that_staff_deleted_stays_away(load_floors):
    load_floors(FLOORS[1], FLOORS[2])
    Path.objects.get(kind="elevator").delete()
    load_floors(FLOORS[2])
    assert climbs() == [("stairs", "1F", "2F", "")]


def test_a_floor_with_no_way_to_the_others_is_named(load_floors):
    report = load_floors(FLOORS[1], Floor(2, lift=False, doorless=("stairs",)))
    assert not climbs() and "2F 没有与其他楼层对得上的楼梯或电梯" in said(report)
