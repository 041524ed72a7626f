"""Holds a model's calls to what the user said. It reads no record and writes nothing."""

from dataclasses import replace
from datetime import date
from typing import Any

from assistant.dates import find_dates, find_length, find_shifts
from assistant.language.cities import standard_name
from assistant.language.text import simplified
from assistant.skill_protocol import Claim, ToolCall, Turn, Ungrounded
from assistant.skills.travel.conversation.memory import Memory
from assistant.skills.travel.reader import Situation, consent
from assistant.skills.travel.reader.places import ENDS, places_in
from assistant.skills.travel.reader.sentence import Sentence

_WORDS = ("departure_city", "destination", "dates", "purpose", "which", "question")


def grounded(turn: Turn, call: ToolCall, by_rules: ToolCall | None) -> ToolCall:
    """`by_rules` is the reader's call for the same message."""
    situation, arguments = Memory.recalled(turn).situation(turn), dict(call.arguments)
    said = _squeezed(turn.text)
    for name in arguments.keys() & _WORDS:
        if not all(part in said for part in _squeezed(arguments[name]).split(",")):
            raise Ungrounded(f"{name} is not in the user's words")
    is_yes = situation.act and consent.is_yes(turn.text, situation.act, situation.kinds)
    if call.tool == "confirm_travel" and not is_yes:
        raise Ungrounded("the user did not say yes")
    if by_rules and by_rules.claim == Claim.FULL:
        if call.tool != by_rules.tool:
            raise Ungrounded("the message plainly asks for something else")
        return replace(by_rules, arguments={**_only(arguments, "purpose"), **by_rules.arguments})
    if call.tool in ("apply_for_trip", "change_trip"):
        _check_cities(turn.text, situation, arguments)
        _check_dates(turn.text, situation.today, arguments.get("dates", ""))
        if by_rules and by_rules.tool == call.tool:
            # Which date is the return, or was taken back, shows only in the words around it.
            arguments |= _only(dict(by_rules.arguments), "dates", "which")
    elif call.tool == "travel_policy":
        arguments["question"] = turn.text
    elif call.tool not in (
        "confirm_travel",
        "hold_travel",
        "travel_profile",
        "explain_travel",
        "decline_travel",
    ):
        arguments["which"] = turn.text
    return ToolCall(call.tool, arguments)


def _only(arguments: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name in names}


def _squeezed(text: str) -> str:
    return "".join(simplified(text).split())


def _check_cities(text: str, situation: Situation, arguments: dict[str, Any]) -> None:
    places = places_in(Sentence.of(text, situation.today), situation)
    for end, other in (ENDS, ENDS[::-1]):
        if not (city := standard_name(arguments.get(end, ""))):
            continue
        if city in map(standard_name, places.denied):
            raise Ungrounded("the user took that city back")
        if other in places.cued and city == standard_name(places.said[other]):
            raise Ungrounded("the cities are swapped")


def _check_dates(text: str, today: date, words: str) -> None:
    """周三 may not be cut out of 下周三."""

    def meanings(source: str) -> set[object]:
        length = find_length(source)
        return {
            *(day for each in find_dates(source, today) for day in (each.first, each.last)),
            *((each.days, each.moves) for each in find_shifts(source)),
            *([length.days] if length else []),
        }

    if not meanings(words) <= meanings(text):
        raise Ungrounded("the dates are not those of the message")
