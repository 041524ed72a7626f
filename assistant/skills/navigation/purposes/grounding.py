"""Holds a model's call on a class, a need or a place to what the user said. Code reads the days and times."""

from assistant.skill_protocol import ToolCall, Turn, Ungrounded
from assistant.skills.navigation.purposes.classes import framing as classes
from assistant.skills.navigation.purposes.framing import with_its_purpose
from assistant.skills.navigation.purposes.services import framing as services
from assistant.skills.navigation.purposes.services.asked import need_in
from assistant.skills.navigation.reading import grounding
from assistant.skills.navigation.reading.framing import reading_of
from assistant.skills.navigation.reading.said import Said
from spaces.resolver import normalise


def grounded(turn: Turn, call: ToolCall) -> ToolCall:
    call, reading = grounding.grounded(turn, call), reading_of(turn)
    given = {name: value for name, value in call.arguments.items() if value}
    if call.tool == "next_class":
        is_declined = (
            reading.is_sure and reading.intent == "decline" and reading.topic in ("people", "occupancy")
        )
        if is_declined or classes.refusal(turn, reading):
            raise Ungrounded("the class is not the user's own")
        arguments = classes.arguments_of(turn, reading)
        course = given.pop("course", "")
        if course and not arguments["course"]:
            _check_said(turn, "course", course)
            arguments["course"] = course
        return ToolCall(call.tool, arguments | given)
    if call.tool == "find_service":
        words = given.pop("need", "")
        need = need_in(turn.context, reading, words)
        # A model may turn 校园卡丢了 into 补办校园卡. The user's own words are looked up all the same.
        if not need.words:
            _check_said(turn, "need", words)
        return ToolCall(call.tool, services.service_arguments(turn, reading, need) | given)
    if call.tool == "ask_about":
        # A place left to memory, while the message names one, would give another place's facts.
        place = given.get("place") or Said.of(turn, reading).words("to")
        return ToolCall(call.tool, given | services.detail_arguments(turn, reading, place))
    return (
        call.tool == "service_desk" and services.in_place_of_a_desk(turn, reading, call)
    ) or with_its_purpose(turn, reading, call)


def _check_said(turn: Turn, name: str, words: str) -> None:
    if normalise(words) not in normalise(turn.text):
        raise Ungrounded(f"{name} is not the user's words")
