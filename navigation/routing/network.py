"""A directed graph of numbered vertices, and its trees of fastest ways."""

import hashlib
import math
from collections.abc import Sequence
from typing import cast

import numpy as np
import scipy  # loads a subpackage at its first use, which most commands never come to
from numpy.typing import ArrayLike, NDArray

from navigation.routing.cache import BoundedCache
from navigation.routing.graph import Node, Pace, Trail, Way

TREE_CACHE_BYTES = 32 * 2**20
# Up to this size, the ways between all vertices take at most 16 MB.
MOST_VERTICES_FOR_ALL_WAYS = 2048
_ROOTS_AT_ONCE = 64

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]

# An edge is a row of these columns. One plain array for each part makes joining thousands of parts cheap.
TAIL, HEAD, LABEL, UNIT, AMOUNT = range(5)
# An edge's label is the index of its way, or one of these.
BOARD, ALIGHT, THROUGH = -1, -2, -3


def edge_array(rows: list[tuple[int, int, int, int, float]]) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, 5)


class Trees:
    """A row for each root, a column for each vertex."""

    __slots__ = ("_links", "_seconds", "_size", "links", "seconds")

    def __init__(self, seconds: Floats, links: NDArray[np.signedinteger]) -> None:
        """`links` have each vertex's parent, or -1, and the label of the edge between them."""
        self.seconds, self.links, self._size = seconds, links, links.shape[1]
        # For a few cells, a flat view is much quicker to read than NumPy's indexing.
        self._seconds, self._links = seconds.ravel().data, links.ravel().data

    def seconds_at(self, vertex: int) -> list[float]:
        """One for each root."""
        return cast(list[float], self._seconds[vertex :: self._size].tolist())

    def follow(
        self, row: int, vertex: int, nodes: Sequence[Node], ways: Sequence[Way], trail: Trail
    ) -> tuple[int, int]:
        """Adds the way from the vertex towards the root. `nodes` are by vertex, and `ways` by label.

        Gives the vertex at which it stopped and its parent: the root and -1, or two doors of one building.
        """
        first, passed, taken = 2 * row * self._size, trail.nodes, trail.ways
        parents, labels = self._links[first::2], self._links[first + 1 :: 2]
        while (parent := parents[vertex]) >= 0:
            if (label := labels[vertex]) >= 0:
                passed.append(nodes[parent])
                taken.append(ways[label])
            elif label == THROUGH:
                break
            else:
                trail.lift_doors.append(len(taken))
            vertex = parent
        return vertex, parent


# One budget for the process, however many roles, closures and versions of the map there are.
_trees: BoundedCache[Trees] = BoundedCache(TREE_CACHE_BYTES, lambda t: t.seconds.nbytes + t.links.nbytes)


class Network:
    def __init__(self, size: int, edges: Floats, pace: Pace) -> None:
        tails, heads = edges[:, TAIL].astype(np.int64), edges[:, HEAD].astype(np.int32)
        seconds = edges[:, AMOUNT] * np.array(pace, dtype=np.float64)[edges[:, UNIT].astype(np.intp)]
        pairs = tails * size + heads
        order = np.lexsort((seconds, pairs))
        # Of two ways between the same vertices, such as steps beside a ramp, only the faster matters.
        order = order[np.diff(pairs[order], prepend=-1) != 0]
        starts = np.searchsorted(tails[order], np.arange(size + 1)).astype(np.int32)
        self.size = size
        self._matrix = scipy.sparse.csr_array((seconds[order], heads[order], starts), shape=(size, size))
        self._tails, self._heads = tails[order].astype(np.int32), self._matrix.indices
        is_small = max(size, edges[:, LABEL].max(initial=0)) <= np.iinfo(np.int16).max
        self._labels = edges[order, LABEL].astype(np.int16 if is_small else np.int32)
        # By content, so that the roles and versions of the map that leave the same graph share its trees.
        content = np.concatenate([[size], starts, self._heads, self._labels, seconds[order]])
        self._key = hashlib.sha256(content.data).digest()

    def trees_from(self, roots: tuple[int, ...]) -> Trees:
        key = self._key, "from", roots
        return _trees.find(key) or _trees.put(key, self._search(self._matrix, roots))

    def trees_to(self, roots: tuple[int, ...]) -> Trees:
        key = self._key, "to", roots
        return _trees.find(key) or _trees.put(key, self._search(self._matrix.T.tocsr(), roots, inward=True))

    def all_ways(self) -> Trees | None:
        """A tree from every vertex, without its seconds, if `warm` made them and they are still kept."""
        return _trees.find(self._key)

    def warm(self) -> None:
        if 0 < self.size <= MOST_VERTICES_FOR_ALL_WAYS and not self.all_ways():
            batches = np.array_split(np.arange(self.size), math.ceil(self.size / _ROOTS_AT_ONCE))
            links = [self._search(self._matrix, roots).links for roots in batches]
            _trees.put(self._key, Trees(np.empty(0), np.concatenate(links)))

    def tree_within(self, roots: tuple[int, ...], head_starts: list[float], limit: float) -> Trees:
        """One tree from all the roots, each reached after its head start, that stops at `limit` seconds."""
        matrix, size = self._matrix, self.size
        joined = scipy.sparse.csr_array(
            (
                np.append(matrix.data, head_starts),
                np.append(matrix.indices, np.array(roots, dtype=np.int32)),
                np.append(matrix.indptr, np.int32(matrix.nnz + len(roots))),
            ),
            shape=(size + 1, size + 1),
        )
        return self._search(joined, (size,), limit=limit)

    def _search(
        self,
        matrix: "scipy.sparse.csr_array",
        roots: ArrayLike,
        *,
        inward: bool = False,
        limit: float = np.inf,
    ) -> Trees:
        seconds, parents = scipy.sparse.csgraph.dijkstra(
            matrix, indices=roots, return_predecessors=True, limit=limit
        )
        children, their_parents = (self._tails, self._heads) if inward else (self._heads, self._tails)
        links = np.full((*parents.shape, 2), -1, dtype=self._labels.dtype)
        for row, its_parents in zip(links, parents, strict=True):
            edges = (its_parents.take(children) == their_parents).nonzero()[0]
            reached = children[edges]
            row[:, 0][reached], row[:, 1][reached] = their_parents[edges], self._labels[edges]
        return Trees(seconds, links)
