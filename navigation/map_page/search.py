"""The search form: the places that someone's words may mean, as links."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from navigation.map_page.address import Address
from navigation.map_page.labels import with_kind
from navigation.map_page.walking import seconds_from
from spaces.context import Context
from spaces.places import Place
from spaces.resolver import category_of
from spaces.resolving import MAX_QUERY_LENGTH, Hint, resolve_space

MAX_CHOICES = 20
MAX_USUAL_STARTS = 4
_NEAREST = re.compile(r"(?:离我)?(?:最近|附近|就近)的?\s*(?P<what>.+)")


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    where: str
    link: str
    """Empty for a place that the map does not cover."""


@dataclass(frozen=True, slots=True)
class Search:
    query: str = ""
    message: str = ""
    choices: tuple[Choice, ...] = ()
    answer: str = ""
    """Where to go on to, when the words can mean only one place."""
    failed: bool = False


def search(context: Context, address: Address, query: str) -> Search:
    if not query:
        return _usual_starts(context, address) if address.asks_start else Search()
    if len(query) > MAX_QUERY_LENGTH:
        return Search(message=f"地点名称最多 {MAX_QUERY_LENGTH} 个字。")
    hint: Hint = "from" if address.asks_start else "to"
    match = resolve_space(context, query, hint=hint)
    nearest = None if match.match_type in ("exact", "alias") else _NEAREST.fullmatch(query)
    if nearest:
        if hint == "to" and category_of(nearest["what"]) == "toilet":
            return Search(query, answer=address.url(wants_toilet=True))
        match = resolve_space(context, nearest["what"], hint=hint)
    if match.out_of_scope:
        return Search(query, "这个地点不在可导航范围。", failed=True)
    if not match.places:
        return Search(query, f"没有查到「{query}」，请核对名称或房间号。", failed=True)
    seconds = _seconds_to(context, address, match.places) if match.match_type != "fuzzy" else {}
    places = sorted(match.places, key=lambda place: seconds.get(place, math.inf))
    choices = tuple(choice(context, address, place) for place in places[:MAX_CHOICES])
    failed = not any(option.link for option in choices)
    if match.match_type == "fuzzy":
        return Search(query, "要找的是不是：", choices, failed=failed)
    if len(choices) == 1:
        return Search(query, choices=choices, answer=choices[0].link, failed=failed)
    total = len(match.places)
    more = f"，下面是前 {MAX_CHOICES} 处，加上楼名可以缩小范围" if total > MAX_CHOICES else "，请选一处"
    return Search(query, f"找到 {total} 处{'，近的在前' if seconds else ''}{more}：", choices, failed=failed)


def _seconds_to(context: Context, address: Address, places: Sequence[Place]) -> dict[Place, float]:
    """Empty when there is no start yet, or nothing to choose between."""
    if not address.from_poi or len(places) < 2:
        return {}
    pois = {place: poi_id for place in places if (poi_id := context.poi_of(place))}
    seconds = seconds_from(context, address.from_poi, pois.values(), address.accessible)
    return {place: seconds[poi_id] for place, poi_id in pois.items() if poi_id in seconds}


def choice(context: Context, address: Address, place: Place) -> Choice:
    poi_id = context.poi_of(place)
    return Choice(
        with_kind(place, place.name), whereabouts(place), address.choosing(poi_id) if poi_id else ""
    )


def whereabouts(place: Place) -> str:
    """The building, floor and number, as far as the name does not say them."""
    parts = (place.building, place.floor, place.room_number)
    return " ".join(part for part in parts if part not in place.name)


def _usual_starts(context: Context, address: Address) -> Search:
    places = context.snapshot.directory.by_id.values()
    role = context.role.code or "visitor"
    usual = [place for place in places if role in place.usual_start_for and context.sees(place)]
    choices = [choice(context, address, place) for place in usual if context.poi_of(place)]
    return Search(message="常用起点：" if choices else "", choices=tuple(choices[:MAX_USUAL_STARTS]))
