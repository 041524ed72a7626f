"""Keeps connections that died in PostgreSQL's pool, as in a restart, away from requests."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def replace_if_dead(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Django's own check asks the server each time. This one only reads what has already arrived."""
    if not connection.settings_dict["OPTIONS"].get("pool"):
        return
    try:
        connection.connection.pgconn.consume_input()  # reads the server's shutdown error, if any
        connection.connection.pgconn.consume_input()  # reads EOF, which raises
    except connection.Database.OperationalError:  # type: ignore[attr-defined]
        connection.close()
        connection.connect()
