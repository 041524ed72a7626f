"""Desks that are on the map but are no spaces, as places that a trip can start or end at."""

import re

from navigation.campus_map import campus_map
from spaces.context import Context
from spaces.desks import DeskContact, list_desks
from spaces.links import Asked
from spaces.places import Place, SpaceType
from spaces.resolver import KIND_WORDS, Match, NameIndex, normalise
from spaces.translation.activation import speaking

_PREFIX = "desk:"

_indexes: dict[tuple[frozenset[str], str], tuple[str, NameIndex | None]] = {}


def is_desk(place: Place) -> bool:
    """Such a place is no space, so its id means nothing outside the trip."""
    return place.space_id.startswith(_PREFIX)


def find(context: Context, space_id: str) -> Place | None:
    if not space_id.startswith(_PREFIX):
        return context.place(space_id)
    return next((desk for desk in _desks(context) if desk.space_id == space_id), None)


def match(context: Context, words: str) -> Match:
    """By the resolver's own rules, on an index of the desks and their buildings."""
    found = _index(context).match(words, None)
    return found if all(map(is_desk, found.places)) else Match()


def contact_called(
    context: Context, words: str, nearest: DeskContact | None, asked: Asked
) -> DeskContact | None:
    """The desk of that name, or for a plain 服务台 the nearest, whether or not it is on the map."""
    key = normalise(words)
    named = next(
        (desk for name, desk in _by_name(context, asked) if key in map(normalise, (name, desk.name))), None
    )
    return named or (nearest if KIND_WORDS.get(key) == SpaceType.SERVICE_DESK else None)


def names_a_desk(words: str) -> bool:
    """B 楼的服务台 does, whatever that desk is called."""
    return any(
        word in normalise(words) for word, kind in KIND_WORDS.items() if kind == SpaceType.SERVICE_DESK
    )


def whereabouts_in(words: str) -> str:
    """The B 楼 of B 楼的服务台. Empty if the words do not end in a word for a desk."""
    kinds = "|".join(word for word, kind in KIND_WORDS.items() if kind == SpaceType.SERVICE_DESK)
    found = re.fullmatch(rf"(.+?)(?:那边)?的?(?:{kinds})", words)
    return found[1] if found else ""


def _index(context: Context) -> NameIndex:
    key = context.role.audiences, context.language
    version, index = _indexes.get(key, ("", None))
    if index is None or version != context.snapshot.version:
        sections: dict[int, list[Place]] = {}
        for desk in _desks(context):
            building = context.place(desk.building_id)
            sections.setdefault(desk.part, [building] if building else []).append(desk)
        index = NameIndex(sections)
        _indexes[key] = context.snapshot.version, index
    return index


def _desks(context: Context) -> list[Place]:
    return [_as_place(context, desk, name) for name, desk in _by_name(context, Asked()) if desk.map_poi_id]


def _by_name(context: Context, asked: Asked) -> list[tuple[str, DeskContact]]:
    """Each with its stored name, by which it is known in either language."""
    desks = list_desks(context, asked=asked)
    if context.language == "zh":
        return [(desk.name, desk) for desk in desks]
    with speaking("zh"):
        return [(stored.name, desk) for stored, desk in zip(list_desks(context), desks, strict=True)]


def _as_place(context: Context, desk: DeskContact, name: str) -> Place:
    poi_id = desk.map_poi_id or ""
    around = campus_map(context).place_at(poi_id)
    if not (around and context.sees(around)):
        around = Place(0, "", SpaceType.CAMPUS, "")
    return Place(
        pk=0,
        space_id=f"{_PREFIX}{poi_id}:{name}",
        type=SpaceType.SERVICE_DESK,
        name=name,
        own_name=name,
        name_en=desk.name if desk.name != name else "",
        map_poi_id=poi_id,
        campus_id=around.campus_id,
        building_id=around.building_id,
        building=around.building,
        floor_id=around.floor_id,
        floor=around.floor,
        level=around.level,
        part=around.part,
    )
