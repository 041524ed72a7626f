"""What staff added to a map's roads holds when a newer edition draws them otherwise."""

from itertools import count

import pytest
from django.db.models import Q

from navigation.editor.paths import split_path
from navigation.models import Closure, Path, Poi
from spaces.models import Space
from tests.navigation.importers.graph.test_campus import distance, is_unchanged
from tests.navigation.importers.plans import Plan, wing
from tests.navigation.importers.roads.test_roads import street, warnings

COURSE = [(-30, 0), (50, 0), (150, 0), (230, 0)]


def edition(*, has_side_road=False, has_entrance=False, middle=COURSE[1:3], **tags):
    """The same nodes have the same ids in each."""
    plan = Plan()
    plan.node(-20, 25, entrance="main" if has_entrance else None)
    for at in COURSE:
        plan.node(*at, note="a junction")
    street(plan, COURSE[:2]).way(COURSE[2:], highway="service")
    plan._ids = count(100)
    if has_side_road:
        middle = [COURSE[1], (100, 0.3), COURSE[2]]
        plan.way([(100, 0.3), (100, 40)], highway="footway")
    plan.way(middle, highway="service", name="中段", **tags)
    return plan


def middle():
    return Path.objects.filter(name="中段")


def close(path):
    Closure(from_poi=path.from_poi, to_poi=path.to_poi, reason="修路").save()


@pytest.mark.parametrize("order", [1, -1], ids=["split", "merged"])
def test_a_closed_road_stays_closed(load_map, ask_way, order):
    older, newer = [edition(), edition(has_side_road=True)][::order]
    load_map(older)
    for path in middle():
        close(path)
    assert any("沿用" in note for note in load_map(newer).notes)
    assert "修路" in ask_way("西楼", "东楼")["reply"]
    assert Closure.objects.count() == middle().count()
    assert not load_map(newer).changes


def test_a_closed_road_that_becomes_a_ramp_stays_closed(load_map, ask_way):
    load_map(edition())
    close(middle().get())
    assert not load_map(edition(incline="up")).warnings
    assert "修路" in ask_way("西楼", "东楼")["reply"]


def test_a_road_that_staff_split_and_closed_is_not_opened_by_its_new_twin(load_map, ask_way):
    load_map(edition())
    path = middle().get()
    close(path)
    (point := Poi(poi_id="mine", x=(path.from_poi.x + path.to_poi.x) / 2 + 9, y=path.from_poi.y)).save()
    split_path(path, point)
    load_map(edition(has_side_road=True))
    assert "修路" in ask_way("西楼", "东楼")["reply"]


@pytest.mark.parametrize(
    "rule",
    [{"hours": "07:00-22:00"}, {"audience_id": "teacher"}, {"audience_id": "private"}, {"wheelchair": False}],
)
def test_its_rules_pass_to_the_new_paths_along_it_and_to_no_other(load_map, rule):
    load_map(edition())
    path = middle().get()
    for name, value in rule.items():
        setattr(path, name, value)
    path.save()
    load_map(edition(has_side_road=True))
    assert list(Path.objects.filter(**rule).values_list("name", flat=True)) == ["中段"] * 2
    assert is_unchanged(load_map(edition(has_side_road=True)))


def test_a_closure_whose_road_has_moved_is_reported(load_map):
    load_map(edition())
    close(middle().get())
    (warning,) = load_map(edition(middle=[COURSE[1], (100, -80), COURSE[2]])).warnings
    assert "中段" in warning.message
    assert "封闭" in warning.message


def test_a_door_that_staff_drew_behind_stays_on_the_road(load_map, ask_way):
    load_map(edition())
    west = Space.objects.get(name="西楼")
    door = Poi.objects.get(poi_id=f"{west.space_id}-L0")
    door.passable = True
    door.save()
    (inside := Poi(poi_id="desk", x=door.x, y=door.y + 5, location=west)).save()
    Path(from_poi=door, to_poi=inside).save()
    Space(parent=west, type="facility", name="收发室", map_poi_id="desk").save()
    before = distance(ask_way("东楼", "收发室"))
    assert is_unchanged(load_map(edition()))
    load_map(edition(has_entrance=True))
    assert distance(ask_way("东楼", "收发室")) == before > 100
    assert is_unchanged(load_map(edition(has_entrance=True)))


@pytest.mark.parametrize(
    ("old", "new"),
    [("东楼", "第二教学楼"), ("理科楼", "格致楼"), ("1F", "大堂层")],
    ids=["bare", "mapped", "floor"],
)
def test_what_staff_renamed_gets_no_twin(load_map, old, new):
    plan = wing() if old != "东楼" else edition()
    load_map(plan)
    space = Space.objects.get(name=old)
    space.name = new
    space.save()
    before = set(Space.objects.values_list("space_id", "name", "parent"))
    assert not load_map(plan).changes
    assert set(Space.objects.values_list("space_id", "name", "parent")) == before
    assert Poi.objects.filter(Q(location=space) | Q(location__parent=space)).exists()


@pytest.mark.parametrize("restriction", ["point", "path", "wheelchair", None])
def test_a_new_way_into_a_building_that_staff_restricted_is_reported(load_map, restriction):
    load_map(edition())
    door = Poi.objects.filter(location__name="西楼").earliest("poi_id")
    path = Path.objects.get(Q(from_poi=door) | Q(to_poi=door))
    if restriction == "point":
        Closure(from_poi=door).save()
    elif restriction == "path":
        close(path)
    elif restriction:
        path.wheelchair = False
        path.save()
    newer = edition()
    newer.way([COURSE[0], (-90, 0), (-90, 30), (10, 30)], highway="footway")
    assert ("“西楼”原有的入口" in warnings(load_map(newer))) == bool(restriction)
    assert not load_map(newer).warnings
