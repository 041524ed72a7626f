"""Joins buildings to the paths outside, and this map's paths to those of other maps."""

from collections import defaultdict
from collections.abc import Sequence

import shapely

from navigation.importers.features import GROUND, MapFeatures, Use
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import Network, Point
from navigation.importers.graph.outdoors.facades import outer_doors
from navigation.importers.graph.outdoors.joiner import Joiner
from navigation.importers.graph.outdoors.obstacles import Obstacles
from navigation.importers.graph.outdoors.outdoor_paths import Paths, Surroundings
from navigation.importers.graph.outdoors.sides import join_sides
from navigation.importers.places.buildings import Buildings
from navigation.importers.places.indoor_places import indoor_places


def join_outdoors(
    features: MapFeatures, buildings: Buildings, cells: Sequence[Cell], around: Surroundings, network: Network
) -> None:
    squares = [c for c in cells if c.use == Use.PLAZA and c.level == GROUND and not c.area.access.private]
    paths = Paths(network, squares, around)
    joiner = Joiner(paths, Obstacles(features, around.outlines), network, around.placed)
    if joiner.close_gaps(around.network):
        paths.survey()
    _join_buildings(joiner, features, buildings, cells, around)
    joiner.join_spots(features.spots)
    for square in _lone_squares(features, squares):
        joiner.join_square(square)
    join_sides(joiner, buildings.listed, around.network)
    paths.lay_junctions()
    network.borrowed = {p.id for p in network.points.values() if p is around.network.points.get(p.id)}


def _lone_squares(features: MapFeatures, squares: Sequence[Cell]) -> list[Cell]:
    """The named squares that no path leads into. Squares that run into one another are one cell."""
    named = [area.shape for area in features.areas if area.use == Use.PLAZA and area.label.name]
    inside = shapely.STRtree(shapely.point_on_surface(named))
    return [square for square in squares if not square.ports and len(inside.query(square.shape, "contains"))]


def _join_buildings(
    joiner: Joiner, features: MapFeatures, buildings: Buildings, cells: Sequence[Cell], around: Surroundings
) -> None:
    network = joiner.network
    floors: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        floors[cell.area.building].append(cell)
    doors, fronts = _doors(buildings, floors, around, network), defaultdict(list)
    for front in around.fronts:
        fronts[front.building].append(front)
    entered = {building for building, points in doors.items() if joiner.join_doors(points)}
    for building in buildings.listed:
        stored_fronts = fronts.pop(building.id, [])
        if building.id not in entered:
            joiner.join_unentered(building, doors[building.id], floors[building.id], stored_fronts)
        else:
            joiner.join_past_stubs(building, doors[building.id], has_floors=bool(floors[building.id]))
    for elsewhere in sorted(fronts.keys() - entered):
        if not joiner.has_way_in(doors[elsewhere]):
            joiner.join_one_of(fronts[elsewhere])
    for spot, building in indoor_places(features, [floor for floor, _ in around.ground_floors]):
        joiner.join_indoor_place(spot, building, doors[building.id])


def _doors(
    buildings: Buildings, floors: dict[str, list[Cell]], around: Surroundings, network: Network
) -> dict[str, list[Point]]:
    """By building: this map's and the stored ones."""
    doors = outer_doors(buildings, floors, network)
    for entrance in around.entrances:
        if entrance.building and entrance.id not in network.doors and abs(entrance.level) <= 1:
            doors[entrance.building].append(entrance)
    return doors
