"""Holds a model's call to words that the user said, and fills in what it left out. Tools check consent."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any

from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skill_protocol import ToolCall, Turn, Ungrounded
from assistant.skills.outing.conversation.dispatch.calls import reading_of
from assistant.skills.outing.conversation.dispatch.heard import Heard
from assistant.skills.outing.conversation.reader.party import is_somebody
from assistant.skills.outing.conversation.reader.tastes import synonyms
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import ADULT_AGE

MOST_PEOPLE, MOST_YUAN = 1000, 1_000_000
_THINGS = ("wanted", "avoided")
_WORDS = ("start", "quote", *_THINGS)
_TAKE_A_WISH = ("plan_outing", "accept_stop", "swap_stop", "outing_candidates")


def grounded(turn: Turn, call: ToolCall) -> ToolCall:
    reading, arguments = reading_of(turn), dict(call.arguments)
    is_a_wish = call.tool == "plan_outing" or arguments.get("before") == "plan_outing"
    heard = Heard(turn, replace(reading, intent="plan_outing") if is_a_wish else reading)
    _check_words(heard, arguments)
    _check_values(heard, arguments)
    for name in arguments.keys() & _THINGS:
        if not any(words_matching(venue, [arguments[name]]) for venue in heard.venues):
            arguments[name] = next(iter(synonyms(arguments[name])), arguments[name])
    if call.tool == "book_outing" and not heard.memory.stage:
        raise Ungrounded("no plan has been shown")
    if "name" in arguments and heard.memory.stage not in ("", "booked"):
        arguments["name"] = heard.name_of(arguments["name"])
        if not arguments["name"]:
            raise Ungrounded("no such venue is on show")
    if call.tool in _TAKE_A_WISH:
        wish = heard.wish
        if not reading.is_sure:
            wish = replace(wish, skipped=[], dropped_diets=[], dropped_needs=[])
        arguments["wish"] = wish
    if call.tool == "cancel_outing":
        arguments = {"stop": heard.stop, **arguments, "said": heard.reference}
        arguments["gives_up"] = reading.intent == "drop"
    if call.tool == "keep_outing" and reading.intent in ("thanks", "outing_terms"):
        arguments = {"aside": reading.intent, **arguments}
    return ToolCall(call.tool, arguments)


def _check_words(heard: Heard, arguments: dict[str, Any]) -> None:
    text = heard.turn.text
    for name in arguments.keys() & _WORDS:
        words = _plain(arguments[name])
        is_a_synonym = name in _THINGS and words in (*heard.wish.wanted, *heard.wish.avoided, *synonyms(text))
        if not words or not (words in _plain(text) or is_a_synonym):
            raise Ungrounded(f"{name} is not in the user's words")
    if "diet" in arguments and "quote" not in arguments and arguments["diet"] not in heard.wish.diets:
        raise Ungrounded("no words of the user's back the diet")
    if any(is_somebody(arguments.get(name, "")) for name in _THINGS):
        raise Ungrounded("a person is no dish or pastime")
    if start := _plain(arguments.get("start", "")):
        names = [_plain(text[s.start : s.end]) for s in heard.reading.spans if s.kind == Kind.PLACE]
        if start not in names and any(start in name for name in names):
            raise Ungrounded("the start is cut out of a longer name")


def _check_values(heard: Heard, arguments: dict[str, Any]) -> None:
    try:
        for name in arguments.keys() & {"starts", "ends"}:
            datetime.fromisoformat(arguments[name])
        if "day" in arguments:
            date.fromisoformat(arguments["day"])
    except ValueError:
        raise Ungrounded("a time is not in ISO format") from None
    people, ages = arguments.get("people"), arguments.get("child_ages") or ()
    if people is not None and not len(ages) < people <= MOST_PEOPLE:
        raise Ungrounded("no party has that size")
    sums = [arguments.get(name) or 0 for name in ("budget_each", "budget_total")]
    if not all(0 <= age < ADULT_AGE for age in ages) or not all(0 <= each <= MOST_YUAN for each in sums):
        raise Ungrounded("an age or the budget is out of range")
    said = [span.value for span in heard.reading.spans if span.kind == Kind.AGE]
    if people in said and not (ages or heard.wish.people or heard.wish.adults):
        raise Ungrounded("the head count is a child's age")


def _plain(words: str) -> str:
    return simplified(words).replace(" ", "")
