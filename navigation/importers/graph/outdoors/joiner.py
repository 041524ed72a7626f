"""Infers the short ways from a door, a wall or a facility to the nearest path."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, XY, Building, Spot
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import (
    INFERRED_APPROACH,
    INFERRED_GAP,
    INFERRED_SEAM,
    INFERRED_SPOT,
    Edge,
    Network,
    Point,
    on_level,
    waypoint_id,
)
from navigation.importers.graph.outdoors.facades import add_fronts
from navigation.importers.graph.outdoors.obstacles import DEEPEST_ENTRANCE_M, GRAZING_M, Obstacles
from navigation.importers.graph.outdoors.outdoor_paths import Paths, Stretch
from navigation.importers.places.indoor_places import doorstep_of

NEAREST_PATH_M = 30.0
# A fountain or a statue may stand in the middle of a lawn or a square.
_ACROSS_THE_OPEN_M = 80.0
_LONGEST_WAY_ROUND_M = 60.0
_ROUND_A_BUILDING_M = 150.0
# A path that ends this near to another runs into it.
_GAP_M = 2.0
# A district (connected component) with less path than this is only a stub in front of a door.
_STUB_M = 60.0
_TRY_FACADE_EVERY_M = 5.0


class Joiner:
    def __init__(self, paths: Paths, obstacles: Obstacles, network: Network, placed: Set[str]) -> None:
        self.paths, self.obstacles, self.network, self.placed = paths, obstacles, network, placed
        self._reached: dict[str, float] = {}
        """By door: the metres of path in the largest district that it is joined to."""
        self.walls: dict[str, tuple[XY, Stretch]] = {}
        """By point: where on a building's wall it was put, and the path that it was joined to."""

    def close_gaps(self, stored: Network) -> bool:
        """Where a path stops just short of one that it has no other way to. Whether there was any."""
        before = len(self.network.edges)
        for network in (self.network, stored):
            ends = Counter(end for edge in network.edges.values() for end in (edge.start, edge.end))
            points = (self.paths.points.get(end) for end, count in ends.items() if count == 1)
            for point in [p for p in points if p and p.passable and not p.building and p.level == GROUND]:
                others = (
                    stretch
                    for stretch in self.paths.near(shapely.Point(point.at), _GAP_M)
                    if not (stretch.is_stored and network is stored)
                    and self.paths.district(stretch.node) != self.paths.district(point.id)
                    and not self.obstacles.is_at_fence(point.at)
                )
                if stretch := next(self._in_sight(point.at, others), None):
                    is_seam = stretch.is_stored or network is stored
                    self.join(point, stretch, INFERRED_SEAM if is_seam else INFERRED_GAP)
        return len(self.network.edges) > before

    def has_way_in(self, doors: Iterable[Point]) -> bool:
        return any(self._lets_in(door) and self.obstacles.is_by_open_air(door.at) for door in doors)

    def join_doors(self, doors: Sequence[Point]) -> bool:
        """Whether anyone can now walk in by one of them."""
        joined = [door for door in doors if self._join_door(door)]
        return any(map(self._lets_in, joined)) or any(map(self._join_round, filter(self._lets_in, doors)))

    def join_past_stubs(self, building: Building, doors: Sequence[Point], *, has_floors: bool) -> None:
        """Joins a door whose own path is a dead end to a road, unless corridors already connect it to one."""
        reached = [(door, self._reached.get(door.id, 0)) for door in doors if self._lets_in(door)]
        stubs = [door for door, metres in reached if 0 < metres < _STUB_M]
        if not stubs or (has_floors and any(metres >= _STUB_M for _, metres in reached)):
            return
        near = self.paths.near(building.shape.boundary, NEAREST_PATH_M)
        roads = [stretch for stretch in near if self.paths.extent(stretch.node) >= _STUB_M]
        for door in stubs if roads else ():
            road = min(roads, key=lambda stretch: stretch.shape.distance(shapely.Point(door.at)))
            self._join_by_corners(door, road, door.at, _ROUND_A_BUILDING_M)

    def join_unentered(
        self, building: Building, doors: Iterable[Point], cells: Sequence[Cell], fronts: Sequence[Point]
    ) -> None:
        """By a corridor at its outer wall if it has no entrance, or else as a whole."""
        if self.has_way_in(doors) or not self.join_one_of(
            add_fronts(building, cells, self.network) or fronts
        ):
            self.join_outline(building, on_level(building.id, GROUND), building.id)

    def join_one_of(self, fronts: Sequence[Point], inferred: str = INFERRED_APPROACH) -> bool:
        if any(self.paths.extent(front.id) for front in fronts):
            return True
        by_position = {front.at: front for front in fronts}
        if found := self._nearest_spot(shapely.MultiPoint(list(by_position))):
            self.join(by_position[found[0]], found[1], inferred)
        return bool(found)

    def join_outline(self, building: Building, point_id: str, home: str) -> None:
        """Joins a building at its wall, except where that is also a fence, and so the building's back."""
        if point_id in self.placed:
            return

        def point(at: XY) -> Point:
            return Point(point_id, at, GROUND, home, passable=False)

        facade = building.shape.boundary
        found = self._nearest_on(facade, GRAZING_M) or self._nearest_on(facade, DEEPEST_ENTRANCE_M)
        if found:
            self.join(point(found[0]), found[1], INFERRED_APPROACH)
            self.walls[point_id] = found
            return
        for gap in self.obstacles.gaps_near(facade, NEAREST_PATH_M):
            x, y = shapely.shortest_line(facade, shapely.Point(gap)).coords[0]
            if not self.obstacles.is_at_fence((x, y)) and self._join_round(point((x, y))):
                return

    def join_spots(self, spots: Iterable[Spot]) -> None:
        """Toilets, kiosks and statues in the open."""
        for spot in spots:
            point = Point(on_level(spot.id, GROUND), spot.at, GROUND, passable=False)
            if (
                spot.levels == (GROUND,)
                and point.id not in self.placed
                and self.obstacles.is_in_the_open(spot.at)
                and not self.join_one_of([point], INFERRED_SPOT)
                and spot.label.name
                and not self._join_round(point)
            ):
                near = self.paths.near(shapely.Point(spot.at), _ACROSS_THE_OPEN_M)
                for stretch in islice(self._in_sight(spot.at, near), 1):
                    self.join(point, stretch, INFERRED_SPOT)

    def join_square(self, square: Cell) -> None:
        """Joins a square that no path leads into, at its edge."""
        roads = (s for s in self.paths.near(square.shape, NEAREST_PATH_M) if isinstance(s.way, Edge))
        for stretch in sorted(roads, key=lambda stretch: -self.paths.extent(stretch.node)):
            x, y = shapely.shortest_line(square.shape, stretch.shape).coords[0]
            if any(self._in_sight((x, y), [stretch])):
                edge = Point(waypoint_id(square.id, (x, y)), (x, y), GROUND)
                self.join(edge, stretch, INFERRED_SPOT)
                square.ports[edge.id] = edge.at
                return

    def join_indoor_place(self, spot: Spot, building: Building, doors: Iterable[Point]) -> None:
        """At the building's entrance, or else at its wall."""
        point_id, home = doorstep_of(spot), building.id if building.label.name else ""
        for door in filter(self._lets_in, doors) if point_id not in self.placed else ():
            doorstep = Point(point_id, door.at, GROUND, home, passable=False)
            if self.join_one_of([doorstep]) or self._join_round(doorstep):
                return
        self.join_outline(building, point_id, home)

    def _lets_in(self, point: Point) -> bool:
        door = self.network.doors.get(point.id)
        return not door or not (door.access.private or door.role == "exit_only")

    def _join_door(self, door: Point) -> bool:
        """A door on a stub of path is joined too, if a larger district lies near."""
        extent = self.paths.extent(door.id)
        near = self.paths.near(shapely.Point(door.at), NEAREST_PATH_M)
        larger = [stretch for stretch in near if self.paths.extent(stretch.node) > extent]
        # The nearest, and the nearest of the largest district, since the nearest may lead nowhere.
        found = list(islice(self._in_sight(door.at, larger), 1))
        if found:
            reached = self.paths.extent(found[0].node)
            better = [stretch for stretch in larger if self.paths.extent(stretch.node) > reached]
            better.sort(key=lambda stretch: -self.paths.extent(stretch.node))
            found += islice(self._in_sight(door.at, better), 1)
        for stretch in found:
            self.join(door, stretch, INFERRED_APPROACH)
        self._reached[door.id] = max([extent, *(self.paths.extent(stretch.node) for stretch in found)])
        return bool(found or extent)

    def _join_round(self, door: Point) -> bool:
        """For an entrance that faces away from the path, or lies behind a fence."""
        at = shapely.Point(door.at)
        if not self.paths.near(at, NEAREST_PATH_M):
            return False
        return any(
            self._join_by_corners(door, stretch, aim, _LONGEST_WAY_ROUND_M)
            for aim in (door.at, *self.obstacles.gaps_near(at, NEAREST_PATH_M))
            for stretch in self.paths.near(shapely.Point(aim), NEAREST_PATH_M)[:1]
        )

    def _join_by_corners(self, door: Point, stretch: Stretch, aim: XY, longest: float) -> bool:
        foot = self.paths.foot(stretch, aim)
        corners = self.obstacles.way_round(door.at, foot, longest)
        if corners is not None:
            self.join(door, stretch, INFERRED_APPROACH, [*corners, foot])
        return corners is not None

    def _nearest_on(self, facade: BaseGeometry, deepest: float) -> tuple[XY, Stretch] | None:
        """`deepest`: how far the wall may lie within another outline."""

        def is_fit(at: XY) -> bool:
            return not self.obstacles.is_at_fence(at) and self.obstacles.depth(at) <= deepest

        return self._nearest_spot(facade, is_fit) or self._nearest_spot(
            shapely.extract_unique_points(facade.segmentize(_TRY_FACADE_EVERY_M)), is_fit
        )

    def _nearest_spot(
        self, spots: BaseGeometry, is_fit: Callable[[XY], bool] = lambda at: True
    ) -> tuple[XY, Stretch] | None:
        """The spot nearest to the largest district in a clear line of sight, and that district's stretch."""
        near, parts = self.paths.near(spots, NEAREST_PATH_M), shapely.get_parts(spots).tolist()
        for stretch in sorted(near, key=lambda stretch: -self.paths.extent(stretch.node)):
            for part in sorted(parts, key=stretch.shape.distance):
                x, y = shapely.shortest_line(part, stretch.shape).coords[0]
                is_near = part.dwithin(stretch.shape, NEAREST_PATH_M)
                if is_near and is_fit((x, y)) and any(self._in_sight((x, y), [stretch])):
                    return (x, y), stretch
        return None

    def _in_sight(self, at: XY, stretches: Iterable[Stretch]) -> Iterator[Stretch]:
        for stretch in stretches:
            if self.obstacles.is_clear(at, self.paths.foot(stretch, at)):
                yield stretch

    def join(self, point: Point, stretch: Stretch, inferred: str, course: Sequence[XY] = ()) -> None:
        """`course` ends on the stretch. Without one, the way is straight."""
        *corners, foot = course or [self.paths.foot(stretch, point.at)]
        stops = [point, *(Point(waypoint_id(point.id, at), at, GROUND) for at in corners)]
        junction = self.paths.junction(stretch, foot, point.id)
        for start, end in pairwise([*map(self.network.add, stops), junction]):
            self.network.join(Edge(start, end, inferred=inferred))
