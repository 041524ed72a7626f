"""Whatever a map names is a place with a route, or the report says why not."""

from itertools import count
from pathlib import Path as File

import osmium
import pytest

from navigation.models import Poi
from spaces.models import Space
from tests.conftest import imported
from tests.navigation.importers.formats.test_geojson import collection, exported
from tests.navigation.importers.graph.test_campus import buildings, campus, distance, is_unchanged, with_hall
from tests.navigation.importers.plans import Plan, box, wing
from tests.navigation.importers.roads.test_roads import street, warnings

CASES = File(__file__).parents[3] / "cases"
POINTS = {
    "孔子像": {"tourism": "artwork"},
    "烈士纪念碑": {"historic": "memorial"},
    "学府路口": {"highway": "bus_stop"},
    "东门": {"barrier": "gate"},
    "招生办公室": {"office": "educational_institution"},
    "修车铺": {"craft": "bicycle"},
    "地铁A口": {"railway": "subway_entrance"},
    "情人坡": {"was__name": "好汉坡"},
}
OUTLINES = {
    "校医院": {"amenity": "hospital"},
    "晨光广场": {"place": "square"},
    "附属小学": {"amenity": "school"},
    "附属幼儿园": {"amenity": "kindergarten", "barrier": "fence"},
    "月牙湖": {"natural": "water"},
    "小松林": {"natural": "wood"},
    "望月亭": {"building": "roof"},
    "星空广场": {"highway": "pedestrian"},
}


def notes(report):
    return "\n".join(report.notes)


def spaces(name):
    return Space.objects.filter(name=name)


def with_pool(plan=None):
    plan = plan or campus()
    plan.way(box(0, 0, 30, 20), leisure="sports_centre", name="游泳馆")
    return plan


def test_a_hospital_a_square_a_statue_and_a_shop_have_routes(try_map, chat):
    imported(try_map((CASES / "named-places.osm").read_bytes()))
    for goal in ("校医院", "晨光广场", "孔子像", "松涛文创"):
        answer = chat("student").say(f"从松涛楼到{goal}")
        assert (answer["outcome"], answer["state"]["to"]["name"]) == ("route", goal)


def test_the_report_names_a_locked_gate(try_map):
    report = imported(try_map((CASES / "locked-gate.osm").read_bytes()))
    assert "不公开、路线也不经过的门（1 处）：北门" in notes(report)


@pytest.mark.parametrize("kind", ["osm", "pbf", "geojson"])
def test_every_kind_of_place_is_read_from_every_kind_of_file(try_map, ask_way, tmp_path, kind):
    plan = campus()
    for x, (name, tags) in zip(count(0, 20), POINTS.items()):
        plan.node(x, 0, name=name, **tags)
    for x, (name, tags) in zip(count(0, 30), OUTLINES.items()):
        plan.way(box(x, -35, x + 15, -10 if "highway" in tags else -20), name=name, **tags)
    content = collection(exported(plan)) if kind == "geojson" else plan.xml()
    if kind == "pbf":
        with osmium.SimpleWriter(tmp_path / "map.osm.pbf") as writer:
            for item in osmium.FileProcessor(osmium.io.FileBuffer(content, "osm")):
                writer.add(item)
        content = (tmp_path / "map.osm.pbf").read_bytes()
    assert "没有导入" not in notes(imported(try_map(content)))
    assert [name for name in (*POINTS, *OUTLINES) if not distance(ask_way("礼堂", name))] == []
    assert not Space.objects.exclude(audience=None).exists()
    assert is_unchanged(imported(try_map(content)))


@pytest.mark.parametrize(
    "at",
    [(50, 0), (0, -10), (15, 20.3), (30, 20)],
    ids=["at a junction", "at a node of the road", "just off a wall", "on a corner"],
)
def test_a_place_on_a_road_or_a_wall_has_a_route(load_map, ask_way, at):
    plan = Plan()
    plan.node(*at, tourism="artwork", name="校训石")
    with_hall(campus(plan), 0, 0, 30, 20).way([(50, -10), (50, 0), (60, 9)], highway="footway")
    load_map(plan)
    assert distance(ask_way("礼堂", "校训石"))
    assert distance(ask_way("礼堂", "食堂"))


def test_a_place_is_reached_across_a_lawn_and_round_a_building(load_map, ask_way):
    plan = campus()
    plan.node(0, 60, amenity="fountain", name="音乐喷泉")
    plan.way(box(90, -5, 110, 5), building="yes")
    plan.node(100, 10, tourism="artwork", name="孔子像")
    load_map(plan)
    assert distance(ask_way("礼堂", "音乐喷泉")) > 270
    assert distance(ask_way("礼堂", "孔子像"))


@pytest.mark.parametrize(("south", "has_route"), [(0, True), (200, False)])
def test_a_paved_square_that_no_path_enters_is_joined_or_reported(load_map, ask_way, south, has_route):
    plan = campus()
    plan.way(box(0, south, 40, south + 40), highway="pedestrian", area="yes", name="音乐广场")
    assert ("没有道路可到的室外地点（1 处）：音乐广场" in notes(load_map(plan))) != has_route
    assert bool(distance(ask_way("礼堂", "音乐广场"))) == has_route
    assert is_unchanged(load_map(plan))


def test_the_report_counts_and_names_what_is_left_out(load_map):
    plan = campus()
    plan.way([(0, -90), (300, -90)], waterway="canal", name="桃浦")
    plan.node(0, 500, tourism="viewpoint", name="观景台")
    plan.node(20, 0, disused__amenity="cafe", name="旧咖啡馆")
    plan.node(40, 0, place="suburb", name="大场镇")
    [note] = [note for note in load_map(plan).notes if "没有导入的共 4 处" in note]
    assert all(name in note for name in ("桃浦", "观景台", "旧咖啡馆", "大场镇"))
    assert not Space.objects.filter(type="facility").exists()


def test_what_is_drawn_twice_is_one_place(load_map):
    plan = with_hall(with_pool(), 100, 0, 130, 20, name="图书馆")
    plan.node(15, 10, leisure="swimming_pool", name="游泳馆")
    plan.node(110, 10, amenity="library", name="图书馆", alt_name="伟长馆")
    plan.way(box(50, 0, 70, 15), building="yes")
    plan.way(box(45, -5, 75, 20), amenity="hospital", name="校医院")
    for tags in ({"amenity": "university"}, {"landuse": "education"}):
        plan.way(box(-40, -40, 280, 60), name="松涛大学", **tags)
    assert "校园本身（1 处）：松涛大学" in notes(load_map(plan))
    assert [spaces(name).count() for name in ("游泳馆", "图书馆", "校医院", "松涛大学")] == [1, 1, 1, 0]
    assert "伟长馆" in spaces("图书馆").get().aliases
    assert is_unchanged(load_map(plan))


def test_a_stop_is_not_taken_for_the_building_that_it_is_named_after(load_map, ask_way):
    plan = with_hall(campus(), 0, 0, 30, 20, name="图书馆")
    plan.node(100, -5, highway="bus_stop", name="图书馆")
    load_map(plan)
    assert distance(ask_way("礼堂", "图书馆公交站")) < 130 < distance(ask_way("礼堂", "图书馆"))


def test_a_place_upstairs_gets_the_walk_to_its_building(load_map, ask_way):
    plan = with_hall(campus(), 0, 0, 30, 20)
    plan.node(15, 12, amenity="cafe", level=2, name="云端咖啡")
    assert "只能导航到所在楼栋的地点（1 处）：云端咖啡" in notes(load_map(plan))
    answer = ask_way("礼堂", "云端咖啡")
    assert (answer["outcome"], answer["state"]["approach"]["reachable"]) == ("not_mapped", True)
    assert "3F" in answer["reply"]


def test_a_place_that_was_stored_by_itself_keeps_its_id_and_staffs_name(load_map):
    def edition(outline):
        plan = campus()
        plan.node(15, 10, amenity="post_office", name="邮局")
        plan.way(box(0, 0, 30, 20), building="yes", name=outline)
        return plan

    load_map(edition("服务楼"))
    office = spaces("邮局").get()
    office.name = "中国邮政"
    office.save()
    load_map(edition("邮局"))
    assert spaces("中国邮政").get().space_id == office.space_id


@pytest.mark.parametrize("order", [1, -1], ids=["map first", "list first"])
def test_a_lists_rooms_get_the_walk_to_grounds_of_their_buildings_name(load_map, load_tables, ask_way, order):
    steps = [
        lambda: load_map(with_pool()),
        lambda: load_tables(spaces="building,floor,room_number\n游泳馆,1F,101"),
    ][::order]
    for step in steps:
        step()
    assert distance(ask_way("礼堂", "游泳馆"))
    assert ask_way("礼堂", "游泳馆101")["state"]["approach"]["reachable"]
    assert all(is_unchanged(step()) for step in steps)


def test_a_place_that_staff_typed_in_gets_the_maps_way_and_no_twin(load_map, load_tables, ask_way):
    load_tables(spaces="building,name,type,space_id,aliases\n室外,游泳池,facility,pool,游泳馆")
    load_map(with_pool())
    assert ask_way("礼堂", "游泳馆")["state"]["to"]["space_id"] == "pool"
    assert distance(ask_way("礼堂", "游泳馆"))
    assert is_unchanged(load_map(with_pool()))


def test_a_place_to_which_staff_gave_a_point_keeps_it(load_map, load_tables):
    load_tables(spaces="building,name,type,map_poi_id\n室外,游泳馆,facility,p", pois="poi_id,x,y\np,0,0")
    assert "没有重复导入的（1 处）：游泳馆" in notes(load_map(with_pool()))
    assert spaces("游泳馆").get().map_poi_id == "p"


def test_two_campuses_keep_their_namesakes_and_their_new_places(load_map):
    def campus_of(name):
        return sorted(space.above("campus").name for space in spaces(name))

    north, south = with_pool(campus(Plan())), with_pool(campus(Plan(31.2, ids=count(9000))))
    load_map(north, campus="北校区")
    load_map(south, campus="南校区")
    assert campus_of("礼堂") == campus_of("游泳馆") == ["北校区", "南校区"]
    assert is_unchanged(load_map(north))
    assert is_unchanged(load_map(south, campus="南"))
    with_hall(south, 100, 0, 130, 20).node(60, 0, tourism="artwork", name="孔子像")
    load_map(south)
    assert campus_of("食堂") == campus_of("孔子像") == ["南校区"]
    assert buildings() == ["礼堂", "礼堂", "食堂"]
    assert {poi.location.parent.name for poi in Poi.objects.filter(y__lt=-999).exclude(location=None)} == {
        "南校区"
    }


@pytest.mark.parametrize(
    ("levels", "ref", "is_doubted"),
    [((1, 2), "{}01", True), ((1, 2), "X", True), ((0, 1), "{}01", False), ((2, 3), "X", False)],
)
def test_levels_that_seem_to_be_counted_from_one_are_pointed_out(load_map, levels, ref, is_doubted):
    plan = wing(levels=())
    for level in levels:
        plan.corridor(0, 0, 30, 3, level=level)
        plan.room(ref.format(level), 0, 3, 10, 9, level=level)
    assert ("理科楼 的 level 像是从 1 数起的" in warnings(load_map(plan))) == is_doubted


@pytest.mark.parametrize(
    ("node", "is_doubted"),
    [
        ({"indoor": "room", "ref": "101", "name": "收发室"}, True),
        ({"indoor": "room", "ref": "201", "name": "收发室"}, False),
        ({"entrance": "main"}, True),
    ],
    ids=str,
)
def test_so_are_those_of_a_building_without_a_plan(load_map, node, is_doubted):
    plan = with_hall(campus(), 0, 0, 30, 20)
    plan.node(15, 0, level=1, **node)
    plan.node(15, 12, level=1, amenity="cafe", name="云端咖啡")
    assert ("食堂 的 level 像是从 1 数起的" in warnings(load_map(plan))) == is_doubted


def test_upper_floors_that_are_counted_rightly_are_not_doubted(load_map):
    assert "从 1 数起" not in warnings(load_map(wing(levels=(1, 2))))


@pytest.mark.parametrize(
    ("tags", "name", "also"),
    [
        ({"male": "yes"}, "男厕所", []),
        ({"female": "yes", "name": "卫生间"}, "女厕所", ["卫生间"]),
        ({"wheelchair": "designated"}, "无障碍厕所", []),
        ({"female": "yes", "wheelchair": "yes"}, "女厕所", ["无障碍厕所"]),
        ({"male": "yes", "female": "yes", "wheelchair": "no"}, "卫生间", ["男厕所", "女厕所", "普通厕所"]),
    ],
    ids=str,
)
def test_a_toilet_says_whom_it_is_for(load_map, tags, name, also):
    plan = campus()
    plan.node(100, 0, amenity="toilets", **tags)
    load_map(plan)
    toilet = Space.objects.get(category="toilet")
    assert (toilet.name, toilet.aliases) == (name, also)


def test_the_nearest_stop_is_found_and_called_a_stop(load_map, ask_way):
    plan = campus()
    plan.node(100, -5, highway="bus_stop", name="学府路")
    plan.node(20, -5, railway="station", name="大学城")
    plan.node(-20, -5, highway="bus_stop", name="文汇路")
    load_map(plan)
    assert "到学府路（公交站），" in ask_way("礼堂", "学府路")["reply"]
    assert "从大学城（车站）到" in ask_way("大学城", "礼堂")["reply"]
    assert "到最近的学府路（公交站），" in ask_way("礼堂", "最近的公交车站")["reply"]


@pytest.mark.parametrize("key", ["wheelchair", "toilets__wheelchair"])
def test_a_toilet_that_is_known_not_to_be_adapted_is_a_wheelchairs_last_choice(load_map, chat, key):
    plan = street()
    plan.node(30, 3, amenity="toilets", **{key: "no"})
    load_map(plan)
    assert "没有无障碍设施，轮椅可能进不去" in chat().say("我在西楼，无障碍厕所在哪")["reply"]
    plan.node(150, 3, amenity="toilets")
    load_map(plan)
    answer = chat().say("我在西楼，无障碍厕所在哪")
    assert distance(answer) > 140 and "不确定" in answer["reply"]
    on_foot = chat().say("我在西楼，最近的厕所")
    assert distance(on_foot) < 50 and on_foot["state"]["to"]["name"] == "卫生间"


@pytest.mark.parametrize(
    ("ref", "name"),
    [("2", "食堂 2 号入口"), ("东门", "食堂 东门"), ("澡堂入口（二楼）", "食堂 澡堂入口（二楼）")],
)
def test_an_entrance_is_called_one_only_once(load_map, ref, name):
    plan = campus()
    plan.node(0, 0, entrance="yes", ref=ref)
    load_map(with_hall(plan, 0, 0, 30, 20))
    assert spaces(name).exists()
