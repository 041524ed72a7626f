"""Finds spaces for staff the way the assistant finds them, and says where each one is."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db.models import F
from django.db.models.functions import Length
from django.http import HttpRequest

from spaces import snapshot
from spaces.access.own_buildings import may_name
from spaces.access.staff import actor_of
from spaces.admin.components.pickers import Picker
from spaces.models import Space
from spaces.places import Place

ANCESTORS = "parent__parent__parent"
# Length first puts 1001 after 302, and 10 号楼 after 9 号楼.
ORDER: Any = (
    F("level").asc(nulls_last=True),
    Length("room_number").asc(),
    "room_number",
    Length("name").asc(),
    "name",
    "pk",
)


def places_matching(request: HttpRequest, text: str) -> list[Place]:
    """The best first. An id, a former id or a bound POI's id finds its space too."""
    directory = snapshot.current().directory
    text = text.strip()
    found = [directory.find(text), *directory.by_poi.get(text, ()), *directory.names.search(text, None)]
    kept = (place for place in found if place and may_name(actor_of(request), place))
    return list({place.pk: place for place in kept}.values())


def short_name(space: Space) -> str:
    return space.name if space.room_number in space.name else f"{space.room_number} {space.name}".strip()


def address(space: Space) -> str:
    """`A 楼 › 3F › 302`. A building is followed by its campus, since two campuses may share a name."""
    trail = space_trail(space)
    if len(trail) == 2 and space.is_container:
        return f"{space.name}（{trail[0].name}）"
    return " › ".join(map(short_name, trail[1:] or trail))


def space_trail(space: Space | None) -> list[Space]:
    return [*space_trail(space.parent), space] if space else []


def space_picker(types: Collection[str]) -> Picker:
    return Picker(partial(_find, types), address)


def _find(types: Collection[str], request: HttpRequest, text: str, window: slice) -> list[Space]:
    spaces = Space.kept_by(actor_of(request).buildings).filter(type__in=types).prefetch_related(ANCESTORS)
    if not text:
        return list(spaces.order_by("depth", "parent", *ORDER)[window])
    places = places_matching(request, text)
    # The floors of a building that was named are what the clerk wants next.
    keys = [place.pk for place in places if place.type in types]
    buildings = [place.pk for place in places if place.type == "building"][: window.stop]
    floors = spaces.filter(parent__in=buildings, type="floor").order_by("parent", *ORDER)
    keys = list(dict.fromkeys([*keys, *floors.values_list("pk", flat=True)]))[window]
    found = spaces.in_bulk(keys)
    return [found[key] for key in keys if key in found]
