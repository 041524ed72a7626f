"""Directions as data, in no language: codes, metres and stored names. `wording.py` puts them into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from navigation.routing.graph import OUTDOORS, Storey

# On one move.
MOST_PASSED = 3

Hand = Literal["", "left", "right"]
Turn = Literal[
    "", "straight", "slight_left", "slight_right", "left", "right", "sharp_left", "sharp_right", "back"
]
Compass = Literal["", "east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"]
"""Each is empty where the map does not show it."""

MarkKind = Literal[
    "place",  # A space, a POI or a way, by its name.
    "room",  # Likewise, where it has walls and a door.
    "building",
    "door",  # Between a building and the open air. It may have no name.
    "exit",  # An unnamed way out, seen from inside.
    "floor",  # Of the building that one is in.
    "storey",  # A floor with its building, or the outdoors.
    "conveyance",  # A lift, stairs or an escalator.
    "landing",  # Likewise, on one floor.
    "position",  # Where the phone is.
    "path",  # The nameless point at which a walk from there joins the map.
    "start",
    "end",
    "corner",  # A turn with no other way to take.
    "junction",
    "t_junction",
    "crossroads",
]


@dataclass(slots=True)
class Mark:
    """Something that directions point to. The role may see it. Never changed, since routes share them."""

    kind: MarkKind
    name: str = ""
    storey: Storey = OUTDOORS
    space_id: str = ""
    side: Compass = ""
    """The side of its building that a door, or a spot at the wall, is on."""
    near: "Mark | None" = None
    """What stands beside a corner or junction."""
    path_kind: str = ""
    """Of a conveyance or landing."""


class Road(NamedTuple):
    """One with no name is told by its kind: a ramp, steps, an escalator."""

    name: str
    kind: str


class Passing(NamedTuple):
    how: Literal["left", "right", "past", "through", "across"]
    mark: Mark


@dataclass(slots=True)
class Move:
    """A turn, and the straight stretch or the long curve after it."""

    metres: int
    turn: Turn = ""
    compass: Compass = ""
    """Given where the turn is not known."""
    at: Mark | None = None
    roads: tuple[Road, ...] = ()
    follows: bool = False
    """Whether the roads hold for most of the way."""
    curves: bool = False
    passes: tuple[Passing, ...] = ()


@dataclass(slots=True)
class Opening:
    how: Literal["from", "out_of", "entered", "alighted"]
    mark: Mark | None = None
    metres: int = 0
    turn: Turn = ""
    """After a step of `metres` out of a room."""


@dataclass(slots=True)
class Walk:
    """Never changed once it is part of a route, since routes share them."""

    floors: tuple[Storey, Storey]
    moves: list[Move]
    opening: Opening | None = None
    goal: Mark | None = None
    goal_hand: Hand = ""
    goal_aside_m: int = 0
    """How far to that side the goal lies."""


@dataclass(slots=True)
class Climb:
    """One ride, or a run of flights."""

    floors: tuple[Storey, Storey]
    by: Mark
    direction: Literal["", "up", "down"]
    to: Mark | None
    """None where the map has no floors, as for a lift outdoors."""
    onto: str = ""
    """Then the name of the way that leads on, if it has one."""
    exit_turn: Turn = ""


class Step(NamedTuple):
    """What one segment of a route says."""

    start: Mark
    end: Mark
    action: Walk | Climb


Told = tuple[int, Walk | Climb, Mark, str, str, str]
"""A step as far as its leg alone decides it: its last node (counted from the leg's first), its action and its
end, then in words the end, the floor and the instruction."""
