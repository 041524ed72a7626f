import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from spaces.links import signed_role

CALLS = 100
ROLES = ("teacher", "student", "visitor")
# Only teachers may go to the staff lounge.
TO_THE_LOUNGE = (
    ("resolve_space", {"query": "教工之家"}),
    ("plan_route", {"from_poi_id": "a-lobby", "to_poi_id": "a-410"}),
)
SECONDS_FOR_A_BACKEND_TO_EXIT = 2


@pytest.fixture
def left_open(server, demo_campus):
    """Counts the connections that were opened from now on and are still open."""
    opened, holders = [], set()

    def note(connection, **signal):
        opened.append(connection.connection)
        holders.add(connection)

    def count():
        assert opened
        if connection.vendor == "sqlite":
            return sum(map(is_open, opened))
        deadline = time.monotonic() + SECONDS_FOR_A_BACKEND_TO_EXIT
        while (new := backends() - before) and time.monotonic() < deadline:
            time.sleep(0.05)
        return len(new)

    before = backends() if connection.vendor == "postgresql" else set()
    connection_created.connect(note)
    yield count
    connection_created.disconnect(note)
    for holder in holders:  # their threads serve the next test too
        holder.inc_thread_sharing()
        holder.close()
        holder.dec_thread_sharing()


def is_open(sqlite):
    try:
        return sqlite.total_changes >= 0
    except sqlite3.ProgrammingError:
        return False


def backends():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pid FROM pg_stat_activity"
            " WHERE datname = current_database() AND backend_type = 'client backend'"
        )
        return set(cursor.fetchall())


def call_at_once(host, mode):
    hosts = {role: host(role, mode) for role in ROLES}
    calls = [(ROLES[n % len(ROLES)], TO_THE_LOUNGE[n % len(TO_THE_LOUNGE)]) for n in range(CALLS)]

    async def run():
        async with AsyncExitStack() as stack:
            clients = {role: await stack.enter_async_context(hosts[role].connected()) for role in ROLES}
            return await asyncio.gather(*(clients[role].call_tool(*call) for role, call in calls))

    results = asyncio.run(run())
    return [(role, result.structured_content) for (role, _), result in zip(calls, results, strict=True)]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_calls_at_once_each_get_their_own_scope_and_leave_no_connection_open(host, left_open, mode):
    answers = call_at_once(host, mode)

    assert len(answers) == CALLS
    for role, answer in answers:
        assert answer.get("found", answer.get("reachable")) is (role == "teacher")
        link = answer.get("locate_url") or answer["map_url"]
        assert signed_role(link.partition("sig=")[2]) == role
    assert left_open() == 0


def test_connections_would_stay_open_without_the_clean_up(host, left_open, monkeypatch):
    monkeypatch.setattr("spaces.runtime.lanes.close_old_connections", lambda: None)
    call_at_once(host, "auto")
    assert left_open() > 0
