"""Goes along a trail's legs and decides what each step says, as data."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from navigation.routing.graph import ELEVATOR, OUTDOORS, STAIRS, STEPPED, WALK, Node, Storey, Trail
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.landmark_choice import Sights
from navigation.routing.instructions.legs import INDOORS, LINK, OPEN_AIR, Leg, rise
from navigation.routing.instructions.scenery import Scenery, WalkedLeg
from navigation.routing.instructions.steps import Climb, Hand, Mark, Move, Opening, Road, Turn, Walk
from navigation.routing.instructions.stretches import (
    INDOOR_SCALE,
    OUTDOOR_SCALE,
    PLAIN_TURN,
    SHARP_TURN,
    SHORTEST_HEADING_M,
    Course,
    Scale,
    Stretch,
    compass,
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
_KIND, _PK = attrgetter("kind"), attrgetter("pk")


@dataclass(slots=True)
class Instruction:
    leg: Leg
    first: int
    last: int
    """The part of the leg that it covers, as indexes into the trail's nodes."""
    action: Walk | Climb
    text: str = ""
    """Of a walk, which is worded once for all the routes that share it."""


class Guide:
    """Keeps track of which way the person is known to face."""

    def __init__(self, trail: Trail, course: Course, scenery: Scenery, rules: Rules) -> None:
        self._said: list[Instruction] = []
        self._nodes, self._ways, self._course, self._scenery = trail.nodes, trail.ways, course, scenery
        self._points, self._lengths, self._walked = course.points, course.lengths, course.walked
        self._sights = Sights(trail, course.walked, scenery, rules)
        self._audiences, self._heading = rules.audiences, 0j
        self._exit_turn: Turn = ""

    def instructions(self, legs: list[Leg]) -> list[Instruction]:
        for before, leg, after in zip([None, *legs], legs, [*legs[1:], None], strict=False):
            if leg.kind:
                self._climb(leg, after)
            else:
                self._walk(before, leg, after)
        return self._said

    def _climb(self, leg: Leg, after: Leg | None) -> None:
        a, b = self._nodes[leg.first], self._nodes[leg.last]
        height = rise(a, b)
        climb = Climb(
            (a.storey, b.storey),
            marks.conveyance(leg),
            "up" if height > 0 else "down" if height else "",
            None,
        )
        if leg.floors or a.storey != b.storey:
            climb.to = marks.floor_reached(a, b)
        elif after and not after.kind:
            onward = (step for step in range(after.first, after.last) if self._lengths[step])
            climb.onto = self._ways[next(onward, after.first)].name
        self._said.append(Instruction(leg, leg.first, leg.last, climb))
        self._heading = 0j

    def _walk(self, before: Leg | None, leg: Leg, after: Leg | None) -> None:
        walked, first = self._walked, leg.first
        scale = OUTDOOR_SCALE if leg.manner == OPEN_AIR else INDOOR_SCALE
        stretches = stretches_of(self._course, first, leg.last, scale)
        for stretch in stretches:
            stretch.metres = round(walked[stretch.last]) - round(walked[stretch.first])
        if before and after and leg.manner != OPEN_AIR:
            # Many routes share such a leg, as from a lift to the door.
            walks, exit_turn, self._heading = self._scenery.walked_legs.get(
                self._leg_key(before, leg, after, stretches),
                lambda: self._walked_leg(before, leg, after, stretches, scale),
            )
        else:
            walks, exit_turn, self._heading = self._walked_leg(before, leg, after, stretches, scale)
        if exit_turn and isinstance(climb := self._said[-1].action, Climb):
            climb.exit_turn = exit_turn
        for start, end, walk, text in walks:
            self._said.append(Instruction(leg, first + start, first + end, walk, text))

    def _leg_key(self, before: Leg, leg: Leg, after: Leg, stretches: list[Stretch]) -> Hashable:
        """All that `_walked_leg` depends on. The way after the leg may give its goal a name."""
        return (
            self._audiences, self._heading, self._nodes[leg.first], leg.manner,
            before.manner, before.kind, before.name, after.manner, after.kind, after.name,
            *map(_PK, self._ways[leg.first : leg.last + 1]),
            *[(it.last - leg.first, it.metres, it.sets_out, it.arrives) for it in stretches],
        )  # fmt: skip

    def _walked_leg(
        self, before: Leg | None, leg: Leg, after: Leg | None, stretches: list[Stretch], scale: Scale
    ) -> WalkedLeg:
        outdoors, self._exit_turn = leg.manner == OPEN_AIR, ""
        goal = self._goal(leg, after)
        hand: Hand = side_of_goal(stretches, scale) if goal and (not after or after.kind) else ""
        if hand and self._has_steps(stretches[-1]):
            hand = ""
        aside = int(stretches.pop().metres) if hand else 0
        opening = self._set_out(before, leg, stretches, scale)
        self._sights.begin(leg.first, leg.last, outdoors=outdoors)
        moves = self._moves(stretches, outdoors=outdoors)
        whole = Walk(self._floors(leg, leg.first, leg.last), moves, opening, goal, hand, aside)
        walks = self._split(leg, stretches, whole) if len(moves) > 1 else [(0, leg.last - leg.first, whole)]
        if outdoors and after:
            # A door is entered along the last path, however short, which smoothing folds into the road.
            approach = stretches_of(self._course, leg.last - 1, leg.last, scale)
            self._heading = approach[0].arrives
        worded = [(first, last, walk, wording.instruction(walk)) for first, last, walk in walks]
        return WalkedLeg(worded, self._exit_turn, self._heading)

    def _moves(self, stretches: list[Stretch], *, outdoors: bool) -> list[Move]:
        moves, sights, before = [], self._sights, None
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

    def _split(self, leg: Leg, stretches: list[Stretch], whole: Walk) -> list[tuple[int, int, Walk]]:
        moves, walks = whole.moves, []
        size = math.ceil(len(moves) / _steps_needed(moves))
        for at in range(0, len(moves), size):
            is_last = at + size >= len(moves)
            first = stretches[at].first if at else leg.first
            last = leg.last if is_last else stretches[at + size].first
            walk = Walk(self._floors(leg, first, last), moves[at : at + size], None if at else whole.opening)
            if is_last:
                walk.goal, walk.goal_hand, walk.goal_aside_m = whole.goal, whole.goal_hand, whole.goal_aside_m
            walks.append((first - leg.first, last - leg.first, walk))
        return walks

    def _floors(self, leg: Leg, first: int, last: int) -> tuple[Storey, Storey]:
        if leg.manner == OPEN_AIR:
            return OUTDOORS, OUTDOORS
        a, b = self._nodes[first].storey, self._nodes[last].storey
        return (a, b) if leg.manner != INDOORS else (a, a) if a.floor else (b, b)

    def _has_steps(self, stretch: Stretch) -> bool:
        """Such a stretch is never passed over in silence, however short."""
        return not STEPPED.isdisjoint(map(_KIND, self._ways[stretch.first : stretch.last]))

    def _set_out(
        self, before: Leg | None, leg: Leg, stretches: list[Stretch], scale: Scale
    ) -> Opening | None:
        """A step out of a doorway is taken off the stretches and said in the opening."""
        node = self._nodes[leg.first]
        if leg.manner == OPEN_AIR:
            self._heading = 0j
            if not node.storey.outdoors:
                mark = marks.way_in(node, self._scenery.landmarks.side_of(node))
                return Opening("from" if mark.kind == "building" else "out_of", mark)
        elif before and before.manner == OPEN_AIR:
            # A sharp turn at the door only means that the path meets it at an angle: the heading is unknown.
            if abs(turn(self._heading, stretches[0].sets_out) or 0) > SHARP_TURN:
                self._heading = 0j
            return Opening("entered")
        elif self._leaves_doorway(before, leg, node):
            angle = step_out(stretches, scale)
            if angle is not None and not self._has_steps(stretches[0]):
                return self._out_and_turn(before, node, stretches, angle)
            if before:
                self._heading = stretches[0].sets_out
        if before:
            return Opening("alighted", marks.conveyance(before)) if before.kind else None
        return Opening("from", start) if (start := marks.named(node, short=True)) else None

    def _leaves_doorway(self, before: Leg | None, leg: Leg, node: Node) -> bool:
        """Whether the walk begins in a room, lift or stairwell whose way out shows how a person faces."""
        if abs(self._points[leg.first + 1] - node.point) < SHORTEST_HEADING_M:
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

    def _goal(self, leg: Leg, after: Leg | None) -> Mark | None:
        node = self._nodes[leg.last]
        if leg.manner == LINK:
            own = None if after else marks.named(node)
            return own or marks.floor_reached(self._nodes[leg.first], node)
        if after and after.kind:
            return marks.conveyance(after)
        if leg.manner == OPEN_AIR:
            if node.storey.outdoors:
                return marks.named(node) or Mark("end")
            return marks.way_in(node, self._scenery.landmarks.side_of(node))
        if not after:
            return marks.named(node, short=True) or Mark("end")
        if after.manner != OPEN_AIR:
            way = self._ways[after.first].name
            return marks.named(node, short=True) or (Mark("place", way) if way else None)
        own, side = marks.named(node, short=True), self._scenery.landmarks.side_of(node)
        return Mark("exit", own.name if own else "", node.storey, own.space_id if own else "", side)


def _steps_needed(moves: Sequence[Move]) -> int:
    said = sum([1 + bool(move.at) + len(move.passes) for move in moves])
    return max(math.ceil(len(moves) / MOST_MOVES_IN_A_STEP), math.ceil(said / MOST_SAID_IN_A_STEP))
