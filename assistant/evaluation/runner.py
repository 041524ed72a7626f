"""Plays dialogues, and records of each turn whether it was right, who answered it and what it cost."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from time import perf_counter
from typing import Any

from django.conf import settings

from assistant.agent.failures import Reason
from assistant.evaluation.dialogues import Dialogue, differences
from assistant.rehearsal import converse, rolled_back

# An outing also heals itself when a venue is full, which is no fault of the model.
_MODEL_FAILURES = {reason.name.lower() for reason in Reason}


@dataclass(frozen=True)
class PlayedTurn:
    run: int
    line: int
    number: int
    expected: dict[str, Any]
    outcome: str
    reply: str
    differences: list[str]
    seconds: float
    model_calls: int
    prompt_tokens: int
    completion_tokens: int
    rescue_reason: str | None
    """Why the rules finished a turn that was the model's."""

    @property
    def is_right(self) -> bool:
        return not self.differences

    @property
    def answered_by(self) -> str:
        if self.rescue_reason:
            return "rescue"
        return "model" if self.model_calls else "rules"


def play(
    dialogues: dict[int, Dialogue], runs: int, mode: str, warm_up: bool = True
) -> Iterator[list[PlayedTurn]]:
    """The turns of each dialogue, as soon as it has been played."""
    # A running server has its index, routing tables and model client ready, so making them is not timed.
    if mode != "rules":
        import_module("assistant.agent.client")
    if warm_up:
        with _in_mode("rules"):
            for line, dialogue in dialogues.items():
                _play_once(dialogue, line, run=0)
    with _in_mode(mode):
        for run in range(1, runs + 1):
            for line, dialogue in dialogues.items():
                yield _play_once(dialogue, line, run)


@contextmanager
def _in_mode(mode: str) -> Iterator[None]:
    before = settings.LLM_MODE, settings.LLM_REST_SECONDS
    # No cool-down: after a few failures the circuit breaker would skip the model for the other dialogues.
    settings.LLM_MODE, settings.LLM_REST_SECONDS = mode, 0
    try:
        yield
    finally:
        settings.LLM_MODE, settings.LLM_REST_SECONDS = before


def _play_once(dialogue: Dialogue, line: int, run: int) -> list[PlayedTurn]:
    script = dialogue.script
    responses = converse(script.caller, script.messages, script.now, script.language)
    played = []
    with rolled_back():
        for number, expected in enumerate(dialogue.expected, start=1):
            started = perf_counter()
            response = next(responses)
            seconds = perf_counter() - started
            events = response["events"]
            rescues = [event["reason"] for event in events if event.get("reason") in _MODEL_FAILURES]
            played.append(
                PlayedTurn(
                    run,
                    line,
                    number,
                    expected,
                    response["outcome"],
                    response["reply"],
                    differences(expected, response),
                    seconds,
                    model_calls=sum(event["type"] == "thinking" for event in events),
                    prompt_tokens=_tokens(events, "prompt_tokens"),
                    completion_tokens=_tokens(events, "completion_tokens"),
                    rescue_reason=rescues[0] if rescues else None,
                )
            )
    return played


def _tokens(events: list[dict[str, Any]], kind: str) -> int:
    return sum(event.get(kind) or 0 for event in events if event.get("stage") == "model")
