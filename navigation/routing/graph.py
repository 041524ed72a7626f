"""The walking graph as plain values, and what its paths measure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spaces.places import OUTSIDE, Place

WALK, RAMP, STAIRS, ESCALATOR, ELEVATOR = "walk", "ramp", "stairs", "escalator", "elevator"
STEPPED = frozenset({STAIRS, ESCALATOR})
CLIMBING = STEPPED | {ELEVATOR}

STAIRS_METRES_PER_FLOOR = 8
# Steps between two points at one spot of one level would otherwise take no time.
SHORTEST_FLIGHT_M = 1.0


@dataclass(frozen=True, slots=True)
class Storey:
    """Where a POI lies: on a floor, in a building whose floors are not mapped, or outdoors."""

    part: int = OUTSIDE
    building: str = ""
    floor: str = ""
    level: float | None = 0.0
    """Ground level where there is no floor. None for a floor whose height nobody gave."""
    floor_id: str = ""
    outdoors: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "outdoors", self.part == OUTSIDE)


OUTDOORS = Storey()


@dataclass(slots=True, eq=False)
class Node:
    """A POI."""

    pk: int
    poi_id: str
    point: complex
    """Metres east, and (the imaginary part) north."""
    storey: Storey = OUTDOORS
    name: str = ""
    audiences: frozenset[str] = frozenset()
    passable: bool = True
    place: Place | None = None
    """The space that is bound to it, else the room that it lies in. Whoever sees the POI sees this."""


@dataclass(slots=True, unsafe_hash=True)
class Way:
    """A path. Its ends are the `pk` of two nodes. Never changed; not frozen, which is slow to build."""

    pk: int
    start: int
    end: int
    kind: str = WALK
    name: str = ""
    length_m: float | None = None
    one_way: bool = False
    wheelchair: bool = True
    audience: str = ""
    """Empty for a public one."""
    hours: str = ""

    @property
    def step_free(self) -> bool:
        return self.wheelchair and self.kind not in STEPPED


@dataclass(slots=True)
class Trail:
    """The way that a search found: `ways[i]` leads from `nodes[i]` to `nodes[i + 1]`."""

    nodes: list[Node]
    ways: list[Way]
    lift_doors: list[int]
    """The indexes of the nodes at which one gets into a lift and out of it, in turn."""

    def rides(self) -> Iterator[tuple[int, int]]:
        """The first and the last node of each."""
        doors = iter(self.lift_doors)
        return zip(doors, doors, strict=False)

    def add_reversed(self, other: "Trail") -> None:
        """Goes on along a trail that ends where this one does."""
        self.nodes += other.nodes[-2::-1]
        self.ways += other.ways[::-1]
        for door in other.lift_doors[::-1]:
            self.lift_doors.append(len(self.ways) - door)


def floors_between(a: Storey, b: Storey) -> float:
    if a is b:
        return 0.0
    if a.level is None or b.level is None:
        return float(a.floor != b.floor)
    return abs(a.level - b.level)


def metres(way: Way, a: Node, b: Node) -> float:
    if way.kind == ELEVATOR:
        return 0.0
    if way.length_m is not None:
        return way.length_m
    in_plan = abs(b.point - a.point)
    if way.kind == STAIRS:
        return max(in_plan, STAIRS_METRES_PER_FLOOR * floors_between(a.storey, b.storey))
    return in_plan


class Pace(NamedTuple):
    """Seconds for one unit of each effort."""

    metre: float = 1 / 1.2
    stairs_floor: float = 20
    escalator_floor: float = 15
    elevator_floor: float = 3
    elevator_wait: float = 30


PER_METRE, PER_WAIT = Pace._fields.index("metre"), Pace._fields.index("elevator_wait")
_PER_FLOOR = {kind: Pace._fields.index(f"{kind}_floor") for kind in (STAIRS, ESCALATOR, ELEVATOR)}


def effort(way: Way, a: Node, b: Node) -> tuple[int, float]:
    """What the way takes, as an index into a `Pace` and a number of its units. Waiting is not included."""
    if way.kind not in CLIMBING:
        return PER_METRE, metres(way, a, b)
    floors = floors_between(a.storey, b.storey)
    if floors or way.kind == ELEVATOR:
        return _PER_FLOOR[way.kind], floors
    return PER_METRE, max(metres(way, a, b), SHORTEST_FLIGHT_M)
