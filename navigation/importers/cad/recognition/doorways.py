"""Decides which links are ways through, and what had to be assumed for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import shapely
from shapely import LineString, Point

from navigation.importers.cad.floor_plan import Doorway
from navigation.importers.cad.recognition.floor.chambers import WIDEST_BREACH_M, WIDEST_OPENING_M
from navigation.importers.cad.recognition.floor.faces import polygons
from navigation.importers.cad.recognition.floor.zones import NARROWEST_OPENING_M, Link, Way, Zone
from navigation.importers.cad.recognition.linework import Linework
from navigation.importers.cad.recognition.text.wording import Kind
from navigation.importers.geometry.components import Groups

_NO_DOOR_DRAWN = "图上没有画门，按可以通行的洞口处理"
_NO_WALL_DRAWN = "两个房间的轮廓之间没有画墙，按可以通行处理"
_OPEN_TO_THE_AIR = "外墙上有缺口而没有画门，按出入口处理"
_OPEN_SIDE = "外廊或门厅的这一边没有画墙，按敞开处理"
_MAY_BE_WINDOW = "推拉扇画在窗的图层上，这里又没有别的门，按推拉门处理"
_IN_GAP_M = 0.25
_TO_JAMB_M = 0.35
_WINDOW_CODE_M = 1.0


@dataclass(slots=True)
class Ways:
    doors: list[Doorway] = field(default_factory=list)
    closed: list[LineString] = field(default_factory=list)
    """Gaps and doors that lead nowhere, and count as wall."""
    open_zones: set[Zone] = field(default_factory=set)
    has_bare_openings: bool = False
    """Some room is entered where no door is drawn."""


def choose_ways(links: Sequence[Link], linework: Linework, window_codes: Sequence[Point]) -> Ways:
    ways = Ways()
    reached = Groups[Zone]()
    windows = shapely.STRtree(window_codes)
    sashes = {door.line for door in linework.doors if door.may_be_window}
    doors = {link for link in links if link.way == Way.DOOR and link.line not in sashes}
    has_entrance = any(map(_leads_outside, doors))
    with_door = {zone for link in doors if not _leads_outside(link) for zone in link.sides}
    # A gap between two rooms may be a missing wall, and a sash a window: a way only if there is no other.
    for link in sorted(links, key=lambda it: (it.line in sashes, _is_between_rooms(it), -it.line.length)):
        if not any(map(_is_room, link.sides)):
            continue
        is_sash = link.line in sashes
        is_drawn = link in doors or link.way == Way.STEP or (not is_sash and _has_door_lines(link, linework))
        if link.way == Way.GAP and not is_drawn and link.line.length > WIDEST_OPENING_M:
            ways.open_zones.update(zone for zone in link.sides if zone.kind == Kind.ROOM)
        if _leads_outside(link):
            is_needed = is_drawn or link.way == Way.FRONT or not has_entrance
            is_way = link in doors or (is_needed and _may_be_entrance(link))
        else:
            is_doubtful = is_sash or (not is_drawn and _is_between_rooms(link))
            is_way = all(map(_is_room, link.sides))
            is_way &= not is_doubtful or reached[link.sides[0]] != reached[link.sides[1]]
        if is_sash or (link.way == Way.GAP and not is_drawn):
            is_window = len(windows.query(link.line.centroid, "dwithin", _WINDOW_CODE_M))
            is_way &= link.is_passable and not is_window
        if is_way:
            is_sure = is_drawn or (not is_sash and _is_plain_opening(link, linework, with_door))
            ways.doors.append(_doorway(link, "" if is_sure else _assumption(link)))
            ways.has_bare_openings |= not is_drawn and any(zone.kind == Kind.ROOM for zone in link.sides)
            if not _leads_outside(link):
                reached.join(*link.sides)
        elif link.way != Way.STEP:
            ways.closed.append(link.line)
    return ways


def _has_door_lines(link: Link, linework: Linework) -> bool:
    return bool(len(linework.door_lines.tree.query(link.line.centroid, "dwithin", _IN_GAP_M)))


def _is_plain_opening(link: Link, linework: Linework, with_door: set[Zone]) -> bool:
    """From a corridor into a room that has no door, between two ends of wall. Staff need not check it."""
    if {zone.kind for zone in link.sides} <= {Kind.HALLWAY, Kind.STAIRS, Kind.LIFT}:
        return True
    rooms = [zone for zone in link.sides if zone.kind != Kind.HALLWAY]
    if _leads_outside(link) or len(rooms) > 1 or rooms[0] in with_door:
        return False
    jambs, _ = linework.barriers.tree.query(shapely.points(link.line.coords), "dwithin", _TO_JAMB_M)
    # Where rooms are outlined and no door is drawn at all, an opening of any width is how a door is shown.
    is_like_door = link.line.length <= WIDEST_OPENING_M or (link.way == Way.OUTLINE and not linework.doors)
    return is_like_door and len(set(jambs)) == 2


def _assumption(link: Link) -> str:
    if link.way == Way.DOOR:
        return _MAY_BE_WINDOW
    if _leads_outside(link):
        return _OPEN_SIDE if link.way == Way.FRONT else _OPEN_TO_THE_AIR
    return _NO_WALL_DRAWN if link.way == Way.OUTLINE else _NO_DOOR_DRAWN


def _is_room(zone: Zone) -> bool:
    return zone.is_floor and zone.kind is not None


def _leads_outside(link: Link) -> bool:
    return any(zone.is_outside for zone in link.sides)


def _is_between_rooms(link: Link) -> bool:
    return link.way in (Way.GAP, Way.OUTLINE) and all(zone.kind != Kind.HALLWAY for zone in link.sides)


def _may_be_entrance(link: Link) -> bool:
    is_hallway = any(zone.kind == Kind.HALLWAY for zone in link.sides)
    if link.way == Way.FRONT:
        return is_hallway and link.line.length > WIDEST_OPENING_M
    widest = WIDEST_BREACH_M if link.way == Way.GAP else WIDEST_OPENING_M
    return is_hallway and link.way != Way.STEP and link.line.length <= widest


def _doorway(link: Link, inferred: str) -> Doorway:
    _reach_to(link)
    (x, y), (to_x, to_y) = link.line.coords
    return Doorway(((x, y), (to_x, to_y)), _leads_outside(link), inferred)


def _reach_to(link: Link) -> None:
    """Extends the floor on each side through the wall's thickness to the door, if it stops short."""
    middle = link.line.centroid
    for zone in link.sides:
        if link.sides[0] is link.sides[1]:
            sill = link.line.buffer(0.1, cap_style="flat") & middle.buffer(NARROWEST_OPENING_M / 2)
        elif not zone.is_outside and not shapely.dwithin(zone.shape, middle, 0.05):
            (x, y), (to_x, to_y) = shapely.shortest_line(middle, zone.shape).coords
            further = 1 + 0.1 / LineString([(x, y), (to_x, to_y)]).length
            step = LineString([(x, y), (x + (to_x - x) * further, y + (to_y - y) * further)])
            sill = step.buffer(0.2, cap_style="flat")
        else:
            continue
        zone.shape = polygons(zone.shape | sill)[0]
