"""What to say for each leg of a trail."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from navigation.routing import walks
from navigation.routing.graph import ELEVATOR, ESCALATOR, STAIRS, STEPPED, Node, Trail
from navigation.routing.legs import LINK, OPEN_AIR, Leg, rise
from navigation.routing.stretches import (
    INDOOR_SCALE,
    OUTDOOR_SCALE,
    SHARP_TURN,
    Scale,
    Stretch,
    stretches_of,
    turn,
)
from navigation.routing.wording import (
    conveyance,
    distance,
    floor_name,
    own_name,
    phrase,
    short_name,
    spaced,
    storey_name,
    turning,
)
from spaces.places import SpaceType

# A walk with more turns than fit in one breath is told as several segments.
MOST_STRETCHES_IN_A_SEGMENT = 4
_WALLED = (SpaceType.ROOM, SpaceType.FACILITY)
_AFTER = {ELEVATOR: "出电梯后", STAIRS: "出楼梯后", ESCALATOR: "下扶梯后"}


@dataclass(slots=True)
class Instruction:
    leg: Leg
    first: int
    last: int
    """The part of the leg that it covers, as indexes into the trail's nodes."""
    text: str


def instructions_for(
    trail: Trail,
    legs: list[Leg],
    points: list[complex],
    lengths: list[float],
    walked: list[float],
    is_dead_end: Callable[[Node], bool],
) -> list[Instruction]:
    """`walked` has the metres so far at each of the `points`, from which distances are told."""
    guide = _Guide(trail, points, lengths, walked, is_dead_end)
    for before, leg, after in zip([None, *legs], legs, [*legs[1:], None], strict=False):
        if leg.kind:
            guide.climb(leg)
        else:
            guide.walk(before, leg, after)
    return guide.said


class _Guide:
    """Goes along the legs in order, keeping track of which way the person is known to face."""

    def __init__(
        self,
        trail: Trail,
        points: list[complex],
        lengths: list[float],
        walked: list[float],
        is_dead_end: Callable[[Node], bool],
    ) -> None:
        self.said: list[Instruction] = []
        self._nodes, self._ways, self._lengths = trail.nodes, trail.ways, lengths
        self._points, self._walked, self._is_dead_end = points, walked, is_dead_end
        self._heading = 0j

    def climb(self, leg: Leg) -> None:
        a, b = self._nodes[leg.first], self._nodes[leg.last]
        height = rise(a, b)
        verb = "到" if leg.kind == ELEVATOR or not height else "上到" if height > 0 else "下到"
        text = phrase(
            "走" if leg.kind == STAIRS else "乘", conveyance(leg.kind, leg.name), verb, _floor(a, b)
        )
        self.said.append(Instruction(leg, leg.first, leg.last, text))
        self._heading = 0j

    def walk(self, before: Leg | None, leg: Leg, after: Leg | None) -> None:
        scale = OUTDOOR_SCALE if leg.manner == OPEN_AIR else INDOOR_SCALE
        stretches = stretches_of(self._points, self._lengths, leg.first, leg.last, scale)
        for stretch in stretches:
            stretch.metres = round(self._walked[stretch.last]) - round(self._walked[stretch.first])
        goal, hand = self._goal(leg, after), ""
        if goal and (not after or after.kind):
            hand = walks.side_of_goal(stretches, scale)
        if hand and self._has_steps(stretches[-1]):
            hand = ""
        aside = stretches.pop().metres if hand else 0
        opening = self._set_out(before, leg, stretches, scale)
        clauses = []
        for stretch in stretches:
            clauses.append(walks.clause(stretch, self._heading, self._ways, self._lengths))
            self._heading = stretch.arrives
        clauses[0] = spaced(opening, clauses[0])
        if hand:
            clauses[-1] += "，" + spaced(
                spaced(goal, f"在{hand}手边"), f"{distance(aside)}处" if aside else ""
            )
        elif goal:
            clauses[-1] += spaced("到", goal)
        self._say(leg, stretches, clauses)
        if leg.manner == OPEN_AIR:
            # A door is entered along the last path, however short, which smoothing folds into the road.
            approach = stretches_of(self._points, self._lengths, leg.last - 1, leg.last, scale)
            self._heading = approach[0].arrives

    def _say(self, leg: Leg, stretches: list[Stretch], clauses: list[str]) -> None:
        if len(clauses) <= MOST_STRETCHES_IN_A_SEGMENT:
            self.said.append(Instruction(leg, leg.first, leg.last, "，".join(clauses)))
            return
        size = math.ceil(len(clauses) / math.ceil(len(clauses) / MOST_STRETCHES_IN_A_SEGMENT))
        for at in range(0, len(clauses), size):
            first = stretches[at].first if at else leg.first
            last = stretches[at + size].first if at + size < len(clauses) else leg.last
            self.said.append(Instruction(leg, first, last, "，".join(clauses[at : at + size])))

    def _has_steps(self, stretch: Stretch) -> bool:
        """Such a stretch is never passed over in silence, however short."""
        return not STEPPED.isdisjoint([way.kind for way in self._ways[stretch.first : stretch.last]])

    def _set_out(self, before: Leg | None, leg: Leg, stretches: list[Stretch], scale: Scale) -> str:
        """The words that open a walk. A step out of a doorway is taken off the stretches and said in them."""
        node = self._nodes[leg.first]
        if leg.manner == OPEN_AIR:
            self._heading = 0j
        elif before and before.manner == OPEN_AIR:
            # Nobody turns back on entering: that path meets the door askew, and does not show how it faces.
            if abs(turn(self._heading, stretches[0].sets_out) or 0) > SHARP_TURN:
                self._heading = 0j
        elif self._leaves_doorway(before, node):
            angle = walks.step_out(stretches, scale)
            if angle is not None and not self._has_steps(stretches[0]):
                return self._out_and_turn(before, node, stretches, turning(angle))
            if before:
                self._heading = stretches[0].sets_out
        if leg.manner == OPEN_AIR and not node.storey.outdoors:
            return phrase("出", own_name(node) or node.storey.building, "，")
        if not before:
            return phrase("从", name, "出发，") if (name := short_name(node)) else ""
        return "进楼后" if before.manner == OPEN_AIR else _AFTER.get(before.kind, "")

    def _leaves_doorway(self, before: Leg | None, node: Node) -> bool:
        """Whether the walk begins in a room, lift or stairwell whose way out shows how a person faces."""
        if before:
            return before.kind in (ELEVATOR, STAIRS) and self._is_dead_end(node)
        walled = node.place is not None and node.place.type in _WALLED
        return walled and (not node.passable or self._is_dead_end(node))

    def _out_and_turn(self, before: Leg | None, node: Node, stretches: list[Stretch], word: str) -> str:
        """The turn out of a lift closes the ride's instruction; that out of a room opens the walk's."""
        step = stretches.pop(0).metres
        self._heading = stretches[0].sets_out
        if not before:
            return spaced(spaced("出", short_name(node)), phrase("走", distance(step), f"后{word}，"))
        # A ride has no distance, so the walk after it counts from the lift's door.
        stretches[0].metres += step
        self.said[-1].text += f"，{_AFTER[before.kind]}{word}"
        return ""

    def _goal(self, leg: Leg, after: Leg | None) -> str:
        start, node = self._nodes[leg.first], self._nodes[leg.last]
        if leg.manner == LINK:
            return (not after and own_name(node)) or _floor(start, node)
        if after and after.kind:
            return conveyance(after.kind, after.name)
        if leg.manner == OPEN_AIR:
            building = storey_name(node.storey) if node.storey.level else node.storey.building
            return own_name(node) or building or "终点"
        if not after:
            return short_name(node) or "终点"
        return short_name(node) or ("出口" if after.manner == OPEN_AIR else self._ways[after.first].name)


def _floor(start: Node, end: Node) -> str:
    """The floor that a leg ends on, with its building if that is another."""
    return floor_name(end.storey) if start.storey.part == end.storey.part else storey_name(end.storey)
