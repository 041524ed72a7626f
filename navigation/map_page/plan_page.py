"""The page for a link that lacks an end: one plan to look around on and to choose from."""

from functools import partial
from typing import Any

from navigation.map_page.address import Address
from navigation.map_page.drawing import Drawing, Mark, draw
from navigation.map_page.ends import End, NotOnMap
from navigation.map_page.frame import WIDTH, Frame, frame_around, frame_of, frame_whole, reach_of
from navigation.map_page.labels import short_name, with_kind
from navigation.map_page.outdoors import read_outdoors, read_overview
from navigation.map_page.plans import Feature, floors_of, read_floor, read_points
from navigation.map_page.search import Choice, whereabouts
from spaces.context import Context
from spaces.places import CONTAINERS, OUTSIDE, Place, SpaceType

MAX_LISTED = 300


def plan_page(context: Context, address: Address, known: End | None, away: int | None) -> dict[str, Any]:
    """`away` is how far from the known end the phone is, if that end was found by its position."""
    location, space = location_shown(context, address, known), context.place(address.space)
    plan, window = (read_floor(context, location), None) if location else read_overview(context)
    frame = frame_of(window) if window else frame_whole(plan)
    marks = _marks(context, address, location, known)
    # A mark on a plan that has to be dragged could lie off the screen.
    is_whole_asked = space is not None and (space == location or space.type == SpaceType.CAMPUS)
    is_cropped = (
        bool(marks)
        and not is_whole_asked
        and (away is not None or not frame or frame.width > WIDTH or not frame.holds(marks[0].position))
    )
    if is_cropped:
        frame = frame_around(plan if location else None, reach_of(marks[0].position, away or 0))
    drawn = read_outdoors(context, frame.window) if frame and not location and is_cropped else plan
    link = partial(_link, context, address)
    listed = sorted(
        plan.features, key=lambda f: (f.place.type != SpaceType.BUILDING, f.place.room_number, f.place.name)
    )
    page = {
        "location": location,
        "title": location.name if location else "室外" if is_cropped else "校园总览",
        "whereabouts": whereabouts(known.place) if known and known.place else "",
        "drawing": draw(drawn, frame, marks=marks, link=link) if frame else None,
        "places": [Choice(_listed_name(feature.place), "", link(feature)) for feature in listed[:MAX_LISTED]],
        "unlisted": max(len(listed) - MAX_LISTED, 0),
        "credits": drawn.credits,
        "is_partial": window is not None,
        "here_link": address.url(),
    }
    if not location:
        campuses = (p for p in context.snapshot.directory.sections[OUTSIDE] if p.type == SpaceType.CAMPUS)
        campus = next(filter(context.sees, campuses), None) if is_cropped else None
        return page | {"campus_link": address.url(space=campus.space_id) if campus else ""}
    building = context.place(location.building_id)
    door = context.poi_of(building) if building else None
    return page | {
        "building_link": address.choosing(door) if door and space == building else "",
        "floors": [(floor, address.url(space=floor.space_id)) for floor in floors_of(context, location)],
        "whole_link": address.url(space=location.space_id) if is_cropped else "",
        "campus_link": address.url(space=location.campus_id),
    }


def plan_drawing(context: Context, address: Address, known: End | None, frame: Frame) -> Drawing:
    location = location_shown(context, address, known)
    plan = read_floor(context, location) if location else read_outdoors(context, frame.window)
    if address.from_poi and address.to_poi:
        return draw(plan, frame)
    marks = _marks(context, address, location, known)
    return draw(plan, frame, marks=marks, link=partial(_link, context, address))


def location_shown(context: Context, address: Address, known: End | None) -> Place | None:
    """The plan of `space`, else that of the one end that is known, else the outdoors."""
    space = context.place(address.space)
    if address.space and not space:
        raise NotOnMap
    location = known.point.location if known and known.point and not space else _location_of(context, space)
    return None if location and not space and not _has_inside(context, location) else location


def _has_inside(context: Context, place: Place) -> bool:
    """False for a building that the role knows only from outside."""
    section = context.snapshot.directory.sections.get(place.part, ())
    return any(other.type != SpaceType.BUILDING and context.sees(other) for other in section)


def _location_of(context: Context, space: Place | None) -> Place | None:
    """The plan that shows a space. A building opens on the floor nearest to the ground."""
    if not space:
        return None
    if space.type == SpaceType.BUILDING:
        return min(
            floors_of(context, space),
            key=lambda floor: (abs(floor.level or 0), -(floor.level or 0)),
            default=space,
        )
    return context.place(space.floor_id or space.building_id)


def _marks(context: Context, address: Address, location: Place | None, known: End | None) -> list[Mark]:
    style = "end" if address.to_poi else "start"
    if known and known.point and known.point.location == location:
        return known.marks(style)
    if known and known.point and not location:
        return [Mark(known.point.position, style, known.name)]
    space = context.place(address.space)
    if not space or space.type in CONTAINERS or not (poi_id := context.poi_of(space)):
        return []
    points = read_points(context, [poi_id]).values()
    return [
        Mark(p.position, "end", short_name(space), space.space_id) for p in points if p.location == location
    ]


def _listed_name(place: Place) -> str:
    name = short_name(place)
    return with_kind(place, name if place.room_number in name else f"{place.room_number} {name}")


def _link(context: Context, address: Address, feature: Feature) -> str:
    """A building opens, unless it has nothing inside to choose from."""
    if feature.place.type == SpaceType.BUILDING and (
        not feature.poi_id or _has_inside(context, feature.place)
    ):
        return address.url(space=feature.place.space_id)
    return address.choosing(feature.poi_id) if feature.poi_id else ""
