"""Joins the zones that were cut apart only because the floor narrows, and tells corridors from rooms."""

from collections import defaultdict

import numpy as np
import shapely

from navigation.importers.cad.recognition.floor.faces import polygons
from navigation.importers.cad.recognition.floor.labelling import label_of
from navigation.importers.cad.recognition.floor.layout import Layout
from navigation.importers.cad.recognition.floor.zones import Link, Way, Zone, links_by_zone
from navigation.importers.cad.recognition.symbols.segments import Segments
from navigation.importers.cad.recognition.symbols.stairs import LONGEST_STEPS_M
from navigation.importers.cad.recognition.text.tags import Tag
from navigation.importers.cad.recognition.text.wording import Kind, is_annex, is_atrium, is_bedroom
from navigation.importers.features import STEPS
from navigation.importers.geometry.components import Groups

_NARROWEST_CORRIDOR_M = 1.4
_WIDEST_DOOR_M = 2.2
_NAME_TO_NUMBER_M = 4.0
_SMALLEST_ROOM_M2 = 3.0
_LARGEST_LOBBY_M2 = 15.0
_LARGEST_ANNEX_M2 = 12.0
_LARGEST_CLOSED_ROOM_M2 = 150.0


def settle(layout: Layout, walls: Segments) -> None:
    """Afterwards every zone of floor has a kind, or is to be left out."""
    around = links_by_zone(layout.links)
    _merge(layout, [link for zone in layout.zones for link in _onto_stairs(zone, around[zone])])
    around = links_by_zone(layout.links)
    roomy = {zone for zone in layout.zones if _is_like_room(zone, around[zone])}
    _merge(
        layout, [gap for gap in _gaps(layout) if roomy.isdisjoint(gap.sides) and _belong_together(*gap.sides)]
    )
    around = links_by_zone(layout.links)
    beyond = {zone: {link.beyond(zone) for link in around[zone]} for zone in roomy}
    # One that joins two corridors is a lobby, and two that are open only to each other are one.
    roomy = {z for z in roomy if len(beyond[z] - roomy) < 2 and any(beyond.get(b) != {z} for b in beyond[z])}
    _merge(
        layout, [gap for gap in _gaps(layout) if roomy.isdisjoint(gap.sides) and _belong_together(*gap.sides)]
    )
    around = links_by_zone(layout.links)
    for zone in [zone for zone in layout.zones if _is_thoroughfare(zone, around[zone])]:
        zone.kind = Kind.HALLWAY
    _merge(layout, [link for zone in layout.zones for link in _into_room(zone, around[zone], zone in roomy)])
    layout.links = [link for link in layout.links if link.way != Way.LANDING]
    around = links_by_zone(layout.links)
    for zone in layout.zones:
        if zone.is_floor and not zone.kind:
            zone.kind = _kind_by_shape(zone, around[zone], walls)
        elif zone.kind == Kind.HALLWAY and not around[zone] and _is_well(zone, walls):
            zone.kind = Kind.VOID
    for zone in layout.zones:
        if _is_steps_in_corridor(zone, around[zone]):
            zone.tags = [Tag(zone.shape.centroid, Kind.STAIRS, STEPS)]
    annexes = {zone: around[zone] for zone in layout.zones if _is_annex(zone, around[zone])}
    for zone in annexes:
        zone.tags = []
    _merge(layout, [link for links in annexes.values() for link in links])


def _is_steps_in_corridor(zone: Zone, links: list[Link]) -> bool:
    if zone.kind != Kind.STAIRS or zone.tags or [link.way for link in links] != [Way.STEP] * 2:
        return False
    one, other = (link.beyond(zone) for link in links)
    is_short = links[0].line.centroid.distance(links[1].line.centroid) <= LONGEST_STEPS_M
    return is_short and one is not other and one.kind == other.kind == Kind.HALLWAY


def _is_annex(zone: Zone, links: list[Link]) -> bool:
    """A bedroom's own toilet or balcony is part of it, and not the nearest toilet for a passer-by."""
    rooms = {link.beyond(zone) for link in links}
    if zone.kind != Kind.ROOM or zone.shape.area > _LARGEST_ANNEX_M2 or len(rooms) != 1:
        return False
    room = rooms.pop()
    own, other = label_of(zone), label_of(room)
    is_host = room.kind == Kind.ROOM and (is_bedroom(other.name) or bool(other.number and not other.category))
    return is_host and is_annex(own.name) and not own.number and zone.shape.area < room.shape.area


def _onto_stairs(zone: Zone, links: list[Link]) -> list[Link]:
    """The landing of a stairwell that has a bare opening for its door belongs to the stairs."""
    steps = [link for link in links if link.way in (Way.STEP, Way.LANDING)]
    stairs, others = {link.beyond(zone) for link in steps}, [link for link in links if link not in steps]
    if zone.kind or not zone.is_floor or len(stairs) != 1 or [link.way for link in others] != [Way.GAP]:
        return []
    is_doorway = others[0].line.length <= _WIDEST_DOOR_M and others[0].beyond(zone).is_floor
    return steps if is_doorway and zone.shape.area <= _LARGEST_LOBBY_M2 else []


def _is_well(zone: Zone, walls: Segments) -> bool:
    """Of a hall with no way in: an atrium, or what railings enclose, is named after the floor below."""
    is_railed = _is_compact(zone) and _walled_share(zone, walls) < 0.25
    return is_railed or any(is_atrium(tag.name) for tag in zone.tags)


def _gaps(layout: Layout) -> list[Link]:
    return [link for link in layout.links if link.way == Way.GAP and link.is_passable]


def _belong_together(one: Zone, other: Zone) -> bool:
    return (_may_be_corridor(one) and _may_be_corridor(other)) or _is_one_room(one, other)


def _is_compact(zone: Zone) -> bool:
    """No more than about four times as long as it is wide."""
    return zone.shape.area > zone.shape.convex_hull.length**2 / 26


def _is_like_room(zone: Zone, links: list[Link]) -> bool:
    """Of a zone with no label: whether it is shaped like a room, and open only by gaps as wide as doors."""
    if zone.kind or not zone.is_floor or zone.shape.area < _SMALLEST_ROOM_M2 * 2:
        return False
    widths = [link.line.length for link in links if link.way == Way.GAP]
    is_part = any(link.way != Way.GAP or link.beyond(zone).kind == Kind.ROOM for link in links)
    return (
        _is_compact(zone)
        and not is_part
        and max(widths, default=0) < min(_WIDEST_DOOR_M, zone.shape.area**0.5 / 2)
    )


def _may_be_corridor(zone: Zone) -> bool:
    return zone.is_floor and zone.kind in (None, Kind.HALLWAY)


def _is_one_room(one: Zone, other: Zone) -> bool:
    """One has the name and the other the number, or both have the same."""
    if one.kind != other.kind or one.kind not in (Kind.ROOM, Kind.STAIRS):
        return False
    first, second = label_of(one), label_of(other)
    if first.number and second.number:
        return first.number == second.number
    is_beside = any(a.at.distance(b.at) < _NAME_TO_NUMBER_M for a in one.tags for b in other.tags)
    return first.name == second.name or (is_beside and not (first.name and second.name))


def _is_thoroughfare(zone: Zone, links: list[Link]) -> bool:
    """A lounge that a corridor runs through is a corridor with a name."""
    gaps = [link.line.length for link in links if link.way == Way.GAP and _may_be_corridor(link.beyond(zone))]
    gaps = [metres for metres in gaps if metres >= _NARROWEST_CORRIDOR_M]
    beyond = {link.beyond(zone) for link in links if link.way != Way.GAP}
    is_numbered = any(tag.number for tag in zone.tags if tag.kind == Kind.ROOM)
    return zone.kind == Kind.ROOM and bool(gaps) and len(beyond) + len(gaps) >= (5 if is_numbered else 3)


def _into_room(zone: Zone, links: list[Link], is_roomy: bool) -> list[Link]:
    """An alcove, or the lobby of a toilet, belongs to the one room that it is open to."""
    if zone.kind or not zone.is_floor:
        return []
    links = [link for link in links if link.beyond(zone).is_floor and link.is_passable]
    gaps = [link for link in links if link.way in (Way.GAP, Way.STEP, Way.LANDING)]
    rooms = {link.beyond(zone) for link in gaps}
    if len(rooms) != 1:
        return []
    room = rooms.pop()
    others = {link.beyond(zone) for link in links} - {room}
    is_minor = zone.shape.area < room.shape.area * (3 if room.kind == Kind.ROOM else 1)
    is_way_in = len(others) == 1 and room.kind == Kind.ROOM and is_minor
    is_alcove = not others and is_minor and not (is_roomy and _may_be_corridor(room))
    is_way_in = is_way_in and others.pop().kind in (None, Kind.HALLWAY)
    return gaps if (is_alcove or is_way_in) and room.kind != Kind.LIFT else []


def _merge(layout: Layout, links: list[Link]) -> None:
    groups, seams = Groups(link.sides for link in links), defaultdict(list)
    for link in links:
        seams[groups[link.sides[0]]].append(link.line.buffer(0.05, cap_style="flat"))
    order = {zone: place for place, zone in enumerate(layout.zones)}
    merged: dict[Zone, Zone] = {}
    for group in groups.listed():
        zones = sorted(group, key=order.__getitem__)
        shape = polygons(shapely.union_all([*(zone.shape for zone in zones), *seams[group[0]]]))[0]
        kind = next((zone.kind for zone in zones if zone.kind), None)
        merged |= dict.fromkeys(zones, Zone(shape, kind, [tag for zone in zones for tag in zone.tags]))
    layout.zones = list(dict.fromkeys(merged.get(zone, zone) for zone in layout.zones))
    for link in layout.links:
        link.sides = merged.get(link.sides[0], link.sides[0]), merged.get(link.sides[1], link.sides[1])
    layout.links = [
        link for link in layout.links if link.way == Way.DOOR or link.sides[0] is not link.sides[1]
    ]


def _kind_by_shape(zone: Zone, links: list[Link], walls: Segments) -> Kind | None:
    """What leads on is a corridor. What nothing leads to is kept only if it is built like a room."""
    shape = zone.shape
    ways = [link for link in links if link.is_passable]
    beyond = {
        other
        for link in ways
        if (other := link.beyond(zone)).is_floor or (other.is_outside and link.way == Way.DOOR)
    }
    if len(beyond) >= 2:
        is_on_way = any(other.is_outside or other.kind in (Kind.STAIRS, Kind.LIFT) for other in beyond)
        is_shut = all(link.way != Way.GAP for link in ways) and len(beyond) == 2
        is_room = (
            (is_shut or _is_like_room(zone, ways)) and _is_compact(zone) and shape.area > _LARGEST_LOBBY_M2
        )
        return Kind.ROOM if is_room and not is_on_way else Kind.HALLWAY
    if beyond:
        return Kind.ROOM if shape.area >= _SMALLEST_ROOM_M2 / 2 else None
    if not (_is_compact(zone) and _SMALLEST_ROOM_M2 * 2 <= shape.area <= _LARGEST_CLOSED_ROOM_M2):
        return None
    return Kind.ROOM if _walled_share(zone, walls) > 0.6 else None


def _walled_share(zone: Zone, walls: Segments) -> float:
    rim = shapely.line_interpolate_point(zone.shape.exterior, np.linspace(0, 1, 40), normalized=True)
    return len(np.unique(walls.tree.query(rim, "dwithin", 0.1)[0])) / len(rim)
