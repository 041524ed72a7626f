"""Small writes that a user waits for. While an import holds SQLite they give up soon, for a 503."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

WAIT_SECONDS: float = 3

_writing = threading.Lock()


@contextmanager
def short_write() -> Iterator[None]:
    """SQLite's writers poll for the lock with ever longer sleeps, so a worker's threads queue here."""
    connection = connections[DEFAULT_DB_ALIAS]  # once: each use of Django's proxy looks it up again
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    deadline = time.monotonic() + WAIT_SECONDS
    if not _writing.acquire(timeout=WAIT_SECONDS):
        raise OperationalError("another writer holds the database")
    try:
        with _waiting_at_most(connection, max(deadline - time.monotonic(), 0)):
            yield
    finally:
        _writing.release()


@contextmanager
def _waiting_at_most(connection: BaseDatabaseWrapper, seconds: float) -> Iterator[None]:
    connection.ensure_connection()
    database, usual = connection.connection, connection.settings_dict["OPTIONS"]["timeout"]
    database.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    try:
        yield
    finally:
        if connection.connection is database:  # Django closes one that fails to roll back
            database.execute(f"PRAGMA busy_timeout = {usual * 1000:.0f}")
