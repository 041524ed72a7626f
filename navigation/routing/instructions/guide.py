"""Goes along a trail's legs and decides what each step says, as data."""

from dataclasses import dataclass

from navigation.routing.graph import Trail
from navigation.routing.instructions import marks
from navigation.routing.instructions.legs import OPEN_AIR, Leg, rise
from navigation.routing.instructions.scenery import KnownLeg, Scenery, WalkedLeg
from navigation.routing.instructions.steps import Climb, Walk
from navigation.routing.instructions.walker import Walker
from navigation.routing.rules import Rules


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

    def __init__(
        self, trail: Trail, lengths: list[float], walked: list[float], scenery: Scenery, rules: Rules
    ) -> None:
        """`lengths` are those of the trail's ways, and `walked` the metres on foot so far at each node."""
        self._said: list[Instruction] = []
        self._nodes, self._ways, self._lengths, self._walked = trail.nodes, trail.ways, lengths, walked
        self._scenery, self._rules, self._heading = scenery, rules, 0j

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
        if leg.manner == OPEN_AIR:
            self._heading = 0j
        walks, exit_turn, self._heading = self._walked_leg(before, leg, after)
        if exit_turn and isinstance(climb := self._said[-1].action, Climb):
            climb.exit_turn = exit_turn
        for start, end, walk, text in walks:
            self._said.append(Instruction(leg, leg.first + start, leg.first + end, walk, text))

    def _walked_leg(self, before: Leg | None, leg: Leg, after: Leg | None) -> WalkedLeg:
        """Many routes share a leg, as from a lift to the door, so its words are kept."""
        first, last, rules, heading = leg.first, leg.last, self._rules, self._heading
        nodes, way_on = tuple(self._nodes[first : last + 1]), self._ways[last].name if after else ""
        # All that the walker is given. Under the same rules, the same nodes are joined by the same ways.
        key = (
            nodes, leg.manner, heading, way_on, rules,
            before and (before.manner, before.kind, before.name),
            after and (after.manner, after.kind, after.name),
        )  # fmt: skip
        known = self._scenery.walked_legs.find(key)
        if known and (walked_leg := known.by_metres.get(self._whole_metres(first, known.ends))):
            return walked_leg
        ways, lengths = self._ways[first:last], self._lengths[first:last]
        walker = Walker(nodes, ways, lengths, leg.manner, heading, self._scenery, rules)
        ends = [stretch.last for stretch in walker.stretches]
        metres = self._whole_metres(first, ends)
        walked_leg = walker.walk(before, after, way_on, metres)
        if known:
            known.by_metres[metres] = walked_leg
        elif self._scenery.walked_legs.is_asked_again(key):
            self._scenery.walked_legs.put(key, KnownLeg(ends, {metres: walked_leg}))
        return walked_leg

    def _whole_metres(self, first: int, ends: list[int]) -> tuple[int, ...]:
        """From the leg's start to each end. Rounded as the route's running total, so that all add up."""
        walked = self._walked
        start = round(walked[first])
        return tuple([round(walked[first + end]) - start for end in ends])
