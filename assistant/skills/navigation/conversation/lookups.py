"""The skill's calls to the resolver and the router. Each is shown as an event; a failure is logged."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.skill_protocol import Turn
from assistant.skills.navigation.conversation import desk_places, doors
from assistant.skills.navigation.conversation.arguments import End
from assistant.skills.navigation.conversation.memory import Endpoint
from assistant.skills.navigation.replies.clauses.typography import echo
from navigation import nearby, planning
from navigation.campus_map import campus_map
from navigation.journeys import Journey, Stop, mapped_stop, place_of, plan_journey
from navigation.lessons.walks import LessonWalk, walk_to_lesson
from navigation.providers.protocol import ProviderError
from navigation.search.visits import note_visit
from spaces import resolving
from spaces.context import Context
from spaces.places import Place
from spaces.resolver import Match
from spaces.timetable.own_lessons import Occurrence, OwnLessons
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

logger = logging.getLogger(__name__)

_FAILED_EVENTS = {
    "resolve_space": gettext_noop("地点查询没有成功"),
    "plan_route": gettext_noop("路线计算没有成功"),
}


class LookupFailed(Exception):
    pass


def resolve(turn: Turn, words: str, end: End | None = None) -> Match:
    query = words[: resolving.MAX_QUERY_LENGTH]
    with _reported(turn, "resolve_space"):
        match = resolving.resolve_space(turn.context, query, hint=end)
        if not (match.places or match.out_of_scope):
            desks = desk_places.match(turn.context, query)
            match = desks if desks.places else match
    turn.emit("tool", _resolved_event(query, len(match.places)), tool="resolve_space")
    return match


def _resolved_event(words: str, count: int) -> str:
    text = _("查找{words}：找到 {count} 处") if count else _("查找{words}：没有可用的结果")
    return text.format(words=echo(words), count=count)


def plan(turn: Turn, start: Stop, goal: Stop, accessible: bool) -> Journey:
    with _reported(turn, "plan_route"):
        journey = plan_journey(turn.context, start, goal, accessible=accessible)
    note_visit(turn.context, goal)
    return _announced(turn, journey)


def plan_to_nearest(turn: Turn, start: Stop, words: str, accessible: bool) -> Journey | None:
    with _reported(turn, "plan_route"):
        wanted = nearby.wanted(turn.context, words, accessible=accessible)
        if not wanted.places:  # Doors, and desks that are no spaces, are known only here.
            ways_out = doors.called(turn.context, words, place_of(turn.context, start))
            wanted = replace(wanted, places=ways_out or desk_places.match(turn.context, words).places)
        journey = nearby.nearest_journey(turn.context, start, wanted)
    return _announced(turn, journey) if journey else None


def plan_to_lesson(
    turn: Turn,
    own: OwnLessons,
    lesson: Occurrence,
    start: Stop | None,
    position: complex | None,
    accessible: bool,
) -> LessonWalk:
    with _reported(turn, "plan_route"):
        walk = walk_to_lesson(turn.context, own, lesson, start, position=position, accessible=accessible)
    if walk.journey:
        _announced(turn, walk.journey)
    return walk


def _announced(turn: Turn, journey: Journey) -> Journey:
    if journey.route:
        text = _("计算步行路线：已找到") if journey.route.reachable else _("计算步行路线：没有可走的路线")
        turn.emit("tool", text, tool="plan_route")
    return journey


def walking_seconds(turn: Turn, start: Stop, places: Sequence[Place], accessible: bool) -> dict[str, float]:
    """By `space_id`, for the places that can be reached, or whose buildings can."""
    context = turn.context
    leaves = mapped_stop(context, start)
    if not leaves:
        return {}
    stops = {it.space_id: stop for it in places if (stop := mapped_stop(context, it))}
    with _reported(turn, "plan_route"):
        seconds = planning.walking_seconds(
            context, leaves, dict.fromkeys(stops.values()), accessible=accessible
        )
    return {space_id: seconds[stop] for space_id, stop in stops.items() if stop in seconds}


def stop_of(context: Context, point: Endpoint | None) -> Stop | None:
    place = point.place(context) if point else None
    return (poi_of(context, point) or place) if point and (point.is_bay or point.is_located) else place


def poi_of(context: Context, point: Endpoint | None) -> str | None:
    """A bay is not on the map, so its car park's lift hall stands for it."""
    place = point.place(context) if point else None
    if not (point and place):
        return None
    if point.is_located:
        return place.map_poi_id
    lift_hall = campus_map(context).lift_hall_near(place, context.role.audiences) if point.is_bay else None
    return lift_hall or context.poi_of(place)


@contextmanager
def _reported(turn: Turn, tool: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, ProviderError):  # which the provider has logged, with its cause
            logger.exception("%s failed", tool)
        turn.emit("tool", _(_FAILED_EVENTS[tool]), tool=tool, failed=True)
        raise LookupFailed(tool) from error
