"""Cuts one plan out of its sheet, in metres, with curves as exact as walls need and no more."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.basics import XY, UnreadableMapError
from navigation.importers.cad.drawing import Arc, Drawing, Stroke, Text
from navigation.importers.cad.files import refusals
from navigation.importers.cad.sheet.linework import Linework

# In metres, how far a chain of points may stray from its curve.
CURVE_TOLERANCE = 0.01
MANY_POINTS = 16
MOST_ARC_POINTS = 400


class Cutter:
    def __init__(self, lines: Linework, unit: float, texts: list[Text]) -> None:
        self.strokes, self.unit, self.texts = lines.strokes, unit, texts
        self.shapes = np.asarray(shapely.linestrings(lines.points * unit, indices=lines.stroke_of_point))
        self.tree = shapely.STRtree(self.shapes)

    def cut(self, region: BaseGeometry, frames: BaseGeometry) -> Drawing:
        """A stroke that lies mostly outside the region is an axis, a frame or a road, and is left out."""
        shapely.prepare([region, frames])
        met = np.sort(self.tree.query(region, "intersects"))
        met = met[~shapely.covers(frames, self.shapes[met])]
        if len(met) > refusals.MAX_FLOOR_STROKES:
            raise UnreadableMapError(refusals.FLOOR_TOO_FULL)
        is_kept = shapely.covers(region, self.shapes[met])
        crossing = self.shapes[met[~is_kept]]
        is_kept[~is_kept] = (
            shapely.length(shapely.intersection(crossing, region)) > shapely.length(crossing) / 2
        )
        texts = [text for text in self.texts if shapely.intersects_xy(region, *text.at)]
        return Drawing([self._in_metres(index) for index in met[is_kept].tolist()], texts)

    def _in_metres(self, index: int) -> Stroke:
        stroke, unit = self.strokes[index], self.unit
        points, arc = tuple([(x * unit, y * unit) for x, y in stroke.points]), stroke.arc
        if arc:
            arc = Arc((arc.centre[0] * unit, arc.centre[1] * unit), arc.radius * unit)
            points = _refined(points, arc)
        elif len(points) > MANY_POINTS:
            simpler = self.shapes[index].simplify(CURVE_TOLERANCE / 5)
            points = tuple((x, y) for x, y in shapely.get_coordinates(simpler).tolist())
        return Stroke(stroke.layer, points, arc, stroke.block, stroke.reference, stroke.filled, stroke.dashed)


def texts_in_metres(texts: list[Text], unit: float) -> list[Text]:
    return [
        replace(text, at=(text.at[0] * unit, text.at[1] * unit), height=text.height * unit) for text in texts
    ]


def _refined(points: tuple[XY, ...], arc: Arc) -> tuple[XY, ...]:
    longest_chord = math.sqrt(8 * arc.radius * CURVE_TOLERANCE)
    parts = min(math.ceil(math.dist(*points[:2]) / longest_chord), MOST_ARC_POINTS // len(points))
    if parts <= 1:
        return points
    centre = complex(*arc.centre)
    spokes = [complex(*point) - centre for point in points]
    between = (
        centre + start * cmath.exp(cmath.log(end / start) * step / parts)
        for start, end in pairwise(spokes)
        for step in range(parts)
    )
    return (points[0], *[(point.real, point.imag) for point in between][1:], points[-1])
