"""Adds the ways that a map draws as lines, and ties them to the cells that they run through."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import Line, MapFeatures, Spot, Use
from navigation.importers.graph.cells import Cell, Level
from navigation.importers.graph.indoors.shafts import join_stops
from navigation.importers.graph.line_levels import LineLevels, is_flat
from navigation.importers.graph.network import Edge, Network, Point, on_level
from navigation.importers.places.buildings import Buildings

# A line this near a wall runs along it, and a vertex this near is on it.
_ON_WALL_M = 0.12
THROUGH_DOOR_M = 0.6


class LineLayer:
    def __init__(self, levels: Mapping[float, Level], buildings: Buildings, network: Network) -> None:
        self.levels, self.buildings, self.network = levels, buildings, network
        self._doors = {cell: dict(cell.ports) for level in levels.values() for cell in level.cells}
        self._cores = {cell: cell.shape.buffer(-_ON_WALL_M) for cell in self._doors}
        self._levels_at: dict[str, set[float]] = {}

    def add_lines(self, features: MapFeatures) -> None:
        line_levels = LineLevels(features, self.levels)
        for line in features.lines:
            stops = line_levels.stops(line)
            if not stops:
                self.network.warnings.append(f"{line.id} 跨越楼层，但看不出哪一端在上，已跳过。")
                continue
            points = [self._point(line, index, level) for index, level in stops]
            is_whole = True
            for ((first, _), (last, _)), (start, end) in zip(pairwise(stops), pairwise(points), strict=True):
                course = [at for _, at in line.vertices[first : last + 1]]
                length = sum(map(math.dist, course, course[1:])) if len(course) > 2 else None
                edge = Edge(
                    start.id,
                    end.id,
                    line.kind,
                    line.access,
                    line.name,
                    length,
                    line.one_way,
                    line.inferred,
                    line.off_ground,
                )
                if len(line.levels) > 1 and line.kind == "walk":
                    edge = replace(edge, kind="ramp")
                if is_flat(line) and not line.off_ground and start.level == end.level:
                    is_whole &= self._add_step(edge, start, end)
                else:
                    self._join(edge, start, end)
            for point in (points[0], points[-1]) if not line.off_ground else ():
                self._tie_end(point, may_enter=not is_flat(line))
            if not is_whole:
                self.network.warnings.append(f"{line.id} 在没有门的地方穿墙，穿墙的一段已跳过。")

    def add_lift(self, lift: Spot) -> None:
        """A lift drawn as a point. Inside one drawn as an outline, it adds nothing."""
        at, stops = shapely.Point(lift.at), []
        for height in lift.levels or sorted(self._levels_at.get(lift.id, ())):
            cells = self._near(height, at)
            if any(cell.use == Use.ELEVATOR for cell in cells):
                return
            if cells or height in self._levels_at.get(lift.id, ()):
                building = cells[0].area.building if cells else self.buildings.at(lift.at)
                stops.append(Point(on_level(lift.id, height), lift.at, height, building))
        for stop in stops:
            self.network.add(stop)
            self._tie_end(stop, may_enter=True)
        join_stops((stop.id for stop in stops), "elevator", lift.label, lift.access, self.network)

    def _near(self, level: float, shape: BaseGeometry) -> list[Cell]:
        return self.levels[level].near(shape, _ON_WALL_M) if level in self.levels else []

    def _point(self, line: Line, index: int, level: float) -> Point:
        vertex, at = line.vertices[index]
        self._levels_at.setdefault(vertex, set()).add(level)
        point_id, spot = on_level(vertex, level), shapely.Point(at)
        around = [
            cell for cell in self._near(level, spot) if cell.shape.intersects(spot) and not line.off_ground
        ]
        building = around[0].area.building if around else ""
        if not around and (line.levels or point_id in self.network.doors):
            building = self.buildings.at(at)
        return self.network.points.get(point_id) or Point(point_id, at, level, building)

    def _join(self, edge: Edge, start: Point, end: Point) -> None:
        self.network.join(replace(edge, start=self.network.add(start), end=self.network.add(end)))

    def _tie(self, point: Point, cell: Cell) -> None:
        cell.ports[self.network.add(point)] = point.at

    def _tie_end(self, point: Point, *, may_enter: bool) -> None:
        """A line that ends on a wall makes a door only for a room that has no other."""
        at = shapely.Point(point.at)
        cells = self._near(point.level, at)
        for cell in [cell for cell in cells if self._cores[cell].contains(at)] or cells:
            is_inside = self._cores[cell].contains(at)
            if (
                not cell.area.walled
                or not self._doors[cell]
                or (may_enter and (is_inside or len(cells) == 1))
            ):
                self._tie(point, cell)

    def _add_step(self, edge: Edge, start: Point, end: Point) -> bool:
        """One straight stretch on one level. False if it had to be left out for crossing a wall."""
        step = shapely.LineString([start.at, end.at])
        entered = []
        for cell in self._crossed(step, start.level):
            within = [p for p in (start, end) if cell.shape.distance(shapely.Point(p.at)) <= _ON_WALL_M]
            if not cell.area.walled or (len(within) == 1 and not self._doors[cell]):
                for point in within:
                    self._tie(point, cell)
            else:
                entered.append(self._enter(edge, (start, end), within, cell))
        if entered:
            return all(entered)
        if self._meets_wall(step, start.level):
            return False
        self._join(edge, start, end)
        return True

    def _crossed(self, step: shapely.LineString, level: float) -> list[Cell]:
        return [c for c in self._near(level, step) if c.use == Use.PLAZA or self._cores[c].intersects(step)]

    def _enter(self, edge: Edge, ends: tuple[Point, Point], within: list[Point], cell: Cell) -> bool:
        """Inside walls the cell's own walks take over from the line, at the door that it passes."""
        for point in within:
            if not self._cores[cell].contains(shapely.Point(point.at)):
                self._tie(point, cell)
        step = shapely.LineString([point.at for point in ends])
        doors = (self.network.points[door] for door in self._doors[cell])
        passed = [door for door in doors if step.distance(shapely.Point(door.at)) < THROUGH_DOOR_M]
        for point in ends:
            if point not in within and passed:
                door = min(passed, key=lambda door: math.dist(point.at, door.at))
                link = shapely.LineString([point.at, door.at])
                is_walled_off = any(other.area.walled for other in self._crossed(link, cell.level))
                if not (is_walled_off or self._meets_wall(link, cell.level)):
                    self._join(edge, *((point, door) if point is ends[0] else (door, point)))
        return len(within) == 2 or bool(passed)

    def _meets_wall(self, step: shapely.LineString, height: float) -> bool:
        level = self.levels.get(height)
        if not level or not level.walls.intersects(step):
            return False
        doors = [at for cell in self._near(height, step) for at in self._doors[cell].values()]
        gaps = shapely.MultiPoint([*doors, *step.coords])
        hits = shapely.get_parts(step.intersection(level.walls))
        return any(hit.distance(gaps) > THROUGH_DOOR_M for hit in hits)
