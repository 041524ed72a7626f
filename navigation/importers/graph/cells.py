"""Cuts each level into cells: stretches of floor that can be crossed without passing a wall."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, SHAFTS, XY, Access, Area, Door, MapFeatures, Use
from navigation.importers.geometry.shapes import closed_up
from navigation.importers.graph.network import on_level

TOUCHING_M = 0.03
_HALF_WALL_M = 0.05
_ROUNDING_M = 0.005
_HALF_PILLAR_M = 0.2
_SMALLEST_CELL_M2 = 0.3
# Outlines of nearly one size on one spot are the same room drawn twice, not one inside the other.
_NESTED_SHARE = 0.9


@dataclass(eq=False, slots=True)
class Cell:
    area: Area
    """For corridors and halls that run into one another, the first of them."""
    level: float
    shape: BaseGeometry
    use: Use
    ports: dict[str, XY] = field(default_factory=dict)
    """The points of the network that the walks in this cell must reach: doors, ends of lines, places."""
    inferred: set[str] = field(default_factory=set)
    """Those of the ports that are doors which the map does not have."""

    @property
    def id(self) -> str:
        return on_level(self.area.id, self.level)


class Level:
    def __init__(self, level: float, features: MapFeatures) -> None:
        self.areas = [area for area in features.areas if level in area.levels]
        doors = [door for door in features.doors if level in door.levels]
        walls = [wall.shape for wall in features.walls if level in wall.levels]
        walls = _on_the_floor(walls, self.areas) if features.is_indoors_only else walls
        self.walls = shapely.union_all([_solid(wall) for wall in (*walls, *_partitions(self.areas, doors))])
        shapely.prepare(self.walls)
        self.blind_walls = shapely.STRtree(
            [wall.shape for wall in features.walls if wall.is_blind and level in wall.levels]
        )
        footprints = []
        if level == GROUND:
            ponds = (bank for bank in features.banks if bank.is_closed)
            footprints = [
                *(b.standing for b in features.buildings),
                *map(_solid, (*features.fences, *ponds)),
            ]
        self.cells = [
            Cell(area, level, part, area.use)
            for area, shape in _floor_shapes(self.areas, footprints)
            for part in sorted(shapely.get_parts(shape.difference(self.walls)), key=lambda p: -p.area)
            if part.area >= _SMALLEST_CELL_M2
        ]
        self._tree = shapely.STRtree([cell.shape for cell in self.cells])

    def first_along(self, steps: np.ndarray) -> dict[int, Cell]:
        """By its index, the cell nearest to a step's start among those that it touches."""
        lines = np.asarray(shapely.linestrings(steps))
        cell, step = shapely.STRtree(lines).query(self._tree.geometries, "intersects")
        shapes = self._tree.geometries[cell]
        shapely.prepare(shapes)
        metres = shapely.length(shapely.shortest_line(shapes, shapely.points(steps[step, 0])))
        return {step[pair]: self.cells[cell[pair]] for pair in np.lexsort([cell, metres])[::-1]}

    def near(self, shape: BaseGeometry, within: float) -> list[Cell]:
        """Nearest first."""
        found = [self.cells[i] for i in sorted(self._tree.query(shape, "dwithin", within))]
        return sorted(found, key=lambda cell: round(cell.shape.distance(shape), 3)) if found[1:] else found


def _on_the_floor(walls: Sequence[BaseGeometry], areas: Sequence[Area]) -> list[BaseGeometry]:
    """Most lines of a drawing only border its rooms, and thickening them all would take most of the time."""
    unwalled = [area.shape for area in areas if area.has_open_side or not area.walled]
    floors = [*shapely.get_parts(closed_up(unwalled, _HALF_WALL_M)), *(a.shape for a in areas if a.walled)]
    pieces = shapely.get_parts(np.array(walls, dtype=object))
    inner = shapely.buffer(np.array(floors, dtype=object), -_ROUNDING_M, join_style="mitre")
    return pieces[np.unique(shapely.STRtree(pieces).query(inner, "intersects")[1])].tolist()


def _solid(wall: BaseGeometry) -> BaseGeometry:
    half = _HALF_PILLAR_M if wall.geom_type == "Point" else _HALF_WALL_M
    return wall if wall.area else wall.buffer(half, cap_style="square", join_style="mitre")


def _partitions(areas: Sequence[Area], doors: Sequence[Door]) -> Iterator[BaseGeometry]:
    """Corridors have no walls of their own, but a door between two of them stands in one."""
    outlines = [area.shape.boundary for area in areas if area.use == Use.HALLWAY and not area.walled]
    tree = shapely.STRtree(outlines)
    for door in doors if len(outlines) > 1 else ():
        at = shapely.Point(door.at)
        sides = sorted(tree.query(at, "dwithin", TOUCHING_M)) if door.has_leaf else []
        for one, other in combinations(sides, 2):
            for stretch in shared_stretches(outlines[one], outlines[other]):
                if stretch.distance(at) <= TOUCHING_M:
                    yield stretch.simplify(TOUCHING_M * 2)


def shared_stretches(outline: BaseGeometry, other: BaseGeometry) -> list[BaseGeometry]:
    return list(shapely.get_parts(shapely.line_merge(outline.intersection(other.buffer(TOUCHING_M)))))


def _floor_shapes(
    areas: Sequence[Area], footprints: list[BaseGeometry]
) -> Iterator[tuple[Area, BaseGeometry]]:
    """Where outlines overlap, the floor goes to the smaller room, then to the corridor, then outdoors."""
    enclosed = [area for area in areas if area.walled or area.use in SHAFTS]
    taken = [area.shape for area in enclosed]
    tree = shapely.STRtree(taken)
    for area in enclosed:
        around = (taken[i] for i in sorted(tree.query(area.shape, "intersects")))
        smaller = [shape for shape in around if shape.area < area.shape.area * _NESTED_SHARE]
        yield area, area.shape.difference(shapely.union_all(smaller)) if smaller else area.shape

    groups: dict[tuple[Use, str, Access], list[Area]] = defaultdict(list)
    for area in areas:
        if not (area.walled or area.use in SHAFTS):
            groups[area.use, area.building, area.access].append(area)
    for use, building, access in sorted(groups, key=lambda key: (key[0] == Use.PLAZA, key[2] == Access())):
        members = groups[use, building, access]
        # Outlines that share no nodes leave hairline gaps.
        merged = closed_up((area.shape for area in members), _HALF_WALL_M)
        obstacles = shapely.STRtree([*taken, *(footprints if use == Use.PLAZA else ())])
        drawn = shapely.STRtree([area.shape for area in members])
        for part in shapely.get_parts(merged):
            blocked = shapely.union_all(obstacles.geometries[obstacles.query(part, "intersects")])
            yield members[min(drawn.query(part, "intersects"), default=0)], part.difference(blocked)
        taken.append(merged)


def centre_of(shape: BaseGeometry) -> XY:
    """The centroid, unless that lies outside or close to a wall, as in an L-shaped room."""
    centroid = shape.centroid
    clearance = shape.boundary.distance(centroid) if shape.contains(centroid) else -1
    if clearance >= math.sqrt(shape.area / math.pi) / 2:  # the largest circle in it is no larger than that
        return centroid.x, centroid.y
    radius = shapely.maximum_inscribed_circle(shapely.MultiPolygon(list(shapely.get_parts(shape))), 0.1)
    if clearance >= radius.length / 2:
        return centroid.x, centroid.y
    return radius.coords[0][0], radius.coords[0][1]
