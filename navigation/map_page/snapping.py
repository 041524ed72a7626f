"""From a position on a plan to the place on a path that a walk can begin or end at."""

import math
from dataclasses import dataclass

from navigation.campus_map import campus_map
from navigation.map_page.address import Address
from navigation.map_page.outdoor_index import Stretch, box_around, outdoor_index
from navigation.map_page.plans import Position, shows
from navigation.map_page.spots import Spot, has_spots, rules_of
from navigation.map_page.walking import leads_to
from navigation.routing.graph import Node
from spaces.context import Context
from spaces.places import Place

OUTDOOR_REACH_M = 300
INDOOR_REACH_M = 30
# This near to a POI is at the POI, which has a name to start from.
OUTDOOR_AT_POI_M = 4
INDOOR_AT_POI_M = 1.5
# Outdoors, a path this much further away is as good a match, and wins if only it leads to the destination.
SLACK_M = 20
MAX_RIVALS = 12


@dataclass(frozen=True, slots=True)
class Snap:
    end_id: str
    """A POI's id or a spot's."""
    metres: float


def snap(context: Context, address: Address, location: Place | None, position: Position) -> Snap | None:
    """The nearest point of a path, or the nearest entrance, that the role may use now."""
    here = complex(*position)
    if location:
        reach, at_poi, stretches = INDOOR_REACH_M, INDOOR_AT_POI_M, _stretches_on(context, location)
    else:
        reach, at_poi = OUTDOOR_REACH_M, OUTDOOR_AT_POI_M
        stretches = outdoor_index(context).stretches_in(box_around(*position, reach))
    usable = _usable(context, stretches, address.accessible)
    nodes = (_nearest_on(stretch, here, at_poi) for stretch in usable)
    near = sorted({(away, node.poi_id) for node in nodes if (away := _apart(node.point, here)) <= reach})
    if not near:
        return None
    rivals = [Snap(end_id, away) for away, end_id in near[:MAX_RIVALS] if away <= near[0][0] + SLACK_M]
    if location or not address.to_poi or len(rivals) == 1:
        return rivals[0]
    joined = (
        rival for rival in rivals if leads_to(context, rival.end_id, address.to_poi, address.accessible)
    )
    return next(joined, rivals[0])


def _stretches_on(context: Context, location: Place) -> list[Stretch]:
    part = campus_map(context).parts.get(location.part)
    if not part:
        return []
    nodes = {node.pk: node for node in part.vertices if node.storey.floor_id == location.floor_id}
    ways = (way for way in part.ways if way.start in nodes and way.end in nodes)
    paths = [Stretch(nodes[way.start], nodes[way.end], way) for way in ways]
    return paths + [Stretch(node, node) for node in nodes.values()]


def _usable(context: Context, stretches: list[Stretch], accessible: bool) -> list[Stretch]:
    rules = rules_of(context, accessible)
    part_of = campus_map(context).router.overlay.part_of
    return [
        Stretch(a, b, way)
        for a, b, way in stretches
        if all(rules.may_stand_at(node) and shows(context, node.poi_id) for node in (a, b))
        and (rules.may_take(way, a, b) if way else part_of[a.poi_id].has_path(a.poi_id))
    ]


def _nearest_on(stretch: Stretch, here: complex, at_poi: float) -> Node:
    a, b, way = stretch
    nearer_end = min(a, b, key=lambda node: _apart(node.point, here))
    if not way or not has_spots(way, a, b):
        return nearer_end
    share = min(max(((here - a.point) / (b.point - a.point)).real, 0), 1)
    foot = Spot(way, a, b, share).node
    return foot if _apart(foot.point, nearer_end.point) > at_poi else nearer_end


def _apart(a: complex, b: complex) -> float:
    """`abs` raises for a tap that is absurdly far away."""
    return math.hypot(a.real - b.real, a.imag - b.imag)
