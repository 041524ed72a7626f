"""What was recognised in the drawing of one floor, in the drawing's metres."""

from dataclasses import dataclass, field

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.recognition.layers import LayerRole
from navigation.importers.features import NOWHERE, XY, Label, Use


@dataclass(frozen=True, slots=True)
class Room:
    """Also a corridor, a staircase or a lift."""

    shape: Polygon
    use: Use
    label: Label = field(default_factory=Label)
    is_open: bool = False
    """No walls close it: it shares its floor with a corridor or another room."""
    expected_number: str = ""
    """405 for the room that a typical floor's plan numbers 305. Only a room list makes it the room's."""


@dataclass(frozen=True, slots=True)
class Doorway:
    ends: tuple[XY, XY]
    leads_outside: bool = False
    inferred: str = ""
    """What is assumed here that the drawing does not show, worded for staff."""


@dataclass(slots=True)
class FloorPlan:
    rooms: list[Room] = field(default_factory=list)
    doors: list[Doorway] = field(default_factory=list)
    walls: list[BaseGeometry] = field(default_factory=list)
    """All that nobody walks through: walls, glazing, railings and columns."""
    voids: list[Polygon] = field(default_factory=list)
    outline: BaseGeometry = NOWHERE
    layer_roles: dict[str, LayerRole] = field(default_factory=dict)
    lost_numbers: list[str] = field(default_factory=list)
    """The room numbers that stand in no room."""
    warnings: list[str] = field(default_factory=list)
    """Worded for staff."""
