"""Cuts a face where it narrows to an opening, and between labels that cannot share a room.

The face is triangulated, and the triangles are joined across their widest sides first (a watershed), so
whatever must stay apart is parted at the narrowest place between.
"""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString, Point, Polygon

from navigation.importers.cad.recognition.symbols.segments import Array, cross

WIDEST_OPENING_M = 2.6
WIDEST_BREACH_M = 4.5
OUTSIDE = "outside"
_SAMPLE_M = 0.4
# No cut ends on the edge of the open air.
_OPEN_AIR_SAMPLE_M = 4.0
# What columns and door recesses add to the perimeter of a plain room.
_SHALLOW_M = 1.0
_REFINEMENTS = 4
_SMALLEST_CHAMBER_M2 = 1.5
# A chamber is this much wider than its opening.
_WIDENING = 1.25
# Among cuts of about one length, the one between the corners of walls is the likeliest.
_AT_CORNER = 0.88

Seed = tuple[Point, Hashable]
"""A spot, and what it belongs to. Spots that belong to different things end up in different chambers."""


@dataclass(frozen=True, slots=True)
class Division:
    chambers: list[tuple[Polygon, Hashable]]
    """Each with what its seeds belong to, or None."""
    cuts: list[LineString] = field(default_factory=list)


@dataclass(slots=True)
class _Basin:
    area: float
    width: float
    owner: Hashable = None


def divide(face: Polygon, seeds: Sequence[Seed], *, is_around: bool = False) -> Division:
    """With `is_around`, the face's outer edge is the open air."""
    hull = face.convex_hull
    has_no_neck = face.length < hull.length + _SHALLOW_M and face.area > hull.area * 0.9
    if face.area < 2 * _SMALLEST_CHAMBER_M2 or (has_no_neck and not seeds and not is_around):
        return Division([(face, seeds[0][1] if seeds else None)])
    mesh = _Mesh(face, is_around)
    basins = [_Basin(*sizes) for sizes in zip(mesh.areas.tolist(), mesh.widths.tolist(), strict=True)]
    for at, owner in reversed(seeds):
        basins[mesh.tree.nearest(at)].owner = owner
    if is_around:
        for index in np.flatnonzero((mesh.corners < mesh.outer_points).any(axis=1)):
            basins[index].owner = OUTSIDE
    roots = _flood(basins, mesh)
    cuts = list(np.asarray(shapely.linestrings(mesh.sides[roots[mesh.left] != roots[mesh.right]])))
    if not cuts:
        return Division([(face, basins[roots[mesh.areas.argmax()]].owner)])
    pieces = shapely.get_parts(shapely.polygonize([shapely.union_all([*mesh.rings, *cuts])]))
    # A chamber is the piece that holds its largest triangle.
    largest = np.argsort(-mesh.areas, kind="stable")
    chambers, first = np.unique(roots[largest], return_index=True)
    middles = shapely.STRtree(shapely.points(mesh.triangles[largest[first]].mean(axis=1)))
    piece, chamber = middles.query(pieces, "contains")
    piece, first = np.unique(piece, return_index=True)
    owners = (basins[root].owner for root in chambers[chamber[first]])
    return Division(list(zip(shapely.simplify(pieces[piece], 0.001), owners, strict=True)), cuts)


def _flood(basins: list[_Basin], mesh: "_Mesh") -> Array:
    """For each triangle, the one that stands for its chamber."""
    parent = list(range(len(basins)))

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = index = parent[parent[index]]
        return index

    order = np.argsort(-mesh.ranks, kind="stable")
    for left, right, width in zip(
        *(a[order].tolist() for a in (mesh.left, mesh.right, mesh.spans)), strict=True
    ):
        left, right = root(left), root(right)
        one, other = basins[left], basins[right]
        if left != right and not _stay_apart(one, other, width):
            parent[right] = left
            one.area, one.width = one.area + other.area, max(one.width, other.width)
            one.owner = other.owner if one.owner is None else one.owner
    return np.array([root(index) for index in range(len(basins))])


def _stay_apart(one: _Basin, other: _Basin, width: float) -> bool:
    if one.owner is not None and other.owner is not None:
        return one.owner != other.owner
    smaller = min(one.area, other.area)
    if OUTSIDE in (one.owner, other.owner) and width <= WIDEST_BREACH_M and smaller > max(3 * width**2, 4):
        return True
    is_neck = min(one.width, other.width) > width * _WIDENING
    return width <= WIDEST_OPENING_M and is_neck and smaller >= _SMALLEST_CHAMBER_M2


class _Mesh:
    def __init__(self, face: Polygon, is_around: bool) -> None:
        points, ring, triangles = _conforming(face, is_around)
        loops = np.split(points, np.flatnonzero(np.diff(ring)) + 1)
        self.rings, self.outer_points = np.asarray(shapely.linearrings(points, indices=ring)), len(loops[0])
        inside = _are_inside(triangles, points, _following(ring), self.rings)
        self.corners = triangles[inside]
        self.triangles = points[self.corners]
        a, b, c = self.triangles.transpose(1, 0, 2)
        self.areas = np.abs(cross(b - a, c - a)) / 2
        lengths = np.array([np.hypot(*(p - q).T) for p, q in ((a, b), (b, c), (c, a))])
        # The circle through its corners, which is wild for a sliver along a wall.
        self.widths = np.minimum(
            lengths.prod(axis=0) / np.maximum(2 * self.areas, 1e-9), lengths.max(axis=0) * 1.2
        )

        self.left, self.right, ends = _neighbours(self.corners)
        self.sides = points[ends]
        self.spans = np.linalg.norm(self.sides[:, 1] - self.sides[:, 0], axis=1)
        juts = np.concatenate([_juts(loop) for loop in loops])
        self.ranks = self.spans * _AT_CORNER ** juts[ends].sum(axis=1)

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.polygons(self.triangles)))


def _conforming(face: Polygon, is_around: bool) -> tuple[Array, Array, Array]:
    """Points round the rings, the ring of each, and triangles. Edges that those cross are halved."""
    rings = shapely.get_rings(shapely.orient_polygons(face))
    spacing = [_OPEN_AIR_SAMPLE_M if is_around else _SAMPLE_M, *[_SAMPLE_M] * (len(rings) - 1)]
    chance = random.Random(0)

    def shaken(points: Array) -> Array:
        """Points in a row or on one circle have no one triangulation, and are slow to get any."""
        noise = np.frombuffer(chance.randbytes(points.size * 4), "<i4").reshape(points.shape)
        return points + noise / 2**31 * 1e-5

    points, ring = shapely.get_coordinates(shapely.segmentize(rings, spacing), return_index=True)
    is_kept = np.diff(ring, append=-1) == 0
    points, ring = shaken(points[is_kept]), ring[is_kept]
    triangles = _delaunay(points)
    for _ in range(_REFINEMENTS):
        following = _following(ring)
        if not len(crossed := _crossed(points, following, triangles)):
            break
        middles = shaken((points[crossed] + points[following[crossed]]) / 2)
        points = np.insert(points, crossed + 1, middles, axis=0)
        ring = np.insert(ring, crossed + 1, ring[crossed])
        triangles += np.searchsorted(crossed, triangles)
        triangles = _with_added(points, triangles, crossed + 1 + np.arange(len(crossed)))
    return points, ring, triangles


def _following(ring: Array) -> Array:
    """The index of the next point round each point's ring."""
    return np.where(np.diff(ring, append=-1) != 0, np.searchsorted(ring, ring), np.arange(len(ring)) + 1)


def _are_inside(triangles: Array, points: Array, following: Array, rings: Array) -> Array:
    """The floor is to the left of its rings, which tells for every triangle that has a side on one."""
    a, b, c = points[triangles.T]
    forwards, backwards = (following[triangles] == np.roll(triangles, turn, axis=1) for turn in (-1, 1))
    side = (forwards.sum(axis=1) - backwards.sum(axis=1)) * cross(b - a, c - a)
    inside, shape = side > 0, shapely.polygons(rings[0], rings[1:])
    shapely.prepare(shape)
    inside[side == 0] = shapely.contains_xy(shape, *(a + b + c)[side == 0].T / 3)
    return inside


def _with_added(points: Array, triangles: Array, added: Array) -> Array:
    """A new point replaces only the triangles whose circles hold it."""
    a, b, c = (points @ [1, 1j])[triangles.T]
    b, c = b - a, c - a
    to_centre = (abs(b) ** 2 * c - abs(c) ** 2 * b) / (2j * (b.conj() * c).imag)
    centres, radii = np.c_[(a + to_centre).real, (a + to_centre).imag], abs(to_centre)
    # Most circles are not even in line with a new point, which is much quicker to tell.
    near = np.arange(len(triangles))
    for axis, spots in enumerate(np.sort(points[added].T)):
        low, high = (np.searchsorted(spots, centres[near, axis] + way * radii[near]) for way in (-1, 1))
        near = near[low < high]
    tree = shapely.STRtree(np.asarray(shapely.points(points[added])))
    gone = near[tree.query(shapely.points(centres[near]), "dwithin", radii[near])[0]]
    around = np.union1d(triangles[gone], [added - 1, added])
    new = around[_delaunay(points[around])]
    return np.concatenate([np.delete(triangles, gone, axis=0), new[np.isin(new, added).any(axis=1)]])


def _delaunay(points: Array) -> Array:
    """The indexes of each triangle's corners, which pass through GEOS as heights."""
    numbered = shapely.linestrings(np.c_[points - points[0], np.arange(len(points))])
    rings = shapely.get_coordinates(shapely.delaunay_triangles(numbered), include_z=True)
    return rings[:, 2].astype(int).reshape(-1, 4)[:, :3]


def _neighbours(triangles: Array) -> tuple[Array, Array, Array]:
    """For each side that two triangles share: the one, the other, and its two corners."""
    sides = np.sort(np.stack([triangles, np.roll(triangles, 1, axis=1)], axis=2).reshape(-1, 2))
    keys = sides[:, 0] * (sides.max(initial=0) + 1) + sides[:, 1]
    order = np.argsort(keys, kind="stable")
    twice = np.flatnonzero(np.diff(keys[order]) == 0)
    return order[twice] // 3, order[twice + 1] // 3, sides[order[twice]]


def _crossed(points: Array, following: Array, triangles: Array) -> Array:
    """Where the rings' edges start that are a side of no triangle."""
    crossed = np.hypot(*(points[following] - points).T) > 0.02
    for turn in (-1, 1):
        crossed[triangles[following[triangles] == np.roll(triangles, turn, axis=1)]] = False
    return np.flatnonzero(crossed)


def _juts(loop: Array) -> Array:
    """Which points are corners that stick into the floor, which lies to the left."""
    before, after = loop - np.roll(loop, 1, axis=0), np.roll(loop, -1, axis=0) - loop
    return np.arctan2(cross(before, after), (before * after).sum(axis=1)) < -0.6
