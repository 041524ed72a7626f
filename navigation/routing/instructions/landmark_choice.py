"""Picks what is worth naming on one walk: where each turn is, and what each stretch passes."""

from cmath import phase
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.routing.graph import Node, Way
from navigation.routing.instructions.landmarks import Landmark, Sighting
from navigation.routing.instructions.marks import named, room
from navigation.routing.instructions.scenery import Branch, Scenery
from navigation.routing.instructions.steps import Mark, MarkKind, Passing
from navigation.routing.instructions.stretches import (
    OUTDOOR_SCALE,
    PLAIN_TURN,
    SHARP_TURN,
    SLIGHTEST_TURN,
    Stretch,
)
from navigation.routing.rules import Rules

# Outdoors, a stretch this long gets a landmark, and one more for each further span.
LANDMARK_FROM_M, LANDMARK_EVERY_M = 40, 200
MOST_PASSED = 3
# What stands this near to a stretch's end is not passed on it.
_AT_END_M, _DOOR_AT_END_M = 8, 3
# Indoors, a door is named on a stretch this long: to show the direction, or that the end is near.
_FIRST_DOOR_FROM_M, _LAST_DOOR_FROM_M = 10, 50
_IN_HALL_M = 3
JUNCTIONS_KEPT = 8192


class Sights:
    """Gives only what the rules' role may see, and nothing twice."""

    def __init__(
        self,
        nodes: Sequence[Node],
        ways: Sequence[Way],
        walked: Sequence[float],
        scenery: Scenery,
        rules: Rules,
        *,
        outdoors: bool,
    ) -> None:
        self._nodes, self._ways, self._walked = nodes, ways, walked
        self._scenery, self._rules, self._sees = scenery, rules, rules.sees
        # A walk's own ends are no landmarks on it.
        start, end = nodes[0], nodes[-1]
        self._said = said = {start.name, end.name}
        for place in (start.place, end.place):
            if place:
                said.update((place.name, place.own_name, place.room_number))
        if outdoors:
            said.add(start.storey.building)
        self._goal = end.storey.building

    def turn_at(self, before: Stretch, *, outdoors: bool, is_last: bool) -> Mark | None:
        """Where the stretch ends. The goal is named straight after the last turn, so not at it too."""
        node = self._nodes[before.last]
        if is_last:
            self._said.add(self._goal)
        own = named(node, short=True) if node.name or node.place else None
        if own and own.name != self._ways[before.last].name and self._is_new(own):
            return own
        if not outdoors:
            rooms = sorted(self._scenery.rooms_at(node, self._rules), key=itemgetter(0))
            near = next(filter(self._is_new, (room(poi, place) for _, poi, place in rooms)), None)
            return near and Mark("corner", "", node.storey, near=near)
        kind, near = self._junction(before), self._first_new(self._scenery.landmarks.around(node))
        return Mark(kind, near=near) if near or kind != "corner" else None

    def passed_outdoors(self, stretch: Stretch) -> tuple[Passing, ...]:
        found = []
        if stretch.last - stretch.first > 1:
            found = (self._named_pois(stretch) + self._roads_crossed(stretch))[:MOST_PASSED]
        if stretch.metres >= LANDMARK_FROM_M and len(found) < MOST_PASSED:
            found += self._landmarks(stretch, MOST_PASSED - len(found))
        return _in_order(found) if found else ()

    def passed_indoors(self, stretch: Stretch, *, by_compass: bool) -> tuple[Passing, ...]:
        """Few can tell east from west in a corridor, so there the first door shows the direction."""
        found = self._named_pois(stretch)[:MOST_PASSED]
        if halls := self._scenery.halls(self._nodes[stretch.first]):
            found = [*self._halls_crossed(stretch, halls), *found][:MOST_PASSED]
        if found:
            return _in_order(found)
        if stretch.metres < (_FIRST_DOOR_FROM_M if by_compass else _LAST_DOOR_FROM_M) or not stretch.line:
            return ()
        nodes = self._nodes[stretch.first + 1 : stretch.last]
        return self._first_door(stretch, nodes if by_compass else nodes[::-1])

    def _is_new(self, mark: Mark) -> bool:
        if mark.name in self._said:
            return False
        self._said.add(mark.name)
        return True

    def _first_new(self, near: Sequence[Landmark]) -> Mark | None:
        for it in near:
            if self._sees(it.audiences) and self._is_new(it.mark):
                return it.mark
        return None

    def _junction(self, before: Stretch) -> MarkKind:
        at, branches_at, audiences = before.last, self._scenery.branches, self._rules.audiences
        if (ways := branches_at(self._nodes[at])) and (
            kind := _junction_kind(ways, before.arrives, audiences)
        ):
            return kind
        # A rounded corner ends a few steps after its junction.
        while (at := at - 1) > before.first:
            if self._walked[before.last] - self._walked[at] > OUTDOOR_SCALE.jog_m:
                break
            if _junction_kind(branches_at(self._nodes[at]), 0j, audiences):
                return "junction"
        return "corner"

    def _named_pois(self, stretch: Stretch) -> list[tuple[float, Passing]]:
        found, nodes = [], self._nodes
        for at in range(stretch.first + 1, stretch.last):
            node = nodes[at]
            if (node.name or node.place) and (mark := named(node, short=True)) and self._is_new(mark):
                is_inside = node.place is not None and not node.name and node.place.map_poi_id != node.poi_id
                found.append((self._walked[at], Passing("through" if is_inside else "past", mark)))
        return found

    def _roads_crossed(self, stretch: Stretch) -> list[tuple[float, Passing]]:
        found, nodes, ways, branches_at = [], self._nodes, self._ways, self._scenery.branches
        for at in range(stretch.first + 1, stretch.last):
            if len(branches := branches_at(nodes[at])) > 3:
                line, taken = nodes[at + 1].point - nodes[at - 1].point, (ways[at - 1].name, ways[at].name)
                for passing in _crossed(branches, line, taken, self._rules.audiences):
                    if self._is_new(passing.mark):
                        found.append((self._walked[at], passing))
        return found

    def _landmarks(self, stretch: Stretch, most: int) -> list[tuple[float, Passing]]:
        """The nearest to the way in each span of it."""
        first, last, walked = stretch.first, stretch.last, self._walked
        along = self._scenery.landmarks.along(self._nodes[first : last + 1])
        if not any(along):
            return []
        spans = min(most, 1 + int(stretch.metres // LANDMARK_EVERY_M))
        best: dict[int, tuple[Sighting, float]] = {}
        for step, sightings in enumerate(along, first):
            for it in sightings:
                at, name = walked[step] + it.along_m, it.passing.mark.name
                is_passed = walked[first] + _AT_END_M < at < walked[last] - _AT_END_M
                if (
                    is_passed
                    and name not in (self._goal, self._ways[step].name)
                    and name not in self._said
                    and self._sees(it.audiences)
                ):
                    span = int((at - walked[first]) / (walked[last] - walked[first]) * spans)
                    if span not in best or it.off_m < best[span][0].off_m:
                        best[span] = it, at
        return [(at, it.passing) for it, at in best.values() if self._is_new(it.passing.mark)]

    def _halls_crossed(
        self, stretch: Stretch, halls: Sequence[tuple[Landmark, BaseGeometry]]
    ) -> Iterator[tuple[float, Passing]]:
        points = [
            (node.point.real, node.point.imag) for node in self._nodes[stretch.first : stretch.last + 1]
        ]
        line = shapely.LineString(points)
        for (mark, audiences), shape in halls:
            if mark.name not in self._said and self._sees(audiences) and shape.intersects(line):
                within = line.intersection(shape)
                if within.length >= _IN_HALL_M and self._is_new(mark):
                    yield (
                        self._walked[stretch.first] + line.project(within.centroid),
                        Passing("through", mark),
                    )

    def _first_door(self, stretch: Stretch, nodes: Sequence[Node]) -> tuple[Passing, ...]:
        start, length = self._nodes[stretch.first].point, abs(stretch.line)
        along = stretch.line.conjugate() / length
        for node in nodes:
            for _, poi, place in self._scenery.rooms_at(node, self._rules):
                seen = (poi.point - start) * along
                is_passed = _DOOR_AT_END_M < seen.real < length - _DOOR_AT_END_M and abs(seen.imag) > 1
                if is_passed and self._is_new(mark := room(poi, place)):
                    return (Passing("left" if seen.imag > 0 else "right", mark),)
        return ()


def _seen(branches: tuple[Branch, ...], audiences: frozenset[str] | None) -> list[Branch]:
    return [branch for branch in branches if audiences is None or branch.audiences <= audiences]


@lru_cache(maxsize=JUNCTIONS_KEPT)
def _junction_kind(
    branches: tuple[Branch, ...], heading: complex, audiences: frozenset[str] | None
) -> MarkKind | None:
    """As someone who arrives with this heading sees it. None where they have no choice of ways."""
    if len(seen := _seen(branches, audiences)) < 3:
        return None
    if not heading:
        return "junction"
    angles = [phase(branch.heading / heading) for branch in seen]
    if len(angles) > 4 or not _leads_both_ways(angles):
        return "junction"
    if len(angles) == 3:
        return "t_junction"
    return "crossroads" if min(map(abs, angles)) < SLIGHTEST_TURN else "junction"


@lru_cache(maxsize=JUNCTIONS_KEPT)
def _crossed(
    branches: tuple[Branch, ...], line: complex, taken: tuple[str, str], audiences: frozenset[str] | None
) -> tuple[Passing, ...]:
    """The named roads that lead off to both sides of the line, apart from those that the walk takes."""
    angles: dict[str, list[float]] = {}
    for heading, name, _ in _seen(branches, audiences):
        if line and name and name not in taken:
            angles.setdefault(name, []).append(phase(heading / line))
    return tuple(Passing("across", Mark("place", name)) for name in angles if _leads_both_ways(angles[name]))


def _leads_both_ways(angles: Sequence[float]) -> bool:
    square = [angle for angle in angles if PLAIN_TURN <= abs(angle) <= SHARP_TURN]
    return len(square) == 2 and square[0] * square[1] < 0


def _in_order(found: list[tuple[float, Passing]]) -> tuple[Passing, ...]:
    return tuple([passing for _, passing in sorted(found, key=itemgetter(0))])
