"""From a trail to a route: its segments and its totals."""

import math
from itertools import accumulate, pairwise
from operator import sub
from typing import cast

from navigation.routing.graph import (
    CLIMBING,
    ELEVATOR,
    ESCALATOR,
    STAIRS,
    Pace,
    Trail,
    effort,
    floors_between,
    metres,
)
from navigation.routing.instructions import marks, wording
from navigation.routing.instructions.guide import Guide, Instruction
from navigation.routing.instructions.legs import RIDE, Leg, legs_of
from navigation.routing.instructions.scenery import Scenery
from navigation.routing.instructions.steps import Step, Walk
from navigation.routing.results import Route, Segment, VerticalMode
from navigation.routing.rules import Rules

_FLOAT_ERROR_SECONDS = 5e-7


def whole_minutes(seconds: float) -> int:
    """Rounded up, ignoring floating-point error: 72 m at 1.2 m/s is one minute."""
    return math.ceil((seconds - _FLOAT_ERROR_SECONDS) / 60)


def describe(trail: Trail, rules: Rules, scenery: Scenery) -> Route:
    lengths, times, climbs = _measure(trail, rules.pace)
    legs = legs_of(trail, lengths, climbs)
    walked = _walked(lengths, legs)
    said = Guide(trail, lengths, walked, scenery, rules).instructions(legs)
    steps = _steps(trail, said) if said else ()
    seconds, vertical_mode = math.fsum(times), _main_climb(legs)
    return Route(
        from_poi_id=trail.nodes[0].poi_id,
        to_poi_id=trail.nodes[-1].poi_id,
        accessible=rules.step_free,
        seconds=seconds,
        distance_m=round(walked[-1]),
        walk_minutes=whole_minutes(seconds),
        floor_change=vertical_mode != "none" or _walks_to_another_floor(trail),
        vertical_mode=vertical_mode,
        segments=_segments(trail, said, steps, walked, times, rules) if said else (),
        steps=steps,
    )


def _measure(trail: Trail, pace: Pace) -> tuple[list[float], list[float], list[int]]:
    """Each way's metres and seconds, and which ways climb.

    Most are walks as long as their line on the plan, so all are taken for such at first.
    """
    nodes, per_metre, climbs = trail.nodes, pace.metre, []
    points = [node.point for node in nodes]
    lengths: list[float] = list(map(abs, map(sub, points[1:], points)))
    times = [length * per_metre for length in lengths]
    for step, way in enumerate(trail.ways):
        if way.kind in CLIMBING:
            climbs.append(step)
            a, b = nodes[step], nodes[step + 1]
            if way.kind == ELEVATOR:
                lengths[step], times[step] = 0.0, pace.elevator_floor * floors_between(a.storey, b.storey)
            else:
                unit, amount = effort(way, a, b)
                lengths[step], times[step] = metres(way, a, b), pace[unit] * amount
        elif way.length_m is not None:
            lengths[step], times[step] = way.length_m, way.length_m * per_metre
    for step in trail.boardings:
        times[step] += pace.elevator_wait
    return lengths, times, climbs


def _walked(lengths: list[float], legs: list[Leg]) -> list[float]:
    on_foot = lengths.copy()
    for leg in legs:
        if leg.manner == RIDE:
            on_foot[leg.first : leg.last] = [0.0] * (leg.last - leg.first)
    return list(accumulate(on_foot, initial=0.0))


def _main_climb(legs: list[Leg]) -> VerticalMode:
    """The kind that covers the most floors; of two that cover as many, the easier."""
    floors = {ELEVATOR: 0.0, ESCALATOR: 0.0, STAIRS: 0.0}
    for leg in legs:
        if leg.kind:
            # A lift changes level even where the map has no floors, as outdoors.
            floors[leg.kind] += leg.floors or 1
    main = max(floors, key=floors.__getitem__)
    return cast(VerticalMode, main if floors[main] else "none")


def _walks_to_another_floor(trail: Trail) -> bool:
    storeys = [node.storey for node in trail.nodes if not node.storey.outdoors]
    return any(a is not b and floors_between(a, b) for a, b in pairwise(storeys))


def _steps(trail: Trail, said: list[Instruction]) -> tuple[Step, ...]:
    nodes, steps = trail.nodes, []
    start = marks.route_end(nodes[0], said[0].leg, "start")
    for this, following in pairwise(said):
        turn_at = following.action.moves[0].at if isinstance(following.action, Walk) else None
        end = marks.between(nodes[this.last], this.leg, following.leg, turn_at)
        steps.append(Step(start, end, this.action))
        start = end
    return *steps, Step(start, marks.route_end(nodes[-1], said[-1].leg, "end"), said[-1].action)


def _segments(
    trail: Trail,
    said: list[Instruction],
    steps: tuple[Step, ...],
    walked: list[float],
    times: list[float],
    rules: Rules,
) -> tuple[Segment, ...]:
    nodes, segments = trail.nodes, []
    poi_ids = tuple([node.poi_id for node in nodes])
    from_name, metres_before = wording.point_name(steps[0].start), 0
    for number, (instruction, (_, end, action)) in enumerate(zip(said, steps, strict=True), 1):
        leg, first, last = instruction.leg, instruction.first, instruction.last
        if leg.manner == RIDE:
            halls = [
                it.poi_id for it in nodes[first : last + 1] if not it.audiences or rules.sees(it.audiences)
            ]
            distance, passed = None, tuple(halls)
        else:
            distance, passed = round(walked[last]) - metres_before, poi_ids[first : last + 1]
            metres_before += distance
        to_name, (leaves, reaches) = wording.point_name(end), action.floors
        segments.append(
            Segment(
                number,
                "outdoor" if leaves.outdoors and reaches.outdoors else "indoor",
                from_name,
                to_name,
                wording.floors(leaves, reaches),
                instruction.text or wording.instruction(action),
                distance,
                whole_minutes(sum(times[first:last])),
                cast(VerticalMode, leg.kind or "none"),
                passed,
            )
        )
        from_name = to_name
    return tuple(segments)
