import io
import json
import logging
import os
import re
import socket
import subprocess
import sys

import httpx2
import pytest
from django.db import IntegrityError, OperationalError

from assistant.mcp import server as mcp_server
from assistant.skills.navigation.reading import framing
from campus.monitoring.logs import JsonFormatter, TextFormatter
from spaces import links
from spaces.access.tokens import issue_token
from spaces.models import Role
from tests.services.conftest import database_url

WORDS = "心理咨询室"
logger = logging.getLogger("spaces.test")


class Log(io.StringIO):
    @property
    def entries(self):
        return [json.loads(line) for line in self.getvalue().splitlines()]


@pytest.fixture
def log(caplog):
    """What would be written at the most talkative LOG_LEVEL."""
    for name in ("campus", "assistant", "navigation", "spaces"):
        caplog.set_level(logging.DEBUG, name)
    handler = logging.StreamHandler(Log())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


@pytest.fixture
def token(db):
    return issue_token(Role.objects.get(code="teacher"), "tester")


def fail(*arguments, **options):
    try:
        raise KeyError(WORDS)
    except KeyError as cause:
        raise ValueError(f"cannot read {WORDS}") from cause


def test_a_sane_id_is_kept_returned_and_logged(client, log):
    response = client.get("/healthz", HTTP_X_REQUEST_ID="edge-1.a_b")

    [entry] = log.entries
    assert response["X-Request-ID"] == entry["request_id"] == "edge-1.a_b"
    assert (entry["method"], entry["route"], entry["status"]) == ("GET", "/healthz", 200)


@pytest.mark.parametrize("offered", ["", "a b", "a\n", 'a"', "é", "a" * 65])
def test_any_other_id_is_replaced(client, offered):
    ids = {client.get("/healthz", HTTP_X_REQUEST_ID=offered)["X-Request-ID"] for _ in range(2)}

    assert len(ids) == 2 and all(re.fullmatch("[0-9a-f]{32}", each) for each in ids)


def test_ordinary_use_leaves_no_words_token_or_signature(demo_campus, client, token, log):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    signature = links.signature("teacher")

    client.get("/api/v1/spaces/resolve", {"query": WORDS})
    client.get(f"/api/v1/spaces/{WORDS}")
    client.get(f"/{WORDS}")
    client.post("/api/v1/chat", {"message": f"去{WORDS}"}, "application/json")
    client.get("/map", {"sig": signature})
    client.post("/admin/login/", {"username": WORDS, "password": WORDS})

    assert len({entry["request_id"] for entry in log.entries}) == 6
    assert not [secret for secret in (WORDS, "%E5", "\\u", token, signature) if secret in log.getvalue()]


def test_a_crash_is_logged_with_its_place_and_id_but_not_its_message(api, log, monkeypatch):
    monkeypatch.setattr("spaces.snapshot.current", fail)
    client = api()
    client.raise_request_exception = False

    response = client.get(f"/api/v1/spaces/{WORDS}")

    [entry] = [entry for entry in log.entries if entry["level"] == "error"]
    assert response.status_code == 500 and entry["request_id"] == response["X-Request-ID"]
    assert re.search(r"in fail\n.*KeyError\n.*ValueError$", entry["exception"], re.DOTALL)
    assert WORDS not in log.getvalue() and "\\u" not in log.getvalue()


def test_a_streamed_turn_logs_under_its_id(server, token, log, monkeypatch):
    monkeypatch.setattr(framing, "reading_of", fail)
    headers = {"Authorization": f"Bearer {token}", "Accept": "text/event-stream", "X-Request-ID": "stream-1"}

    httpx2.post(f"{server}/api/v1/chat", json={"message": WORDS}, headers=headers, trust_env=False)

    assert [entry["request_id"] for entry in log.entries if "exception" in entry] == ["stream-1"]
    assert WORDS not in log.getvalue()


def test_mcp_has_ids_counts_and_no_words(server, token, client, log, monkeypatch):
    monkeypatch.setattr(mcp_server, "_result", fail)

    def post(request_id, params, bearer=token):
        headers = {"Authorization": f"Bearer {bearer}", "Accept": "application/json, text/event-stream"}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers["X-Request-ID"] = request_id
        return httpx2.post(f"{server}/mcp", json=body, headers=headers, trust_env=False)

    answers = [
        post("crash", {"name": "resolve_space", "arguments": {"query": WORDS}}),
        post("malformed", {"name": [WORDS]}),
        post("refused", {}, bearer="none"),
    ]

    assert [answer.headers["X-Request-ID"] for answer in answers] == ["crash", "malformed", "refused"]
    assert "crash" in [entry.get("request_id") for entry in log.entries if "exception" in entry]
    assert WORDS not in log.getvalue()
    assert 'method="POST",route="/mcp",status="401"' in client.get("/metrics").text


def test_credentials_that_reach_a_message_are_hidden(log, token, settings):
    settings.LLM_API_KEY = "sk-the-model-key"
    secrets = [token, links.signature("teacher"), "sk-the-model-key", "opaque", "robot-key", "hunter2"]

    logger.error("%s, %s, %s, Bearer %s, https://robot.example/send?key=%s redis://:%s@cache/0", *secrets)

    assert not [secret for secret in secrets if secret in log.getvalue()]
    assert "https://robot.example/send" in log.getvalue()


def test_a_database_error_keeps_its_cause_and_drops_the_row(log):
    logger.warning("Refused: %s", IntegrityError(f"duplicate key\nDETAIL: Key (text)=({WORDS}) exists"))
    logger.error("Down", exc_info=OperationalError("connection refused"))

    assert log.entries[0]["message"] == "Refused: duplicate key"
    assert log.entries[1]["exception"].endswith("OperationalError: connection refused")


def test_a_terminal_gets_plain_lines_that_are_as_discreet(caplog):
    logger.error("It failed", exc_info=ExceptionGroup(WORDS, [KeyError(WORDS)]))

    text = TextFormatter().format(caplog.records[0])

    assert re.search(r"ERROR spaces.test .*It failed\nExceptionGroup\nKeyError$", text)


def test_a_real_server_writes_one_json_line_for_a_request(transactional_db, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "DJANGO_SETTINGS_MODULE": "campus.settings",
        "DATABASE_URL": database_url(),
        "LOG_LEVEL": "debug",
    }
    command = [sys.executable, "-m", "django", "serve", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | settings, cwd=tmp_path, stderr=subprocess.PIPE) as server:
        try:
            assert any("running on" in json.loads(line)["message"] for line in server.stderr)
            httpx2.get(f"http://127.0.0.1:{port}/api/v1/spaces/my-words", trust_env=False, timeout=60)
        finally:
            server.terminate()
        entries = [json.loads(line) for line in server.stderr]

    assert [entry["status"] for entry in entries if "GET" in entry["message"]] == [401]
    assert "my-words" not in str(entries)
