"""The paths outdoors, this map's and the stored ones."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, XY
from navigation.importers.geometry.components import Groups
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import (
    INFERRED_ROADS,
    INFERRED_SEAM,
    Edge,
    Network,
    Point,
    waypoint_id,
)

_SAME_JUNCTION_M = 1.0


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What other maps have outdoors."""

    network: Network = field(default_factory=Network)
    entrances: Sequence[Point] = ()
    fronts: Sequence[Point] = ()
    """Corridors' points by the outer wall, for a building without an entrance."""
    outlines: Sequence[BaseGeometry] = ()
    lent: Sequence[Point] = ()
    """Outdoor points of this map's last edition, at which other maps' or staff's paths end."""
    ground_floors: Sequence[tuple[BaseGeometry, str]] = ()
    """Each with its building's name."""
    placed: Set[str] = frozenset()
    """The ids of other maps' points, which stay where those maps put them."""


@dataclass(eq=False, slots=True)
class Stretch:
    """Something to join: a straight path, or the edge of a square."""

    shape: BaseGeometry
    way: Edge | Cell
    is_stored: bool = False

    @property
    def node(self) -> str:
        return self.way.start if isinstance(self.way, Edge) else self.way.id


class Paths:
    """The outdoor paths. A district is one connected component of them."""

    def __init__(self, network: Network, squares: Sequence[Cell], around: Surroundings) -> None:
        stored = around.network
        self._network, self._squares, self._stored = network, squares, stored
        self.points = {**stored.points, **network.points}
        self._stretches = [
            *self._straight(network.edges.values(), is_stored=False),
            *self._straight(
                (e for key, e in stored.edges.items() if key not in network.edges), is_stored=True
            ),
            *(Stretch(cell.shape.boundary, cell) for cell in squares),
        ]
        self._tree = shapely.STRtree([stretch.shape for stretch in self._stretches])
        self._junctions: dict[Stretch, list[Point]] = defaultdict(list)
        self._districts = Groups[str]()
        self._metres: dict[str, float] = defaultdict(float)
        for point in around.lent:
            own = (s for s in self.near(shapely.Point(point.at), _SAME_JUNCTION_M) if not s.is_stored)
            if point.id not in network.points and (stretch := next(own, None)):
                # A copy, since the point stays this map's own.
                self._junctions[stretch].append(replace(point))
                network.add(self._junctions[stretch][-1])
        self.survey()

    def survey(self) -> None:
        """Finds the districts anew."""
        for edge in (*self._network.edges.values(), *self._stored.edges.values()):
            ends = [self.points.get(end) or self._network.points[end] for end in (edge.start, edge.end)]
            if (
                not edge.access.private
                and all(p.passable for p in ends)
                and not all(p.building for p in ends)
            ):
                self._districts.join(edge.start, edge.end)
        for cell in self._squares:
            self._districts.join(cell.id, *cell.ports)
        for stretch, junctions in self._junctions.items():
            self._districts.join(stretch.node, *(junction.id for junction in junctions))
        self._metres.clear()
        for stretch in self._stretches:
            self._metres[self.district(stretch.node)] += stretch.shape.length

    def district(self, point_id: str) -> str:
        return self._districts[point_id]

    def extent(self, point_id: str) -> float:
        """The metres of path in a point's district."""
        return self._metres[self.district(point_id)]

    def near(self, shape: BaseGeometry, within: float) -> list[Stretch]:
        """Nearest first."""
        found = sorted(self._tree.query(shape, "dwithin", within).tolist())
        distances = shapely.distance(shape, self._tree.geometries[found]).round(2).tolist()
        return [self._stretches[index] for _, index in sorted(zip(distances, found, strict=True))]

    def foot(self, stretch: Stretch, at: XY) -> XY:
        """Where a way from `at` meets the stretch."""
        x, y = shapely.shortest_line(stretch.shape, shapely.Point(at)).coords[0]
        known = (point.at for point in self._points_on(stretch))
        return next((other for other in known if math.dist(other, (x, y)) < _SAME_JUNCTION_M), (x, y))

    def junction(self, stretch: Stretch, at: XY, owner: str) -> str:
        for point in self._points_on(stretch):
            if point.at == at:
                return self._network.add(point)
        point = Point(waypoint_id(owner, at), at, GROUND)
        self._junctions[stretch].append(point)
        return self._network.add(point)

    def lay_junctions(self) -> None:
        """Splits this map's paths at the new junctions.

        Another map's path stays whole, and a copy is split.
        """
        for stretch, junctions in self._junctions.items():
            way = stretch.way
            if isinstance(way, Cell):
                way.ports.update((point.id, point.at) for point in junctions)
                continue
            first, last = self.points[way.start], self.points[way.end]
            stops = [first, *sorted(junctions, key=lambda point: math.dist(first.at, point.at)), last]
            if stretch.is_stored:
                way = replace(way, inferred=INFERRED_SEAM)
            else:
                del self._network.edges[way.start, way.end, way.kind]
            for start, end in pairwise([self._network.add(stop) for stop in stops]):
                self._network.join(replace(way, start=start, end=end))

    def _points_on(self, stretch: Stretch) -> list[Point]:
        ends = (stretch.way.start, stretch.way.end) if isinstance(stretch.way, Edge) else ()
        return [*(self.points[end] for end in ends), *self._junctions.get(stretch, ())]

    def _straight(self, edges: Iterable[Edge], *, is_stored: bool) -> Iterator[Stretch]:
        for edge in edges:
            start, end = self.points[edge.start], self.points[edge.end]
            is_level = edge.kind in ("walk", "ramp") and start.level == end.level == GROUND
            is_road = not edge.inferred or edge.inferred in INFERRED_ROADS
            is_barred = edge.access.private or edge.off_ground or not is_road or edge.length_m is not None
            if is_level and not (is_barred or (start.building and end.building) or start.at == end.at):
                yield Stretch(shapely.LineString([start.at, end.at]), edge, is_stored)
