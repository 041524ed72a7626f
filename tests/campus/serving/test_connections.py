"""Slow, silent and oversized requests, against one server with short timeouts."""

import asyncio
import inspect
import json
import re
import select
import socket
import threading
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
import uvicorn
from django.test import override_settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from campus.serving import protocol
from campus.serving.limits import LARGE_BODY_BYTES, MAX_HEADER_BYTES
from tests.faults.waiting import until

TIMEOUT = 0.3
GET = b"GET / HTTP/1.1\r\nHost: test\r\n"
POST = b"POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n"


async def count_the_body(scope, receive, send):
    size, has_more = 0, scope["path"] != "/early"
    while has_more:
        message = await receive()
        size, has_more = size + len(message.get("body", b"")), message.get("more_body")
    if scope["path"] == "/slow":
        await asyncio.sleep(3 * TIMEOUT)
    body = bytes(2**25) if scope["path"] == "/large" else b"%d" % size
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": body})


@pytest.fixture(scope="module")
def running():
    options = {"lifespan": "off", "ws": "none", "log_config": None}
    server = uvicorn.Server(uvicorn.Config(count_the_body, http=protocol.PlainHttp, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.address = listener.getsockname()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        until(lambda: server.started, "it listens")
        yield server
        server.should_exit = True
        thread.join()


@pytest.fixture
def connect(running):
    with ExitStack() as stack:

        def open_and_send(start=b"", timeout=TIMEOUT, keep_alive=None):
            running.config.timeout_keep_alive = keep_alive or 2 * timeout
            stack.enter_context(override_settings(REQUEST_TIMEOUT_SECONDS=timeout))
            client = stack.enter_context(socket.create_connection(running.address, timeout=30))
            client.sendall(start)
            return client

        yield open_and_send


def answer(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, json.load(response)


def drip(client, piece, times=600):
    """Sends until the server says something."""
    for _ in range(times):
        if select.select([client], [], [], TIMEOUT / 6)[0]:
            return True
        client.sendall(piece)
    return False


@pytest.mark.parametrize("start", [b"", b"\r\n"])
def test_a_silent_connection_is_closed(connect, start):
    assert connect(start).recv(1) == b""


@pytest.mark.parametrize(
    ("start", "piece"),
    [(b"GE", b""), (GET, b""), (GET + b"A: ", b"a"), (POST % (b"/", 9), b""), (POST % (b"/", 9999), b"a")],
    ids=["half a line", "half the headers", "dripping headers", "no body", "dripping body"],
)
def test_a_half_sent_request_is_told_the_limit(connect, start, piece):
    client = connect(start)
    assert drip(client, piece)
    status, body = answer(client)
    assert (status, body["error"]["code"]) == (408, "request_timeout")
    assert "0.3 秒" in body["error"]["message"]
    assert client.recv(1) == b""


def test_a_later_request_on_the_connection_has_the_limit_too(connect):
    client = connect(GET + b"\r\n" + GET)
    with client.makefile("rb") as answers:
        assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [b"200", b"408"]


def test_a_steady_upload_may_outlast_the_timeout(connect):
    client = connect(POST % (b"/", 24_000), timeout=3 * TIMEOUT)
    drip(client, bytes(1000), times=24)
    assert answer(client) == (200, 24_000)


def test_only_a_large_upload_may_pause_for_longer(connect):
    sizes = (LARGE_BODY_BYTES, 2 * LARGE_BODY_BYTES)
    small, large = (connect(POST % (b"/", size + 1) + bytes(size), keep_alive=30) for size in sizes)
    assert answer(small)[0] == 408
    time.sleep(TIMEOUT)
    large.sendall(b"a")
    assert answer(large) == (200, sizes[1] + 1)


def test_a_large_upload_that_stops_is_refused(connect):
    assert answer(connect(POST % (b"/", 10**6) + bytes(2 * LARGE_BODY_BYTES)))[0] == 408


def test_a_first_requests_time_runs_from_its_first_byte(connect):
    client = connect(timeout=1.5)
    for part in (GET, b"\r\n"):
        time.sleep(0.8)
        client.sendall(part)
    assert answer(client) == (200, 0)


def test_a_slow_answer_is_not_cut_off_and_the_idle_connection_then_closes(connect):
    client = connect(POST % (b"/slow", 0))
    assert answer(client) == (200, 0)
    assert client.recv(1) == b""


@pytest.mark.parametrize("rest", [b"", b"12345"], ids=["never ends", "ends"])
def test_a_body_that_was_answered_early_does_not_keep_the_connection(connect, rest):
    client = connect(POST % (b"/early", 5))
    assert answer(client) == (200, 0)
    client.sendall(rest)
    assert client.recv(1) == b""


def test_a_client_that_never_reads_is_dropped(connect, running):
    client = connect(POST % (b"/large", 0))
    assert client.recv(12) == b"HTTP/1.1 200"
    until(lambda: not running.server_state.connections, "the connection is gone")


@pytest.mark.parametrize(
    "start",
    [
        GET + b"A: " + b"a" * 40_000_000,
        GET + b"A: a\r\n" * 100_000,
        GET + b"A: " + b"a" * MAX_HEADER_BYTES + b"\r\n\r\n",
        GET + b"Transfer-Encoding: chunked\r\n\r\n0\r\nA: " + b"a" * 1_000_000,
    ],
    ids=["one of 40 MB", "many", "just over", "a trailer"],
)
def test_large_headers_are_refused_by_their_limit(connect, start):
    status, body = answer(connect(start, timeout=30))
    assert (status, body["error"]["code"]) == (431, "headers_too_large")
    assert "64 KB" in body["error"]["message"]


def test_headers_just_under_the_limit_pass_again_and_again(connect):
    client = connect(timeout=30)
    for _ in range(4):
        client.sendall(GET + b"A: " + b"a" * (MAX_HEADER_BYTES - 100) + b"\r\n\r\n")
        assert answer(client) == (200, 0)


def test_nothing_private_of_uvicorns_is_called_or_overridden():
    def private_names(source):
        return set(re.findall(r"(?:\.|def )(_[a-z]\w*)", inspect.getsource(source)))

    assert private_names(HttpToolsProtocol)
    assert not private_names(HttpToolsProtocol) & private_names(protocol)
