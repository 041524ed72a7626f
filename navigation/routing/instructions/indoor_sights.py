"""What is worth naming on a stretch indoors: where one turns into it, and what it passes.

Only what the rules' role may see is named, and nothing that is in `said`. What is named is added to that.
"""

from collections.abc import Sequence
from operator import itemgetter

import shapely

from navigation.routing.graph import Node
from navigation.routing.instructions.marks import in_order, is_new, nearby, passed, room
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.instructions.steps import MOST_PASSED, Mark, Passing
from navigation.routing.instructions.stretches import Course, Stretch
from navigation.routing.rules import Rules

# A door this near to a stretch's end is not passed on it.
_DOOR_AT_END_M = 3
# A door is named on a stretch this long: to show the direction, or that the end is near.
_FIRST_DOOR_FROM_M, _LAST_DOOR_FROM_M = 10, 50
_IN_HALL_M = 3


def turn_at(course: Course, stretch: Stretch, scenery: Scenery, rules: Rules, said: set[str]) -> Mark | None:
    node, onward = course.nodes[stretch.first], course.ways[stretch.first]
    if (own := nearby(node)) and own.name != onward.name and is_new(own, said):
        return own
    for _, poi, place in sorted(scenery.rooms_at(node, rules), key=itemgetter(0)):
        if is_new(near := room(poi, place), said):
            return Mark("corner", "", node.storey, near=near)
    return None


def passes(
    course: Course, stretch: Stretch, by_compass: bool, scenery: Scenery, rules: Rules, said: set[str]
) -> tuple[Passing, ...]:
    """Few can tell east from west in a corridor, so there the first door shows the direction."""
    nodes, walked = course.nodes, course.walked
    first, last, found = stretch.first, stretch.last, []
    for at in range(first + 1, last):
        node = nodes[at]
        if (node.name or node.place) and (passing := passed(node)) and is_new(passing.mark, said):
            found.append((walked[at], passing))
    if halls := scenery.halls(nodes[first]):
        line = shapely.LineString([(node.point.real, node.point.imag) for node in nodes[first : last + 1]])
        crossed = []
        for (mark, audiences), shape in halls:
            if mark.name not in said and rules.sees(audiences) and shape.intersects(line):
                within = line.intersection(shape)
                if within.length >= _IN_HALL_M and is_new(mark, said):
                    crossed.append((walked[first] + line.project(within.centroid), Passing("through", mark)))
        found = crossed + found
    if found:
        return in_order(found[:MOST_PASSED])
    if stretch.metres < (_FIRST_DOOR_FROM_M if by_compass else _LAST_DOOR_FROM_M) or not stretch.line:
        return ()
    inner = nodes[first + 1 : last]
    return _first_door(
        inner if by_compass else inner[::-1], nodes[first].point, stretch.line, scenery, rules, said
    )


def _first_door(
    nodes: Sequence[Node], start: complex, line: complex, scenery: Scenery, rules: Rules, said: set[str]
) -> tuple[Passing, ...]:
    length = abs(line)
    along = line.conjugate() / length
    for node in nodes:
        for _, poi, place in scenery.rooms_at(node, rules):
            seen = (poi.point - start) * along
            is_passed = _DOOR_AT_END_M < seen.real < length - _DOOR_AT_END_M and abs(seen.imag) > 1
            if is_passed and is_new(mark := room(poi, place), said):
                return (Passing("left" if seen.imag > 0 else "right", mark),)
    return ()
