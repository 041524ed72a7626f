"""What a place is for, and whether it will be open."""

from typing import Any

from navigation.map_page.address import Address
from navigation.map_page.route_ends.ends import End
from navigation.routing.results import Route
from spaces.context import Context
from spaces.details.opening import shut_on_arrival
from spaces.places import NO_DETAILS
from spaces.resolving import details
from spaces.translation import listed


def details_shown(context: Context, address: Address, end: End | None, route: Route | None) -> dict[str, Any]:
    """Of the destination, else of the space being looked at. Most rooms have nothing to show."""
    place = context.place(address.to_space) or (end.place if end else context.place(address.space))
    page: dict[str, Any] = {}
    if place and place.details is not NO_DETAILS:
        worded = {"name": context.name_of(place), "services": listed(place.services)}
        page["about"] = {**details(context, place), **worded}
    if place and route and route.reachable:
        page["shut"] = shut_on_arrival(context, place, route.walk_minutes or 0)
    return page
