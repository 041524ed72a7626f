"""Cuts a floor with too many waypoints to try every pair into tiles, which share gates on their borders.

A walk across the floor goes from gate to gate, so the work grows with the waypoints and not with their pairs.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY

_WAYPOINTS_IN_A_TILE = 100
_SMALLEST_TILE_M = 2.0
_GATE_EVERY_M = 3.0
_MOST_GATES_ON_A_BORDER = 10

_Bounds = tuple[float, float, float, float]


def tiles_of(waypoints: Sequence[XY], floor: BaseGeometry) -> list[tuple[list[int], list[XY]]]:
    """For each tile, the indexes of its waypoints and its gates."""
    at = np.array(waypoints)
    tiles = list(_halves(at, np.arange(len(at)), floor.bounds))
    boxes = shapely.box(*np.array([bounds for _, bounds in tiles]).T)
    gates: list[list[XY]] = [[] for _ in tiles]
    for one, other in sorted(shapely.STRtree(boxes).query(boxes, "intersects").T.tolist()):
        if one < other:
            found = list(_gates(boxes[one].intersection(boxes[other]).intersection(floor)))
            gates[one] += found
            gates[other] += found
    return [(members.tolist(), its) for (members, _), its in zip(tiles, gates, strict=True)]


def _halves(at: np.ndarray, members: np.ndarray, bounds: _Bounds) -> Iterator[tuple[np.ndarray, _Bounds]]:
    west, south, east, north = bounds
    if len(members) <= _WAYPOINTS_IN_A_TILE or max(east - west, north - south) < _SMALLEST_TILE_M:
        yield members, bounds
    elif east - west >= north - south:
        is_west = at[members, 0] < (middle := (west + east) / 2)
        yield from _halves(at, members[is_west], (west, south, middle, north))
        yield from _halves(at, members[~is_west], (middle, south, east, north))
    else:
        is_south = at[members, 1] < (middle := (south + north) / 2)
        yield from _halves(at, members[is_south], (west, south, east, middle))
        yield from _halves(at, members[~is_south], (west, middle, east, north))


def _gates(border: BaseGeometry) -> Iterator[XY]:
    """On each open piece of it. They are closer together by the walls, where walks are short."""
    for piece in shapely.get_parts(border):
        count = min(math.ceil(piece.length / _GATE_EVERY_M), _MOST_GATES_ON_A_BORDER)
        for number in range(count):
            share = (1 - math.cos(math.pi * (number + 0.5) / count)) / 2
            x, y = piece.interpolate(share, normalized=True).coords[0]
            # Rounded as a waypoint's id is, so that two gates never share one.
            yield round(x, 2), round(y, 2)
