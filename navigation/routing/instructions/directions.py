"""From a trail to a route: its segments and its totals."""

import math
from itertools import pairwise

from navigation.routing.graph import Trail, floors_between
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.guide import Guide
from navigation.routing.instructions.legs import RIDE, Itinerary, Leg
from navigation.routing.instructions.steps import Step, Told
from navigation.routing.results import Route, Segment, VerticalMode
from navigation.routing.rules import Rules

_FLOAT_ERROR_SECONDS = 5e-7
_EASIEST_FIRST: tuple[VerticalMode, ...] = ("elevator", "escalator", "stairs")
# Makes a named tuple in half the time that calling its class takes.
_new = tuple.__new__


def whole_minutes(seconds: float) -> int:
    """Rounded up, ignoring floating-point error: 72 m at 1.2 m/s is one minute."""
    return math.ceil((seconds - _FLOAT_ERROR_SECONDS) / 60)


def describe(trail: Trail, rules: Rules, guide: Guide) -> Route:
    start, goal = trail.nodes[0].poi_id, trail.nodes[-1].poi_id
    if not trail.ways:
        return Route(start, goal, rules.step_free, None, 0.0, 0, 0)
    itinerary = Itinerary(trail, rules.pace)
    segments, steps = _segments(itinerary, guide.tell(itinerary, rules), rules)
    seconds, mode = math.fsum(itinerary.times), _main_climb(itinerary.legs)
    metres, minutes = round(itinerary.walked[-1]), whole_minutes(seconds)
    floor_change = mode != "none" or _walks_to_another_floor(trail)
    return Route(
        start,
        goal,
        rules.step_free,
        None,
        seconds,
        metres,
        minutes,
        floor_change,
        mode,
        segments,
        steps=steps,
    )


def _main_climb(legs: list[Leg]) -> VerticalMode:
    """The kind that covers the most floors; of two that cover as many, the easier."""
    floors: dict[str, float] = {}
    for leg in legs:
        if leg.kind:
            # A lift changes level even where the map has no floors, as outdoors.
            floors[leg.kind] = floors.get(leg.kind, 0.0) + (leg.floors or 1)
    main: VerticalMode = "none"
    most = 0.0
    for kind in _EASIEST_FIRST:
        if kind in floors and floors[kind] > most:
            main, most = kind, floors[kind]
    return main


def _walks_to_another_floor(trail: Trail) -> bool:
    storeys = [node.storey for node in trail.nodes if not node.storey.outdoors]
    return len(storeys) > 1 and any(a is not b and floors_between(a, b) for a, b in pairwise(storeys))


def _segments(
    itinerary: Itinerary, told: list[tuple[Leg, list[Told]]], rules: Rules
) -> tuple[tuple[Segment, ...], tuple[Step, ...]]:
    nodes, walked, times, steps = itinerary.nodes, itinerary.walked, itinerary.times, []
    segments: list[Segment] = []
    poi_ids = tuple([node.poi_id for node in nodes])
    start = marks.route_end(nodes[0], itinerary.legs[0], "start")
    from_name, first, metres_before = wording.point_name(start), 0, 0
    for leg, its_steps in told:
        for last, action, end, to_name, floor, text in its_steps:
            last += leg.first
            if leg.manner == RIDE:
                halls = nodes[first : last + 1]
                seen = [it.poi_id for it in halls if not it.audiences or rules.sees(it.audiences)]
                metres, passed = None, tuple(seen)
            else:
                metres, passed = round(walked[last]) - metres_before, poi_ids[first : last + 1]
                metres_before += metres
            leaves, reaches = action.floors
            kind, mode = "outdoor" if leaves.outdoors and reaches.outdoors else "indoor", leg.kind or "none"
            seq, minutes = len(segments) + 1, whole_minutes(sum(times[first:last]))
            segments.append(
                _new(Segment, (seq, kind, from_name, to_name, floor, text, metres, minutes, mode, passed))
            )
            steps.append(_new(Step, (start, end, action)))
            first, start, from_name = last, end, to_name
    return tuple(segments), tuple(steps)
