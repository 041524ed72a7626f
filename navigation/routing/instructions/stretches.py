"""A walk as the few straight stretches that a person would see in it."""

import math
from bisect import bisect_left, bisect_right
from cmath import phase
from dataclasses import dataclass
from itertools import accumulate, compress, count, pairwise
from operator import ne, sub
from typing import NamedTuple, get_args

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


class Course(NamedTuple):
    """A leg's points, and its metres."""

    points: list[complex]
    walked: list[float]
    """So far, at each point."""
    drawn: list[float]
    """Likewise on the plan."""
    bends: list[int]
    """The points at which it does not go dead straight on. No other can be a corner."""


class Scale(NamedTuple):
    wobble_m: float
    """How far a walk may stray from a line and still be straight."""
    jog_m: float
    """A stretch shorter than this, between two others, is part of a corner."""
    stub_m: float
    """The longest step from a doorway to the way that passes it."""


INDOOR_SCALE = Scale(wobble_m=1.2, jog_m=2.5, stub_m=8)
OUTDOOR_SCALE = Scale(wobble_m=4, jog_m=8, stub_m=8)


@dataclass(slots=True)
class Stretch:
    first: int
    last: int
    metres: float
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
    angle = turn(before.arrives, after.sets_out)
    return angle if angle is not None and PLAIN_TURN <= abs(angle) <= SHARP_TURN else None


def course_of(points: list[complex], lengths: list[float]) -> Course:
    """`lengths` are from each point to the next."""
    lines: list[complex] = list(map(sub, points[1:], points))
    headings = [phase(line) if line else None for line in lines]
    return Course(
        points,
        list(accumulate(lengths, initial=0.0)),
        list(accumulate(map(abs, lines), initial=0.0)),
        list(compress(count(1), map(ne, headings, headings[1:]))),
    )


def stretches_of(course: Course, start: int, end: int, scale: Scale) -> list[Stretch]:
    """The walk between two of the course's points."""
    stretches: list[Stretch] = []
    before: Stretch | None = None
    points, walked, jog_m = course.points, course.walked, scale.jog_m
    for first, last in pairwise(_corners(course, start, end, scale.wobble_m)):
        line, metres = points[last] - points[first], walked[last] - walked[first]
        direct = abs(line)
        shown = direct >= SHORTEST_HEADING_M and metres <= direct * MOST_WINDING + WINDING_SLACK_M
        heading = line if shown else 0j
        is_jog = metres < jog_m and last != end
        if before and (
            is_jog or (heading and before.arrives and abs(phase(heading / before.arrives)) < SLIGHTEST_TURN)
        ):
            before.last, before.metres, before.line = last, before.metres + metres, before.line + line
            before.arrives = before.arrives if is_jog else heading
        else:
            stretches.append(before := Stretch(first, last, metres, line, heading, heading))
    return stretches


def _corners(course: Course, start: int, end: int, wobble: float) -> list[int]:
    """Douglas and Peucker's simplification. Shapely's gives points, where their indexes are needed."""
    points, drawn, bends, slack = course.points, course.drawn, course.bends, 4 * wobble * wobble
    corners, pending, first = [start], [end], start
    while pending:
        last, at = pending[-1], 0
        if last - first > 1:
            origin, course_m = points[first], drawn[last] - drawn[first]
            length = abs(line := points[last] - origin)
            # A course that is hardly longer than its line cannot stray far from it.
            if course_m * course_m - length * length > slack:
                farthest, along = wobble, line.conjugate() / length if length else 1
                for index in bends[bisect_right(bends, first) : bisect_left(bends, last)]:
                    seen = (points[index] - origin) * along
                    ahead = seen.real
                    off = abs(seen if ahead < 0.0 else seen.imag if ahead <= length else seen - length)
                    if off > farthest:
                        farthest, at = off, index
        if at:
            pending.append(at)
        else:
            corners.append(first := pending.pop())
    return corners
