"""A walk to or from a building uses its nearest usable entrance."""

import pytest

from navigation.planning import nearest_among, plan_between, plan_route, walking_seconds
from navigation.routing.graph import Pace
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported

# 主楼 has a door at each end of its corridor. The road passes south of it, from the west gate to the east.
SPACES = """building,floor,name,type,audience,map_poi_id
主楼,,,building,,{bound}
主楼,1F,正门,entrance,,west
主楼,1F,东门,entrance,{audience},east
主楼,1F,报告厅,room,,hall
小楼,1F,小楼正门,entrance,,small
"""
POIS = """poi_id,building,floor,x,y
west,主楼,1F,0,10
hall,主楼,1F,80,10
east,主楼,1F,100,10
garage,主楼,B1,110,10
small,小楼,1F,120,-60
road-w,,,0,0
road-e,,,100,0
gate,,,120,0
"""
PATHS = """from_poi,to_poi,kind,one_way,hours
west,hall,,,
hall,east,{inside}
road-w,west,,,
east,road-e,{outside}
road-w,road-e,,,
road-e,gate,,,
gate,garage,ramp,,
gate,small,,,
"""


@pytest.fixture
def campus(db, context):
    def load(bound="", audience="", inside=",,", outside=",,"):
        tables = {
            "spaces": SPACES.format(bound=bound, audience=audience),
            "pois": POIS,
            "paths": PATHS.format(inside=inside, outside=outside),
        }
        files = [SourceFile(f"{name}.csv", text.encode()) for name, text in tables.items()]
        imported(import_files(files, ImportOptions()))
        asker = context("student")
        return asker, {place.name: place for place in asker.snapshot.directory.by_id.values()}

    return load


@pytest.mark.parametrize("bound", ["", "west"])
def test_the_nearest_entrance_is_used_both_ways_and_a_garage_ramp_is_none(campus, bound):
    asker, places = campus(bound=bound)
    there, back = plan_between(asker, "gate", places["主楼"]), plan_between(asker, places["主楼"], "gate")

    assert (there.to_poi_id, there.distance_m) == (back.from_poi_id, back.distance_m) == ("east", 30)
    assert plan_between(asker, "road-w", places["主楼"]).to_poi_id == "west"
    assert plan_between(asker, places["小楼"], places["主楼"]).distance_m == 90


def test_an_entrance_that_is_asked_for_is_the_one_reached(campus):
    asker, places = campus()

    assert plan_between(asker, "gate", places["正门"]).to_poi_id == "west"
    assert plan_route(asker, "gate", asker.poi_of(places["主楼"])).to_poi_id == "west"


@pytest.mark.parametrize(
    ("fault", "accessible"),
    [
        ({"audience": "teacher"}, False),
        ({"outside": ",,03:00-03:01"}, False),
        ({"inside": ",,03:00-03:01"}, False),
        ({"outside": ",yes,"}, False),
        ({"inside": ",yes,"}, False),
        ({"outside": "stairs,,"}, True),
        ({"inside": "stairs,,"}, True),
    ],
)
def test_an_entrance_that_cannot_be_used_is_passed_over(campus, fault, accessible):
    asker, places = campus(**fault)
    route = plan_between(asker, "gate", places["主楼"], accessible=accessible)

    assert (route.to_poi_id, route.distance_m) == ("west", 130)
    assert walking_seconds(asker, "gate", [places["主楼"]], accessible=accessible) == {
        places["主楼"]: pytest.approx(route.seconds)
    }


def test_buildings_are_ranked_by_the_walks_that_are_given(campus):
    asker, places = campus()
    buildings = [places["小楼"], places["主楼"]]

    ranked = nearest_among(asker, "gate", buildings, limit=2)

    assert [(place.name, route.distance_m) for place, route in ranked] == [("主楼", 30), ("小楼", 60)]
    assert walking_seconds(asker, places["主楼"], ["gate"]) == {"gate": pytest.approx(30 * Pace().metre)}


def test_a_walk_within_a_building_starts_at_its_main_entrance(campus):
    asker, places = campus()

    assert plan_between(asker, places["主楼"], places["报告厅"]).from_poi_id == "west"


def test_the_nearest_of_hundreds_of_entrances_is_used(db, context):
    doors = range(200)
    tables = {
        "pois": [
            "poi_id,building,floor,x,y",
            *(f"d{n},长楼,1F,{n * 20},10\nr{n},,,{n * 20},0" for n in doors),
        ],
        "paths": ["from_poi,to_poi", *(f"d{n},r{n}" for n in doors), *(f"r{n},r{n + 1}" for n in doors[:-1])],
    }
    files = [SourceFile(f"{name}.csv", "\n".join(rows).encode()) for name, rows in tables.items()]
    imported(import_files(files, ImportOptions()))
    asker = context("student")
    (building,) = (place for place in asker.snapshot.directory.by_id.values() if place.name == "长楼")

    assert plan_between(asker, "r190", building).distance_m == 10
    assert plan_between(asker, building, "r190").distance_m == 10
