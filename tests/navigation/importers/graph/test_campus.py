"""Buildings and the roads between them, from one map or several."""

from itertools import count

import pytest
import shapely

from navigation.models import MapSource, Path, Poi
from spaces.models import Space
from tests.navigation.importers.plans import Plan, box, wing
from tests.navigation.importers.survey import metres_per_degree


def campus(plan=None, **road):
    """A road along y = -10, with 礼堂 to its north at the east end."""
    plan = plan or Plan()
    plan.way(box(200, 0, 230, 20), building="yes", name="礼堂")
    plan.way([(x, -10) for x in range(-50, 301, 10)], **{"highway": "service", **road})
    return plan


def with_hall(plan, *sides, name="食堂", **tags):
    plan.way(box(*sides), building="yes", name=name, **tags)
    return plan


def distance(answer):
    return answer["state"]["route"]["distance_m"] if answer["outcome"] == "route" else None


def buildings():
    return sorted(Space.objects.filter(type="building").values_list("name", flat=True))


def is_unchanged(report):
    return all(tally.unchanged == tally.rows and not tally.removed for tally in report.tables.values())


def test_named_buildings_join_the_road_by_marked_paths_and_few_points(load_map, ask_way):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.way(box(100, 0, 130, 9), building="yes")
    report = load_map(plan)
    assert 190 <= distance(ask_way("食堂", "礼堂")) <= 250
    assert buildings() == ["礼堂", "食堂"]
    assert (Poi.objects.count(), Path.objects.exclude(inferred="").count()) == (6, 2)
    assert any("2 栋楼中有 2 栋可以互相到达" in note for note in report.notes)


@pytest.mark.parametrize("is_behind_another", [False, True])
def test_a_building_far_from_the_road_or_behind_another_is_reported(load_map, ask_way, is_behind_another):
    plan = with_hall(campus(), 0, 10 if is_behind_another else 25, 30, 40)
    if is_behind_another:
        plan.way(box(-40, -5, 70, 5), building="yes")
    assert any("（1 栋）" in note for note in load_map(plan).notes)
    assert distance(ask_way("食堂", "礼堂")) is None


@pytest.mark.parametrize("entrance", [(15, 0), (15, 9)], ids=["front", "back"])
def test_a_building_is_joined_by_its_entrance_and_round_its_walls(load_map, ask_way, entrance):
    plan = with_hall(campus(), 0, 0, 30, 9)
    plan.node(*entrance, entrance="main")
    load_map(plan)
    assert distance(ask_way("食堂正门", "礼堂")) == distance(ask_way("食堂", "礼堂")) > 200
    inside = shapely.from_wkt(Space.objects.get(name="食堂").outline).buffer(-0.1)
    for path in Path.objects.all():
        assert not inside.intersects(shapely.LineString([(p.x, p.y) for p in (path.from_poi, path.to_poi)]))


@pytest.mark.parametrize(
    ("road", "is_walked"),
    [
        ({"access": "private"}, True),
        ({"access": "permissive"}, True),
        ({"access": "no", "foot": "yes"}, True),
        ({"highway": "trunk", "sidewalk": "both"}, True),
        ({"access": "no"}, False),
        ({"foot": "no"}, False),
        ({"highway": "motorway"}, False),
    ],
)
def test_roads_are_walked_as_the_campuss_own_people_may(load_map, ask_way, road, is_walked):
    load_map(with_hall(campus(**road), 0, 0, 30, 9))
    assert bool(distance(ask_way("食堂", "礼堂"))) == is_walked


def test_a_square_and_a_building_mapped_as_a_point_are_joined(load_map, ask_way):
    plan = with_hall(Plan(), 0, 0, 30, 9)
    plan.way(box(0, -100, 100, -5), highway="pedestrian", area="yes")
    plan.node(110, -90, building="yes", name="礼堂")
    load_map(plan)
    assert 110 < distance(ask_way("食堂", "礼堂")) < 160


def test_a_map_of_roads_alone_joins_the_entrances_of_the_next(load_map, route):
    roads = Plan(ids=count(5000))
    roads.way([(-50, -10), (300, -10)], highway="footway")
    load_map(roads)
    plan = science()
    plan.way(box(200, 0, 210, 9), building="yes", name="礼堂")
    plan.room("大厅", 200, 0, 210, 9)
    plan.door(205, 0, entrance="yes")
    load_map(plan)
    assert route("101", "大厅").reachable


def science(name="理科楼", entrance="main"):
    plan = wing(name=name)
    if entrance:
        plan.door(15, 0, entrance=entrance)
    return plan


def outdoors(shares_ids):
    if shares_ids:
        return campus(
            with_hall(Plan(ids=iter([*range(1, 6), *range(1000, 2000)])), 0, 0, 30, 9, name="理科楼")
        )
    return campus(with_hall(Plan(ids=count(1000)), 0.5, -0.6, 31, 9, name="理科楼"))


@pytest.mark.parametrize("indoors_first", [True, False])
@pytest.mark.parametrize("shares_ids", [True, False])
@pytest.mark.parametrize(
    "indoor", [{}, {"name": None}, {"entrance": None}], ids=["named", "unnamed", "no door"]
)
def test_an_indoor_and_an_outdoor_map_join_up(load_map, ask_way, indoors_first, shares_ids, indoor):
    plans = [science(**indoor), outdoors(shares_ids)][:: 1 if indoors_first else -1]
    for plan in plans:
        load_map(plan)
    assert buildings() == ["理科楼", "礼堂"]
    assert 190 < distance(ask_way("101", "礼堂")) < 280
    for plan in plans:
        load_map(plan)
        assert 190 < distance(ask_way("101", "礼堂")) < 280
    assert MapSource.objects.count() == 2
    assert all(is_unchanged(load_map(plan)) for plan in plans)


@pytest.mark.parametrize("order", [1, -1])
def test_a_long_footway_that_ends_on_another_maps_road_runs_into_it(load_map, ask_way, order):
    indoor, outdoor = science(), with_hall(Plan(ids=count(1000)), 200, -90, 230, -70, name="礼堂")
    indoor.way([(15, 0), (15, -99)], highway="footway")
    outdoor.way([(-50, -100), (300, -100)], highway="service")
    for plan in (indoor, outdoor)[::order]:
        load_map(plan)
    assert distance(ask_way("101", "礼堂")) > 300


def test_a_newer_edition_removes_its_own_stale_paths_only(load_map, ask_way):
    older = outdoors(shares_ids=True)
    older.way([(300, -10), (300, 80)], highway="footway", name="旧路")
    load_map(older)
    load_map(science())
    load_map(outdoors(shares_ids=True))
    assert not Path.objects.filter(name="旧路").exists()
    assert MapSource.objects.count() == 2
    assert distance(ask_way("101", "礼堂"))


def test_namesakes_in_two_maps_stay_apart_and_answer_to_the_plain_name(load_map, ask_way):
    load_map(with_hall(with_hall(campus(), 0, 0, 30, 9), 100, 0, 130, 9))
    other = with_hall(Plan(ids=count(1000)), 50, 0, 80, 9)
    load_map(other)
    assert is_unchanged(load_map(other))
    assert buildings() == ["礼堂", "食堂（1）", "食堂（2）", "食堂（3）"]
    answer = ask_way("礼堂", "食堂")
    assert all(f"食堂（{number}）" in answer["reply"] for number in (1, 2, 3))


def test_a_box_cuts_a_map_down_and_keeps_whole_buildings(load_map, try_map, ask_way):
    east, north = metres_per_degree(31.3)
    plan = with_hall(campus(wing()), 100, 0, 130, 9)
    load_map(plan, bbox=(121.4 + 20 / east, 31.3 - 50 / north, 121.4 + 150 / east, 31.3 + 50 / north))
    assert buildings() == ["理科楼", "食堂"]
    assert distance(ask_way("101", "食堂"))
    (fault,) = try_map(plan.xml(), bbox=(10, 10, 11, 11)).faults
    assert "范围" in fault.message


def test_a_common_word_is_not_routed_to_but_the_names_that_hold_it_are_offered(load_map, chat):
    plan = with_hall(with_hall(campus(), 0, 0, 30, 9, name="思源图书馆"), 50, 0, 80, 9, name="图书馆书库")
    load_map(with_hall(plan, 100, 0, 130, 9, name="善本图书馆", access="no"))
    teacher = chat()
    answer = teacher.say("从礼堂到图书馆怎么走")
    assert "善本图书馆" not in answer["reply"]
    assert (answer["outcome"], answer["state"]["to"]) == ("choose", None)
    assert {option["name"] for option in answer["state"]["options"]} == {"思源图书馆", "图书馆书库"}
    assert teacher.say("思源图书馆")["outcome"] == "route"
    assert "思源图书馆" not in chat().say("从礼堂到东图书馆怎么走")["reply"]
