"""Turns a question about a class into a call."""

import re
from dataclasses import replace
from typing import Any

from assistant.language.reading import COMMON, Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.conversation.arguments import Topic
from assistant.skills.navigation.purposes.classes.asked import (
    CLASS_WORD,
    campus_course_in,
    course_in,
    not_their_own,
)
from assistant.skills.navigation.purposes.flow import CLASS
from assistant.skills.navigation.purposes.starts import origin_of
from assistant.skills.navigation.purposes.when import When, when_in
from assistant.skills.navigation.reading.framing import wishes
from assistant.skills.navigation.reading.own_words import places_called
from assistant.skills.navigation.reading.phrases.vocabulary import ends_like_a_name
from assistant.skills.navigation.reading.said import Said
from assistant.turns.understanding import frame
from spaces.timetable.own_lessons import own_lessons

GOES_ON = re.compile(r"呢\W*$|^(?:and|what about|how about)\b|^不是")
_FOLLOWING = re.compile(r"再[下后往]|下下[节堂]|(?:^|那)[之以]后|然后呢|\bafter that\b|\bone after\b")
_ALL = re.compile(
    r"有(?:没有|什么|啥|哪些|几|多少)|有课|没课|[啥些]课|什么课|几[节门堂]|课表|课多|安排|要上课吗|要不要"
    r"|\b(?:classes|lessons|lectures|timetable|schedule)\b|\bdo i have\b"
)
_AFTERWARDS = re.compile(
    r"[上下]完|[节堂课](?:完|下了|结束后)|下了[这课]|[之以]后|下一?[节堂]|\b(?:after|next)\b"
)
_DOUBTS_THE_ROOM = re.compile(r"[哪吗吧啥几完]|是不是|还是|什么|下一?[节堂]|\b(?:wh\w+|is|next)\b")
_ENDS = re.compile(r"下课|结束|\b(?:ends?|finish|over)\b")
_ASKS_THE_END = re.compile(
    r"(?:几点钟?|时候|多久|何时)才?能?(?:下课|结束|[上下]完|放学)|到几点"
    r"|\b(?:when|what time)\b[^,]*\b(?:ends?|finish|over)\b"
)
_ASKS_THE_WAY = re.compile(r"哪(?!天)|怎么|咋|出发|来得及|\b(?:where|how|leave)\b")
_WHICH_DAYS = re.compile(
    r"(?:周|星期|礼拜)几|哪[一几些]?天|(?:时候|时间)(?:没|不用?上|有空)"
    r"|\b(?:which|what) (?:week)?days?\b|\bwhen\b.*\b(?:free|no class)|\b(?:free days?|days? off)\b"
)
_ONE_LESSON = re.compile(r"下一?[次回节堂]|\bnext\b")
# What is left of 周五那次呢 without its day.
_THAT_TIME = re.compile(
    r"[那么的 ,]*(?:[那这]一?[次回个场]课?是?(?:在哪[里儿]?上?|在?哪个教室|几点上?)?[呢啊]?|呢)\W*"
)
_NEXT = re.compile(r"下一?[节堂]|\bnext (?:class|lesson|lecture)")


def call(turn: Turn, reading: Reading) -> ToolCall | None:
    """For a reading of `next_class`."""
    when, rest = when_in(reading, turn.context.now.date())
    if topic := not_their_own(reading, rest):
        return ToolCall("decline", {"topic": topic})
    if walk := _to_the_room_named(turn, reading, rest):
        return walk
    arguments = arguments_of(turn, reading)
    is_of_a_class = CLASS_WORD.search(reading.text.lower()) or arguments["course"] or _FOLLOWING.search(rest)
    if not is_of_a_class and not (when or when.week) and memory.has_destination(turn) and turn.is_active:
        return frame(reading, "navigate", origin=arguments["origin"], **wishes(reading))
    if not is_of_a_class and GOES_ON.search(rest) and memory.purpose(turn).get("topic") != CLASS:
        return None
    return frame(reading, "next_class", **arguments)


def follow_up(turn: Turn, reading: Reading) -> ToolCall | None:
    """After a lesson, 周五那次呢 is no trip and 那李娜呢 no room. The reader's state does not tell it so."""
    if reading.intent == "next_class" and reading.is_likely:
        return None
    when, rest = when_in(reading, turn.context.now.date())
    if when and _THAT_TIME.fullmatch(rest):
        return call(turn, replace(reading, parts=(), flags=frozenset(), confidence=1, detail_confidence=1))
    has_a_place = any(it.kind in (Kind.PLACE, Kind.VENUE, Kind.CITY) for it in reading.spans)
    is_for_another = reading.is_sure and reading.skill not in (COMMON, "navigation")
    if has_a_place or is_for_another or not GOES_ON.search(rest):
        return None
    if not_their_own(replace(reading, parts=tuple(reading.of("to"))), rest) != "people":
        return None
    name = GOES_ON.sub("", rest).strip("那的?。, ")
    is_like_a_place = not name.isascii() and ends_like_a_name(name)
    if (
        is_like_a_place
        or turn.context.snapshot.directory.names.match(name, turn.context.role.audiences).places
    ):
        return None
    # 马原 is a course to those who take it.
    if own_lessons(turn.context).courses_called(name):
        return by_course(turn, reading)
    return ToolCall("decline", {"topic": "people"})


def _to_the_room_named(turn: Turn, reading: Reading, rest: str) -> ToolCall | None:
    """Whoever quotes a timetable's line, room and all, wants the way there."""
    if _DOUBTS_THE_ROOM.search(rest):
        return None
    origin, said = origin_of(turn, reading), Said.of(turn, reading)
    named = [it.words for it in said.phrases if it.is_marked and it.role in ("", "to") and it.words != origin]
    if len(named) != 1 or not re.search(r"\d{3}", named[0]) or not places_called(turn.context, named[0]):
        return None
    return frame(reading, "navigate", origin=origin, destination=named[0], **wishes(reading))


def by_course(turn: Turn, reading: Reading) -> ToolCall | None:
    """For a message that was read as something else, and asks for a course that the caller has."""
    rest = when_in(reading, turn.context.now.date())[1]
    if not (course := campus_course_in(turn.context, reading, rest)) or not_their_own(reading, rest):
        return None
    arguments = arguments_of(turn, reading)
    if not arguments["own"].courses_called(course):
        return None
    return ToolCall("next_class", arguments | {"course": course}, Claim.PARTIAL)


def refusal(turn: Turn, reading: Reading) -> Topic | None:
    return not_their_own(reading, when_in(reading, turn.context.now.date())[1])


def arguments_of(turn: Turn, reading: Reading) -> dict[str, Any]:
    """Those of `next_class`. This makes the turn's one query."""
    when, rest = when_in(reading, turn.context.now.date())
    own, earlier, wished = own_lessons(turn.context), memory.purpose(turn), wishes(reading)
    course = course_in(reading, rest, own)
    if when.week and (monday := own.monday_of(when.week)):
        when = when.in_week(monday)
    is_all = _ALL.search(rest) and not _NEXT.search(rest)
    which = "current" if "this_class" in reading.flags and not (when or _AFTERWARDS.search(rest)) else "next"
    asks_the_end = _ENDS.search(rest) if which == "current" else _ASKS_THE_END.search(rest)
    goes_on = GOES_ON.search(rest) or _THAT_TIME.fullmatch(rest)
    if earlier.get("topic") == CLASS and _FOLLOWING.search(rest) and not when:
        which, course = "following", course or earlier["course"]
    elif earlier.get("topic") == CLASS and goes_on and when:
        when, course = when.following(When.recalled(earlier["when"])), course or earlier["course"]
        is_all = earlier.get("is_all")
    if is_all and when and not (course or when.period or when.clock):
        which = "all"
    if _WHICH_DAYS.search(rest) and not (course or _ONE_LESSON.search(rest)):
        which = "days"
    walk = {
        "origin": origin_of(turn, reading),
        "step_free": wished["step_free"],
        "details": wished["details"],
    }
    only_its_end = bool(asks_the_end and not _ASKS_THE_WAY.search(rest))
    return {"course": course, "when": when, "which": which, "only_its_end": only_its_end, "own": own, **walk}
