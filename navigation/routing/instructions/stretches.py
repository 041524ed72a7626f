"""A walk as the few straight stretches that a person would see in it."""

import math
from cmath import phase
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import get_args

from navigation.routing.graph import Node, Way
from navigation.routing.instructions.steps import Compass, Hand, Turn

SLIGHTEST_TURN = math.radians(30)
PLAIN_TURN = math.radians(55)
SHARP_TURN = math.radians(125)
ABOUT_TURN = math.radians(160)
# A way whose length exceeds its line on the plan by more than this winds in a way that the map does not show.
MOST_WINDING = 1.4
WINDING_SLACK_M = 2
SHORTEST_HEADING_M = 0.3
_COMPASS: tuple[Compass, ...] = get_args(Compass)[1:]

_Bend = tuple[int, int, complex]
"""Its index among the bends and among the nodes, and its point."""


class Course:
    """One leg on foot: `ways[i]` leads on from `nodes[i]`, and is `lengths[i]` long."""

    __slots__ = ("lengths", "nodes", "walked", "ways")

    def __init__(self, nodes: tuple[Node, ...], ways: list[Way], lengths: list[float]) -> None:
        self.nodes, self.ways, self.lengths = nodes, ways, lengths
        self.walked = [0.0, *accumulate(lengths)]
        """The metres so far at each node."""


@dataclass(frozen=True, slots=True)
class Scale:
    wobble_m: float
    """How far a walk may stray from a line and still be straight."""
    jog_m: float
    """A stretch shorter than this, between two others, is part of a corner."""
    stub_m: float
    """The longest step from a doorway to the way that passes it."""


INDOOR_SCALE = Scale(wobble_m=1.2, jog_m=2.5, stub_m=8)
OUTDOOR_SCALE = Scale(wobble_m=4.0, jog_m=8.0, stub_m=8)


@dataclass(slots=True)
class Stretch:
    first: int
    last: int
    metres: int
    line: complex
    """From its start to its end."""
    sets_out: complex
    arrives: complex
    """The headings at its two ends, or 0 where the map does not show them."""


def turn(before: complex, after: complex) -> float | None:
    """In radians, positive to the left; None if either heading is unknown."""
    return phase(after / before) if before and after else None


def turning(angle: float) -> Turn:
    size, is_left = abs(angle), angle > 0
    if size < SLIGHTEST_TURN:
        return "straight"
    if size < PLAIN_TURN:
        return "slight_left" if is_left else "slight_right"
    if size <= SHARP_TURN:
        return "left" if is_left else "right"
    return "back" if size >= ABOUT_TURN else "sharp_left" if is_left else "sharp_right"


def compass(line: complex) -> Compass:
    if abs(line) < SHORTEST_HEADING_M:
        return ""
    return _COMPASS[round(phase(line) / math.tau * len(_COMPASS)) % len(_COMPASS)]


def step_out(stretches: list[Stretch], scale: Scale) -> float | None:
    """If the walk begins with a step out of a doorway and a turn, that turn."""
    if len(stretches) < 2 or stretches[0].metres > scale.stub_m:
        return None
    return _square_turn(stretches[0], stretches[1])


def side_of_goal(stretches: list[Stretch], scale: Scale) -> Hand:
    """If the walk ends with a step aside into a doorway, the side that it is on."""
    if len(stretches) < 2 or stretches[-1].metres > scale.stub_m:
        return ""
    angle = _square_turn(stretches[-2], stretches[-1])
    return "" if angle is None else "left" if angle > 0 else "right"


def _square_turn(before: Stretch, after: Stretch) -> float | None:
    angle = phase(after.sets_out / before.arrives) if before.arrives and after.sets_out else 0.0
    return angle if PLAIN_TURN <= abs(angle) <= SHARP_TURN else None


def heading_of(line: complex, metres: float) -> complex:
    """The line of a walk this long, or 0 where that does not show its direction."""
    direct = abs(line)
    return line if direct >= SHORTEST_HEADING_M and metres <= direct * MOST_WINDING + WINDING_SLACK_M else 0j


def stretches_of(course: Course, so_far: list[float], scale: Scale) -> list[Stretch]:
    """`so_far` are the route's metres at each node. Rounding those makes all that is said add up."""
    stretches: list[Stretch] = []
    before: Stretch | None = None
    walked, end = course.walked, len(course.ways)
    first, origin, said_before = 0, course.nodes[0].point, round(so_far[0])
    for _, last, point in _corners(_bends(course.nodes), scale.wobble_m):
        line, metres = point - origin, walked[last] - walked[first]
        said = round(so_far[last]) - said_before
        if before and metres < scale.jog_m and last != end:
            before.last, before.metres, before.line = last, before.metres + said, before.line + line
        elif (
            (heading := heading_of(line, metres))
            and before
            and before.arrives
            and abs(phase(heading / before.arrives)) < SLIGHTEST_TURN
        ):
            before.last, before.metres, before.line = last, before.metres + said, before.line + line
            before.arrives = heading
        else:
            stretches.append(before := Stretch(first, last, said, line, heading, heading))
        first, origin, said_before = last, point, said_before + said
    return stretches


def _bends(nodes: Sequence[Node]) -> list[_Bend]:
    """The ends, and where the walk does not go dead straight on. No other point can be a corner."""
    bends: list[_Bend] = []
    index, point, before = 0, nodes[0].point, math.inf
    for node in nodes[1:]:
        line = node.point - point
        if (heading := phase(line) if line else math.tau) != before:
            bends.append((len(bends), index, point))
        index, point, before = index + 1, node.point, heading
    bends.append((len(bends), index, point))
    return bends


def _corners(bends: list[_Bend], wobble: float) -> list[_Bend]:
    """Douglas and Peucker's simplification, with the end and without the start.

    Shapely's gives points, where their indexes are needed.
    """
    corners, pending, (first, _, origin) = [], [bends[-1]], bends[0]
    while pending:
        last, _, end = pending[-1]
        at = 0
        if last - first > 1:
            length = abs(line := end - origin)
            farthest, along = wobble, line.conjugate() / length if length else 1
            for bend, _, point in bends[first + 1 : last]:
                seen = (point - origin) * along
                if 0.0 <= seen.real <= length:
                    off = abs(seen.imag)
                else:
                    off = abs(seen if seen.real < 0.0 else seen - length)
                if off > farthest:
                    farthest, at = off, bend
        if at:
            pending.append(bends[at])
        else:
            corners.append(pending.pop())
            first, origin = last, end
    return corners
