"""Which service desk to send someone to."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings

from spaces.context import Context
from spaces.details.hours import hours_in_english, parse_hours
from spaces.links import NOTHING_ASKED, Asked, trip_url
from spaces.models import Desk
from spaces.places import Place, SpaceType
from spaces.translation import gettext as _
from spaces.translation.names import english_location


@dataclass(frozen=True, slots=True)
class DeskContact:
    name: str
    phone: str | None = None
    location: str | None = None
    hours: str | None = None
    link: str | None = None
    is_open: bool = True
    building: str | None = None
    map_poi_id: str | None = None

    def payload(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


def desk_for(context: Context, *near: Place | None, asked: Asked = NOTHING_ASKED) -> DeskContact | None:
    """The desk for the first of the places that has one, else the campus's, else the configured one.

    A desk that is open now comes before a nearer one that is closed. Another building's desk is the last
    resort. Places that the role may not see are ignored, since their desk would give them away.
    Its link leads there from the start that was `asked`, and step-free if that was.
    """
    places = [place for place in near if place and context.sees(place)]
    # A visible place's floor, building and campus are visible too, so they need no check.
    served = context.snapshot.desks_by_space
    upward = [space for place in places for space in (place.floor_id, place.building_id) if space]
    upward += [place.campus_id for place in places]
    desks = [desk for space in (*upward, "") for desk in served.get(space, ())]
    if not desks and not (configured := configured_desk()):
        desks = _visible_desks(context)
    if not desks:
        return configured
    return _contact(context, next((desk for desk in desks if _is_open(context, desk)), desks[0]), asked)


def configured_desk() -> DeskContact | None:
    if not (settings.FALLBACK_DESK_PHONE or settings.FALLBACK_DESK_LOCATION):
        return None
    return DeskContact(
        _("服务台"), settings.FALLBACK_DESK_PHONE or None, settings.FALLBACK_DESK_LOCATION or None
    )


def list_desks(context: Context, *, asked: Asked = NOTHING_ASKED) -> list[DeskContact]:
    contacts = [_contact(context, desk, asked) for desk in _visible_desks(context)]
    configured = configured_desk()
    return contacts or ([configured] if configured else [])


def _visible_desks(context: Context) -> list[Desk]:
    served = context.snapshot.desks_by_space
    return [desk for space, desks in served.items() if not space or context.place(space) for desk in desks]


def _is_open(context: Context, desk: Desk) -> bool:
    return not desk.hours or parse_hours(desk.hours).is_open(context.now)


def _name(context: Context, desk: Desk) -> str:
    """In English it is called as the space that stands for it, if there is one."""
    if context.language == "en":
        for place in context.snapshot.directory.by_poi.get(desk.map_poi_id, ()):
            if place.name_en and place.type == SpaceType.SERVICE_DESK and context.sees(place):
                return place.name_en
    return context.label_of(desk.name)


def _contact(context: Context, desk: Desk, asked: Asked) -> DeskContact:
    mapped = context.snapshot.map.shows(desk.map_poi_id, context.role.audiences)
    serves = context.snapshot.directory.by_pk.get(desk.serves_id) if desk.serves_id else None
    location = desk.location
    if context.language == "en":
        location = english_location(context.snapshot.directory, location)
    return DeskContact(
        name=_name(context, desk) if mapped else context.label_of(desk.name),
        phone=desk.phone or settings.FALLBACK_DESK_PHONE or None,
        location=location or None,
        hours=(hours_in_english(desk.hours) if desk.hours and context.language == "en" else desk.hours)
        or None,
        link=trip_url(context, Asked(asked.start, desk.map_poi_id, asked.accessible)) if mapped else None,
        is_open=_is_open(context, desk),
        building=(context.building_of(serves) or None) if serves else None,
        map_poi_id=desk.map_poi_id if mapped else None,
    )
