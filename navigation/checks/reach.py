"""Which POIs can be walked to from which, closures and opening hours aside."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

import numpy as np
import scipy

from navigation.routing.graph import ELEVATOR, Node, Way

# Each POI is three vertices, so that one can be an end without being a way through, and a lift can pass a
# floor without stopping.
_ARRIVING, _LEAVING, _IN_LIFT = range(3)
_VERTICES_PER_POI = 3


class Walks:
    """The directed graph of the given ways. `barred` POIs can be passed in a lift and no other way."""

    def __init__(self, nodes: Iterable[Node], ways: Iterable[Way], barred: Collection[int] = ()) -> None:
        self._nodes = list(nodes)
        self._first = {node.pk: index * _VERTICES_PER_POI for index, node in enumerate(self._nodes)}
        self._size = len(self._nodes) * _VERTICES_PER_POI
        self._edges = np.fromiter(self._edge_ends(ways, barred), dtype=np.int32).reshape(-1, 2)

    def _edge_ends(self, ways: Iterable[Way], barred: Collection[int]) -> Iterator[int]:
        first = self._first
        for node in self._nodes:
            if node.passable:
                yield from (first[node.pk] + _ARRIVING, first[node.pk] + _LEAVING)
        for way in ways:
            if way.kind == ELEVATOR:
                leaving = arriving = _IN_LIFT
                for hall in (first[pk] for pk in (way.start, way.end) if pk not in barred):
                    yield from (hall + _LEAVING, hall + _IN_LIFT, hall + _IN_LIFT, hall + _ARRIVING)
            elif way.start in barred or way.end in barred:
                continue
            else:
                leaving, arriving = _LEAVING, _ARRIVING
            yield from (first[way.start] + leaving, first[way.end] + arriving)
            if not way.one_way:
                yield from (first[way.end] + leaving, first[way.start] + arriving)

    def reached_from(self, starts: Collection[int]) -> set[int]:
        """Takes and gives primary keys of POIs, as the other methods do."""
        return self._search(self._edges, starts, _LEAVING, _ARRIVING)

    def leading_to(self, goals: Collection[int]) -> set[int]:
        return self._search(self._edges[:, ::-1], goals, _ARRIVING, _LEAVING)

    def islands(self, connection: Literal["strong", "weak"]) -> dict[int, int]:
        """A number for each POI, the same for those joined in both directions, or (weak) in any."""
        firsts = np.fromiter(self._first.values(), dtype=np.int32)
        through = np.column_stack([firsts + _ARRIVING, firsts + _LEAVING])
        matrix = self._matrix(np.concatenate([self._edges, through]))
        _, labels = scipy.sparse.csgraph.connected_components(matrix, connection=connection)
        return {pk: int(labels[first]) for pk, first in self._first.items()}

    def _search(self, edges: np.ndarray, roots: Collection[int], begin: int, end: int) -> set[int]:
        from_source = np.array([(self._size, self._first[pk] + begin) for pk in roots], dtype=np.int32)
        matrix = self._matrix(np.concatenate([edges, from_source.reshape(-1, 2)]))
        found = scipy.sparse.csgraph.breadth_first_order(matrix, self._size, return_predecessors=False)[1:]
        indices = found[found % _VERTICES_PER_POI == end] // _VERTICES_PER_POI
        return {*roots, *(self._nodes[index].pk for index in indices.tolist())}

    def _matrix(self, edges: np.ndarray) -> "scipy.sparse.csr_array":
        size = self._size + 1  # the last vertex is the source of a search
        return scipy.sparse.csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), shape=(size, size))
