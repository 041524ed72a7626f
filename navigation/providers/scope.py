"""Finds what a route from the map service would give away. The service is not trusted to keep the scope."""

import re
from collections.abc import Collection

from navigation.providers.route_reply import ServiceRoute
from navigation.providers.service_map import ServiceMap
from spaces.context import Context
from spaces.places import CONTAINERS, Place
from spaces.resolver import normalise

LONGEST_NAME = 30

# Any position that is not inside a code such as A-302.
_OUTSIDE_A_CODE = re.compile(r"(?<![0-9A-Za-z-])|(?![0-9A-Za-z-])")
# 直行 305 米 does not name room 305.
_QUANTITY = re.compile(r"(?<![\d.])\d+(?:\.\d+)? ?(?:米|公里|分钟|秒|步|级|度|k?m(?![a-z]))", re.IGNORECASE)


def gives_away(context: Context, service_map: ServiceMap, route: ServiceRoute) -> bool:
    """Whether the route passes or names a place that is hidden from the role."""
    audiences = context.role.audiences
    names = {name for step in route.segments for name in (step.from_name, step.to_name)}
    if any(service_map.hides(poi_id, audiences) for poi_id in (*route.passed, *names)):
        return True
    for name in names:
        if (pois := service_map.pois_named(name)) and all(service_map.hides(poi, audiences) for poi in pois):
            return True
    ends = (service_map.place_at(poi_id) for poi_id in (route.from_poi_id, route.to_poi_id))
    buildings = {place.building_id for place in ends if place}
    texts = {text for step in route.segments for text in (step.instruction, step.floor)}
    return any(_names_hidden(context, text, buildings) for text in {*names, *texts, *route.closure_reasons})


def _names_hidden(context: Context, text: str, buildings: Collection[str]) -> bool:
    text = _QUANTITY.sub("，", text)
    for mention in context.snapshot.directory.names.mentions(text):
        words = text[mention.start : mention.end]
        # With a qualifier that we do not know, 东区教工之家 is no stored name, and still holds one.
        for part in [words] if mention.known else _ends_of(words):
            if _is_hidden(context, part, buildings):
                return True
    return False


def _ends_of(words: str) -> set[str]:
    cuts = [edge.start() for edge in _OUTSIDE_A_CODE.finditer(words)]
    parts = {part for cut in cuts for part in (words[:cut], words[cut:])}
    return {part for part in parts if 1 < len(part) <= LONGEST_NAME}


def _is_hidden(context: Context, words: str, buildings: Collection[str]) -> bool:
    """A name that several places share means those in the route's own buildings, if there are any."""
    match = context.snapshot.directory.names.match(words, None)
    places = () if match.match_type == "fuzzy" else match.places
    meant = [place for place in places if place.building_id in buildings] or places
    return not any(map(context.sees, meant)) and any(_is_called(place, words) for place in meant)


def _is_called(place: Place, words: str) -> bool:
    """乘电梯 finds a hidden goods lift by its kind, and yet does not name it."""
    labels = filter(None, map(normalise, (place.own_name, place.room_number, *place.aliases)))
    return place.type in CONTAINERS or any(label in normalise(words) for label in labels)
