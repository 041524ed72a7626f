"""Fastest ways from one POI: out of its building, across the overlay, and in at the other end."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from operator import add

import numpy as np

from navigation.routing.graph import Trail
from navigation.routing.network import Floats, Network, Trees
from navigation.routing.overlay import Overlay
from navigation.routing.part import Part
from navigation.routing.rules import Rules

# Past this many cells, trees over the whole overlay are too slow to make and too large to keep.
MOST_CELLS_FOR_WHOLE_TREES = 200_000
MOST_VERTICES_FOR_WHOLE_TREES = 30_000
# A large overlay is searched this many times as far as the straight line, plus the slack, until found.
DETOURS = (1.5, 4, math.inf)
SLACK_SECONDS = 180
# Up to this many pairs of doors, a loop finds the quickest sooner than NumPy does.
MOST_DOOR_PAIRS_FOR_A_LOOP = 100

_Across = tuple[Trees, list[float]]
"""Trees over the overlay, with the time from the start to each one's root."""


class Search:
    """The start must be a POI that the rules let one stand at, and it is never one of the goals."""

    def __init__(self, overlay: Overlay, rules: Rules, start: str) -> None:
        self._overlay = overlay
        self._rules = rules
        self._view = overlay.view(rules)
        self._part = part = overlay.part_of[start]
        self._vertex = part.leave(part.index[start])
        self._roots: tuple[int, ...] = overlay.doors.get(part.key, ())
        self._to_roots = [0.0]
        if part.key not in overlay.doors:
            self._roots = (overlay.first_vertex[part.key] + self._vertex,)
        elif part.doors:
            self._to_doors = self._inside(part).trees_to(part.doors)
            self._to_roots = self._to_doors.seconds_at(self._vertex)
        size = self._view.network.size
        self._keeps_whole_trees = (
            size <= MOST_VERTICES_FOR_WHOLE_TREES and size * len(self._roots) <= MOST_CELLS_FOR_WHOLE_TREES
        )

    def seconds(self, goals: Sequence[str]) -> dict[str, float]:
        """The time to each goal that can be reached."""
        by_part: dict[Part, list[str]] = defaultdict(list)
        for goal in goals:
            by_part[self._overlay.part_of[goal]].append(goal)
        found: dict[str, float] = {}
        for limit in self._limits(goals):
            across = self._across(limit)
            for part, ids in by_part.items():
                times = self._times(part, [part.index[goal] for goal in ids], across)
                found.update(
                    (goal, time) for goal, time in zip(ids, times.tolist(), strict=True) if time < limit
                )
            if len(found) == len(goals):
                break
        return found

    def trail(self, goal: str) -> Trail | None:
        overlay, part = self._overlay, self._overlay.part_of[goal]
        vertex = part.index[goal]
        has_tables = self._part.key in overlay.doors or part.key in overlay.doors
        if not has_tables and (all_ways := self._view.network.all_ways()):
            trail = self._across_to(
                part, vertex, all_ways, self._roots[0], overlay.first_vertex[part.key] + vertex
            )
            return trail if trail.ways else None
        local = self._local(part)
        indoors = local.seconds[0, vertex] if local else math.inf
        for limit in self._limits([goal]):
            across = self._across(limit)
            time, row, door = self._arrival(part, vertex, across) if across else (math.inf, 0, 0)
            if local and indoors <= time and indoors < limit:
                back = Trail([part.vertices[vertex]], [], [])
                local.follow(0, vertex, part.vertices, part.ways, back)
                trail = Trail([self._part.vertices[self._vertex]], [], [])
                trail.add_reversed(back)
                return trail
            if across and time < limit:
                return self._across_to(part, vertex, across[0], row, door)
        return None

    def _inside(self, part: Part) -> Network:
        return self._view.tables[part.key].network

    def _local(self, part: Part) -> Trees | None:
        """The ways that stay in the start's building, if that is this part and has tables."""
        if part is self._part and part.key in self._overlay.doors:
            return self._inside(part).trees_from((self._vertex,))
        return None

    def _limits(self, goals: Sequence[str]) -> Iterable[float]:
        if self._keeps_whole_trees:
            return (math.inf,)
        here, part_of = self._part.vertices[self._vertex].point, self._overlay.part_of
        farthest = max((abs(part_of[goal].node(goal).point - here) for goal in goals), default=0)
        return (detour * (farthest * self._rules.pace.metre + SLACK_SECONDS) for detour in DETOURS)

    def _across(self, limit: float) -> _Across | None:
        if not self._roots:
            return None
        if self._keeps_whole_trees:
            return self._view.network.trees_from(self._roots), self._to_roots
        return self._view.network.tree_within(self._roots, self._to_roots, limit), [0.0]

    def _arrival(self, part: Part, vertex: int, across: _Across) -> tuple[float, int, int]:
        """The best time through the overlay, the tree that gives it, and the last vertex there."""
        trees, to_roots = across
        first = self._overlay.first_vertex[part.key]
        if part.key not in self._overlay.doors:
            time, row = min(zip(map(add, trees.seconds_at(first + vertex), to_roots), count()))
            return time, row, first + vertex
        if not part.doors:
            return math.inf, 0, 0
        from_doors = self._inside(part).trees_from(part.doors).seconds_at(vertex)
        if len(to_roots) * len(from_doors) <= MOST_DOOR_PAIRS_FOR_A_LOOP:
            return min(
                [
                    (between + to_roots[row] + from_door, row, door)
                    for door, from_door in enumerate(from_doors, first)
                    for row, between in enumerate(trees.seconds_at(door))
                ]
            )
        times = trees.seconds[:, first : first + len(part.doors)] + np.array(to_roots)[:, None] + from_doors
        row, door = divmod(int(times.argmin()), len(part.doors))
        return times[row, door], row, first + door

    def _times(self, part: Part, vertices: list[int], across: _Across | None) -> Floats:
        local = self._local(part)
        times = local.seconds[0, vertices] if local else np.full(len(vertices), math.inf)
        if not across:
            return times
        trees, to_roots = across[0], np.array(across[1])
        first = self._overlay.first_vertex[part.key]
        if part.key not in self._overlay.doors:
            return (trees.seconds[:, np.add(vertices, first)] + to_roots[:, None]).min(axis=0)
        if not part.doors:
            return times
        to_doors = (trees.seconds[:, first : first + len(part.doors)] + to_roots[:, None]).min(axis=0)
        from_doors = self._inside(part).trees_from(part.doors).seconds[:, vertices]
        return np.minimum(times, (from_doors + to_doors[:, None]).min(axis=0))

    def _across_to(self, part: Part, goal: int, trees: Trees, row: int, last: int) -> Trail:
        """`last` is where the way leaves the overlay. A tree from a root is followed back from its end."""
        overlay, home = self._overlay, self._part
        back = Trail([part.vertices[goal]], [], [])
        if part.key in overlay.doors:
            self._back_to_door(back, part, goal, last)
        last, way_in = trees.follow(row, last, overlay.vertices, overlay.ways, back)
        while way_in >= 0:
            crossed = overlay.parts[overlay.vertices[last].storey.part]
            self._back_to_door(back, crossed, crossed.doors[last - overlay.first_vertex[crossed.key]], way_in)
            last, way_in = trees.follow(row, way_in, overlay.vertices, overlay.ways, back)
        trail = Trail([home.vertices[self._vertex]], [], [])
        if home.key in overlay.doors:
            door = last - overlay.first_vertex[home.key]
            self._to_doors.follow(door, self._vertex, home.vertices, home.ways, trail)
        trail.add_reversed(back)
        return trail

    def _back_to_door(self, back: Trail, part: Part, vertex: int, door: int) -> None:
        row = door - self._overlay.first_vertex[part.key]
        self._inside(part).trees_from(part.doors).follow(row, vertex, part.vertices, part.ways, back)
