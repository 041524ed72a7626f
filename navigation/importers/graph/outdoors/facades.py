"""Where a building can be entered from the street."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import shapely

from navigation.importers.features import GROUND, Building, Use
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import Network, Point, on_level, waypoint_id
from navigation.importers.places.buildings import Buildings

BY_FACADE_M = 1.0
_NARROWEST_FRONT_M = 1.2
_MOST_FRONTS = 8
_STRAIGHT_M = 0.2


def outer_doors(
    buildings: Buildings, floors: dict[str, list[Cell]], network: Network
) -> dict[str, list[Point]]:
    """By building: its entrances, or if it has none, the plain doors in its outer wall."""
    sides = Counter(port for cells in floors.values() for cell in cells for port in cell.ports)
    grounds = {building: _ground(cells) for building, cells in floors.items()}
    outlines = {building.id: building.shape for building in buildings.listed}
    entrances: dict[str, list[Point]] = defaultdict(list)
    plain: dict[str, list[Point]] = defaultdict(list)
    for door in dict.fromkeys(network.doors.values()):
        for level in door.levels if door.role != "emergency" else ():
            point_id = on_level(door.id, level)
            point = network.points.get(point_id) or Point(point_id, door.at, level, buildings.at(door.at))
            is_on_ground = level == grounds.get(point.building, GROUND) or (
                door.role == "main" and abs(level) <= 1
            )
            # Where the inside is mapped, a door that opens into none of it leads nowhere.
            if not (point.building and is_on_ground) or (
                floors.get(point.building) and point_id not in network.points
            ):
                continue
            if door.role != "inner":
                entrances[point.building].append(point)
            elif sides[point_id] < 2 and outlines[point.building].boundary.dwithin(
                shapely.Point(door.at), BY_FACADE_M
            ):
                plain[point.building].append(point)
    return defaultdict(list, {**plain, **entrances})


def add_fronts(building: Building, cells: Sequence[Cell], network: Network) -> list[Point]:
    """For a building with no entrance: points where its largest corridor meets the outer wall.

    They are kept even with no path near, since a later map may bring one.
    """
    ground = _ground(cells)
    halls = [c for c in cells if c.use == Use.HALLWAY and c.level == ground and not c.area.access.private]
    for hall in sorted(halls, key=lambda cell: -cell.shape.area):
        near = hall.shape.boundary.intersection(building.shape.boundary.buffer(BY_FACADE_M))
        walls = [
            shapely.LineString(ends)
            for stretch in shapely.get_parts(shapely.line_merge(near))
            for ends in pairwise(stretch.simplify(_STRAIGHT_M).coords)
        ]
        walls = sorted(
            (w for w in walls if w.length >= _NARROWEST_FRONT_M), key=lambda w: -round(w.length, 2)
        )
        fronts = []
        for wall in walls[:_MOST_FRONTS]:
            x, y = shapely.shortest_line(hall.shape.boundary, wall.centroid).coords[0]
            fronts.append(Point(waypoint_id(hall.id, (x, y)), (x, y), ground, building.id))
            hall.ports[network.add(fronts[-1])] = (x, y)
        if fronts:
            return fronts
    return []


def _ground(cells: Sequence[Cell]) -> float:
    """Some mappers count the ground floor as 1."""
    return 1.0 if cells and min(cell.level for cell in cells) == 1 else GROUND
