import json
import math
import random
from itertools import combinations
from statistics import median

import networkx as nx
import osmium
import pytest
import shapely
from shapely.geometry import shape

from navigation.models import MapSource, Path, Poi
from navigation.planning import plan_route, walking_seconds
from spaces.models import Space
from tests.conftest import load_files
from tests.navigation.importers.real_maps.raw_ground import RawGround, outdoor_steps
from tests.navigation.importers.real_maps.raw_walls import RawWalls, imdf_heights, imdf_layer, on_plan


@pytest.fixture
def load(db, sample_data):
    def run(name):
        file = sample_data / "maps" / name
        return file, load_files(file)

    return run


def reaching_one_another(now, rooms):
    """The largest group in which one room reaches all the others, and each of them reaches it."""
    left, best = {room.map_poi_id for room in rooms if room.map_poi_id}, set()
    while len(left) > len(best):
        hub = min(left)
        there = walking_seconds(now, hub, left)
        group = {hub, *(room for room in there if walking_seconds(now, room, [hub]))}
        left, best = left - group, max(best, group, key=len)
    return best


def assert_no_path_crosses_a_wall(walls, at_least):
    checked, crossing = walls.crossed_by(Path.objects.filter(inferred=""))
    assert checked >= at_least
    assert crossing == []
    # The check can fail: some of the ways due east from the middle of a room have no door.
    level, rooms = max(walls.rooms.items(), key=lambda item: len(item[1]))
    middles = [room.representative_point() for room in rooms]
    assert walls.crossing(level, [shapely.LineString([at, (at.x + 200, at.y)]) for at in middles])


def test_grenobles_shops_reach_one_another_though_the_map_gives_them_no_doors(load, context):
    file, _ = load("grenoble-grand-place.geojson")
    features = json.loads(file.read_bytes())["features"]
    drawn = {f["id"].partition("/")[2] for f in features if f["properties"].get("indoor") == "room"}
    rooms = [r for r in Space.objects.filter(type="room") if r.space_id.split("-")[1][1:] in drawn]
    assert len(rooms) == len(drawn) == 114
    assert_no_path_crosses_a_wall(RawWalls(file), at_least=300)
    assert len(reaching_one_another(context(), rooms)) >= 100
    assert "OpenStreetMap" in MapSource.objects.get().credit


def test_a_station_on_nine_levels_imports_and_reports_its_figures(load, context):
    file, report = load("paris-gare-de-lyon.geojson")
    joined = reaching_one_another(context(), Space.objects.filter(type="room"))
    assert any(f"有 {len(joined)} 个可以互相到达" in note for note in report.notes)
    assert len(joined) >= 45
    assert {"elevator", "escalator", "stairs"} <= set(Path.objects.values_list("kind", flat=True))
    assert_no_path_crosses_a_wall(RawWalls(file), at_least=1000)


@pytest.mark.on_postgresql
def test_a_station_in_pbf_joins_its_rooms_and_importing_it_again_changes_nothing(load, context):
    file, report = load("massy-palaiseau.osm.pbf")
    joined = reaching_one_another(context(), Space.objects.filter(type="room", audience=None))
    assert len(joined) >= 14
    assert any(f"有 {len(joined)} 个可以互相到达" in note for note in report.notes)
    assert {"elevator", "escalator", "stairs"} <= set(Path.objects.values_list("kind", flat=True))
    assert_no_path_crosses_a_wall(RawWalls(file), at_least=1000)

    _, again = load(file.name)
    assert all(tally.unchanged == tally.rows for tally in again.tables.values())


def test_shanghai_universitys_buildings_reach_one_another(load, context, chat):
    load("shanghai-university.osm")
    buildings = Space.objects.filter(type="building")
    doors = dict(Poi.objects.exclude(location=None).values_list("poi_id", "location"))
    start = next(poi for poi, building in doors.items() if building == buildings.get(name="行政楼").pk)
    assert buildings.count() == 70
    assert len({doors[poi] for poi in walking_seconds(context(), start, list(doors))}) >= 66
    assert chat().say("从行政楼到钱伟长图书馆怎么走")["outcome"] == "route"


@pytest.mark.parametrize(
    ("name", "start", "at_least"), [("bupt.osm", "教二楼", 40), ("shanghai-university.osm", "行政楼", 28)]
)
def test_a_campuss_named_places_have_routes_or_are_reported(load, context, name, start, at_least):
    file, report = load(name)
    now, spaces = context(), list(Space.objects.all())
    # BUPT's stadium is locked, with a toilet and a vending machine inside.
    places = {s.map_poi_id for s in spaces if s.type == "facility" and s.name not in ("卫生间", "售货机")}
    origin = now.poi_of(now.place(Space.objects.get(name=start).space_id))
    assert len(walking_seconds(now, origin, places)) == len(places) >= at_least
    known = "|".join((*report.notes, *(text for space in spaces for text in (space.name, *space.aliases))))
    named = [
        item.tags.get("name:zh", item.tags["name"])
        for item in osmium.FileProcessor(file)
        if "name" in item.tags and not (item.is_relation() or (item.is_way() and "highway" in item.tags))
    ]
    assert [name for name in named if name not in known] == []


def test_in_shanghai_a_road_that_is_drawn_through_the_canteen_is_led_round_it(load):
    file, report = load("shanghai-university.osm")
    (warning,) = [str(warning) for warning in report.warnings if "穿过" in str(warning)]
    assert "山明食堂" in warning
    assert "绕楼而行" in warning
    # The check can fail: as drawn, that road is the only one that it finds.
    ground = RawGround(file)
    assert len(ground.through_buildings(ground.streets)) == 1


@pytest.mark.parametrize(
    ("name", "at_least"),
    [
        ("shanghai-university.osm", 1000),
        ("massy-palaiseau.osm.pbf", 1000),
        ("grenoble-grand-place.geojson", 500),
        ("paris-gare-de-lyon.geojson", 100),
        ("tu-dresden-apb.osm", 50),
    ],
)
def test_outdoors_no_path_leads_through_a_building_a_fence_or_a_room(load, name, at_least):
    file, _ = load(name)
    ground, steps = RawGround(file), outdoor_steps()
    assert len(steps) >= at_least
    assert ground.through_buildings(steps) == ground.through_fences(steps) == []
    assert RawWalls(file).crossed_by(Path.objects.exclude(inferred__in=["", "推断的门"]))[1] == []


def authors_graph(file):
    """Their indoor graph, and the level and position of the occupant at each of its ends."""
    heights = imdf_heights(file)
    nodes = [node for node in imdf_layer(file, "navPath") if node["properties"]["level_id"]]
    positions = on_plan([shape(node["geometry"]) for node in nodes])
    at = {node["id"]: position.coords[0] for node, position in zip(nodes, positions, strict=True)}
    height = {node["id"]: heights[node["properties"]["level_id"]] for node in nodes}
    graph = nx.Graph()
    for node in nodes:
        for other in filter(at.__contains__, node["properties"]["neighbours"]):
            graph.add_edge(node["id"], other, weight=math.dist(at[node["id"]], at[other]))
    anchors = {anchor["id"]: shape(anchor["geometry"]) for anchor in imdf_layer(file, "anchor")}
    occupants = {o["id"]: anchors[o["properties"]["anchor_id"]] for o in imdf_layer(file, "occupant")}
    links = [link["properties"] for link in imdf_layer(file, "navPathAssocieted")]
    ends = {
        link["pathNode_id"]: (height[link["pathNode_id"]], on_plan(occupants[link["associeted_id"]]))
        for link in links
        if link["associeted_id"] in occupants and link["pathNode_id"] in graph
    }
    return graph, ends


def test_the_imdf_universitys_rooms_reach_one_another_by_ways_as_short_as_its_authors(load, context):
    file, report = load("spbstu-imdf.zip")
    now, rooms = context(), list(Space.objects.filter(type="room").select_related("parent"))
    assert len(rooms) == 350
    buildings = {room.parent.parent_id for room in rooms}
    groups = [reaching_one_another(now, [r for r in rooms if r.parent.parent_id == b]) for b in buildings]
    assert len(groups) == 2
    assert any(f"共 {sum(map(len, groups))} 个房间在本楼内相通" in note for note in report.notes)
    assert any("navPath.geojson" in note and "未读取" in note for note in report.notes)

    graph, ends = authors_graph(file)
    outlines = [(room, shapely.from_wkt(room.outline)) for room in rooms]
    ours = {
        node: room.map_poi_id
        for node, (level, anchor) in ends.items()
        for room, outline in outlines
        if room.parent.level == level and outline.contains(anchor)
    }
    pairs = [
        pair
        for group in groups
        for pair in combinations(sorted(node for node in ours if ours[node] in group), 2)
        if ours[pair[0]] != ours[pair[1]]
    ]
    ratios = [
        plan_route(now, ours[start], ours[goal]).distance_m
        / nx.shortest_path_length(graph, start, goal, weight="weight")
        for start, goal in random.Random(1).sample(pairs, 300)
        if nx.has_path(graph, start, goal)
    ]
    assert len(ratios) > 250
    assert median(ratios) == pytest.approx(1, abs=0.15)
    assert_no_path_crosses_a_wall(RawWalls(file), at_least=1000)
    assert sum(map(len, groups)) >= 335


@pytest.mark.parametrize("name", ["grenoble-grand-place.geojson", "spbstu-imdf.zip"])
def test_a_box_applies_to_every_format(try_map, sample_data, name):
    (fault,) = try_map((sample_data / "maps" / name).read_bytes(), name, bbox=(10, 10, 11, 11)).faults
    assert "范围" in fault.message
