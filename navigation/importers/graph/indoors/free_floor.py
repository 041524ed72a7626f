"""The part of a cell that is clear of its walls, and what can be seen across it. Points come in arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY

SLACK_M = 0.02
_ROUNDS_OF_CUTTING = 12


class Corners(NamedTuple):
    """Those that jut into the floor."""

    at: np.ndarray
    into: np.ndarray
    """The direction of the wall that leads to each."""
    out: np.ndarray


class FreeFloor:
    def __init__(self, shape: BaseGeometry, clearance: float) -> None:
        self.shape, self.clearance = shape, clearance
        self.inner = shape.buffer(-clearance, join_style="mitre", mitre_limit=2).simplify(SLACK_M / 2)
        self._free = self.inner.buffer(SLACK_M, join_style="mitre")
        shapely.prepare([self.inner, self._free])
        self._edges = shapely.STRtree(shapely.get_segments(shapely.get_rings(shapely.get_parts(self._free))))

    def feet(self, doors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where doors are left for this floor, and the index of each one's door.

        A door has two if both sides of its wall are the same cell.
        """
        spots = np.asarray(shapely.points(doors))
        reach = _distances(self.shape, doors) + self.clearance * 3
        around = shapely.intersection(self.inner, shapely.buffer(spots, reach, quad_segs=3))
        sides, door = shapely.get_parts(around, return_index=True)
        sides, door = sides[~shapely.is_empty(sides)], door[~shapely.is_empty(sides)]
        feet = shapely.get_coordinates(shapely.shortest_line(spots[door], sides))[1::2]
        is_seen = _are_in_sight(doors[door], feet, self.shape)
        return feet[is_seen], door[is_seen]

    def corners(self) -> Corners:
        return _corners(*self._rings())

    def corners_between(self, ends: Sequence[XY]) -> Corners:
        """Without most of those in bays that hold no end, which no taut walk between the ends enters.

        Each round cuts the tips off the bays, where a tip holds neither an end nor another wall.
        """
        points, ring = self._rings()
        walls = shapely.STRtree(np.asarray(shapely.points(_corners(points, ring).at)))
        wanted = shapely.STRtree(shapely.buffer(shapely.points(ends), SLACK_M * 2, quad_segs=1))
        for round_ in range(_ROUNDS_OF_CUTTING):
            tips = np.arange(1 + round_ % 2, len(points) - 1, 2)  # every other, since neighbours share a side
            turns = _turns(points[tips] - points[tips - 1], points[tips + 1] - points[tips])
            tips = tips[(ring[tips - 1] == ring[tips + 1]) & (turns >= 0)]
            cuts = shapely.polygons(points[tips[:, None] + (-1, 0, 1, -1)])
            tips = np.delete(
                tips, np.r_[wanted.query(cuts, "intersects")[0], walls.query(cuts, "contains")[0]]
            )
            points, ring = np.delete(points, tips, axis=0), np.delete(ring, tips)
        return _corners(points, ring)

    def _rings(self) -> tuple[np.ndarray, np.ndarray]:
        """Their points, with the floor on the left, and the ring of each."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self.inner)))
        return shapely.get_coordinates(rings, return_index=True)

    def ahead(self, starts: np.ndarray, directions: np.ndarray, most: float) -> tuple[np.ndarray, np.ndarray]:
        """`most` metres on, or half way to the wall opposite if that is less. Also the share of `most`."""
        lengths = np.hypot(*directions.T)
        steps = directions * (most / np.where(lengths < SLACK_M / 10, np.inf, lengths))[:, None]
        rays = _lines(starts, starts + steps * 2)
        ray, edge = self._edges.query(rays, "intersects")
        met = shapely.get_coordinates(shapely.shortest_line(rays[ray], self._edges.geometries[edge]))[::2]
        shares = np.ones(len(starts))
        np.minimum.at(shares, ray, np.hypot(*(met - starts[ray]).T) / (most * 2))
        return starts + steps * shares[:, None], shares

    def is_clear(self, start: XY, end: XY) -> bool:
        return bool(shapely.covers(self._free, shapely.linestrings([start, end])))

    def clear_pairs(self, points: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Those of the pairs of indexes whose points see each other."""
        # Most lines that are blocked have one of these points off the floor, which is much quicker to tell.
        for share in (0.5, 0.25, 0.75):
            x, y = (axis[pairs[:, 0]] * share + axis[pairs[:, 1]] * (1 - share) for axis in points.T)
            pairs = pairs[shapely.contains_xy(self._free, x, y)]
        # Unlike `covers`, this never falls back on relating a blocked line to the whole floor.
        return pairs[shapely.contains_properly(self._free, shapely.linestrings(points[pairs]))]


def in_sight(port: XY, target: XY, shape: BaseGeometry) -> bool:
    """Whether the line stays on the floor, once it is past the wall that a door stands in."""
    return bool(_are_in_sight(np.array([port]), np.array([target]), shape)[0])


def _corners(points: np.ndarray, ring: np.ndarray) -> Corners:
    starts = np.flatnonzero((np.diff(ring) == 0) & np.diff(points, axis=0).any(axis=1))
    at, ring, out = points[starts], ring[starts], points[starts + 1] - points[starts]
    out /= np.linalg.norm(out, axis=1, keepdims=True)
    is_first = np.diff(ring, prepend=-1) != 0
    into = out[np.where(is_first, np.searchsorted(ring, ring, side="right"), np.arange(len(ring))) - 1]
    juts = _turns(into, out) < 0
    return Corners(at[juts], into[juts], out[juts])


def _turns(into: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Positive to the left."""
    return into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0]


def _are_in_sight(ports: np.ndarray, targets: np.ndarray, shape: BaseGeometry) -> np.ndarray:
    in_wall = _distances(shape, ports) * 1.5 + SLACK_M
    shares = in_wall / np.maximum(np.hypot(*(targets - ports).T), in_wall)
    is_seen = shapely.contains_properly(shape, _lines(ports + (targets - ports) * shares[:, None], targets))
    if not is_seen.all():  # a line that grazes a jamb may still be off the floor for no longer than that
        off_floor = shapely.difference(_lines(ports, targets)[~is_seen], shape)
        is_seen[~is_seen] = shapely.length(off_floor) <= in_wall[~is_seen]
    return is_seen


def _distances(shape: BaseGeometry, points: np.ndarray) -> np.ndarray:
    """Unlike `distance`, this uses a prepared shape's index."""
    shapely.prepare(shape)
    return np.asarray(shapely.length(shapely.shortest_line(shape, shapely.points(points))))


def _lines(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))
