"""`resolve_space`: from someone's words to the spaces that they may be shown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from spaces import missed_names
from spaces.context import Context
from spaces.desks import desk_for
from spaces.details.opening import hours_in, is_open
from spaces.disambiguation import labels
from spaces.geometry.coordinates import Coordinates
from spaces.links import Asked, floor_map_url, trip_url
from spaces.places import NO_DETAILS, Place, SpaceType
from spaces.resolver import Match, category_named, category_of, normalise
from spaces.resolver.index import ALIAS_CONFIDENCE
from spaces.resolver.partial_names.lookalikes import related_words
from spaces.translation import gettext as _

MAX_QUERY_LENGTH = 200
MAX_CANDIDATES = 10
MAX_SUGGESTIONS = 3
WHOLE_CAMPUS = "campus"

Hint = Literal["from", "to"]


class UnknownScope(ValueError):
    pass


def lookalikes(context: Context, words: str) -> tuple[Place, ...]:
    """What chat asks about before it says that there is no such place or service."""
    directory, audiences, key = context.snapshot.directory, context.role.audiences, normalise(words)
    if named := directory.names.lookalikes(words, audiences):
        return named
    # 续借 is a part of the service 续借图书, and 借书处 is wherever one can 借书.
    serving = [place for place in directory.needs.begun(key) if place.visible_to(audiences)]
    for match in (directory.needs.match(word, audiences) for word in related_words(key)):
        serving += match.places if match.is_all_said else ()
    return tuple({place.space_id: place for place in serving}.values())


def resolve_space(context: Context, query: str, *, scope: str = "", hint: Hint | None = None) -> Match:
    """Every place that the query may mean, the likeliest first. It never picks one of several."""
    building_id = None
    if scope and scope != WHOLE_CAMPUS:
        building = context.place(scope)
        if not building or building.type != SpaceType.BUILDING:
            raise UnknownScope(_("须是 campus 或某栋楼的 space_id。"))
        building_id = building.space_id
    match = context.snapshot.directory.names.match(query, context.role.audiences, building_id=building_id)
    if hint == "from" and len(match.places) > 1:
        return replace(
            match, places=tuple(sorted(match.places, key=lambda place: start_rank(context, place)))
        )
    return match


def look_up(
    context: Context,
    query: str,
    *,
    scope: str = "",
    hint: Hint | None = None,
    from_poi_id: str = "",
    accessible: bool = False,
    coordinates: Coordinates | None = None,
) -> dict[str, Any]:
    """`resolve_space` for a client: the answer as it is sent, with a miss counted for staff.

    Its links keep the start and the step-free wish.
    """
    match = resolve_space(context, query, scope=scope, hint=hint)
    if not (match.places or match.out_of_scope):
        match = _by_need(context, query, scope, match)
    if not (match.places or match.out_of_scope):
        missed_names.note(query)
    is_any_of_a_kind = len(match.places) > 1 and hint != "from" and match.match_type != "fuzzy"
    nearest = is_any_of_a_kind and (category_of(query) or (category_named(query) and query))
    return _payload(context, match, scope, Asked(from_poi_id, None, accessible, nearest or ""), coordinates)


def _by_need(context: Context, query: str, scope: str, miss: Match) -> Match:
    """补办校园卡 is a match, and 想给孩子补办校园卡 a suggestion. 3 号楼打印 leads to no other building."""
    directory = context.snapshot.directory
    need, building = directory.needs.match(query, context.role.audiences), context.place(scope)
    places = tuple(it for it in need.places if not building or it.building_id == building.space_id)
    # 古籍 stays a part of the name 古籍阅览室, which is only ever suggested.
    if places and need.is_all_said and not any(place in miss.suggestions for place in places):
        return Match(places, "alias", ALIAS_CONFIDENCE)
    if not places or miss.suggestions or directory.names.mentions(query):
        return miss
    return replace(miss, suggestions=places)


def start_rank(context: Context, place: Place) -> int:
    """0 for a place marked as a usual start of the role, 1 for one of its usual types, 2 for the rest."""
    if context.role.code in place.usual_start_for:
        return 0
    return 1 if place.type in context.role.start_types else 2


def candidate(context: Context, place: Place, coordinates: Coordinates | None = None) -> dict[str, Any]:
    poi_id = context.poi_of(place)
    fields: dict[str, Any] = {
        "space_id": place.space_id,
        "name": context.name_of(place),
        "space_type": str(place.type),
        "building": context.building_of(place) or None,
        "floor": place.floor or None,
        "room_number": place.room_number or None,
        "category": place.category or None,
        "map_poi_id": poi_id,
        "is_routable": poi_id is not None,
        "approach_poi_id": None if poi_id else context.building_poi(place),
        **details(context, place),
    }
    if coordinates:
        fields["position"] = written_position(context, place, coordinates)
    return fields


def details(context: Context, place: Place) -> Mapping[str, Any]:
    """Its own: a room with no hours does not have its building's."""
    if place.details is NO_DETAILS and not place.name_en:
        return _NO_DETAILS
    return {
        "name_en": place.name_en or None,
        "hours": hours_in(context, place.hours) or None,
        "is_open": is_open(place, context.now),
        "phone": place.phone or None,
        "description": place.description or None,
        "department": place.department or None,
        "services": list(place.services) or None,
    }


def written_position(context: Context, place: Place, coordinates: Coordinates) -> list[float] | None:
    point = context.snapshot.map.position_of(place, context.role.audiences, coordinates.unplaced)
    return None if point is None else coordinates.write(point)


_NO_DETAILS = dict.fromkeys(("name_en", "hours", "is_open", "phone", "description", "department", "services"))
_NO_CANDIDATE = {
    **dict.fromkeys(
        ("space_id", "name", "space_type", "building", "floor", "room_number", "category", "map_poi_id")
    ),
    "is_routable": False,
    "approach_poi_id": None,
    **_NO_DETAILS,
}


def _options(
    context: Context, places: Sequence[Place], coordinates: Coordinates | None
) -> list[dict[str, Any]]:
    """Each of several has a `label` that tells it from the others."""
    options = [candidate(context, place, coordinates) for place in places]
    if len(options) > 1:
        for option, label in zip(options, labels(context, places), strict=True):
            option["label"] = label
    return options


def _payload(
    context: Context, match: Match, scope: str, asked: Asked, coordinates: Coordinates | None
) -> dict[str, Any]:
    """The response, with the desk and links that an agent host needs when the place is not found."""
    candidates = _options(context, match.places[:MAX_CANDIDATES], coordinates)
    only = match.places[0] if len(match.places) == 1 else None
    near = only or match.building or (context.place(scope) if scope else None)
    desk = desk_for(context, near, asked=asked)
    return {
        "found": bool(candidates),
        **({"position": None} if coordinates else {}),
        **(candidates[0] if only else _NO_CANDIDATE),
        "match_type": match.match_type,
        "confidence": match.confidence,
        "candidates": candidates,
        "suggestions": _options(context, match.suggestions[:MAX_SUGGESTIONS], coordinates),
        "total": len(match.places),
        "out_of_scope": match.out_of_scope,
        "service_desk": desk.payload() if desk else None,
        "locate_url": trip_url(context, Asked(None, only, asked.accessible, asked.nearest), locate=True),
        "floor_map_url": floor_map_url(context, near, asked=Asked(asked.start, None, asked.accessible)),
    }
