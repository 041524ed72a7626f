"""Halls with more doors than every line of sight between them can be tried for."""

import math
import random

import networkx as nx
import pytest
import shapely

from navigation.importers.graph.indoors import sightlines, tiles
from navigation.importers.graph.indoors.sightlines import walks_between
from tests.navigation.importers.plans import wing

# Out of one door and in at another.
DOORSTEPS_M = 3


def doors_round(hall, count):
    return {
        f"d{n}": hall.exterior.interpolate((n + 0.5) / count, normalized=True).coords[0] for n in range(count)
    }


def graph_of(walks):
    return nx.Graph((*edge, {"weight": math.dist(*map(walks.at, edge))}) for edge in walks.edges)


def test_walks_across_a_hall_with_2000_doors_are_nearly_straight_and_its_paths_follow_its_doors():
    hall = shapely.box(0, 0, 1000, 500)
    doors = doors_round(hall, 2000)

    walks = walks_between(doors, hall)

    assert not walks.is_rough
    assert len(walks.edges) < 12 * len(doors)
    graph = graph_of(walks)
    for start in random.Random(1).sample(sorted(doors), 8):
        metres = nx.single_source_dijkstra_path_length(graph, start)
        assert all(
            metres[end] <= math.dist(doors[start], at) * 1.05 + DOORSTEPS_M + 1 for end, at in doors.items()
        )


@pytest.mark.parametrize("seed", range(3))
def test_tiles_keep_off_the_walls_and_cost_little_against_trying_every_pair(monkeypatch, seed):
    chance = random.Random(seed)
    corners = [(chance.uniform(5, 90), chance.uniform(5, 50)) for _ in range(12)]
    blocks = [shapely.box(x, y, x + chance.uniform(1, 20), y + chance.uniform(1, 6)) for x, y in corners]
    outline = shapely.box(0, 0, 120, 60)
    hall, doors = outline.difference(shapely.union_all(blocks)), doors_round(outline, 90)
    whole = graph_of(walks_between(doors, hall))
    monkeypatch.setattr(sightlines, "MOST_WAYPOINTS", 120)
    monkeypatch.setattr(tiles, "_WAYPOINTS_IN_A_TILE", 25)

    tiled = graph_of(walks_between(doors, hall))

    assert set(tiled) - set(whole)
    assert all(hall.covers(shapely.LineString([doors.get(end, end) for end in edge])) for edge in tiled.edges)
    for start in chance.sample(sorted(doors), 10):
        best, found = (nx.single_source_dijkstra_path_length(walks, start) for walks in (whole, tiled))
        assert all(found[end] <= best[end] * 1.07 + 2 for end in doors)


@pytest.mark.parametrize("columns", [0, 45])
def test_a_door_in_a_winding_nook_is_reached_as_clear_of_the_walls_as_any(columns):
    outline = shapely.box(0, 0, 120, 30)
    way_in = shapely.LineString([(60, 1), (60, -2), (63, -2), (63, -4)]).buffer(0.4, join_style="mitre")
    grid = [shapely.box(x, y, x + 1, y + 1) for x in range(6, 120, 7) for y in (7, 14, 21)]
    hall = (outline | way_in) - shapely.union_all(grid[:columns])
    doors = {**doors_round(outline, 9), "nook": (63, -4.4)}

    walks = walks_between(doors, hall)

    assert len(walks.pieces()) == 1
    steps = [shapely.LineString(edge) for edge in walks.edges if doors.keys().isdisjoint(edge)]
    assert shapely.distance(hall.boundary, steps).min() > 0.3
    metres = nx.single_source_dijkstra_path_length(graph_of(walks), "nook")
    assert all(
        metres[door] <= math.dist((60, 0), at) * 1.05 + 7.4 + DOORSTEPS_M for door, at in doors.items()
    )


def test_a_floor_too_dense_even_for_tiles_is_named_in_a_warning(try_map, monkeypatch):
    def warnings():
        return [it for it in map(str, try_map(wing().xml(), dry_run=True).warnings) if "绕远" in it]

    assert not warnings()
    monkeypatch.setattr(sightlines, "MOST_WAYPOINTS", 2)
    (warning,) = warnings()
    assert "osm-w" in warning
