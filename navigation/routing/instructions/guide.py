"""Goes along a trail's legs and decides what each step says."""

from navigation.routing.cache import Memo
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.legs import OPEN_AIR, Itinerary, Leg, rise
from navigation.routing.instructions.moves import Moves
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.instructions.steps import Climb, Told, Turn
from navigation.routing.instructions.stretches import Course
from navigation.routing.instructions.walker import WalkedLeg, Walker
from navigation.routing.rules import Rules

WALKS_KEPT = CLIMBS_KEPT = 4096

_KnownLeg = tuple[list[int], dict[tuple[int, ...], WalkedLeg]]
"""The ends of a leg's stretches, and the leg by their whole metres, which depend on the walk before it."""


class Guide:
    """For one version of the map. It keeps the words of what routes share, as from a lift to the door."""

    def __init__(self, scenery: Scenery) -> None:
        self.scenery = scenery
        self._moves = Moves(scenery)
        self._walks: Memo[_KnownLeg] = Memo(WALKS_KEPT)
        self._climbs: Memo[list[Told]] = Memo(CLIMBS_KEPT)

    def tell(self, route: Itinerary, rules: Rules) -> list[tuple[Leg, list[Told]]]:
        """Each leg with its steps."""
        legs, told, before, heading = route.legs, [], None, 0j
        for number, leg in enumerate(legs, 1):
            after = legs[number] if number < len(legs) else None
            if not leg.kind:
                if leg.manner == OPEN_AIR or (before and before.kind):
                    heading = 0j
                walks, exit_turn, heading = self._walk(route, before, leg, after, heading, rules)
                # A climb waits for the walk after it, which shows how to turn out of it.
                if before and before.kind:
                    told.append((before, self._climb(route, before, leg, exit_turn)))
                told.append((leg, walks))
            elif not after or after.kind:
                told.append((leg, self._climb(route, leg, after, "")))
            before = leg
        return told

    def _climb(self, route: Itinerary, leg: Leg, after: Leg | None, exit_turn: Turn) -> list[Told]:
        a, b, size = route.nodes[leg.first], route.nodes[leg.last], leg.last - leg.first
        changes_floor, onto = bool(leg.floors) or a.storey != b.storey, ""
        if not changes_floor and after and not after.kind:
            onward = (step for step in range(after.first, after.last) if route.lengths[step])
            onto = route.ways[next(onward, after.first)].name
        following = after and (after.kind, after.name)
        key = a, b, size, leg.kind, leg.name, changes_floor, onto, exit_turn, following
        if known := self._climbs.get(key):
            return known
        height = rise(a, b)
        climb = Climb(
            (a.storey, b.storey),
            marks.conveyance(leg.kind, leg.name),
            "up" if height > 0 else "down" if height else "",
            marks.floor_reached(a, b) if changes_floor else None,
            onto,
            exit_turn,
        )
        told = wording.told(size, climb, wording.climb(climb), marks.leg_end(b, leg, after))
        return self._climbs.keep(key, [told])

    def _walk(
        self,
        route: Itinerary,
        before: Leg | None,
        leg: Leg,
        after: Leg | None,
        heading: complex,
        rules: Rules,
    ) -> WalkedLeg:
        first, last = leg.first, leg.last
        nodes, so_far = tuple(route.nodes[first : last + 1]), route.walked[first : last + 1]
        way_on, key, known = route.ways[last].name if after else "", None, None
        # The legs at a route's ends and in the open air are too many to be worth keeping.
        if before and after and leg.manner != OPEN_AIR:
            # All that the walker is given. Under the same rules, the same nodes are joined by the same ways.
            key = (
                nodes, leg.manner, heading, way_on, rules,
                before.manner, before.kind, before.name, after.manner, after.kind, after.name,
            )  # fmt: skip
            known = self._walks.get(key)
            if known and (walked_leg := known[1].get(_whole_metres(so_far, known[0]))):
                return walked_leg
        course = Course(nodes, route.ways[first:last], route.lengths[first:last])
        walker = Walker(course, so_far, leg, heading, self.scenery)
        if key and not known:
            known = self._walks.keep(key, ([stretch.last for stretch in walker.stretches], {}))
        walked_leg = walker.walk(before, after, way_on, self._moves, rules)
        if known:
            ends, by_metres = known
            by_metres[_whole_metres(so_far, ends)] = walked_leg
        return walked_leg


def _whole_metres(so_far: list[float], ends: list[int]) -> tuple[int, ...]:
    start = round(so_far[0])
    return tuple([round(so_far[end]) - start for end in ends])
