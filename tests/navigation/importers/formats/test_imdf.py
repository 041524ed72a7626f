import pytest

from navigation.importers.geojson.file import Feature
from navigation.importers.imdf.labels import place_label
from navigation.models import MapSource, Path, Poi
from spaces.models import Space
from tests.conftest import imported
from tests.navigation.importers.archives import Venue, point, polygon


@pytest.fixture
def load(try_map):
    return lambda venue, **options: imported(try_map(venue.zipped(), name="venue.zip", **options))


def east_ends(venue, category, sides=((30, 0, 36, 3), (30, 0, 36, 3))):
    """A unit of the category at the east end of each floor's walkway, with its opening."""
    return [
        (venue.unit(category, *own, floor=floor), venue.opening((30, 1), (30, 2), floor=floor))
        for floor, own in enumerate(sides)
    ]


def hidden():
    return set(Space.objects.filter(audience="private").values_list("name", flat=True))


def test_an_archive_in_a_subfolder_is_routed_credited_and_the_same_when_imported_again(load, try_map, route):
    imported(try_map(Venue().zipped("export/", **{"navPath.geojson": "not even JSON"})))
    assert route("101", "102").distance_m == 19
    assert Space.objects.get(type="building").name == "理科楼"
    assert "东校区" in MapSource.objects.get().credit
    assert all(tally.unchanged == tally.rows for tally in load(Venue()).tables.values())


@pytest.mark.parametrize(
    ("name", "alt_name", "expected"),
    [
        (
            {"en": "Hall", "zh-TW": "禮堂", "zh-CN": "礼堂"},
            {"en": "A-12"},
            ("礼堂", "A-12", ("禮堂", "Hall")),
        ),
        ({"en": "Classroom 126"}, None, ("Classroom 126", "126", ())),
        ({"zh": "302教室"}, None, ("302教室", "302", ())),
        ({"zh": "会议室B201"}, None, ("会议室B201", "B201", ())),
        ({"en": "2.14"}, None, ("", "2.14", ())),
        ({"en": "Lab 2"}, None, ("Lab 2", "", ())),
        ({"zh": "2024届作品展"}, None, ("2024届作品展", "", ())),
        (None, {"en": "-"}, ("", "", ())),
    ],
)
def test_names_come_in_chinese_first_and_give_the_room_number(name, alt_name, expected):
    label = place_label(Feature("1", {"name": name, "alt_name": alt_name}, "none", []), "en")
    assert (label.name, label.number, label.aliases) == expected


@pytest.mark.parametrize("ordinals", [(0, 1), (1, 2)])
@pytest.mark.parametrize(
    ("category", "step_free"), [("stairs", False), ("elevator", True), ("escalator", False), ("ramp", True)]
)
def test_units_above_one_another_join_their_floors(load, route, ordinals, category, step_free):
    venue = Venue(ordinals)
    east_ends(venue, category)
    load(venue)
    assert sorted(Space.objects.filter(type="floor").values_list("level", flat=True)) == [0, 1]
    assert route("101", "201").reachable
    assert route("201", "101", accessible=True).reachable == step_free
    assert Path.objects.filter(kind=category).count() == 1


@pytest.mark.parametrize("ends", ["units", "openings", "openings and units between"])
def test_a_relationship_gives_an_escalator_its_direction(load, route, ends):
    venue = Venue((0, 1))
    (lower, foot), (upper, top) = east_ends(venue, "escalator")
    start, end = (upper, lower) if ends == "units" else (top, foot)
    between = [{"id": upper}, {"id": lower}] if "between" in ends else None
    venue.add(
        "relationship",
        None,
        category="escalator",
        direction="directed",
        origin={"id": start},
        intermediary=between,
        destination={"id": end},
    )
    load(venue)
    assert route("201", "101").reachable
    assert not route("101", "201").reachable


def test_a_relationship_joins_stairs_that_do_not_overlap(load, route):
    venue = Venue((0, 1))
    (_, foot), (_, top) = east_ends(venue, "stairs", [(30, -6, 33, 2), (30, 1, 33, 9)])
    load(venue)
    assert not route("101", "201").reachable
    venue.add("relationship", None, category="stairs", origin={"id": foot}, destination={"id": top})
    load(venue)
    assert route("101", "201").reachable
    assert route("201", "101").reachable


@pytest.mark.parametrize("category", ["structure", "opentobelow"])
def test_what_has_no_floor_is_walked_around_and_is_no_room(load, route, category):
    venue = Venue()
    venue.unit(category, 6, 0.9, 14, 3)
    load(venue)
    assert route("101", "102").distance_m > 19
    assert Space.objects.filter(type="room").count() == 3


def test_occupants_and_amenities_name_their_rooms_or_become_places(load, route):
    venue = Venue()
    anchor = venue.add("anchor", point(5, 6), unit_id=venue.rooms["101"])
    venue.add("occupant", None, name={"zh": "教务处", "en": "Registry"}, anchor_id=anchor)
    venue.add("amenity", point(25, 1), category="drinkingfountain", unit_ids=["unit-0"])
    toilet = venue.unit("restroom.female", 0, -4, 4, 0)
    venue.opening((1, 0), (2, 0))
    venue.add("amenity", point(2, -2), category="restroom.female", unit_ids=[toilet])
    load(venue)
    assert Space.objects.get(room_number="101").name == "教务处"
    assert route("教务处", "饮水处").reachable
    assert Space.objects.filter(category="toilet").count() == 1


def test_a_repeated_number_stays_two_rooms(load):
    venue = Venue()
    venue.unit("classroom", 0, -4, 4, 0, alt_name={"en": "101"})
    load(venue)
    assert Space.objects.filter(room_number="101").count() == 2


@pytest.mark.parametrize(("hide", "expected"), [(False, {"配电间"}), (True, {"配电间", "档案室"})])
def test_a_restriction_hides_a_room_only_on_request(load, hide, expected):
    venue = Venue()
    venue.unit("room", 0, -4, 4, 0, name={"zh": "档案室"}, restriction="employeesonly")
    venue.unit("nonpublic", 4, -4, 8, 0, name={"zh": "配电间"})
    load(venue, hide_restricted=hide)
    assert hidden() == expected


def test_the_principal_opening_in_the_outer_wall_is_the_main_entrance(load, route):
    venue = Venue()
    venue.opening((0, 1), (0, 2), category="pedestrian.principal")
    venue.opening((30, 1), (30, 2), category="emergencyexit")
    load(venue)
    assert Space.objects.get(type="entrance").name == "理科楼 正门"
    assert route("理科楼 正门", "103").reachable


def test_broken_units_are_repaired_or_skipped_with_a_line_each(load):
    venue = Venue()
    bow_tie = polygon([(0, 0), (10, -6), (10, 0), (0, -6), (0, 0)])
    repaired = venue.add("unit", bow_tie, category="room", level_id=venue.levels[0])
    shapeless = venue.add("unit", None, category="room", level_id=venue.levels[0])
    floorless = venue.add("unit", bow_tie, category="room", level_id="gone")
    lines = {warning.message.split()[0]: warning.message for warning in load(venue).warnings}
    assert "已修复" in lines[repaired]
    assert "已跳过" in lines[shapeless]
    assert "已跳过" in lines[floorless]
    assert Space.objects.filter(type="room").count() == 4


@pytest.mark.parametrize(
    ("replaced", "cause"),
    [
        ({"../outside.txt": "x"}, "压缩包以外"),
        ({"/outside.txt": "x"}, "压缩包以外"),
        ({"unit.geojson": '{"features": [{"id": '}, "unit.geojson 不完整"),
        ({"unit.geojson": "[]"}, "不是 GeoJSON"),
        ({"unit.geojson": '{"features": []}'}, "没有可导入的内容"),
        ({"unit.geojson": None}, "缺少 unit.geojson"),
        ({"level.geojson": None}, "缺少 level.geojson"),
        ({"level.geojson": '{"features": []}'}, "没有可导入的内容"),
        ({"other/unit.geojson": "{}"}, "不止一份"),
    ],
)
def test_an_unusable_archive_is_refused_with_its_cause(try_map, replaced, cause):
    (fault,) = try_map(Venue().zipped(**replaced)).faults
    assert cause in fault.message
    assert not Space.objects.exists()
    assert not Poi.objects.exists()


def test_a_truncated_archive_is_refused(try_map):
    (fault,) = try_map(Venue().zipped()[:-300]).faults
    assert "不完整" in fault.message
