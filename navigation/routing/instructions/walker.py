"""Decides what directions say of one leg on foot: how it opens, its moves, and its goal."""

import math
from collections.abc import Sequence
from operator import attrgetter

from navigation.routing.graph import ELEVATOR, OUTDOORS, STAIRS, STEPPED, WALK, Node, Storey, Way
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.landmark_choice import Sights
from navigation.routing.instructions.legs import INDOORS, LINK, OPEN_AIR, Leg
from navigation.routing.instructions.scenery import Scenery, WalkedLeg
from navigation.routing.instructions.steps import Hand, Mark, Move, Opening, Road, Turn, Walk
from navigation.routing.instructions.stretches import (
    INDOOR_SCALE,
    OUTDOOR_SCALE,
    PLAIN_TURN,
    SHARP_TURN,
    SHORTEST_HEADING_M,
    Stretch,
    compass,
    course_of,
    side_of_goal,
    step_out,
    stretches_of,
    turn,
    turning,
)
from navigation.routing.rules import Rules

# A walk with more moves than this is split into several steps. A landmark counts as a move.
MOST_MOVES_IN_A_STEP, MOST_SAID_IN_A_STEP = 4, 6
# A road's name is said when it holds for this share of a stretch, or for this long.
NAMED_SHARE = 0.3
NAMED_METRES = 40
# With less of a stretch named than this, one goes by way of the name rather than along it.
ALONG_SHARE = 0.6
_KIND = attrgetter("kind")


class Walker:
    """Sees only its leg, so that every route with that leg gets the same words. It walks once."""

    def __init__(
        self,
        nodes: Sequence[Node],
        ways: list[Way],
        lengths: list[float],
        manner: str,
        heading: complex,
        scenery: Scenery,
        rules: Rules,
    ) -> None:
        self._nodes, self._ways, self._lengths, self._scenery = nodes, ways, lengths, scenery
        self._manner, self._heading, self._outdoors = manner, heading, manner == OPEN_AIR
        self._scale = OUTDOOR_SCALE if self._outdoors else INDOOR_SCALE
        self._course = course_of([node.point for node in nodes], lengths)
        self._sights = Sights(nodes, ways, self._course.walked, scenery, rules, outdoors=self._outdoors)
        self._exit_turn: Turn = ""
        self.stretches = stretches_of(self._course, 0, len(ways), self._scale)

    def walk(self, before: Leg | None, after: Leg | None, way_on: str, metres: Sequence[int]) -> WalkedLeg:
        """`way_on` names the way after the leg. `metres` are to be said, up to each stretch's end."""
        stretches, last, so_far = self.stretches, len(self._ways), 0
        for stretch, at_end in zip(stretches, metres, strict=True):
            stretch.metres, so_far = at_end - so_far, at_end
        goal = self._goal(after, way_on)
        hand: Hand = side_of_goal(stretches, self._scale) if goal and (not after or after.kind) else ""
        if hand and self._has_steps(stretches[-1]):
            hand = ""
        aside = int(stretches.pop().metres) if hand else 0
        opening = self._set_out(before)
        moves = self._moves()
        whole = Walk(self._floors(0, last), moves, opening, goal, hand, aside)
        walks = self._split(whole) if len(moves) > 1 else [(0, last, whole)]
        if self._outdoors and after:
            # A door is entered along the last path, however short, which smoothing folds into the road.
            self._heading = stretches_of(self._course, last - 1, last, self._scale)[0].arrives
        worded = [(start, end, walk, wording.instruction(walk)) for start, end, walk in walks]
        return WalkedLeg(worded, self._exit_turn, self._heading)

    def _moves(self) -> list[Move]:
        moves, before = [], None
        stretches, sights, outdoors = self.stretches, self._sights, self._outdoors
        for stretch in stretches:
            move = Move(int(stretch.metres))
            if (angle := turn(self._heading, stretch.sets_out)) is None:
                # A long curve is announced by the way it sets out, not by where it ends up.
                move.compass = compass(stretch.sets_out or stretch.line)
            else:
                move.turn = turning(angle)
            if stretch.sets_out != stretch.arrives:
                move.curves = abs(turn(stretch.sets_out, stretch.arrives) or 0) >= PLAIN_TURN
            if before:
                move.at = sights.turn_at(before, outdoors=outdoors, is_last=stretch is stretches[-1])
            self._name_roads(move, stretch)
            if outdoors:
                move.passes = sights.passed_outdoors(stretch)
            else:
                move.passes = sights.passed_indoors(stretch, by_compass=angle is None)
            moves.append(move)
            self._heading, before = stretch.arrives, stretch
        return moves

    def _name_roads(self, move: Move, stretch: Stretch) -> None:
        """Ramps and steps are always said, however short."""
        metres: dict[tuple[str, str], float] = {}
        ways = self._ways
        for step in range(stretch.first, stretch.last):
            if (way := ways[step]).name or way.kind != WALK:
                road = way.name, way.kind
                metres[road] = metres.get(road, 0.0) + self._lengths[step]
        if metres:
            enough, named = min(stretch.metres * NAMED_SHARE, NAMED_METRES), 0.0
            for (name, kind), length in metres.items():
                if length >= enough or kind != WALK:
                    move.roads += (Road(name, kind),)
                    named += length
            move.follows = named >= stretch.metres * ALONG_SHARE

    def _split(self, whole: Walk) -> list[tuple[int, int, Walk]]:
        moves, stretches, walks = whole.moves, self.stretches, []
        size = math.ceil(len(moves) / _steps_needed(moves))
        for at in range(0, len(moves), size):
            is_last = at + size >= len(moves)
            first = stretches[at].first if at else 0
            last = len(self._ways) if is_last else stretches[at + size].first
            walk = Walk(self._floors(first, last), moves[at : at + size], None if at else whole.opening)
            if is_last:
                walk.goal, walk.goal_hand, walk.goal_aside_m = whole.goal, whole.goal_hand, whole.goal_aside_m
            walks.append((first, last, walk))
        return walks

    def _floors(self, first: int, last: int) -> tuple[Storey, Storey]:
        if self._outdoors:
            return OUTDOORS, OUTDOORS
        a, b = self._nodes[first].storey, self._nodes[last].storey
        return (a, b) if self._manner != INDOORS else (a, a) if a.floor else (b, b)

    def _has_steps(self, stretch: Stretch) -> bool:
        """Such a stretch is never passed over in silence, however short."""
        return not STEPPED.isdisjoint(map(_KIND, self._ways[stretch.first : stretch.last]))

    def _set_out(self, before: Leg | None) -> Opening | None:
        """A step out of a doorway is taken off the stretches and said in the opening."""
        node, stretches = self._nodes[0], self.stretches
        if self._outdoors:
            if not node.storey.outdoors:
                mark = marks.way_in(node, self._scenery.landmarks.side_of(node))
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
            return Opening("alighted", marks.conveyance(before)) if before.kind else None
        return Opening("from", start) if (start := marks.named(node, short=True)) else None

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
        return Opening("out_of", marks.named(node, short=True), int(step), turning(angle))

    def _goal(self, after: Leg | None, way_on: str) -> Mark | None:
        node = self._nodes[-1]
        if self._manner == LINK:
            own = None if after else marks.named(node)
            return own or marks.floor_reached(self._nodes[0], node)
        if after and after.kind:
            return marks.conveyance(after)
        if self._outdoors:
            if node.storey.outdoors:
                return marks.named(node) or Mark("end")
            return marks.way_in(node, self._scenery.landmarks.side_of(node))
        if not after:
            return marks.named(node, short=True) or Mark("end")
        if after.manner != OPEN_AIR:
            return marks.named(node, short=True) or (Mark("place", way_on) if way_on else None)
        own, side = marks.named(node, short=True), self._scenery.landmarks.side_of(node)
        return Mark("exit", own.name if own else "", node.storey, own.space_id if own else "", side)


def _steps_needed(moves: Sequence[Move]) -> int:
    said = sum([1 + bool(move.at) + len(move.passes) for move in moves])
    return max(math.ceil(len(moves) / MOST_MOVES_IN_A_STEP), math.ceil(said / MOST_SAID_IN_A_STEP))
