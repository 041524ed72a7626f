"""Reads a message for a class, a need or a question about a place, and leaves a plain walk to `framing`."""

import re
from dataclasses import replace
from typing import get_args

from assistant.language.reading import COMMON, Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.conversation.arguments import Detail
from assistant.skills.navigation.purposes.classes import framing as classes
from assistant.skills.navigation.purposes.classes.asked import CLASS_WORD, FREE_ROOM
from assistant.skills.navigation.purposes.flow import CLASS, VISIT
from assistant.skills.navigation.purposes.services import framing as services
from assistant.skills.navigation.purposes.services.asked import asks_where
from assistant.skills.navigation.purposes.when import when_in
from assistant.skills.navigation.reading import framing
from assistant.turns.understanding import frame

_ASKS_THE_WAY = re.compile(r"怎么|咋|如何|哪|\b(?:how|where)\b", re.IGNORECASE)
_TIMETABLE = re.compile(r"课程?表|\btimetable\b", re.IGNORECASE)
_NOW = re.compile(r"现在|这就|马上|刚|\bnow\b", re.IGNORECASE)
_WHERE_IS_IT = re.compile(
    r"(?:那[儿里]?|它|具体)?是?在?(?:哪[里儿]?|[几哪][楼层]|哪[栋个]楼|什么位置)[啊呀呢]?\W*"
)
_ONLY_A_NAME = re.compile(
    r"(?:那么?|and|what about|how about)?[ ,，]*(?:(?:on|at|the) )* *的?呢?\W*", re.IGNORECASE
)


def read(turn: Turn) -> ToolCall | None:
    reading = framing.reading_of(turn)
    turn = turn if turn.reading else replace(turn, reading=reading)
    if call := _follow_up(turn, reading):
        return call
    if reading.is_likely and reading.intent == "next_class":
        return classes.call(turn, reading)
    if reading.is_likely and reading.intent in ("ask_about", "find_service"):
        if call := classes.by_course(turn, reading):
            return call
        if reading.intent == "ask_about":
            return services.detail_call(turn, reading, reading.topic)
        if call := services.service_call(turn, reading):
            return call
        turn = replace(turn, reading=replace(reading, intent="navigate"))
    walk = framing.read(turn)
    if walk and walk.tool == "service_desk":
        return services.in_place_of_a_desk(turn, reading, walk) or walk
    return _by_the_campus(turn, reading, walk) or (walk and with_its_purpose(turn, reading, walk))


def with_its_purpose(turn: Turn, reading: Reading, call: ToolCall) -> ToolCall:
    """发烧了 names no place, so the one that it leads to is told of as a service's is."""
    goal = call.arguments.get("destination") if call.tool == "navigate" else None
    if goal and reading.flagged("need") and goal.lower() not in reading.text.lower():
        call = replace(call, arguments={**call.arguments, "is_a_need": True})
    return _at_its_time(turn, reading, call)


def _at_its_time(turn: Turn, reading: Reading, call: ToolCall) -> ToolCall:
    """周六去教务处 is warned of Saturday's hours, and not of today's."""
    is_timed = any(span.kind in (Kind.DATE, Kind.CLOCK) for span in reading.spans)
    if (
        call.tool != "navigate"
        or not (is_timed and call.arguments.get("destination"))
        or _NOW.search(reading.text)
    ):
        return call
    today = turn.context.now.date()
    when = when_in(reading, today)[0]
    is_later = when.days[0] > today if when.days else False
    is_later_today = when.days in ((), (today,)) and (
        when.part or (when.clock and when.clock > turn.context.now.time())
    )
    return replace(call, arguments={**call.arguments, "when": when}) if is_later or is_later_today else call


def _follow_up(turn: Turn, reading: Reading) -> ToolCall | None:
    """What a short message means only after a class, a place or a route was told of."""
    purpose, text = memory.purpose(turn), reading.text.lower()
    if reading.state == memory.OPTIONS:
        return None
    if purpose.get("topic") in (None, VISIT):
        is_of_the_route = turn.is_active and memory.has_route(turn) and reading.intent == "navigate"
        return ToolCall("navigate") if is_of_the_route and _WHERE_IS_IT.fullmatch(text) else None
    topic, has_a_name = purpose["topic"], any(span.kind == Kind.PLACE for span in reading.spans)
    if topic == CLASS and (call := classes.follow_up(turn, reading)):
        return call
    if topic in get_args(Detail):
        is_an_answer = purpose.get("is_unanswered") and has_a_name and _is_only_names(reading)
        goes_on = classes.GOES_ON.search(text) and reading.spans and _is_only_names(reading)
        is_put_right = reading.intent == "correct" and has_a_name and not memory.has_route(turn)
        if (is_an_answer or goes_on or is_put_right) and not CLASS_WORD.search(text):
            return services.detail_call(turn, reading, topic if has_a_name else "hours", goes_on=True)
    if _WHERE_IS_IT.fullmatch(text) and memory.has_destination(turn):
        return ToolCall("navigate")
    if memory.has_route(turn) or has_a_name or not reading.is_likely:
        return None
    is_for_the_way = reading.intent == "repeat_route" or (
        reading.intent in ("show_details", "navigate") and _ASKS_THE_WAY.search(text)
    )
    if is_for_the_way and not (reading.of("from", "to") or reading.flagged("need") or reading.spans):
        return frame(reading, "navigate", step_free=framing.wishes(reading)["step_free"])
    return None


def _is_only_names(reading: Reading) -> bool:
    """Or days and times: 那食堂呢, 周六呢."""
    text = reading.text
    for span in reversed(reading.spans):
        text = text[: span.start] + text[span.end :]
    return bool(_ONLY_A_NAME.fullmatch(text))


def _by_the_campus(turn: Turn, reading: Reading, walk: ToolCall | None) -> ToolCall | None:
    """The reader knows no campus's courses and services. Where it is at a loss, they decide."""
    known = [reading.text[it.start : it.end] for it in reading.spans if it.kind == Kind.PLACE and it.value]
    goal = walk.arguments.get("destination", "") if walk and walk.tool == "navigate" else ""
    if walk and reading.state == memory.OPTIONS:
        return None
    if goal in known:
        return services.inside(turn, reading, goal)
    if walk and goal:
        return classes.by_course(turn, reading) or services.in_place_of_a_name(turn, reading, walk)
    is_for_another = reading.skill not in (COMMON, "navigation") and reading.is_likely
    if is_for_another and reading.skill in turn.context.role.skills:
        return None
    has_a_deed = bool(reading.of("deed")) and memory.awaited(turn) != "from"
    has_no_goal = reading.intent == "navigate" and (has_a_deed or asks_where(reading.text))
    is_unread = has_no_goal or not reading.is_sure
    if not (is_unread or reading.intent == "off_topic" or reading.topic == "expenses"):
        return None
    if FREE_ROOM.search(reading.text.lower()):
        return ToolCall("decline", {"topic": "occupancy"}, Claim.PARTIAL)
    may_be_of_another = reading.topic == "people" or _TIMETABLE.search(reading.text)
    if may_be_of_another and classes.refusal(turn, reading) == "people":
        return ToolCall("decline", {"topic": "people"}, Claim.PARTIAL)
    return classes.by_course(turn, reading) or services.by_service(turn, reading, may_be_unknown=is_unread)
