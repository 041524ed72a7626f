"""Adding a wall, which splits a room or blocks a way, and removing one, which joins its two sides."""

import shapely
from django.core.exceptions import ValidationError
from shapely import ops
from shapely.geometry.base import BaseGeometry

from navigation.editor.enclosure import is_hidden
from navigation.editor.layout.doors import REACH_M
from navigation.editor.layout.records import PRESS_GENERATE, new_part, remove_part, title_of, wkt_of
from navigation.editor.outcome import Outcome
from navigation.editor.points import new_poi
from navigation.importers.geometry.shapes import closed_up
from navigation.importers.layout.parts import Part, standing
from navigation.importers.layout.stored import IN_THE_WALL_M, Layout
from navigation.models import Poi
from navigation.models.layout import AREAS, DOORS, PartKind
from spaces.models import Space

_SHORTEST_WALL_M = 0.3
# A wall that was clicked this short of another is meant to meet it.
_FALLS_SHORT_M = 0.7
_HAIR_M = 0.06
_SMALLEST_ROOM_M2 = 1.0
_NARROWEST_ROOM_M = 0.7


def add_wall(floor: Space, x1: float, y1: float, x2: float, y2: float) -> Outcome:
    layout, wall = Layout(floor), shapely.LineString([(x1, y1), (x2, y2)])
    if wall.length < _SHORTEST_WALL_M:
        raise ValidationError("墙的两端离得太近。")
    wall = _reaching(wall, layout)
    if any(it.kind == PartKind.WALL and it.shape.hausdorff_distance(wall) < _HAIR_M for it in layout.parts):
        raise ValidationError("这里已经有这道墙了。")
    new_part(floor, PartKind.WALL, wall).save()
    told = [_split(part, wall, layout, floor) for part in layout.parts if part.kind == PartKind.ROOM]
    beside = wall.buffer(IN_THE_WALL_M, cap_style="flat")
    for door in (part for part in layout.parts if part.kind in DOORS):
        # Along the door, not across it.
        if beside.covers(door.shape.centroid) and wall.buffer(IN_THE_WALL_M * 0.8).covers(door.shape):
            remove_part(layout.records[door.id])
            told.append("墙上的门已封住。")
    return Outcome(f"在“{floor}”添加一道墙", "".join(dict.fromkeys(told)) + PRESS_GENERATE)


def _reaching(wall: shapely.LineString, layout: Layout) -> shapely.LineString:
    edges = [it.shape.boundary for it in layout.parts if it.kind in AREAS and it.shape.dwithin(wall, 1)]
    edges += [it.shape for it in layout.parts if it.kind == PartKind.WALL and it.is_staffs]
    ends, others = [complex(*end) for end in wall.coords], shapely.union_all(edges)
    reached = []
    for end, other in (ends, ends[::-1]):
        ahead = (end - other) / wall.length
        ray = shapely.LineString([(at.real, at.imag) for at in (end, end + ahead * _FALLS_SHORT_M)])
        met = ray.intersection(others)
        tip = end + ahead * (0 if met.is_empty else met.distance(shapely.Point(ray.coords[0])) + _HAIR_M / 2)
        reached.append((tip.real, tip.imag))
    return shapely.LineString(reached)


def _split(part: Part, wall: BaseGeometry, layout: Layout, floor: Space) -> str:
    """The name stays where staff have put the room's point, else with its door, else in the largest piece."""
    if not part.shape.intersects(wall):
        return ""
    walls = [it.shape for it in layout.parts if it.kind == PartKind.WALL and it.is_staffs]
    cuts = shapely.union_all([part.shape.boundary, wall, *(it for it in walls if not it.area)])
    faces = [face for face in ops.polygonize(cuts) if part.shape.contains(face.point_on_surface())]
    pieces = [
        face
        for face in faces
        if face.area >= _SMALLEST_ROOM_M2 and not face.buffer(-_NARROWEST_ROOM_M / 2).is_empty
    ]
    if len(pieces) <= len(shapely.get_parts(part.shape)):
        return ""
    doors = [it.shape.centroid for it in layout.parts if it.kind in DOORS]

    def claim(piece: BaseGeometry) -> tuple[bool, bool, float]:
        has_point = part.at is not None and shapely.intersects_xy(piece, *part.at)
        return bool(has_point), any(piece.dwithin(door, IN_THE_WALL_M) for door in doors), piece.area

    kept = max(pieces, key=claim)
    _reshape(part, kept, layout)
    room = layout.rooms.get(part.id)
    is_private = is_hidden(room) if room else part.is_private
    for piece in (piece for piece in pieces if piece is not kept):
        values = {"is_open": part.is_open, "is_private": is_private, "infers_door": True}
        new_part(floor, PartKind.ROOM, piece, **values).save()
    return f"{title_of(part, layout)}被隔开了，隔出的房间可以用“点选房间”编号。"


def _reshape(part: Part, shape: BaseGeometry, layout: Layout) -> None:
    """An imported part keeps the drawing's shape, which tells its room's outline for staff's."""
    room, record = layout.rooms.get(part.id), layout.records.get(part.id)
    if room:
        room.outline = wkt_of(shape)
        room.save()
    elif record and record.source:
        remove_part(record)
        values = {"is_open": part.is_open, "is_private": part.is_private, "infers_door": True}
        new_part(record.location, part.kind, shape, **values).save()
        return
    if record:
        record.infers_door = True
        record.shape = record.shape if room else wkt_of(shape)
        record.save()


def remove_wall(floor: Space, x: float, y: float) -> Outcome:
    layout, click = Layout(floor), shapely.Point(x, y)
    near = [part for part in layout.parts if part.shape.dwithin(click, REACH_M)]
    near.sort(key=lambda part: (round(part.shape.distance(click), 2), part.shape.area))
    openings = [part for part in layout.parts if part.kind == PartKind.OPENING]
    walls = [it for it in near if it.kind == PartKind.WALL and standing(it, openings).dwithin(click, REACH_M)]
    sides = [part for part in near if part.kind in AREAS][:2]
    patch = _between(sides[0], sides[1], click) if len(sides) == 2 else None
    are_rooms = patch is not None and all(side.kind == PartKind.ROOM for side in sides)
    told = ""
    if own := next((wall for wall in walls if wall.is_staffs and not wall.shape.area), None):
        remove_part(layout.records[own.id])
        if patch is not None and are_rooms and (own.shape & patch).length > _SHORTEST_WALL_M:
            told = _merge(sides, patch, layout)
    elif patch is not None:
        if any(wall.shape.intersects(patch) for wall in walls):
            new_part(floor, PartKind.OPENING, patch).save()
        told = _merge(sides, patch, layout) if are_rooms else _open_up(sides, patch, layout, floor)
    elif walls and sides:
        _breach(walls[0], sides[0], click, floor)
    else:
        raise ValidationError("那里没有可拆的墙。请点在两个房间或走廊之间的墙上。")
    return Outcome(f"拆除“{floor}”的一道墙", told + PRESS_GENERATE)


def _between(one: Part, other: Part, click: shapely.Point) -> BaseGeometry | None:
    """The wall that parts two areas at the click, and a hair of each."""
    steps = shapely.shortest_line(click, [one.shape, other.shape])
    thickness = shapely.Point(steps[0].coords[1]).distance(other.shape)
    thickness = min(thickness, shapely.Point(steps[1].coords[1]).distance(one.shape)) + _HAIR_M * 2
    if thickness > IN_THE_WALL_M * 2 or (one.shape & other.shape).area > _SMALLEST_ROOM_M2:
        return None
    both = closed_up((one.shape, other.shape), thickness / 2 + _HAIR_M)
    gap = (
        both
        - one.shape.buffer(-_HAIR_M, join_style="mitre")
        - other.shape.buffer(-_HAIR_M, join_style="mitre")
    )
    grown = (part.shape.buffer(thickness, join_style="mitre") for part in (one, other))
    strips = shapely.get_parts(shapely.intersection_all([gap, *grown]))
    strip = min((it for it in strips if it.area), key=click.distance, default=None)
    return strip if strip and strip.length / 2 > _NARROWEST_ROOM_M + thickness else None


def _merge(rooms: list[Part], patch: BaseGeometry, layout: Layout) -> str:
    """A room with a name stays before one without, and then the larger."""
    goes, stays = sorted(rooms, key=lambda part: (part.id in layout.rooms, part.shape.area))
    _reshape(stays, closed_up((stays.shape, goes.shape, patch), _HAIR_M).simplify(_HAIR_M / 3), layout)
    _clear_doors(patch, layout)
    if goes.id in layout.records:
        remove_part(layout.records[goes.id])
    if room := layout.rooms.get(goes.id):
        room.outline = ""
        if not Poi.objects.filter(poi_id=room.map_poi_id).exists():
            middle = goes.shape.point_on_surface()
            poi = new_poi(room.parent, round(middle.x, 2), round(middle.y, 2))
            poi.save()
            room.map_poi_id = poi.poi_id
        room.save()
    listed = f"{title_of(goes, layout)}仍在房间表里，不再需要时请在“空间”里删除或合并。" if room else ""
    return f"两间已并为{title_of(stays, layout)}。{listed}"


def _open_up(sides: list[Part], patch: BaseGeometry, layout: Layout, floor: Space) -> str:
    """Two corridors run into one another. A room keeps its outline, with a doorway as wide as the wall."""
    if all(side.kind == PartKind.CORRIDOR and side.id not in layout.rooms for side in sides):
        if sides[0].shape.intersects(sides[1].shape) and not _clear_doors(patch, layout):
            return ""
        _clear_doors(patch, layout)
        new_part(floor, PartKind.CORRIDOR, patch, is_private=any(side.is_private for side in sides)).save()
    elif not any(it.kind in DOORS and it.is_open and patch.covers(it.shape.centroid) for it in layout.parts):
        corners = shapely.get_coordinates(shapely.oriented_envelope(patch))
        middles = (corners[:-1] + corners[1:]) / 2
        way = max((shapely.LineString(middles[n::2]) for n in (0, 1)), key=lambda line: line.length)
        doorway = way if patch.covers(way.centroid) else patch.point_on_surface()
        new_part(floor, PartKind.DOOR, doorway, is_open=True).save()
    return f"{title_of(sides[0], layout)}和{title_of(sides[1], layout)}已连通。"


def _clear_doors(patch: BaseGeometry, layout: Layout) -> bool:
    doors = [it for it in layout.parts if it.kind in DOORS and patch.covers(it.shape.centroid)]
    for door in doors:
        remove_part(layout.records[door.id])
    return bool(doors)


def _breach(wall: Part, area: Part, click: shapely.Point, floor: Space) -> None:
    """Takes a stretch out of a wall that has the same room or corridor on both sides."""
    foot = shapely.Point(shapely.shortest_line(wall.shape, click).coords[0])
    patch = foot.buffer(REACH_M, quad_segs=2) & closed_up([area.shape], IN_THE_WALL_M)
    if not patch.buffer(-_HAIR_M * 2).intersects(wall.shape):
        raise ValidationError("这道墙的另一侧没有房间或走廊，不能拆。要从这里出入，请加一个楼门。")
    new_part(floor, PartKind.OPENING, patch).save()
    if area.kind == PartKind.CORRIDOR:
        new_part(floor, PartKind.CORRIDOR, patch, is_private=area.is_private).save()
