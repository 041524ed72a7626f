"""The ReAct loop. The model chooses tool calls; nothing that it writes reaches the user."""

import json
import logging
import time
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError

from assistant.agent import usage_limits
from assistant.agent.client import Reply, complete
from assistant.agent.failures import ModelFailed, Reason
from assistant.agent.prompting import for_model, opening_messages
from assistant.agent.toolbox import Toolbox
from assistant.monitoring.turns import count_model_failure
from assistant.skill_protocol import Claim, Skill, ToolCall, Ungrounded
from assistant.turns.message import Handling, Message
from spaces.translation import gettext as _

logger = logging.getLogger(__name__)

MAX_STEPS = 10
MAX_CALLS_IN_A_STEP = 4


def run_agent(message: Message, claim: Claim | None) -> Handling | None:
    """None: the message is off topic, which is a failure if the rules fully claim it. Raises ModelFailed."""
    try:
        return _run_guarded(message, claim)
    except ModelFailed as failure:
        count_model_failure(failure.reason)
        raise


def _run_guarded(message: Message, claim: Claim | None) -> Handling | None:
    # Even good models answer 谢谢 without a tool call, so small talk must not trip the circuit breaker.
    excused = {Reason.BUDGET} if claim else {Reason.BUDGET, Reason.UNBACKED}
    with usage_limits.breaker.guarding(excused):
        try:
            handling = _Run(message).to_the_end()
        except (ModelFailed, OperationalError, InterfaceError):  # an outage is not the model's fault
            raise
        except Exception as error:  # our own code failed on a value that the model made up
            logger.exception("The agent loop failed")
            raise ModelFailed(Reason.ERROR, type(error).__name__) from None
        if claim == Claim.FULL and not handling:
            raise ModelFailed(Reason.UNBACKED, "off topic")
        return handling


class _Run:
    def __init__(self, message: Message) -> None:
        self.message = message
        self.deadline = time.monotonic() + settings.LLM_TURN_SECONDS
        self.toolbox = Toolbox(message.skills)
        self.schemas = self.toolbox.schemas([name for name, state in message.states.items() if state])
        self.transcript = opening_messages(message)
        self.made: list[ToolCall] = []
        self.latest: Handling | None = None

    def to_the_end(self) -> Handling | None:
        for step in range(MAX_STEPS):
            reply = self._think(step)
            if not reply.calls:
                if not self.latest:
                    raise ModelFailed(Reason.UNBACKED)
                return self.latest
            if len(reply.calls) > MAX_CALLS_IN_A_STEP:
                raise ModelFailed(Reason.LOOP, "too many calls at once")
            self.transcript.append(reply.message)
            for each in reply.calls:
                skill, call = self.toolbox.read(each.function)
                if not skill:
                    return self.latest
                result = json.dumps(self._act(skill, call), ensure_ascii=False)
                if self.latest and (self.latest.answer.is_final or self.message.writes.have_begun):
                    return self.latest
                self.transcript.append({"role": "tool", "tool_call_id": each.id, "content": result})
        raise ModelFailed(Reason.LOOP, f"{MAX_STEPS} steps")

    def _think(self, step: int) -> Reply:
        if time.monotonic() >= self.deadline:
            raise ModelFailed(Reason.TIMEOUT)
        usage_limits.spend_call(self.message.context)
        self.message.events.emit("thinking", _("正在根据查询结果判断") if step else _("正在理解这句话"))
        reply = complete(self.transcript, self.schemas, self.deadline - time.monotonic())
        self.message.events.emit("stage", _("模型已答复"), stage="model", **reply.tokens)
        return reply

    def _act(self, skill: Skill, asked: ToolCall) -> dict[str, Any]:
        """Runs the call, and gives what the model is told of it."""
        if asked in self.made:
            raise ModelFailed(Reason.LOOP, f"{asked.tool} again")
        self.made.append(asked)
        turn = self.message.turn_for(skill)
        try:
            call = skill.ground(turn, asked)
        except Ungrounded as error:
            raise ModelFailed(Reason.UNGROUNDED, f"{asked.tool}: {error}") from None
        if call.tool in skill.lookups:
            return skill.lookups[call.tool](turn, **call.arguments)
        self.latest = self.message.handle(skill, call)
        return {"outcome": self.latest.answer.outcome, "reply": for_model(self.latest.answer.reply)}
