"""A long write, such as a large import, holds SQLite."""

import pytest
from django.db import connection

from assistant.agent import usage_limits
from assistant.models import Exchange
from campus.environment import SQLITE_BUSY_SECONDS
from spaces.access.tokens import issue_token
from spaces.edits import editing
from spaces.models import Role, Space
from spaces.runtime import short_writes
from tests.faults.callers import DESK_PHONE, Line, at_once
from tests.model_server import call

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one writer at a time")


@pytest.fixture
def line(server, example_campus, settings, monkeypatch):
    """Connections would wait for ever here, so a request that answers has kept to the short wait."""
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 3600)
    monkeypatch.setattr(short_writes, "WAIT_SECONDS", 0.2)
    settings.FALLBACK_DESK_PHONE = DESK_PHONE
    token, lines = issue_token(Role.objects.get(code="teacher"), "tester"), []

    def connect():
        lines.append(Line(server, token))
        return lines[-1]

    yield connect
    for each in lines:
        each.close()


def test_reads_go_on_and_writes_are_soon_told_to_come_back(line):
    reader = line()
    link = reader.route().body["map_url"]
    with editing():
        Space.objects.create(parent=Space.objects.get(name="3F"), room_number="333")
        with at_once([line() for _ in range(8)], Line.chat) as turns:
            assert reader.resolve().body["found"]
            assert not reader.resolve("333").body["found"]
            assert reader.route().body["reachable"]
            for path in ("/readyz", "/api/v1/conversations/current", link[link.index("/map") :]):
                assert reader.send(path).status == 200
        for turn in turns:
            turn.result().assert_unavailable()
            assert DESK_PHONE in turn.result().text
        reader.send("/api/v1/sign-in-codes", {}).assert_unavailable()
        stream = reader.send("/api/v1/chat", {"message": "去 302"}, Accept="text/event-stream")
        last_event = stream.text.strip().split("\n\n")[-1]
        assert last_event.startswith("event: error") and DESK_PHONE in last_event

    assert not Exchange.objects.exists()
    assert reader.resolve("333").body["found"]
    assert reader.chat().body["outcome"] == "route"


def test_the_model_is_not_blamed_for_it(line, model, settings):
    settings.LLM_FAILURES_BEFORE_REST = 1
    model.script(call("off_topic"))
    with editing():
        line().chat("今天天气怎么样").assert_unavailable()

    assert not model.requests
    with usage_limits.breaker.guarding(()):
        assert line().chat("今天天气怎么样").status == 200
    assert len(model.requests) == 1


@pytest.mark.django_db(transaction=True)
def test_other_writers_on_the_connection_keep_the_long_wait(chat):
    chat().say("你好")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA busy_timeout").fetchone() == (1000 * SQLITE_BUSY_SECONDS,)
