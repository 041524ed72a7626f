"""A recognised floor as the parts of a layout."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.building.expected_numbers import EXPECTED, expected_in
from navigation.importers.cad.building.placing.pose import Pose
from navigation.importers.cad.floor_plan import Doorway, FloorPlan, Room
from navigation.importers.features import GROUND, Label, Use
from navigation.importers.geometry.shapes import closed_up
from navigation.importers.layout.parts import Part, rounded
from navigation.models.layout import PartKind
from spaces.tables.loaders.hidden_rooms import is_private_by_name

_KINDS = {
    Use.ROOM: PartKind.ROOM,
    Use.HALLWAY: PartKind.CORRIDOR,
    Use.PLAZA: PartKind.CORRIDOR,
    Use.STAIRS: PartKind.STAIRS,
    Use.ELEVATOR: PartKind.ELEVATOR,
}
_HALF_WALL_M = 0.25
_BY_DOOR_M = 0.6
_WALL_TILE_M = 10.0
_WALL_DETAIL_M = 0.01
# As architects shorten them, which a room list does not: 强电, 丙类储藏, ELEC.
_PLANT_OR_OFFICE = re.compile(
    r".{0,4}(?:[强弱变]电|电气|电信|空调水?|新风|排烟|水暖|水箱|[管风水电]井|报警阀|消控|消防控制|锅炉|储[藏物]|仓库|"
    r"设备|保洁|清洁|办公)[间室房所站井]?\d*|(?:elec(?:trical)?|mech(?:anical)?|stor(?:age)?|jan(?:itor)?|"
    r"boiler|telecom|idf|mdf)\.?(?: room| closet)?",
    re.I,
)
_JUST_A_CORRIDOR = re.compile(r"[内外]?(?:走廊|走道|过道|通道|廊道?)|corridor|hall ?way|circulation", re.I)


def parts_of(plan: FloorPlan, level: float, pose: Pose, prefix: str = "part") -> list[Part]:
    """The id of the plan's first room ends in `-r0`."""
    parts = [_area(f"{prefix}-r{number}", room, level) for number, room in enumerate(plan.rooms)]
    entrances = _entrances(plan.doors, parts) if level == GROUND else set()
    for number, door in enumerate(plan.doors):
        kind = PartKind.ENTRANCE if door in entrances else PartKind.DOOR
        line = shapely.LineString(door.ends)
        parts.append(Part(f"{prefix}-d{number}", kind, level, line, inferred=door.inferred))
    for kind, shapes in ((PartKind.WALL, _gathered(plan.walls)), (PartKind.VOID, plan.voids)):
        parts += [Part(f"{prefix}-{kind[0]}{n}", kind, level, shape) for n, shape in enumerate(shapes)]
    placed = rounded(pose.shape(np.array([part.shape for part in parts], dtype=object)))
    return [
        replace(part, shape=shape) for part, shape in zip(parts, placed, strict=True) if not shape.is_empty
    ]


def number_of(part: Part) -> str:
    """As written, or as a typical floor's plan implies it."""
    return part.label.number or expected_in(part.inferred)


def outline_of(plan: FloorPlan) -> BaseGeometry:
    return plan.outline or closed_up((room.shape for room in plan.rooms), _HALF_WALL_M)


def _gathered(walls: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """A floor's walls are ten thousand lines, which would be as many records. Those of a tile make one."""
    pieces = shapely.get_parts(np.array(walls, dtype=object))
    is_line = shapely.get_dimensions(pieces) == 1
    if not is_line.any():
        return pieces.tolist()
    lines = shapely.simplify(pieces[is_line], _WALL_DETAIL_M, preserve_topology=False)
    corners = shapely.bounds(lines)[:, :2]
    tiles = defaultdict(list)
    for line, tile in zip(
        lines, ((corners - corners.min(axis=0)).round(3) // _WALL_TILE_M).tolist(), strict=True
    ):
        tiles[tuple(tile)].append(line)
    return [*pieces[~is_line], *(shapely.multilinestrings(tiles[tile]) for tile in sorted(tiles))]


def _area(part_id: str, room: Room, level: float) -> Part:
    label, kind = room.label, _KINDS[room.use]
    if kind == PartKind.CORRIDOR and not label.number and _JUST_A_CORRIDOR.fullmatch(label.name):
        label = Label()
    is_private = kind == PartKind.ROOM and bool(
        is_private_by_name(label.name, label.category, label.aliases)
        or _PLANT_OR_OFFICE.fullmatch(label.name)
    )
    is_open = room.is_open or kind == PartKind.CORRIDOR
    inferred = room.expected_number and EXPECTED + room.expected_number
    return Part(part_id, kind, level, room.shape, label, is_open, is_private, inferred)


def _entrances(doors: Sequence[Doorway], areas: Sequence[Part]) -> set[Doorway]:
    """A classroom's or a shop's own door to the street is an entrance only for want of others.

    Otherwise routes would cut through the room.
    """
    tree = shapely.STRtree([area.shape for area in areas])
    ranks: Counter[Doorway] = Counter()
    for door in (door for door in doors if door.leads_outside):
        found = tree.query_nearest(shapely.LineString(door.ends).centroid, max_distance=_BY_DOOR_M)
        if len(found) and not (area := areas[found[0]]).is_private:
            ranks[door] = 2 if area.kind != PartKind.ROOM or area.label == Label() else 1
    return {door for door, rank in ranks.items() if rank == max(ranks.values())}
