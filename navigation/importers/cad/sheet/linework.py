"""A drawing's strokes as arrays of straight segments, with what their layers and shapes hint at."""

import math
import re
from functools import cached_property
from itertools import chain
from statistics import median

import numpy as np
import shapely
from numpy.typing import NDArray

from navigation.importers.cad.drawing import Drawing, Stroke

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# These hints only find the plan. What each layer is for is decided in recognition.
_WALL = re.compile(r"wall|墙|牆", re.IGNORECASE)
_DOOR = re.compile(r"door|window|门|門", re.IGNORECASE)
_BUILDING = re.compile(
    r"wall|door|window|glaz|col(?:s|u)|stair|strs|rail|room|space|[墙牆门門窗柱梯栏]|房间", re.IGNORECASE
)
_ANNOTATION = re.compile(
    r"axis|grid|dote|dim|anno|text|ttlb|title|defpoints|symb|iden|轴|标注|尺寸|文字|图框|图签|编号|红线",
    re.IGNORECASE,
)
# The distance between a swing's ends, in radii: it opens by 70° to 100°.
SWING_CHORDS = (1.14, 1.54)
LEAF_TOLERANCE = 0.12
HUNG_SHARE = 0.25


def own_name(layer: str) -> str:
    """Without the names of the external references that it came through."""
    return re.split(r"[$|]", layer)[-1]


def is_wall_layer(layer: str) -> bool:
    return bool(_WALL.search(own_name(layer)))


def is_about_doors(name: str) -> bool:
    return bool(_DOOR.search(own_name(name)))


class Linework:
    def __init__(self, drawing: Drawing) -> None:
        self.strokes = strokes = drawing.strokes
        counts = np.array([len(stroke.points) for stroke in strokes], int)
        numbers = chain.from_iterable(chain.from_iterable(stroke.points for stroke in strokes))
        self.points: Floats = np.fromiter(numbers, float).reshape(-1, 2)
        self.stroke_of_point = np.repeat(np.arange(len(strokes)), counts)
        is_start = self.stroke_of_point[:-1] == self.stroke_of_point[1:]
        is_start &= (self.points[:-1] != self.points[1:]).any(axis=1)
        self.starts: Floats = self.points[:-1][is_start]
        self.ends: Floats = self.points[1:][is_start]
        self.stroke_of = self.stroke_of_point[:-1][is_start]
        self.lengths: Floats = np.hypot(*(self.ends - self.starts).T)
        self.layers = {stroke.layer for stroke in strokes}
        is_dashed = np.array([stroke.dashed for stroke in strokes], bool)[self.stroke_of]
        self.is_solid: Flags = ~is_dashed & ~self._on(_ANNOTATION)
        """Neither dashed nor on a layer of dimensions, axes or the like."""
        self.is_wall: Flags = self.is_solid & self._on(_WALL)
        self.is_building: Flags = self.is_solid & self._on(_BUILDING)

    def _on(self, pattern: re.Pattern[str]) -> Flags:
        layers = {layer for layer in self.layers if pattern.search(own_name(layer))}
        return np.array([stroke.layer in layers for stroke in self.strokes], bool)[self.stroke_of]

    @cached_property
    def middles(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.points((self.starts + self.ends) / 2)))

    @cached_property
    def swings(self) -> Floats:
        """The hinge and the radius of each quarter circle that has a leaf, or is on a layer of doors."""
        quarters = [(stroke, stroke.arc) for stroke in self.strokes if stroke.arc and _is_quarter(stroke)]
        if not quarters:
            return np.empty((0, 3))
        arcs = np.array([(*arc.centre, arc.radius) for _, arc in quarters])
        doors = {layer for layer in self.layers if is_about_doors(layer)}
        is_swing = np.array([stroke.layer in doors for stroke, _ in quarters])
        for end in (0, -1):
            leaves = (arcs[:, :2] + np.array([stroke.points[end] for stroke, _ in quarters])) / 2
            arc, segment = self.middles.query(shapely.points(leaves), "dwithin", LEAF_TOLERANCE * arcs[:, 2])
            is_swing[arc[abs(self.lengths[segment] / arcs[arc, 2] - 1) < LEAF_TOLERANCE]] = True
        return arcs[is_swing]

    @cached_property
    def shows_walls(self) -> bool:
        """By a layer's name, or since its doors hang on something longer than their own leaves."""
        if self.is_wall.any() or not len(self.swings):
            return bool(self.is_wall.any())
        radii = self.swings[:, 2]
        chosen = self.is_solid & ~self._on(_DOOR) & (self.lengths > 1.2 * median(radii.tolist()))
        lines = np.asarray(shapely.linestrings(np.stack([self.starts[chosen], self.ends[chosen]], axis=1)))
        hung, _ = shapely.STRtree(lines).query(shapely.points(self.swings[:, :2]), "dwithin", radii / 2)
        return len(set(hung.tolist())) >= HUNG_SHARE * len(radii)


def _is_quarter(stroke: Stroke) -> bool:
    radius, points = stroke.arc.radius if stroke.arc else 0, stroke.points
    chord, bow = math.dist(points[0], points[-1]), math.dist(points[0], points[len(points) // 2])
    return SWING_CHORDS[0] * radius < chord < SWING_CHORDS[1] * radius and bow < chord
