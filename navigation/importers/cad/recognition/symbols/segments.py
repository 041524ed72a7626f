"""Straight pieces of line as arrays, and the ones that run side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.drawing import Stroke
from navigation.importers.geometry.components import lowest_linked

Array = NDArray[Any]

_PARALLEL_SINE = 0.035
_CURVED_SINE = 0.2
_BATCH = 500
_SHORTEST_M = 0.005


@dataclass(frozen=True)
class Pairs:
    """Parallel neighbours, each pair in both orders. Distances are in the frame of `first`."""

    first: Array
    second: Array
    aside: Array
    """Signed: positive to the left."""
    along: Array
    """From middle to middle."""
    overlap: Array


@dataclass(frozen=True)
class Segments:
    ends: Array
    """Of shape (count, 2, 2)."""
    stroke: Array
    """The index of the stroke that each comes from."""

    @classmethod
    def of(cls, strokes: Sequence[Stroke]) -> "Segments":
        points = np.array(list(chain.from_iterable(s.points for s in strokes)), dtype=float).reshape(-1, 2)
        return cls.joining(points, np.repeat(np.arange(len(strokes)), [len(s.points) for s in strokes]))

    @classmethod
    def joining(cls, points: Array, owner: Array) -> "Segments":
        """From each point to the next of the same owner."""
        every = cls(np.stack([points[:-1], points[1:]], axis=1), owner[1:])
        return every[(owner[:-1] == owner[1:]) & (every.length > _SHORTEST_M) & np.isfinite(every.length)]

    def __getitem__(self, chosen: Array) -> "Segments":
        return Segments(self.ends[chosen], self.stroke[chosen])

    def __add__(self, other: "Segments") -> "Segments":
        return Segments(np.concatenate([self.ends, other.ends]), np.concatenate([self.stroke, other.stroke]))

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def length(self) -> Array:
        return np.hypot(*(self.ends[:, 1] - self.ends[:, 0]).T)

    @cached_property
    def direction(self) -> Array:
        return (self.ends[:, 1] - self.ends[:, 0]) / self.length[:, None]

    @cached_property
    def middle(self) -> Array:
        return self.ends.mean(axis=1)

    @cached_property
    def lines(self) -> Array:
        return np.asarray(shapely.linestrings(self.ends))

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.lines)

    def distinct(self) -> "Segments":
        """Without those that repeat an earlier one, forwards or backwards."""
        start, end = np.sort(self.ends @ [1, 1j]).T
        order = np.lexsort([end, start])
        is_first = np.ones(len(self), dtype=bool)
        is_first[order[1:]] = (np.diff(start[order]) != 0) | (np.diff(end[order]) != 0)
        return self[is_first]

    def merged(self) -> Array:
        """As lines that run on wherever just two segments meet."""
        return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(self.lines)))

    def touching(self, shapes: Sequence[BaseGeometry], predicate: Any = "intersects") -> Array:
        """A mask of the segments for which the predicate holds from any of the shapes."""
        mask = np.zeros(len(self), dtype=bool)
        mask[self.tree.query(np.array(shapes, dtype=object), predicate)[1]] = True
        return mask

    def are_near(self, points: Array, metres: float) -> Array:
        """A mask of the points that have a segment within that distance."""
        return np.isin(np.arange(len(points)), self.tree.query(shapely.points(points), "dwithin", metres)[0])

    def without(self, shapes: Sequence[BaseGeometry]) -> "Segments":
        """With what lies in the shapes cut away."""
        pieces = self.lines.copy()
        cutters = np.array(shapes, dtype=object)
        shape, index = self.tree.query(cutters, "intersects")
        while len(index):  # each round cuts every piece by one more of its shapes
            cut, first = np.unique(index, return_index=True)
            pieces[cut] = shapely.difference(pieces[cut], cutters[shape[first]])
            shape, index = np.delete(shape, first), np.delete(index, first)
        parts, source = shapely.get_parts(pieces, return_index=True)
        kept = shapely.length(parts) > _SHORTEST_M
        ends = [shapely.get_coordinates(shapely.get_point(parts[kept], end)) for end in (0, -1)]
        return Segments(np.stack(ends, axis=1), self.stroke[source[kept]])

    def clear_of(self, others: "Segments", metres: float) -> "Segments":
        """The stretches that are farther than that from all the others."""
        own, other = others.tree.query(self.lines, "dwithin", metres)
        # Each of the others, in a frame where the segment runs along the x axis from 0.
        ends = (others.ends[other] - self.ends[own, :1]) @ [1, 1j] / (self.direction[own] @ [1, 1j])[:, None]
        low, high = _within(ends, metres)
        # On one line, a metre apart, the stretches are the gaps between all that is taken.
        starts = np.cumsum(self.length + 1) - self.length - 1
        low, high = (starts[own] + np.clip(bound, 0, self.length[own]) for bound in (low, high))
        is_taken = low < high
        low = np.sort(np.r_[low[is_taken], starts + self.length])
        high = np.sort(np.r_[0, high[is_taken], starts[1:]])[: len(low)]
        gaps = np.c_[high, low][low - high > _SHORTEST_M]
        own = np.searchsorted(starts, gaps[:, 0], side="right") - 1
        along = (gaps - starts[own, None])[:, :, None]
        return Segments(self.ends[own, :1] + along * self.direction[own, None], self.stroke[own])

    def parallel_pairs(self, within: float, *, curves: bool = False) -> Pairs:
        """With `curves`, short pieces may slant a little, as those of two concentric curves do."""
        low, high = self.ends.min(axis=1) - within, self.ends.max(axis=1) + within
        boxes = shapely.box(*low.T, *high.T)
        # In batches, since the boxes of long slanting lines, as in a hatch, all overlap.
        found = []
        for start in range(0, len(self) or 1, _BATCH):
            first, second = self.tree.query(boxes[start : start + _BATCH])
            found.append(self._parallel(first + start, second, within, curves))
        return Pairs(*map(np.concatenate, zip(*found, strict=True)))

    def _parallel(self, first: Array, second: Array, within: float, curves: bool) -> tuple[Array, ...]:
        way, step = self.direction[first], self.middle[second] - self.middle[first]
        aside, along = cross(way, step), (way * step).sum(axis=1)
        one, other = self.length[first], self.length[second]
        overlap = np.minimum((one + other) / 2 - np.abs(along), np.minimum(one, other))
        sine = np.abs(cross(way, self.direction[second]))
        is_parallel = sine < _PARALLEL_SINE
        if curves:
            is_parallel |= (sine < _CURVED_SINE) & (sine * np.maximum(one, other) < within)
        kept = (first != second) & is_parallel & (np.abs(aside) <= within) & (overlap > -within)
        return first[kept], second[kept], aside[kept], along[kept], overlap[kept]

    def doubled(self, nearest: float, farthest: float) -> Array:
        """A mask of those with a parallel line beside half their length, as a wall's two faces have."""
        pairs = self.parallel_pairs(farthest, curves=True)
        beside = (np.abs(pairs.aside) >= nearest) & (pairs.overlap > 0)
        return np.bincount(pairs.first[beside], pairs.overlap[beside], len(self)) >= self.length / 2


def _within(ends: Array, metres: float) -> tuple[Array, Array]:
    """From where to where the x axis is that near to each segment, whose ends are complex numbers."""
    start, step = ends[:, :1], np.diff(ends)
    # The limits are on the circles round its ends, or where the lines to either side of it cross the axis.
    with np.errstate(all="ignore"):
        shares = (np.array([-1, 1]) * metres * step.real / abs(step) - start.imag) / step.imag
        spots = np.c_[ends, start + step * np.clip(shares, 0, 1)]
        reach = np.sqrt(metres**2 - spots.imag**2)
    return np.fmin.reduce(spots.real - reach, axis=1), np.fmax.reduce(spots.real + reach, axis=1)


def cross(one: Array, other: Array) -> Array:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def groups(count: int, first: Array, second: Array) -> list[Array]:
    """The indices that the given pairs join, directly or through others."""
    if not count:
        return []
    group = lowest_linked(count, np.array([first, second], dtype=int))
    order = np.argsort(group, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
