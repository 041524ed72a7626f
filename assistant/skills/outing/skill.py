"""Outings in conversation. See docs/start/outing-skill.md."""

from functools import partial

from assistant.skill_protocol import Claim, Skill, ToolCall, Turn
from assistant.skills.outing import briefing, reader, tools
from assistant.skills.outing.catalogue import shows_hidden_venue
from assistant.skills.outing.grounding import grounded
from assistant.skills.outing.memory import situation_of
from assistant.skills.outing.refining import places_in
from assistant.skills.outing.wording.questions import INTRODUCTION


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
    lookups={"outing_candidates": briefing.outing_candidates},
    ground=lambda turn, call: grounded(turn, call, read(turn)),
    describe=briefing.describe,
    introduce=lambda context: INTRODUCTION,
    unavailable=tools.unavailable,
    shows_hidden=shows_hidden_venue,
)
