"""Splits a trail into legs by mode of travel: on a floor, outdoors, a lift ride, a run of stairs."""

import re
from dataclasses import dataclass
from itertools import accumulate

from navigation.routing.graph import (
    ELEVATOR,
    STEPPED,
    Node,
    Pace,
    Storey,
    Trail,
    Way,
    effort,
    floors_between,
    metres,
)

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


class Itinerary:
    """A trail with each way's metres and seconds, its legs, and the metres on foot so far at each node."""

    __slots__ = ("legs", "lengths", "nodes", "times", "walked", "ways")

    def __init__(self, trail: Trail, pace: Pace) -> None:
        self.nodes, self.ways = trail.nodes, trail.ways
        self.legs: list[Leg] = []
        self.lengths: list[float] = []
        self.times: list[float] = []
        for first, last in trail.rides():
            self._walk_to(first, pace)
            self._ride(first, last, pace)
        self._walk_to(len(trail.ways), pace)
        self._drop_idle_walks()
        self.walked = [0.0, *accumulate(self.lengths)]

    def _walk_to(self, last: int, pace: Pace) -> None:
        nodes, lengths, times, per_metre = self.nodes, self.lengths, self.times, pace.metre
        step = first = len(lengths)
        here = nodes[first]
        for way in self.ways[first:last]:
            there = nodes[step + 1]
            if there.storey is here.storey and way.kind not in STEPPED:
                length = abs(there.point - here.point) if way.length_m is None else way.length_m
                lengths.append(length)
                times.append(length * per_metre)
            else:
                self._add_walk(OPEN_AIR if here.storey.outdoors else INDOORS, first, step)
                self._cross(step, pace)
                first = step + 1
            step, here = step + 1, there
        self._add_walk(OPEN_AIR if here.storey.outdoors else INDOORS, first, last)

    def _cross(self, step: int, pace: Pace) -> None:
        """A way that has steps, or that leads to another storey."""
        way, a, b = self.ways[step], self.nodes[step], self.nodes[step + 1]
        length, (unit, amount) = metres(way, a, b), effort(way, a, b)
        self.lengths.append(length)
        self.times.append(pace[unit] * amount)
        if way.kind in STEPPED and (floors := floors_between(a.storey, b.storey)):
            flight = Leg(FLIGHTS, step, step + 1, way.kind, way.name, floors)
            if not self._joins_stairwell(flight):
                self.legs.append(flight)
        else:
            # A few steps on one level belong to the walk around them.
            self._add_walk(_on_foot(way, a.storey, b.storey, length), step, step + 1)

    def _ride(self, first: int, last: int, pace: Pace) -> None:
        name, floors, storey, times = "", 0.0, self.nodes[first].storey, self.times
        for step in range(first, last):
            reached = self.nodes[step + 1].storey
            between = floors_between(storey, reached)
            times.append(pace.elevator_floor * between)
            name, floors, storey = name or self.ways[step].name, floors + between, reached
        times[first] += pace.elevator_wait
        self.lengths += [0.0] * (last - first)
        self.legs.append(Leg(RIDE, first, last, ELEVATOR, name, floors))

    def _add_walk(self, manner: str, first: int, last: int) -> None:
        if self.legs and self.legs[-1].manner == manner:
            self.legs[-1].last = last
        elif first < last:
            self.legs.append(Leg(manner, first, last))

    def _joins_stairwell(self, flight: Leg) -> bool:
        """Adds the flight, with the landing before it, to the run that it continues."""
        legs, nodes, at = self.legs, self.nodes, len(self.legs) - 1
        if legs and legs[at].manner == INDOORS:
            at -= 1
        if at < 0:
            return False
        run = legs[at]
        if (
            run.kind != flight.kind
            or (run.name and flight.name and run.name != flight.name)
            or sum(self.lengths[run.last : flight.first]) > LONGEST_LANDING_M
            or rise(nodes[run.first], nodes[run.last]) * rise(nodes[flight.first], nodes[flight.last]) < 0
        ):
            return False
        run.last, run.name, run.floors = flight.last, run.name or flight.name, run.floors + flight.floors
        del legs[at + 1 :]
        return True

    def _drop_idle_walks(self) -> None:
        """Each is added to the leg after it, or at the end to the one before."""
        legs, lengths, kept = self.legs, self.lengths, []
        for leg in legs:
            if leg.kind or leg.manner == LINK or sum(lengths[leg.first : leg.last]) >= SHORTEST_WALK_M:
                kept.append(leg)
        if len(kept) < len(legs):
            self.legs, first = kept or legs[:1], 0
            self.legs[-1].last = len(lengths)
            for leg in self.legs:
                leg.first, first = first, leg.last
                if leg.manner == RIDE:
                    lengths[leg.first : leg.last] = [0.0] * (leg.last - leg.first)


def _on_foot(way: Way, a: Storey, b: Storey, length: float) -> str:
    if a.outdoors or b.outdoors:
        return OPEN_AIR
    if a.part == b.part:
        return LINK if floors_between(a, b) else INDOORS
    return OPEN_AIR if _in_open_air(way, a.level, b.level, length) else LINK


def _in_open_air(way: Way, level_a: float | None, level_b: float | None, length: float) -> bool:
    return level_a == level_b == 0 and length > LONGEST_DOORWAY_M and not _COVERED.search(way.name)


def rise(a: Node, b: Node) -> float:
    """In floors; 0 when a height is unknown."""
    return 0 if a.storey.level is None or b.storey.level is None else b.storey.level - a.storey.level
