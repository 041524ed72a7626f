"""A walk that starts where a phone is: first straight to the nearest path, then along the map."""

from dataclasses import replace
from typing import NamedTuple

from navigation.campus_map import campus_map
from navigation.geometry.coordinates import OFF_CAMPUS
from navigation.geometry.plan_data.outdoor_index import box_around, outdoor_index
from navigation.geometry.snapping import FIRST_LOOK_M, snap
from navigation.geometry.spots import read_spot, rules_of
from navigation.journeys import Journey, Stop, mapped_stop
from navigation.pace import configured_pace
from navigation.route_language import english_for
from navigation.routing.entrances import stands_for_building
from navigation.routing.results import Route
from navigation.routing.spots.first_stretch import with_first_stretch
from spaces.context import Context
from spaces.geometry.coordinates import BadPosition
from spaces.places import Place
from spaces.translation import gettext, gettext_noop

# A spot's id holds its place to a decimetre.
SAME_POINT_M = 0.1
NO_WAY_OUTDOORS = gettext_noop(
    "地图上这一带还没有室外道路和入口，不能从定位出发。请改选身边的房间或地点作为起点。"
)


class _Wish(NamedTuple):
    accessible: bool
    to_poi: str


def start_near(
    context: Context, position: complex, goal: Stop | None = None, *, accessible: bool = False
) -> str:
    """The id of the POI or spot outdoors at which the walk joins the map. Raises BadPosition."""
    stop = mapped_stop(context, goal) if goal else None
    to_poi = (context.poi_of(stop) if isinstance(stop, Place) else stop) or ""
    # Which path is taken would otherwise tell where a hidden goal is.
    is_shown = campus_map(context).shows_end(to_poi, context.role.audiences)
    found = snap(context, _Wish(accessible, to_poi if is_shown else ""), None, (position.real, position.imag))
    if not found:
        raise BadPosition(gettext(NO_WAY_OUTDOORS if lacks_ways(context, position) else OFF_CAMPUS))
    # A POI on a wall means its whole building, which would be left on the side that suits the goal.
    node = campus_map(context).node(found.end_id)
    return found.spot_id if node and found.spot_id and stands_for_building(node) else found.end_id


def lacks_ways(context: Context, position: complex) -> bool:
    """Why a position could not be snapped: the map has nothing outdoors, or nothing at the building there."""
    index = outdoor_index(context)
    beside = index.places_in(box_around(position.real, position.imag, FIRST_LOOK_M))
    return not index.stretches or any(map(context.sees, beside))


def from_position(context: Context, journey: Journey, position: complex) -> Journey:
    """Puts the stretch from the position before a journey that begins at its `start_near`."""
    if isinstance(journey.start, str) and (door := _door_to_goal(context, journey, journey.start)):
        stay = Route(door, door, journey.accessible, seconds=0, distance_m=0, walk_minutes=0)
        journey = replace(journey, route=stay, in_one_building=False)
    route = journey.route
    joined = campus_map(context).end_node(route.from_poi_id, context.role.audiences) if route else None
    if not (route and route.reachable and joined):
        return journey
    return replace(
        journey, route=with_first_stretch(route, position, joined, configured_pace(), english_for(context))
    )


def _door_to_goal(context: Context, journey: Journey, start: str) -> str:
    """The start, if it is one. Someone outside a building has arrived at any of its doors."""
    campus, goal = campus_map(context), mapped_stop(context, journey.goal)
    node, rules = campus.node(start), rules_of(context, journey.accessible)
    if spot := read_spot(context, start):
        node = next(
            (end for end in (spot.a, spot.b) if abs(end.point - spot.node.point) < SAME_POINT_M), None
        )
    if not (goal and node and rules.may_stand_at(node)):
        return ""
    doors = campus.router.pois_for(campus.end_for(goal, context.role.audiences), rules, leaving=False)
    return node.poi_id if doors.get(node.poi_id) else ""
