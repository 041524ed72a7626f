"""The stretches of floor that lines enclose, with drafting gaps closed."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.symbols.segments import Array

# Nobody passes a gap of less than twice this, and the inside of a wall is no floor.
HALF_GAP_M = 0.26
CLEARANCE_M = 0.02
_GRID_M = CLEARANCE_M / 2
_MARGIN_M = 12.0
_SHORTEST_RING_M = 4.0


def enclosed_faces(lines: Array) -> tuple[list[Polygon], Polygon]:
    """The faces, and the ground around them all."""
    frame = shapely.convex_hull(shapely.GeometryCollection(list(lines))).buffer(_MARGIN_M, 2)
    faces = faces_within(frame, lines)
    around = max(faces, key=lambda face: Polygon(face.exterior).area)
    return [face for face in faces if face is not around], around


def faces_within(area: BaseGeometry, lines: Array) -> list[Polygon]:
    """Lines are thickened until the gaps close, and what is left between them is grown back."""
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(_distinct(lines))))
    lines = shapely.simplify(lines, CLEARANCE_M / 2)

    lines = _without_ties(lines)
    # On a grid, GEOS fills some of the rings that it thickens, and with them the rooms inside.
    is_ring = shapely.is_closed(lines) & (shapely.length(lines) > _SHORTEST_RING_M)
    lines[is_ring] = shapely.set_precision(lines[is_ring], 0)
    thick = shapely.buffer(lines, HALF_GAP_M, cap_style="square", join_style="mitre", mitre_limit=1.5)
    cores = shapely.get_parts(area.difference(_joined(thick)))
    grown = shapely.buffer(cores, HALF_GAP_M - CLEARANCE_M, join_style="mitre", mitre_limit=2)
    faces = shapely.simplify(grown, CLEARANCE_M / 4)
    # A sharp corner grows back further than it was cut.
    face, line = shapely.STRtree(lines).query(faces, "intersects")
    for index in set(face):
        faces[index] -= _joined(shapely.buffer(lines[line[face == index]], CLEARANCE_M, quad_segs=1))
    return [part for face in faces for part in polygons(face)[:1]]


def _without_ties(lines: Array) -> Array:
    """Without the short lines from one longer line to another, as at a jamb, whose gap closes anyway."""
    is_tie = shapely.length(lines) < 2 * HALF_GAP_M
    points, line = shapely.get_coordinates(lines[is_tie], return_index=True)
    touching, _ = shapely.STRtree(lines[~is_tie]).query(shapely.points(points), "dwithin", _GRID_M * 1.5)
    is_tie[np.flatnonzero(is_tie)[np.delete(line, touching)]] = False
    return lines[~is_tie]


def _joined(shapes: Array) -> BaseGeometry:
    """Shapes inherit their lines' grid. Rounding to it once is three times as quick as at every step."""
    return shapely.set_precision(shapely.disjoint_subset_union_all(shapely.set_precision(shapes, 0)), _GRID_M)


def _distinct(lines: Array) -> Array:
    """Without repeats, and without the detail of mullions and frames that is finer than any gap."""
    coarse = shapely.normalize(shapely.set_precision(lines, _GRID_M, mode="pointwise"))
    coarse = coarse[shapely.length(coarse) > 0]
    _, first = np.unique(shapely.to_wkb(coarse), return_index=True)
    return coarse[np.sort(first)]


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """Largest first."""
    parts = (part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area > 0)
    return sorted(parts, key=lambda part: -part.area)


def without(faces: Sequence[Polygon], shapes: Sequence[BaseGeometry]) -> list[Polygon]:
    """What is left of the faces, but for strips too narrow to walk."""
    tree = shapely.STRtree(shapes)
    left = []
    for face in faces:
        if len(taken := tree.geometries[tree.query(face, "intersects")]):
            rest = face.difference(shapely.union_all(taken))
            wide = rest.buffer(CLEARANCE_M - HALF_GAP_M, join_style="mitre")
            for core in polygons(wide):
                left += polygons(
                    core.buffer(HALF_GAP_M - CLEARANCE_M, join_style="mitre", mitre_limit=2) & rest
                )[:1]
        else:
            left.append(face)
    return left
