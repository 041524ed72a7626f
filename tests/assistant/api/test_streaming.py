import json
import threading

import httpx2
import pytest
from django.db import OperationalError

from assistant.turns import turn_store
from spaces.access.tokens import issue_token
from spaces.models import Role
from tests.model_server import call


@pytest.fixture
def stream(server, example_campus):
    token = issue_token(Role.objects.get(code="teacher"), "tester")
    headers = {"Authorization": f"Bearer {token}", "Accept": "text/event-stream"}
    with httpx2.Client(base_url=server, headers=headers, trust_env=False, timeout=60) as client:
        yield lambda **body: client.stream("POST", "/api/v1/chat", json={"message": "从大堂去 302", **body})


def events_of(response):
    return (
        json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line.startswith("data: ")
    )


def test_events_arrive_while_the_model_is_still_thinking_and_the_last_is_the_response(
    stream, model, settings
):
    settings.LLM_TURN_SECONDS, seen = 60, threading.Event()
    model.script(lambda handler: call("navigate", origin="大堂", destination="302") if seen.wait(30) else 500)

    with stream() as response:
        events = events_of(response)
        first = next(events)
        seen.set()
        *others, last = events

    assert response.headers["X-Accel-Buffering"] == "no"
    assert (last["type"], last["outcome"], last["events"]) == ("response", "route", [first, *others])
    assert {event["type"] for event in last["events"]} == {"thinking", "stage", "tool"}


def test_a_turn_whose_client_left_is_stored_for_its_repeat(stream, model, settings, monkeypatch):
    settings.LLM_TURN_SECONDS, left, stored = 60, threading.Event(), threading.Event()
    commit = turn_store.store
    monkeypatch.setattr(turn_store, "store", lambda *turn: (commit(*turn), stored.set())[0])
    model.script(lambda handler: call("navigate", origin="大堂", destination="302") if left.wait(30) else 500)
    with stream(request_id="r1") as response:
        next(events_of(response))
    left.set()
    assert stored.wait(30)

    with stream(request_id="r1") as response:
        [repeated] = events_of(response)

    assert (repeated["outcome"], len(model.requests)) == ("route", 1)


def test_an_error_is_a_status_before_the_stream_and_an_event_in_it(stream, monkeypatch):
    with stream(conversation_id="nothing") as response:
        assert response.status_code == 404

    def locked(*turn):
        raise OperationalError("database is locked")

    monkeypatch.setattr(turn_store, "store", locked)
    with stream() as response:
        *_, last = events_of(response)
    assert (last["type"], last["error"]["code"]) == ("error", "unavailable")


def test_a_long_wait_is_filled_with_comments_so_that_no_proxy_ends_it(stream, model, settings, monkeypatch):
    monkeypatch.setattr("assistant.api.streaming.KEEP_ALIVE_SECONDS", 0.01)
    settings.LLM_TURN_SECONDS, seen = 60, threading.Event()
    model.script(lambda handler: call("navigate", origin="大堂", destination="302") if seen.wait(30) else 500)

    with stream() as response:
        lines = []
        for line in response.iter_lines():
            lines.append(line)
            if lines.count(": working") == 2:
                seen.set()

    *events, last = [json.loads(line.removeprefix("data: ")) for line in lines if line.startswith("data: ")]
    assert seen.is_set()
    assert (last["outcome"], last["events"]) == ("route", events)
