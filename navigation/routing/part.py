"""One building, or the outdoors, compiled into vertices and edges.

Every POI is a vertex. One that may not be passed through has a second vertex that its ways leave from.
A lift's car is a vertex on each floor, so that boarding costs the wait and riding past a hall needs no hall.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from navigation.routing.cache import BoundedCache
from navigation.routing.graph import CLIMBING, ELEVATOR, PER_METRE, PER_WAIT, Node, Way, effort
from navigation.routing.network import (
    ALIGHT,
    BOARD,
    HEAD,
    LABEL,
    TAIL,
    THROUGH,
    Floats,
    Network,
    edge_array,
)
from navigation.routing.rules import Closed, Rules

TABLES_KEPT = 12

Guard = tuple[str, bool, str]
"""A way's audience, whether it is step-free, and its hours."""
_UNGUARDED = ("", True, "")


class Port(NamedTuple):
    """This part's end of a way that leads to another part."""

    way: Way
    node: Node
    leave: int
    arrive: int


class Barred(NamedTuple):
    """What some rules take out of one part. Rules that take out the same share their tables."""

    ways: tuple[Guard, ...]
    nodes: tuple[frozenset[str], ...]
    closed: frozenset[Closed]


class Tables:
    """A building under some rules: its network, and the fastest ways from door to door as edges."""

    def __init__(self, network: Network, doors: tuple[int, ...], metre: float) -> None:
        self.network = network
        between = network.trees_from(doors).seconds[:, doors] if len(doors) > 1 else np.zeros((0, 0))
        self.through = edge_array(
            [
                (tail, head, THROUGH, PER_METRE, between[tail, head] / metre)
                for tail, head in np.argwhere(np.isfinite(between))
                if tail != head
            ]
        )


class Part:
    def __init__(self, key: int, nodes: Iterable[Node], ways: Sequence[Way]) -> None:
        """`ways` are all those with an end among the nodes."""
        self.key = key
        self.vertices = list(nodes)
        self.ways = ways
        self.index = {node.poi_id: vertex for vertex, node in enumerate(self.vertices)}
        self.ports: list[Port] = []
        self._walkways = [0] * len(self.vertices)
        self._landings: set[int] = set()
        self._exits: dict[int, int] = {}
        self._guarded_nodes: dict[frozenset[str], list[int]] = {}
        self._guarded_ways: dict[Guard, list[int]] = {}
        for vertex, node in enumerate(tuple(self.vertices)):
            if not node.passable:
                self._exits[vertex] = self._add_vertex(node)
            if node.audiences:
                self._guarded_nodes.setdefault(node.audiences, []).append(vertex)
        self.edges = self._compile()
        self.doors = tuple(sorted({vertex for port in self.ports for vertex in (port.leave, port.arrive)}))
        self.hours = {way.hours for way in ways if way.hours}

    def node(self, poi_id: str) -> Node:
        return self.vertices[self.index[poi_id]]

    def leave(self, vertex: int) -> int:
        return self._exits.get(vertex, vertex)

    def has_path(self, poi_id: str) -> bool:
        vertex = self.index[poi_id]
        return self._walkways[vertex] > 0 or vertex in self._landings

    def is_dead_end(self, poi_id: str) -> bool:
        """Whether the POI has just one way out, lifts and flights aside."""
        return self._walkways[self.index[poi_id]] == 1

    def neighbours(self, poi_id: str) -> list[tuple[Way, Node]]:
        """The ways between the POI and others of this part, whichever way they run. No lift is among them."""
        starts, labels, others = self._adjacency
        vertex, ways, vertices = self.index[poi_id], self.ways, self.vertices
        return [(ways[labels[at]], vertices[others[at]]) for at in range(starts[vertex], starts[vertex + 1])]

    def warm(self) -> None:
        _ = self._adjacency

    @cached_property
    def _adjacency(self) -> tuple[memoryview, memoryview, memoryview]:
        """Where each POI's ways begin in the other two, their labels, and their other ends."""
        own = np.arange(len(self.vertices), dtype=np.int32)
        own[list(self._exits.values())] = list(self._exits)
        edges = self.edges[self.edges[:, LABEL] >= 0, : LABEL + 1].astype(np.int32)
        edges = edges[np.unique(edges[:, LABEL], return_index=True)[1]]
        ends, others = own[edges[:, [TAIL, HEAD]]].ravel(), own[edges[:, [HEAD, TAIL]]].ravel()
        order = np.argsort(ends, kind="stable")
        starts = np.searchsorted(ends[order], np.arange(len(self.index) + 1)).astype(np.int32)
        return starts.data, edges[order // 2, LABEL].data, others[order].data

    def joins(self) -> Floats:
        """Every pair of vertices that the map joins, whichever way and for whomever."""
        pairs = self.edges[:, :LABEL]
        return np.vstack([pairs, list(self._exits.items())]) if self._exits else pairs

    def open_edges(self, rules: Rules, closed: frozenset[Closed]) -> Floats:
        return self._without(self._barred(rules, closed))

    def tables(self, rules: Rules, closed: frozenset[Closed]) -> Tables:
        barred, pace = self._barred(rules, closed), rules.pace
        return self._tables.get(
            (barred, pace),
            lambda: Tables(Network(len(self.vertices), self._without(barred), pace), self.doors, pace.metre),
        )

    @cached_property
    def _tables(self) -> BoundedCache[Tables]:
        return BoundedCache(TABLES_KEPT)

    def _barred(self, rules: Rules, closed: frozenset[Closed]) -> Barred:
        return Barred(
            tuple(guard for guard in self._guarded_ways if not rules.admits(*guard)),
            tuple(needed for needed in self._guarded_nodes if not rules.sees(needed)),
            closed,
        )

    def _without(self, barred: Barred) -> Floats:
        if not any(barred):
            return self.edges
        shut = [vertex for needed in barred.nodes for vertex in self._guarded_nodes[needed]]
        shut += [self.index[poi_id] for other, poi_id in barred.closed if not other]
        shut += [self.leave(vertex) for vertex in shut]
        labels = [label for guard in barred.ways for label in self._guarded_ways[guard]]
        if pairs := {frozenset(self.node(end).pk for end in ends) for ends in barred.closed if ends[0]}:
            ends = frozenset().union(*pairs)
            labels += [
                label
                for label, way in enumerate(self.ways)
                if way.start in ends and frozenset((way.start, way.end)) in pairs
            ]
        edges = self.edges[:, : LABEL + 1].astype(np.intp)
        gone = (
            np.isin(edges[:, TAIL], shut) | np.isin(edges[:, HEAD], shut) | np.isin(edges[:, LABEL], labels)
        )
        return self.edges[~gone]

    def _add_vertex(self, node: Node) -> int:
        self.vertices.append(node)
        return len(self.vertices) - 1

    def _compile(self) -> Floats:
        vertices = self.vertices
        by_pk = {vertices[vertex].pk: vertex for vertex in self.index.values()}
        rows: list[tuple[int, int, int, int, float]] = []
        cars = self._add_cars(by_pk, rows)
        for label, way in enumerate(self.ways):
            ends = []
            for pk in (way.start, way.end):
                if (vertex := by_pk.get(pk)) is None:
                    continue
                if way.kind == ELEVATOR:
                    ends.append((cars[vertex, way.name],) * 2)
                else:
                    ends.append((self._exits.get(vertex, vertex), vertex))
                if way.kind in CLIMBING:
                    self._landings.add(vertex)
                else:
                    self._walkways[vertex] += 1
            if len(ends) == 2:
                # The overlay guards the ways to other parts, so a door's hours need no tables of their own.
                if (guard := (way.audience, way.step_free, way.hours)) != _UNGUARDED:
                    self._guarded_ways.setdefault(guard, []).append(label)
                (leave_a, arrive_a), (leave_b, arrive_b) = ends
                unit, amount = effort(way, vertices[arrive_a], vertices[arrive_b])
                rows.append((leave_a, arrive_b, label, unit, amount))
                if not way.one_way:
                    rows.append((leave_b, arrive_a, label, unit, amount))
            elif ends:
                self.ports.append(Port(way, vertices[ends[0][0]], *ends[0]))
        return edge_array(rows)

    def _add_cars(
        self, by_pk: dict[int, int], rows: list[tuple[int, int, int, int, float]]
    ) -> dict[tuple[int, str], int]:
        """A lift is known by its name. A path without one belongs to the hall's only named lift, if any."""
        lifts: dict[int, set[str]] = defaultdict(set)
        for way in self.ways:
            if way.kind == ELEVATOR:
                for pk in by_pk.keys() & (way.start, way.end):
                    lifts[by_pk[pk]].add(way.name)
        cars = {}
        for hall, names in lifts.items():
            named = names - {""}
            for name in sorted(named if len(named) == 1 else names):
                car = cars[hall, name] = self._add_vertex(self.vertices[hall])
                rows += [(self.leave(hall), car, BOARD, PER_WAIT, 1), (car, hall, ALIGHT, PER_WAIT, 0)]
            cars.setdefault((hall, ""), car)
        return cars
