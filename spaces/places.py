"""A space as readers see it: a plain value with everything inherited from the tree filled in."""

import re
from dataclasses import asdict, dataclass, replace
from enum import StrEnum


class SpaceType(StrEnum):
    CAMPUS = "campus"
    BUILDING = "building"
    FLOOR = "floor"
    ROOM = "room"
    ENTRANCE = "entrance"
    PARKING = "parking"
    MEETING_POINT = "meeting_point"
    FACILITY = "facility"
    SERVICE_DESK = "service_desk"


CONTAINERS = frozenset({SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR})

DEFAULT_CAMPUS = "校园"
"""Holds the buildings whose files name no campus."""

DRAWN = "cad-"
"""Begins the `source` of what came from an architect's drawing, which does not say where on earth it is."""

PUBLIC = "public"
PRIVATE = "private"

# Campus data is versioned, loaded and indexed in parts: one for each building, known by the building's
# primary key, and this one for what lies in no building.
OUTSIDE = 0

_PLAIN_USE = re.compile(
    r"(?:普通|多媒体|阶梯|智慧|合班|教师|[大中小])?"
    r"(?:(?:教|实[验训]|会议|研[讨究]|讨论|教研|自习|活动|休息|准备|工作)室|办公室?|宿舍|机房)|"
    r"classroom|office|lab(?:oratory)?|(?:meeting|conference)(?: room)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Details:
    """What a place is for. Its own values only: a room does not inherit its building's hours."""

    hours: str = ""
    phone: str = ""
    description: str = ""
    department: str = ""
    services: tuple[str, ...] = ()

    def filled_from(self, other: "Details") -> "Details":
        return replace(other, **{name: value for name, value in asdict(self).items() if value})


NO_DETAILS = Details()
"""Shared by the many rooms that have none."""


@dataclass(frozen=True, slots=True)
class Place:
    pk: int
    space_id: str
    type: SpaceType
    name: str
    """The standard name: the space's own, else its building and number (`A 楼 302`, `A 楼 3F`)."""
    own_name: str = ""
    room_number: str = ""
    category: str = ""
    aliases: tuple[str, ...] = ()
    audiences: frozenset[str] = frozenset()
    """Every audience on the way up the tree, without `public`."""
    map_poi_id: str = ""
    """As stored. The snapshot's `poi_of` gives the POI that the place can be routed by."""
    usual_start_for: tuple[str, ...] = ()
    former_ids: tuple[str, ...] = ()
    """The `space_id`s of the spaces that were merged into this one."""
    parent_id: str = ""
    campus_id: str = ""
    building_id: str = ""
    """A building's is its own `space_id`; empty outdoors. Likewise `floor_id`."""
    building: str = ""
    floor_id: str = ""
    floor: str = ""
    level: float | None = None
    part: int = OUTSIDE
    name_en: str = ""
    """Its own English name, if it has one."""
    details: Details = NO_DETAILS

    @property
    def hours(self) -> str:
        return self.details.hours

    @property
    def phone(self) -> str:
        return self.details.phone

    @property
    def description(self) -> str:
        return self.details.description

    @property
    def department(self) -> str:
        return self.details.department

    @property
    def services(self) -> tuple[str, ...]:
        return self.details.services

    @property
    def spoken_name(self) -> str:
        """A name that only says what a room is for, as drawings give it, comes after its address."""
        return self.name_with_address if self.room_number and is_plain_use(self.own_name) else self.name

    @property
    def name_with_address(self) -> str:
        return f"{self.building} {self.room_number} {self.own_name}".strip()

    def visible_to(self, audiences: frozenset[str]) -> bool:
        """The role needs the audience of every ancestor, so the strictest wins, custom audiences included."""
        return self.audiences <= audiences


def is_plain_use(name: str) -> bool:
    return _PLAIN_USE.fullmatch(name) is not None


def standard_name(space_type: str, own_name: str, room_number: str, building: str) -> str:
    if space_type == SpaceType.FLOOR:
        return f"{building} {own_name}"
    return own_name or f"{building} {room_number}".strip()
