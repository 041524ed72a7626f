"""Builds the `Mark` by which directions refer to a POI on the trail."""

from navigation.routing.entrances import stands_for_building
from navigation.routing.graph import Node
from navigation.routing.instructions.legs import OPEN_AIR, Leg
from navigation.routing.instructions.steps import Compass, Mark, MarkKind
from spaces.places import Place, SpaceType

WALLED = frozenset({SpaceType.ROOM, SpaceType.FACILITY})


def named(node: Node, *, short: bool = False) -> Mark | None:
    """`short` is as it is called by someone who is already in the building."""
    place = node.place
    # A POI's own name says more than that of a room which it merely lies in.
    if place and (not node.name or place.map_poi_id == node.poi_id):
        return Mark("place", short_name(place) if short else place.name, node.storey, place.space_id)
    return Mark("place", node.name, node.storey) if node.name else None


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


def conveyance(climb: Leg) -> Mark:
    return Mark("conveyance", climb.name, path_kind=climb.kind)


def floor_reached(start: Node, end: Node) -> Mark:
    return Mark("floor" if start.storey.part == end.storey.part else "storey", "", end.storey)


def route_end(node: Node, leg: Leg, outdoors: MarkKind) -> Mark:
    return named(node) or (_landing(node, leg) if leg.kind else _unnamed(node, leg, leg, outdoors))


def between(node: Node, before: Leg, after: Leg, turn_at: Mark | None) -> Mark:
    """The point where one step ends and the next begins."""
    if after.kind or before.kind:
        return _landing(node, after if after.kind else before)
    if own := named(node) or turn_at:
        return own
    if before is after and before.manner != OPEN_AIR:
        return Mark("corner", "", node.storey)
    return _unnamed(node, before, after, "corner")


def _landing(node: Node, climb: Leg) -> Mark:
    return Mark("landing", climb.name, node.storey, path_kind=climb.kind)


def _unnamed(node: Node, before: Leg, after: Leg, outdoors: MarkKind) -> Mark:
    if node.storey.outdoors:
        return Mark(outdoors)
    return way_in(node, "") if OPEN_AIR in (before.manner, after.manner) else Mark("storey", "", node.storey)
