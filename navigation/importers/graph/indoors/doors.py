"""Finds the cells that each door, and each unwalled edge, leads between."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from navigation.importers.features import GROUND, SHAFTS, Door, MapFeatures, Use
from navigation.importers.graph.cells import TOUCHING_M, Cell, Level, shared_stretches
from navigation.importers.graph.network import Network, Point, on_level, waypoint_id

# Where walls are drawn with their thickness, a door is this far from the floor on its other side.
_WALL_THICKNESS_M = 0.5
_DEEPEST_DOORWAY_M = 0.6
# The cosine of the most that a step through a wall may slant.
_SQUARE_ON = 0.7
_IN_THIN_WALL_M = 0.07
_NARROWEST_OPENING_M = 0.7
_OPENING_EVERY_M = 6.0


def with_door_levels(features: MapFeatures) -> MapFeatures:
    """A door of no stated level is on every level that has a wall there; an entrance only on the lowest."""
    indoors = [area for area in features.areas if area.use != Use.PLAZA]
    tree = shapely.STRtree([area.shape.boundary for area in indoors])

    def placed(door: Door) -> Door:
        found = tree.query(shapely.Point(door.at), "dwithin", _WALL_THICKNESS_M / 2)
        levels = sorted({level for i in found for level in indoors[i].levels}) or [GROUND]
        return replace(door, levels=tuple(levels) if door.role == "inner" else (min(levels, key=abs),))

    return replace(features, doors=[door if door.levels else placed(door) for door in features.doors])


def add_doors(doors: Sequence[Door], height: float, level: Level, network: Network) -> None:
    """A door drawn off its wall is used only if the room has no other: it may belong to another floor."""
    astray, faced = [], _sides_faced(doors, level)
    for door in doors:
        if door.facing:
            if sides := faced[door.id]:
                _add_door(door, height, sides, network)
            continue
        at = shapely.Point(door.at)
        near = level.near(at, _WALL_THICKNESS_M)
        if near and near[0].shape.contains(at) and near[0].shape.boundary.distance(at) > _IN_THIN_WALL_M:
            astray.append((door, near[:2]))
        elif near:
            _add_door(door, height, _sides(at, near), network)
    doorless = {cell for cell in level.cells if cell.area.walled and not cell.ports}
    for door, near in astray:
        is_by_wall = near[0].shape.boundary.distance(shapely.Point(door.at)) <= _WALL_THICKNESS_M
        if is_by_wall and doorless.intersection(near):
            _add_door(door, height, near, network)
        elif not near[0].area.walled and door.is_way_in:
            _add_door(door, height, near[:1], network)


def _add_door(door: Door, height: float, sides: list[Cell], network: Network) -> None:
    building = max(cell.area.building for cell in sides)
    point_id = network.add(Point(on_level(door.id, height), door.at, height, building))
    for cell in sides:
        cell.ports[point_id] = door.at
        # The room behind the main entrance is the way in, whatever it is tagged as.
        if door.role == "main" and cell.use == Use.ROOM and not cell.area.label.category:
            cell.use = Use.HALLWAY


def _sides_faced(doors: Sequence[Door], level: Level) -> dict[str, list[Cell]]:
    """For each door that stands in a gap, the first cell straight ahead and the first straight behind."""
    in_gaps = {door.id: (door.at, door.facing) for door in doors if door.facing}
    at, facing = np.array(list(in_gaps.values())).reshape(-1, 2, 1, 2).swapaxes(0, 1)
    # It starts past the threshold, which both cells may touch.
    step = facing * [[_IN_THIN_WALL_M], [_DEEPEST_DOORWAY_M]]
    sides = level.first_along(at + step), level.first_along(at - step)
    return {
        key: list(dict.fromkeys(side[index] for side in sides if index in side))
        for index, key in enumerate(in_gaps)
    }


def _sides(at: shapely.Point, near: list[Cell]) -> list[Cell]:
    sides = [cell for cell in near if cell.shape.distance(at) <= _IN_THIN_WALL_M] or near[:1]
    if len(sides) > 1:
        return sides
    # The other side lies across the wall. The next room along the same wall may be nearer, and is not it.
    for cell in near[1:]:
        step = shapely.shortest_line(at, cell.shape)
        away = sides[0].shape.distance(shapely.Point(step.coords[1])) - sides[0].shape.distance(at)
        if away >= step.length * _SQUARE_ON:
            return [*sides, cell]
    return sides


def add_openings(level: Level, network: Network) -> None:
    """Joins unwalled cells along the edges that they share. Open stairs with doors are entered by those."""
    cells = {
        cell: index
        for index, cell in enumerate(level.cells)
        if cell.area.has_open_side
        or not (cell.area.walled or cell.use == Use.PLAZA or (cell.use in SHAFTS and cell.ports))
    }
    for cell, index in cells.items():
        for other in level.near(cell.shape, TOUCHING_M):
            if cells.get(other, -1) <= index:
                continue
            for stretch in shared_stretches(cell.shape.boundary, other.shape):
                count = math.ceil(stretch.length / _OPENING_EVERY_M) * (
                    stretch.length >= _NARROWEST_OPENING_M
                )
                for step in range(count):
                    middle = stretch.interpolate((step + 0.5) / count, normalized=True)
                    at = (middle.x, middle.y)
                    point_id = network.add(
                        Point(waypoint_id(cell.id, at), at, cell.level, cell.area.building)
                    )
                    cell.ports[point_id] = other.ports[point_id] = at


def drop_steps_through_walls(features: MapFeatures, network: Network) -> None:
    """The step from a door to the floor may pass any wall, which a door that stands in a gap need not."""
    gaps = {key for key, door in network.doors.items() if door.facing}
    keys = [key for key in network.edges if not gaps.isdisjoint(key[:2])]
    if not keys:
        return
    steps = shapely.STRtree(
        shapely.linestrings([[network.points[end].at for end in key[:2]] for key in keys])
    )
    for wall in features.walls:
        for index in () if wall.is_doorway else steps.query(wall.shape, "crosses").tolist():
            if network.points[keys[index][0]].level in wall.levels:
                network.edges.pop(keys[index], None)


def direct_one_way_doors(network: Network) -> None:
    """Only a door with the outdoors on one side shows which way is out."""
    one_way = {key: door for key, door in network.doors.items() if door.role in ("exit_only", "entry_only")}
    steps = [
        (key, door_id, other)
        for key, edge in network.edges.items()
        for door_id, other in ((edge.start, edge.end), (edge.end, edge.start))
        if door_id in one_way
    ]
    leading_out = {door_id for _, door_id, other in steps if not network.points[other].building}
    for key, door_id, other in steps:
        if door_id in leading_out and network.points[other].building and not network.edges[key].one_way:
            start, end = (other, door_id) if one_way[door_id].role == "exit_only" else (door_id, other)
            network.edges[key] = replace(network.edges[key], start=start, end=end, one_way=True)
