"""Arcs, polylines with bulges, ellipses and splines as chains of points."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely

from navigation.importers.basics import XY

# A circular arc keeps its centre and radius, and gets more points once its real size is known.
COARSE_STEP = math.radians(15)
FINE_STEP = math.radians(3)
SWING_SWEEPS = (math.radians(60), math.radians(120))
POINTS_PER_CONTROL_POINT = 3


class Curve(NamedTuple):
    points: list[XY]
    axes: tuple[XY, XY, XY] | None = None
    """Of an arc of a circle or an ellipse: its centre and the ends of its two axes."""


def arc(centre: Sequence[float], radius: float, start: float, end: float) -> Curve:
    """Anticlockwise, with angles in radians. Equal angles give the whole circle."""
    return _conic((centre[0], centre[1]), (radius, 0), (0, radius), start, _sweep(start, end), COARSE_STEP)


def ellipse(centre: Sequence[float], major: Sequence[float], ratio: float, start: float, end: float) -> Curve:
    """A negative ratio turns clockwise."""
    minor = (-major[1] * ratio, major[0] * ratio)
    return _conic((centre[0], centre[1]), (major[0], major[1]), minor, start, _sweep(start, end), FINE_STEP)


def polyline(vertices: Sequence[Sequence[float]], bulges: Sequence[float], closed: bool) -> Iterator[Curve]:
    """An open one is split at its arcs. A closed one stays whole, and repeats what may be a door's swing."""
    points = [(vertex[0], vertex[1]) for vertex in vertices]
    if len(points) < 2:
        return
    if closed and points[0] != points[-1]:
        points.append(points[0])
    if not any(bulges):
        yield Curve(points)
        return
    closed = points[0] == points[-1]
    run = points[:1]
    for (start, end), bulge in zip(pairwise(points), [*bulges, *[0.0] * len(points)], strict=False):
        if abs(bulge) < 1e-6 or start == end:
            run.append(end)
        elif closed:
            run += _bulge(start, end, bulge, FINE_STEP).points[1:]
            if SWING_SWEEPS[0] <= 4 * math.atan(abs(bulge)) <= SWING_SWEEPS[1]:
                yield _bulge(start, end, bulge, COARSE_STEP)
        else:
            if len(run) > 1:
                yield Curve(run)
            yield _bulge(start, end, bulge, COARSE_STEP)
            run = [end]
    if len(run) > 1:
        yield Curve(run)


def spline(
    control_points: Sequence[Sequence[float]],
    fit_points: Sequence[Sequence[float]],
    degree: int,
    knots: Sequence[float],
    weights: Sequence[float],
) -> Curve:
    from ezdxf.math import BSpline, fit_points_to_cad_cv  # Slow to import, and a DWG may do without.

    given = control_points if len(control_points) else fit_points
    try:
        if len(control_points):
            curve = BSpline(control_points, degree + 1, list(knots) or None, list(weights) or None)
        else:
            curve = fit_points_to_cad_cv(fit_points)
        return Curve([(at.x, at.y) for at in curve.approximate(POINTS_PER_CONTROL_POINT * len(given))])
    except (ValueError, ArithmeticError, IndexError):
        return Curve([(at[0], at[1]) for at in given])


def double_line(points: Sequence[Sequence[float]], width: float, justification: int) -> Iterator[Curve]:
    """An MLINE in the standard style, whose points are on its left (0), middle (1) or right (2)."""
    if len(points) > 1:
        line = shapely.LineString([point[:2] for point in points])
        for offset in (justification / 2, justification / 2 - 1):
            for edge in shapely.get_parts(line.offset_curve(offset * width, join_style="mitre")):
                yield Curve(list(edge.coords))


def solid(corners: Sequence[Sequence[float]]) -> Curve:
    """A SOLID or a TRACE lists its corners in a zigzag."""
    return Curve([(corners[i][0], corners[i][1]) for i in (0, 1, len(corners) - 1, 2, 0)])


def _sweep(start: float, end: float) -> float:
    sweep = (end - start) % math.tau
    return sweep if 1e-9 < sweep < math.tau - 1e-9 else math.tau


def _bulge(start: XY, end: XY, bulge: float, step: float) -> Curve:
    offset = (1 / bulge - bulge) / 4
    x = (start[0] + end[0]) / 2 - (end[1] - start[1]) * offset
    y = (start[1] + end[1]) / 2 + (end[0] - start[0]) * offset
    dx, dy = start[0] - x, start[1] - y
    curve = _conic((x, y), (dx, dy), (-dy, dx), 0, 4 * math.atan(bulge), step)
    curve.points[0], curve.points[-1] = start, end
    return curve


def _conic(centre: XY, major: XY, minor: XY, start: float, sweep: float, step: float) -> Curve:
    (x, y), (ux, uy), (vx, vy) = centre, major, minor
    count = max(2, math.ceil(abs(sweep) / step - 1e-6))
    angles = (start + sweep * i / count for i in range(count + 1))
    turns = ((math.cos(angle), math.sin(angle)) for angle in angles)
    points = [(x + ux * cos + vx * sin, y + uy * cos + vy * sin) for cos, sin in turns]
    if sweep == math.tau:
        points[-1] = points[0]
    return Curve(points, (centre, (x + ux, y + uy), (x + vx, y + vy)))
