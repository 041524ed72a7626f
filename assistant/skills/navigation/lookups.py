"""The skill's calls to the resolver and the router. Each is shown as an event; a failure is logged."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from assistant.skill_protocol import Turn
from assistant.skills.navigation import desk_places, wording
from assistant.skills.navigation.memory import Endpoint
from assistant.skills.navigation.reader import End
from navigation import planning
from navigation.campus_map import campus_map
from navigation.providers.protocol import ProviderError
from navigation.routing.results import Route
from spaces import resolving
from spaces.context import Context
from spaces.places import Place, SpaceType
from spaces.resolver import Match, is_common_noun, normalise

logger = logging.getLogger(__name__)


class LookupFailed(Exception):
    pass


def resolve(turn: Turn, words: str, end: End | None = None) -> Match:
    query = words[: resolving.MAX_QUERY_LENGTH]
    with _reported(turn, "resolve_space"):
        match = resolving.resolve_space(turn.context, query, hint=end)
        if not (match.places or match.out_of_scope):
            desks = desk_places.match(turn.context, query)
            match = desks if desks.places else match
    turn.emit("tool", wording.resolved_event(query, len(match.places)), tool="resolve_space")
    return match


def named_after(context: Context, words: str) -> list[Place]:
    """钱伟长图书馆 for 图书馆, buildings first. They are only mentioned: none is known to be meant."""
    if not is_common_noun(words):
        return []
    found = context.snapshot.directory.names.search(words, context.role.audiences)
    ending_so = (place for place in found if normalise(place.name).endswith(normalise(words)))
    return sorted(ending_so, key=lambda place: place.type != SpaceType.BUILDING)


def plan(turn: Turn, from_poi: str, to_poi: str, accessible: bool) -> Route:
    with _reported(turn, "plan_route"):
        route = planning.plan_route(turn.context, from_poi, to_poi, accessible=accessible)
    turn.emit("tool", wording.planned_event(route), tool="plan_route")
    return route


def walking_seconds(turn: Turn, from_poi: str, places: Sequence[Place], accessible: bool) -> dict[str, float]:
    """By `space_id`, for the places that can be reached."""
    pois = {place.space_id: poi for place in places if (poi := turn.context.poi_of(place))}
    with _reported(turn, "plan_route"):
        seconds = planning.walking_seconds(turn.context, from_poi, list(pois.values()), accessible=accessible)
    return {space_id: time for space_id, poi in pois.items() if (time := seconds.get(poi)) is not None}


def nearest_of_category(turn: Turn, from_poi: str, category: str, accessible: bool) -> Place | None:
    with _reported(turn, "plan_route"):
        found = planning.nearest(turn.context, from_poi, category, accessible=accessible, limit=1)
    return found[0][0] if found else None


def nearest_among(turn: Turn, from_poi: str, places: Sequence[Place], accessible: bool) -> Place | None:
    with _reported(turn, "plan_route"):
        found = planning.nearest_among(turn.context, from_poi, places, accessible=accessible, limit=1)
    return found[0][0] if found else None


def poi_of(context: Context, point: Endpoint | None) -> str | None:
    """A bay is not on the map, so its car park's lift hall stands for it."""
    place = point.place(context) if point else None
    if not (point and place):
        return None
    lift_hall = campus_map(context).lift_hall_near(place, context.role.audiences) if point.is_bay else None
    return lift_hall or context.poi_of(place)


@contextmanager
def _reported(turn: Turn, tool: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, ProviderError):  # which the provider has logged, with its cause
            logger.exception("%s failed", tool)
        turn.emit("tool", wording.FAILED_EVENTS[tool], tool=tool, failed=True)
        raise LookupFailed(tool) from error
