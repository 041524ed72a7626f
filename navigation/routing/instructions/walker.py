"""Decides what directions say of one leg on foot: how it opens, its moves, and its goal."""

import math
from collections.abc import Sequence

from navigation.routing.graph import ELEVATOR, OUTDOORS, STAIRS, STEPPED, Node, Storey
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.legs import INDOORS, LINK, OPEN_AIR, Leg
from navigation.routing.instructions.moves import Moves
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.instructions.steps import Hand, Mark, Move, Opening, Told, Turn, Walk
from navigation.routing.instructions.stretches import (
    INDOOR_SCALE,
    OUTDOOR_SCALE,
    SHARP_TURN,
    SHORTEST_HEADING_M,
    Course,
    Stretch,
    heading_of,
    side_of_goal,
    step_out,
    stretches_of,
    turn,
    turning,
)
from navigation.routing.rules import Rules

# A walk with more moves than this is split into several steps. A landmark counts as a move.
MOST_MOVES_IN_A_STEP, MOST_SAID_IN_A_STEP = 4, 6

WalkedLeg = tuple[list[Told], Turn, complex]
"""The steps of one leg on foot, the turn out of the lift or stairs before it, and the heading at its end."""


class Walker:
    """Sees only its leg, so that every route with that leg gets the same words. It walks once."""

    def __init__(
        self, course: Course, so_far: list[float], leg: Leg, heading: complex, scenery: Scenery
    ) -> None:
        self._course, self._nodes, self._leg, self._scenery = course, course.nodes, leg, scenery
        self._heading, self._outdoors = heading, leg.manner == OPEN_AIR
        self._scale = OUTDOOR_SCALE if self._outdoors else INDOOR_SCALE
        self._exit_turn: Turn = ""
        self.stretches = stretches_of(course, so_far, self._scale)

    def walk(
        self, before: Leg | None, after: Leg | None, way_on: str, maker: Moves, rules: Rules
    ) -> WalkedLeg:
        """`way_on` names the way after the leg."""
        stretches, nodes, leg = self.stretches, self._nodes, self._leg
        goal = self._goal(after, way_on)
        hand: Hand = side_of_goal(stretches, self._scale) if goal and (not after or after.kind) else ""
        if hand and self._has_steps(stretches[-1]):
            hand = ""
        aside = stretches.pop().metres if hand else 0
        opening = self._set_out(before)
        moves, phrases = maker.along(self._course, stretches, self._heading, self._outdoors, rules)
        told, first, size = [], 0, _moves_in_a_step(moves) if len(moves) > 1 else 1
        while len(moves) > size:
            last = stretches[size].first
            walk = Walk(self._floors(first, last), moves[:size], opening)
            end = marks.within_leg(nodes[last], leg, moves[size].at)
            told.append(wording.told(last, walk, wording.walk(walk, phrases[:size]), end))
            del moves[:size], phrases[:size], stretches[:size]
            first, opening = last, None
        last, heading = len(nodes) - 1, stretches[-1].arrives
        walk = Walk(self._floors(first, last), moves, opening, goal, hand, aside)
        told.append(
            wording.told(last, walk, wording.walk(walk, phrases), marks.leg_end(nodes[-1], leg, after))
        )
        if self._outdoors and after:
            # A door is entered along the last path, however short, which smoothing folds into the road.
            heading = heading_of(nodes[-1].point - nodes[-2].point, self._course.lengths[-1])
        return told, self._exit_turn, heading

    def _floors(self, first: int, last: int) -> tuple[Storey, Storey]:
        if self._outdoors:
            return OUTDOORS, OUTDOORS
        a, b = self._nodes[first].storey, self._nodes[last].storey
        return (a, b) if self._leg.manner != INDOORS else (a, a) if a.floor else (b, b)

    def _has_steps(self, stretch: Stretch) -> bool:
        """Such a stretch is never passed over in silence, however short."""
        for way in self._course.ways[stretch.first : stretch.last]:  # noqa: SIM110
            if way.kind in STEPPED:
                return True
        return False

    def _set_out(self, before: Leg | None) -> Opening | None:
        """A step out of a doorway is taken off the stretches and said in the opening."""
        node, stretches = self._nodes[0], self.stretches
        if self._outdoors:
            if not node.storey.outdoors:
                mark = self._scenery.way_in(node)
                return Opening("from" if mark.kind == "building" else "out_of", mark)
        elif before and before.manner == OPEN_AIR:
            # A sharp turn at the door only means that the path meets it at an angle: the heading is unknown.
            if abs(turn(self._heading, stretches[0].sets_out) or 0) > SHARP_TURN:
                self._heading = 0j
            return Opening("entered")
        elif self._leaves_doorway(before, node):
            angle = step_out(stretches, self._scale)
            if angle is not None and not self._has_steps(stretches[0]):
                return self._out_and_turn(before, node, stretches, angle)
            if before:
                self._heading = stretches[0].sets_out
        if before:
            return Opening("alighted", marks.conveyance(before.kind, before.name)) if before.kind else None
        return Opening("from", start) if (start := marks.nearby(node)) else None

    def _leaves_doorway(self, before: Leg | None, node: Node) -> bool:
        """Whether the walk begins in a room, lift or stairwell whose way out shows how a person faces."""
        if abs(self._nodes[1].point - node.point) < SHORTEST_HEADING_M:
            return False
        if before:
            return before.kind in (ELEVATOR, STAIRS) and self._scenery.is_dead_end(node)
        walled = node.place is not None and node.place.type in marks.WALLED
        return walled and (not node.passable or self._scenery.is_dead_end(node))

    def _out_and_turn(
        self, before: Leg | None, node: Node, stretches: list[Stretch], angle: float
    ) -> Opening | None:
        """The turn out of a lift ends the ride's step; the turn out of a room begins the walk's step."""
        step = stretches.pop(0).metres
        self._heading = stretches[0].sets_out
        if before:
            # A ride has no distance, so the walk after it counts from the lift's door.
            stretches[0].metres += step
            self._exit_turn = turning(angle)
            return None
        return Opening("out_of", marks.nearby(node), step, turning(angle))

    def _goal(self, after: Leg | None, way_on: str) -> Mark | None:
        node = self._nodes[-1]
        if self._leg.manner == LINK:
            own = None if after else marks.named(node)
            return own or marks.floor_reached(self._nodes[0], node)
        if after and after.kind:
            return marks.conveyance(after.kind, after.name)
        if self._outdoors:
            if node.storey.outdoors:
                return marks.named(node) or Mark("end")
            return self._scenery.way_in(node)
        if not after:
            return marks.nearby(node) or Mark("end")
        if after.manner != OPEN_AIR:
            return marks.nearby(node) or (Mark("place", way_on) if way_on else None)
        own, side = marks.nearby(node), self._scenery.landmarks.side_of(node)
        return Mark("exit", own.name if own else "", node.storey, own.space_id if own else "", side)


def _moves_in_a_step(moves: Sequence[Move]) -> int:
    said = 0
    for move in moves:
        said += len(move.passes) + (2 if move.at else 1)
    steps = math.ceil(max(len(moves) / MOST_MOVES_IN_A_STEP, said / MOST_SAID_IN_A_STEP))
    return math.ceil(len(moves) / steps)
