"""How many metres a unit of the drawing is, judged by the sizes that doors, walls and rooms always have."""

import math
import re
from collections import Counter
from statistics import median  # NumPy's loads its masked arrays, which is slow
from typing import NamedTuple

import numpy as np
import shapely

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import Sheet, Text
from navigation.importers.cad.files import refusals
from navigation.importers.cad.sheet.linework import Floats, Linework


class Usual(NamedTuple):
    metres: float
    factor: float
    """Two drawings in three are within this factor of it."""

    def surprise(self, metres: float) -> float:
        """Grows slowly far out, so that one odd measure cannot outvote the others."""
        return 3 * math.log1p((math.log(metres / self.metres) / math.log(self.factor)) ** 2 / 4)


DOOR_LEAF, WALL_THICKNESS, WALL_LENGTH = Usual(0.9, 1.2), Usual(0.2, 1.7), Usual(5, 2.2)
LABEL_HEIGHT = Usual(0.35, 2.2)
# Each unit in metres, with how surprising it is. 0.1 is a plan drawn at its size on paper, at 1:100.
UNITS = {0.001: 0.0, 1.0: 0.5, 0.01: 1.0, 0.0254: 2.0, 0.3048: 2.5, 0.1: 3.0}
TRUST_IN_HEADER = 2.0
POSSIBLE_LEAVES = (0.6, 1.5)
ENOUGH_SWINGS = ENOUGH_DIMENSIONS = 3
WALLS_SAMPLED = 300
STANDARD_SCALES = (20, 25, 50, 75, 100, 150, 200, 250, 300, 400, 500, 1000)
_SCALE = re.compile(r"(?<![\d.:])1\s*[:：∶]\s*(\d{2,4})(?![\d:])")
_DIMENSION = re.compile(r"[1-9]\d{1,3}[05]0|[6-9][05]0")


def metres_per_unit(sheet: Sheet, lines: Linework) -> tuple[float, list[str]]:
    """With what staff should know about it."""
    leaf = median(lines.swings[:, 2].tolist()) if len(lines.swings) else None
    if sheet.is_printed:
        return _printed_scale(sheet.drawing.texts, lines, leaf)
    is_wall = lines.is_wall if lines.is_wall.any() else lines.is_solid
    heights = [text.height for text in sheet.drawing.texts if text.height > 0]
    measures = [
        (DOOR_LEAF, leaf),
        (WALL_THICKNESS, _thickness(lines.starts[is_wall], lines.ends[is_wall])),
        (WALL_LENGTH, _usual_length(lines.lengths[is_wall])),
        (LABEL_HEIGHT, median(heights) if heights else None),
    ]

    def surprise(unit: float) -> float:
        stated = TRUST_IN_HEADER * (unit == sheet.stated_unit)
        return UNITS[unit] - stated + sum(usual.surprise(size * unit) for usual, size in measures if size)

    unit = min(UNITS, key=surprise)
    if leaf and len(lines.swings) >= ENOUGH_SWINGS and not _is_door(leaf * unit):
        return DOOR_LEAF.metres / leaf, [refusals.SCALE_FROM_DOORS]
    return unit, []


def _is_door(metres: float) -> bool:
    return POSSIBLE_LEAVES[0] <= metres <= POSSIBLE_LEAVES[1]


def _usual_length(lengths: Floats) -> float | None:
    """Half of all that is drawn is in shorter lines. A few stray ones may be kilometres long."""
    if not len(lengths):
        return None
    ordered = np.sort(lengths)
    drawn = np.cumsum(np.minimum(ordered, np.interp(0.9, np.linspace(0, 1, len(ordered)), ordered)))
    return float(ordered[np.searchsorted(drawn, drawn[-1] / 2)])


def _thickness(starts: Floats, ends: Floats) -> float | None:
    """The usual distance from a long line to a parallel one close beside it."""
    start, along = starts @ [1, 1j], (ends - starts) @ [1, 1j]
    longer = np.argsort(-abs(along))[: min(len(along) // 2 + 1, 20 * WALLS_SAMPLED)]
    start, along = start[longer], along[longer]
    sampled = range(0, len(along), len(along) // WALLS_SAMPLED + 1)
    lengths, gaps = abs(along), []
    turns = (along / lengths).conj()
    for i in sampled:
        parallel = np.flatnonzero(abs((turns * turns[i].conj()).imag) < 0.02)
        middle = (start[i] + along[i] / 2 - start[parallel]) * turns[parallel]
        across = abs(middle.imag)[(middle.real > 0) & (middle.real < lengths[parallel])]
        if len(close := across[(across > 1e-3 * lengths[i]) & (across < 0.2 * lengths[i])]):
            gaps.append(close.min())
    return float(median(gaps)) if len(gaps) > len(sampled) / 3 else None


def _printed_scale(texts: list[Text], lines: Linework, leaf: float | None) -> tuple[float, list[str]]:
    """A sheet is often printed smaller than its title block says, so dimensions and doors check the scale."""
    stated = Counter(int(found) for text in texts for found in _SCALE.findall(text.text) if int(found))
    possible = [scale for scale, _ in stated.most_common() if not leaf or _is_door(leaf * scale / 1000)]
    measured = _scale_of_dimensions(texts, lines)
    if measured and (not leaf or _is_door(leaf * measured / 1000)):
        return _nearest(measured, [*stated, *STANDARD_SCALES], 0.02) / 1000, []
    if possible:
        fits = not leaf or DOOR_LEAF.surprise(leaf * possible[0] / 1000) < 1
        return possible[0] / 1000, [] if fits else [refusals.SCALE_UNCHECKED]
    if leaf:
        return _nearest(1000 * DOOR_LEAF.metres / leaf, list(STANDARD_SCALES), 0.12) / 1000, [
            refusals.SCALE_FROM_DOORS
        ]
    raise UnreadableMapError(
        refusals.NO_SCALE if lines.is_solid.sum() > WALLS_SAMPLED / 10 else refusals.NO_PLAN
    )


def _nearest(scale: float, round_scales: list[int], tolerance: float) -> float:
    best = min(round_scales, key=lambda each: abs(each / scale - 1))
    return best if abs(best / scale - 1) <= tolerance else scale


def _scale_of_dimensions(texts: list[Text], lines: Linework) -> float | None:
    """A dimension, in millimetres, stands at the middle of its line and next to the following one."""
    numbers = [text for text in texts if _DIMENSION.fullmatch(text.text)]
    if len(numbers) < ENOUGH_DIMENSIONS:
        return None
    values, places = np.array([float(text.text) for text in numbers]), shapely.points([t.at for t in numbers])
    heights = np.array([text.height for text in numbers])
    number, line = lines.middles.query(places, "dwithin", 1.5 * heights)
    is_long = lines.lengths[line] > 2 * heights[number]
    one, other = shapely.STRtree(places).query_nearest(places, exclusive=True, all_matches=False)
    by_lines = (values[number] / lines.lengths[line])[is_long]
    by_chains = (values[one] + values[other]) / 2 / shapely.distance(places[one], places[other])
    votes = np.sort(np.concatenate([by_lines, by_chains]))
    if not len(votes):
        return None
    agreeing = np.searchsorted(votes, votes * 1.02) - np.arange(len(votes))
    best = int(agreeing.argmax())
    is_clear = agreeing[best] >= max(ENOUGH_DIMENSIONS, len(numbers) / 3)
    return float(votes[best + agreeing[best] // 2]) if is_clear else None
