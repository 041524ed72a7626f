"""CAS 3.0 and 2.0. python-cas knows the addresses and the answers; its own requests have no timeout."""

import logging
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import ParseError

from django.conf import settings

from campus.sign_in.attempts import Attempt
from campus.sign_in.failures import Refused
from campus.sign_in.providers import transport
from spaces.runtime.text_encoding import CHINESE, encoding_of

logger = logging.getLogger(__name__)

_SETTING = "CAS_SERVER_URL"
# A server may quote a bad ticket in its XML unescaped, so none with markup in it is sent.
_TICKET = re.compile(r"[\w.:+/=~@-]{1,2048}", re.ASCII)  # ST-1856339-aA5Yuvrxzpv8Tau1cYQ7
_FAILURE = re.compile(r"""authenticationFailure\s+code\s*=\s*["'](\w{1,40})""", re.ASCII)


def login_url(attempt: Attempt) -> str:
    return _client(attempt, 3).get_login_url()


def claims_of(attempt: Attempt, returned: Mapping[str, str]) -> dict[str, Any]:
    """The attributes, with the user's name as `sub`."""
    ticket = returned.get("ticket", "")
    if not _TICKET.fullmatch(ticket):
        raise Refused
    # A 2.0 server has no page at the address of 3.0, so the ticket is still unused after the first try.
    for version in (3, 2):
        client = _client(attempt, version)
        query = {"service": client.service_url, "ticket": ticket}
        reply = transport.get(_SETTING, client.server_url + client.url_suffix, query)
        if b"serviceResponse" in reply.content:
            return _read(client, _decoded(reply.content), reply.is_success)
    raise transport.no_answer(_SETTING, f"status {reply.status_code} and no CAS answer")


def _client(attempt: Attempt, version: int) -> Any:
    from cas import CASClient  # loads requests and lxml

    return CASClient(
        version=version,
        server_url=f"{settings.CAS_SERVER_URL}/",
        # CAS has no state of its own. In the service's address, it ties the ticket to this browser.
        service_url=f"{attempt.callback_url}?state={attempt.state}",
        renew=attempt.asks_again,
    )


def _decoded(content: bytes) -> str:
    """Older servers answer in GBK, which the XML parser cannot read, and begin with blank lines."""
    return content.decode(encoding_of(content, CHINESE), "replace").strip()


def _read(client: Any, answer: str, is_success: bool) -> dict[str, Any]:
    try:
        user, attributes, _ = client.parse_response_xml(answer)
    except (ParseError, LookupError, AttributeError, ValueError):
        raise transport.no_answer(_SETTING, "an answer that cannot be read") from None
    if user and is_success:
        return {name: _trimmed(value) for name, value in (attributes | {"sub": user}).items()}
    code = found[1] if (found := _FAILURE.search(answer)) else "no user"
    if code in ("INTERNAL_ERROR", "no user"):
        raise transport.no_answer(_SETTING, code)
    logger.warning("CAS refused a ticket: %s", code)
    raise Refused


def _trimmed(value: str | list | None) -> Any:
    return [_trimmed(each) for each in value] if isinstance(value, list) else (value or "").strip()
