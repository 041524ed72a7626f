"""Splits a trail into legs by mode of travel: on a floor, outdoors, a lift ride, a run of stairs."""

import re
from dataclasses import dataclass
from itertools import compress, count
from operator import is_not

from navigation.routing.graph import CLIMBING, ELEVATOR, Node, Trail, Way, floors_between

# A walk up to this long between two flights is a landing of the same stairwell.
LONGEST_LANDING_M = 12
# A walk shorter than this rounds to no distance, so it is not a step of its own.
SHORTEST_WALK_M = 0.5
# Two buildings' ground floors joined by a longer way than this are joined through the open air.
LONGEST_DOORWAY_M = 8
_COVERED = re.compile(r"廊|桥|通道|地道|隧道|corridor|bridge|tunnel|passage", re.IGNORECASE)


# Modes of travel. Not an Enum: on Python 3.11 its members are slow to look up.
INDOORS, OPEN_AIR, FLIGHTS, RIDE = "indoors", "open air", "flights", "ride"
LINK = "link"
"""On foot to another floor or building: a ramp, a bridge, a tunnel."""


@dataclass(slots=True)
class Leg:
    manner: str
    first: int
    last: int
    """Indexes into the trail's nodes."""
    kind: str = ""
    """Of a ride or of flights, with their name and the number of floors."""
    name: str = ""
    floors: float = 0


def legs_of(trail: Trail, lengths: list[float], climbs: list[int]) -> list[Leg]:
    """`climbs` are the indexes of the lifts, stairs and escalators among the trail's ways."""
    legs: list[Leg] = []
    for leg in _runs(trail, lengths, climbs):
        if leg.manner == FLIGHTS and not leg.floors:
            # A few steps on one level belong to the walk around them.
            leg = Leg(_on_foot(trail, lengths, leg.first), leg.first, leg.last)
        if legs and not leg.kind and legs[-1].manner == leg.manner:
            legs[-1].last = leg.last
        elif leg.manner != FLIGHTS or not _joins_stairwell(legs, leg, trail, lengths):
            legs.append(leg)
    return _without_idle_walks(legs, lengths)


def _runs(trail: Trail, lengths: list[float], climbs: list[int]) -> list[Leg]:
    """Neighbouring ways of one manner, with each ride and each flight on its own."""
    runs: list[Leg] = []
    ways, storeys, done = trail.ways, [node.storey for node in trail.nodes], 0
    changes = compress(count(), map(is_not, storeys, storeys[1:]))
    for step in sorted({*changes, *climbs}):
        if done < step:
            runs.append(Leg(OPEN_AIR if storeys[done].outdoors else INDOORS, done, step))
        way, done = ways[step], step + 1
        if way.kind not in CLIMBING:
            runs.append(Leg(_on_foot(trail, lengths, step), step, done))
            continue
        floors = floors_between(storeys[step], storeys[done])
        if way.kind != ELEVATOR or step in trail.boardings:
            runs.append(
                Leg(RIDE if way.kind == ELEVATOR else FLIGHTS, step, done, way.kind, way.name, floors)
            )
        else:
            ride = runs[-1]
            ride.last, ride.name, ride.floors = done, ride.name or way.name, ride.floors + floors
    if done < len(ways):
        runs.append(Leg(OPEN_AIR if storeys[done].outdoors else INDOORS, done, len(ways)))
    return runs


def _on_foot(trail: Trail, lengths: list[float], step: int) -> str:
    a, b = trail.nodes[step].storey, trail.nodes[step + 1].storey
    if a.outdoors or b.outdoors:
        return OPEN_AIR
    if a.part == b.part:
        return LINK if floors_between(a, b) else INDOORS
    return OPEN_AIR if _in_open_air(trail.ways[step], a.level, b.level, lengths[step]) else LINK


def _in_open_air(way: Way, level_a: float | None, level_b: float | None, length: float) -> bool:
    return level_a == level_b == 0 and length > LONGEST_DOORWAY_M and not _COVERED.search(way.name)


def _joins_stairwell(legs: list[Leg], flight: Leg, trail: Trail, lengths: list[float]) -> bool:
    """Adds the flight, with the landing before it, to the run that it continues."""
    at = len(legs) - 1
    if legs and legs[at].manner == INDOORS:
        at -= 1
    if at < 0:
        return False
    run, nodes = legs[at], trail.nodes
    if (
        run.kind != flight.kind
        or (run.name and flight.name and run.name != flight.name)
        or sum(lengths[run.last : flight.first]) > LONGEST_LANDING_M
        or rise(nodes[run.first], nodes[run.last]) * rise(nodes[flight.first], nodes[flight.last]) < 0
    ):
        return False
    run.last, run.name, run.floors = flight.last, run.name or flight.name, run.floors + flight.floors
    del legs[at + 1 :]
    return True


def rise(a: Node, b: Node) -> float:
    """In floors; 0 when a height is unknown."""
    return 0 if a.storey.level is None or b.storey.level is None else b.storey.level - a.storey.level


def _without_idle_walks(legs: list[Leg], lengths: list[float]) -> list[Leg]:
    kept: list[Leg] = []
    for leg in legs:
        if leg.kind or leg.manner == LINK or sum(lengths[leg.first : leg.last]) >= SHORTEST_WALK_M:
            leg.first = kept[-1].last if kept else 0
            kept.append(leg)
    if not kept:
        return legs[:1] and [Leg(legs[0].manner, 0, legs[-1].last)]
    kept[-1].last = legs[-1].last
    return kept
