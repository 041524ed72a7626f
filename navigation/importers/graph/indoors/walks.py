"""The straight walks across one cell, as a graph."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from navigation.importers.features import XY
from navigation.importers.geometry.components import Groups

Node = str | XY
"""A port's id or a waypoint's position."""


@dataclass(slots=True)
class Walks:
    ports: Mapping[str, XY]
    edges: list[tuple[Node, Node]] = field(default_factory=list)
    is_rough: bool = False
    """Not all lines of sight were tried, so a walk may go a long way round."""

    def at(self, node: Node) -> XY:
        return self.ports[node] if isinstance(node, str) else node

    def pieces(self) -> list[list[Node]]:
        return Groups(self.edges, self.ports).listed()

    def shortest(self, start: Node, end: Node, longest: float = math.inf) -> list[Node]:
        """Empty if there is no walk of up to that many metres."""
        around = defaultdict(list)
        for one, other in self.edges:
            around[one].append(other)
            around[other].append(one)
        order, reached = count(), set()
        waiting = [(0.0, next(order), [start])]
        while waiting and waiting[0][0] <= longest:
            metres, _, course = heapq.heappop(waiting)
            if (last := course[-1]) == end:
                return course
            for node in () if last in reached else around[last]:
                further = metres + math.dist(self.at(last), self.at(node))
                heapq.heappush(waiting, (further, next(order), [*course, node]))
            reached.add(last)
        return []
