"""Gives a door to each room and shaft that a map leaves without one, on the corridor that it touches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, SHAFTS, XY, Use
from navigation.importers.graph.cells import Cell, Level
from navigation.importers.graph.network import Network, Point, marked

# Between a room and its corridor: a shared outline, a partition, a thick or loosely drawn wall.
_GAPS_M = (0.05, 0.35, 0.8)
_NARROWEST_DOOR_M = 0.6
_STRAIGHT_M = 0.1


def infer_doors(levels: Mapping[float, Level], network: Network) -> None:
    entered = _entered(levels, network)
    stops = Counter(area_id for area_id, _ in entered)
    for height, level in levels.items():
        shut: dict[str, list[Cell]] = defaultdict(list)
        for cell in level.cells:
            # A lift that has doors on other floors passes this one.
            is_passed = cell.use == Use.ELEVATOR and stops[cell.area.id] > 1
            needs_door = cell.area.infers_door and (cell.area.walled or cell.use in SHAFTS)
            if needs_door and not (is_passed or (cell.area.id, height) in entered):
                shut[cell.area.id].append(cell)
        fronts = _Fronts(level)
        for parts in shut.values():
            found = [(cell, *front) for cell in parts for front in fronts.of(cell)]
            found.sort(key=lambda front: _merit(front[1]), reverse=True)
            # A walled corridor leads on, so it opens into each of its neighbours.
            for cell, corridor, at in found if parts[0].use == Use.HALLWAY else found[:1]:
                if not cell.ports.keys() & corridor.ports.keys():
                    door = network.add(Point(marked(cell.id, corridor.id), at, height, cell.area.building))
                    cell.ports[door] = corridor.ports[door] = at
                    corridor.inferred.add(door)


def _entered(levels: Mapping[float, Level], network: Network) -> set[tuple[str, float]]:
    """The areas with a door that has something on its other side, or that the map says is locked."""
    cells = [cell for level in levels.values() for cell in level.cells]
    sides = Counter(port for cell in cells for port in cell.ports)
    sides.update(end for edge in network.edges.values() for end in (edge.start, edge.end))

    def leads_on(port: str) -> bool:
        door = network.doors.get(port)
        return sides[port] > 1 or not door or door.role != "inner" or door.access.private

    return {(cell.area.id, cell.level) for cell in cells if any(map(leads_on, cell.ports))}


def _merit(corridor: Cell) -> tuple[bool, bool, float]:
    return not corridor.area.access.private, corridor.use == Use.HALLWAY, corridor.shape.area


class _Fronts:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._reaches: dict[tuple[Cell, float], BaseGeometry] = {}

    def of(self, cell: Cell) -> Iterator[tuple[Cell, XY]]:
        """Each corridor that the cell touches, with the middle of the longest wall between them."""
        for other in self._level.near(cell.shape, _GAPS_M[-1]):
            # Open ground above or below the street is a concourse or a platform.
            is_way = other.use == Use.HALLWAY or (other.use == Use.PLAZA and other.level != GROUND)
            if is_way and other.area is not cell.area:
                spots = (at for gap in _GAPS_M for at in self._spots(cell, other, gap))
                if at := next(spots, None):
                    yield other, at

    def _spots(self, cell: Cell, corridor: Cell, gap: float) -> Iterator[XY]:
        outline = cell.shape.boundary
        stretches = shapely.get_parts(shapely.line_merge(outline.intersection(self._reach(corridor, gap))))
        walls = [
            shapely.LineString(ends)
            for stretch in stretches
            # The two side walls that end at the corridor each add `gap` to the length, and do not count.
            if stretch.length >= _NARROWEST_DOOR_M + 2 * gap
            for ends in pairwise(stretch.simplify(_STRAIGHT_M).coords)
        ]
        for wall in sorted(walls, key=lambda wall: -round(wall.length, 2)):
            x, y = shapely.shortest_line(outline, wall.centroid).coords[0]
            step = shapely.shortest_line(shapely.Point(x, y), corridor.shape)
            if len(self._level.blind_walls.query(step, "dwithin", _STRAIGHT_M)):
                continue
            between = (other for other in self._level.near(step, 0) if other is not corridor)
            if all(step.intersection(other.shape).length < _GAPS_M[0] for other in between):
                yield x, y

    def _reach(self, corridor: Cell, gap: float) -> BaseGeometry:
        """Slivers of floor between rooms are too narrow to count."""
        if (corridor, gap) not in self._reaches:
            half = _NARROWEST_DOOR_M / 2
            wide = corridor.shape.buffer(-half, join_style="mitre")
            self._reaches[corridor, gap] = wide.buffer(half + gap, join_style="mitre", mitre_limit=2)
        return self._reaches[corridor, gap]
