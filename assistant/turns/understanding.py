"""Reads a message once for all skills, and gives each skill the reading that is meant for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from assistant.language import reader
from assistant.language.english.detection import written_in
from assistant.language.marking import mark
from assistant.language.reading import COMMON, Reading
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skill_registry import installed_skills
from spaces.context import Context
from spaces.translation import Language
from spaces.translation.activation import speaking


def understand(context: Context, text: str, state: str, waiting: Sequence[str] = ()) -> Reading:
    """`state` is that of the skill that spoke last, and `waiting` those of others with work under way."""
    language = _reader_for(context, text, state)
    # Every installed skill marks its names, so that a sentence looks the same whatever the role.
    with speaking(language):
        names = [span for skill in installed_skills() if skill.mark for span in skill.mark(context, text)]
    spans = mark(text, context.now.date(), names, language)
    model = reader.shipped_model(language)
    reading = reader.read(text, spans, state or reader.FRESH, model)
    if "accept" in reading.consent.agrees_to and state and not reading.consent.asks_for:
        return Reading(text, reading.spans, reading.consent, state, "yes", language=language)
    # A question is still open after a remark that started nothing, so 从西门出发 may answer it.
    is_still_asked = not state and any("_asked_" in other for other in waiting)
    if reading.is_sure and reading.intent != "off_topic" and not is_still_asked:
        return reading
    # After a question about the way, 改成周日 goes back to the plan that was waiting.
    others = [reader.read(text, spans, other, model) for other in waiting]
    resumed = [
        replace(other, detail_confidence=min(other.detail_confidence, 1 - reading.confidence))
        for other in others
        if other.is_sure and other.skill not in (COMMON, reading.skill)
    ]
    return next(iter(resumed), reading)


def _reader_for(context: Context, text: str, state: str) -> Language:
    """That of the message, but the Chinese one for a Chinese turn of a skill that has no English."""
    if context.language == "zh" and state and reader.state_in_english(state) != state:
        return "zh"
    return written_in(text) or context.language


def reading_for(skill_name: str, turn: Turn, state: Callable[[Turn], str]) -> Reading | None:
    """None if the message is not for the skill. A yes, a no or a thank-you is for the one that spoke last."""
    reading = turn.reading or understand(turn.context, turn.text, state(turn) if turn.is_active else "")
    is_an_answer = reading.skill == COMMON and reading.intent != "off_topic" and turn.is_active
    return reading if reading.is_likely and (reading.skill == skill_name or is_an_answer) else None


def frame(reading: Reading, tool: str, **arguments: Any) -> ToolCall:
    """The call, without the arguments that were not said."""
    said = {name: value for name, value in arguments.items() if value not in (None, "", [], ())}
    return ToolCall(tool, said, Claim.FULL if reading.is_sure else Claim.PARTIAL)
