"""Stored conversations. Each belongs to its user, and each turn is stored exactly once."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from assistant.models import Conversation, Exchange
from assistant.monitoring.turns import count_turn
from assistant.skill_protocol import Event, Events
from assistant.turns import turn_language, turn_store
from assistant.turns.answering import answer
from assistant.turns.geometry import Geometry, as_asked
from assistant.turns.message import Message
from assistant.turns.stored_replies import as_read_now
from assistant.turns.turn_writes import TurnWrites
from spaces.context import Context
from spaces.translation import Language
from spaces.translation.activation import speaking

MAX_MESSAGE_LENGTH = 2000
# Retries after a write conflict. One turn commits in each round, so this many concurrent turns all succeed.
MAX_ATTEMPTS = 50
MAX_TURNS_SHOWN = 100


class UnknownConversation(Exception):
    """It does not exist, has expired, or is another user's."""


class ConversationBusy(Exception):
    pass


def take_turn(
    context: Context,
    message: str,
    conversation_id: str = "",
    request_id: str = "",
    listener: Callable[[Event], None] | None = None,
    geometry: Geometry | None = None,
    language: Language | None = None,
) -> dict[str, Any]:
    """Answers and stores a message. No transaction is open while a model or a service is waited for."""
    for _ in range(MAX_ATTEMPTS):
        conversation = own_conversation(context, conversation_id) if conversation_id else _new(context)
        if request_id and (earlier := _earlier_response(context, conversation, request_id)):
            return as_asked(context, earlier, geometry)
        writes = TurnWrites()
        spoken = language or turn_language.language_for(context, conversation, message)
        turn_language.remember(conversation, spoken)
        try:
            with speaking(spoken):
                response = answer(Message(context, conversation, message, Events(listener), writes, geometry))
            if turn_store.store(context, conversation, message, response, request_id):
                writes.keep()
                count_turn(response)
                return as_asked(context, response, geometry) if geometry else response
        finally:
            writes.discard()
    raise ConversationBusy


def current_conversation(context: Context, geometry: Geometry | None = None) -> dict[str, Any]:
    conversation = _latest(context)
    if not conversation:
        return {"conversation_id": None, "turns": []}
    exchanges = conversation.exchanges.order_by("-number")[:MAX_TURNS_SHOWN]
    turns = [
        {
            "message": exchange.message,
            "created_at": exchange.created_at.astimezone(context.now.tzinfo).isoformat(),
            **as_asked(context, as_read_now(context, exchange), geometry),
        }
        for exchange in reversed(exchanges)
    ]
    return {"conversation_id": str(conversation.pk), "turns": turns}


def own_conversation(context: Context, conversation_id: str) -> Conversation:
    try:
        conversation = turn_store.find(context, UUID(conversation_id))
    except ValueError:
        conversation = None
    if not conversation:
        raise UnknownConversation
    return conversation


def _latest(context: Context) -> Conversation | None:
    # Many people share a service token, so the latest conversation is probably somebody else's.
    if context.caller.is_service:
        return None
    return turn_store.latest(context)


def _new(context: Context) -> Conversation:
    habits = {} if context.caller.is_service else turn_store.latest_habits(context)
    return Conversation(user=context.caller.user, habits=habits)


def _earlier_response(context: Context, conversation: Conversation, request_id: str) -> dict[str, Any] | None:
    asked = Exchange.objects.filter(user=context.caller.user, request_id=request_id).exclude(request_id="")
    earlier = asked.filter(conversation=conversation) if conversation.turn_count else asked.filter(number=1)
    return next((as_read_now(context, exchange) for exchange in earlier), None)
