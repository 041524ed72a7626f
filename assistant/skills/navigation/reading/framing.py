"""Turns what the learned reader makes of a message into one tool call."""

import re
from dataclasses import replace
from typing import Any, get_args

from assistant.language.reading import SURE, Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified, value
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.navigation.conversation import memory
from assistant.skills.navigation.conversation.arguments import HERE, THERE, End, Remark, Topic
from assistant.skills.navigation.conversation.naming import WAYS_UP
from assistant.skills.navigation.reading.phrases.bays import car_park_of
from assistant.skills.navigation.reading.phrases.edges import ASKED_FOR, MOTION, folded
from assistant.skills.navigation.reading.phrases.vocabulary import GOES_BACK, IN_THERE, THIS_BUILDING
from assistant.skills.navigation.reading.role_repairs import PASSED_OVER, is_a_plain_start
from assistant.skills.navigation.reading.said import Said
from assistant.skills.navigation.reading.second_thoughts import (
    is_an_early_start,
    leaves_the_campus,
    places_of,
)
from assistant.turns.understanding import frame, reading_for, understand
from navigation import nearby
from spaces.places import CONTAINERS
from spaces.resolver import category_of
from spaces.resolver.words.everyday_needs import NEEDS
from spaces.translation import language

LONGEST_BARE_NAME = 24
DOUBTFUL, TOO_UNSURE_TO_TURN_AWAY = 0.6, 0.7

_ARGUMENT: dict[End, str] = {"from": "origin", "to": "destination"}
_ABOUT_A_PLACE = {"service_desk": "near", "describe_place": "place"}
# On a guess, these would give a reason, a phone or a route that has nothing to do with the message.
_TURNS_AWAY = ("decline", "describe_place", "service_desk", "repeat_route")
_BACK_TO = ("回", "回到", "back to ", "back to the ", "return to ", "return to the ")
# Whoever says 先不去那儿 does not set out from there.
_STAYS_AWAY = re.compile(r"[不别没](?:想|用|打算)?过?去|[没未]到")
_ON_THIS_FLOOR = re.compile(rf"(?:{THIS_BUILDING})的$")
_DIET = re.compile(r"清真|素食|\b(?:halal|kosher|vegetarian|vegan)\b")
# 好的谢谢 is a yes by the rules of consent, which do not ask the reader.
_THANKS = re.compile(r"[谢謝]|\bthank", re.IGNORECASE)
_NO_DIET = re.compile(r"[不非别]|\b(?:no|not|non)\b")
_BARE_OPTION = re.compile(r"\W*(?:(?P<number>[1-9一二三])号?|(?P<letter>[a-m]))\W*")


def read(turn: Turn) -> ToolCall | None:
    turn = turn if turn.reading else replace(turn, reading=reading_of(turn))
    assert turn.reading
    if turn.reading.state == memory.OPTIONS and (bare := _BARE_OPTION.fullmatch(simplified(turn.text))):
        option = {"number": value(bare["number"])} if bare["number"] else {"words": bare["letter"]}
        return ToolCall("choose", option)
    if turn.reading.state == memory.OPTIONS and is_an_early_start(turn):
        return ToolCall("navigate", {"origin": turn.text.strip()})
    reading = reading_for("navigation", turn, memory.state)
    if reading and reading.intent in _TURNS_AWAY and reading.confidence < TOO_UNSURE_TO_TURN_AWAY:
        return _bare_name(turn, reading)
    if reading and reading.intent == "decline":
        return frame(replace(reading, detail_confidence=1.0), "decline", topic=reading.topic)
    call = _call(turn, Said.of(turn, reading)) if reading else _meal(turn, turn.reading)
    if call and turn.reading.intent == "yes" and not _suggests_one_place(turn):
        # It answers nothing that was asked here, and may be meant for a plan that is waiting.
        return replace(call, gives_way=True)
    if call and (turn.reading.of("stop") or turn.reading.spans_of("to", Kind.ORDINAL)):
        # 第一站 may be a stop of an outing.
        return replace(call, gives_way=True)
    return call or _bare_name(turn, turn.reading)


def _suggests_one_place(turn: Turn) -> bool:
    choice = memory.Trip.recalled(turn).open_choice
    return bool(choice and len(choice.space_ids) == 1)


def reading_of(turn: Turn) -> Reading:
    return turn.reading or understand(turn.context, turn.text, memory.state(turn) if turn.is_active else "")


def wishes(reading: Reading) -> dict[str, Any]:
    """What the flags say of a walk, as arguments of `navigate`."""
    flags = reading.flags
    avoids_steps = "step_free" in flags and "steps_ok" not in flags
    return {
        "step_free": True if avoids_steps else False if flags & {"steps_ok", "also:stairs"} else None,
        "details": "chart" if "chart" in flags else "table" if "details" in flags else None,
        "also_asked": [topic for topic in reading.flagged("also") if topic in get_args(Topic)],
    }


def _call(turn: Turn, said: Said) -> ToolCall | None:
    # Doubt about a role does not count where there is one role to give, or none.
    if said.is_bare or said.reading.intent in _ABOUT_A_PLACE:
        said = replace(said, reading=replace(said.reading, detail_confidence=1.0))
    reading = said.reading
    intent, is_choosing = reading.intent, reading.state == memory.OPTIONS
    if intent in _ABOUT_A_PLACE:
        return frame(reading, intent, **{_ABOUT_A_PLACE[intent]: said.any_place})
    is_as_before = "previous" in reading.flags and not said.any_place and reading.skill == "navigation"
    if is_as_before or (intent == "go_back" and not said.words("to")):
        return _way_back(said)
    if intent in ("arrived", "lost") and said.any_place:
        return frame(reading, "navigate", origin=said.words("from") or said.any_place)
    if intent == "correct":
        return _correction(turn, said)
    if intent == "pick" or (is_choosing and (intent in ("choose", "yes") or said.words("option"))):
        return _choice(turn, said)
    if is_choosing and intent in ("more_options", "no"):
        return _refusal(said)
    if intent in ("navigate", "go_back", "choose") or said.words("from") or said.words("to"):
        return _walk(turn, said)
    if intent in ("repeat_route", "ask_lift") and _names_another_place(turn, said):
        return None
    return _follow_up(turn, reading)


def _names_another_place(turn: Turn, said: Said) -> bool:
    """The last route would pass for the answer about a place that has no part in it."""
    trip = memory.Trip.recalled(turn)
    ends = {place for point in trip.ends.values() for place in point.places(turn.context)}
    named = ({it for it in places_of(turn, name) if it.type not in CONTAINERS} for name in said.phrases)
    return any(places and places.isdisjoint(ends) for places in named)


def _way_back(said: Said) -> ToolCall | None:
    """To the start, or with 还是原来那个 to the place that was replaced."""
    reading = said.reading
    if "previous" in reading.flags and not said.any_place:
        return frame(reading, "navigate", **wishes(reading), as_before=True)
    # A walk the wrong way round looks like an answer, so a doubt needs a word for going back.
    if not (reading.is_sure or GOES_BACK.search(folded(reading.text))):
        return None
    origin = said.words("from") or (HERE if "from_here" in reading.flags else "")
    return frame(reading, "go_back", origin=origin, step_free=wishes(reading)["step_free"])


def _follow_up(turn: Turn, reading: Reading) -> ToolCall | None:
    intent = reading.intent
    if intent == "show_details":
        # 看详情 is also the button of an outing's card.
        return replace(frame(reading, "show_details", chart="chart" in reading.flags or None), gives_way=True)
    if intent == "repeat_route" or (intent == "ask_lift" and wishes(reading)["step_free"]):
        return frame(reading, "navigate", **wishes(reading))
    if intent == "yes" and memory.awaited(turn) and not _THANKS.search(reading.text):
        return None
    if intent == "more_options" and memory.Trip.recalled(turn).nearest_taken:
        return frame(reading, "more_options")
    kind = {"yes": "thanks", "more_options": "no"}.get(intent, intent)
    # A yes to nothing here may be meant for a question of another skill.
    call = replace(frame(reading, "remark", kind=kind), gives_way=intent == "yes")
    return call if kind in get_args(Remark) else None


def _walk(turn: Turn, said: Said) -> ToolCall | None:
    reading, awaited = said.reading, memory.awaited(turn)
    ends, wished = _ends(turn, said), wishes(reading)
    origin, destination = ends["origin"], ends["destination"]
    if not (origin or destination) and not any(wish not in (None, []) for wish in wished.values()):
        return _without_an_end(turn, said)
    if not awaited and _is_a_guess(turn, said):
        return _bare_name(turn, reading)
    is_on_the_way = memory.has_route(turn) and not origin and category_of(destination) in WAYS_UP
    if is_on_the_way and not _is_known(turn, destination, may_be_short=False):
        # The campus lists no lifts, but the route's steps tell where its own is.
        return frame(reading, "navigate", **wished | {"details": "table"})
    if destination and car_park_of(destination) is not None and not (origin or memory.has_route(turn)):
        return frame(reading, "decline", topic="parking")
    is_an_answer = reading.of("option") or (awaited == "to" and _names_an_option(turn, said))
    if reading.state == memory.OPTIONS and origin and destination and is_an_answer:
        return _choice(turn, said)
    if reading.state == memory.OPTIONS and awaited and not (origin and destination):
        answer = said.phrase(awaited)
        if answer and answer.is_marked:
            return frame(
                reading,
                "choose",
                words=answer.words,
                step_free=wished["step_free"],
                may_be_new=not said.is_bare,
            )
    wished["also_asked"] += ["stops"] * said.has_more_stops
    nearest = "nearest" in reading.flags and bool(destination)
    hints = {"shorter": said.shorter or None, "refused": [it.words for it in said.phrases if it.role == "no"]}
    return frame(reading, "navigate", **ends, **wished, nearest=nearest or None, **hints)


def _names_an_option(turn: Turn, said: Said) -> bool:
    """三教，对了我在南门 says which building, and asks for no walk to it."""
    goal, text, choice = said.phrase("to"), folded(said.reading.text), memory.Trip.recalled(turn).open_choice
    if (
        not (goal and choice)
        or text[: goal.start].rstrip()[-1:] in set(MOTION)
        or ASKED_FOR.match(text, goal.end)
    ):
        return False
    return any(
        it.space_id == option.building_id
        for it in places_of(turn, goal)
        for option in choice.places(turn.context)
    )


def _is_a_guess(turn: Turn, said: Said) -> bool:
    """Asking back is better than a walk to a word that may be no place, or from what may be the new goal."""
    reading, start = said.reading, said.phrase("from")
    if not any(span.kind in (Kind.PLACE, Kind.VENUE) for span in reading.spans):
        is_doubtful = said.any_place and min(reading.confidence, reading.detail_confidence) < DOUBTFUL
        return bool(is_doubtful) and not _is_known(turn, said.any_place, may_be_short=len(said.any_place) > 1)
    is_only_a_start = start and not said.words("to") and not is_a_plain_start(folded(reading.text), start)
    return bool(is_only_a_start and memory.has_route(turn) and reading.detail_confidence < DOUBTFUL)


def _ends(turn: Turn, said: Said) -> dict[str, str]:
    reading = said.reading
    origin, destination = said.words("from"), said.words("to")
    # A need that is only half read does not take the place of the walk that is under way.
    goes_on = "step_free" in reading.flags or (origin and memory.awaited(turn))
    is_doubtful = goes_on and reading.detail_confidence < PASSED_OVER and memory.has_destination(turn)
    if not (destination or is_doubtful):
        needs = reading.flagged("need") or ["canteen"] * _has_a_diet(reading)
        destination = next((_word_for(turn, need) for need in needs), "")
    # 怎么回大堂 starts where the last walk ended.
    goal = said.phrase("to")
    goes_back = goal and (reading.intent == "go_back" or reading.text[: goal.start].endswith(_BACK_TO))
    goes_further = "from_there" in reading.flags and not _STAYS_AWAY.search(folded(reading.text))
    goes_further = goes_further or bool(goal and leaves_the_campus(turn, reading, goal))
    is_from_there = goes_further and destination and memory.has_destination(turn)
    if not origin and (is_from_there or ((goes_back or goes_further) and memory.has_route(turn))):
        origin = THERE
    if goal and IN_THERE.match(folded(reading.text), goal.end):
        inside = (f"{goal.words} {_word_for(turn, need)}" for need in reading.flagged("need"))
        destination = next((it for it in inside if _is_known(turn, it, may_be_short=False)), destination)
    origin, destination = _this_floor(said, "from") + origin, _this_floor(said, "to") + destination
    return {"origin": origin or (HERE if "from_here" in reading.flags else ""), "destination": destination}


def _this_floor(said: Said, end: End) -> str:
    """The 这层的 or 这栋楼的 in front of an end's name."""
    phrase = said.phrase(end)
    where = phrase and _ON_THIS_FLOOR.search(said.reading.text, 0, phrase.start)
    return where[0] if where else ""


def _has_a_diet(reading: Reading) -> bool:
    """One that a canteen may be called after."""
    return bool(reading.flagged("diet") and _DIET.search(reading.text.lower()))


def _word_for(turn: Turn, need: str) -> str:
    """In the language of the reply, which quotes it. A campus with no clinic may have a hospital."""
    first, *others = NEEDS[need].asked_as.split() if language() == "zh" else NEEDS[need].asked_in_english
    if need == "canteen" and (diet := _DIET.search(text := turn.text.lower())) and not _NO_DIET.search(text):
        return _canteen_for(turn, diet[0], first)
    if not others or _is_known(turn, first):
        return first
    return next((word for word in others if _is_known(turn, word)), first)


def _canteen_for(turn: Turn, diet: str, canteen: str) -> str:
    """Not any will do. Words that name none get a reply that says so."""
    canteens = nearby.wanted(turn.context, NEEDS["canteen"].asked_as).places
    called = [it for it in canteens if diet in f"{it.own_name} {it.name_en}".lower()]
    if len(called) == 1:
        return turn.context.name_of(called[0])
    return f"{diet} {canteen}" if diet.isascii() else diet + canteen


def _without_an_end(turn: Turn, said: Said) -> ToolCall | None:
    reading = said.reading
    if reading.state == memory.OPTIONS and "nearest" in reading.flags:
        return frame(reading, "choose", nearest=True)
    if said.words("no"):
        return frame(reading, "correct", wrong=said.words("no"))
    if name := _bare_name(turn, reading):
        return name
    # After a route, the same reply again would pass for the answer to something that was not read.
    is_a_request = memory.awaited(turn) or (reading.confidence >= SURE and not memory.has_route(turn))
    return frame(reading, "navigate") if is_a_request else None


def _correction(turn: Turn, said: Said) -> ToolCall | None:
    reading = said.reading
    ends = [end for end in _ARGUMENT if said.words(end)]
    right = said.words("right") or said.words("option")
    if ends and right and reading.state == memory.OPTIONS:
        return _choice(turn, said)
    if len(ends) + bool(right) > 1 or (ends and not turn.memory):
        return _walk(turn, said)
    right = said.words(ends[0]) if ends else right
    called_wrong = [{"start": "from", "destination": "to"}.get(each) for each in reading.flagged("wrong")]
    end = next(filter(None, (*ends, *called_wrong)), None)
    if not (right or end or said.words("no")):
        return _refusal(said) if reading.state == memory.OPTIONS else frame(reading, "remark", kind="no")
    return frame(reading, "correct", right=right, wrong=said.words("no"), end=end)


def _choice(turn: Turn, said: Said) -> ToolCall | None:
    """An answer to numbered options, which may give the other end too."""
    reading, asked = said.reading, memory.awaited(turn) or "to"
    other: End = "to" if asked == "from" else "from"
    words = _this_building(said) or said.words("option") or said.words("right") or said.words(asked)
    number = None if words and reading.intent != "pick" else reading.position or _only_digit(reading)
    nearest = "nearest" in reading.flags and not (number or words)
    # In 不是南门是西门，主楼那个 the name that is put right is the other end.
    put_right = said.words("right") if said.words("option") and said.words("no") else ""
    besides = {_ARGUMENT[other]: said.words(other) or put_right, "step_free": wishes(reading)["step_free"]}
    if not (number or words or nearest):
        if said.words("no") or reading.of("no"):
            return _refusal(said)
        if reading.intent != "yes":
            return _bare_name(turn, reading) or frame(reading, "navigate", **besides)
    return frame(
        reading, "choose", number=number, words="" if number else words, nearest=nearest or None, **besides
    )


def _this_building(said: Said) -> str:
    """It is no name, so it is not marked. Beside a name or a refusal it picks nothing."""
    text = folded(said.reading.text)
    found = re.search(THIS_BUILDING, text)
    if not found or re.search(r"[不别没]|\bnot\b", text) or said.reading.spans:
        return ""
    return found[0] if all(it.start < found.end() and found.start() < it.end for it in said.phrases) else ""


def _only_digit(reading: Reading) -> int | None:
    digits = [span.value for span in reading.spans if span.kind == Kind.NUMBER and span.value in range(1, 10)]
    return digits[0] if len(digits) == 1 and not reading.of("no") else None


def _refusal(said: Said) -> ToolCall:
    """不是 B 楼的 and 不是第一个 turn down one option, and 都不是 all that are shown."""
    if wrong := said.words("no"):
        return frame(said.reading, "correct", wrong=wrong)
    reading = said.reading
    is_of_one = reading.of("no", "diet") or reading.position or re.search(THIS_BUILDING, reading.text)
    return frame(reading, "navigate" if is_of_one else "more_options")


def _meal(turn: Turn, reading: Reading) -> ToolCall | None:
    """A role that cannot plan an outing is shown the canteens."""
    is_about_food = "meal_only" in reading.flags or _has_a_diet(reading)
    wants_a_meal = reading.intent == "plan_outing" and reading.is_likely and is_about_food
    if not wants_a_meal or ("outing" in turn.context.role.skills and language() == "zh"):
        return None
    if not nearby.wanted(turn.context, NEEDS["canteen"].asked_as).places:
        return None
    return frame(
        reading,
        "navigate",
        origin=Said.of(turn, reading).words("from"),
        destination=_word_for(turn, "canteen"),
    )


def _is_known(turn: Turn, words: str, *, may_be_short: bool = True) -> bool:
    match = turn.context.snapshot.directory.names.match(words, turn.context.role.audiences)
    return bool(match.places or (may_be_short and match.suggestions))


def _bare_name(turn: Turn, reading: Reading) -> ToolCall | None:
    """A name in pinyin or misspelled, which is not marked. When one was asked for, a short form too."""
    text = turn.text.strip()
    is_for_another = reading.is_likely and reading.skill != "navigation" and reading.intent != "off_topic"
    is_a_name = [span.end - span.start for span in reading.spans] == [len(text)]
    if (is_for_another and not is_a_name) or not 1 < len(text) <= LONGEST_BARE_NAME:
        return None
    end = memory.awaited(turn) if turn.is_active else None
    if not _is_known(turn, text, may_be_short=end is not None):
        return None
    if end and reading.state == memory.OPTIONS:
        return ToolCall("choose", {"words": text}, Claim.PARTIAL, gives_way=True)
    return ToolCall("navigate", {_ARGUMENT[end or "to"]: text}, Claim.PARTIAL, gives_way=True)
