"""What is worth naming on a stretch outdoors: where one turns into it, and what it passes."""

from cmath import phase
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from navigation.routing.graph import Node, Way
from navigation.routing.instructions.marks import in_order, is_new, nearby, passed
from navigation.routing.instructions.scenery import Junction, Scenery
from navigation.routing.instructions.steps import MOST_PASSED, Mark, MarkKind, Passing
from navigation.routing.instructions.stretches import (
    OUTDOOR_SCALE,
    PLAIN_TURN,
    SHARP_TURN,
    SLIGHTEST_TURN,
    Course,
    Stretch,
)
from navigation.routing.rules import Rules

# A stretch this long gets a landmark, and one more for each further span.
LANDMARK_FROM_M, LANDMARK_EVERY_M = 40, 200
# What stands this near to a stretch's end is not passed on it.
_AT_END_M = 8
JUNCTIONS_KEPT = 8192


class OutdoorSights:
    """Chooses for one stretch, among what the rules' role may see.

    It names nothing that is in `said`, and adds what it names. `weighed` has every name that it considered.
    """

    __slots__ = ("_nodes", "_rules", "_said", "_scenery", "_walked", "_ways", "weighed")

    def __init__(
        self, course: Course, stretch: Stretch, scenery: Scenery, rules: Rules, said: set[str]
    ) -> None:
        first, last = stretch.first, stretch.last
        self._nodes, self._ways = course.nodes[first : last + 1], course.ways[first:last]
        # From the stretch's own start, so that the walk before it has no bearing on the choice.
        self._walked = [0.0, *accumulate(course.lengths[first:last])]
        self._scenery, self._rules, self._said = scenery, rules, said
        self.weighed: list[str] = []

    def turn_at(self, kind: MarkKind) -> Mark | None:
        node = self._nodes[0]
        if (own := nearby(node)) and own.name != self._ways[0].name and self._is_new(own):
            return own
        for near, audiences in self._scenery.landmarks.around(node):
            if self._rules.sees(audiences) and self._is_new(near):
                return Mark(kind, near=near)
        return None if kind == "corner" else Mark(kind)

    def passes(self, metres: int, goal: str) -> tuple[Passing, ...]:
        """`goal` is the building that the walk leads to, which is no landmark on it."""
        found = self._met()[:MOST_PASSED] if len(self._ways) > 1 else []
        if metres >= LANDMARK_FROM_M and len(found) < MOST_PASSED:
            found += self._landmarks(min(MOST_PASSED - len(found), 1 + metres // LANDMARK_EVERY_M), goal)
        return in_order(found) if found else ()

    def _is_new(self, mark: Mark) -> bool:
        self.weighed.append(mark.name)
        return is_new(mark, self._said)

    def _met(self) -> list[tuple[float, Passing]]:
        """The named POIs on the way, then the roads that are crossed."""
        nodes, junctions, named, crossed = self._nodes, self._scenery.junctions, [], []
        for at in range(1, len(self._ways)):
            node = nodes[at]
            if (node.name or node.place) and (passing := passed(node)):
                named.append((self._walked[at], passing))
            if (junction := junctions[node]) and junction.has_through_road:
                for passing in _roads_crossed(junction, nodes, self._ways, at, self._rules):
                    crossed.append((self._walked[at], passing))
        named += crossed
        return named and [it for it in named if self._is_new(it[1].mark)]

    def _landmarks(self, spans: int, goal: str) -> list[tuple[float, Passing]]:
        """The nearest to the way in each span of it."""
        walked, length = self._walked, self._walked[-1]
        nearest: dict[int, tuple[float, float, Passing]] = {}
        for step, sightings in enumerate(self._scenery.landmarks.along(self._nodes)):
            for off_m, along_m, passing, audiences in sightings:
                at, name = walked[step] + along_m, passing.mark.name
                if (
                    _AT_END_M < at < length - _AT_END_M
                    and name != self._ways[step].name
                    and self._rules.sees(audiences)
                ):
                    self.weighed.append(name)
                    span = int(at / length * spans)
                    if (
                        name != goal
                        and name not in self._said
                        and (span not in nearest or off_m < nearest[span][1])
                    ):
                        nearest[span] = at, off_m, passing
        found = []
        for at, _, passing in nearest.values():
            if is_new(passing.mark, self._said):
                found.append((at, passing))
        return found


def turn_kind(course: Course, before: Stretch, scenery: Scenery, rules: Rules) -> MarkKind:
    """Of the turn at which the stretch `before` ends."""
    nodes, walked, at, junctions = course.nodes, course.walked, before.last, scenery.junctions
    if (junction := junctions[nodes[at]]) and (kind := _kind(junction, before.arrives, rules.audiences)):
        return kind
    # A rounded corner ends a few steps after its junction.
    while (at := at - 1) > before.first and walked[before.last] - walked[at] <= OUTDOOR_SCALE.jog_m:
        if (junction := junctions[nodes[at]]) and _kind(junction, 0j, rules.audiences):
            return "junction"
    return "corner"


@lru_cache(maxsize=JUNCTIONS_KEPT)
def _kind(junction: Junction, heading: complex, audiences: frozenset[str] | None) -> MarkKind | None:
    """As someone who arrives with this heading sees it. None where they have no choice of ways."""
    if len(seen := junction.seen_by(audiences)) < 3:
        return None
    if not heading:
        return "junction"
    angles = [phase(branch.heading / heading) for branch in seen]
    if len(angles) > 4 or not _leads_both_ways(angles):
        return "junction"
    if len(angles) == 3:
        return "t_junction"
    return "crossroads" if min(map(abs, angles)) < SLIGHTEST_TURN else "junction"


def _roads_crossed(
    junction: Junction, nodes: Sequence[Node], ways: Sequence[Way], at: int, rules: Rules
) -> Sequence[Passing]:
    """The named roads that lead off to both sides of a node, apart from those that the walk takes."""
    line, taken = nodes[at + 1].point - nodes[at - 1].point, (ways[at - 1].name, ways[at].name)
    angles: dict[str, list[float]] = {}
    for heading, name, _ in junction.seen_by(rules.audiences):
        if line and name and name not in taken:
            angles.setdefault(name, []).append(phase(heading / line))
    return [Passing("across", Mark("place", name)) for name in angles if _leads_both_ways(angles[name])]


def _leads_both_ways(angles: Sequence[float]) -> bool:
    square = [angle for angle in angles if PLAIN_TURN <= abs(angle) <= SHARP_TURN]
    return len(square) == 2 and square[0] * square[1] < 0
