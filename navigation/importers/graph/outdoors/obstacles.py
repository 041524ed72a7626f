"""What stands in the way of a path that is inferred outdoors."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, XY, MapFeatures, Use
from navigation.importers.graph.indoors.sightlines import walks_between

GRAZING_M = 0.15
_CLEAR_OF_WALLS_M = 0.5
_GAPS_TRIED = 3
# An entrance may stand this far within an outline that someone else drew.
DEEPEST_ENTRANCE_M = 2.0


class Obstacles:
    def __init__(self, features: MapFeatures, outlines: Sequence[BaseGeometry]) -> None:
        indoors = (a.shape for a in features.areas if a.use != Use.PLAZA and GROUND in a.levels)
        walls = (wall.shape for wall in features.walls if GROUND in wall.levels)
        self._tree = shapely.STRtree([*(b.standing for b in features.buildings), *indoors, *walls, *outlines])
        self._fences = shapely.STRtree(
            [step for line in (*features.fences, *features.banks) for step in _steps(line)]
        )
        ends = Counter(fence.coords[end] for fence in features.fences for end in (0, -1))
        self._gaps = shapely.STRtree([shapely.Point(at) for at, fences in ends.items() if fences == 1])

    def depth(self, at: XY) -> float:
        """How far indoors a point is."""
        point = shapely.Point(at)
        around = self._tree.geometries[self._tree.query(point, "within")]
        return max((shape.boundary.distance(point) for shape in around if shape.area), default=0.0)

    def is_by_open_air(self, at: XY) -> bool:
        return self.depth(at) <= DEEPEST_ENTRANCE_M

    def is_in_the_open(self, at: XY) -> bool:
        return not len(self._tree.query(shapely.Point(at), "dwithin", _CLEAR_OF_WALLS_M))

    def is_at_fence(self, at: XY) -> bool:
        return bool(len(self._fences) and len(self._fences.query(shapely.Point(at), "dwithin", GRAZING_M)))

    def is_clear(self, start: XY, end: XY) -> bool:
        """Once it is out of the wall that it starts in."""
        depth = self.depth(start)
        line, out = shapely.LineString([start, end]), GRAZING_M + depth * 1.5
        if depth > DEEPEST_ENTRANCE_M or line.length <= out + GRAZING_M:
            return depth <= DEEPEST_ENTRANCE_M
        rest = shapely.LineString([line.interpolate(out), line.interpolate(-GRAZING_M)])
        return not any(len(tree.query(rest, "intersects")) for tree in (self._tree, self._fences))

    def gaps_near(self, shape: BaseGeometry, within: float) -> list[XY]:
        """The nearest few ends of fences, as at a gate."""
        found = self._gaps.geometries[sorted(self._gaps.query(shape, "dwithin", within))]
        return [(gap.x, gap.y) for gap in sorted(found, key=shape.distance)[:_GAPS_TRIED]]

    def way_round(self, start: XY, end: XY, longest: float) -> list[XY] | None:
        """The corners of the shortest walk, if there is one."""
        if not (self.is_by_open_air(start) and self.is_by_open_air(end)):
            return None
        # No walk of that length strays further from the straight line.
        aside = math.sqrt(max(longest**2 - math.dist(start, end) ** 2, 1)) / 2
        near = shapely.LineString([start, end]).buffer(aside, cap_style="square")
        found = (tree.geometries[tree.query(near, "intersects")] for tree in (self._tree, self._fences))
        solid = [s if s.area else s.buffer(GRAZING_M, quad_segs=1) for s in chain(*found)]
        free = near.difference(shapely.union_all(solid))
        course = walks_between({"start": start, "end": end}, free).shortest("start", "end", longest)
        return [node for node in course if not isinstance(node, str)] if course else None


def _steps(fence: BaseGeometry) -> list[BaseGeometry]:
    """The wall round a campus would be near everything if it were kept whole."""
    return list(map(shapely.LineString, pairwise(fence.coords)))
