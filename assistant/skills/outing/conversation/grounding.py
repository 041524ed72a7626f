"""Holds a model's calls to what the user said. It reads no record and writes nothing."""

from typing import Any

from assistant.skill_protocol import Claim, ToolCall, Turn, Ungrounded
from assistant.skills.outing.conversation.memory import situation_of
from assistant.skills.outing.conversation.refining import places_in
from assistant.skills.outing.reader import Situation, consent
from assistant.skills.outing.reader.names import named
from assistant.skills.outing.reader.sentence import number, pattern, tidy

_WORDS = ("start", "quote", "wanted", "avoided")
_NUMERAL = r"[0-9]+|[零一二两三四五六七八九十百千]+"
_COUNTS_SOMETHING_ELSE = {
    "people": r"[岁点号元块楼天小分月日]",
    "budget_each": r"[岁点号楼天小分月日个人位口大]",
}
_REFUSAL = r"[不别没忌怕腻]|讨厌|过敏|算了|除了"


def grounded(turn: Turn, call: ToolCall, by_rules: ToolCall | None) -> ToolCall:
    """`by_rules` is the reader's call for the same message."""
    if call.tool == "outing_candidates":
        return call
    situation, arguments = situation_of(turn), dict(call.arguments)
    _check_words(turn, arguments)
    if by_rules and by_rules.claim == Claim.FULL:
        if call.tool != by_rules.tool:
            raise Ungrounded("the message plainly asks for something else")
        own = {
            name: value for name, value in arguments.items() if name not in ("name", "number", "and_the_rest")
        }
        return ToolCall(call.tool, {**own, **by_rules.arguments})
    if call.tool == "book_outing" and not (by_rules and by_rules.tool == call.tool):
        raise Ungrounded("the user did not say to book")
    if call.tool == "cancel_outing" and not consent.asks_to_cancel(turn.text):
        raise Ungrounded("the user did not say to cancel")
    if call.tool == "cancel_outing" and not (by_rules or situation.is_active):
        raise Ungrounded("the message is not about an outing")
    if call.tool == "accept_stop" and (consent.is_question(turn.text) or consent.is_no(turn.text)):
        raise Ungrounded("the user did not take the card")
    _check_choice(turn.text, situation, arguments)
    return ToolCall(call.tool, arguments)


def _check_words(turn: Turn, arguments: dict[str, Any]) -> None:
    said = tidy(turn.text)
    for name in arguments.keys() & _WORDS:
        if not (words := tidy(arguments[name])) or words not in said:
            raise Ungrounded(f"{name} is not in the user's words")
    if arguments.keys() & {"scene", "diet"} and "quote" not in arguments:
        raise Ungrounded("no words of the user's back the scene or the diet")
    for name in arguments.keys() & _COUNTS_SOMETHING_ELSE:
        numerals = pattern(rf"(?>{_NUMERAL})(?!{_COUNTS_SOMETHING_ELSE[name]})").findall(said)
        if arguments[name] not in map(number, numerals):
            raise Ungrounded(f"{name} is not a number that the user said")
    for name in arguments.keys() & {"wanted", "avoided", "start"}:
        clause = next((part for part in said.split(",") if tidy(arguments[name]) in part), said)
        if bool(pattern(_REFUSAL).search(clause)) != (name == "avoided"):
            raise Ungrounded(f"{name} is the opposite of what the user said")
    if start := tidy(arguments.get("start", "")):
        names = [said[first:last] for first, last in places_in(turn, said)]
        if start not in names and any(start in name for name in names):
            raise Ungrounded("the start is cut out of a longer name")


def _check_choice(text: str, situation: Situation, arguments: dict[str, Any]) -> None:
    if "number" in arguments and arguments["number"] not in map(
        number, pattern(_NUMERAL).findall(tidy(text))
    ):
        raise Ungrounded("the user did not say that number")
    if "name" in arguments:
        arguments["name"] = named(arguments["name"], (*situation.venues, *situation.options))
        if not arguments["name"]:
            raise Ungrounded("no such venue is on show")
