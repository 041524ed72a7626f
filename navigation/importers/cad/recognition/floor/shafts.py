"""Which zones are stairwells and lifts, and which stairs stand in the open."""

from collections import defaultdict
from collections.abc import Sequence

import shapely

from navigation.importers.cad.recognition.floor.zones import Zone, ZoneIndex
from navigation.importers.cad.recognition.linework import Linework
from navigation.importers.cad.recognition.symbols.stairs import Staircase
from navigation.importers.cad.recognition.text.tags import Tag
from navigation.importers.cad.recognition.text.wording import Kind

LIFT_SHAFT_M2 = (1.8, 16.0)
_LANDINGS_M2 = 25.0
_LANDINGS_SHARE = 2.5
# Steps between the seats of a lecture hall, or up to its stage, are part of the room.
_AISLE_STEPS_M2 = 8.0
_NAME_M = 3.0


def mark_stairwells(faces: Sequence[Zone], tags: Sequence[Tag], linework: Linework) -> list[Staircase]:
    """Marks the faces that hold little but stairs, and returns the stairs that stand in the open."""
    index = ZoneIndex(faces)
    said = _kinds_said(index, tags)
    names = shapely.STRtree([tag.at for tag in tags if tag.kind == Kind.STAIRS])
    held = defaultdict(list)
    for stairs in linework.stairs:
        if face := index.at(stairs.shape.point_on_surface()) or next(iter(index.near(stairs.shape, 0)), None):
            held[face].append(stairs)
    in_the_open = []
    for face, found in held.items():
        treads, area = sum(stairs.shape.area for stairs in found), face.shape.area
        is_room = Kind.ROOM in said[face] and treads < area / 4 and not face.is_outside
        is_well = area <= _LANDINGS_M2 + treads * _LANDINGS_SHARE and not face.is_outside
        if is_well and not is_room and not said[face] & {Kind.VOID, Kind.HALLWAY}:
            face.kind = Kind.STAIRS
        else:
            if face.is_outside or (is_room and Kind.HALLWAY not in said[face]):
                found = [s for s in found if not s.is_steps or len(names.query(s.shape, "dwithin", _NAME_M))]
            in_the_open += [s for s in found if not is_room or s.is_signed or s.shape.area > _AISLE_STEPS_M2]
    return in_the_open


def mark_lifts(zones: Sequence[Zone], tags: Sequence[Tag], linework: Linework) -> None:
    index = ZoneIndex(zones)
    said = _kinds_said(index, tags)
    for car in linework.cars:
        zone = index.at(car.centroid)
        if zone and LIFT_SHAFT_M2[0] <= zone.shape.area <= LIFT_SHAFT_M2[1] and Kind.ROOM not in said[zone]:
            # A cross from corner to corner is a shaft for pipes.
            is_lift = Kind.LIFT in said[zone] or car.area < zone.shape.area * 0.9
            zone.kind = zone.kind or (Kind.LIFT if is_lift else Kind.SHAFT)


def _kinds_said(index: ZoneIndex, tags: Sequence[Tag]) -> dict[Zone | None, set[Kind | None]]:
    said = defaultdict(set)
    for tag in tags:
        said[index.at(tag.at)].add(tag.kind)
    return said
