"""The search's upper level: one graph of the outdoors, small buildings, and the doors of large ones."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from navigation.routing.cache import BoundedCache
from navigation.routing.graph import Node, Way, effort
from navigation.routing.network import HEAD, LABEL, TAIL, Floats, Ints, Network, edge_array
from navigation.routing.part import Part, Port, Tables
from navigation.routing.rules import Closed, Rules
from spaces.places import OUTSIDE

# Below this a building's tables cost more to make than its vertices cost to search.
FEWEST_VERTICES_FOR_TABLES = 48
MOST_TABLE_CELLS = 500_000
VIEWS_KEPT = 16


class Crossing(NamedTuple):
    """A way between two parts, seen from its start and from its end."""

    start: Port
    end: Port


class View(NamedTuple):
    """The campus as some rules leave it."""

    network: Network
    tables: Mapping[int, Tables]


def has_tables(part: Part) -> bool:
    size, doors = len(part.vertices), len(part.doors)
    return (
        part.key != OUTSIDE
        and size >= FEWEST_VERTICES_FOR_TABLES
        and doors * size <= MOST_TABLE_CELLS
        and doors * doors <= 2 * len(part.edges)
    )


class Overlay:
    def __init__(self, parts: Iterable[Part]) -> None:
        self.parts = {part.key: part for part in parts}
        self.part_of: dict[str, Part] = {}
        self.vertices: list[Node] = []
        self.ways: list[Way] = []
        self.first_vertex: dict[int, int] = {}
        self.doors: dict[int, tuple[int, ...]] = {}
        """For each part with tables, the vertices here that stand for its doors."""
        self._first_way: dict[int, int] = {}
        for key, part in self.parts.items():
            self.part_of.update(dict.fromkeys(part.index, part))
            first = self.first_vertex[key] = len(self.vertices)
            self._first_way[key] = len(self.ways)
            if has_tables(part):
                self.doors[key] = tuple(range(first, first + len(part.doors)))
                self.vertices += [part.vertices[door] for door in part.doors]
            else:
                self.vertices += part.vertices
                self.ways += part.ways
        self.crossings = _crossings(self.parts.values())
        self._first_crossing = len(self.ways)
        self.ways += [crossing.start.way for crossing in self.crossings.values()]
        self._views: BoundedCache[View] = BoundedCache(VIEWS_KEPT)

    def node(self, poi_id: str) -> Node | None:
        part = self.part_of.get(poi_id)
        return part.vertices[part.index[poi_id]] if part else None

    def beyond(self, port: Port) -> Node | None:
        """The POI at the other end of a port's way."""
        start, end = self.crossings.get(port.way.pk, (None, None))
        other = end if port is start else start
        return other.node if other else None

    def leads_to(self, port: Port) -> int | None:
        """The part at the other end of a port's way."""
        return other.storey.part if (other := self.beyond(port)) else None

    def view(self, rules: Rules) -> View:
        return self._views.find(rules) or self._views.get(rules, lambda: self._make_view(rules))

    def joined(self, a: Part, b: Part) -> bool:
        """Whether any mapped way joins the two parts, whichever way it runs and whoever may use it."""
        islands, first = self._islands
        mine, theirs = (islands[[first[part.key] + door for door in part.doors]] for part in (a, b))
        return not set(mine.tolist()).isdisjoint(theirs.tolist())

    def _make_view(self, rules: Rules) -> View:
        closed = self._closed_by_part(rules.closed)
        tables, blocks = {}, []
        for key, part in self.parts.items():
            closed_here = frozenset(closed.get(key, ()))
            if key in self.doors:
                tables[key] = part.tables(rules, closed_here)
                blocks.append(tables[key].through)
            else:
                blocks.append(part.open_edges(rules, closed_here))
        sizes = [len(block) for block in blocks]
        edges = np.concatenate([*blocks, self._crossing_edges(rules)])
        inner = edges[: sum(sizes)]
        inner[:, :LABEL] += _spread(self.first_vertex, sizes)[:, None]
        inner[:, LABEL] += _spread(self._first_way, sizes) * (inner[:, LABEL] >= 0)
        return View(Network(len(self.vertices), edges, rules.pace), tables)

    def _closed_by_part(self, closed: frozenset[Closed]) -> dict[int, list[Closed]]:
        by_part = defaultdict(list)
        for other, poi_id in closed:
            part = self.part_of.get(poi_id)
            if part and (not other or other in part.index):
                by_part[part.key].append((other, poi_id))
        return by_part

    def _crossing_edges(self, rules: Rules) -> Floats:
        rows = []
        for label, (start, end) in enumerate(self.crossings.values(), self._first_crossing):
            way, a, b = start.way, start.node, end.node
            if rules.may_take(way, a, b):
                cost = effort(way, a, b)
                rows.append((self._vertex(a, start.leave), self._vertex(b, end.arrive), label, *cost))
                if not way.one_way:
                    rows.append((self._vertex(b, end.leave), self._vertex(a, start.arrive), label, *cost))
        return edge_array(rows)

    def _vertex(self, node: Node, door: int) -> int:
        key = node.storey.part
        return self.first_vertex[key] + (self.parts[key].doors.index(door) if key in self.doors else door)

    @cached_property
    def _islands(self) -> tuple[Ints, dict[int, int]]:
        """The connected component of every vertex of every part, and where each part's begin."""
        first, size = {}, 0
        for key, part in self.parts.items():
            first[key] = size
            size += len(part.vertices)
        blocks = [part.joins() for part in self.parts.values()]
        inner = np.concatenate(blocks) + _spread(first, [len(block) for block in blocks])[:, None]
        between = [
            [first[port.node.storey.part] + port.arrive for port in ends] for ends in self.crossings.values()
        ]
        pairs = np.concatenate([inner, np.reshape(between, (-1, 2))]).astype(np.int32)
        matrix = scipy.sparse.coo_array(
            (np.ones(len(pairs)), (pairs[:, TAIL], pairs[:, HEAD])), shape=(size, size)
        )
        return scipy.sparse.csgraph.connected_components(matrix, directed=False)[1], first


def _spread(by_part: Mapping[int, int], sizes: list[int]) -> Ints:
    return np.repeat(np.array(list(by_part.values()), dtype=np.int32), np.array(sizes, dtype=np.intp))


def _crossings(parts: Iterable[Part]) -> dict[int, Crossing]:
    """A way that only one of its parts knows was written while they were read; both are read again."""
    starts: dict[int, Port] = {}
    ends: dict[int, Port] = {}
    for part in parts:
        for port in part.ports:
            (starts if port.node.pk == port.way.start else ends)[port.way.pk] = port
    return {pk: Crossing(start, ends[pk]) for pk, start in starts.items() if pk in ends}
