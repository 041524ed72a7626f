"""From what the learned reader makes of one request to the tool call for it."""

import re
from dataclasses import replace

from assistant.language.consent import CONDITION
from assistant.language.reading import COMMON, Reading
from assistant.language.text import simplified
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.travel.conversation.dispatch.states import NAME, SURE_OF_A_DROP, read_in
from assistant.skills.travel.conversation.reader.references import reference_of
from assistant.skills.travel.conversation.reader.spending import spending_in
from assistant.skills.travel.conversation.reader.trip_fields import added_city, fields_of
from assistant.skills.travel.conversation.state.memory import DEEDS, Memory
from assistant.skills.travel.models import Approval, Booking
from assistant.skills.travel.records import queries
from assistant.turns.understanding import frame

# 别取消 and 不会被取消吧 lose nothing, whatever the reader says.
_NOT_CANCELLING = re.compile("(?:别|不[要用能想]?|是不是|有没有|不会)(?:给我|帮我|被)?(?:取消|撤)")
# The reader sees every id alike. Its letters say what kind of record is meant.
_TOOL_FOR_ID = {
    ("list_trips", Booking.PREFIX): "list_bookings",
    ("list_trips", Approval.PREFIX): "show_approval",
    ("cancel_trip", Booking.PREFIX): "cancel_bookings",
}


def plain_answer(turn: Turn, reading: Reading, memory: Memory) -> ToolCall | None:
    """A yes or a no that the list of consent words knows needs no network."""
    act, consent = memory.act(turn), reading.consent
    if not act:
        is_taken_up = turn.is_active and memory.dropped and "submit" in consent.asks_for
        return ToolCall("apply_for_trip") if is_taken_up else None
    # Once it is submitted, 好的 takes note, and 确认 is a second tap.
    is_done = memory.question and memory.question.step == "done"
    is_explicit = DEEDS[act] in consent.asks_for or "确认" in simplified(reading.text)
    if is_done and not (is_explicit and consent.allows("submit")):
        return None
    if consent.allows(DEEDS[act], memory.question.kinds if memory.question else ()):
        # After another skill's reply, 好的 is for that reply, and 确认 for the question that waits here.
        return ToolCall("confirm_travel", gives_way=not (turn.is_active or is_explicit))
    if not turn.is_active:
        return None
    if act == "cancel_bookings" and consent.allows("refund"):
        return ToolCall("cancel_bookings", {"reference": reference_of(reading, turn.context.now.date())})
    if consent.wants_no_change and memory.work:
        return ToolCall("hold_travel", {"discard": True}) if memory.change else ToolCall("apply_for_trip")
    if consent.refuses and reading.skill != NAME and reading.intent != "drop":
        return ToolCall("hold_travel")
    return None


def for_travel_bookings(turn: Turn, reading: Reading) -> ToolCall | None:
    """我的预订 may be outings or tickets. Out of context it is tickets, for somebody who has any."""
    reference = reference_of(reading, turn.context.now.date())
    if turn.is_active and reading.state == "trip_order" and reference.asks_for_the_id:
        return ToolCall("list_trips", {"reference": reference})
    if reading.state.startswith("outing") or read_in("trip_order", reading).intent != "list_bookings":
        return None
    return ToolCall("list_bookings") if queries.find_bookings(turn.context).exists() else None


def call_for(turn: Turn, reading: Reading, memory: Memory) -> ToolCall | None:
    if reading.skill == COMMON and reading.intent != "pick":
        return _answer(turn, reading, memory)
    if reading.intent in ("apply_for_trip", "change_trip"):
        return _filling_in(turn, reading, memory)
    if reading.intent == "travel_policy":
        kept = [span for span in reading.spans if not any(span in part.spans for part in reading.of("no"))]
        return frame(reading, "travel_policy", spending=spending_in(reading.without("no"), kept))
    if reading.intent == "explain_travel":
        return frame(reading, reading.intent, matter=reading.topic)
    if reading.intent == "decline_travel":
        return frame(reading, reading.intent, topic=reading.topic)
    if reading.intent == "travel_profile":
        return frame(reading, reading.intent)
    return _about_records(turn, reading, memory)


def _answer(turn: Turn, reading: Reading, memory: Memory) -> ToolCall | None:
    if reading.intent == "yes" and memory.postponed:
        return ToolCall("choose_trip", {"which": ""}, Claim.PARTIAL)
    if reading.intent == "yes" and (memory.work or (memory.question and memory.question.step != "done")):
        return frame(reading, "confirm_travel")
    if reading.intent in ("yes", "thanks"):
        is_thanks = reading.intent == "thanks" or read_in(reading.state, reading).intent == "thanks"
        return frame(reading, "acknowledge_travel") if is_thanks or memory.focus else None
    if _gives_up(reading, "drop") and memory.question and memory.question.step == "done":
        # Nothing is under way but the order that has just been submitted.
        return frame(reading, "cancel_trip")
    return frame(reading, "hold_travel", discard=_gives_up(reading, "drop") or None)


def _gives_up(reading: Reading, intent: str) -> bool:
    is_on_a_condition = CONDITION.search(simplified(reading.text))
    return reading.intent == intent and reading.confidence >= SURE_OF_A_DROP and not is_on_a_condition


def _keeps_the_order(reading: Reading) -> bool:
    """Every word for cancelling is denied or asked about, and nothing else gives the trip up."""
    rest, denials = _NOT_CANCELLING.subn("", simplified(reading.text))
    return bool(denials) and not re.search("取消|撤|不去|去不[了成]|作废|删", rest)


def _filling_in(turn: Turn, reading: Reading, memory: Memory) -> ToolCall:
    today, is_another = turn.context.now.date(), "another" in reading.flags
    is_a_change = reading.intent == "change_trip"
    if memory.work and not reading.of("which") and (city := added_city(reading, memory.work)):
        # The days and the purpose of the further trip are not the draft's, so they wait their turn.
        later = reading.text if reading.of("leave", "back", "stay", "purpose") else ""
        tool = "change_trip" if memory.change else "apply_for_trip"
        return frame(reading, tool, added_city=city, later_request=later)
    if memory.change and not is_a_change and not is_another:
        # A summary of a change and one of an application share a state. Beside an order, the two differ.
        again = read_in("trip_order", reading)
        is_another = again.intent == "apply_for_trip" and again.is_sure and bool(again.of("to"))
        is_a_change = not is_another
    work, asked = (None, []) if is_another else (memory.work, memory.asked)
    fields = fields_of(reading, work, asked, today)
    if is_a_change:
        return frame(reading, "change_trip", reference=reference_of(reading, today), **fields)
    if not work and (when := fields["when"]) and when.shifts and not (when.days or when.length):
        # Only an order can be moved, when there is no draft.
        return frame(reading, "change_trip", reference=reference_of(reading, today), **fields)
    also_asked = next((topic for topic in reading.flagged("also") if topic in ("buying", "planning")), None)
    return frame(reading, "apply_for_trip", is_another=is_another or None, also_asked=also_asked, **fields)


def _about_records(turn: Turn, reading: Reading, memory: Memory) -> ToolCall | None:
    reference = reference_of(reading, turn.context.now.date())
    if reading.intent == "cancel_trip" and _keeps_the_order(reading):
        if not reference.singles_out:
            return frame(reading, "hold_travel")
        return frame(reading, "list_trips", reference=replace(reference, statuses=()))
    names_another = reading.intent == "choose_trip" and (reading.of("no") or reference.cities)
    if names_another and memory.act(turn) == "cancel":
        # 不是西安那张，成都那张 asks about cancelling the other order.
        return frame(reading, "cancel_trip", reference=reference)
    if reading.intent in ("pick", "choose_trip"):
        if reading.intent == "pick" and not memory.listed:
            return None
        call = frame(reading, "choose_trip", reference=reference)
        call = replace(call, arguments={"which": "", **call.arguments})
    else:
        tool = _TOOL_FOR_ID.get((reading.intent, reference.record_id[:2]), reading.intent)
        call = frame(reading, tool, reference=reference)
    is_named = reference.is_general or reference.is_pointed_at or reference.record_id
    is_of_the_work = memory.work and not reference.singles_out and memory.act(turn) in ("submit", "modify")
    if call.tool == "cancel_trip" and is_of_the_work and not (memory.change and is_named):
        return frame(reading, "hold_travel", discard=_gives_up(reading, "cancel_trip") or None)
    if call.tool in ("list_trips", "choose_trip") and reference.cities and not (is_named or turn.is_active):
        # A bare city is about a trip only for somebody who has an order to go there.
        return call if queries.destinations_among(turn.context, reference.cities) else None
    return call
