"""出口, 大门 and 大厅 are seldom a place's name. They mean a building's doors, or outdoors the gates."""

import re

from navigation.routing.anchors import is_entrance, is_main
from spaces.context import Context
from spaces.places import Place, SpaceType
from spaces.resolver import normalise
from spaces.search.categories import places_of_category

# Not 安全出口: an everyday route, which may take a lift, is no way to escape.
_DOOR = re.compile(
    r"的?(?:1[楼层f]的?)?(?:(?P<gate>(?:学校|校园?)的?(?:大?门|出口)口?|出学?校门?)"
    r"|(?P<main>大门口?|大厅|大堂|门厅)|出口|(?:下楼)?出去|出(?:这[栋座]?)?楼|楼门口?|(?:the)?(?:exit|wayout))"
)
_SIDE = re.compile(r"[正侧前后]门")


def is_relative(words: str) -> bool:
    """Whether it takes a start to tell which door is meant."""
    said = _DOOR.fullmatch(normalise(words))
    return bool(said and not said["gate"])


def is_a_side(words: str) -> bool:
    return bool(_SIDE.fullmatch(normalise(words)))


def is_inside_another(place: Place, other: Place) -> bool:
    """Whether the first lies behind the doors of a building that the other is not in."""
    is_at_the_door = place.type in (SpaceType.BUILDING, SpaceType.ENTRANCE)
    return not is_at_the_door and place.building_id not in ("", other.building_id)


def as_a_noun(words: str) -> str:
    """A reply quotes it."""
    return "出口" if words.startswith(("出", "下楼")) else words


def called(context: Context, words: str, start: Place | None = None) -> list[Place]:
    """Those of the building that is named, else of the start's. One that lists no door stands for its own."""
    around = context.place(start.building_id) if start else None
    for building, rest in (
        (around, normalise(words)),
        *context.snapshot.directory.names.rest_after_building(words),
    ):
        if not (said := _DOOR.fullmatch(rest)) or (building and not context.sees(building)):
            continue
        entrances = places_of_category(context, SpaceType.ENTRANCE)
        if said["gate"] or not building:
            return [it for it in entrances if not it.building_id and "门" in it.name]
        own = [it for it in entrances if it.building_id == building.space_id]
        doors = [it for it in own if is_entrance(it.name, it.building)]
        return [it for it in doors if said["main"] and is_main(it.name, it.building)] or doors or [building]
    return []
