"""Travel orders in conversation. See docs/start/travel-skill.md."""

from dataclasses import replace

from assistant.language.reading import COMMON, Reading
from assistant.skill_protocol import Claim, Skill, ToolCall, Turn
from assistant.skills.travel.conversation import tools
from assistant.skills.travel.conversation.dispatch import frames
from assistant.skills.travel.conversation.dispatch.doubts import is_too_doubtful
from assistant.skills.travel.conversation.dispatch.grounding import grounded
from assistant.skills.travel.conversation.dispatch.second_requests import split, with_the_rest, without_a_walk
from assistant.skills.travel.conversation.dispatch.states import NAME, in_full_context, plans_in_hand, state
from assistant.skills.travel.conversation.reader.left_out import unrecorded_in, unused_day_in
from assistant.skills.travel.conversation.state.memory import Memory
from assistant.skills.travel.conversation.wording import Voice, briefing
from assistant.turns.understanding import reading_for, understand
from spaces.translation import gettext_noop


def read(turn: Turn) -> ToolCall | None:
    whole = turn.reading or understand(turn.context, turn.text, state(turn) if turn.is_active else "")
    whole, walk = without_a_walk(turn.context, whole)
    if whole.intent == "list_outings":
        return frames.for_travel_bookings(turn, whole)
    if not turn.memory and whole.skill != NAME:
        return None
    memory = Memory.recalled(turn)
    if call := frames.plain_answer(turn, whole, memory):
        return call
    if turn.is_active and memory.last_tool == "list_bookings" and whole.intent == "cancel_outing":
        # 取消预订 is about the tickets that have just been listed.
        whole = replace(whole, skill=NAME, intent="cancel_bookings", confidence=1.0, detail_confidence=1.0)
    whole = in_full_context(turn, whole, memory) if turn.is_active else whole
    if not (reading := reading_for(NAME, replace(turn, reading=whole), state)):
        # Any words might have been meant as the purpose, so the question for it is asked again.
        is_awaited = turn.is_active and memory.asked == ["purpose"]
        is_nobodys = whole.skill == COMMON or not whole.is_likely
        return ToolCall("change_trip", claim=Claim.NONE) if is_awaited and is_nobodys else None
    first, rest = split(turn.context, reading) if reading.skill == NAME else (reading, "")
    if is_too_doubtful(turn, first, memory):
        return None
    call = frames.call_for(turn, first, memory)
    return _with_the_rest(call, first, rest, walk) if call else None


def _with_the_rest(call: ToolCall, reading: Reading, later_request: str, walk: str) -> ToolCall:
    rest: dict[str, object] = {"later_request": later_request, "walk": walk}
    if call.tool in ("apply_for_trip", "change_trip"):
        rest["unrecorded"] = unrecorded_in(reading, call.arguments.get("purpose", ""))
        rest["unused_day"] = "" if "when" in call.arguments else unused_day_in(reading)
    return replace(call, arguments={**call.arguments, **{name: said for name, said in rest.items() if said}})


SKILL = Skill(
    name=NAME,
    title=gettext_noop("差旅申请"),
    read=read,
    state=state,
    plans_in_hand=plans_in_hand,
    tools={name: with_the_rest(tool) for name, tool in tools.TOOLS.items()},
    ground=lambda turn, call: grounded(turn, call, read(turn)),
    describe=lambda turn: briefing(Memory.recalled(turn), turn),
    introduce=lambda context: Voice.introduction(),
    unavailable=tools.unavailable,
    follow_ups=("choose_trip", "confirm_travel", "hold_travel", "acknowledge_travel"),
    example="我要申请出差",
)
