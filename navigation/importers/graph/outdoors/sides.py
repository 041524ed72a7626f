"""Joins a building with no mapped entrance on each side that a path passes, so that no walk goes round it.

Each side gets a point of its own that cannot be passed, so the building is no way from one path to another.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import networkx as nx
import shapely

from navigation.importers.features import GROUND, XY, Building
from navigation.importers.graph.network import INFERRED_APPROACH, Edge, Network, Point, on_level, waypoint_id
from navigation.importers.graph.outdoors.joiner import NEAREST_PATH_M, Joiner
from navigation.importers.graph.outdoors.obstacles import GRAZING_M
from navigation.importers.graph.outdoors.outdoor_paths import Stretch

# More than any campus has. For all of a city's, the points would double the time that its import takes.
MOST_BUILDINGS = 1000
# A further point must save at least this much walking.
_SAVING_M = 35.0
_TRY_WALL_EVERY_M = 10.0


class _Approach(NamedTuple):
    metres: float
    wall: XY
    foot: XY
    stretch: Stretch


def join_sides(joiner: Joiner, buildings: Sequence[Building], stored: Network) -> None:
    joined = [building for building in buildings if on_level(building.id, GROUND) in joiner.walls]
    if len(joined) > MOST_BUILDINGS:
        joiner.network.warnings.append(
            f"没有画出入口的楼栋有 {len(joined)} 栋，只有最大的 {MOST_BUILDINGS} 栋从各个方向接到了道路，"
            "其余的只接了一处，路线可能绕到楼的另一侧。只导入校园的范围（--bbox）即可避免。"
        )
    # One map's paths alone, so that a map gives the same points before and after its neighbour is imported.
    own, others = _Roads(joiner, joiner.network), _Roads(joiner, stored)
    for building in sorted(joined, key=lambda building: -building.shape.area)[:MOST_BUILDINGS]:
        _, first = joiner.walls[on_level(building.id, GROUND)]
        _join_sides_of(building, joiner, others if first.is_stored else own)


def _join_sides_of(building: Building, joiner: Joiner, roads: "_Roads") -> None:
    own, obstacles = on_level(building.id, GROUND), joiner.obstacles
    wall, stretch = joiner.walls[own]
    foot = joiner.paths.foot(stretch, wall)
    chosen = [_Approach(math.dist(wall, foot), wall, foot, stretch)]
    for approach in sorted(_approaches(building, stretch, joiner), key=lambda it: round(it.metres, 1)):
        if any(roads.within(approach, it, approach.metres + _SAVING_M - it.metres) for it in chosen):
            continue
        wall = approach.wall
        is_open = not obstacles.is_at_fence(wall) and obstacles.depth(wall) <= GRAZING_M
        if is_open and obstacles.is_clear(wall, joiner.paths.foot(approach.stretch, wall)):
            point = Point(waypoint_id(own, wall), wall, GROUND, building.id, passable=False)
            joiner.join(point, approach.stretch, INFERRED_APPROACH)
            chosen.append(approach)


def _approaches(building: Building, first: Stretch, joiner: Joiner) -> Iterator[_Approach]:
    """Candidate links from points round the wall to the nearest path that is connected to `first`."""
    paths, facade = joiner.paths, building.shape.boundary
    district = paths.district(first.node)
    near = [
        stretch
        for stretch in paths.near(facade, NEAREST_PATH_M)
        if paths.district(stretch.node) == district and stretch.is_stored == first.is_stored
    ]
    spots = shapely.get_parts(shapely.extract_unique_points(facade.segmentize(_TRY_WALL_EVERY_M)))
    tree = shapely.STRtree([stretch.shape for stretch in near])
    from_spot, to_stretch = tree.query_nearest(spots, max_distance=NEAREST_PATH_M, all_matches=False)
    lines = shapely.shortest_line(spots[from_spot], tree.geometries[to_stretch])
    for (x, y, foot_x, foot_y), index in zip(
        shapely.get_coordinates(lines).reshape(-1, 4).tolist(), to_stretch.tolist(), strict=True
    ):
        yield _Approach(math.dist((x, y), (foot_x, foot_y)), (x, y), (foot_x, foot_y), near[index])


class _Roads:
    """The ways that anyone can take, so that a side which only steps lead round to gets its own point."""

    def __init__(self, joiner: Joiner, network: Network) -> None:
        self._points = points = joiner.paths.points
        self._graph: nx.Graph = nx.Graph()
        self._graph.add_weighted_edges_from(
            (edge.start, edge.end, math.dist(points[edge.start].at, points[edge.end].at))
            for edge in network.edges.values()
            if edge.start in points and edge.end in points
            if edge.kind in ("walk", "ramp") and edge.access.wheelchair and not edge.access.private
        )
        self._reached: dict[str, dict[str, float]] = {}

    def within(self, a: _Approach, b: _Approach, metres: float) -> bool:
        """Whether the two approaches meet their paths within this many metres' walk of each other."""
        if math.dist(a.foot, b.foot) > metres:
            return False
        return a.stretch is b.stretch or any(
            to_start + self._around(start).get(end, math.inf) + to_end <= metres
            for start, to_start in self._ends(b)
            for end, to_end in self._ends(a)
        )

    def _ends(self, approach: _Approach) -> Iterator[tuple[str, float]]:
        way = approach.stretch.way
        for end in (way.start, way.end) if isinstance(way, Edge) else way.ports:
            if end in self._graph:
                yield end, math.dist(self._points[end].at, approach.foot)

    def _around(self, start: str) -> dict[str, float]:
        if start not in self._reached:
            farthest = NEAREST_PATH_M + _SAVING_M
            self._reached[start] = nx.single_source_dijkstra_path_length(self._graph, start, farthest)
        return self._reached[start]
