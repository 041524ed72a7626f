"""Derives the walking graph of a map whose areas have their buildings."""

from collections import defaultdict
from dataclasses import replace

import shapely

from navigation.importers.features import GROUND, SHAFTS, Access, Area, MapFeatures, Spot, Use
from navigation.importers.geometry.components import Groups
from navigation.importers.graph.cells import Cell, Level, centre_of
from navigation.importers.graph.indoors.crossings import cross
from navigation.importers.graph.indoors.doors import (
    add_doors,
    add_openings,
    direct_one_way_doors,
    drop_steps_through_walls,
    with_door_levels,
)
from navigation.importers.graph.indoors.inferred_doors import infer_doors
from navigation.importers.graph.indoors.rooms import join_rooms
from navigation.importers.graph.indoors.shafts import join_shafts
from navigation.importers.graph.lines import LineLayer
from navigation.importers.graph.network import Network, Point, on_level
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings
from navigation.importers.graph.own_points import (
    add_building_points,
    leave_fire_exits_outside,
    set_places_aside,
)
from navigation.importers.places.buildings import Buildings

_SPOT_OFF_FLOOR_M = 0.5
_SPOT_ON_WALL_M = 0.1


def build_network(features: MapFeatures, buildings: Buildings, around: Surroundings) -> Network:
    """A feature that can be walked to has the point `on_level(feature.id, level)`."""
    features = with_door_levels(features)
    network = Network()
    heights = sorted({level for area in features.areas for level in area.levels})
    levels = {height: Level(height, features) for height in heights}
    _add_ways_in(features, levels, buildings, network)
    if not features.is_indoors_only:
        # It loads networkx, which would slow the import of a drawing.
        from navigation.importers.graph.outdoors.approaches import join_outdoors

        floors = [cell for level in levels.values() for cell in level.cells]
        join_outdoors(features, buildings, floors, around, network)

    cells = [cell for level in levels.values() for cell in level.cells if cell.ports]
    destinations = _add_places(features, levels, cells, network)
    landings = [cell for cell in cells if cell.use in SHAFTS and cell.id in cell.ports]
    shafts = join_shafts(landings, network)
    for cell in cells:
        if cell.use != Use.ROOM:
            # Stairs that lead to no other level count as a corridor with steps.
            has_steps = cell.use == Use.STAIRS and cell not in shafts
            cross(cell, cell.ports, network, cell.area.access & Access(wheelchair=not has_steps))
    join_rooms([cell for cell in cells if cell.use == Use.ROOM], destinations, network)
    drop_steps_through_walls(features, network)
    direct_one_way_doors(network)
    set_places_aside(features, network)
    _drop_what_leads_nowhere(features, around, network)
    leave_fire_exits_outside(features, network)
    add_building_points(buildings.listed, around, network)
    return network


def _add_ways_in(
    features: MapFeatures, levels: dict[float, Level], buildings: Buildings, network: Network
) -> None:
    network.doors = {on_level(door.id, height): door for door in features.doors for height in door.levels}
    for height, level in levels.items():
        add_doors([door for door in features.doors if height in door.levels], height, level, network)
        add_openings(level, network)
    if features.lines or features.lifts:
        lines = LineLayer(levels, buildings, network)
        lines.add_lines(features)
        for lift in features.lifts:
            lines.add_lift(lift)
    infer_doors(levels, network)


def _add_places(
    features: MapFeatures, levels: dict[float, Level], cells: list[Cell], network: Network
) -> list[tuple[Point, Cell]]:
    """Gives each place its point, and returns those that lie in rooms."""
    own: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        own[cell.id].append(cell)
    placed = [
        _area_point(area, height, levels[height], own)
        for area in features.areas
        for height in area.levels
        if area.is_space
    ]
    placed += [_spot_point(spot, h, levels[h]) for spot in features.spots for h in spot.levels if h in levels]
    destinations = []
    for point, cell in filter(None, placed):
        if cell.use == Use.ROOM:
            inside = cell.id if point.id != cell.id else ""
            destinations.append((replace(point, passable=False, inside=inside), cell))
        else:
            cell.ports[network.add(point)] = point.at
    return destinations


def _area_point(
    area: Area, height: float, level: Level, own: dict[str, list[Cell]]
) -> tuple[Point, Cell] | None:
    point_id = on_level(area.id, height)
    if area.walled or area.use in SHAFTS:
        shares = [(cell.shape, cell) for cell in own[point_id]]
    else:
        cells = (cell for cell in level.near(area.shape, 0) if cell.ports)
        shares = [(cell.shape.intersection(area.shape).buffer(0), cell) for cell in cells]
    shape, cell = max(shares, key=lambda share: share[0].area, default=(None, None))
    if not shape or not cell or shape.area < _SPOT_OFF_FLOOR_M**2:
        return None
    for part, holder in shares if area.at else ():
        if area.at and shapely.intersects_xy(part, *area.at):
            return Point(point_id, area.at, height, area.building), holder
    return Point(point_id, centre_of(shape), height, area.building), cell


def _spot_point(spot: Spot, height: float, level: Level) -> tuple[Point, Cell] | None:
    at = shapely.Point(spot.at)
    near = level.near(at, _SPOT_OFF_FLOOR_M)
    # A machine that stands against a shop's outer wall is not reached through the shop.
    cell = next((c for c in near if not c.area.walled or c.shape.dwithin(at, _SPOT_ON_WALL_M)), None)
    if not cell or not cell.ports or not cell.area.building:
        return None
    return Point(on_level(spot.id, height), spot.at, height, cell.area.building), cell


def _drop_what_leads_nowhere(features: MapFeatures, around: Surroundings, network: Network) -> None:
    """Keeps the parts that hold a place or meet another map, and all of a map of the outdoors."""
    if all(area.use == Use.PLAZA for area in features.areas):
        ends = {end for edge in network.edges.values() for end in (edge.start, edge.end)}
        network.points = {key: point for key, point in network.points.items() if key in ends}
        return
    sought: list[Area | Spot] = [*(area for area in features.areas if area.is_space), *features.spots]
    places = {on_level(feature.id, level) for feature in sought for level in feature.levels}
    places.update(around.network.points, (on_level(building.id, GROUND) for building in features.buildings))
    for point_id, door in network.doors.items():
        if door.is_way_in and point_id in network.points and network.points[point_id].building:
            places.add(point_id)
    parts = Groups((edge.start, edge.end) for edge in network.edges.values()).listed()
    kept = {point for part in parts if not places.isdisjoint(part) for point in part}
    network.points = {key: point for key, point in network.points.items() if key in kept}
    network.edges = {key: edge for key, edge in network.edges.items() if edge.start in kept}
