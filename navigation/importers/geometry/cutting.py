"""Clips a map to the bounding box that was asked for, and simplifies its ways."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

import shapely

from navigation.importers.features import XY, Line, MapFeatures, UnreadableMapError
from navigation.importers.geometry.projection import Projection
from navigation.importers.graph.network import is_via
from spaces.tables.bounds import Bounds

# A straightened way stays this near to the mapped one.
_SAME_COURSE_M = 0.5
_BY_AN_AREA_M = 2.0


def cut_to(features: MapFeatures, project: Projection, bbox: Bounds | None) -> MapFeatures:
    """A building that reaches into the box is kept whole, and a way up to its first vertex beyond."""
    if bbox is None:
        return features
    west, south, east, north = bbox
    box = shapely.box(*project(south, west), *project(north, east))
    buildings = [building for building in features.buildings if box.intersects(building.shape)]
    kept = shapely.union_all(
        [box, *(b.shape.buffer(_BY_AN_AREA_M) for b in buildings if not box.covers(b.shape))]
    )
    shapely.prepare(kept)

    def holds(at: XY) -> bool:
        return bool(shapely.intersects_xy(kept, *at))

    cut = replace(
        features,
        buildings=buildings,
        areas=[area for area in features.areas if kept.intersects(area.shape)],
        doors=[door for door in features.doors if holds(door.at)],
        walls=[wall for wall in features.walls if kept.intersects(wall.shape)],
        fences=[fence for fence in features.fences if kept.intersects(fence)],
        banks=[bank for bank in features.banks if kept.intersects(bank)],
        spots=[spot for spot in features.spots if holds(spot.at)],
        left_out=[(spot, why) for spot, why in features.left_out if holds(spot.at)],
        lifts=[lift for lift in features.lifts if holds(lift.at)],
        lines=[part for line in features.lines for part in _parts_in(line, kept)],
    )
    if not (cut.buildings or cut.areas or cut.lines):
        raise UnreadableMapError("指定的范围里没有可导入的内容。范围的顺序是西、南、东、北（经度在前）。")
    return cut


def _parts_in(line: Line, kept: shapely.Geometry) -> Iterator[Line]:
    steps = list(pairwise(at for _, at in line.vertices))
    inside = shapely.intersects(kept, shapely.linestrings(steps)).tolist() if steps else []
    if any(inside) and len(line.levels) > 1:
        yield line  # only its ends tell the levels
        return
    for is_inside, run in groupby(range(len(steps)), inside.__getitem__):
        if is_inside:
            indexes = list(run)
            yield replace(line, vertices=line.vertices[indexes[0] : indexes[-1] + 2])


def straightened(features: MapFeatures) -> MapFeatures:
    """Simplifies ways in the open only: near a wall every vertex matters."""
    uses = Counter(vertex for line in features.lines for vertex, _ in line.vertices)
    uses.update([*(door.id for door in features.doors), *(lift.id for lift in features.lifts)])
    tree = shapely.STRtree([*(area.shape for area in features.areas), *(w.shape for w in features.walls)])
    standing = shapely.STRtree([*(building.shape for building in features.buildings), *features.fences])

    def straight(line: Line) -> Line:
        course = line.course
        if len(course) < 3 or len(tree.query(shapely.LineString(course), "dwithin", _BY_AN_AREA_M)):
            return line
        junctions = {i for i, (vertex, _) in enumerate(line.vertices) if uses[vertex] > 1 or is_via(vertex)}
        fixed = sorted({0, len(course) - 1, *junctions})
        bends = {course[index] for index in fixed}
        for first, last in pairwise(fixed):
            if last - first > 1:
                mapped = course[first : last + 1]
                plain = shapely.LineString(mapped).simplify(_SAME_COURSE_M)
                bends.update(mapped if len(standing.query(plain, "crosses")) else plain.coords)  # type: ignore[arg-type]
        return replace(line, vertices=tuple(vertex for vertex in line.vertices if vertex[1] in bends))

    return replace(features, lines=[straight(line) for line in features.lines])
