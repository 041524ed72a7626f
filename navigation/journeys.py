"""The walk between two places, as far as the map goes. Chat, the map page, REST and MCP all ask here.

A place that is not on the map is left, or reached, by its building's door. What lies behind that door is
never timed or described.
"""

from dataclasses import dataclass, replace
from typing import Any

from navigation import planning
from navigation.campus_map import campus_map
from navigation.geometry.lines import segment_geometry
from navigation.providers.route_reply import ServiceRoute
from navigation.roadside import roadside_poi
from navigation.routing.results import Route
from spaces.context import Context
from spaces.desks import desk_for
from spaces.details.opening import Shut, shut_on_arrival
from spaces.geometry.coordinates import Coordinates
from spaces.links import Asked, trip_url
from spaces.places import DRAWN, Place

Stop = Place | str
"""An end of a walk: a place, or the id of a POI or of a spot on a path."""


@dataclass(frozen=True, slots=True)
class Journey:
    start: Stop
    goal: Stop
    accessible: bool
    unmapped_start: Place | None
    unmapped_goal: Place | None
    in_one_building: bool
    route: Route | None = None
    """The mapped part. There is none for an unmapped end within one building, or in one with no POI."""

    @property
    def is_mapped(self) -> bool:
        return not (self.unmapped_start or self.unmapped_goal)

    @property
    def is_walkable(self) -> bool:
        return self.route is not None and self.route.reachable


def plan_journey(context: Context, start: Stop, goal: Stop, *, accessible: bool = False) -> Journey:
    """Raises ProviderError, as `plan_route` does."""
    leaves, arrives, route = mapped_stop(context, start), mapped_stop(context, goal), None
    if leaves and arrives and not is_all_unmapped(context, start, goal):
        route = planning.plan_between(context, leaves, arrives, accessible=accessible)
    journey = journey_along(context, start, goal, route, accessible=accessible)
    if route and route.unreachable_reason in ("no_path", "outdoor_only") and not journey.in_one_building:
        return _as_far_as_the_walls(context, journey) or journey
    return journey


def _as_far_as_the_walls(context: Context, journey: Journey) -> Journey | None:
    """A room keeps the walk to its building while its floor's drawing is not joined to the outdoors."""
    stops, beyond = [], []
    for stop in (journey.start, journey.goal):
        place = stop if isinstance(stop, Place) and _is_shut_in(context, stop) else None
        stops.append(context.place(place.building_id) if place else mapped_stop(context, stop))
        beyond.append(place)
    if not (any(beyond) and stops[0] and stops[1]):
        return None
    route = planning.plan_between(context, stops[0], stops[1], accessible=journey.accessible)
    start, goal = beyond[0] or journey.unmapped_start, beyond[1] or journey.unmapped_goal
    return (
        replace(journey, unmapped_start=start, unmapped_goal=goal, route=route) if route.reachable else None
    )


def _is_shut_in(context: Context, place: Place) -> bool:
    part = campus_map(context).parts.get(place.part)
    is_drawn = place.map_poi_id.startswith(DRAWN)
    return bool(is_drawn and part and not any(port.node.storey.floor_id for port in part.ports))


def journey_along(
    context: Context, start: Stop, goal: Stop, route: Route | None, *, accessible: bool
) -> Journey:
    """`route` runs between the `mapped_stop` of each end."""
    ends = unmapped(context, start), unmapped(context, goal)
    # An outdoor start may be the building's door itself, which leaves no walk.
    if any(ends) and route and route.reachable and route.from_poi_id == route.to_poi_id:
        route = None
    return Journey(start, goal, accessible, *ends, share_a_building(context, start, goal), route)


def is_all_unmapped(context: Context, start: Stop, goal: Stop) -> bool:
    """Within one building the way to an unmapped place may not pass its door, so no part is known."""
    is_partial = unmapped(context, start) or unmapped(context, goal)
    return bool(is_partial) and share_a_building(context, start, goal)


def unmapped(context: Context, stop: Stop | None) -> Place | None:
    return stop if isinstance(stop, Place) and not context.poi_of(stop) else None


def mapped_stop(context: Context, stop: Stop) -> Stop | None:
    """The stop itself if it is on the map, else its building if that is, else the road beside that."""
    place = unmapped(context, stop)
    if not place:
        return stop
    building = context.place(place.building_id)
    return building if not building or context.poi_of(building) else roadside_poi(context, building)


def place_of(context: Context, stop: Stop) -> Place | None:
    """For a POI or a spot, its space, floor or building, if the role may see it."""
    if isinstance(stop, Place):
        return stop
    place = campus_map(context).place_at_end(stop, context.role.audiences)
    return place if place and context.sees(place) else None


def share_a_building(context: Context, one: Stop, other: Stop) -> bool:
    here, there = place_of(context, one), place_of(context, other)
    return bool(here and there and here.building_id and here.building_id == there.building_id)


def shut_at_the_end(context: Context, journey: Journey) -> Shut | None:
    """The goal, or its floor or building, if it will be shut when the walk ends."""
    minutes = journey.route.walk_minutes if journey.route else None
    goal = None if minutes is None else place_of(context, journey.goal)
    return shut_on_arrival(context, goal, minutes or 0) if goal else None


def journey_url(context: Context, journey: Journey, *, nearest: str = "") -> str:
    """`nearest` is the kind of place that the goal was picked as the nearest of."""
    route = journey.route
    if isinstance(route, ServiceRoute) and route.map_url:
        return route.map_url
    asked = Asked(journey.start, journey.goal, journey.accessible, nearest)
    if route:
        return trip_url(context, asked, doors=(route.from_poi_id, route.to_poi_id))
    # Only the start is unmapped, so the page offers to find one by the phone's position.
    locate = bool(journey.unmapped_start and not journey.unmapped_goal)
    return trip_url(context, asked, locate=locate, plan_of=journey.unmapped_goal)


def journey_payload(
    context: Context,
    journey: Journey,
    *,
    url: str | None = None,
    coordinates: Coordinates | None = None,
    position: complex | None = None,
) -> dict[str, Any]:
    """As `route_payload`, for the mapped part. Where there is none, the reason is `map_data_missing`.

    With `coordinates`, each segment has its line and floor. `position` is the one that the journey starts at.
    `url` is the link to the map, by default the plain `journey_url`.
    """
    route = journey.route or Route("", "", journey.accessible, "map_data_missing")
    payload = planning.route_payload(context, route, url=url or journey_url(context, journey))
    if shut := shut_at_the_end(context, journey):
        payload["closed_on_arrival"] = shut.payload(context)
    if coordinates:
        drawn = segment_geometry(context, route, coordinates, position)
        for segment, geometry in zip(payload["segments"], drawn, strict=True):
            segment.update(geometry)
    if not (journey.is_mapped and route.reachable):
        near = (place_of(context, stop) for stop in (journey.start, journey.goal))
        desk = desk_for(context, *near, asked=Asked(journey.start, accessible=journey.accessible))
        payload["service_desk"] = desk.payload() if desk else None
    return payload
