"""Lays one floor's drawing on the building's other floors, by its stairs, lifts, walls and outline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # loads a subpackage at its first use, and a building's first floor is stacked on nothing
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.building.placing.pose import (
    Points,
    Pose,
    angle_between,
    corners_of,
    likely_rotations,
)
from navigation.importers.features import SHAFTS, Use

_CELL_M = 0.5
_MOST_CELLS_ACROSS = 400
_SAME_WALL_M = 0.3
_CORNER_RADII_M = (1.0, 0.5, 0.2, 0.08, 0.03)
_FEWEST_CORNERS = 4
# Scores run from 0 to 1. One way of laying a floor must beat another by this much to be surely better.
_CLEARLY_BETTER = 0.05
_POOR_SCORE = 0.3
_SAME_PLACE_M = 0.03
_ANOTHER_PLACE_M = 3.0


@dataclass(frozen=True)
class Figure:
    """What floors are compared by. Columns show as holes and notches in the rooms."""

    outline: BaseGeometry
    rooms: Sequence[tuple[Use, BaseGeometry]]

    @classmethod
    def of_all(cls, figures: Sequence["Figure"]) -> "Figure":
        outlines = shapely.get_parts([figure.outline for figure in figures])
        return cls(
            shapely.MultiPolygon(list(outlines)), [room for figure in figures for room in figure.rooms]
        )

    def moved(self, pose: Pose) -> "Figure":
        return Figure(pose.shape(self.outline), [(use, pose.shape(shape)) for use, shape in self.rooms])

    @cached_property
    def lines(self) -> BaseGeometry:
        return _rings([self.outline, *(shape for _, shape in self.rooms)])

    @cached_property
    def marks(self) -> list[Points]:
        """Points along all walls, and then along those of the stairs and of the lifts."""
        shafts = (_rings(shape for use, shape in self.rooms if use == kind) for kind in sorted(SHAFTS))
        return [corners_of(lines.segmentize(_SAME_WALL_M)) for lines in (self.lines, *shafts)]


@dataclass(frozen=True, slots=True)
class Stacking:
    pose: Pose
    is_sure: bool


def stack(floor: Figure, others: Figure, expected: Pose) -> Stacking:
    """`expected` holds if the drawing shares its origin with the building's first, and wins a near tie."""
    comparison = _Comparison(floor, others)
    rotations = [expected.rotation]
    rotations += [
        angle
        for angle in likely_rotations(floor.lines, others.lines)
        if angle_between(angle, rotations[0]) > 0.5
    ]
    poses = [comparison.refined(comparison.best_shift(rotation)) for rotation in rotations]
    scored = [(comparison.score(pose), pose) for pose in poses]
    top = max(score for score, _ in scored)
    best = [pose for score, pose in scored if score > top - _CLEARLY_BETTER]
    corners = corners_of(floor.lines)

    def apart(one: Pose, other: Pose) -> float:
        return float(np.abs(one.points(corners) - other.points(corners)).max())

    as_drawn = comparison.score(expected)
    if as_drawn > max(top - _CLEARLY_BETTER, top / 2):
        # A newer drawing may be a few centimetres off, which would cost it every POI's id.
        is_nudged = top > as_drawn - 0.01 and _SAME_PLACE_M < apart(best[0], expected) < _SAME_WALL_M * 2
        return Stacking(best[0] if is_nudged else expected, top >= _POOR_SCORE)
    chosen = poses[0] if poses[0] in best else max(scored, key=lambda pair: pair[0])[1]
    is_only = all(apart(chosen, pose) < _ANOTHER_PLACE_M for pose in best)
    return Stacking(chosen, top >= _POOR_SCORE and is_only)


class _Comparison:
    def __init__(self, floor: Figure, others: Figure) -> None:
        pairs = zip(floor.marks, others.marks, strict=True)
        self._marks = [(ours, theirs) for ours, theirs in pairs if len(ours) and len(theirs)]
        self._trees = [scipy.spatial.KDTree(_xy(theirs)) for _, theirs in self._marks]
        self._corners, self._targets = (np.unique(corners_of(it.lines)) for it in (floor, others))
        self._target_tree = scipy.spatial.KDTree(_xy(self._targets))

    def score(self, pose: Pose) -> float:
        """The mean of the shares of the walls, of the stairs and of the lifts that lie on their like."""
        shares = []
        for (ours, theirs), tree in zip(self._marks, self._trees, strict=True):
            away = tree.query(_xy(pose.points(ours)), distance_upper_bound=_SAME_WALL_M)[0]
            shares.append(min(np.isfinite(away).sum() / min(len(ours), len(theirs)), 1))
        return float(np.mean(shares))

    def best_shift(self, rotation: float) -> Pose:
        """Tries every shift at once, as a correlation of the two plans drawn on a grid."""
        fft = scipy.fft
        turned = [Pose(rotation).points(ours) for ours, _ in self._marks]
        here, there = _xy(turned[0]), _xy(self._marks[0][1])
        spans = np.ptp(here, axis=0), np.ptp(there, axis=0)
        cell = max(_CELL_M, np.max(spans) / _MOST_CELLS_ACROSS)
        size = tuple(fft.next_fast_len(int(span / cell) + 6, real=True) for span in spans[0] + spans[1])
        votes = np.zeros(size)
        for ours, (_, theirs) in zip(turned, self._marks, strict=True):
            floor = _grid((_xy(ours) - here.min(axis=0)) / cell, size)
            others = _grid((_xy(theirs) - there.min(axis=0)) / cell, size)
            overlaps = fft.irfft2(fft.rfft2(others) * fft.rfft2(floor).conj(), size)
            votes += overlaps / min(floor.sum(), others.sum())
        # A wall that straddles two cells splits its votes between them.
        for axis in (0, 1):
            votes += (np.roll(votes, 1, axis) + np.roll(votes, -1, axis)) / 2
        steps = np.array(np.unravel_index(votes.argmax(), size))
        steps = np.where(steps > spans[1] / cell + 2, steps - size, steps)
        return Pose(rotation, complex(*(steps * cell + there.min(axis=0) - here.min(axis=0))))

    def refined(self, pose: Pose) -> Pose:
        """Draws corners to the nearest corners, within an ever smaller radius."""
        for radius in (radius for radius in _CORNER_RADII_M for _ in range(3)):
            moved = _xy(pose.points(self._corners))
            away, nearest = self._target_tree.query(moved, distance_upper_bound=radius)
            found = np.isfinite(away)
            if found.sum() < _FEWEST_CORNERS:
                break
            pose = Pose.taking(self._corners[found], self._targets[nearest[found]])
        return pose


def _rings(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    rings = shapely.get_rings(shapely.get_parts(np.array(list(shapes), dtype=object)))
    return shapely.MultiLineString([ring.coords for ring in rings])


def _xy(points: Points) -> NDArray[np.float64]:
    return np.column_stack([points.real, points.imag])


def _grid(cells: NDArray[np.float64], size: tuple[int, ...]) -> NDArray[np.float64]:
    grid = np.zeros(size)
    grid[tuple(np.rint(cells).astype(int).T)] = 1
    return grid
