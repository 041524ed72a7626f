"""The cross of a lift car or a shaft, and the folded line of a hole in the floor."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.symbols.segments import Segments, cross

_FOLD_DEGREES = (15, 86)


@dataclass(frozen=True, slots=True)
class Mark:
    extent: BaseGeometry
    """The box whose opposite corners it joins."""
    lines: BaseGeometry
    is_dashed: bool = False


def crosses(lines: Segments) -> list[Mark]:
    """Two lines of one length that halve each other."""
    lines = lines[lines.length > 0.5]
    middles = np.asarray(shapely.points(lines.middle))
    first, second = shapely.STRtree(middles).query(middles, "dwithin", 0.1)
    is_cross = (first < second) & (np.abs(lines.length[first] / lines.length[second] - 1) < 0.1)
    is_cross &= np.abs(cross(lines.direction[first], lines.direction[second])) > 0.3
    both = [shapely.MultiLineString(list(lines.lines[[a, b]])) for a, b in np.c_[first, second][is_cross]]
    return [Mark(pair.convex_hull, pair) for pair in both]


def folds(lines: Segments) -> Iterator[Mark]:
    """Two lines that meet, alone, a little inside one corner of the hole, and end at the next two."""
    chains = Segments(lines.ends.round(3), lines.stroke).distinct().merged()
    for chain in shapely.simplify(chains, 0.005):
        points = shapely.get_coordinates(chain)
        if len(points) == 3:
            one, other = (step / np.hypot(*step) for step in np.diff(points, axis=0))
            if _FOLD_DEGREES[0] < np.degrees(np.arccos(np.clip(one @ other, -1, 1))) < _FOLD_DEGREES[1]:
                start, knee, end = points
                yield Mark(Polygon([start, knee, end, start + end - knee]), LineString(points))
