import json
from types import SimpleNamespace

import httpx2
import pytest
from django.db import OperationalError

from spaces import snapshot
from spaces.access import rate_limits
from spaces.access.tokens import revoke_tokens
from spaces.api.parsing import MAX_BODY_BYTES
from spaces.models import Token

LIST = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).encode()


@pytest.fixture
def post(server):
    json_only = {"Content-Type": "application/json", "Accept": "application/json"}
    with httpx2.Client(base_url=server, headers=json_only, trust_env=False) as http:
        yield lambda headers, body=LIST, path="/mcp": http.post(path, content=body, headers=headers)


def refusal(response):
    assert response.headers["Content-Type"] == "application/json"
    assert set(response.json()["error"]) == {"code", "message", "fields"}
    return response.status_code, response.json()["error"]["code"]


def test_a_request_needs_no_session_and_is_not_redirected(post, host):
    response = post(host().headers)
    assert len(response.json()["result"]["tools"]) == 2
    assert "Mcp-Session-Id" not in response.headers
    assert [post(host().headers, path=path).status_code for path in ("/mcp/", "/mcpx")] == [404, 404]


def test_a_missing_or_bad_token_is_a_401(post, host):
    revoked = host().headers
    revoke_tokens(Token.objects.all())

    assert refusal(post({})) == (401, "not_authenticated")
    assert post({}).headers["WWW-Authenticate"] == "Bearer"
    for headers in ({"Authorization": "Bearer nonsense"}, revoked, host(days=-1).headers):
        assert refusal(post(headers)) == (401, "invalid_token")


def test_an_outage_admits_no_bad_token(post, monkeypatch):
    def refuse():
        raise OperationalError("connection refused")

    monkeypatch.setattr(snapshot, "current", refuse)
    assert refusal(post({"Authorization": "Bearer nonsense"})) == (401, "invalid_token")


def test_the_rate_limit_is_shared_with_rest_and_higher_for_a_service(post, host, settings, monkeypatch):
    settings.RATE_LIMIT = (2, 60)
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: 15))
    person, service = host().headers, host(is_service=True).headers

    assert post(person, b'{"query": "302"}', "/api/v1/spaces/resolve").status_code == 200
    assert post(person).status_code == 200
    refused = post(person)
    assert refusal(refused) == (429, "rate_limited")
    assert refused.headers["Retry-After"] == "45"
    assert {post(service).status_code for _ in range(5)} == {200}


def test_a_body_may_have_64_kb_and_no_more(post, host):
    headers, full = host().headers, LIST.ljust(MAX_BODY_BYTES)
    assert post(headers, full).status_code == 200
    for body in (full + b" ", iter([full, b" "])):
        response = post(headers, body)
        assert refusal(response) == (413, "body_too_large")
        assert "64 KB" in response.text


def test_a_body_that_is_not_json_rpc_is_a_400(post, host):
    headers = host().headers
    assert {post(headers, body).status_code for body in (b"", b"{", b"[]", b"\xff", b"[" * 50_000)} == {400}


def test_the_allowed_hosts_are_djangos(post, host, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1", "[::1]", ".campus.example"]
    headers = host().headers

    assert post({**headers, "Host": "nav.campus.example:8443"}).status_code == 200
    assert refusal(post({**headers, "Host": "other.example"})) == (400, "invalid_request")
    for origin in ("https://chat.campus.example", "http://[::1]:2026"):
        assert post({**headers, "Origin": origin}).status_code == 200
    for origin in ("https://other.example", "null", "http://["):
        assert refusal(post({**headers, "Origin": origin})) == (403, "permission_denied")
