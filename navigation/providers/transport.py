"""JSON over HTTP to the map service, within a deadline and a size."""

import asyncio
import json
import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import httpx2
from django.conf import settings

from navigation.providers.protocol import ProviderError
from spaces.runtime.remote_calls import wait_for

MAX_ROUTE_BYTES = 1 << 20
MAX_PAGE_BYTES = 32 << 20


def get(url: str, seconds: float) -> Any:
    """Raises ProviderError."""
    (answer,) = _exchange(url, [None], seconds, MAX_PAGE_BYTES)
    if isinstance(answer, ProviderError):
        raise answer
    return answer


def post_each(url: str, bodies: Sequence[Mapping[str, Any]], seconds: float) -> list[Any]:
    """Sends them side by side. Each answer is the JSON, or the ProviderError that came in its place."""
    return _exchange(url, bodies, seconds, MAX_ROUTE_BYTES) if bodies else []


def _exchange(url: str, bodies: Sequence[Mapping[str, Any] | None], seconds: float, size: int) -> list[Any]:
    return [_decoded(content) for content in wait_for(*(_call(url, body, seconds, size) for body in bodies))]


@cache
def _client(process: int) -> httpx2.AsyncClient:
    # Neither a redirect nor a proxy from the environment may take the token to another host.
    return httpx2.AsyncClient(
        transport=httpx2.AsyncHTTPTransport(), trust_env=False, follow_redirects=False, timeout=None
    )


async def _call(url: str, body: Mapping[str, Any] | None, seconds: float, size: int) -> bytes | ProviderError:
    # Created on the event loop's thread: otherwise each of the first concurrent routes would create a client
    # while it holds a database connection.
    client = _client(os.getpid())
    method = "GET" if body is None else "POST"
    try:
        if _origin(url) != _origin(settings.MAP_PROVIDER_URL):
            return ProviderError("地图服务给出的地址不在已配置的主机上，没有访问。")
        async with (
            asyncio.timeout(seconds),
            client.stream(method, url, json=body, headers=_headers()) as reply,
        ):
            return await _content(reply, size)
    except TimeoutError:
        return ProviderError(f"地图服务超时：{seconds:g} 秒内没有答完。")
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        # Only the kind of error: its text can quote a header, and so the token.
        return ProviderError(f"连不上地图服务，或连接中断（{type(error).__name__}）。")


async def _content(reply: httpx2.Response, size: int) -> bytes | ProviderError:
    if not reply.is_success:
        advice = "，请核对 MAP_PROVIDER_TOKEN" if reply.status_code in (401, 403) else ""
        return ProviderError(f"地图服务返回了 HTTP {reply.status_code}{advice}。")
    content = bytearray()
    async for chunk in reply.aiter_bytes():
        content += chunk
        if len(content) > size:
            return ProviderError(f"地图服务的答复超过了 {size >> 20} MB。")
    return bytes(content)


def _decoded(content: bytes | ProviderError) -> Any:
    if isinstance(content, ProviderError):
        return content
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return ProviderError("地图服务的答复不是有效的 JSON。")


def _headers() -> dict[str, str]:
    token = settings.MAP_PROVIDER_TOKEN
    return {"Accept": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}


def _origin(url: str) -> tuple[str, bytes, bytes]:
    parsed = httpx2.URL(url)
    return parsed.scheme, parsed.userinfo, parsed.netloc
