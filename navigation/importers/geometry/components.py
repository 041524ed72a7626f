"""Connected components. Loading SciPy or networkx for them would take as long as reading a small drawing."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Node = TypeVar("Node", bound=Hashable)


class Groups(Generic[Node]):
    """What links join, directly or through others. Groups and their members come in a repeatable order."""

    def __init__(self, links: Iterable[Iterable[Node]] = (), nodes: Iterable[Node] = ()) -> None:
        self._of = {node: [node] for node in nodes}
        for link in links:
            self.join(*link)

    def join(self, first: Node, *others: Node) -> None:
        group = self._of.setdefault(first, [first])
        for node in others:
            if (other := self._of.setdefault(node, [node])) is not group:
                if len(other) > len(group):
                    group, other = other, group
                group += other
                self._of.update(dict.fromkeys(other, group))

    def __getitem__(self, node: Node) -> Node:
        """The member that stands for its group, until the next join."""
        return self._of[node][0] if node in self._of else node

    def listed(self) -> list[list[Node]]:
        return list({id(group): group for group in self._of.values()}.values())


def lowest_linked(count: int, links: NDArray[np.int_]) -> NDArray[np.int_]:
    """For each index, the lowest that it is joined to. `links` has a column for each pair."""
    lowest = np.arange(count)
    while (lowest[links[0]] != lowest[links[1]]).any():
        roots = lowest[links]
        np.minimum.at(lowest, roots.max(axis=0), roots.min(axis=0))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return lowest
