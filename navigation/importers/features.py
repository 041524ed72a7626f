"""What a map holds, whatever its format: plain values, in the metres of the campus plan.

A format's reader gives `MapFeatures`, `graph` derives the ways through them, and `rows` makes the tables.
Every `id` is unique within its list, the same in each edition of the map, and used by no other map.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.basics import XY, Levels
from navigation.importers.basics import UnreadableMapError as UnreadableMapError
from spaces.details.hours import common_hours
from spaces.places import NO_DETAILS, Details

PathKind = Literal["walk", "ramp", "stairs", "escalator", "elevator"]

GROUND = 0.0
NOWHERE = Polygon()
# People ask for these without a name. Maps list furniture as amenities too, but nobody asks the way to it.
SOUGHT_UNNAMED = frozenset(
    {"toilet", "nursing_room", "printer", "drinking_water", "atm", "vending_machine", "cafe", "shower"}
)


class Use(StrEnum):
    ROOM = "room"
    """Somewhere to go to, and not a way to elsewhere."""
    HALLWAY = "hallway"
    STAIRS = "stairs"
    ELEVATOR = "elevator"
    PLAZA = "plaza"
    """Open ground outdoors."""


SHAFTS = frozenset({Use.STAIRS, Use.ELEVATOR})
STEPS = "台阶"
"""The name of stairs that stay within their floor."""


@dataclass(frozen=True, slots=True)
class Label:
    name: str = ""
    number: str = ""
    aliases: tuple[str, ...] = ()
    category: str = ""
    # Neither makes a label of one that has no name or number.
    name_en: str = field(default="", compare=False)
    details: Details = field(default=NO_DETAILS, compare=False)

    def merged_with(self, other: "Label") -> "Label":
        name, number = self.name or other.name, self.number or other.number
        aliases = dict.fromkeys((*self.aliases, other.name, other.number, *other.aliases))
        kept = tuple(alias for alias in aliases if alias not in ("", name, number))
        name_en = self.name_en or (other.name_en if name == other.name or not self.name else "")
        details = self.details.filled_from(other.details)
        return Label(name, number, kept, self.category or other.category, name_en, details)


@dataclass(frozen=True, slots=True)
class Access:
    private: bool = False
    wheelchair: bool = True
    hours: str = ""
    """In the spelling of `spaces.details.hours`. Empty: always."""

    def __and__(self, other: "Access") -> "Access":
        hours = common_hours(self.hours, other.hours)
        return Access(self.private or other.private, self.wheelchair and other.wheelchair, hours)


@dataclass(frozen=True, slots=True)
class Building:
    id: str
    shape: BaseGeometry
    label: Label = Label()
    private: bool = False
    footing: BaseGeometry | None = None
    """What is at street level, if not all of it is: a skywalk has nothing there."""
    spans_roads: bool = False
    """Whether a road that is drawn through it may be believed, as through a gatehouse."""
    archways: BaseGeometry = NOWHERE
    """Only mapped ways pass these, since a building's parts are seldom all mapped."""

    @property
    def standing(self) -> BaseGeometry:
        return self.shape if self.footing is None else self.footing


@dataclass(frozen=True, slots=True)
class Area:
    id: str
    use: Use
    levels: Levels
    shape: BaseGeometry
    walled: bool
    label: Label = Label()
    access: Access = Access()
    building: str = ""
    infers_door: bool = True
    """Whether it may be given a door if none is drawn."""
    at: XY | None = None
    """Where its point is, if not in the middle."""
    has_open_side: bool = False
    """Walled, but also entered wherever no wall parts it from a corridor or another such area."""

    @property
    def is_space(self) -> bool:
        """A corridor's number is for the caretaker, and `F03` would read as a floor."""
        if self.use in (Use.HALLWAY, Use.PLAZA):
            return bool(self.label.name or self.label.category or (self.walled and self.label.number))
        return True


@dataclass(frozen=True, slots=True)
class Door:
    id: str
    at: XY
    levels: Levels
    """Empty when the map does not say."""
    role: Literal["inner", "entrance", "main", "emergency", "exit_only", "entry_only"] = "inner"
    has_leaf: bool = True
    label: Label = Label()
    access: Access = Access()
    facing: XY | None = None
    """A unit vector square to its wall, where the map draws the gap that it stands in."""

    @property
    def is_way_in(self) -> bool:
        return self.role in ("entrance", "main", "entry_only")


@dataclass(frozen=True, slots=True)
class Wall:
    """A line, a pillar's point or a solid polygon."""

    levels: Levels
    shape: BaseGeometry
    is_blind: bool = False
    """No door is inferred in it."""
    is_doorway: bool = False
    """It shuts the gap that a door stands in, so that the door is the only way through."""


@dataclass(frozen=True, slots=True)
class Spot:
    """A place with no walls of its own: a toilet, a shop, a statue, a lake, a lift."""

    id: str
    at: XY
    levels: Levels
    label: Label = Label()
    access: Access = Access()
    extent: BaseGeometry | None = None
    """What is drawn of it, if that is more than a point."""
    is_premises: bool = False
    """Whether `extent` is the grounds of a clinic, a school or the like, and not a place in the open."""


@dataclass(frozen=True, slots=True)
class Line:
    """A mapped way. Lines meet one another, doors and lifts where they share a vertex's id."""

    id: str
    kind: PathKind
    vertices: tuple[tuple[str, XY], ...]
    levels: Levels = ()
    """Empty for a way on the ground outdoors. With several, it leads from the lowest to the highest."""
    rises: bool | None = None
    one_way: bool = False
    off_ground: bool = False
    """A bridge or tunnel of unknown level, which passes over or under whatever it crosses."""
    name: str = ""
    access: Access = Access()
    covered: bool = False
    """An arcade or a passage, which may run within a building's outline."""
    inferred: str = ""
    """What is assumed here that the map does not show, worded for staff."""

    @property
    def course(self) -> list[XY]:
        return [at for _, at in self.vertices]


@dataclass(frozen=True, slots=True)
class FloorName:
    level: float
    name: str
    at: XY


@dataclass(slots=True)
class MapFeatures:
    credit: str = ""
    buildings: list[Building] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    doors: list[Door] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    lifts: list[Spot] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    floor_names: list[FloorName] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What was repaired or skipped, worded for staff."""
    fences: list[BaseGeometry] = field(default_factory=list)
    """Walls, fences and hedges out of doors, as lines."""
    banks: list[BaseGeometry] = field(default_factory=list)
    """The edges of lakes and the courses of rivers, as lines. Only mapped ways cross them."""
    left_out: list[tuple[Spot, str]] = field(default_factory=list)
    """What has a name and is no place, each with the reason, worded for staff."""
    notes: list[str] = field(default_factory=list)
    """For the report: what was not read, and needs no checking."""
    is_indoors_only: bool = False
    """A floor's layout, whose doors are joined to the outdoors by a step of their own."""
