"""Reads a conversation and stores a turn, in plain SQL: the ORM takes longer over it than the answer does.

tests/assistant/test_turn_store.py fails when a model gains a field that these statements lack.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction
from pydantic_core import from_json, to_json

from assistant.models import Conversation
from spaces.context import Context
from spaces.runtime.short_writes import short_write

_OWN = 'FROM assistant_conversation WHERE "user" = %s AND updated_at > %s '
_SELECT = f"SELECT id, turn_count, active_skill, memory, habits {_OWN}"
_SELECT_HABITS = f"SELECT habits {_OWN}"
_LATEST = "ORDER BY updated_at DESC LIMIT 1"
_SAVE = (
    'INSERT INTO assistant_conversation (id, "user", turn_count, active_skill, memory, habits, updated_at)'
    " VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (id) DO UPDATE SET turn_count = excluded.turn_count,"
    " active_skill = excluded.active_skill, memory = excluded.memory, habits = excluded.habits,"
    " updated_at = excluded.updated_at"
)
_ADD = (
    'INSERT INTO assistant_exchange (conversation_id, "user", number, request_id, message, response,'
    " created_at) VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


def find(context: Context, key: UUID) -> Conversation | None:
    """Like `latest`, it gives only a conversation of the caller's that has not expired."""
    return _first(context, "AND id = %s", key.hex)


def latest(context: Context) -> Conversation | None:
    return _first(context, _LATEST)


def latest_habits(context: Context) -> dict[str, Any]:
    row = _row(context, _SELECT_HABITS + _LATEST)
    return from_json(row[0]) if row else {}


def store(
    context: Context, conversation: Conversation, message: str, response: dict[str, Any], request_id: str
) -> bool:
    """False if another turn, or a repeat of this one, got there first."""
    connection = connections[DEFAULT_DB_ALIAS]
    turn: list[Any] = [conversation.pk.hex, context.caller.user, conversation.turn_count + 1]
    now = connection.ops.adapt_datetimefield_value(context.now)
    state = [conversation.active_skill, _json(conversation.memory), _json(conversation.habits)]
    try:
        with short_write(), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_SAVE, [*turn, *state, now])
            # A turn's number is unique in its conversation, so of two turns at once only one is stored.
            cursor.execute(_ADD, [*turn, request_id, message, _json(response), now])
    except IntegrityError:
        return False
    return True


def _json(value: dict[str, Any]) -> str:
    return to_json(value).decode()


def _first(context: Context, clause: str, *values: str) -> Conversation | None:
    if not (row := _row(context, _SELECT + clause, *values)):
        return None
    key, turn_count, active_skill, memory, habits = row
    return Conversation(
        id=UUID(str(key)),
        user=context.caller.user,
        turn_count=turn_count,
        active_skill=active_skill,
        memory=from_json(memory),
        habits=from_json(habits),
    )


def _row(context: Context, sql: str, *values: str) -> tuple[Any, ...] | None:
    connection = connections[DEFAULT_DB_ALIAS]
    user, oldest = context.caller.user, context.now - timedelta(days=settings.CONVERSATION_DAYS)
    with connection.cursor() as cursor:
        cursor.execute(sql, [user, connection.ops.adapt_datetimefield_value(oldest), *values])
        return cursor.fetchone()
