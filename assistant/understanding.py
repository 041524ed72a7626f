"""Reads a message once for all skills, and gives each skill the reading that is meant for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from assistant.language import reader
from assistant.language.marking import mark
from assistant.language.reading import COMMON, Reading
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skill_registry import installed_skills
from spaces.context import Context


def understand(context: Context, text: str, state: str, waiting: Sequence[str] = ()) -> Reading:
    """`state` is that of the skill that spoke last, and `waiting` those of others with work under way."""
    # Every installed skill marks its names, so that a sentence looks the same whatever the role.
    names = [span for skill in installed_skills() if skill.mark for span in skill.mark(context, text)]
    spans = mark(text, context.now.date(), names)
    reading = reader.read(text, spans, state or reader.FRESH)
    if "accept" in reading.consent.agrees_to and state and not reading.consent.asks_for:
        return Reading(text, reading.spans, reading.consent, state, "yes")
    # A question is still open after a remark that started nothing, so 从西门出发 may answer it.
    is_still_asked = not state and any("_asked_" in other for other in waiting)
    if reading.is_sure and reading.intent != "off_topic" and not is_still_asked:
        return reading
    # After a question about the way, 改成周日 goes back to the plan that was waiting.
    others = [reader.read(text, spans, other) for other in waiting]
    resumed = [
        replace(other, detail_confidence=min(other.detail_confidence, 1 - reading.confidence))
        for other in others
        if other.is_sure and other.skill not in (COMMON, reading.skill)
    ]
    return next(iter(resumed), reading)


def reading_for(skill_name: str, turn: Turn, state: Callable[[Turn], str]) -> Reading | None:
    """None if the message is not for the skill. A yes, a no or a thank-you is for the one that spoke last."""
    reading = turn.reading or understand(turn.context, turn.text, state(turn) if turn.is_active else "")
    is_an_answer = reading.skill == COMMON and reading.intent != "off_topic" and turn.is_active
    return reading if reading.is_likely and (reading.skill == skill_name or is_an_answer) else None


def frame(reading: Reading, tool: str, **arguments: Any) -> ToolCall:
    """The call, without the arguments that were not said."""
    said = {name: value for name, value in arguments.items() if value not in (None, "", [], ())}
    return ToolCall(tool, said, Claim.FULL if reading.is_sure else Claim.PARTIAL)
