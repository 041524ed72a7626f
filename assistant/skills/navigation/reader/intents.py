"""From a message to what it asks for."""

from dataclasses import replace
from typing import Any

from assistant.skills.navigation.reader import choices, needs, topics
from assistant.skills.navigation.reader import vocabulary as words
from assistant.skills.navigation.reader.ends import Cue
from assistant.skills.navigation.reader.message import AGAIN, BACK, DETAILS, WAY, WHERE, Message
from assistant.skills.navigation.reader.places import FindMentions, with_places_marked
from assistant.skills.navigation.reader.reading import HERE, Reading, Summary, reading
from assistant.skills.navigation.reader.sentence import KNOWN, MARKS, NUMBER, UNKNOWN, VAGUE, pattern
from assistant.skills.navigation.reader.unknown_words import is_no_place
from assistant.skills.navigation.reader.walks import OTHER_MATTER, read_walk

_CORRECTION = pattern(rf"{words.CORRECTION}|^(?:{words.FILLER}|,)*是@|^那?@(?:的|那[个间])+呢?,?$")
_A_KIND_OF_ROOM = r"[^,在]*(?:教室|阶梯|多媒体|[室厅房]|@)"
_WHAT_KIND = (
    rf"[^,]{{0,4}}(?:是{_A_KIND_OF_ROOM}[^,]{{0,2}}[吗么吧]|是不是{_A_KIND_OF_ROOM}|是{_A_KIND_OF_ROOM}还是"
    r"|(?<!在)(?:什么|啥|哪种|哪类)样?的?(?:类型|教室|房间|地方|用途|性质|@)|类型|用途|[干做](?:什么|嘛|啥)[用的]"
    r"|[坐纳]得?下?多少|多少个?座位|多大|面积)"
)
_ROOM_TYPE = pattern(rf"[{KNOWN}{NUMBER}{UNKNOWN}]{_WHAT_KIND}")
_ITS_TYPE = pattern(rf"^那?(?:它|[这那](?:[个间]?(?:教室|房间)?)|@){_WHAT_KIND}")
_DESK = pattern(words.DESK)
_DESK_FACT = pattern(
    r"电话|号码|联系|几点|时间|[上下值]班(?![台室])|开[着门]|有人|人工|客服|phone|number|hours"
)
_I_AM_GOING = pattern(r"(?:^|,)我[要想得]?去@")
_ANOTHER_END = pattern(r"[换改]一?[个下]?(?:(?P<start>起点)|终点|目的地)")
_HOW_BACK = pattern(r"(?:怎[么样]|如何|咋)样?(?:走|原路)?(?:回去|回来|返回)[呢啊呀]*(?=$|,)")
_BUSINESS_TRIP = pattern(r"出差|差旅单")
_LOST = pattern(r"迷路|找不到路|问个?路")


def read(text: str, find_mentions: FindMentions, summary: Summary) -> Reading | None:
    """None: the message is about something else."""
    found = _read(text, find_mentions, summary)
    # 去杭州出差 has the shape of a walk, and another skill may know better.
    is_doubtful = _BUSINESS_TRIP.search(text) and not WAY.search(text)
    return replace(found, is_sure=False) if found and is_doubtful else found


def _read(text: str, find_mentions: FindMentions, summary: Summary) -> Reading | None:
    message = Message(with_places_marked(text, find_mentions), summary)
    if not _names_a_destination(message) and (question := needs.as_question_for_a_place(text)):
        message = Message(with_places_marked(question, find_mentions), summary)
    for attempt in (_desk, _boundary, _room_type, _choice):
        if found := attempt(message):
            return found if message.says_one_thing else replace(found, is_sure=False)
    for attempt in (_correction, read_walk, _follow_up):
        if found := attempt(message):
            return replace(found, is_sure=message.is_understood)
    return None


def _names_a_destination(message: Message) -> bool:
    """去 B 楼，想接点水 asks for B 楼, whatever is to be done there."""
    spot = message.ends.destination
    return spot is not None and spot.mark != VAGUE


def _desk(message: Message) -> Reading | None:
    spoken = message.sentence.spelled(MARKS)
    if not (_DESK.search(spoken) and _DESK_FACT.search(spoken)) or message.has(WAY):
        return None
    return reading("service_desk", near=next((spot.words for spot in message.ends.said if spot.is_known), ""))


def _boundary(message: Message) -> Reading | None:
    """What is beyond the skill is declined, unless the message also asks for a walk."""
    ends, topic = message.ends, message.topic
    origin, destination = ends.origin, ends.destination
    if destination and destination.is_bay and not origin and not message.summary.has_route:
        return reading("decline", topic="parking")
    if not topic:
        return None
    names_a_place = any(spot.mark in (KNOWN, NUMBER, UNKNOWN) for spot in ends.said)
    has_both = origin and destination and origin.cue >= Cue.PLAIN and destination.cue >= Cue.PLAIN
    asks_where = message.has(WHERE) and topic not in ("people", "parking")
    asks_a_walk = message.has(WAY) or has_both or asks_where or message.has(_I_AM_GOING)
    if names_a_place and asks_a_walk and topic not in topics.FRAMING:
        return None
    # Other skills book, remind and look for people too. A place of this campus shows that this one is meant.
    return reading("decline", is_sure=any(spot.is_known for spot in ends.said), topic=topic)


def _room_type(message: Message) -> Reading | None:
    sentence = message.sentence
    if message.has(WAY):
        return None
    if found := _ROOM_TYPE.search(sentence.text):
        place = sentence.words(found.start(), found.start() + 1)
        if found[0][0] != UNKNOWN or any(map(str.isdigit, place)):
            return reading("describe_place", place=place)
    return reading("describe_place") if message.summary.is_active and message.has(_ITS_TYPE) else None


def _choice(message: Message) -> Reading | None:
    summary, ends, text = message.summary, message.ends, message.sentence.spelled(VAGUE)
    if not summary.is_active or len(text) > choices.LONGEST_REPLY:
        return None
    # A map may call a building just 1, and the list has just said that 1 is its first option.
    digit = choices.BARE_DIGIT.fullmatch(message.sentence.spelled(MARKS))
    number = choices.picked_number(digit[0] if digit else text)
    if not summary.choosing:
        return reading("choose", number=number) if number and summary.has_chosen else None
    is_start = summary.awaiting == "from"
    asked, other = (ends.origin, ends.destination) if is_start else (ends.destination, ends.origin)
    besides: dict[str, Any] = {"step_free": message.step_free}
    if other and other.mark != VAGUE:
        besides["destination" if is_start else "origin"] = other.words
    if choices.is_no(text):
        return reading("more_options")
    if number or choices.wants_nearest(text):
        return reading("choose", number=number, nearest=not number or None, **besides)
    answer = asked or ends.loose
    is_new_trip = asked and other and asked.cue >= Cue.PLAIN and other.cue >= Cue.PLAIN
    if answer and answer.mark == VAGUE and message.has(WHERE):
        return None
    if answer and not answer.is_pointed_at and not is_new_trip and message.is_plain:
        return reading("choose", words=answer.words, **besides)
    if choices.is_yes(text) and not (ends.denied or (asked and not asked.is_pointed_at)):
        return reading("choose", **besides)
    if choices.turns_down_a_number(text):
        return reading("navigate", is_sure=False)
    described = "" if ends.denied else choices.description(text)
    return reading("choose", words=described, is_sure=False) if described else None


def _correction(message: Message) -> Reading | None:
    ends = message.ends
    if not message.summary.is_active or len(ends.said) > 1:
        return None
    if not (ends.denied or (ends.loose and message.has(_CORRECTION))):
        return None
    right = ends.said[0] if ends.said else None
    if not message.is_plain and not (right and right.is_known and message.has(_CORRECTION)):
        return None
    if right and ends.denied and right.end and ends.denied.end not in (None, right.end):
        return None
    return reading(
        "correct",
        right=right.words if right else "",
        wrong=ends.denied.words if ends.denied else "",
        end=(right.end if right else None) or (ends.denied.end if ends.denied else None),
    )


def _follow_up(message: Message) -> Reading | None:
    """A message that names no place."""
    summary = message.summary
    said = [spot for spot in message.ends.said if not spot.is_pointed_at]
    if summary.is_active and summary.has_route and not said and message.has(_HOW_BACK):
        return reading("go_back", step_free=message.step_free)
    if message.has(OTHER_MATTER) or any(spot.mark != VAGUE or is_no_place(spot.words) for spot in said):
        return None
    if message.step_free is not None and (message.is_plain or summary.has_route or message.has(WAY)):
        return reading("navigate", step_free=message.step_free, also_asked=message.also_asked)
    if message.has(_LOST):
        return reading("navigate", origin=HERE)
    is_asked = message.is_plain or any(map(message.plainly_has, (WAY, BACK, DETAILS)))
    if said or message.ends.denied or not is_asked or not (summary.is_active or message.has(WAY)):
        return None
    return _about_the_trip(message)


def _about_the_trip(message: Message) -> Reading | None:
    if message.has(BACK):
        return reading("go_back")
    if other := _ANOTHER_END.search(message.sentence.text):
        return reading("correct", end="from" if other["start"] else "to")
    if message.has(topics.TRANSPORT) or (message.has(AGAIN) and not message.details):
        return reading("navigate", also_asked=message.also_asked)
    if not (message.has(WAY) or message.details):
        return None
    if not message.summary.has_route:
        return reading("navigate")
    return reading("show_details", chart=message.details == "chart")
