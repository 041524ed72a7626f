"""Outings in conversation. See docs/start/outing-skill.md."""

from functools import partial

from assistant.skill_protocol import Claim, Skill, ToolCall, Turn
from assistant.skills.outing import reader
from assistant.skills.outing.conversation import model_context, tools
from assistant.skills.outing.conversation.grounding import grounded
from assistant.skills.outing.conversation.memory import situation_of
from assistant.skills.outing.conversation.refining import places_in
from assistant.skills.outing.conversation.wording.questions import INTRODUCTION
from assistant.skills.outing.records.catalogue import shows_hidden_venue


def read(turn: Turn) -> ToolCall | None:
    situation = situation_of(turn)
    reading = reader.read(turn.text, situation, partial(places_in, turn))
    if not reading:
        is_under_way = situation.is_planning and situation.is_active
        return ToolCall("keep_outing", claim=Claim.NONE) if is_under_way else None
    return ToolCall(reading.intent, reading.arguments, Claim.FULL if reading.is_sure else Claim.PARTIAL)


SKILL = Skill(
    name="outing",
    title="游玩规划",
    read=read,
    tools=tools.TOOLS,
    lookups={"outing_candidates": model_context.outing_candidates},
    ground=lambda turn, call: grounded(turn, call, read(turn)),
    describe=model_context.describe,
    introduce=lambda context: INTRODUCTION,
    unavailable=tools.unavailable,
    shows_hidden=shows_hidden_venue,
)
