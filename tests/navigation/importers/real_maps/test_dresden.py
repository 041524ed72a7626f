import random
from functools import cache
from itertools import combinations, pairwise

import networkx as nx
import pytest
import shapely
from django.db.models import Q

from navigation.models import MapSource, Path, Poi
from navigation.planning import plan_route, walking_seconds
from spaces.models import Space
from tests.conftest import load_files
from tests.navigation.importers.survey import Survey


@pytest.fixture
def dresden(db, sample_data):
    file = sample_data / "maps/tu-dresden-apb.osm"
    load_files(file)
    origin = MapSource.objects.get()
    return Survey(file.read_bytes(), origin.latitude, origin.longitude)


def plan_positions():
    return {
        poi.poi_id: (poi.location.level if poi.location else None, (poi.x, poi.y))
        for poi in Poi.objects.select_related("location")
    }


def room_pois(**filters):
    rooms = Space.objects.filter(type="room", **filters).exclude(map_poi_id="")
    return sorted(rooms.values_list("map_poi_id", flat=True))


def has_door(survey, room):
    return room in survey.doorways and survey.doorways.degree(room) > 0


def test_dresdens_rooms_reach_one_another_and_a_teacher_is_told_the_way(dresden, context, chat):
    assert Space.objects.filter(type="room").count() == len(dresden.rooms) == 392
    rooms, now = room_pois(), context("student")
    (hall,) = room_pois(room_number="E023")
    assert len(walking_seconds(now, hall, rooms)) == 392
    # The map marks some toilets `wheelchair=no`.
    with_steps = set(rooms) - set(walking_seconds(now, hall, rooms, accessible=True))
    assert with_steps < set(room_pois(category="toilet"))
    assert all(plan_route(now, room, hall).reachable for room in rooms)
    assert Poi.objects.count() < 2000

    answer = chat().say("从 E023 到 3078 怎么走")
    assert answer["outcome"] == "route"
    assert 80 < answer["state"]["route"]["distance_m"] < 140


def test_no_path_in_dresden_crosses_a_wall_or_leaves_the_floor(dresden):
    positions = plan_positions()
    (doorless,) = [room for room in room_pois() if not has_door(dresden, room)]
    inferred = Path.objects.get(Q(from_poi__poi_id=doorless) | Q(to_poi__poi_id=doorless))
    assert Path.objects.filter(inferred="推断的门").count() == 1
    ends = (
        Path.objects.exclude(pk=inferred.pk)
        .exclude(inferred="推断的门")
        .values_list("from_poi__poi_id", "to_poi__poi_id")
    )
    steps = [(positions[a], positions[b]) for a, b in ends]
    for level in (0, 1, 2, 3):
        indoors = [shapely.LineString([a[1], b[1]]) for a, b in steps if a[0] == b[0] == level]
        outdoors = [shapely.LineString([a[1], b[1]]) for a, b in steps if None in (a[0], b[0]) and not level]
        assert len(indoors) > 300
        assert dresden.through_walls(level, indoors + outdoors) == []
        assert dresden.off_the_floor(level, indoors) == []
        assert dresden.indoors(outdoors) == []

    # The check can fail: as the crow flies, these two rooms have walls between them.
    crow = shapely.LineString([positions[poi][1] for poi in room_pois(room_number__in=["E023", "E042"])])
    assert dresden.through_walls(0, [crow]) == [crow]


def test_no_route_in_dresden_passes_more_rooms_than_it_must(dresden, context):
    positions, now = plan_positions(), context()
    rooms = [room for room in room_pois() if has_door(dresden, room)]

    @cache
    def entered(one, other):
        (level, start), (other_level, end) = positions[one], positions[other]
        return (
            dresden.rooms_entered(level, shapely.LineString([start, end])) if level == other_level else set()
        )

    # Rooms with doors between them are where a short cut tempts most.
    doors = [node for node in dresden.doorways if isinstance(node, tuple)]
    suites = nx.connected_components(dresden.doorways.subgraph([*rooms, *doors]))
    pairs = [pair for suite in suites for pair in combinations(sorted(suite & set(rooms)), 2)]
    pairs += zip(rooms, random.Random(1).sample(rooms, len(rooms)), strict=True)
    through_a_room = 0
    for start, goal in pairs:
        route = plan_route(now, start, goal)
        steps = [step for segment in route.segments for step in pairwise(segment.poi_ids)]
        passed = set().union(*(entered(*step) for step in steps)) - {start, goal}
        assert len(passed) == dresden.fewest_rooms_between(start, goal), (start, goal, passed)
        through_a_room += bool(passed)
    assert through_a_room > 20
