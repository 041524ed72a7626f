"""Turns a need, or a question about a place, into a call."""

import re
from dataclasses import replace
from typing import Any

from assistant.language.reading import Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.navigation.conversation import desk_places, memory
from assistant.skills.navigation.purposes.services.asked import (
    Need,
    asks_where,
    is_plainly_asked,
    need_in,
    without_question,
)
from assistant.skills.navigation.purposes.starts import origin_of
from assistant.skills.navigation.purposes.when import When, when_in
from assistant.skills.navigation.reading.framing import wishes
from assistant.skills.navigation.reading.own_words import places_called
from assistant.skills.navigation.reading.phrases.edges import folded
from assistant.skills.navigation.reading.phrases.vocabulary import IN_THERE, ROOM, depth
from assistant.skills.navigation.reading.said import Said
from assistant.turns.understanding import frame
from spaces.places import CONTAINERS, SpaceType
from spaces.resolver import KIND_WORDS, normalise
from spaces.resolver.needs import NeedMatch

_HOURS_OR_PHONE = re.compile(
    r"(?P<phone>电话|号码|phone)|几点|[开关]门|时[间候]|现在|还能|hours|open|close", re.IGNORECASE
)
_LIKE_A_DESK = re.compile(r"台$|值班|问[讯询]|desk|reception", re.IGNORECASE)
# The clause after a building's name, unless it tells of what is over or comes later.
_ERRAND = re.compile(r"\W*+(?!\w*?(?:[刚完过]|已经|然后|再去))(?P<deed>\w+)")
_POINTS = re.compile(r"[这那][里儿边个]?(?:地方)?|[他它]们?|it|there|they", re.IGNORECASE)


def service_call(turn: Turn, reading: Reading) -> ToolCall | None:
    """For a reading of `find_service`. None leaves a kind of place, or a name, to be walked to."""
    need = need_in(turn.context, reading)
    if not (need.match.places or need.match.out_of_scope):
        goals = (reading.text[it.start : it.end] for it in reading.spans_of("to", Kind.PLACE) if it.value)
        if reading.flagged("need") or any(depth(folded(goal)) == ROOM for goal in goals):
            return None
        if need.words and places_called(turn.context, need.words):
            return frame(reading, "navigate", origin=origin_of(turn, reading), destination=need.words)
        if room := _room_for(turn, need.words):
            origin = origin_of(turn, reading)
            return frame(reading, "navigate", origin=origin, destination=room, is_inferred=True)
        # The campus cannot be said to lack a word that the reader cut, or a need that it only guessed at.
        if len(need.words) == 1 or not (need.words or reading.is_sure):
            return None
    return frame(reading, "find_service", **service_arguments(turn, reading, need))


def _room_for(turn: Turn, deed: str) -> str:
    """One that is called after it, with or without its verb: 自习室 for 上自习, 琴房 for 练琴."""
    names, audiences = turn.context.snapshot.directory.names, turn.context.role.audiences
    called = (stem + ending for stem in (deed, deed[1:]) if stem for ending in "室房馆场")
    matches = ((name, names.match(name, audiences)) for name in called)
    return next((name for name, match in matches if any(it.own_name == name for it in match.places)), "")


def by_service(turn: Turn, reading: Reading, *, may_be_unknown: bool = False) -> ToolCall | None:
    """For a message that was not understood, and that one of the campus's services plainly fits."""
    needs = turn.context.snapshot.directory.needs
    match = needs.match(reading.text, turn.context.role.audiences)
    is_unmet = may_be_unknown and not match.places and asks_where(reading.text) and needs.spans(reading.text)
    if not (is_unmet or is_plainly_asked(reading.text, match)):
        return None
    need = replace(need_in(turn.context, replace(reading, parts=())), match=match)
    return ToolCall("find_service", service_arguments(turn, reading, need), Claim.PARTIAL, gives_way=True)


def inside(turn: Turn, reading: Reading, building: str) -> ToolCall | None:
    """B 楼哪里能盖章 and 到学生中心拿快递 ask for more than the building, if it is done in there."""
    lead, _, rest = reading.without("from", "no").partition(building)
    errand = _ERRAND.match(rest)
    is_asked = asks_where(rest) or IN_THERE.match(rest)
    said = f"{lead}，{rest}" if is_asked else errand["deed"] if errand else ""
    if not said:
        return None
    match = turn.context.snapshot.directory.needs.match(said, turn.context.role.audiences)
    ids = places_called(turn.context, building) if match.places else set()
    places = tuple(it for it in match.places if ids & {it.building_id, it.floor_id})
    if not (places and is_plainly_asked(said, match)):
        return None
    arguments = service_arguments(turn, reading, Need(said, replace(match, places=places)))
    return frame(reading, "find_service", **arguments)


def in_place_of_a_name(turn: Turn, reading: Reading, walk: ToolCall) -> ToolCall | None:
    """For a walk to what is no place but a service or a department: 信息中心在哪, 哪里打印成绩单."""
    context, words = turn.context, walk.arguments["destination"]
    needs, audiences = context.snapshot.directory.needs, context.role.audiences
    named = context.snapshot.directory.names.match(words, audiences)
    if words not in reading.text and reading.flagged("need"):
        match = needs.match(reading.text, audiences)
        # 打印 is any printer's and 打印成绩单 the office's, but not every shop sells a thing.
        is_of_the_kind = set(named.places) & set(match.places)
        fits = "need:shop" in reading.flags if is_of_the_kind else match.is_all_said or not named.places
    elif named.out_of_scope or (named.places and named.match_type != "fuzzy"):
        return None
    else:
        said = dict.fromkeys((words, reading.without("from", "no")))
        matches = [needs.match(each, audiences) for each in said]
        match = next((it for it in matches if it.is_all_said), matches[-1])
        # The reader may have cut a service short: 失物招.
        fits = match.is_all_said or (words in match.service and match.service in reading.text)
    if not (match.places and fits):
        return None
    kept = walk.arguments.keys() & {"origin", "nearest", "step_free", "details"}
    arguments = {"need": words, "match": match} | {name: walk.arguments[name] for name in kept}
    return ToolCall("find_service", arguments, walk.claim)


def detail_call(turn: Turn, reading: Reading, topic: str, *, goes_on: bool = False) -> ToolCall:
    said = Said.of(turn, without_question(turn.context, reading))
    place = said.words("to") or said.words("right") or (said.any_place if goes_on else "")
    place = "" if _POINTS.fullmatch(place) else place
    reading = replace(reading, detail_confidence=1.0)
    if topic in ("hours", "phone") and _is_a_desk(turn, place or _desk_in(reading)):
        return frame(reading, "service_desk", near=place)
    arguments = detail_arguments(turn, reading, place)
    if goes_on:
        arguments["when"] = arguments["when"].following(When.recalled(memory.purpose(turn)["when"]))
    is_of_a_time = arguments["when"] or _HOURS_OR_PHONE.search(reading.text)
    if topic == "purpose" or (topic == "hours" and place and not is_of_a_time):
        # 图书馆能补办校园卡吗 is best answered with where it can be done.
        rest = reading.text.replace(place, " " * len(place))
        need = need_in(turn.context, replace(reading, text=rest))
        if need.words and need.match.places:
            return frame(reading, "find_service", need=need.words, match=_within(turn, need.match, [place]))
    return frame(reading, "ask_about", topic=topic, shorter=said.shorter.get(place), **arguments)


def in_place_of_a_desk(turn: Turn, reading: Reading, call: ToolCall) -> ToolCall | None:
    """The nearest desk's hours or phone must not pass for those of the place that was asked about."""
    place, asks = call.arguments.get("near", ""), _HOURS_OR_PHONE.search(reading.text)
    is_of_a_desk = _is_a_desk(turn, place) or desk_places.names_a_desk(reading.text)
    if is_of_a_desk or not (place and asks):
        return None
    if _LIKE_A_DESK.search(place) and not places_called(turn.context, place):
        return None
    arguments = detail_arguments(turn, reading, place)
    topic = "phone" if asks["phone"] else "hours"
    return ToolCall("ask_about", {"topic": topic, **arguments}, call.claim)


def service_arguments(turn: Turn, reading: Reading, need: Need) -> dict[str, Any]:
    origin, wished = origin_of(turn, reading), wishes(reading)
    named = [it.words for it in Said.of(turn, reading).phrases if it.is_marked and it.role != "no"]
    match = _within(turn, need.match, [words for words in named if words != origin])
    walk = {"origin": origin, "step_free": wished["step_free"], "details": wished["details"]}
    return {"need": need.words, "match": match, "nearest": "nearest" in reading.flags, **walk}


def detail_arguments(turn: Turn, reading: Reading, place: str) -> dict[str, Any]:
    """A place that is not named is the one that does the deed, or that the department has."""
    context = turn.context
    arguments: dict[str, Any] = {"place": place, "when": when_in(reading, context.now.date())[0]}
    if place and places_called(context, place):
        return arguments
    need = need_in(context, reading, place)
    is_hidden = place and context.snapshot.directory.names.match(place, context.role.audiences).out_of_scope
    is_a_need = need.match.places and (
        not place or context.snapshot.directory.needs.match(place, context.role.audiences).is_all_said
    )
    if not is_hidden and (is_a_need or (reading.of("deed") and not place)):
        arguments |= {"need": need.words, "match": need.match}
    return arguments


def _within(turn: Turn, match: NeedMatch, names: list[str]) -> NeedMatch:
    """图书馆哪里能打印 leaves out the other buildings' printers, if it has one."""
    ids = {space_id for words in filter(None, names) for space_id in places_called(turn.context, words)}
    inside = tuple(it for it in match.places if ids & {it.space_id, it.floor_id, it.building_id})
    return replace(match, places=inside) if inside else match


def _desk_in(reading: Reading) -> str:
    """服务台电话 is never about the last destination, even if the reader gives its name no role."""
    return reading.text if desk_places.names_a_desk(reading.text) else ""


def _is_a_desk(turn: Turn, words: str) -> bool:
    """One that is a space with details of its own answers for itself."""
    if not words or normalise(words) in KIND_WORDS:
        return desk_places.names_a_desk(words)
    places = [desk_places.find(turn.context, key) for key in places_called(turn.context, words)]
    if any(it and it.type not in CONTAINERS and (it.hours or it.phone) for it in places):
        return False
    is_listed = any(desk.name == words for desk in turn.context.snapshot.desks)
    is_typed = any(it and it.type == SpaceType.SERVICE_DESK for it in places)
    return is_listed or is_typed or desk_places.names_a_desk(words)
