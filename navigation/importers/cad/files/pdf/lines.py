"""A PDF's paths as strokes. A PDF has no arcs, so they are found again by their shape."""

import cmath
import ctypes
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from navigation.importers.basics import XY, UnreadableMapError
from navigation.importers.cad.drawing import Arc, Stroke
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.pdf.objects import PageObject

STEPS_PER_BEZIER = 8
# Some plotters draw a curve as separate lines, each shorter than this many millimetres.
SHORT_LINE = 3.0
SHARPEST_TURN_IN_ARC = math.radians(32)
LEAST_SWEEP = math.radians(20)
ROUNDNESS = 0.03
WHITE = "#FFFFFF"


class _Style(NamedTuple):
    layer: str
    filled: bool
    dashed: bool


def strokes_of(paths: Iterable[PageObject]) -> list[Stroke]:
    chains: list[tuple[_Style, list[complex]]] = []
    count = 0
    for path in paths:
        count += raw.FPDFPath_CountSegments(path.handle)
        if count > refusals.MAX_POINTS or len(chains) > refusals.MAX_ENTITIES:
            raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
        if style := _style(path):
            for points in _subpaths(path, style.filled):
                if chains and chains[-1][0] == style and _continues(chains[-1][1], points):
                    chains[-1][1].append(points[1])
                else:
                    chains.append((style, points))
    return [
        Stroke(style.layer, tuple(map(_xy, part)), arc, filled=style.filled, dashed=style.dashed)
        for style, points in chains
        for part, arc in _parts(points)
    ]


def _style(path: PageObject) -> _Style | None:
    """Without layers, what is drawn with the same pen counts as one. White only covers things up."""
    fill_mode, is_stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path.handle, fill_mode, is_stroked)
    fill = _colour(raw.FPDFPageObj_GetFillColor, path) if fill_mode.value else WHITE
    ink = _colour(raw.FPDFPageObj_GetStrokeColor, path) if is_stroked.value else WHITE
    if ink == WHITE:
        return None if fill == WHITE else _Style(path.layer or f"色块 {fill}", True, False)
    raw.FPDFPageObj_GetStrokeWidth(path.handle, width)
    millimetres = width.value * math.hypot(path.matrix.a, path.matrix.b)
    is_dashed = raw.FPDFPageObj_GetDashCount(path.handle) > 0
    pen = f"{'虚线' if is_dashed else '线条'} {ink} {millimetres:.2f}mm"
    return _Style(path.layer or pen, fill != WHITE, is_dashed)


def _colour(getter: Any, path: PageObject) -> str:
    red, green, blue, alpha = (ctypes.c_uint(value) for value in (0, 0, 0, 255))
    getter(path.handle, red, green, blue, alpha)
    return f"#{red.value:02X}{green.value:02X}{blue.value:02X}" if alpha.value else WHITE


def _subpaths(path: PageObject, is_filled: bool) -> Iterator[list[complex]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    subpaths: list[list[complex]] = [[]]
    controls: list[complex] = []
    for index in range(raw.FPDFPath_CountSegments(path.handle)):
        segment = raw.FPDFPath_GetPathSegment(path.handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = complex(*path.matrix.on_point(x.value, y.value)), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not subpaths[-1]:
            subpaths.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            subpaths[-1].append(point)
        elif len(controls := [*controls, point]) == 3:
            subpaths[-1] += _bezier(subpaths[-1][-1], *controls)
            controls = []
        if raw.FPDFPathSegment_GetClose(segment):
            subpaths[-1].append(subpaths[-1][0])
    for points in subpaths:
        ring = points + points[:1] if is_filled else points
        distinct = ring[:1] + [end for start, end in pairwise(ring) if start != end]
        if len(distinct) > 1 and all(map(cmath.isfinite, distinct)):
            yield distinct


def _bezier(a: complex, b: complex, c: complex, d: complex) -> list[complex]:
    shares = (step / STEPS_PER_BEZIER for step in range(1, STEPS_PER_BEZIER))
    return [*((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares), d]


def _continues(chain: list[complex], line: list[complex]) -> bool:
    joins = len(line) == 2 and abs(line[0] - chain[-1]) < 1e-3 and abs(line[1] - line[0]) < SHORT_LINE
    return joins and _is_smooth(chain[-2], chain[-1], line[1])


def _is_smooth(before: complex, at: complex, after: complex) -> bool:
    change = (after - at) / (at - before)
    return 1 / 3 < abs(change) < 3 and abs(cmath.phase(change)) < SHARPEST_TURN_IN_ARC


def _parts(points: list[complex]) -> Iterator[tuple[list[complex], Arc | None]]:
    """An open chain is split at its arcs. A closed one stays whole, and repeats them."""
    corners = [i for i in range(1, len(points) - 1) if not _is_smooth(*points[i - 1 : i + 2])]
    stays_whole = bool(corners) and points[0] == points[-1]
    done = 0
    for start, end in pairwise([0, *corners, len(points) - 1]):
        if arc := _fitted(points[start : end + 1]):
            if start > done and not stays_whole:
                yield points[done : start + 1], None
            yield points[start : end + 1], arc
            done = 0 if stays_whole else end
    if done < len(points) - 1:
        yield points[done:], None


def _fitted(points: list[complex]) -> Arc | None:
    if len(points) < 4:
        return None
    far = len(points) * 2 // 3 if points[0] == points[-1] else len(points) - 1
    a, b, c = points[0], points[far // 2], points[far]
    ratio = (c - a) / (b - a) if b != a else 0j
    if abs(ratio.imag) < 1e-6:
        return None
    centre = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
    radius = abs(a - centre)
    is_round = all(
        abs(abs(point - centre) - radius) < ROUNDNESS * min(radius, abs(c - a)) for point in points
    )
    length = sum(abs(end - start) for start, end in pairwise(points))
    return Arc(_xy(centre), radius) if is_round and length > LEAST_SWEEP * radius else None


def _xy(point: complex) -> XY:
    return point.real, point.imag
