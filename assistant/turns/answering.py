"""Answers one message, by the reader or with a model. It changes the conversation and stores nothing."""

import logging
from typing import Any

from django.conf import settings

from assistant.agent.failures import ModelFailed
from assistant.skill_protocol import Claim, Skill, ToolCall
from assistant.turns.message import Handling, Message
from assistant.turns.off_topic import off_topic
from assistant.turns.plan_meant import for_the_plan_meant
from assistant.turns.two_requests import first_request, with_what_is_left
from spaces.translation import gettext as _

logger = logging.getLogger(__name__)

# Placeholder when a skill's reader raises: that skill reports the failure, unless another one can answer.
_UNREADABLE = ToolCall("", claim=Claim.PARTIAL)

Offer = tuple[Skill, ToolCall]


def answer(message: Message) -> dict[str, Any]:
    """The chat response."""
    message, rest = first_request(message)
    if message.conversation.memory and not rest:
        message, rest = for_the_plan_meant(message)
    offer = _best_offer(message)
    handling = _by_model(message, offer) if _asks_the_model(message, offer) else _by_rules(message, offer)
    handling = handling and with_what_is_left(message, handling, rest)

    conversation = message.conversation
    if handling:
        name = conversation.active_skill = handling.skill.name
        conversation.memory[name], conversation.habits[name] = handling.turn.memory, handling.turn.habits
    result, suggested = (handling.answer, []) if handling else off_topic(message)
    return {
        "conversation_id": str(conversation.pk),
        "reply": result.reply,
        "skill": handling.skill.name if handling else None,
        "outcome": result.outcome,
        "state": result.state,
        **({"suggested": suggested} if suggested else {}),
        "events": message.events.log,
    }


def has_model() -> bool:
    return bool(settings.LLM_BASE_URL and settings.LLM_MODEL)


def _asks_the_model(message: Message, offer: Offer | None) -> bool:
    if not (has_model() and message.skills):
        return False
    return settings.LLM_MODE == "llm" or (settings.LLM_MODE == "auto" and not _is_understood(message, offer))


def _is_understood(message: Message, offer: Offer | None) -> bool:
    if not offer or offer[1].claim != Claim.FULL:
        return False
    return not offer[0].state or message.reading.is_certain  # a skill with no state does not use the reader


def _by_model(message: Message, offer: Offer | None) -> Handling | None:
    from assistant.agent.loop import run_agent  # which imports `openai`, a second's work

    try:
        return run_agent(message, offer[1].claim if offer else None)
    except ModelFailed as failure:
        logger.warning("The rules finish a turn that the model did not: %s", failure)
        text = _("{reason}，改用规则处理").format(reason=_(failure.reason.value))
        message.events.emit("self_heal", text, reason=failure.reason.name.lower())
        handling = _by_rules(message, offer)
        message.events.emit("self_heal_ok", _("已按规则完成"))
        return handling


def _by_rules(message: Message, offer: Offer | None) -> Handling | None:
    if not offer:
        return None
    skill, call = offer
    if call is _UNREADABLE:
        return message.give_up(skill)
    message.events.emit("stage", _("已按规则理解这句话"), stage="read", skill=skill.name, tool=call.tool)
    return message.handle(skill, call)


def _best_offer(message: Message) -> Offer | None:
    """The strongest claim. Ties go to a call without `gives_way`, then to the skill that answered last."""
    offers = [(skill, call) for skill in message.skills if (call := _read(message, skill))]
    offers = [offer for offer in offers if not _follows_nothing(message, *offer)]
    active = message.last_skill
    return max(
        offers, key=lambda each: (each[1].claim, not each[1].gives_way, each[0].name == active), default=None
    )


def _follows_nothing(message: Message, skill: Skill, call: ToolCall) -> bool:
    """Amid other talk, a doubtful 换一个 is a misreading if the skill that it is for has never spoken."""
    is_doubtful = call.tool in skill.follow_ups and call.claim < Claim.FULL
    return is_doubtful and bool(message.state) and skill.name not in message.conversation.memory


def _read(message: Message, skill: Skill) -> ToolCall | None:
    try:
        return skill.read(message.turn_for(skill))
    except Exception:
        logger.exception("The %s skill failed to read a message", skill.name)
        return _UNREADABLE
