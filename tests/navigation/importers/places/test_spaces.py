import pytest
import shapely

from spaces.models import Space
from tests.navigation.importers.plans import Plan, box, wing


def floors():
    return list(Space.objects.filter(type="floor").order_by("level").values_list("name", "level"))


def test_a_building_gets_its_names_floors_and_outlines(load_map):
    load_map(wing(levels=(0, 1), alt_name="理楼;三教", name__en="Science"))
    building = Space.objects.get(type="building")
    assert (building.name, set(building.aliases)) == ("理科楼", {"理楼", "三教", "Science"})
    assert floors() == [("1F", 0), ("2F", 1)]
    assert Space.objects.filter(type="room").count() == Space.objects.filter(depth=3).count() == 6
    areas = [
        shapely.from_wkt(s.outline).area
        for s in (Space.objects.get(name="2F"), Space.objects.get(room_number="201"))
    ]
    assert areas == pytest.approx([270, 60], abs=0.5)


def test_rooms_keep_their_names_and_uses(load_map, chat):
    plan = wing()
    plan.room("104", 0, -6, 10, 0, name="Library", name__zh="阅览室", alt_name="自习室")
    plan.room("105", 10, -6, 20, 0, amenity="toilets", female="yes")
    plan.room(None, 20, -6, 30, 0)
    plan.node(25, -3, shop="books", name="书店", level=0)
    for x in (5, 15, 25):
        plan.door(x, 0)
    load_map(plan)
    assert Space.objects.get(name="阅览室").aliases == ["Library", "自习室"]
    assert Space.objects.get(room_number="105").category == "toilet"
    assert Space.objects.get(name="书店").outline
    for goal in ("自习室", "女厕所", "书店"):
        assert chat().say(f"从 101 到{goal}怎么走")["outcome"] == "route"


@pytest.mark.parametrize(("hide", "private"), [(False, ["104"]), (True, ["104", "105"])])
def test_offices_are_hidden_only_on_request(load_map, hide, private):
    plan = wing()
    plan.room("104", 0, -6, 10, 0, access="private")
    plan.room("105", 10, -6, 20, 0, room="office", name="教务办公室")
    load_map(plan, hide_restricted=hide)
    assert sorted(Space.objects.filter(audience="private").values_list("room_number", flat=True)) == private


@pytest.mark.parametrize(
    ("refs", "labels"),
    [(("B1", "1"), ["B1", "1F"]), (("EG", "OG"), ["EG", "OG"]), ((None, "1"), ["1F", "2F"])],
)
def test_floors_take_the_maps_labels_unless_they_clash(load_map, route, refs, labels):
    plan = wing(levels=(0, 1))
    for level, ref in enumerate(refs):
        plan.way(box(0, 0, 30, 9), indoor="level", level=level, level__ref=ref)
    load_map(plan)
    assert floors() == list(zip(labels, (0, 1), strict=True))
    assert Space.objects.get(room_number="201").parent.level == 1


def test_namesakes_stay_distinct(load_map):
    plan = wing()
    plan.room("101", 0, -6, 10, 0)
    plan.way(box(100, 0, 130, 9), building="yes", name="理科楼")
    load_map(plan)
    assert Space.objects.filter(room_number="101").count() == 2
    assert sorted(Space.objects.filter(type="building").values_list("name", flat=True)) == [
        "理科楼（1）",
        "理科楼（2）",
    ]


def test_rooms_without_a_building_outline_make_one_building(load_map, route):
    plan = Plan()
    plan.room("1", 0, 2, 6, 8)
    plan.room("2", 0, -8, 6, -2)
    plan.door(3, 2)
    plan.door(3, -2)
    plan.way([(3, 2), (3, 0), (3, -2)], highway="corridor", level=0)
    load_map(plan)
    assert Space.objects.filter(type="building").count() == 1
    assert {segment.segment_type for segment in route("1", "2").segments} == {"indoor"}
