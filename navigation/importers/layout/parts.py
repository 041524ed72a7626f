"""A layout as plain values, and the map features and table rows that it gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY, Access, Area, Building, Door, Label, MapFeatures, Use, Wall
from navigation.importers.graph.network import on_level
from navigation.models.layout import PartKind

COLUMNS = "part_id campus building floor kind shape name number category is_open is_private inferred"
"""Of the rows that an import writes. The table's other columns are staff's."""
Shapes = TypeVar("Shapes", BaseGeometry, NDArray[Any])
_CENTIMETRE = 0.01
_USES = {
    PartKind.ROOM: Use.ROOM,
    PartKind.CORRIDOR: Use.HALLWAY,
    PartKind.STAIRS: Use.STAIRS,
    PartKind.ELEVATOR: Use.ELEVATOR,
}
_ROLES: dict[PartKind, Literal["inner", "entrance", "main", "emergency"]] = {
    PartKind.DOOR: "inner",
    PartKind.ENTRANCE: "entrance",
    PartKind.MAIN_ENTRANCE: "main",
    PartKind.FIRE_EXIT: "emergency",
}


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    """Unique on the whole campus."""
    kind: PartKind
    level: float
    shape: BaseGeometry
    """In the campus plan's metres, as `rounded` gives it. A door is the line between its posts."""
    label: Label = field(default_factory=Label)
    is_open: bool = False
    """An area with no walls of its own, as most corridors are, or a door with no leaf."""
    is_private: bool = False
    inferred: str = ""
    """Why a door is assumed, or what a room's number would be, worded for staff."""
    infers_door: bool = False
    is_staffs: bool = False
    """Drawn in the editor, not imported."""
    at: XY | None = None
    """Where staff have put an area's point."""

    @property
    def point_id(self) -> str:
        return on_level(self.id, self.level)

    def row(self) -> dict[str, str]:
        """Without the cells that name its floor."""
        return {
            "part_id": self.id,
            "kind": self.kind.value,
            "shape": shapely.to_wkt(self.shape, rounding_precision=2),
            "name": self.label.name[:150],
            "number": self.label.number[:50],
            "category": self.label.category[:50],
            "is_open": "yes" if self.is_open else "no",
            "is_private": "yes" if self.is_private else "no",
            "inferred": self.inferred,
        }


def rounded(shape: Shapes) -> Shapes:
    """Exactly as it reads back from its row. A sliver comes back empty."""
    on_grid = shapely.set_precision(
        shapely.make_valid(shape, method="structure", keep_collapsed=False), _CENTIMETRE
    )
    return shapely.from_wkt(shapely.to_wkt(on_grid, rounding_precision=2))


def features_of(parts: Iterable[Part], building: Building) -> MapFeatures:
    """The same for the same parts in any order, so that the paths are too."""
    features = MapFeatures(buildings=[building])
    parts = sorted(parts, key=lambda part: (part.level, part.id))
    openings = [part for part in parts if part.kind == PartKind.OPENING]
    for part in parts:
        levels, access = (part.level,), Access(private=part.is_private)
        if use := _USES.get(part.kind):
            # Areas that are not walled run into one another, which a room or a numbered corridor must not.
            walled = not part.is_open or use == Use.ROOM or bool(part.label.number)
            area = Area(part.id, use, levels, part.shape, walled, part.label, access, building.id)
            has_open_side = part.is_open and (walled or use != Use.HALLWAY)
            features.areas.append(
                replace(area, infers_door=part.infers_door, at=part.at, has_open_side=has_open_side)
            )
        elif role := _ROLES.get(part.kind):
            at = round(part.shape.centroid.x, 2), round(part.shape.centroid.y, 2)
            facing = _facing(part)
            features.doors.append(
                Door(part.id, at, levels, role, not part.is_open, part.label, access, facing)
            )
            features.walls += [Wall(levels, part.shape, is_doorway=True)] if facing else []
        elif part.kind != PartKind.OPENING and not (shape := standing(part, openings)).is_empty:
            features.walls.append(Wall(levels, shape, is_blind=part.kind == PartKind.VOID or part.is_staffs))
    return features


def _facing(door: Part) -> XY | None:
    """Only a drawing's door stands in a gap. Staff put theirs on the wall."""
    if door.is_staffs or not door.shape.length:
        return None
    along = complex(*door.shape.coords[-1]) - complex(*door.shape.coords[0])
    return (-along.imag / abs(along), along.real / abs(along)) if along else None


def standing(part: Part, openings: Iterable[Part]) -> BaseGeometry:
    """What is left of a wall where staff have taken stretches out of the drawing's."""
    shape = part.shape
    for opening in openings if part.kind == PartKind.WALL and not part.is_staffs else ():
        if opening.level == part.level and opening.shape.intersects(shape):
            shape = shape.difference(opening.shape)
    return shape
