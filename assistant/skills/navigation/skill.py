"""Walking directions on campus. See docs/start/navigation-skill.md."""

from functools import partial

from assistant.skill_protocol import Claim, Skill, ToolCall, Turn
from assistant.skills.navigation import briefing, reader, tools
from assistant.skills.navigation.grounding import grounded
from assistant.skills.navigation.marking import mark
from assistant.skills.navigation.memory import Trip
from assistant.skills.navigation.mentions import is_said_like_a_name, mentions
from assistant.skills.navigation.reader.precedence import gives_way
from assistant.skills.navigation.whole_phrase import with_whole_phrases
from assistant.skills.navigation.wording import Voice


def _read(turn: Turn) -> ToolCall | None:
    summary = Trip.recalled(turn).summary(turn.is_active)
    reading = reader.read(turn.text, partial(mentions, turn.context), summary)
    if not reading:
        return _as_answer(turn, summary)
    claim = Claim.FULL if reading.is_sure else Claim.PARTIAL
    arguments = with_whole_phrases(turn.text, reading.arguments)
    return ToolCall(reading.intent, arguments, claim, gives_way(turn.text, reading, summary))


def _as_answer(turn: Turn, summary: reader.Summary) -> ToolCall | None:
    """A bare 学活 or 枫叶 1 号楼 is taken for a place only when one was asked for."""
    words = turn.text.strip()
    if not (summary.is_active and summary.awaiting and is_said_like_a_name(turn.context, words)):
        return None
    if summary.choosing:
        return ToolCall("choose", {"words": words}, Claim.PARTIAL, True)
    return ToolCall(
        "navigate", {"origin" if summary.awaiting == "from" else "destination": words}, Claim.PARTIAL, True
    )


SKILL = Skill(
    name="navigation",
    title="校园指路",
    read=_read,
    tools=tools.TOOLS,
    lookups={"resolve_space": briefing.resolve_space},
    ground=lambda turn, call: grounded(turn, call, _read(turn)),
    describe=briefing.describe,
    introduce=lambda context: Voice(context.role.code).introduction(),
    unavailable=tools.unavailable,
    mark=mark,
)
