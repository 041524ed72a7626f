"""The straight walks across one cell that join its doors, keep off its walls and are few.

Waypoints stand in front of each door and off each jutting corner, in the middle where a corridor is narrow.
In a cell where those leave a door unreached, walks hug the corners instead.
Of all the lines of sight between them, a greedy spanner keeps those without which some walk would be longer.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import scipy  # loads a subpackage at its first use
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY
from navigation.importers.geometry.components import lowest_linked
from navigation.importers.graph.indoors.free_floor import SLACK_M, FreeFloor, in_sight
from navigation.importers.graph.indoors.tiles import tiles_of
from navigation.importers.graph.indoors.walks import Node, Walks

# Distance kept from walls. The smaller is for cells where the larger leaves a door unreachable.
_CLEARANCES_M = (0.35, 0.1)
_IN_FRONT_OF_DOOR_M = 1.5
_OFF_CORNER_M = 1.0
# Where there is room, walks are far enough from a wall to clear what stands out from it by this much.
_BUMP_M = 0.3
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
# Trying every pair of this many is as quick as looking for nooks first.
_FEW_WAYPOINTS = 150
_IN_A_NOOK = 8


def walks_between(ports: Mapping[str, XY], shape: BaseGeometry) -> Walks:
    attempts = []
    for walks in _attempts(ports, shape):
        if len(walks.pieces()) <= 1:
            return walks
        attempts.append(walks)
    return min(attempts, key=lambda walks: len(walks.pieces()))


def _attempts(ports: Mapping[str, XY], shape: BaseGeometry) -> Iterator[Walks]:
    """The roomiest first."""
    for clearance in _CLEARANCES_M:
        floor = _Floor(FreeFloor(shape, clearance), ports)
        if len(floor.ends.points) < 2:
            yield floor.walks([])
            continue
        if clearance == _CLEARANCES_M[0] and not floor.leaves_a_nook(corners := floor.off_corners()):
            yield floor.walks(corners)
        at, into, out = floor.free.corners_between(floor.ends.points)
        hugged = dict(zip(map(tuple, at.tolist()), np.c_[into, out].tolist(), strict=True))
        yield floor.walks(list(hugged), hugged)


class _Waypoints:
    """Finds those that are close enough to a spot to stand in for it."""

    def __init__(self, free: FreeFloor, points: Iterable[XY]) -> None:
        self._free = free
        self.points: list[XY] = []
        self._squares: dict[tuple[int, int], list[int]] = defaultdict(list)
        for at in points:
            self.add(at)

    def add(self, at: XY) -> None:
        self._squares[_square(at)].append(len(self.points))
        self.points.append(at)

    def close_to(self, at: XY) -> Iterator[XY]:
        column, row = _square(at)
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        for number in sorted(number for square in around for number in self._squares.get(square, ())):
            point = self.points[number]
            if math.dist(at, point) < _SAME_WAYPOINT_M and self._free.is_clear(at, point):
                yield point


class _Floor:
    def __init__(self, free: FreeFloor, ports: Mapping[str, XY]) -> None:
        self.free, self._ports = free, ports
        self._nodes: dict[XY, Node] = {}
        for port, at in ports.items():
            if at not in self._nodes and shapely.contains_xy(free.inner, *at):
                self._nodes[at] = port
        self.ends = _Waypoints(free, self._nodes)
        """What walks are between: the ports that stand on the free floor, and a point before each other."""
        self._doorsteps: list[tuple[Node, Node]] = []
        self._add_doors([port for port, at in ports.items() if self._nodes.get(at) != port])

    def _add_doors(self, doors: Sequence[str]) -> None:
        at = np.array([self._ports[door] for door in doors]).reshape(-1, 2)
        feet, index = self.free.feet(at)
        fronts, _ = self.free.ahead(feet, feet - at[index], _IN_FRONT_OF_DOOR_M - self.free.clearance)
        for door, (x, y) in zip((doors[i] for i in index), fronts.tolist(), strict=True):
            close = (w for w in self.ends.close_to((x, y)) if in_sight(self._ports[door], w, self.free.shape))
            if (front := next(close, None)) is None:
                self.ends.add(front := (x, y))
            self._doorsteps.append((door, self._nodes.get(front, front)))

    def off_corners(self) -> list[XY]:
        corners, into, out = self.free.corners()
        waypoints = _Waypoints(self.free, self.ends.points)
        spots, shares = self.free.ahead(corners, into - out, _OFF_CORNER_M)
        outline = {(x, y) for x, y in shapely.get_coordinates(self.free.inner.simplify(_BUMP_M)).tolist()}
        for corner, (x, y), share in zip(corners.tolist(), spots.tolist(), shares, strict=True):
            if (share < 1 or tuple(corner) in outline) and next(waypoints.close_to((x, y)), None) is None:
                waypoints.add((x, y))
        return waypoints.points[len(self.ends.points) :]

    def leaves_a_nook(self, corners: Sequence[XY]) -> bool:
        """Whether a few waypoints around some end see no others, so trying all pairs would be in vain."""
        at = np.array([*self.ends.points, *corners])
        if not _FEW_WAYPOINTS < len(at) <= MOST_WAYPOINTS:
            return False
        nearest = np.argpartition(abs((spots := at @ [1, 1j]) - spots[:, None]), _IN_A_NOOK)[:, :_IN_A_NOOK]
        pairs = np.c_[np.arange(len(at)).repeat(_IN_A_NOOK), nearest.ravel()]
        groups = lowest_linked(len(at), self.free.clear_pairs(at, pairs[pairs[:, 0] != pairs[:, 1]]).T)
        nooks = [
            group for group in set(groups[: len(self.ends.points)]) if (groups == group).sum() < _IN_A_NOOK
        ]
        ways_out = (np.argwhere((groups == nook)[:, None] & (groups != nook)) for nook in nooks)
        return not all(len(self.free.clear_pairs(at, pairs)) for pairs in ways_out)

    def walks(self, corners: Sequence[XY], hugged: Mapping[XY, Sequence[float]] | None = None) -> Walks:
        """`hugged` gives the directions of the wall into each corner and out of it."""
        walks, ends = Walks(self._ports, list(self._doorsteps)), self.ends.points
        is_tiled = len(ends) + len(corners) > MOST_WAYPOINTS
        detour_m = _LONGEST_DETOUR_IN_TILE_M if is_tiled else _LONGEST_DETOUR_M
        for targets, turns in self._tiles(corners) if is_tiled else [(ends, corners)]:
            points = [*targets, *turns]
            at, is_rough = np.array(points).reshape(-1, 2), len(points) > MOST_WAYPOINTS
            walks.is_rough |= is_rough
            pairs = _nearest_pairs(at) if is_rough else np.column_stack(np.triu_indices(len(at), 1))
            if hugged:
                pairs = _grazing(pairs, at, np.array([hugged.get(point, (0, 0, 0, 0)) for point in points]))
            pairs = self.free.clear_pairs(at, pairs)
            if turns and not is_rough:
                pairs = _on_shortest_walks(pairs, at, len(targets))
            for one, other in _spanner(pairs, _lengths(pairs, at), detour_m):
                a, b = points[one], points[other]
                walks.edges.append((self._nodes.get(a, a), self._nodes.get(b, b)))
        if is_tiled:
            _drop_idle_gates(walks)
        return walks

    def _tiles(self, corners: Sequence[XY]) -> Iterator[tuple[list[XY], Sequence[XY]]]:
        """In each, the points that walks are between, and the corners that they may turn at."""
        ends = len(self.ends.points)
        points = [*self.ends.points, *corners]
        for members, gates in tiles_of(points, self.free.inner):
            targets = dict.fromkeys([*(points[n] for n in members if n < ends), *gates])
            if len(targets) > 1:
                yield list(targets), [points[n] for n in members if points[n] not in targets]


def _lengths(pairs: np.ndarray, at: np.ndarray) -> np.ndarray:
    return np.linalg.norm(at[pairs[:, 0]] - at[pairs[:, 1]], axis=1)


def _grazing(pairs: np.ndarray, at: np.ndarray, walls: np.ndarray) -> np.ndarray:
    """A walk that hugs a corner has both of its walls on the same hand. Other lines lead round nothing."""
    for side in (0, 1):
        own, other = pairs[:, side], pairs[:, 1 - side]
        (x, y), (in_x, in_y, out_x, out_y) = (axis[other] - axis[own] for axis in at.T), walls[own].T
        pairs = pairs[(x * in_y - y * in_x) * (x * out_y - y * out_x) <= SLACK_M]
    return pairs


def _on_shortest_walks(pairs: np.ndarray, at: np.ndarray, ends: int) -> np.ndarray:
    """Without the corners that no shortest walk between two of the first `ends` points turns at."""
    before = _predecessors(pairs, _lengths(pairs, at), len(at), ends)
    used = np.zeros(len(at), dtype=bool)
    sources, reached = np.divmod(np.arange(ends * ends), ends)
    while len(reached):
        used[reached] = True
        reached = before[sources, reached]
        sources, reached = sources[reached >= ends], reached[reached >= ends]
    return pairs[used[pairs].all(axis=1)]


def _nearest_pairs(at: np.ndarray) -> np.ndarray:
    """Each once, with the lower index first, in order."""
    count = len(at)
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
        sooner = np.flatnonzero(through < best)
        best.flat[sooner] = waiting.flat[sooner] = through.flat[sooner]
        before.flat[sooner] = nearest[sooner // count]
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
