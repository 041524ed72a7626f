"""The webhook of a WeCom or DingTalk group robot. Both take the same text message."""

import base64
import hmac
import time

from django.conf import settings

# WeCom's limit, which is the smaller.
TEXT_BYTES = 2048
TIMEOUT_SECONDS = 10
_REASON_CHARACTERS = 200


class RobotError(Exception):
    """The message is for staff. It never holds the URL, whose key lets anyone post."""


def post(text: str) -> None:
    import httpx2

    try:
        url = httpx2.URL(settings.CHECK_WEBHOOK_URL).copy_merge_params(_signature())
        reply = httpx2.post(url, json={"msgtype": "text", "text": {"content": text}}, timeout=TIMEOUT_SECONDS)
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
        raise RobotError("机器人地址的格式不对") from None
    except httpx2.HTTPError:
        raise RobotError("连接失败或超时") from None
    if not reply.is_success:
        raise RobotError(f"对方返回状态码 {reply.status_code}")
    try:
        answer = reply.json()
    except ValueError:
        return  # some other receiver, for which the status says it all
    # Both robots refuse with a 200.
    if isinstance(answer, dict) and answer.get("errcode") not in (None, 0, "0"):
        said = f"{answer['errcode']} {answer.get('errmsg', '')}"[:_REASON_CHARACTERS]
        raise RobotError(f"对方拒收（{''.join(filter(str.isprintable, said))}）")


def _signature() -> dict[str, str]:
    """DingTalk's 加签. WeCom has none."""
    secret = settings.CHECK_WEBHOOK_SECRET
    if not secret:
        return {}
    timestamp = str(round(time.time() * 1000))
    signed = hmac.digest(secret.encode(), f"{timestamp}\n{secret}".encode(), "sha256")
    return {"timestamp": timestamp, "sign": base64.b64encode(signed).decode()}
