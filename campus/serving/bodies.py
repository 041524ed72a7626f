"""Refuses a request's body as soon as it is known to be too large, before it is stored."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

from spaces.api.parsing import MAX_BODY_BYTES
from spaces.tables.files.sources import MAX_UNPACKED_BYTES

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

# Leaves it to the import form to refuse a file that is only somewhat too large, in its own page.
MAX_UPLOAD_BYTES = 2 * MAX_UNPACKED_BYTES


class TooLarge(Exception):
    pass


def bounded(scope: Mapping[str, Any], receive: Receive) -> Receive:
    """Raises TooLarge, at once if the request says its length."""
    headers = dict(scope["headers"])
    left = _limit(scope["path"], headers.get(b"cookie", b""))
    length = headers.get(b"content-length", b"")
    if length.isdigit() and int(length) > left:
        raise TooLarge

    async def receive_some() -> Mapping[str, Any]:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            raise TooLarge
        return message

    return receive_some


def _limit(path: str, cookies: bytes) -> int:
    is_staff_form = path.startswith("/admin/") and settings.SESSION_COOKIE_NAME.encode() in cookies
    return MAX_UPLOAD_BYTES if is_staff_form else MAX_BODY_BYTES
