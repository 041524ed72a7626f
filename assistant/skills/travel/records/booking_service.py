"""Asks the outside booking service to cancel a ticket. docs/staff/travel-orders.md has the protocol."""

import asyncio
import json
from collections.abc import Sequence

import httpx2
from django.conf import settings

from assistant.skills.travel.models import Booking
from assistant.turns.turn_writes import IS_REHEARSAL
from spaces.runtime.remote_calls import wait_for

MAX_REPLY_BYTES = 64 << 10


def cancel_each(bookings: Sequence[Booking]) -> list[str]:
    """For each ticket, why it is not cancelled, in words for staff; empty when it is."""
    if not settings.BOOKING_SERVICE_URL:
        return ["没有接入订票服务，需要人工退票"] * len(bookings)
    if IS_REHEARSAL.get():
        return ["演练时不联系订票服务"] * len(bookings)
    return wait_for(*map(_cancel, bookings)) if bookings else []


async def _cancel(booking: Booking) -> str:
    seconds, token = settings.BOOKING_SERVICE_TIMEOUT_SECONDS, settings.BOOKING_SERVICE_TOKEN
    url = f"{settings.BOOKING_SERVICE_URL.rstrip('/')}/cancellations"
    body = {"booking_id": booking.pk, "kind": booking.kind, "reference": booking.reference}
    headers = {"Idempotency-Key": booking.pk, **({"Authorization": f"Bearer {token}"} if token else {})}
    try:
        # Neither a redirect nor a proxy from the environment may take the token to another host.
        async with (
            asyncio.timeout(seconds),
            httpx2.AsyncClient(trust_env=False, follow_redirects=False, timeout=None) as client,
            client.stream("POST", url, json=body, headers=headers) as reply,
        ):
            return await _failure_in(reply)
    except TimeoutError:
        return f"订票服务在 {seconds:g} 秒内没有答复"
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        # Only the kind of error: its text can quote a header, and so the token.
        return f"连不上订票服务（{type(error).__name__}）"


async def _failure_in(reply: httpx2.Response) -> str:
    if not reply.is_success:
        return f"订票服务返回了 HTTP {reply.status_code}"
    content = bytearray()
    async for chunk in reply.aiter_bytes():
        content += chunk
        if len(content) > MAX_REPLY_BYTES:
            return "订票服务的答复过长"
    try:
        is_cancelled = json.loads(content)["status"] == "cancelled"
    except (ValueError, RecursionError, LookupError, TypeError):
        return "订票服务的答复无法识别"
    return "" if is_cancelled else "订票服务没有确认取消"
