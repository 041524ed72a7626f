"""A message's second request waits until its first is settled, and is then answered in the same reply."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from assistant.language.consent import Consent
from assistant.language.reading import Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation.frames import NAME, call_for
from assistant.skills.travel.conversation.memory import Memory
from assistant.skills.travel.conversation.tools import TOOLS
from assistant.skills.travel.conversation.wording import Voice
from assistant.turns.understanding import understand
from spaces.context import Context

_WRITES = ("submitted", "modified", "cancelled")
# Where a second request may begin: at a connective, or after any other break between clauses.
_JOINT = re.compile(
    r"(?P<connective>(?<!然后|另外|顺便)(?=另外|顺便|然后|再(?:帮我|给我)?[申提报查])"
    r"|(?<=[,，;；。?？!！ ])(?=再|还有|同时|并且|接着|以及|重新|帮我|我[还也]?[要想]|申请|查|取消|把))"
    r"|(?<=[,，;；。?？!！ ])(?=\w)"
)
_NO_REQUESTS = ("choose_trip", "decline_travel")
MOST_JOINTS = 3
SHORTEST_REQUEST = 4
SURE_OF_A_CLAUSE = 0.8


def split(context: Context, whole: Reading) -> tuple[Reading, str]:
    """The first request and the words of the rest, which are empty unless they stand on their own."""
    for at in _joints(whole)[:MOST_JOINTS]:
        second = understand(context, whole.text[at:], "")
        if _is_a_request(second):
            first = understand(context, whole.text[:at].rstrip(",，;；。 "), whole.state)
            if _is_a_request(first) and _are_apart(first, second):
                return first, second.text
    return whole, ""


def _joints(whole: Reading) -> list[int]:
    """With no connective, each side has to name a trip of its own."""
    names = [span.start for span in whole.spans if span.kind in (Kind.CITY, Kind.RECORD_ID)]
    is_one_trip = whole.intent == "apply_for_trip" and whole.is_sure and len(whole.of("to")) == 1
    is_between_two = len(names) > 1 and not (is_one_trip or whole.of("no", "from"))
    return [
        at
        for joint in _JOINT.finditer(whole.text)
        if SHORTEST_REQUEST <= (at := joint.start()) <= len(whole.text) - SHORTEST_REQUEST
        if joint["connective"] is not None or (is_between_two and names[0] < at <= names[-1])
    ]


def _is_a_request(clause: Reading) -> bool:
    return (
        clause.skill == NAME and clause.confidence >= SURE_OF_A_CLAUSE and clause.intent not in _NO_REQUESTS
    )


def _are_apart(first: Reading, second: Reading) -> bool:
    if second.intent == "apply_for_trip":
        if first.intent == "apply_for_trip":
            return all(each.of("to") and each.of("leave") for each in (first, second))
        return bool(second.of("to") and (second.of("leave", "purpose") or "another" in second.flags))
    if second.intent in ("change_trip", first.intent):
        return bool(second.of("which") and (first.of("which") or first.intent != second.intent))
    # Cancelling an order offers to cancel its bookings anyway.
    is_covered = (first.intent, second.intent) == ("cancel_trip", "cancel_bookings")
    # 北京的会改期了，把单子撤了 gives a reason, and then its one request.
    is_a_reason = (
        second.intent.startswith("cancel") and first.intent != "apply_for_trip" and not second.of("which")
    )
    return not (is_covered or is_a_reason)


def with_the_rest(tool: Callable[..., Answer]) -> Callable[..., Answer]:
    @wraps(tool)
    def run(turn: Turn, *args: Any, later_request: str = "", **arguments: Any) -> Answer:
        return _go_on(turn, tool(turn, *args, **arguments), later_request)

    return run


def _go_on(turn: Turn, answer: Answer, rest: str) -> Answer:
    if not (rest or turn.memory.get("queued")):
        return answer
    memory, voice = Memory.recalled(turn), Voice(turn.context.now.date())
    memory.queued = [*filter(None, [rest]), *memory.queued]
    # Read with nothing open, so that it cannot be a yes.
    reading, rest_of_it = split(turn.context, understand(turn.context, memory.queued[0], ""))
    is_asking = memory.postponed or (memory.question and memory.question.step != "done")
    needs_the_draft = reading.intent in ("apply_for_trip", "change_trip")
    if is_asking or answer.outcome == "need_fields" or (memory.work and needs_the_draft):
        memory.store(turn)
        return replace(answer, reply=f"{voice.one_at_a_time(rest)}\n\n{answer.reply}") if rest else answer
    del memory.queued[0]
    memory.store(turn)
    later = replace(turn, consent=Consent(), is_active=True)
    if reading.skill != NAME or not (call := call_for(later, reading, Memory())):
        return replace(answer, reply=f"{answer.reply}\n\n{voice.say_again(reading.text)}")
    second = _go_on(later, TOOLS[call.tool](later, **call.arguments), rest_of_it)
    return _joined(answer, "" if rest else voice.next_request(reading.text), second)


def _joined(first: Answer, link: str, second: Answer) -> Answer:
    ending = second.reply.rpartition("\n\n")[2]
    reply = "\n\n".join(filter(None, [first.reply.removesuffix(f"\n\n{ending}"), link, second.reply]))
    if first.outcome in _WRITES:
        return Answer(first.outcome, reply, second.state | {"order": first.state["order"]})
    return replace(second, reply=reply)
