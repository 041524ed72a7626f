"""The things that a list offers, as links that can be told apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from navigation.approach import share_a_building, unmapped
from navigation.campus_map import campus_map
from navigation.map_page.address import Address
from navigation.map_page.picture.labels import with_kind
from navigation.map_page.plan_data.landmarks import Landmark
from navigation.map_page.plan_data.plans import shows
from navigation.routing.wording import storey_name, towards
from spaces.context import Context
from spaces.links import end_in_link
from spaces.places import Place, SpaceType


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    where: str
    link: str
    """Empty for a place that choosing would not help with."""
    poi_id: str = ""
    """Its own, or its building's."""
    is_unmapped: bool = False


def place_choice(context: Context, address: Address, place: Place) -> Choice:
    link, poi_id = link_choosing(context, address, place), end_in_link(context, place)[0]
    return Choice(with_kind(place, place.name), whereabouts(place), link, poi_id, not context.poi_of(place))


def link_choosing(context: Context, address: Address, place: Place) -> str:
    """An unmapped place is chosen by its building's door, or for the floor that it is on."""
    poi_id, space_id = end_in_link(context, place)
    if not poi_id and (place.type == SpaceType.BUILDING or not place.building_id):
        return ""
    if address.asks_start and not context.poi_of(place):
        goal = context.place(address.to_space) or address.to_poi
        is_inside = share_a_building(context, place, goal)
        # Another start, which is on the map, would give a route to a destination that is.
        if (is_inside and not unmapped(context, goal)) or not (poi_id or is_inside or address.nearest):
            return ""
    return address.choosing(poi_id, space_id)


def landmark_choice(address: Address, landmark: Landmark) -> Choice:
    node = landmark.node
    return Choice(landmark.name, storey_name(node.storey), address.choosing(node.poi_id), node.poi_id)


def whereabouts(place: Place) -> str:
    """The building, floor and number, as far as the name does not say them."""
    parts = (place.building, place.floor, place.room_number)
    return " ".join(part for part in parts if part not in place.name)


def told_apart(context: Context, choices: Sequence[Choice]) -> list[Choice]:
    """Namesakes get the side that they lie on, seen from their middle, and a number if that is not enough."""
    campus, told = campus_map(context), list(choices)
    namesakes: dict[tuple[str, str], dict[int, complex]] = {}
    for row, choice in enumerate(choices):
        if (
            choice.link
            and not choice.is_unmapped
            and (node := campus.node(choice.poi_id))
            and shows(context, choice.poi_id)
        ):
            namesakes.setdefault((choice.name, choice.where), {})[row] = node.point
    for points in (points for points in namesakes.values() if len(points) > 1):
        middle = sum(points.values()) / len(points)
        sides: dict[str, list[int]] = {}
        for row in sorted(points, key=lambda row: (points[row].real, points[row].imag)):
            side = towards(points[row] - middle).removeprefix("向")
            sides.setdefault(f"{side}侧" if side else "中间", []).append(row)
        for side, rows in sides.items():
            for number, row in enumerate(rows, 1):
                words = f"{side} {number}" if len(rows) > 1 else side
                told[row] = replace(told[row], where=f"{told[row].where} {words}".strip())
    return told
