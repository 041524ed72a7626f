"""Names POIs by the rooms at or beside them. Staff know no POI by its id."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from django.apps import apps
from django.db.models import Q

from spaces.models import Space
from spaces.places import CONTAINERS, is_plain_use

if TYPE_CHECKING:
    from navigation.models.graph import Poi

NEARBY_M = 30
# POIs of one floor and one square of this width share a search box. Fifty boxes fit in any database's query.
SQUARE_M, BOXES_PER_QUERY = 200, 50


class Landmark(NamedTuple):
    floor: str
    """`A 楼 3F`, or `室外`."""
    spot: str
    """`东电梯`, `302`, `302 旁`, or else coordinates."""

    def __str__(self) -> str:
        return f"{self.floor} {self.spot}"


class _Named(NamedTuple):
    x: float
    y: float
    name: str
    is_room: bool


def landmarks_of(pois: Iterable["Poi"]) -> dict[int, Landmark]:
    """By the POIs' keys. One that has been deleted is named by what is near its place now."""
    asked = {poi.pk: poi for poi in pois}
    floors = Space.stored({poi.location_id for poi in asked.values()} - {None})
    squares = defaultdict(list)
    for poi in asked.values():
        squares[poi.location_id, poi.x // SQUARE_M, poi.y // SQUARE_M].append(poi)
    found, rest = {}, iter(squares.values())
    while batch := list(islice(rest, BOXES_PER_QUERY)):
        named = _named_in(Q(*map(_box_around, batch), _connector=Q.OR))
        for poi in (poi for square in batch for poi in square):
            floor = str(floors.get(poi.location_id, "")) if poi.location_id else "室外"
            found[poi.pk] = Landmark(floor, _spot(poi, named[poi.location_id]))
    return found


def between(one: Landmark, other: Landmark | None, arrow: str = "↔") -> str:
    """`A 楼 3F 302 旁 ↔ 303 旁`"""
    if other in (None, one):
        return str(one)
    return f"{one} {arrow} {other.spot if other and other.floor == one.floor else other}"


def _box_around(pois: list["Poi"]) -> Q:
    xs, ys = [poi.x for poi in pois], [poi.y for poi in pois]
    return Q(
        location=pois[0].location_id,
        x__range=(min(xs) - NEARBY_M, max(xs) + NEARBY_M),
        y__range=(min(ys) - NEARBY_M, max(ys) + NEARBY_M),
    )


def _named_in(boxes: Q) -> dict[int | None, dict[str, _Named]]:
    pois = apps.get_model("navigation", "Poi").objects.filter(boxes)
    bound = Space.objects.filter(map_poi_id__in=pois.values("poi_id")).exclude(type__in=CONTAINERS)
    rooms = defaultdict(list)
    for poi_id, name, number, parent, parent_type in bound.order_by("pk").values_list(
        "map_poi_id", "name", "room_number", "parent", "parent__type"
    ):
        label = f"{number} {name}" if number and is_plain_use(name) else name or number
        rooms[poi_id, None if parent_type == "campus" else parent].append(label)
    named: dict[int | None, dict[str, _Named]] = defaultdict(dict)
    for poi_id, name, x, y, floor, above in pois.order_by("pk").values_list(
        "poi_id", "name", "x", "y", "location", "location__parent"
    ):
        # A room that is bound here from another building is a mistake, and may not be the reader's to see.
        here = rooms.get((poi_id, floor)) or rooms.get((poi_id, above), [])
        if here or name:
            named[floor][poi_id] = _Named(x, y, "、".join(here) or name, bool(here))
    return named


def _spot(poi: "Poi", named: dict[str, _Named]) -> str:
    if poi.name or poi.poi_id in named:
        return poi.name or named[poi.poi_id].name
    gaps = [(math.dist((poi.x, poi.y), (it.x, it.y)), not it.is_room, it.name) for it in named.values()]
    if gaps and (nearest := min(gaps))[0] <= NEARBY_M:
        return f"{nearest[2]} 旁"
    return f"（{poi.x:.0f}, {poi.y:.0f}）处"
