"""Builds the `Mark` by which directions refer to a POI on the trail."""

from functools import lru_cache
from operator import itemgetter

from navigation.routing.entrances import stands_for_building
from navigation.routing.graph import Node
from navigation.routing.instructions.legs import OPEN_AIR, Leg
from navigation.routing.instructions.steps import Compass, Mark, MarkKind, Passing
from spaces.places import Place, SpaceType

WALLED = frozenset({SpaceType.ROOM, SpaceType.FACILITY})


def named(node: Node) -> Mark | None:
    place = node.place
    # A POI's own name says more than that of a room which it merely lies in.
    if place and (not node.name or place.map_poi_id == node.poi_id):
        return Mark("place", place.name, node.storey, place.space_id)
    return Mark("place", node.name, node.storey) if node.name else None


def nearby(node: Node) -> Mark | None:
    """As it is called by someone who is already in the building."""
    place = node.place
    if place and (not node.name or place.map_poi_id == node.poi_id):
        return Mark("place", short_name(place), node.storey, place.space_id)
    return named(node)


def passed(node: Node) -> Passing | None:
    """A POI in the middle of a stretch."""
    if not (mark := nearby(node)):
        return None
    is_inside = node.place is not None and not node.name and node.place.map_poi_id != node.poi_id
    return Passing("through" if is_inside else "past", mark)


def in_order(found: list[tuple[float, Passing]]) -> tuple[Passing, ...]:
    """By the metres at which each is passed."""
    if len(found) == 1:
        return (found[0][1],)
    return tuple([passing for _, passing in sorted(found, key=itemgetter(0))])


def is_new(mark: Mark, said: set[str]) -> bool:
    """A walk names nothing twice, so the mark now counts as said."""
    if mark.name in said:
        return False
    said.add(mark.name)
    return True


def room(node: Node, place: Place) -> Mark:
    kind: MarkKind = "room" if place.type == SpaceType.ROOM else "place"
    return Mark(kind, short_name(place), node.storey, place.space_id)


def short_name(place: Place) -> str:
    return place.own_name or place.room_number or place.name


def way_in(node: Node, side: Compass) -> Mark:
    """The POI of a building at which a walk in the open air begins or ends."""
    if stands_for_building(node):
        return Mark("building", node.storey.building, node.storey, side=side)
    if not (own := named(node)):
        return Mark("door", "", node.storey, side=side)
    if node.place and node.place.type != SpaceType.ENTRANCE:
        return own
    return Mark("door", own.name, node.storey, own.space_id, side)


@lru_cache(maxsize=1024)
def conveyance(kind: str, name: str) -> Mark:
    return Mark("conveyance", name, path_kind=kind)


def floor_reached(start: Node, end: Node) -> Mark:
    return Mark("floor" if start.storey.part == end.storey.part else "storey", "", end.storey)


def route_end(node: Node, leg: Leg, outdoors: MarkKind) -> Mark:
    return named(node) or (_landing(node, leg) if leg.kind else _unnamed(node, leg, leg, outdoors))


def leg_end(node: Node, leg: Leg, after: Leg | None) -> Mark:
    if not after:
        return route_end(node, leg, "end")
    if after.kind or leg.kind:
        return _landing(node, after if after.kind else leg)
    return named(node) or _unnamed(node, leg, after, "corner")


def within_leg(node: Node, leg: Leg, turn_at: Mark | None) -> Mark:
    """Where a long walk is split into two steps."""
    if own := named(node) or turn_at:
        return own
    return _unnamed(node, leg, leg, "corner") if leg.manner == OPEN_AIR else Mark("corner", "", node.storey)


def _landing(node: Node, climb: Leg) -> Mark:
    return Mark("landing", climb.name, node.storey, path_kind=climb.kind)


def _unnamed(node: Node, before: Leg, after: Leg, outdoors: MarkKind) -> Mark:
    if node.storey.outdoors:
        return Mark(outdoors)
    return way_in(node, "") if OPEN_AIR in (before.manner, after.manner) else Mark("storey", "", node.storey)
