"""A message's second request waits until its first is settled, and is then answered in the same reply."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

from assistant.language.consent import NO_CONSENT
from assistant.language.reading import COMMON, SURE, Reading
from assistant.language.spans import Kind
from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel.conversation.dispatch.frames import call_for
from assistant.skills.travel.conversation.dispatch.states import NAME
from assistant.skills.travel.conversation.state.memory import Memory
from assistant.skills.travel.conversation.tools import TOOLS
from assistant.skills.travel.conversation.wording import Voice
from assistant.skills.travel.conversation.wording.scope import Unrecorded
from assistant.turns.understanding import understand
from spaces.context import Context

_WRITES = ("submitted", "modified", "cancelled")
# Where a second request may begin: at a connective, or after any other break between clauses.
_JOINT = re.compile(
    r"(?P<connective>(?<!然后|另外|顺便)(?=另外|顺便|然后|再(?:帮我|给我)?[申提报查])"
    r"|(?<=[,，;；。?？!！ ])(?=再|还有|同时|并且|接着|以及|重新|帮我|我[还也]?[要想]|申请|查|取消|把))"
    r"|(?<=[,，;；。?？!！ ])(?=\w)"
)
# A clause such as 到图书馆查资料 reads as a walk too, but only a question is set aside.
_ASKS_THE_WAY = re.compile("怎么[走去到]|咋[走去]|在哪|哪[儿里]|多远|路线|导航|带我")
_BREAKS = ",，;；。?？ "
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


def without_a_walk(context: Context, whole: Reading) -> tuple[Reading, str]:
    """The request about a trip, and the words of a question about the way that came before or after it."""
    text, cities = whole.text, [span.start for span in whole.spans if span.kind == Kind.CITY]
    if not (cities and (asks := _ASKS_THE_WAY.search(text))):
        return whole, ""
    joints = [joint.start() for joint in _JOINT.finditer(text)]
    cuts = [(text[:at], text[at:]) for at in reversed(joints) if cities[-1] < at <= asks.start()]
    cuts += [(text[at:], text[:at]) for at in joints if asks.end() <= at <= cities[0]]
    for of_the_trip, of_the_walk in cuts[:MOST_JOINTS]:
        walk = understand(context, of_the_walk.strip(_BREAKS), "")
        if walk.skill not in (NAME, COMMON) and walk.confidence >= SURE and walk.parts:
            trip = understand(context, of_the_trip.strip(_BREAKS), whole.state)
            if _is_a_request(trip):
                return trip, walk.text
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
    """The tool, which then also answers the rest of the message or says that it was left out."""

    @wraps(tool)
    def run(
        turn: Turn,
        *args: Any,
        later_request: str = "",
        walk: str = "",
        unrecorded: Sequence[Unrecorded] = (),
        unused_day: str = "",
        **arguments: Any,
    ) -> Answer:
        answer, voice = tool(turn, *args, **arguments), Voice(turn.context.now.date())
        answer = _go_on(turn, answer, later_request)
        notes = [
            voice.ask_apart(walk) if walk else "",
            voice.unrecorded(unrecorded) if unrecorded else "",
            voice.unused_day(unused_day) if unused_day else "",
        ]
        return replace(answer, reply="\n\n".join(filter(None, [*notes, answer.reply])))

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
    later = replace(turn, consent=NO_CONSENT, is_active=True)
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
