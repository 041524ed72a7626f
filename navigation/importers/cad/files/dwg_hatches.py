"""Mends the boundaries of hatches as ezdwg 0.17 gives them.

A DWG stores a clockwise arc's angles with the opposite sign. ezdwg takes them as they are, so it gives the
rest of the circle, upside down: the gentle curve of a wall becomes a ring half a kilometre across.
"""

import cmath
import math
from collections.abc import Sequence

from navigation.importers.basics import XY
from navigation.importers.cad.files.curves import FINE_STEP

LEAST_CHORDS = 3


def mended_boundary(points: Sequence[Sequence[float]]) -> list[XY]:
    given = [complex(point[0], point[1]) for point in points]
    ring = [
        point for point, following in zip(given, given[1:] + given[:1], strict=True) if point != following
    ]
    mended: list[complex] = []
    start = 0
    while start < len(ring):
        end = _end_of_clockwise_arc(ring, start)
        neighbours = ((mended or ring)[-1], ring[(end + 1) % len(ring)])
        arc = _true_arc(ring[start : end + 1], *neighbours) if end - start >= LEAST_CHORDS else None
        if arc is None:
            end = max(start, end - 1) if end - start >= LEAST_CHORDS else start
        mended += arc or ring[start : end + 1]
        start = end + 1
    return [(point.real, point.imag) for point in mended]


def _end_of_clockwise_arc(ring: list[complex], start: int) -> int:
    end, first = start + 1, None
    while end + 1 < len(ring):
        turn = (ring[end + 1] - ring[end]) / (ring[end] - ring[end - 1])
        first = first or turn
        if abs(abs(turn) - 1) > 1e-4 or abs(turn - first) > 1e-4 or turn.imag > -1e-4:
            break
        end += 1
    return end


def _true_arc(arc: list[complex], before: complex, after: complex) -> list[complex] | None:
    """None unless the arc meets a neighbour only when it is turned over."""
    turn = (arc[2] - arc[1]) / (arc[1] - arc[0])
    centre = arc[0] - (arc[1] - arc[0]) / (turn - 1)
    first, last = ((point - centre).conjugate() for point in (arc[0], arc[-1]))
    if min(abs(centre + first - before), abs(centre + last - after)) > 1e-3 * abs(first):
        return None
    sweep = cmath.phase(first / last) % math.tau
    count = math.ceil(3 * sweep / FINE_STEP) + 1
    return [centre + first * cmath.exp(-1j * sweep * step / count) for step in range(count + 1)]
