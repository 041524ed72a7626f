import asyncio
import json
import ssl
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from spaces import links
from spaces.access.tokens import issue_token
from spaces.models import Role
from tests.map_service import map_service  # noqa: F401

# The server speaks plain HTTP, and the default would load every certificate authority for each call.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Host:
    """An agent host: the official client, over HTTP, with one token."""

    def __init__(self, address, token, mode="auto"):
        self.address, self.mode = address, mode
        self.headers = {"Authorization": f"Bearer {token}"}

    @asynccontextmanager
    async def connected(self):
        async with (
            httpx2.AsyncClient(headers=self.headers, timeout=60, trust_env=False, verify=NO_TLS) as http,
            Client(streamable_http_client(f"{self.address}/mcp", http_client=http), mode=self.mode) as client,
        ):
            yield client

    def ask(self, question):
        async def run():
            async with self.connected() as client:
                return await question(client)

        return asyncio.run(run())

    def call(self, tool, **arguments):
        """The client itself checks the answer against the tool's output schema."""
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def fail(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert result.is_error and result.structured_content is None
        return json.loads(result.content[0].text)


@pytest.fixture
def host_at():
    return Host


@pytest.fixture
def host(server):
    def connect(role="teacher", mode="auto", **token_options):
        return Host(server, issue_token(Role.objects.get(code=role), f"host-{role}", **token_options), mode)

    return connect


@pytest.fixture(autouse=True)
def links_stay_the_same_when_the_hour_turns(monkeypatch):
    known, sign = {}, links.signature
    monkeypatch.setattr(links, "signature", lambda role, token_id="": known.setdefault(role, sign(role)))
