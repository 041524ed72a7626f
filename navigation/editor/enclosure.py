"""Which outlined room a POI lies in, so that it and the place at it share the room's audience."""

import re
from collections.abc import Iterable

import shapely
from django.db.models import Q, QuerySet

from navigation.models import Path, Poi
from spaces.access.own_buildings import outside
from spaces.edits import editing
from spaces.models import Space
from spaces.places import CONTAINERS, PRIVATE, PUBLIC, SpaceType

# How far within an outline a POI must lie to be in the room. Clicks meant for a wall stray into it, and a
# hidden door or corridor would cut the floor in two. A printer may well stand against the wall.
THING_DEPTH_M = 0.1
DOOR_DEPTH_M = 0.75
CORRIDOR_DEPTH_M = 1.5
_PART_OF_A_WAY = re.compile(r"[门口廊梯]|[过通走坡]道|door|entrance|corridor|stair|lift", re.IGNORECASE)


def places_at(poi: Poi) -> QuerySet[Space]:
    """Those bound to the POI, without the floor or building that it may stand for."""
    return Space.objects.filter(map_poi_id=poi.poi_id).exclude(type__in=CONTAINERS)


def is_hidden(room: Space) -> bool:
    return room.audience_id not in (None, PUBLIC)


class Outlines:
    """The outlined rooms of a floor as they are stored now. Outdoors, only the hidden areas."""

    def __init__(self, place: Space | None) -> None:
        spaces = Space.objects.filter(Q(parent=place) if place else Q(parent__type=SpaceType.CAMPUS))
        spaces = spaces.exclude(type__in=CONTAINERS).exclude(outline="")
        rooms = spaces if place else spaces.exclude(audience=None).exclude(audience=PUBLIC)
        shapes = {room: shapely.make_valid(shapely.from_wkt(room.outline)) for room in rooms}
        innermost_first = sorted(shapes, key=lambda room: (shapes[room].area, not is_hidden(room)))
        self._shapes = {room: shapes[room] for room in innermost_first if shapes[room].area}

    def room_of(self, poi: Poi) -> Space | None:
        point = shapely.Point(poi.x, poi.y)
        for room, shape in self._shapes.items():
            if shape.covers(point) and (room.map_poi_id == poi.poi_id or _is_within(poi, shape)):
                return room
        return None

    def around(self, room: Space) -> Space | None:
        """The room whose outline holds nearly all of this one's."""
        core = shapely.from_wkt(room.outline).buffer(-THING_DEPTH_M)
        return next((it for it, shape in self._shapes.items() if it != room and shape.covers(core)), None)

    def leaves_out(self, room: Space, poi: Poi) -> bool:
        return room in self._shapes and not self._shapes[room].covers(shapely.Point(poi.x, poi.y))


def _is_within(poi: Poi, shape: shapely.Geometry) -> bool:
    depth = shapely.distance(shapely.boundary(shape), shapely.Point(poi.x, poi.y))
    if poi.name and not _PART_OF_A_WAY.search(poi.name):
        return bool(depth > THING_DEPTH_M)
    if not DOOR_DEPTH_M < depth <= CORRIDOR_DEPTH_M:
        return bool(depth > DOOR_DEPTH_M)
    paths = Path.objects.filter(Q(from_poi=poi) | Q(to_poi=poi)).select_related("from_poi", "to_poi")
    neighbours = {end for path in paths for end in (path.from_poi, path.to_poi)} - {poi}
    core = shapely.buffer(shape, -CORRIDOR_DEPTH_M)
    # A corridor's POI has two neighbours outside the room; one on the way into the room has at most one.
    return sum(not core.covers(shapely.Point(end.x, end.y)) for end in neighbours) < 2


def settle(poi: Poi, outlines: Outlines, was_in: Space | None = None) -> Space | None:
    """Records the room that a stored POI lies in, and returns it if that newly hides something.

    `was_in` is the room that the outlines gave before the edit. One that staff or a map gave instead is kept
    until the POI is clearly elsewhere.
    """
    room, before = outlines.room_of(poi), poi.inside
    if not room and before and before != was_in and not outlines.leaves_out(before, poi):
        room = before
    if room and room.map_poi_id == poi.poi_id and room != before:
        room = None
    if room != before:
        poi.inside = room
        poi.save()
    if not room or not is_hidden(room):
        return None
    with editing() as edit:
        places = places_at(poi).filter(outline="") & Space.kept_by(edit.actor.buildings)
    hidden = [place for place in places if take_audience(place, room)]
    for place in hidden:
        place.save()
    is_news = (hidden or room != before) and not outside(edit.actor, Space, [room.pk])
    return room if is_news else None


def settle_all(pois: Iterable[Poi], before: Outlines, now: Outlines) -> int:
    """After a room was outlined. Returns how many POIs that hid."""
    return sum(bool(settle(poi, now, before.room_of(poi))) for poi in pois)


def take_audience(place: Space, room: Space) -> bool:
    """Only ever makes the place stricter. Does not save it."""
    if not is_hidden(room) or place.audience_id == room.audience_id:
        return False
    if is_hidden(place) and room.audience_id != PRIVATE:
        return False
    place.audience_id = room.audience_id
    return True


def hidden_note(room: Space | None) -> str:
    return f"它在“{room}”里，开放范围随这个房间：{room.audience}。" if room else ""
