"""A directed graph of numbered vertices, and its trees of fastest ways."""

import itertools
from array import array
from typing import cast

import numpy as np
import scipy  # loads a subpackage at its first use, which most commands never come to
from numpy.typing import NDArray

from navigation.routing.cache import BoundedCache
from navigation.routing.graph import Pace

TREE_CACHE_BYTES = 32 * 2**20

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

    __slots__ = ("_parents", "_seconds", "_size", "parents", "seconds")

    def __init__(self, seconds: Floats, parents: Ints) -> None:
        self.seconds, self.parents = seconds, parents
        # For a few cells, a flat view is much quicker to read than NumPy's indexing.
        self._seconds, self._parents, self._size = (
            seconds.ravel().data,
            parents.ravel().data,
            parents.shape[1],
        )

    def seconds_at(self, vertex: int) -> list[float]:
        """One for each root."""
        return cast(list[float], self._seconds[vertex :: self._size].tolist())

    def to_root(self, row: int, vertex: int) -> list[int]:
        parents = self._parents[row * self._size :]
        vertices = []
        while vertex >= 0:
            vertices.append(vertex)
            vertex = parents[vertex]
        return vertices


# One budget for the process, however many roles, closures and versions of the map there are.
_trees: BoundedCache[Trees] = BoundedCache(TREE_CACHE_BYTES, lambda t: t.seconds.nbytes + t.parents.nbytes)
_serials = itertools.count()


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
        self._starts, self._heads = self._matrix.indptr.data, array("i", heads[order].tobytes())
        self._labels = edges[order, LABEL].astype(np.int32).data
        self._serial = next(_serials)

    def labels(self, vertices: list[int]) -> list[int]:
        """The label of each edge along the vertices."""
        starts, find, labels = self._starts, self._heads.index, self._labels
        return [labels[find(head, starts[tail])] for tail, head in itertools.pairwise(vertices)]

    def trees_from(self, roots: tuple[int, ...]) -> Trees:
        return _trees.get((self._serial, "from", roots), lambda: _search(self._matrix, roots))

    def trees_to(self, roots: tuple[int, ...]) -> Trees:
        return _trees.get((self._serial, "to", roots), lambda: _search(self._matrix.T.tocsr(), roots))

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
        tree = _search(joined, (size,), limit)
        tree.parents[0, [root for root in roots if tree.parents[0, root] == size]] = -1
        return tree


def _search(matrix: "scipy.sparse.csr_array", roots: tuple[int, ...], limit: float = np.inf) -> Trees:
    return Trees(*scipy.sparse.csgraph.dijkstra(matrix, indices=roots, return_predecessors=True, limit=limit))
