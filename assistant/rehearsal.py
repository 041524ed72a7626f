"""Dry runs: plays conversations against the stored data, and rolls everything back."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.db import connection, connections, transaction

from assistant.conversations import MAX_MESSAGE_LENGTH, take_turn
from assistant.turns.turn_writes import IS_REHEARSAL
from spaces import missed_names
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.translation import Language


def check_message(message: object) -> str:
    """Validates a command-line message by the API's rules. Raises ValueError."""
    if not isinstance(message, str) or not message.strip():
        raise ValueError("a message must be text, and not empty")
    if len(message.strip()) > MAX_MESSAGE_LENGTH:
        raise ValueError(f"a message may have at most {MAX_MESSAGE_LENGTH} characters")
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in message):
        raise ValueError("a message must be valid Unicode without NUL")
    return message.strip()


def converse(
    caller: Caller, messages: Iterable[str], now: datetime | None = None, language: Language | None = None
) -> Iterator[dict[str, Any]]:
    conversation_id = ""
    for message in messages:
        response = take_turn(Context.of(caller, now), message, conversation_id, language=language)
        conversation_id = response["conversation_id"]
        yield response


def rehearse(
    caller: Caller, messages: Iterable[str], now: datetime | None = None, language: Language | None = None
) -> list[dict[str, Any]]:
    with rolled_back():
        return list(converse(caller, messages, now, language))


@contextmanager
def rolled_back() -> Iterator[None]:
    """Nothing is kept. Whatever waits for a commit, such as a notification, never runs."""
    before = IS_REHEARSAL.set(True)
    try:
        with transaction.atomic(), missed_names.uncounted():
            yield
            transaction.set_rollback(True)
    finally:
        IS_REHEARSAL.reset(before)


@contextmanager
def private_database() -> Iterator[None]:
    """Works on a copy of a SQLite database, where any open transaction would block every other writer."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    original = connections["default"]
    original.ensure_connection()
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "copy.sqlite3"))
        with closing(sqlite3.connect(file)) as target:
            original.connection.backup(target)
        copy = connections["default"] = original.copy()
        copy.settings_dict["NAME"] = file
        try:
            yield
        finally:
            copy.close()
            connections["default"] = original
