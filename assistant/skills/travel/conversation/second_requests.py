"""A message's second request waits until its first is settled, and is then answered in the same reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from assistant.skill_protocol import Answer, Turn
from assistant.skills.travel import reader
from assistant.skills.travel.conversation.memory import Memory
from assistant.skills.travel.conversation.tools import TOOLS
from assistant.skills.travel.conversation.wording import Voice
from assistant.skills.travel.reader.splitting import split

_WRITES = ("submitted", "modified", "cancelled")


def first_request(turn: Turn) -> Turn:
    return replace(turn, text=split(turn.text, Memory.recalled(turn).situation(turn))[0])


def with_the_rest(tool: Callable[..., Answer]) -> Callable[..., Answer]:
    @wraps(tool)
    def run(turn: Turn, *args: Any, **arguments: Any) -> Answer:
        rest = split(turn.text, Memory.recalled(turn).situation(turn))[1]
        return _go_on(turn, tool(turn, *args, **arguments), rest)

    return run


def _go_on(turn: Turn, answer: Answer, rest: str) -> Answer:
    memory, today = Memory.recalled(turn), turn.context.now.date()
    memory.queued = [*filter(None, [rest]), *memory.queued]
    if not memory.queued:
        return answer
    # Read with nothing open, so that it cannot be a yes.
    fresh = reader.Situation(today)
    text, rest_of_it = split(memory.queued[0], fresh)
    reading = reader.read(text, fresh)
    is_asking = memory.postponed or (memory.question and memory.question.step != "done")
    needs_the_draft = reading and reading.intent in ("apply_for_trip", "change_trip")
    if is_asking or answer.outcome == "need_fields" or (memory.work and needs_the_draft):
        memory.store(turn)
        note = f"{Voice(today).one_at_a_time(rest)}\n\n" if rest else ""
        return replace(answer, reply=note + answer.reply)
    del memory.queued[0]
    memory.store(turn)
    if not reading:
        return answer
    later = replace(turn, text=text)
    second = _go_on(later, TOOLS[reading.intent](later, **reading.arguments), rest_of_it)
    return _joined(answer, "" if rest else Voice(today).next_request(text), second)


def _joined(first: Answer, link: str, second: Answer) -> Answer:
    ending = second.reply.rpartition("\n\n")[2]
    reply = "\n\n".join(filter(None, [first.reply.removesuffix(f"\n\n{ending}"), link, second.reply]))
    if first.outcome in _WRITES:
        return Answer(first.outcome, reply, second.state | {"order": first.state["order"]})
    return replace(second, reply=reply)
