"""Turning and shifting a plan. Nothing is ever scaled or mirrored."""

import cmath
import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY

G = TypeVar("G", BaseGeometry, NDArray[np.object_])
Points = NDArray[np.complex128]

_BINS_A_DEGREE = 4
_MOST_TURNS = 3
# Walls that agree less than this, against the best angle, do not make an angle worth trying.
_LIKELY_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Pose:
    """A rotation about (0, 0), in degrees anticlockwise, and then a shift."""

    rotation: float = 0.0
    shift: complex = 0j

    @classmethod
    def taking(cls, points: Points, targets: Points, rotation: float | None = None) -> "Pose":
        """The one that brings the points nearest to their targets."""
        here, there = complex(points.mean()), complex(targets.mean())
        if rotation is None:
            rotation = math.degrees(cmath.phase(np.vdot(points - here, targets - there)))
        return cls(rotation, there - here * cls(rotation).turn)

    @property
    def turn(self) -> complex:
        return cmath.rect(1, math.radians(self.rotation))

    def then(self, other: "Pose") -> "Pose":
        rotation = math.remainder(self.rotation + other.rotation, 360)
        return Pose(rotation, self.shift * other.turn + other.shift)

    def points(self, points: Points) -> Points:
        return points * self.turn + self.shift

    def point(self, at: XY) -> XY:
        moved = complex(*at) * self.turn + self.shift
        return moved.real, moved.imag

    def shape(self, shape: G) -> G:
        if self == Pose():
            return shape
        cos, sin = self.turn.real, self.turn.imag
        return shapely.transform(shape, lambda xy: xy @ [[cos, sin], [-sin, cos]] + self.point((0, 0)))

    def furthest_move(self, shape: BaseGeometry) -> float:
        corners = corners_of(shape)
        return float(np.abs(self.points(corners) - corners).max(initial=0))


def corners_of(shape: BaseGeometry) -> Points:
    return shapely.get_coordinates(shape) @ np.array([1, 1j])


def angle_between(one: float, other: float) -> float:
    return abs(math.remainder(one - other, 360))


def likely_rotations(lines: BaseGeometry, target: BaseGeometry) -> list[float]:
    """Those that make the most of the lines parallel to the target's."""
    agreement = np.fft.irfft(np.fft.rfft(_bearings(target)) * np.fft.rfft(_bearings(lines)).conj())
    agreement += (np.roll(agreement, 1) + np.roll(agreement, -1)) / 2
    is_peak = (agreement >= np.roll(agreement, 1)) & (agreement > np.roll(agreement, -1))
    peaks = np.flatnonzero(is_peak & (agreement >= agreement.max() * _LIKELY_SHARE))
    best = peaks[np.argsort(-agreement[peaks], kind="stable")[:_MOST_TURNS]] / _BINS_A_DEGREE
    return [angle + quarter for angle in best.tolist() for quarter in (0, 90, -180, -90)]


def _bearings(lines: BaseGeometry) -> NDArray[np.float64]:
    """The metres of line at each angle, up to a right angle."""
    xy, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    steps = np.diff(xy @ np.array([1, 1j]))[np.diff(line) == 0]
    count = 90 * _BINS_A_DEGREE
    bins = np.rint(np.angle(steps, deg=True) * _BINS_A_DEGREE).astype(int) % count
    return np.bincount(bins, np.abs(steps), count).astype(float)
