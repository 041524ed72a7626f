"""Travel orders in conversation. See docs/start/travel-skill.md."""

from dataclasses import replace

from assistant.language.cities import find_cities
from assistant.skill_protocol import Claim, Skill, ToolCall, Turn
from assistant.skills.travel import reader
from assistant.skills.travel.conversation import tools
from assistant.skills.travel.conversation.grounding import grounded
from assistant.skills.travel.conversation.memory import Memory
from assistant.skills.travel.conversation.second_requests import first_request, with_the_rest
from assistant.skills.travel.conversation.wording import Voice, briefing
from assistant.skills.travel.records import queries


def read(turn: Turn) -> ToolCall | None:
    text = first_request(turn).text
    destinations = queries.destinations_among(turn.context, [city.name for city in find_cities(text)])
    reading = reader.read(text, replace(Memory.recalled(turn).situation(turn), destinations=destinations))
    if not reading:
        return None
    return ToolCall(reading.intent, reading.arguments, Claim.FULL if reading.is_sure else Claim.PARTIAL)


SKILL = Skill(
    name="travel",
    title="差旅申请",
    read=read,
    tools={name: with_the_rest(tool) for name, tool in tools.TOOLS.items()},
    ground=lambda turn, call: grounded(first_request(turn), call, read(turn)),
    describe=lambda turn: briefing(Memory.recalled(turn).situation(turn)),
    introduce=lambda context: Voice.introduction(),
    unavailable=tools.unavailable,
)
