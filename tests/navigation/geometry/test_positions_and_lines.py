from itertools import pairwise
from xml.etree import ElementTree

import pytest
import shapely

from navigation.geometry.gcj02 import to_gcj02
from navigation.importers.geometry.projection import Position, Projection
from navigation.models.placement import Placement
from spaces.models import Space
from tests.conftest import load_files
from tests.map_service import map_service, route, segment  # noqa: F401
from tests.navigation.geometry.earth import ORIGIN, degrees, length, written

PLAN, NEAREST, RESOLVE = "/api/v1/routes/plan", "/api/v1/routes/nearest", "/api/v1/spaces/resolve"


def floor_id(building, name):
    return Space.objects.get(parent__name=building, name=name).space_id


def lines(route):
    return [segment["line"] for segment in route["segments"]]


@pytest.mark.parametrize("crs", ["wgs84", "gcj02"])
def test_a_space_is_where_its_poi_is(campus, api, crs):
    client = api()
    found = client.get(RESOLVE, {"query": "B 楼 201", "crs": crs}).json()
    assert found["position"] == pytest.approx(degrees(130, 3, crs), abs=2e-7)
    alone = client.get(f"/api/v1/spaces/{found['space_id']}", {"crs": crs}).json()
    listed = client.get("/api/v1/spaces", {"q": "B 楼 201", "crs": crs}).json()["results"][0]
    assert found["position"] == found["candidates"][0]["position"] == alone["position"] == listed["position"]


def test_without_a_poi_a_space_is_within_its_outline_or_nowhere(campus, api, load_tables):
    load_tables(
        spaces="""building,floor,room_number,outline
        B 楼,2F,277,"POLYGON((0 0,4 0,4 2,0 2,0 0))"
        B 楼,2F,278,"""
    )
    where = {
        query: api().get(RESOLVE, {"query": query, "crs": "local"}).json()["position"]
        for query in ("277", "278", "201", "没有的地方")
    }
    assert where == {"277": [2, 1], "278": None, "201": None, "没有的地方": None}


@pytest.mark.parametrize("y", [0, 900, -40_000])
def test_degrees_lead_back_to_the_same_metres(y):
    position = Projection(ORIGIN, ORIGIN).position_at(5000, y)
    assert Projection(ORIGIN, position)(position.latitude, position.longitude) == pytest.approx((5000, y))


def test_each_segment_has_its_line_and_floor(campus, api):
    given = {"from_poi_id": "a-park", "to_poi_id": "b-201", "crs": "local", "accessible": False}
    steps = api().get(PLAN, given).json()["segments"]
    assert (steps[0]["line"][0], steps[-1]["line"][-1]) == ([20, 3], [130, 3])
    assert all(a["line"][-1] == b["line"][0] for a, b in pairwise(steps))
    for step in steps:
        if step["vertical_mode"] == "none":
            assert shapely.LineString(step["line"]).length == pytest.approx(step["distance_m"], abs=1)
        assert (step["floor_id"] is None) == (step["segment_type"] == "outdoor")
    ride, flight = (
        next(it for it in steps if it["vertical_mode"] == mode) for mode in ("elevator", "stairs")
    )
    assert (ride["line"], ride["floor_id"]) == ([[0, 0], [0, 0]], floor_id("A 楼", "1F"))
    assert flight["floor_id"] == steps[-1]["floor_id"] == floor_id("B 楼", "2F")


def test_without_crs_there_is_no_geometry(campus, api):
    asked = {PLAN: {"from_poi_id": "a-park", "to_poi_id": "b-201"}, RESOLVE: {"query": "302", "crs": ""}}
    for path, given in asked.items():
        text = api().get(path, given).text
        assert '"name' in text.replace("from_", "")
        assert not any(f'"{name}"' in text for name in ("position", "line", "floor_id"))


@pytest.mark.parametrize("crs", ["wgs84", "gcj02"])
def test_a_walk_from_a_position_begins_with_the_stretch_to_the_path(campus, api, crs):
    given = {"from_position": written(50, -45, crs), "to_poi_id": "b-gate", "crs": crs}
    walk = api().post(PLAN, given).json()
    first, second = walk["segments"]
    assert first["instruction"] == "从当前位置出发，向北走 25 米到附近的路上"
    assert (first["seq"], second["seq"], first["to_name"]) == (1, 2, second["from_name"])
    assert (walk["distance_m"], second["distance_m"], walk["walk_minutes"]) == (110, 85, 2)
    corners = [(50, -45), (50, -20), (50, -20), (120, -20), (120, -5)]
    for point, corner in zip(first["line"] + second["line"], corners, strict=True):
        assert point == pytest.approx(degrees(*corner, crs), abs=5e-7)


def test_the_link_opens_the_walk_from_where_the_map_page_would_start_it(campus, api, client):
    given = {"from_position": written(50, -45), "to_poi_id": "b-gate", "crs": "wgs84"}
    link = api().get(PLAN, given).json()["map_url"]
    start, rest = link.split("?from=")[1].split("&", 1)
    longitude, latitude = degrees(50, -45)
    assert f"from={start}&" in client.get(f"/map?{rest}&lat={latitude}&lng={longitude}")["Location"]
    again = api().get(PLAN, {"from_poi_id": start, "to_poi_id": "b-gate"}).json()
    assert again["distance_m"] == 85


def test_a_position_on_the_path_adds_no_stretch(campus, api):
    walk = api().get(PLAN, {"from_position": "50,-20.2", "to_poi_id": "b-gate", "crs": "local"}).json()
    assert lines(walk) == [[[50, -20], [120, -20], [120, -5]]]


def test_beside_the_door_of_an_unmapped_rooms_building_the_stretch_is_the_walk(campus, api, load_tables):
    load_tables(spaces="space_id,building,floor,room_number\nbare,B 楼,2F,278")
    given = {"from_position": "120,10", "to_poi_id": "b-gate", "to_space_id": "bare", "crs": "local"}
    walk = api().get(PLAN, given).json()
    assert (walk["distance_m"], lines(walk)) == (15, [[[120, 10], [120, -5]]])


def test_the_nearest_from_a_position(campus, api):
    given = {"from_position": "50,-45", "category": "toilet", "crs": "local"}
    (found,) = api().get(NEAREST, given).json()["results"]
    assert found["position"] == lines(found["route"])[-1][-1] == [20, 3]
    assert lines(found["route"])[0] == [[50, -45], [50, -20]]
    assert found["distance_m"] == sum(it["distance_m"] or 0 for it in found["route"]["segments"])


@pytest.mark.parametrize("goal", ["a-lounge", "w-110", "nowhere"])
def test_no_route_from_a_position_is_an_answer_without_lines(campus, api, goal):
    walk = api("student").get(PLAN, {"from_position": "50,-45", "to_poi_id": goal, "crs": "local"}).json()
    assert (walk["reachable"], walk["distance_m"], walk["segments"]) == (False, None, [])


@pytest.mark.parametrize(
    ("given", "field", "says"),
    [
        ({"crs": "bd09"}, "crs", "gcj02、wgs84 或 local"),
        ({"crs": None}, "crs", "须说明坐标系"),
        ({"from_position": "31.0,121.0"}, "from_position", "写反了"),
        ({"from_position": "116.4,39.9"}, "from_position", "不在校园附近"),
        ({"from_position": written(50, -400)}, "from_position", "不在校园附近"),
        ({"from_position": "500,31"}, "from_position", "±180"),
        ({"from_position": "nan,31"}, "from_position", "经度,纬度"),
        ({"from_position": [121, 31]}, "from_position", "字符串"),
        ({"from_poi_id": "a-302"}, "from_position", "只能给一个"),
        ({"from_position": ""}, "from_poi_id", "须给出起点"),
    ],
)
def test_bad_input_is_named(campus, api, given, field, says):
    usual = {"from_position": written(50, -45), "to_poi_id": "b-201", "crs": "wgs84"}
    response = api().post(PLAN, usual | given)
    assert response.status_code == 400
    assert says in response.json()["error"]["fields"][field][0]


def test_a_position_in_a_building_with_nothing_outdoors_is_not_called_off_the_campus(load_tables, api):
    load_tables(pois="poi_id,building,floor,x,y\na,孤楼,1F,0,0\nb,孤楼,1F,9,0", paths="from_poi,to_poi\na,b")
    for position, says in {"1,0": "请改选身边的房间", "9000,0": "不在校园附近"}.items():
        refused = api().post(PLAN, {"from_position": position, "to_poi_id": "b", "crs": "local"}).json()
        assert says in refused["error"]["fields"]["from_position"][0]


def test_degrees_need_an_origin(example_campus, api):
    response = api().get(RESOLVE, {"query": "302", "crs": "gcj02"})
    assert response.status_code == 400 and "原点" in response.json()["error"]["message"]


def test_beside_a_wall_the_walk_does_not_cut_through_the_building(campus, api, load_tables):
    load_tables(
        pois="poi_id,building,x,y,passable\nnear,仓楼,0,-60,no\nfar,仓楼,120,-60,no",
        paths="from_poi,to_poi\nnear,road-0\nroad-1,far",
    )
    given = {"from_position": "0,-63", "crs": "local"}
    away = api().get(PLAN, given | {"to_poi_id": "b-gate"}).json()
    assert lines(away) == [[[0, -63], [0, -60]], [[0, -60], [0, -20], [120, -20], [120, -5]]]
    assert lines(api().get(PLAN, given | {"to_poi_id": "far"}).json()) == [[[0, -63], [0, -60]]]


def test_a_building_that_nobody_has_placed_has_metres_and_no_degrees(campus, api):
    Placement.objects.create(building=Space.objects.get(name="西郊实验站"))
    client, floor = api(), f"/api/v1/maps/floors/{floor_id('西郊实验站', '1F')}"
    for crs, is_given in (("local", True), ("gcj02", False)):
        room = client.get(RESOLVE, {"query": "西郊实验站 110", "crs": crs}).json()
        walk = client.get(PLAN, {"from_poi_id": "w-gate", "to_poi_id": "w-110", "crs": crs}).json()
        said = client.post("/api/v1/chat", {"message": "从西郊实验站去西郊实验站 110", "crs": crs}).json()[
            "state"
        ]
        drawn = [room["position"], said["to"]["position"], *lines(walk), *lines(said["route"])]
        assert set(map(bool, drawn)) == {is_given}
        assert client.get(floor, {"crs": crs}).status_code == (200 if is_given else 400)
    assert client.get(floor).json()["coordinate_system"] == "local"


def test_unplaced_floors_leave_the_building_its_outline_and_the_walk_to_its_wall(campus, api, load_tables):
    load_tables(
        spaces='building,type,outline\n西郊实验站,building,"POLYGON((-9 -70,9 -70,9 -60,-9 -60,-9 -70))"',
        pois="poi_id,building,x,y\nwall,西郊实验站,0,-60",
        paths="from_poi,to_poi\nwall,road-0",
    )
    Placement.objects.create(building=Space.objects.get(name="西郊实验站"))
    where = api().get(RESOLVE, {"query": "西郊实验站", "crs": "wgs84"}).json()["position"]
    assert length([where, degrees(0, -65)]) < 6
    walk = api().get(PLAN, {"from_poi_id": "wall", "to_poi_id": "road-0", "crs": "wgs84"}).json()
    assert length(lines(walk)[0]) == pytest.approx(40, abs=0.5)


def test_a_map_without_coordinates_says_so(load_tables, api):
    load_tables(spaces="building,room_number,map_poi_id\nA 楼,101,theirs")
    response = api().get(PLAN, {"from_position": "0,0", "to_poi_id": "theirs", "crs": "local"})
    assert response.status_code == 400 and "没有带坐标的点位" in response.json()["error"]["message"]


def test_a_map_service_gives_no_lines(campus, api, map_service):  # noqa: F811
    map_service.route = route(segments=[segment("左转")])
    walk = api().get(PLAN, {"from_position": "0,-35", "to_poi_id": "a-302", "crs": "local"}).json()
    assert lines(walk) == [[[0, -35], [0, -20]], None]
    assert (walk["distance_m"], walk["walk_minutes"]) == (137 + 15, 5)
    assert "-35" not in str(map_service.requests)


def test_on_a_real_map_lines_are_as_long_as_said_and_lie_on_its_roads(db, api, sample_data):
    load_files(file := sample_data / "maps/bupt.osm")
    osm, client = ElementTree.parse(file).getroot(), api()
    at = {
        it.get("id"): to_gcj02(Position(float(it.get("lat")), float(it.get("lon"))))
        for it in osm.iter("node")
    }
    highways = (way for way in osm.iter("way") if way.find("tag[@k='highway']") is not None)
    roads = shapely.MultiLineString(
        [
            [(at[nd.get("ref")].longitude, at[nd.get("ref")].latitude) for nd in way.iter("nd")]
            for way in highways
        ]
    ).buffer(5e-6)  # half a metre
    start = client.get(RESOLVE, {"query": "教二楼"}).json()["map_poi_id"]
    buildings = client.get("/api/v1/spaces", {"type": "building"}).json()["results"]
    asked = ({"from_poi_id": start, "to_poi_id": it["map_poi_id"], "crs": "gcj02"} for it in buildings)
    steps = [
        step for given in asked if given["to_poi_id"] for step in client.get(PLAN, given).json()["segments"]
    ]
    assert len(steps) > 40
    for step in steps:
        assert length(step["line"]) == pytest.approx(step["distance_m"], abs=1 + step["distance_m"] / 200)
    drawn = [shapely.LineString(step["line"]) for step in steps]
    # The rest leads from the road to a wall.
    assert shapely.length(shapely.intersection(drawn, roads)).sum() > 0.85 * shapely.length(drawn).sum()
