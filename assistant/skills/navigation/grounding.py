"""Holds a model's calls to what the user said, so that it cannot name a place, or choose one, for them."""

import re
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from assistant.skill_protocol import Claim, Events, ToolCall, Turn, Ungrounded
from assistant.skills.navigation.memory import Trip
from assistant.skills.navigation.mentions import mentions
from assistant.skills.navigation.own_words import ENDS, own_words
from assistant.skills.navigation.reader import HERE, choices, topics
from assistant.skills.navigation.reader.ends import Cue
from assistant.skills.navigation.reader.message import BACK, Message
from assistant.skills.navigation.reader.places import with_places_marked
from assistant.skills.navigation.reader.sentence import KNOWN, QUANTITY, VAGUE, Sentence
from assistant.skills.navigation.tools import TOOLS
from assistant.skills.navigation.whole_phrase import with_whole_phrases
from spaces.resolver import normalise

_WANTED_PLACES = (*ENDS, "right", "words")
_PLACE_ARGUMENTS = (*_WANTED_PLACES, "wrong", "place", "near", "query")
_SAYS_NEAR = re.compile(r"近|nearest|closest")
_SPEAKS_OF_STEPS = re.compile(r"梯|台阶|无障碍|轮椅")
_DOUBTS = re.compile(r"不(?!错)|没(?!错|问题)|[别否吗]|(?<![没不])错|\bno")


def grounded(turn: Turn, call: ToolCall, by_rules: ToolCall | None) -> ToolCall:
    """`by_rules` is the reader's call for the same message."""
    arguments, text = dict(call.arguments), Sentence.of(turn.text).text
    sentence = with_places_marked(turn.text, partial(mentions, turn.context))
    message = Message(sentence, Trip.recalled(turn).summary(turn.is_active))
    for name in arguments.keys() & _PLACE_ARGUMENTS:
        arguments[name] = own_words(turn, message, name, arguments[name].strip())
    if with_whole_phrases(turn.text, arguments) != arguments:
        raise Ungrounded("a place is cut down to a part of its name")
    if call.tool in ("navigate", "choose", "go_back"):
        arguments["step_free"] = _step_free(text, arguments.get("step_free"))
    if arguments.get("nearest") and not _SAYS_NEAR.search(choices.affirmed(text)):
        del arguments["nearest"]
    is_sure = by_rules is not None and by_rules.claim == Claim.FULL
    if call.tool == "choose" and not is_sure:
        _check_choice(text, sentence, arguments)
    _check_cues(message, arguments)
    if by_rules and call.tool in ("navigate", "show_details", "go_back"):
        if by_rules.arguments.get("origin") == HERE and call.tool == "navigate":
            arguments["origin"] = arguments.get("origin") or HERE
        _check_no_end_is_passed_over(turn, message, by_rules, arguments)
    if by_rules and is_sure and call.tool in TOOLS:
        if call.tool == "navigate":
            arguments["also_asked"] = by_rules.arguments.get("also_asked", ())
        _check_agreement(turn, ToolCall(call.tool, arguments), by_rules)
    return ToolCall(call.tool, arguments)


def _step_free(text: str, given: bool | None) -> bool | None:
    """Models fill in `false` for what was not said, which would send a wheelchair to the stairs."""
    if (wish := topics.step_free_wish(text)) is not None:
        return wish
    return given if given or _SPEAKS_OF_STEPS.search(text) else None


def _check_choice(text: str, sentence: Sentence, arguments: dict[str, Any]) -> None:
    number = arguments.get("number")
    if number is not None:
        clauses = re.split(f"[,{KNOWN}{QUANTITY}]", choices.affirmed(sentence.spelled(VAGUE)))
        as_an_option = re.compile(rf"(?<![\da-z哪这那换下]){number}(?![\d楼层栋点遍次下些起样]|号楼|个人)")
        is_said = any(as_an_option.search(normalise(clause)) for clause in clauses)
        if number != choices.picked_number(text) and not is_said:
            raise Ungrounded("the user did not say that number")
    elif not (arguments.get("words") or arguments.get("nearest")) and _DOUBTS.search(text):
        raise Ungrounded("the user did not say yes")


def _check_cues(message: Message, arguments: dict[str, Any]) -> None:
    """不去 302 and 从大堂到… mean what they say, whatever else is in the sentence."""
    if any(arguments.get(name) in message.ends.taken_back for name in _WANTED_PLACES):
        raise Ungrounded("the user took that place back")
    for spot in message.ends.said:
        if spot.is_pointed_at or message.sentence.original.count(spot.words) != 1:
            continue
        if arguments.get("origin") == arguments.get("destination") == spot.words:
            raise Ungrounded("one place is given for both ends")
        other_end = arguments.get("destination" if spot.end == "from" else "origin")
        if spot.cue >= Cue.STRONG and other_end == spot.words and not message.has(BACK):
            raise Ungrounded("the ends are swapped")


def _check_no_end_is_passed_over(
    turn: Turn, message: Message, by_rules: ToolCall, arguments: dict[str, Any]
) -> None:
    """An end left to memory, while the message names a new one, would give a route to the old one."""
    asked_for = {
        spot.words for spot in message.ends.said if spot.cue >= Cue.STRONG and not spot.is_pointed_at
    }
    read = [by_rules.arguments[name] for name in ENDS if name in by_rules.arguments]
    certain = [words for words in read if words in asked_for or mentions(turn.context, words)]
    if sum(bool(arguments.get(name)) for name in ENDS) < len(certain):
        raise Ungrounded("an end that the user named is left out")


def _check_agreement(turn: Turn, call: ToolCall, by_rules: ToolCall) -> None:
    """By their answers, since different calls can mean the same. These tools write only to the turn."""

    def tried(each: ToolCall) -> tuple[str, dict[str, Any]]:
        trial = replace(turn, memory=deepcopy(turn.memory), habits=deepcopy(turn.habits), events=Events())
        answer = TOOLS[each.tool](trial, **each.arguments)
        return answer.outcome, answer.state

    given = {name: value for name, value in call.arguments.items() if value not in (None, "", ())}
    if (call.tool, given) != (by_rules.tool, by_rules.arguments) and tried(call) != tried(by_rules):
        raise Ungrounded("the message plainly says something else")
