"""The straight walks across one cell that join its doors, keep off its walls and are few.

Waypoints stand in front of each door and off each jutting corner, in the middle where a corridor is narrow.
Of all the lines of sight between them, a greedy spanner keeps those without which some walk would be longer.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import scipy  # loads a subpackage at its first use
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY
from navigation.importers.graph.indoors.tiles import tiles_of
from navigation.importers.graph.indoors.walks import Node, Walks

# Distance kept from walls. The smaller is for cells where the larger leaves a door unreachable.
_CLEARANCES_M = (0.35, 0.1)
_IN_FRONT_OF_DOOR_M = 1.5
_OFF_CORNER_M = 1.0
_SAME_WAYPOINT_M = 0.6
_LONGEST_DETOUR = 1.05
# Also in metres: across a wide hall, even that ratio would allow a bend that directions must mention.
_LONGEST_DETOUR_M = 1.0
# Looser within a tile, where the limit above would double the number of paths.
_LONGEST_DETOUR_IN_TILE_M = 4.0
# Every pair of this many waypoints is tried. A cell with more is cut into tiles, and in a tile that still
# has more, each is tried with its nearest only.
MOST_WAYPOINTS = 350
_FEWEST_NEIGHBOURS = 20
_SLACK_M = 0.02


def walks_between(ports: Mapping[str, XY], shape: BaseGeometry) -> Walks:
    attempts: list[Walks] = []
    for clearance in _CLEARANCES_M:
        attempts.append(_Floor(shape, clearance, hug_corners=bool(attempts)).walks(ports))
        if len(attempts[-1].pieces()) <= 1:
            break
    return min(attempts, key=lambda walks: len(walks.pieces()))


def in_sight(port: XY, target: XY, shape: BaseGeometry) -> bool:
    """Whether the line stays on the floor, once it is past the wall that a door stands in."""
    line = shapely.LineString([port, target])
    shapely.prepare(shape)
    if shapely.contains_properly(shape, line):
        return True
    return bool(line.difference(shape).length <= shape.distance(shapely.Point(port)) * 1.5 + _SLACK_M)


class _Floor:
    def __init__(self, shape: BaseGeometry, clearance: float, *, hug_corners: bool) -> None:
        self.shape, self.clearance, self.hug_corners = shape, clearance, hug_corners
        self.inner = shape.buffer(-clearance, join_style="mitre", mitre_limit=2).simplify(_SLACK_M / 2)
        self.free = self.inner.buffer(_SLACK_M, join_style="mitre")
        shapely.prepare(self.free)
        self.waypoints: list[XY] = []
        self._squares: dict[tuple[int, int], list[int]] = defaultdict(list)

    def walks(self, ports: Mapping[str, XY]) -> Walks:
        walks = Walks(ports)
        nodes: dict[XY, Node] = {}
        for port, at in ports.items():
            if at not in nodes and shapely.contains_xy(self.inner, *at):
                nodes[at] = port
                self._add(at)
        for port, at in ports.items():
            for waypoint in self._approaches(at) if nodes.get(at) != port else ():
                walks.edges.append((port, nodes.get(waypoint, waypoint)))
        ends = len(self.waypoints)
        if ends > 1:
            self._add_corners()
            is_tiled = len(self.waypoints) > MOST_WAYPOINTS
            detour_m = _LONGEST_DETOUR_IN_TILE_M if is_tiled else _LONGEST_DETOUR_M
            for targets, corners in self._tiles(ends):
                points = [*targets, *corners]
                walks.is_rough |= len(points) > MOST_WAYPOINTS
                for one, other in _spanner(*self._sightlines(points, len(targets)), detour_m):
                    a, b = points[one], points[other]
                    walks.edges.append((nodes.get(a, a), nodes.get(b, b)))
            if is_tiled:
                _drop_idle_gates(walks)
        return walks

    def _tiles(self, ends: int) -> Iterator[tuple[list[XY], list[XY]]]:
        """In each, the points that walks are between, and the corners that they may turn at."""
        points = self.waypoints
        if len(points) <= MOST_WAYPOINTS:
            yield points[:ends], points[ends:]
            return
        for members, gates in tiles_of(points, self.inner):
            targets = dict.fromkeys([*(points[n] for n in members if n < ends), *gates])
            if len(targets) > 1:
                yield list(targets), [points[n] for n in members if points[n] not in targets]

    def _add(self, at: XY) -> None:
        self._squares[_square(at)].append(len(self.waypoints))
        self.waypoints.append(at)

    def _approaches(self, at: XY) -> Iterator[XY]:
        """One for each side of a door, since both sides of a free-standing wall are the same cell."""
        port = shapely.Point(at)
        reach = self.shape.distance(port) + self.clearance * 3
        for side in shapely.get_parts(self.inner.intersection(port.buffer(reach, quad_segs=3))):
            if side.is_empty:
                continue
            x, y = shapely.shortest_line(port, side).coords[1]
            if in_sight(at, (x, y), self.shape):
                ahead = self._ahead((x, y), (x - at[0], y - at[1]), _IN_FRONT_OF_DOOR_M - self.clearance)
                close = (w for w in self._close_to(ahead) if in_sight(at, w, self.shape))
                waypoint = next(close, None)
                if waypoint is None:
                    self._add(waypoint := ahead)
                yield waypoint

    def _close_to(self, at: XY) -> Iterator[XY]:
        column, row = _square(at)
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        for number in sorted(number for square in around for number in self._squares.get(square, ())):
            waypoint = self.waypoints[number]
            if math.dist(at, waypoint) < _SAME_WAYPOINT_M and self.free.covers(
                shapely.LineString([at, waypoint])
            ):
                yield waypoint

    def _ahead(self, start: XY, direction: XY, most: float) -> XY:
        """`most` metres on, or half way to the wall opposite if that is less."""
        length = math.hypot(*direction)
        if length < _SLACK_M / 10:
            return start
        dx, dy = direction[0] / length, direction[1] / length
        ray = shapely.LineString([start, (start[0] + dx * most * 2, start[1] + dy * most * 2)])
        is_clear = self.free.contains_properly(ray)
        room = most * 2 if is_clear else shapely.Point(start).distance(ray.difference(self.free))
        return start[0] + dx * room / 2, start[1] + dy * room / 2

    def _add_corners(self) -> None:
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self.inner))):
            corners = shapely.get_coordinates(ring)[:-1]
            out = np.roll(corners, -1, axis=0) - corners
            out /= np.linalg.norm(out, axis=1, keepdims=True)
            into = np.roll(out, 1, axis=0)
            # The floor is on the left of an oriented ring, so a right turn juts into it.
            juts = into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0] < 0
            for (x, y), (dx, dy) in zip(corners[juts].tolist(), (into - out)[juts].tolist(), strict=True):
                waypoint = self._ahead((x, y), (dx, dy), _OFF_CORNER_M)
                if next(self._close_to(waypoint), None) is None:
                    self._add(waypoint)
                if self.hug_corners and (x, y) not in self._close_to((x, y)):
                    self._add((x, y))

    def _sightlines(self, points: Sequence[XY], ends: int) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of waypoints and their distances, without the corners that no shortest walk turns at."""
        at = np.array(points)
        count = len(at)
        pairs = _pairs_to_try(at)
        # Most lines that are blocked have their middle off the floor, which is much quicker to tell.
        pairs = pairs[shapely.contains_xy(self.free, *(at[pairs[:, 0]] + at[pairs[:, 1]]).T / 2)]
        # Unlike `covers`, this never falls back on relating a blocked line to the whole floor.
        pairs = pairs[shapely.contains_properly(self.free, shapely.linestrings(at[pairs]))]
        lengths = np.linalg.norm(at[pairs[:, 0]] - at[pairs[:, 1]], axis=1)
        if count == ends or count > MOST_WAYPOINTS:  # no corners, or too many points to search among
            return pairs, lengths
        before = _predecessors(pairs, lengths, count, ends)
        used = np.zeros(count, dtype=bool)
        sources, reached = np.divmod(np.arange(ends * ends), ends)
        while len(reached):
            used[reached] = True
            reached = before[sources, reached]
            sources, reached = sources[reached >= ends], reached[reached >= ends]
        keep = used[pairs].all(axis=1)
        return pairs[keep], lengths[keep]


def _pairs_to_try(at: np.ndarray) -> np.ndarray:
    """Each once, with the lower index first, in order."""
    count = len(at)
    if count <= MOST_WAYPOINTS:
        return np.column_stack(np.triu_indices(count, 1))
    neighbours = min(count, max(MOST_WAYPOINTS**2 // count, _FEWEST_NEIGHBOURS))
    others = scipy.spatial.KDTree(at).query(at, k=neighbours)[1]
    own = np.arange(count)[:, None]
    keys = np.minimum(own, others) * count + np.maximum(own, others)
    return np.column_stack(np.divmod(np.unique(keys[own != others]), count))


def _predecessors(pairs: np.ndarray, lengths: np.ndarray, count: int, ends: int) -> np.ndarray:
    """From each of the ends, the point before each point on its shortest walk, or -1.

    Dijkstra's search, from all the ends in step. SciPy's takes longer to load than a floor's searches do.
    """
    apart = np.full((count, count), np.inf)
    apart[*pairs.T] = apart[*pairs.T[::-1]] = lengths
    sources = np.arange(ends)
    best = np.where(np.eye(ends, count, dtype=bool), 0, np.inf)
    waiting, before = best.copy(), np.full((ends, count), -1)
    for _ in range(count):
        nearest = waiting.argmin(axis=1)
        through = apart[nearest] + waiting[sources, nearest, None]
        waiting[sources, nearest] = np.inf
        is_sooner = through < best
        np.copyto(waiting, through, where=is_sooner)
        np.copyto(before, nearest[:, None], where=is_sooner)
        np.minimum(best, through, out=best)
    return before


def _square(at: XY) -> tuple[int, int]:
    return math.floor(at[0] / _SAME_WAYPOINT_M), math.floor(at[1] / _SAME_WAYPOINT_M)


def _drop_idle_gates(walks: Walks) -> None:
    """Removes the pieces that have no port."""
    kept = {node for piece in walks.pieces() if not walks.ports.keys().isdisjoint(piece) for node in piece}
    walks.edges = [edge for edge in walks.edges if edge[0] in kept]


def _spanner(pairs: np.ndarray, lengths: np.ndarray, detour_m: float) -> Iterator[tuple[int, int]]:
    count = int(pairs.max(initial=0)) + 1
    known = np.full((count, count), np.inf)
    np.fill_diagonal(known, 0)
    order = np.argsort(lengths.round(3), kind="stable")
    for (a, b), length in zip(pairs[order].tolist(), lengths[order].tolist(), strict=True):
        if known.item(a, b) > min(length * _LONGEST_DETOUR, length + detour_m):
            yield a, b
            # Only walks from a point that now reaches `b` sooner, to one that now reaches `a` sooner, change.
            [rows], [columns] = (
                (known[a] + length < known[b]).nonzero(),
                (known[b] + length < known[a]).nonzero(),
            )
            rows = rows[:, None]
            through = known[a, rows] + length + known[b, columns]
            known[rows, columns] = known[columns, rows] = np.minimum(known[rows, columns], through)
