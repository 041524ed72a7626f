"""Door symbols: swings, sliding leaves and door blocks."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.drawing import Stroke
from navigation.importers.cad.recognition.layers import names_a_door
from navigation.importers.cad.recognition.symbols.segments import Array, Segments, cross, groups
from navigation.importers.features import XY

NARROWEST_DOOR_M = 0.5
_LEAF_M = (0.25, 1.6)
_SWEEP_DEGREES = (25, 105)
_SLANT_DEGREES = (25, 65)
_ON_JAMB_M = 0.35
_IN_WALL_M = 0.2
_LEAVES_MEET_M = 0.12
_LEAF_THICKNESS_M = 0.08
_WIDEST_DOOR_M = 6.5


@dataclass(frozen=True, slots=True)
class DoorSymbol:
    line: LineString
    """Where the leaves are when shut."""
    extent: BaseGeometry
    """Covers all that is drawn of it."""
    is_ajar: bool = False
    """One leaf drawn a little open, as that of a hydrant's cabinet is."""
    may_be_window: bool = False
    """Sliding leaves on a layer for windows."""


@dataclass(frozen=True, slots=True)
class Swing:
    hinge: Array
    tips: Array
    """The arc's two ends."""
    stroke: Stroke


def swing_of(stroke: Stroke) -> Swing | None:
    """Also of a curve that is not marked as an arc, as in a PDF, and of one drawn along with its leaf."""
    if len(stroke.points) < (2 if stroke.arc else 4) or stroke.filled:
        return None
    points = np.array(stroke.points)
    if stroke.arc:
        hinge, radius = np.array(stroke.arc.centre), stroke.arc.radius
    else:
        steps = np.hypot(*np.diff(points, axis=0).T)
        curved = np.flatnonzero(steps < 2 * np.median(steps))
        if len(curved) < 3 or curved[-1] - curved[0] >= len(curved):
            return None
        points = points[curved[0] : curved[-1] + 2]
        local = points - points[0]
        fit = np.linalg.lstsq(np.c_[2 * local, np.ones(len(local))], (local**2).sum(axis=1))[0]
        hinge = fit[:2] + points[0]
        radii = np.hypot(*(points - hinge).T)
        radius = radii.mean()
        if np.ptp(radii) > radius / 50:
            return None
    if not _LEAF_M[0] <= radius <= _LEAF_M[1]:
        return None
    sweep = math.degrees(np.hypot(*np.diff(points, axis=0).T).sum() / radius)
    if stroke.arc and abs(sweep - 180) < 5:
        # A leaf that swings both ways is shut half-way round.
        points = np.array([points[0], LineString(points).interpolate(0.5, normalized=True).coords[0]])
        sweep /= 2
    return Swing(hinge, points[[0, -1]], stroke) if _SWEEP_DEGREES[0] <= sweep <= _SWEEP_DEGREES[1] else None


def slanting_leaves(panels: Segments, walls: Segments, strokes: Sequence[Stroke]) -> list[Swing]:
    """Leaves drawn half open with no arc: each shuts along its wall, over a gap, at a jamb or a twin."""
    leaves = panels[(panels.length >= _LEAF_M[0]) & (panels.length <= _LEAF_M[1])]
    leaves += Segments(leaves.ends[:, ::-1], leaves.stroke)
    leaves = leaves[~walls.are_near(leaves.ends[:, 1], _IN_WALL_M)]
    leaf, wall = walls.tree.query(shapely.points(leaves.ends[:, 0]), "dwithin", _IN_WALL_M)
    along = (leaves.direction[leaf] * walls.direction[wall]).sum(axis=1)
    slant = np.degrees(np.arccos(np.minimum(np.abs(along), 1)))
    hinges = leaves.ends[leaf, 0]
    shut = hinges + walls.direction[wall] * (np.sign(along) * leaves.length[leaf])[:, None]
    fits = (slant >= _SLANT_DEGREES[0]) & (slant <= _SLANT_DEGREES[1])
    for lines in (walls, panels):
        fits[fits] = ~lines.are_near((hinges + shut)[fits] / 2, _LEAF_THICKNESS_M)
    leaf, hinges, shut = leaf[fits], hinges[fits], shut[fits]
    is_latched = walls.are_near(shut, _IN_WALL_M)
    one, other = _meeting(shut)
    is_latched[one[((shut - hinges)[one] * (shut - hinges)[other]).sum(axis=1) < 0]] = True
    swings = {}
    for index, hinge, end in zip(leaf[is_latched], hinges[is_latched], shut[is_latched], strict=True):
        tip = leaves.ends[index, 1]
        # A bay window's slanting side goes on at its tip.
        joined = panels[panels.tree.query(Point(tip), "dwithin", _LEAF_THICKNESS_M)]
        if (
            np.abs(cross(leaves.direction[index], joined.direction)) * joined.length < _LEAF_THICKNESS_M
        ).all():
            stroke = replace(strokes[leaves.stroke[index]], points=((tip[0], tip[1]), (end[0], end[1])))
            swings[index] = Swing(hinge, np.array([tip, end]), stroke)
    return list(swings.values())


def swing_extent(swing: Swing) -> BaseGeometry:
    return LineString([tuple(swing.hinge), *swing.stroke.points]).convex_hull.buffer(_LEAF_THICKNESS_M, 2)


def swing_doors(swings: Sequence[Swing], jambs: Segments, leaves: Segments) -> list[DoorSymbol]:
    """One door for a single leaf, or for two that meet. A swing that hangs on nothing is none."""
    if not swings:
        return []
    hinges, tips = np.array([s.hinge for s in swings]), np.array([s.tips for s in swings])
    shut = tips[np.arange(len(swings)), _open_scores(hinges, tips, jambs, leaves).argmin(axis=1)]
    first, second = _meeting(shut)
    doors = []
    for group in groups(len(swings), first, second):
        ends = np.concatenate([hinges[group], shut[group]])
        line = _longest_span(ends)
        if line.length >= NARROWEST_DOOR_M and (_distances(np.array(line.coords), jambs) < _ON_JAMB_M).any():
            extent = shapely.union_all([swing_extent(swings[index]) for index in group]).convex_hull
            is_ajar = len(group) == 1 and math.dist(*tips[group[0]]) < line.length * 1.1
            doors.append(DoorSymbol(line, extent, is_ajar))
    return doors


def _open_scores(hinges: Array, tips: Array, jambs: Segments, leaves: Segments) -> Array:
    """For each end of each arc. A shut leaf ends at a jamb or at its twin, and spans a gap undrawn."""
    every, pivots = tips.reshape(-1, 2), np.repeat(hinges, 2, axis=0)
    spokes, middles = every - pivots, (every + pivots) / 2
    loose = _distances(every, jambs)
    one, other = _meeting(every)
    heading = spokes / np.hypot(*spokes.T)[:, None]
    is_twin = (heading[one] * heading[other]).sum(axis=1) < -0.5
    loose[one[is_twin]] = -_ON_JAMB_M
    is_drawn = _distances(middles, leaves) < _LEAF_THICKNESS_M
    is_by_wall = _distances(middles, jambs) < _ON_JAMB_M * 0.7
    return (loose + is_drawn * _ON_JAMB_M * 0.6 + is_by_wall * _ON_JAMB_M * 0.4).reshape(-1, 2)


def _meeting(tips: Array) -> Array:
    points = np.asarray(shapely.points(tips))
    return shapely.STRtree(points).query(points, "dwithin", _LEAVES_MEET_M)


def _distances(points: Array, segments: Segments) -> Array:
    """Up to a little more than a jamb's reach."""
    found = np.full(len(points), _ON_JAMB_M * 1.5)
    (index, _), metres = segments.tree.query_nearest(shapely.points(points), found[0], return_distance=True)
    found[index] = metres
    return found


def _longest_span(points: Array) -> LineString:
    apart = np.hypot(*(points[:, None] - points[None]).T)
    return LineString(points[list(np.unravel_index(apart.argmax(), apart.shape))])


def sliding_doors(panels: Segments) -> Iterator[DoorSymbol]:
    """Two leaves on separate tracks. A window has lines that run its whole width, or panes in one line."""
    panels = panels[panels.length >= 0.4]
    pairs = panels.parallel_pairs(0.3)
    length, other = panels.length[pairs.first], panels.length[pairs.second]
    staggered = (np.abs(length - other) < 0.05) & (length < 2) & (np.abs(pairs.along) > length * 0.6)
    staggered &= (pairs.overlap > -0.02) & (np.abs(pairs.aside) > 0.02) & (np.abs(pairs.aside) < 0.15)
    # Whatever lies alongside a leaf must be that leaf's own other face.
    alongside = pairs.overlap > length * 0.45
    is_pane = np.zeros(len(panels), dtype=bool)
    is_pane[pairs.first[alongside & ((np.abs(pairs.aside) > 0.065) | (other > length + 0.05))]] = True
    in_line = (np.abs(pairs.aside) < 0.005) & (np.abs(pairs.along) > length * 0.6) & (pairs.overlap > -0.15)
    continued = np.bincount(pairs.first[in_line], minlength=len(panels)) > 0
    staggered &= ~is_pane[pairs.first] & ~is_pane[pairs.second]
    joined = staggered | in_line
    is_leaf = np.bincount(pairs.first[staggered], minlength=len(panels)) > 0
    for group in groups(len(panels), pairs.first[joined], pairs.second[joined]):
        if is_leaf[group].all() and not continued[group].all():
            yield from _along_length(panels.ends[group].reshape(-1, 2))


def block_doors(strokes: Sequence[Stroke], swings: Sequence[Swing]) -> Iterator[DoorSymbol]:
    """Flat blocks that are named as doors, such as folding ones."""
    placed: dict[int, list[XY]] = defaultdict(list)
    is_door = {block: names_a_door(block) for block in {stroke.block for stroke in strokes}}
    swinging = {swing.stroke.reference for swing in swings}
    for stroke in strokes:
        if stroke.reference and is_door[stroke.block] and stroke.reference not in swinging:
            placed[stroke.reference].extend(stroke.points)
    for points in placed.values():
        yield from _along_length(np.array(points))


def _along_length(points: Array) -> Iterator[DoorSymbol]:
    box = shapely.oriented_envelope(MultiPoint(points).convex_hull.buffer(0.001, 1))
    a, b, c, d = shapely.get_coordinates(box)[:4]
    across, line = sorted(
        (LineString([(a + b) / 2, (c + d) / 2]), LineString([(b + c) / 2, (d + a) / 2])), key=shapely.length
    )
    if across.length <= _ON_JAMB_M and NARROWEST_DOOR_M <= line.length <= _WIDEST_DOOR_M:
        yield DoorSymbol(line, box.buffer(0.02, join_style="mitre"))


def sides_of(line: LineString, metres: float) -> tuple[Point, Point]:
    """The points that far to the left and to the right of the line's middle."""
    (x, y), (to_x, to_y) = shapely.get_coordinates(line)[[0, -1]].tolist()
    scale = metres / math.hypot(to_x - x, to_y - y)
    left_x, left_y, x, y = (y - to_y) * scale, (to_x - x) * scale, (x + to_x) / 2, (y + to_y) / 2
    left, right = np.asarray(shapely.points([(x + left_x, y + left_y), (x - left_x, y - left_y)]))
    return left, right
